# Model-written patients. depression.yaml explains the fields.
tree: bipolar
patients:
  family-history:
    outcome: no_elevated_mood
    complaint: My aunt has manic depression, so I wanted to be checked, though I've noticed nothing in myself.
  new-love:
    outcome: ordinary_high_spirits
    style: rambling
    complaint: I was bouncing off the walls the weekend I got engaged, and my mother thought it wasn't natural.
    has: [high_mood_spell]
    says:
      high_mood_spell: That weekend I was on cloud nine, with far more bounce than I usually have.
      mood_swings_two_years: There are no swings to speak of, I'm normally very steady.
  friday-lines:
    outcome: substance_effect
    style: terse
    complaint: Get really wired some nights.
    has: [high_mood_spell, high_talkative, substance_use, substance_caused_symptoms]
    says:
      substance_use: Cocaine, at weekends.
  steroid-course:
    outcome: substance_induced_bipolar
    complaint: For three weeks I've been going like a rocket, and my family are frightened.
    has: [high_mood_spell, high_spell_four_days, high_spell_one_week, high_less_need_for_sleep, high_talkative, substance_use,
      substance_caused_symptoms, symptoms_outlast_substance, daily_life_impaired]
    says:
      high_spell_four_days: Three weeks and counting.
      substance_use: I'd just been started on a big dose of prednisolone.
  sleepless-on-pills:
    outcome: substance_delirium
    complaint: I've been flying since the weekend, and my flatmate says I'm talking rubbish.
    has: [high_mood_spell, substance_use, substance_caused_symptoms, episodes_of_confusion]
    says:
      substance_use: I've been taking pills from a man at a party.
  crystal-nights:
    outcome: substance_induced_psychosis
    complaint: I get hugely wired for a night or so, and it has started to turn nasty.
    has: [high_mood_spell, substance_use, substance_caused_symptoms, delusions]
    says:
      substance_use: I've been smoking crystal meth.
  steroid-spree:
    outcome: substance_induced_mania
    complaint: I was unstoppable for a month, and I've spent our savings.
    has: [&wild [high_mood_spell, high_spell_four_days, high_spell_one_week, high_spell_serious_harm, high_less_need_for_sleep,
      high_racing_thoughts, high_talkative], substance_use, substance_caused_symptoms]
    says:
      substance_use: The hospital had put me on dexamethasone.
      high_spell_four_days: It was a full month.
  liver-trouble:
    outcome: medical_delirium
    complaint: My wife says I've been giddy and wide awake these last few nights.
    has: [high_mood_spell, physical_illness, illness_caused_symptoms, episodes_of_confusion]
    says:
      physical_illness: My liver is failing, they tell me.
  after-the-fits:
    outcome: medical_psychosis
    complaint: I come over all elated and strange for a day at a time.
    has: [high_mood_spell, physical_illness, illness_caused_symptoms, hallucinations]
    says:
      physical_illness: I have epilepsy, and the fits have got worse.
  brain-tumour:
    outcome: medical_mania
    complaint: I went sky high this year, for the first time in sixty years.
    has: [*wild, physical_illness, illness_caused_symptoms]
    says:
      physical_illness: They've found a tumour at the front of my brain.
      high_spell_four_days: It ran for three weeks.
  sparks-then-ruin:
    outcome: major_depression_psychotic
    complaint: I once had a wild night of being on top of the world, and these days I'm in the pit.
    has: [high_mood_spell, low_mood, lost_interest, low_most_days, low_two_weeks, sleep_problems, low_energy,
      appetite_change, daily_life_impaired, hallucinations]
  fall-from-ladder:
    outcome: neurocognitive_disorder
    complaint: My wife says I've been giddy and loud ever since my accident.
    has: [high_mood_spell, physical_illness, illness_caused_symptoms, memory_decline, daily_life_impaired]
    says:
      physical_illness: I came off a ladder and had a bleed on the brain.
  fast-thyroid:
    outcome: medical_bipolar
    style: contradicting
    complaint: I've been revved up and full of beans for weeks, which isn't me at all.
    has: [high_mood_spell, high_spell_four_days, high_spell_one_week, high_talkative, physical_illness, illness_caused_symptoms]
    hides:
      physical_illness: Oh, I should have said when you asked. I do have an illness, they found an overactive thyroid last month.
    says:
      high_spell_four_days: About five weeks so far.
  three-companies:
    outcome: bipolar_1
    complaint: My sister says I need to tell someone about what happened in March.
    has: &manic [high_mood_spell, high_spell_four_days, high_spell_one_week, high_spell_serious_harm, high_less_need_for_sleep,
      high_racing_thoughts, high_grandiosity, high_overactive, high_risk_taking, daily_life_impaired]
    says:
      high_spell_four_days: A fortnight, near enough, without a break.
      high_spell_one_week: A fortnight, near enough, without a break.
  short-and-sectioned:
    outcome: bipolar_1
    style: terse
    complaint: Went high. Ended badly.
    has: [high_mood_spell, high_spell_four_days, high_spell_hospital, high_less_need_for_sleep, high_talkative, high_grandiosity,
      high_distractible]
  messages-in-adverts:
    outcome: bipolar_1_psychotic
    style: rambling
    complaint: I went up like a firework last year and I don't want it to happen again.
    has: [*manic, high_spell_hospital, delusions, psychosis_during_high]
    says:
      high_spell_four_days: It was a good three weeks.
      delusions: While I was up there, I was sure the adverts on television were coded instructions meant for me alone.
  never-quiet:
    outcome: psychotic_disorder
    complaint: I had a wild patch two summers ago, and some of it never went away.
    has: [*manic, hallucinations, delusions, psychosis_outside_mood_episodes]
    says:
      high_spell_four_days: The wild part lasted a month.
  golden-days:
    outcome: bipolar_2
    complaint: Now and then I get a run of golden days when I can do anything, and I pay for them later.
    has: &hypomanic [high_mood_spell, high_spell_four_days, high_less_need_for_sleep, high_racing_thoughts, high_overactive,
      high_spells_repeated, past_depression]
  only-the-highs:
    outcome: bipolar_2
    style: contradicting
    complaint: I get these supercharged patches and my partner wants them looked into.
    has: *hypomanic
    hides:
      past_depression: I glossed over something earlier. I did have a deep depression at university and couldn't function for a whole term.
  winter-voice:
    outcome: bipolar_2_psychotic
    complaint: I have fast weeks and terrible winters, and the last winter scared me.
    has: [*hypomanic, hallucinations]
    says:
      hallucinations: At the bottom of that winter I heard a woman sobbing in the walls, and my flatmate heard nothing.
  weathervane:
    outcome: cyclothymia
    complaint: I'm up for a couple of days and down for a couple, and it's been that way since college.
    has: [high_mood_spell, high_spells_repeated, high_talkative, mood_swings_two_years, marked_distress]
  two-day-bursts:
    outcome: other_bipolar
    complaint: Since the new year I keep having these bursts where I'm turbocharged.
    has: [high_mood_spell, high_spells_repeated, high_less_need_for_sleep, high_racing_thoughts, high_risk_taking]
  chasing-losses:
    outcome: gambling_disorder
    complaint: I get a rush like nothing on earth at the casino, and it's wrecking us.
    has: [high_mood_spell, high_spells_repeated, high_only_when_gambling, gambling_harm, gambling_chasing,
      gambling_cannot_stop, gambling_lying, daily_life_impaired]
    says:
      high_mood_spell: When the wheel's spinning I'm ten feet tall and buzzing all over.
      high_spell_four_days: A few hours, until I leave the table.
  day-at-the-races:
    outcome: recreational_gambling
    style: terse
    complaint: Get a buzz at the races. Wife worries.
    has: [high_mood_spell, high_spells_repeated, high_only_when_gambling]
    says:
      high_spell_four_days: An hour or two.
