# After table 3 of the supplement to Wu et al., "WiseMind".
id: help
title: How helpful was it?
audience: patient
questions:
  - text: Helping you to feel comfortable while you talked
  - text: Making it clear which of your experiences might be symptoms
  - text: Giving information that you could follow and put to use
  - text: Responding to your own situation, rather than to anyone's
  - text: Suggesting things that did your well-being some good
  - text: Would you gladly talk to this interviewer another time?
    options: [No, I don't mind, Yes]
  - text: Working out how you are
  - text: Explaining what is wrong and what can be done about it
  - text: Giving you care, or setting it in motion
  - text: Reaching a view of your difficulties that you could trust
