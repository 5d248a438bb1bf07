name: DAP note
sections:
  - title: Data
    holds:
      - presenting_complaint
      - present_illness
      - psychiatric_history
      - medical_history
      - medicines
      - substance_use
      - family_history
      - social_history
      - mental_status
      - medicine_list
      - scores
  - {title: Assessment, holds: [assessment, risk, risk_summary]}
  - {title: Plan, holds: [plan]}
