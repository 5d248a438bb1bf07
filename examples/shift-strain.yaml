# An invented scale, to copy from. It has not been validated.
id: shift_strain
name: Shift Strain Scale
measures: strain from shift work
min: 0
max: 4
items:
  - id: headaches
    name: Headaches
    text: Having headaches
    question: How often have you had headaches in the last two weeks?
    days: [1, 4, 8, 12]
    anchors: {0: Never, 1: Rarely, 2: Sometimes, 3: Often, 4: Almost always}
  - id: nightmares
    name: Nightmares
    text: Having nightmares or bad dreams
    question: How much have bad dreams troubled you?
    max: 8
  - id: lonely
    name: Loneliness
    text: Feeling lonely or cut off from other people
    question: How lonely have you felt?
    cues: ["Do you see much of your friends?"]
    min: 1
    max: 7
cutoff: 9
bands:
  - {name: low, min: 1, max: 8}
  - {name: high, min: 9, max: 19}
