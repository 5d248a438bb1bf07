id: phq8
name: PHQ-8
measures: depression
period: the last two weeks
notice: >-
  PHQ-8 was developed by Drs. Robert L. Spitzer, Janet B.W. Williams, Kurt Kroenke and colleagues, with an
  educational grant from Pfizer Inc. No permission is required to reproduce, translate, display or distribute it.
anchors: {0: Not at all, 1: Several days, 2: More than half the days, 3: Nearly every day}
days: [2, 7, 12]
cutoff: 10
form: {response_percent: 50, remission_below: 5}
bands:
  - {name: minimal, min: 0, max: 4}
  - {name: mild, min: 5, max: 9}
  - {name: moderate, min: 10, max: 14}
  - {name: moderately severe, min: 15, max: 19}
  - {name: severe, min: 20, max: 24}
loinc_answers: {0: LA6568-5, 1: LA6569-3, 2: LA6570-1, 3: LA6571-9}
items:
  - id: interest
    name: Interest
    text: Little interest or pleasure in doing things
    question: Over the last two weeks, on how many days have you had little interest or pleasure in doing things?
    cues:
      - Do you still enjoy your hobbies and look forward to things?
      - Nothing is fun any more and I can't be bothered.
    loinc: 44250-9
  - id: mood
    name: Mood
    text: Feeling down, depressed, or hopeless
    question: Over the last two weeks, on how many days have you felt down, depressed or hopeless?
    cues:
      - How has your mood been, how are your spirits?
      - I feel sad, low and tearful.
    loinc: 44255-8
  - id: sleep
    name: Sleep
    text: Trouble falling or staying asleep, or sleeping too much
    question: Over the last two weeks, on how many days have you had trouble falling or staying asleep, or slept too much?
    cues:
      - How are you sleeping at night?
      - I lie awake in bed for hours.
    loinc: 44259-0
  - id: energy
    name: Energy
    text: Feeling tired or having little energy
    question: Over the last two weeks, on how many days have you felt tired or had little energy?
    cues:
      - How are your energy levels?
      - I am exhausted, drained and worn out.
    loinc: 44254-1
  - id: appetite
    name: Appetite
    text: Poor appetite or overeating
    question: Over the last two weeks, on how many days have you had a poor appetite, or overeaten?
    cues:
      - How is your appetite, are you eating properly?
      - I skip meals, or binge on food, and my weight has changed.
    loinc: 44251-7
  - id: worth
    name: Self-worth
    text: Feeling bad about yourself, or that you are a failure or have let yourself or your family down
    question: Over the last two weeks, on how many days have you felt bad about yourself, or that you have let people down?
    cues:
      - How do you feel about yourself as a person?
      - I feel guilty, useless and worthless, and I blame myself.
    loinc: 44258-2
  - id: concentration
    name: Concentration
    text: Trouble concentrating on things, such as reading the newspaper or watching television
    question: Over the last two weeks, on how many days have you had trouble concentrating, say on reading or television?
    cues:
      - Can you focus and keep your mind on things?
      - My mind wanders, I lose the thread and forget things.
    loinc: 44252-5
  - id: movement
    name: Movement
    text: Moving or speaking so slowly that other people could have noticed, or the opposite, being so fidgety or restless that you have been moving around a lot more than usual
    question: Over the last two weeks, on how many days have you been so slowed down, or so restless, that other people could have noticed?
    cues:
      - Has anyone noticed that you are slowed down in how you move or talk?
      - I pace and fidget and can't sit still.
    loinc: 44253-3
