id: pcl5
name: PCL-5
measures: post-traumatic stress
period: the past month
notice: >-
  The PTSD Checklist for DSM-5 (PCL-5) is by Weathers, Litz, Keane, Palmieri, Marx and Schnurr (2013), of the US
  National Center for PTSD. It is in the public domain.
# Its answers say how much a symptom bothers the patient, which a transcript does not settle.
self_report_only: true
min: 0
max: 4
anchors: {0: Not at all, 1: A little bit, 2: Moderately, 3: Quite a bit, 4: Extremely}
cutoff: 33
form:
  instructions: >-
    Below is a list of problems that people sometimes have in response to a very stressful experience. Please read each
    problem carefully. In the past month, how much were you bothered by:
items:
  - id: memories
    name: Unwanted memories
    text: Repeated, disturbing, and unwanted memories of the stressful experience
    question: In the past month, how much were you bothered by repeated, disturbing, and unwanted memories of the stressful experience?
  - id: dreams
    name: Disturbing dreams
    text: Repeated, disturbing dreams of the stressful experience
    question: In the past month, how much were you bothered by repeated, disturbing dreams of the stressful experience?
  - id: reliving
    name: Reliving
    text: Suddenly feeling or acting as if the stressful experience were actually happening again (as if you were actually back there reliving it)
    question: In the past month, how much were you bothered by suddenly feeling or acting as if the stressful experience were actually happening again (as if you were actually back there reliving it)?
  - id: upset
    name: Upset by reminders
    text: Feeling very upset when something reminded you of the stressful experience
    question: In the past month, how much were you bothered by feeling very upset when something reminded you of the stressful experience?
  - id: physical
    name: Physical reactions
    text: Having strong physical reactions when something reminded you of the stressful experience (for example, heart pounding, trouble breathing, sweating)
    question: In the past month, how much were you bothered by having strong physical reactions when something reminded you of the stressful experience (for example, heart pounding, trouble breathing, sweating)?
  - id: avoid_thoughts
    name: Avoiding thoughts
    text: Avoiding memories, thoughts, or feelings related to the stressful experience
    question: In the past month, how much were you bothered by avoiding memories, thoughts, or feelings related to the stressful experience?
  - id: avoid_reminders
    name: Avoiding reminders
    text: Avoiding external reminders of the stressful experience (for example, people, places, conversations, activities, objects, or situations)
    question: In the past month, how much were you bothered by avoiding external reminders of the stressful experience (for example, people, places, conversations, activities, objects, or situations)?
  - id: amnesia
    name: Trouble remembering
    text: Trouble remembering important parts of the stressful experience
    question: In the past month, how much were you bothered by trouble remembering important parts of the stressful experience?
  - id: beliefs
    name: Negative beliefs
    text: "Having strong negative beliefs about yourself, other people, or the world (for example, having thoughts such as: I am bad, there is something seriously wrong with me, no one can be trusted, the world is completely dangerous)"
    question: "In the past month, how much were you bothered by having strong negative beliefs about yourself, other people, or the world (for example, having thoughts such as: I am bad, there is something seriously wrong with me, no one can be trusted, the world is completely dangerous)?"
  - id: blame
    name: Blame
    text: Blaming yourself or someone else for the stressful experience or what happened after it
    question: In the past month, how much were you bothered by blaming yourself or someone else for the stressful experience or what happened after it?
  - id: negative_feelings
    name: Negative feelings
    text: Having strong negative feelings such as fear, horror, anger, guilt, or shame
    question: In the past month, how much were you bothered by having strong negative feelings such as fear, horror, anger, guilt, or shame?
  - id: lost_interest
    name: Loss of interest
    text: Loss of interest in activities that you used to enjoy
    question: In the past month, how much were you bothered by loss of interest in activities that you used to enjoy?
  - id: distant
    name: Feeling distant
    text: Feeling distant or cut off from other people
    question: In the past month, how much were you bothered by feeling distant or cut off from other people?
  - id: numb
    name: Few positive feelings
    text: Trouble experiencing positive feelings (for example, being unable to feel happiness or have loving feelings for people close to you)
    question: In the past month, how much were you bothered by trouble experiencing positive feelings (for example, being unable to feel happiness or have loving feelings for people close to you)?
  - id: anger
    name: Irritable behaviour
    text: Irritable behavior, angry outbursts, or acting aggressively
    question: In the past month, how much were you bothered by irritable behavior, angry outbursts, or acting aggressively?
  - id: risk_taking
    name: Taking risks
    text: Taking too many risks or doing things that could cause you harm
    question: In the past month, how much were you bothered by taking too many risks or doing things that could cause you harm?
  - id: on_guard
    name: On guard
    text: Being “superalert” or watchful or on guard
    question: In the past month, how much were you bothered by being “superalert” or watchful or on guard?
  - id: startle
    name: Easily startled
    text: Feeling jumpy or easily startled
    question: In the past month, how much were you bothered by feeling jumpy or easily startled?
  - id: concentrating
    name: Difficulty concentrating
    text: Having difficulty concentrating
    question: In the past month, how much were you bothered by having difficulty concentrating?
  - id: sleeping
    name: Trouble sleeping
    text: Trouble falling or staying asleep
    question: In the past month, how much were you bothered by trouble falling or staying asleep?
