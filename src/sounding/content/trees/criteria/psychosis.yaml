# Hallucinations and delusions. No clinician has reviewed this wording.
# docs/trees.md explains the fields.
criteria:
  hallucinations:
    text: The patient has heard or seen things that others could not.
    mention: hearing or seeing things that others don't
    cues: ["a voice talks to me"]
    always_ask: true
    intro: The next two questions may sound unusual, but I ask everyone.
    open: What experiences have you had, if any, of hearing or seeing things that others couldn't?
    closed: Have you ever heard voices or seen things that other people couldn't?
    gentle: The mind can play tricks under strain. Have you ever heard or seen something that nobody else did?
    explain: >-
      I mean something that seemed real but that nobody else noticed.
      For example, a voice in an empty room. Your own thoughts don't count.
  hallucinations_fleeting:
    text: The patient only heard or saw such things for a moment, or when half asleep.
    about_now: false
    closed: Was that only ever for a moment, such as when half asleep or soon after someone died?
    explain: I mean brief experiences that many people have. For example, hearing your name as you drift off.
  delusions:
    text: The patient has held strange or paranoid beliefs.
    mention: feeling watched, or singled out in some way
    summary: beliefs that others didn't share
    cues: ["they are spying on me"]
    always_ask: true
    open: What beliefs have you had, if any, that other people found hard to accept?
    closed: >-
      Have you ever been convinced of something others said was untrue, such as being watched or having special
      powers?
    gentle: Have you ever felt sure that people were plotting against you, or sending you hidden messages?
    explain: >-
      I mean being certain of something that others found impossible.
      For example, that the television was sending you messages.
  psychosis_during_high:
    text: The patient had these experiences or beliefs during a high spell.
    about_now: false
    closed: Did those unusual experiences or beliefs happen during one of the high spells?
    explain: >-
      I mean at the same time as the extra energy.
      For example, believing you had a special mission while you were high.
  psychosis_outside_mood_episodes:
    text: The patient has these experiences even when their mood is normal.
    about_now: false
    open: What is your mood like when you have those unusual experiences or beliefs?
    closed: Have those unusual experiences or beliefs also happened when your mood was normal, neither low nor high?
    gentle: Think of weeks when your mood was steady. Were those experiences still there?
    explain: >-
      I mean whether it happens only when you're very low or high.
      For example, it might have gone on while you felt fine.
