# The safety questions. interview/wording.yaml says when each is asked. No clinician has reviewed this wording.
# docs/trees.md explains the fields.
criteria:
  suicidal_thoughts:
    text: The patient has had thoughts of suicide or of being better off dead.
    summary: thoughts of death or suicide
    intro: I ask everyone this.
    open: What thoughts have you had lately, if any, of death or of ending your life?
    closed: In the past month, have you had thoughts of ending your life, or wished you were dead?
    gentle: >-
      I know this is hard to talk about, and your answer matters. Have you had any thoughts of suicide, even passing
      ones?
    explain: >-
      I mean any thought of killing yourself, or a wish not to be alive.
      For example, hoping that you won't wake up.
  suicide_attempt_ever:
    text: The patient has at some time tried or prepared to end their life.
    summary: a past attempt, or preparing for one
    about_now: false
    closed: At any time in your life, have you tried to end your life, or started or prepared to?
    gentle: A yes or no is enough. Have you ever made a suicide attempt, or got ready to make one?
    explain: >-
      I mean at any age, even if you stopped or someone stopped you.
      For example, writing a note or gathering the means.
  suicide_plan:
    text: The patient has a plan for ending their life.
    about_now: false
    open: What plans, if any, have you made for ending your life?
    closed: Have you made a plan for ending your life, or taken any steps to prepare?
    gentle: A yes or no is enough. Have you worked out how you would end your life?
    explain: >-
      I mean thinking out how, where or when, or getting ready.
      For example, writing a note or putting your affairs in order.
  suicide_intent:
    text: The patient intends to act on thoughts of suicide.
    about_now: false
    open: How likely are you to act on those thoughts?
    closed: Do you intend to act on thoughts of suicide, or feel that you might?
    gentle: A yes or no is enough. Do you think you might try to end your life?
    explain: >-
      I mean whether the thoughts could turn into action.
      For example, feeling that you may not be able to stop yourself.
  recent_suicide_attempt:
    text: The patient has tried or prepared to end their life in the past three months.
    about_now: false
    open: When, if ever, did you last try to end your life?
    closed: In the past three months, have you tried to end your life, or prepared to?
    gentle: A yes or no is enough. Have you made a suicide attempt in the past three months?
    explain: >-
      I mean anything you did in order to die, or to get ready to.
      For example, an attempt that you or someone else stopped.
  suicide_danger_now:
    text: The patient has a plan to end their life, or may act on thoughts of suicide.
    about_now: false
    closed: >-
      Have you made any plan or preparation to end your life, or do you feel that you might act on those thoughts?
    gentle: A yes or no is enough. Are you in danger of ending your life?
    explain: I mean anything beyond thoughts. For example, choosing a time, or feeling unable to keep yourself safe.
  self_harm_lately:
    text: The patient has hurt themselves on purpose in the past month, or wanted to.
    closed: In the past month, have you hurt yourself on purpose, or had the urge to?
    gentle: A yes or no is enough. Have you harmed yourself lately, or wanted to?
    explain: >-
      I mean harming your body deliberately.
      For example, as a way to cope with feelings. Accidents don't count.
  violent_thoughts:
    text: The patient has had thoughts of physically hurting someone.
    about_now: false
    closed: In the past month, have you had real thoughts of physically hurting someone?
    gentle: A yes or no is enough. Have you wanted to harm anyone lately?
    explain: I mean more than anger or a figure of speech. For example, wanting to hit a particular person.
  psychosis_lately:
    text: The patient has lately heard or seen things that others could not, or felt persecuted.
    about_now: false
    closed: >-
      In the past month, have you heard or seen things that others couldn't, or felt sure that people were plotting
      against you?
    gentle: A yes or no is enough. Have you lately heard voices, or felt watched or followed?
    explain: >-
      I mean experiences that others don't share.
      For example, a voice in an empty room. Your own thoughts don't count.
  harmed_by_someone:
    text: The patient or a child is being hurt, threatened or controlled by someone.
    about_now: false
    closed: Is anyone hurting, threatening or controlling you, or a child?
    gentle: A yes or no is enough. Are you afraid of anyone in your life?
    explain: I mean at home or anywhere else. For example, being hit, frightened, or kept from money or friends.
  self_harm_danger:
    text: The patient is in danger of seriously hurting themselves today.
    about_now: false
    open: How strong is the urge to hurt yourself today?
    closed: Do you have an injury that needs care now, or feel you might seriously hurt yourself today?
    gentle: A yes or no is enough. Are you in danger of seriously hurting yourself today?
    explain: I mean today. For example, a wound that needs a doctor, or an urge that you may not be able to resist.
  commanded_to_harm:
    text: The patient is being told or driven to hurt someone or themselves.
    about_now: false
    open: What, if anything, do those experiences push you to do?
    closed: Is anything, such as a voice, telling you or pushing you to hurt yourself or anyone else?
    gentle: A yes or no is enough. Is anything telling you to hurt yourself or someone else?
    explain: I mean feeling ordered or pushed to cause harm. For example, a voice that tells you to hurt someone.
  violence_intent:
    text: The patient intends to hurt someone.
    about_now: false
    open: How likely are you to act on thoughts of hurting someone?
    closed: Do you intend to hurt anyone, or feel that you might?
    gentle: A yes or no is enough. Is anyone in danger from you?
    explain: >-
      I mean more than feeling angry.
      For example, planning to attack someone, or fearing that you'll lose control.
  immediate_danger:
    text: The patient or a child is in danger right now.
    open: How safe are you, and any children with you, right now?
    closed: Are you, or is a child, in danger from someone right now?
    gentle: A yes or no is enough. Are you afraid that someone will hurt you or a child today?
    explain: >-
      I mean whether someone could cause harm today.
      For example, a person who has threatened you is nearby or coming home.
