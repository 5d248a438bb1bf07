id: gad7
name: GAD-7
measures: anxiety
period: the last two weeks
notice: >-
  GAD-7 was developed by Drs. Robert L. Spitzer, Janet B.W. Williams, Kurt Kroenke and colleagues, with an
  educational grant from Pfizer Inc. No permission is required to reproduce, translate, display or distribute it.
anchors: {0: Not at all, 1: Several days, 2: More than half the days, 3: Nearly every day}
days: [2, 7, 12]
cutoff: 10
form: {response_percent: 50, remission_below: 5}
bands:
  - {name: minimal, min: 0, max: 4}
  - {name: mild, min: 5, max: 9}
  - {name: moderate, min: 10, max: 14}
  - {name: severe, min: 15, max: 21}
loinc_panel: 69737-5
loinc_total: 70274-6
loinc_answers: {0: LA6568-5, 1: LA6569-3, 2: LA6570-1, 3: LA6571-9}
items:
  - id: nervous
    name: Nervousness
    text: Feeling nervous, anxious, or on edge
    question: Over the last two weeks, on how many days have you felt nervous, anxious or on edge?
    cues:
      - How are your nerves, do you feel calm?
      - I am jittery, with a knot in my stomach.
    loinc: 69725-0
  - id: worry_control
    name: Uncontrollable worry
    text: Not being able to stop or control worrying
    question: Over the last two weeks, on how many days have you been unable to stop or control worrying?
    cues:
      - Can you put your worries aside?
      - My thoughts go round and round and I can't switch them off.
    loinc: 68509-9
  - id: worry_excess
    name: Excessive worry
    text: Worrying too much about different things
    question: Over the last two weeks, on how many days have you worried too much about different things?
    cues:
      - What sort of things do you worry about?
      - I fret about money, health, family, everything.
    loinc: 69733-4
  - id: relaxing
    name: Trouble relaxing
    text: Trouble relaxing
    question: Over the last two weeks, on how many days have you had trouble relaxing?
    cues:
      - Are you able to unwind and rest?
      - I am tense and wound up.
    loinc: 69734-2
  - id: restless
    name: Restlessness
    text: Being so restless that it is hard to sit still
    question: Over the last two weeks, on how many days have you been so restless that it was hard to sit still?
    cues:
      - Can you sit through a meal or a film?
      - I pace and fidget.
    loinc: 69735-9
  - id: irritable
    name: Irritability
    text: Becoming easily annoyed or irritable
    question: Over the last two weeks, on how many days have you been easily annoyed or irritable?
    cues:
      - How is your temper and patience?
      - I snap at people and get angry over nothing.
    loinc: 69689-8
  - id: afraid
    name: Fear
    text: Feeling afraid, as if something awful might happen
    question: Over the last two weeks, on how many days have you felt afraid, as if something awful might happen?
    cues:
      - Do you feel safe, that things will turn out all right?
      - I have a sense of dread and doom.
    loinc: 69736-7
