# Compound criteria, which code counts. Members are asked in order, until the rule is decided.
rules:
  depressed:
    text: Low mood or lost interest
    needs: any
    of: [low_mood, lost_interest]
  significant:
    text: Impairment or marked distress
    needs: any
    of: [daily_life_impaired, marked_distress]
  substance_induced:
    text: Brought on by alcohol, a drug or a medicine
    needs: all
    of: [substance_use, substance_caused_symptoms]
  beyond_intoxication:
    text: Lasting and serious beyond intoxication or withdrawal
    needs: all
    of: [symptoms_outlast_substance, significant]
  illness_induced:
    text: Brought on by a physical illness
    needs: all
    of: [physical_illness, illness_caused_symptoms]
  psychosis:
    text: Hallucinations or delusions, ever
    needs: any
    of: [hallucinations, delusions]
  psychosis_reported:
    text: Psychosis that the patient brought up, with no bipolar, substance or medical cause
    needs: any
    if_mentioned: [hallucinations, delusions]
    unless: [mania, hypomania_and_depression, substance_induced, illness_induced]

  five_of_nine:
    text: Five of the nine symptoms of depression
    needs: 5
    ask_all: true
    of:
      - low_mood
      - lost_interest
      - sleep_problems
      - low_energy
      - appetite_change
      - poor_concentration
      - slowed_or_restless
      - worthlessness_or_guilt
      - suicidal_thoughts
  major_episode:
    text: A major depressive episode now
    needs: all
    of: [depressed, low_most_days, low_two_weeks, five_of_nine, significant]
  major_episode_ever:
    text: A major depressive episode, now or in the past
    needs: any
    of: [major_episode, past_depression]
  two_persistent_symptoms:
    text: Two symptoms of persistent depression
    needs: 2
    of: [low_energy, sleep_problems, worthlessness_or_guilt, poor_concentration, appetite_change]
  persistent_low_mood:
    text: Low for two years, with two other symptoms
    needs: all
    of: [low_two_years, two_persistent_symptoms]
  premenstrual_dysphoria:
    text: Impairing lows in the week before a period
    needs: all
    of: [premenstrual_pattern, significant]
  lasting_grief:
    text: Intense, impairing grief a year or more after a death
    needs: all
    of: [bereavement, bereavement_one_year, grief_yearning, significant]

  elevated:
    text: A high or irritable, energised spell
    needs: any
    of: [high_mood_spell]
    if_mentioned: [high_only_when_gambling]
  three_manic_symptoms:
    text: Three of the seven symptoms of mania
    needs: 3
    of:
      - high_less_need_for_sleep
      - high_racing_thoughts
      - high_talkative
      - high_grandiosity
      - high_overactive
      - high_risk_taking
      - high_distractible
  high_for_a_week:
    text: High for a week
    needs: all
    of: [high_spell_four_days, high_spell_one_week]
  manic_duration:
    text: High for a week, or admitted to hospital
    needs: any
    of: [high_for_a_week, high_spell_hospital]
  manic_severity:
    text: Serious harm, or admission to hospital
    needs: any
    of: [high_spell_serious_harm, high_spell_hospital]
  mania:
    text: A manic episode, ever
    needs: all
    of: [elevated, manic_duration, three_manic_symptoms, manic_severity]
  hypomania:
    text: A hypomanic episode, ever
    needs: all
    of: [elevated, high_spell_four_days, three_manic_symptoms]
  hypomania_and_depression:
    text: Hypomania and a major depressive episode
    needs: all
    of: [hypomania, major_episode_ever]
  cycling:
    text: Highs and lows for two years, with no major episode
    needs: all
    of: [elevated, mood_swings_two_years]
    unless: [high_only_when_gambling, major_episode]
  repeated_brief_highs:
    text: Repeated short highs with three manic symptoms
    needs: all
    of: [elevated, high_spells_repeated, three_manic_symptoms]
    unless: [high_only_when_gambling]
  bipolar_features:
    text: Hypomania alone, or repeated shorter highs
    needs: any
    of: [hypomania, repeated_brief_highs]

  anxious:
    text: Troubling anxiety, fear or preoccupation
    needs: any
    of: [anxiety]
    if_mentioned:
      - panic_attacks
      - trauma_reliving
      - worry_about_many_things
      - fear_of_crowds_or_going_out
      - fear_of_being_judged
      - fear_of_separation
      - fear_of_specific_thing
      - health_worry
      - compulsions
      - obsessions
      - appearance_preoccupation
      - cannot_discard_things
  two_trauma_reactions:
    text: Two of avoidance, arousal and changed mood
    needs: 2
    of: [trauma_avoidance, trauma_on_guard, trauma_numb_or_blaming]
  trauma_syndrome:
    text: Trauma, then reliving and other impairing reactions
    needs: all
    of: [traumatic_event, trauma_reliving, two_trauma_reactions, significant]
  recurrent_panic:
    text: Repeated unexpected panic attacks, and a month of dread or avoidance
    needs: all
    of: [panic_attacks, panic_repeated, panic_unexpected, panic_fear_of_more]
  agoraphobic_fear:
    text: Six months of impairing fear of places that are hard to leave
    needs: all
    of: [fear_of_crowds_or_going_out, fear_six_months, significant]
  social_fear:
    text: Six months of impairing fear of being judged
    needs: all
    of: [fear_of_being_judged, fear_six_months, significant]
  separation_fear:
    text: Six months of impairing fear of separation
    needs: all
    of: [fear_of_separation, fear_six_months, significant]
  phobic_fear:
    text: Six months of impairing fear of one thing
    needs: all
    of: [fear_of_specific_thing, fear_six_months, significant]
  health_preoccupation:
    text: Six months of preoccupation with illness, not explained by panic
    needs: all
    of: [health_worry, health_worry_six_months]
    unless: [recurrent_panic]
  obsessions_or_compulsions:
    text: Obsessions or compulsions
    needs: any
    of: [compulsions, obsessions]
  obsessive_syndrome:
    text: Time-consuming obsessions or compulsions
    needs: all
    of: [obsessions_or_compulsions, obsessions_hour_a_day]
  dysmorphic_concern:
    text: Impairing preoccupation with appearance, with checking or hiding
    needs: all
    of: [appearance_preoccupation, appearance_checking, significant]
  hoarding:
    text: Unable to discard, with clutter
    needs: all
    of: [cannot_discard_things, home_cluttered]
  three_tension_symptoms:
    text: Three of the six symptoms that go with worry
    needs: 3
    of: [on_edge, sleep_problems, low_energy, poor_concentration, muscle_tension, irritability]
  generalized_worry:
    text: Six months of uncontrollable, impairing worry, with three symptoms
    needs: all
    of: [worry_about_many_things, worry_uncontrollable, worry_six_months, three_tension_symptoms, significant]
  mood_episode:
    text: A major depressive or manic episode
    needs: any
    of: [major_episode, mania]
