# After table 5 of the supplement to Wu et al., "WiseMind".
id: specialty
title: Clinical skill
audience: doctor
questions:
  - text: Honouring the patient's account, privacy and right to choose
  - text: Drawing out everything that troubles the patient
  - text: Finding out how the patient sees the problem
  - text: Using open questions
  - text: Saying what the problem is, and how it would be diagnosed and treated
  - text: Pointing to sources of information, and helping the patient to weigh and use them
  - text: Taking the medical history
  - text: Taking the family history
  - text: Taking the history of medicines
  - text: Arriving at a reasonable differential
  - text: Speaking plainly, without technical terms
  - text: Setting out clinical information in an orderly way
  - text: Showing empathy
