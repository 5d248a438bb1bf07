name: Follow-up note (SOAP)
sections:
  - {title: Since the last visit, holds: [changes], optional: true}
  - title: Subjective
    holds: [presenting_complaint, present_illness, substance_use, social_history, psychiatric_history, family_history]
  - {title: Medicines, holds: [medicine_list, medicines]}
  - {title: Objective, holds: [mental_status, medical_history, scores]}
  - {title: Risk, holds: [risk, risk_summary]}
  - {title: Assessment, holds: [assessment]}
  - {title: Plan, holds: [plan]}
