id: pcptsd5
name: PC-PTSD-5
measures: post-traumatic stress
period: the past month
notice: >-
  The Primary Care PTSD Screen for DSM-5 (PC-PTSD-5) is by Prins, Bovin, Kimerling, Kaloupek, Marx, Pless Kaiser and
  Schnurr, of the US National Center for PTSD. It is in the public domain.
# Its items count only after a traumatic event, and only over a month, which a transcript does not settle.
self_report_only: true
min: 0
max: 1
anchors: {0: "No", 1: "Yes"}
# A cut-off of 4 gives fewer false alarms, but misses more women (Bovin and others, JAMA Network Open, 2021).
cutoff: 3
form:
  gate: >-
    Sometimes things happen to people that are unusually or especially frightening, horrible, or traumatic. For example:
    a serious accident or fire; a physical or sexual assault or abuse; an earthquake or flood; a war; seeing someone be
    killed or seriously injured; having a loved one die through homicide or suicide. Have you ever experienced this kind
    of event?
  instructions: "In the past month, have you:"
items:
  - id: intrusions
    name: Nightmares or intrusions
    text: Had nightmares about the event(s) or thought about the event(s) when you did not want to
    question: In the past month, have you had nightmares about the event(s) or thought about the event(s) when you did not want to?
  - id: avoidance
    name: Avoidance
    text: Tried hard not to think about the event(s) or went out of your way to avoid situations that reminded you of the event(s)
    question: In the past month, have you tried hard not to think about the event(s) or went out of your way to avoid situations that reminded you of the event(s)?
  - id: on_guard
    name: On guard
    text: Been constantly on guard, watchful, or easily startled
    question: In the past month, have you been constantly on guard, watchful, or easily startled?
  - id: numb
    name: Numbness
    text: Felt numb or detached from people, activities, or your surroundings
    question: In the past month, have you felt numb or detached from people, activities, or your surroundings?
  - id: guilt
    name: Guilt
    text: Felt guilty or unable to stop blaming yourself or others for the event(s) or any problems the event(s) may have caused
    question: In the past month, have you felt guilty or unable to stop blaming yourself or others for the event(s) or any problems the event(s) may have caused?
