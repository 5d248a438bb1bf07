# What a patient reads before an interview begins. No clinician has reviewed it.
watched: >-
  A clinician plans to follow this conversation as it happens, but may not see a message straight away.
unwatched: >-
  Nobody is watching this conversation as it happens. It may be hours or days before anyone reads it.
always:
  - You will be talking with a computer program, not a person. It is not for emergencies.
  - It asks how you have been feeling, including about thoughts of suicide. It gives no diagnosis or advice.
  - Your answers are saved in your clinic's records, where its clinicians can read them.
  - If something you say suggests that you or someone else is in danger, it alerts the clinical team.
  - You can skip a question or stop at any time. To take a break, close this page and open your link again before it expires.
remote: Your clinic may send your answers to an outside computer service, which reads them and words the questions.
study: People who are evaluating this program may read the conversation, without the name on your record.
