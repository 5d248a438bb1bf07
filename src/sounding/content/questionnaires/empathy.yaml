# After table 4 of the supplement to Wu et al., "WiseMind".
id: empathy
title: How did the interviewer treat you?
audience: patient
questions:
  - text: Being courteous
  - text: Helping you to relax
  - text: Working with you as a partner
  - text: Showing that it cared and would stay with the problem
  - text: Inviting you to take an active part
  - text: Being tactful, and looking after your comfort, safety and dignity
  - text: Making room for how your difficulties make you feel
  - text: Taking an interest in you, beyond your symptoms
  - text: Offering sympathy and comfort
  - text: Leaving you with the sense that it had listened and understood
