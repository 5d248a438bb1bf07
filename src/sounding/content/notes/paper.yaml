# The first paper's four domains. It has no place for the clinician's half of a visit, so that comes last.
name: Four-domain note
sections:
  - {title: Symptoms, holds: [presenting_complaint, present_illness]}
  - title: Biological factors
    holds: [psychiatric_history, medical_history, medicines, family_history, medicine_list]
  - {title: Social factors, holds: [social_history]}
  - {title: Risk factors, holds: [substance_use, risk, risk_summary]}
  - {title: Scores, holds: [scores]}
  - {title: Clinician's findings and plan, holds: [mental_status, assessment, plan], optional: true}
