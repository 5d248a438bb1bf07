# After table 6 of the supplement to Wu et al., "WiseMind".
id: precision
title: Precision
audience: doctor
questions:
  - text: Seeking the right information
  - text: Getting clinical explanations right
  - text: Establishing how far the illness affects the patient's life
  - text: Checking and summing up correctly
  - text: Grasping what the patient's problem is
  - text: Arriving at a correct differential
  - text: Coming close to the reference diagnosis, or to your own where there is none
