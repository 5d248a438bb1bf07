name: Intake note
sections:
  - {title: Presenting complaint, holds: [presenting_complaint]}
  - {title: History of present illness, holds: [present_illness]}
  - {title: Psychiatric history, holds: [psychiatric_history]}
  - {title: Medical history and allergies, holds: [medical_history]}
  - {title: Medicines, holds: [medicine_list, medicines]}
  - {title: Substance use, holds: [substance_use]}
  - {title: Family history, holds: [family_history]}
  - {title: Social history, holds: [social_history]}
  - {title: Mental status, holds: [mental_status]}
  - {title: Scores, holds: [scores]}
  - {title: Risk, holds: [risk, risk_summary]}
  - {title: Assessment, holds: [assessment]}
  - {title: Plan, holds: [plan]}
