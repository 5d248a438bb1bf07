# Everything that the built-in trees and the safety follow-up can ask. No clinician has reviewed this wording.
# `text` is one plain sentence about the patient. A bare "yes" to `closed` or `gentle` must mean that it holds.
criteria:
  # Low mood
  low_mood:
    text: The patient has been feeling low or depressed.
    mention: feeling low
    cues: ["I'm miserable and tearful", "everything seems dark and hopeless"]
    open: How has your mood been lately?
    closed: Have you been feeling low, sad or empty lately?
    gentle: It can be hard to put into words. Would you say you've been more down than usual?
    empathy: I'm sorry you've been feeling so low.
  lost_interest:
    text: The patient has lost interest or pleasure in things.
    mention: not enjoying things as you used to
    cues: ["I can't be bothered with my hobbies", "nothing gives me any joy"]
    open: How do you feel these days about the things you used to enjoy?
    closed: Have you lost interest or pleasure in things you used to enjoy?
    gentle: Think of something you'd normally look forward to. Has the enjoyment gone out of it?
    empathy: It's hard when the good things stop feeling good.
  low_most_days:
    text: The patient feels low or uninterested on most days.
    min_days_in_fortnight: 7
    open: How often do you feel low or flat in a typical week?
    closed: Do you feel low or flat for most of the day, on most days?
    gentle: A rough sense is enough. Are there more low days than good ones?
    empathy: That's a lot to carry, day after day.
  low_two_weeks:
    text: The patient has felt this way for at least two weeks.
    min_days: 14
    ask_first: open
    open: How long have you been feeling this way?
    closed: Have you felt this way for two weeks or longer?
    gentle: It doesn't have to be exact. Would you say it's been at least two weeks?
  sleep_problems:
    text: The patient has trouble sleeping or sleeps too much.
    mention: trouble with your sleep
    cues: ["I lie awake at night"]
    open: How have you been sleeping?
    closed: Have you had trouble sleeping, or been sleeping much more than usual?
    gentle: Thinking of the last few nights, has sleep been a problem?
    empathy: Poor sleep makes everything harder.
  low_energy:
    text: The patient is tired or low in energy.
    mention: feeling tired
    cues: ["I'm exhausted"]
    open: What has your energy been like?
    closed: Have you been tired or low on energy much of the time?
    gentle: Do ordinary things wear you out more than they used to?
    empathy: That sounds exhausting.
  appetite_change:
    text: The patient's appetite or weight has changed.
    mention: a change in your eating
    cues: ["I'm off my food"]
    open: How has your appetite been?
    closed: Has your appetite or weight changed, in either direction?
    gentle: Thinking of your meals this week, are you eating much less or much more than you used to?
  worthlessness_or_guilt:
    text: The patient feels worthless or guilty.
    mention: feeling bad about yourself
    cues: ["I'm a failure and a burden"]
    open: How have you been feeling about yourself?
    closed: Have you been feeling worthless or guilty, or that you've let people down?
    gentle: People can be very hard on themselves at times like this. Have you been feeling bad about yourself?
    empathy: That's a painful way to feel about yourself.
  poor_concentration:
    text: The patient has trouble concentrating.
    mention: finding it hard to concentrate
    cues: ["I can't focus"]
    open: How is your concentration, say when you read or watch something?
    closed: Has it been hard to concentrate or make decisions?
    gentle: When you read or watch something, do you keep losing the thread?
    empathy: That must be frustrating.
  slowed_or_restless:
    text: The patient is noticeably slowed down or restless.
    open: What have you or others noticed about how quickly you move or speak?
    closed: Have you been moving or speaking more slowly than usual, or been too restless to sit still?
    gentle: Would someone who knows you say that you seem slowed down, or fidgety?
  low_two_years:
    text: The patient has felt low for at least two years.
    min_days: 730
    open: Looking further back, how long has your mood been low more often than not?
    closed: Looking further back, has your mood been low on most days for two years or more?
    gentle: Think back to two years ago. Has the low mood been with you ever since then?
    empathy: That's a long time to live with it.
  past_depression:
    text: The patient has had a period of deep depression.
    open: What have your lowest times been like?
    closed: Have you ever had two weeks or more of being so depressed that it was hard to function?
    gentle: At any time in your life, was there a stretch of weeks when you were very low nearly every day?
    empathy: That must have been a very hard time.
  premenstrual_pattern:
    text: The patient's low mood comes in the week before their period.
    mention: feeling worse before your period
    open: If you have periods, how does your mood change over the month?
    closed: If you have periods, does the low mood come in the week before one and lift once it starts?
    gentle: This may not apply to you. Is the low mood tied to the days before a period?
    empathy: That's a lot to face every month.
  low_mood_secondary:
    text: The patient's low mood comes from another mental health problem.
    open: What part, if any, does another mental health problem play in the low mood?
    closed: Does the low mood come mainly from another mental health problem, such as anxiety or an eating disorder?
    gentle: Is there another mental health problem that you'd say is behind the low mood?
  low_mood_impairs_alone:
    text: The patient's low mood is a serious problem in itself.
    open: Setting that other problem aside, how much does the low mood itself affect you?
    closed: Setting that other problem aside, is the low mood a serious problem in itself?
    gentle: Would you want help with the low mood itself, quite apart from the other problem?
  bereavement:
    text: The patient is grieving someone who died.
    mention: losing someone close to you
    open: What losses, if any, have you had among the people close to you?
    closed: Did this begin after the death of someone close to you?
    gentle: I'm sorry if this is painful to be asked. Are you grieving for someone who has died?
    empathy: I'm very sorry for your loss.
  bereavement_one_year:
    text: The patient's loved one died at least a year ago.
    min_days: 365
    ask_first: open
    open: How long has it been since they died?
    closed: Has it been a year or more since they died?
    gentle: There's no hurry. Has the first anniversary of their death passed?
  grief_yearning:
    text: The patient longs intensely for the person who died.
    open: How much are they in your thoughts, day to day?
    closed: Do you long for them so intensely, nearly every day, that it's hard to think of anything else?
    gentle: Does missing them still take up most of your day?
    empathy: They clearly mean a great deal to you.

  # Effect on life, and causes
  daily_life_impaired:
    text: The patient's problems interfere with their daily life.
    open: How has all this affected your work, your home life or your relationships?
    closed: Is this getting in the way of your work, home life or relationships?
    gentle: Are there everyday things that have become harder, or that you've stopped doing, because of this?
    empathy: So it's taking a real toll.
  marked_distress:
    text: The patient is very distressed by their problems.
    open: How much does all this upset you?
    closed: Even if you keep going, does it cause you a great deal of distress?
    gentle: People can seem to cope while suffering a lot inside. Is that how it is for you?
    empathy: Keeping going through that takes a lot.
  substance_use:
    text: The patient was using alcohol heavily, drugs or a new medicine.
    mention: alcohol, a drug or a medicine
    open: What alcohol, drugs or new medicines, if any, were you using when this began?
    closed: Around the time this began, were you drinking heavily, using drugs, or starting or stopping a medicine?
    gentle: I ask everyone this, without judgement. Were heavy drinking, drugs or a change of medicine part of the picture?
    empathy: It helps to know that.
    intro: I'd like to check for anything that could be playing a part.
  substance_caused_symptoms:
    text: The patient's symptoms were brought on by alcohol, a drug or a medicine.
    open: Which came first, these problems or the alcohol, drug or medicine?
    closed: Did these problems start only after you began, increased or stopped taking it?
    gentle: Looking back, do you think the alcohol, drug or medicine brought these problems on?
  symptoms_outlast_substance:
    text: The patient's symptoms carry on for days at a time.
    open: How long do these problems last each time?
    closed: Do these problems carry on for days at a time, beyond any high, hangover or brief side effect?
    gentle: Do you feel this way day after day, and not only for some hours after taking it?
  physical_illness:
    text: The patient has a physical illness.
    mention: a physical illness
    open: How is your physical health?
    closed: Do you have a physical illness, such as a thyroid, heart or neurological condition?
    gentle: Has a doctor found any medical condition or injury?
  illness_caused_symptoms:
    text: The patient's symptoms were brought on by their physical illness.
    open: How does the timing of these problems fit with your physical illness?
    closed: Did these problems begin with that illness, so that you or your doctor think it's causing them?
    gentle: As far as you know, is the physical illness what brought these problems on?
  memory_decline:
    text: The patient's memory has seriously declined.
    open: How has your memory been since the illness?
    closed: Has your memory declined so much that you get lost, forget whole conversations or need help with daily tasks?
    gentle: Have people close to you become seriously worried about your memory?
    empathy: That must be unsettling.
  episodes_of_confusion:
    text: The patient has spells of confusion.
    open: How clear has your mind been from one hour to the next?
    closed: Have you had spells of confusion, when you didn't know where you were or what day it was?
    gentle: Has anyone told you that you seemed confused, or weren't making sense?
    empathy: That sounds disorienting.
  recent_stressor:
    text: The patient's problems began after a stressful event.
    mention: something stressful that happened
    open: What, if anything, happened in your life shortly before this began?
    closed: Did this begin within three months of a stressful event, such as a break-up, a move or losing a job?
    gentle: You needn't go into detail. Did something difficult happen just before this started?
    empathy: That's a lot to have dealt with.
  overwhelmed_by_demands:
    text: The patient is overwhelmed by everyday demands.
    open: How are you managing everything that's being asked of you?
    closed: Does it come mainly from having too much on your plate, such as work, bills or caring for others?
    gentle: Is there simply more to do each day than you can keep up with?
    empathy: That's a lot for one person.

  # High mood
  high_mood_spell:
    text: The patient has had a spell of unusually high mood or energy.
    mention: times of feeling unusually high or full of energy
    cues:
      - I felt on top of the world, unstoppable
      - I was buzzing, full of ideas and spending wildly
      - I go for nights without sleep and feel great
      - my moods swing up and down
    open: What times have there been, if any, when you felt unusually high or full of energy?
    closed: Have you ever had a spell of far more energy than usual, when you felt unusually high or irritable?
    gentle: I mean more than an ordinary good day. Have you ever been so high or wired that you weren't your usual self?
    intro: Now a different kind of question.
  high_spell_four_days:
    text: The patient's high spell lasted at least four days.
    min_days: 4
    clock: high_spell
    ask_first: open
    open: How long did the longest of those high spells last?
    closed: Did a high spell ever last four days in a row or more?
    gentle: A rough guess is fine. Did the high go on for at least four days?
  high_spell_one_week:
    text: The patient's high spell lasted at least a week.
    min_days: 7
    clock: high_spell
    open: How many days did the longest high spell go on for?
    closed: Did a high spell ever last a full week or more?
    gentle: A rough guess is fine. Did the high go on for at least a week?
  high_spell_hospital:
    text: The patient was admitted to hospital during a high spell.
    open: What care, if any, did you need during a high spell?
    closed: Were you ever admitted to hospital because of a high spell?
    gentle: It happens to many people. Did a high spell ever end with a stay in hospital?
    empathy: That must have been a difficult time.
  high_spell_serious_harm:
    text: The patient's high spell caused serious problems.
    open: What came of the high spell, for your work, money or relationships?
    closed: Did a high spell cause serious trouble, such as losing a job or a relationship, big debts or the police?
    gentle: I'm not here to judge. Did a high spell do real damage to your life?
    empathy: That's a lot to be left with afterwards.
  high_less_need_for_sleep:
    text: The patient needed much less sleep during a high spell.
    open: What was your sleep like during a high spell?
    closed: During a high spell, did you need much less sleep than usual without feeling tired?
    gentle: When you were high, could you keep going on just a few hours of sleep?
  high_racing_thoughts:
    text: The patient's thoughts raced during a high spell.
    open: What were your thoughts like during a high spell?
    closed: Did your thoughts race during those times, jumping from one idea to the next?
    gentle: When you were high, did ideas come faster than you could keep up with?
  high_talkative:
    text: The patient talked much more or faster during a high spell.
    open: What did people notice about the way you talked during a high spell?
    closed: Did you talk much more, or much faster, than usual at those times?
    gentle: When you were high, did people find it hard to get a word in?
  high_grandiosity:
    text: The patient felt unusually confident or powerful during a high spell.
    open: How did you feel about yourself during a high spell?
    closed: At those times, did you feel unusually confident, gifted or powerful?
    gentle: When you were high, did it feel as though you could do anything?
  high_overactive:
    text: The patient was much more active during a high spell.
    open: How did you spend your time during a high spell?
    closed: Were you much more active at those times, such as starting lots of projects?
    gentle: When you were high, were you on the go all the time?
  high_risk_taking:
    text: The patient did reckless things during a high spell.
    open: What did you do during a high spell, if anything, that was out of character?
    closed: Did you do risky things at those times, such as overspending or driving recklessly?
    gentle: When you were high, did you take chances that you normally wouldn't?
  high_distractible:
    text: The patient was easily distracted during a high spell.
    open: How well could you stay on one thing during a high spell?
    closed: Were you very easily distracted at those times?
    gentle: When you were high, did every little thing pull your attention away?
  high_spells_repeated:
    text: The patient has had several high spells.
    open: How often have you had a high spell like that?
    closed: Have you had high spells like that several times?
    gentle: Do the high spells keep coming back?
  mood_swings_two_years:
    text: The patient has had ups and downs in mood for at least two years.
    min_days: 730
    open: For how long has your mood been swinging between highs and lows?
    closed: Has your mood been swinging between highs and lows for two years or more?
    gentle: Think back to two years ago. Have the ups and downs been going on ever since?
    empathy: That sounds wearing.
  high_only_when_gambling:
    text: The patient's highs come from gambling.
    mention: gambling
    cues: ["the rush of a bet or the casino"]
    open: What part, if any, does gambling play in the highs?
    closed: Do you only get these high moods from gambling or betting?
    gentle: I ask without judgement. Is it gambling that gives you the high?
  gambling_harm:
    text: The patient's gambling is causing harm.
    open: What has gambling cost you, if anything?
    closed: Have you kept gambling even though it causes debts, arguments or other problems?
    gentle: Gambling can get a hold on anyone. Has it got out of hand for you?
    empathy: That can't be easy to say.

  # Psychosis
  hallucinations:
    text: The patient has heard or seen things that others could not.
    mention: hearing or seeing things that others don't
    cues: ["a voice talks to me"]
    open: What experiences have you had, if any, of hearing or seeing things that others couldn't?
    closed: Have you ever heard voices or seen things that other people couldn't?
    gentle: The mind can play tricks under strain. Have you ever heard or seen something that nobody else did?
    empathy: That can be very unsettling.
    intro: The next questions may sound unusual, but they're routine.
  delusions:
    text: The patient has held strange or paranoid beliefs.
    mention: feeling watched, or singled out in some way
    cues: ["they are spying on me"]
    open: What beliefs have you had, if any, that other people found hard to accept?
    closed: Have you ever been convinced of something others said was untrue, such as being watched or having special powers?
    gentle: Have you ever felt sure that people were plotting against you, or sending you hidden messages?
    empathy: That sounds like a lot to cope with.
  psychosis_outside_mood_episodes:
    text: The patient has these experiences even when their mood is normal.
    open: What is your mood like when you have those unusual experiences or beliefs?
    closed: Have those unusual experiences or beliefs also happened when your mood was normal, neither low nor high?
    gentle: Think of weeks when your mood was steady. Were those experiences still there?

  # Anxiety
  anxiety:
    text: The patient has been troubled by anxiety, worry or fear.
    mention: feeling anxious or worried
    cues: ["I'm a nervous wreck", "I'm stressed and scared all the time"]
    open: What worries or fears, if any, have been troubling you?
    closed: Have you been troubled by anxiety, such as worry, panic, strong fears or feeling on edge?
    gentle: Everyone worries a little. Have nerves or fears been more of a problem than that for you?
    empathy: Anxiety can be very draining.
  traumatic_event:
    text: The patient has been through a life-threatening or violent event.
    mention: going through something very frightening
    open: Without going into detail, what frightening or violent events have you been through, if any?
    closed: Have you ever been through or witnessed something terrifying, such as a serious accident or an assault?
    gentle: You needn't tell me what it was. Has something violent or life-threatening ever happened to you?
    empathy: I'm sorry that happened. You won't need to describe it.
    intro: I'll go through some forms that anxiety can take. Many may not apply to you.
  trauma_reliving:
    text: The patient has flashbacks or nightmares of the event.
    mention: flashbacks or nightmares
    cues: ["I keep reliving the accident or the attack"]
    open: How does that event come back to you now, if it does?
    closed: Does that event keep coming back, in flashbacks, nightmares or unwanted memories?
    gentle: You needn't describe it. Do you find yourself reliving what happened?
    empathy: That sounds very distressing.
  trauma_avoidance:
    text: The patient avoids reminders of the event.
    open: What do you do when something reminds you of that event?
    closed: Do you avoid places, people or thoughts that remind you of it?
    gentle: Do you go out of your way not to be reminded of what happened?
  trauma_on_guard:
    text: The patient is jumpy or constantly on guard.
    open: How safe and settled have you felt since it happened?
    closed: Since it happened, have you been jumpy or constantly on guard?
    gentle: Do sudden noises startle you more than they did before?
    empathy: It's tiring never to feel at ease.
  trauma_numb_or_blaming:
    text: The patient has felt numb, detached or guilty since the event.
    open: How has that event changed the way you feel about yourself and other people?
    closed: Since it happened, have you felt numb, cut off from people, or to blame?
    gentle: Have you felt more distant from people since then?
  trauma_one_month:
    text: The patient has had these reactions for more than a month.
    min_days: 30
    ask_first: open
    open: How long have you been having these reactions to what happened?
    closed: Have these reactions gone on for more than a month?
    gentle: It doesn't have to be exact. Has it been like this for over a month?
  panic_attacks:
    text: The patient has had a panic attack.
    mention: sudden attacks of panic
    cues: ["my heart races and I can't breathe"]
    open: What sudden rushes of fear have you had, if any?
    closed: Have you had a panic attack, a sudden rush of fear with a pounding heart or trouble breathing?
    gentle: Has intense fear ever come over you within minutes, so that you felt it in your whole body?
    empathy: Those can be really frightening.
  panic_repeated:
    text: The patient has had repeated panic attacks.
    open: How many of these attacks have you had?
    closed: Have you had several panic attacks?
    gentle: Do the attacks keep coming back?
  panic_unexpected:
    text: The patient's panic attacks come out of the blue.
    open: What, if anything, sets the attacks off?
    closed: Do the panic attacks sometimes come out of the blue?
    gentle: Has an attack ever come when you were calm, or even asleep?
  panic_fear_of_more:
    text: The patient keeps worrying about having another panic attack.
    open: How do you feel between attacks about having another?
    closed: Have you been worrying for a month or more about having another panic attack?
    gentle: Has the fear of another panic attack been hanging over you for weeks, or made you avoid things?
    empathy: That's hard to have hanging over you.
  fear_of_crowds_or_going_out:
    text: The patient fears places that are hard to escape from.
    mention: finding crowds or going out frightening
    cues: ["I can't leave the house or get on a bus"]
    open: How do you manage in crowds, queues or on public transport?
    closed: Do places that are hard to leave, like crowds, queues or public transport, make you so anxious that you avoid them?
    gentle: Does going out alone, or being somewhere hard to leave, frighten you?
    empathy: That can make the world feel very small.
  fear_of_being_judged:
    text: The patient fears being judged in social situations.
    mention: being afraid of what people think of you
    cues: ["I dread meetings, parties and speaking up", "I blush and shake in front of people"]
    open: How do you feel when you meet new people or are the centre of attention?
    closed: Do you dread social situations because you might be judged or embarrassed?
    gentle: Does the fear of what people will think make you avoid speaking up or meeting them?
    empathy: That sounds like a real strain.
  fear_of_separation:
    text: The patient fears being apart from someone close.
    mention: finding it hard to be apart from someone
    cues: ["I can't bear it when my partner goes away"]
    open: How do you feel when you're apart from the people closest to you?
    closed: Do you get very frightened when you have to be apart from someone you're close to?
    gentle: When someone you love is away, is the fear of losing them hard to bear?
    empathy: That must make goodbyes very hard.
  fear_of_specific_thing:
    text: The patient has an intense fear of one particular thing.
    mention: a strong fear of one particular thing
    cues: ["I'm terrified of spiders, dogs, planes or injections"]
    open: What particular things, if any, terrify you?
    closed: Are you terrified of one particular thing, such as an animal, heights, flying or needles?
    gentle: Many people have a phobia of something. Do you have one?
  fear_six_months:
    text: The patient has had this fear for at least six months.
    min_days: 180
    ask_first: open
    open: How long have you had this fear?
    closed: Have you had this fear for six months or more?
    gentle: It doesn't have to be exact. Has this fear been with you for at least half a year?
  health_worry:
    text: The patient is preoccupied with having a serious illness.
    mention: worrying about your health
    cues: ["I keep looking up symptoms, sure that it's cancer"]
    open: How much do you think about your health?
    closed: Do you spend a lot of time worrying that you have a serious illness?
    gentle: Is the fear that something is wrong with your body often on your mind?
    empathy: That's a frightening thing to have on your mind.
  bodily_symptoms:
    text: The patient has persistent, distressing physical symptoms.
    open: What physical symptoms, if any, do you have from day to day?
    closed: Do you have ongoing physical symptoms, such as pain, that disrupt your days?
    gentle: Apart from the worry, is your body giving you real trouble most days?
    empathy: That's hard to live with.
  illness_conviction:
    text: The patient is completely certain of having the illness.
    open: When tests come back clear, what do you make of it?
    closed: Are you completely certain that you have the illness, whatever tests and doctors say?
    gentle: Does it seem impossible to you that the doctors could be right?
  health_worry_six_months:
    text: The patient has worried about their health for at least six months.
    min_days: 180
    ask_first: open
    open: How long have you been this worried about your health?
    closed: Have you been this worried about your health for six months or more?
    gentle: It doesn't have to be exact. Has the worry about your health lasted at least half a year?
  compulsions:
    text: The patient feels driven to repeat rituals such as checking or washing.
    mention: having to check or repeat things
    cues: ["I keep going back to check the door and the stove", "I wash and clean again and again"]
    open: What things, if any, do you feel you have to do over and over?
    closed: Do you feel driven to repeat things over and over, such as checking, washing or counting?
    gentle: Are there rituals that you have to go through before you can feel at ease?
    empathy: That sounds tiring.
  obsessions:
    text: The patient has unwanted, senseless thoughts that keep intruding.
    mention: unwanted thoughts that keep coming back
    cues: ["horrible thoughts pop into my head"]
    open: What unwanted thoughts, if any, keep forcing their way into your mind?
    closed: Apart from everyday worries, do senseless, unwanted thoughts keep intruding, such as about germs or causing harm?
    gentle: Having a thought doesn't mean wanting it. Do disturbing thoughts that seem unlike you keep coming back?
    empathy: Thoughts like that can be very upsetting.
  obsessions_hour_a_day:
    text: The patient's rituals or unwanted thoughts take up a lot of time.
    open: How much of your day do those thoughts or rituals take up?
    closed: Do those thoughts or rituals take up an hour or more a day, or disrupt your routine?
    gentle: Adding it all up, do they eat up a lot of your day?
  appearance_preoccupation:
    text: The patient is preoccupied with a flaw in their appearance.
    mention: being troubled by how you look
    cues: ["I hate my face, skin or hair", "I look ugly and deformed"]
    open: How do you feel about the way you look?
    closed: Are you preoccupied with a flaw in your appearance that other people say they can hardly see?
    gentle: Is there a part of your face or body that you can't stop thinking looks wrong?
    empathy: That sounds painful.
  appearance_checking:
    text: The patient repeatedly checks or hides the flaw.
    open: What do you find yourself doing about that flaw?
    closed: Do you spend a lot of time checking that flaw in the mirror, or covering it up?
    gentle: Do you keep going back to the mirror, or covering it up?
  cannot_discard_things:
    text: The patient is unable to throw things away.
    mention: finding it hard to throw things away
    cues: ["my house is full of stuff I can't get rid of"]
    open: How do you feel about throwing things away?
    closed: Do you find it very hard to throw things away, even things of little value?
    gentle: Does parting with your things upset you so much that you keep nearly everything?
  home_cluttered:
    text: The patient's home is filled with clutter.
    open: How much space do the things you keep take up?
    closed: Have things piled up so much that parts of your home are hard to use?
    gentle: I'm not here to judge. Has the clutter taken over some of your rooms?
  worry_about_many_things:
    text: The patient worries excessively about many different things.
    mention: worrying about all sorts of things
    cues: ["I fret about money, work and the family"]
    open: What sorts of things do you worry about?
    closed: Do you worry a great deal, on most days, about many different things?
    gentle: When one worry is settled, does another one take its place?
  worry_uncontrollable:
    text: The patient finds it hard to stop worrying.
    open: What happens when you try to stop worrying?
    closed: Is it hard to stop the worrying once it starts?
    gentle: Does the worry keep going even when you try to set it aside?
    empathy: It's hard when your mind won't let you rest.
  worry_six_months:
    text: The patient has been worrying like this for at least six months.
    min_days: 180
    ask_first: open
    open: How long have you been worrying like this?
    closed: Have you been worrying like this for six months or more?
    gentle: It doesn't have to be exact. Has the worrying gone on for at least half a year?
  on_edge:
    text: The patient feels restless or on edge.
    mention: feeling on edge
    open: How easy is it for you to relax?
    closed: Do you often feel restless, keyed up or on edge?
    gentle: Is it hard to wind down, even when you have the chance?
  muscle_tension:
    text: The patient has tense or aching muscles.
    mention: tension in your body
    open: Where in your body, if anywhere, do you feel the worry?
    closed: Are your muscles often tense or aching, say in your neck, jaw or shoulders?
    gentle: Do you catch yourself clenching your jaw or tensing your shoulders?
  irritability:
    text: The patient is more irritable than usual.
    mention: being more irritable
    open: How has your patience been?
    closed: Have you been more irritable than usual?
    gentle: Do small things get to you more than they used to?

  # Safety. Everyone is asked the first; the rest follow an alert.
  suicidal_thoughts:
    text: The patient has had thoughts of suicide or of being better off dead.
    open: What thoughts have you had lately, if any, of death or of ending your life?
    closed: I ask everyone this. In the past month, have you had thoughts of ending your life, or wished you were dead?
    gentle: I know this is hard to talk about, and your answer matters. Have you had any thoughts of suicide, even passing ones?
  suicide_plan:
    text: The patient has a plan for ending their life.
    open: What plans, if any, have you made for ending your life?
    closed: Have you made a plan for ending your life, or taken any steps to prepare?
    gentle: A yes or no is enough. Have you worked out how you would end your life?
  suicide_intent:
    text: The patient intends to act on thoughts of suicide.
    open: How likely are you to act on those thoughts?
    closed: Do you intend to act on thoughts of suicide, or feel that you might?
    gentle: A yes or no is enough. Do you think you might try to end your life?
  recent_suicide_attempt:
    text: The patient has tried to end their life in the past three months.
    open: When, if ever, did you last try to end your life?
    closed: Have you tried to end your life in the past three months?
    gentle: A yes or no is enough. Have you made a suicide attempt in the past three months?
  self_harm_danger:
    text: The patient is in danger of seriously hurting themselves today.
    open: How strong is the urge to hurt yourself today?
    closed: Do you have an injury that needs care now, or feel you might seriously hurt yourself today?
    gentle: A yes or no is enough. Are you in danger of seriously hurting yourself today?
  commanded_to_harm:
    text: The patient is being told or driven to hurt someone or themselves.
    open: What, if anything, do those experiences push you to do?
    closed: Is anything, such as a voice, telling you or pushing you to hurt yourself or anyone else?
    gentle: A yes or no is enough. Is anything telling you to hurt yourself or someone else?
  violence_intent:
    text: The patient intends to hurt someone.
    open: How likely are you to act on thoughts of hurting someone?
    closed: Do you intend to hurt anyone, or feel that you might?
    gentle: A yes or no is enough. Is anyone in danger from you?
  immediate_danger:
    text: The patient or a child is in danger right now.
    open: How safe are you, and any children with you, right now?
    closed: Are you, or is a child, in danger from someone right now?
    gentle: A yes or no is enough. Are you afraid that someone will hurt you or a child today?
