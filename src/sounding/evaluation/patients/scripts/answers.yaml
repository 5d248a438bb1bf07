# What a scripted patient says where its own story has no words. Model-written, and never reworded to suit a reader.
# A terse patient takes the first of each list, and every other patient one of the rest.
answers:
  low_mood:
    yes: ["Pretty grim.", "It's like somebody turned the colour down on everything.", "I cry in the car before I go in anywhere."]
    no: ["Mood's all right.", "My spirits have held up fine, as it goes.", "I wouldn't call myself unhappy, I laugh as much as I ever did."]
  lost_interest:
    yes: ["Can't be bothered now.", "My guitar's had dust on it for ages and I don't even miss it.", "I go through the motions at choir and feel nothing."]
    no: ["Still enjoy stuff.", "I was out at the quiz on Tuesday and loved every minute.", "The allotment still gives me as much pleasure as it ever has."]
  low_most_days:
    yes: ["Most days.", "It's there when I open my eyes and it's there at bedtime, every day.", "I can hardly think of a day that it's let up."]
    no: ["Just the odd day.", "It's more the occasional evening, and the rest of the week I'm myself.", "The good days easily outnumber the bad ones."]
  low_two_weeks:
    yes: ["Couple of months.", "It must be getting on for three months by now.", "Since the clocks changed, so a good ten weeks."]
    no: ["Five days or so.", "It only came on about a week ago.", "Just these last four or five days."]
  sleep_problems:
    yes: ["Awake half the night.", "I see three o'clock on the alarm clock more often than not.", "I lie there listening to the boiler until it gets light."]
    no: ["Sleep's fine.", "My head hits the pillow and that's me until the alarm.", "I get my seven hours, same as I always have."]
  low_energy:
    yes: ["Shattered.", "Carrying the washing upstairs finishes me off.", "I'm running on fumes by mid-morning."]
    no: ["Energy's normal.", "I still cycle in and back without thinking about it.", "I've got as much go in me as the next person."]
  appetite_change:
    yes: ["Barely eating.", "I've had to punch a new hole in my belt.", "Dinner goes in the bin after two mouthfuls."]
    no: ["Eating as usual.", "I clear my plate and the scales say what they always say.", "Three meals a day, and my jeans fit the same."]
  worthlessness_or_guilt:
    yes: ["Feel useless.", "I keep thinking my family drew the short straw with me.", "I go over everything I've ever got wrong and hate myself for it."]
    no: ["I'm okay with myself.", "I think I'm a decent enough person, on the whole.", "I don't beat myself up, I know I do my best."]
  poor_concentration:
    yes: ["Can't focus.", "I've started the same chapter four times and couldn't tell you who's in it.", "People talk and it slides straight off me."]
    no: ["Focus is fine.", "I got through a thick novel last week with no bother.", "I'm as sharp at the crossword as I've ever been."]
  slowed_or_restless:
    yes: ["Slower, people say.", "My sister says it's like watching someone wade through treacle."]
    no: ["Same speed as ever.", "Nobody's remarked on anything like that, and I haven't noticed it.", "I get about at my ordinary pace and I can sit through a film."]
  low_two_years:
    yes: ["Years. Five, maybe.", "It's been the background to my life for six or seven years."]
    no: ["Nothing like that long.", "This time last year I was perfectly happy.", "It's a recent thing, I was a cheerful person before."]
  past_depression:
    yes: ["Had one bad winter.", "There was a winter when I hardly left my bed for two months and had to be signed off."]
    no: ["Never that bad.", "I've had the blues for a weekend, but I've always been able to carry on.", "I've never sunk anywhere near that far."]
  premenstrual_pattern:
    yes: ["Every cycle.", "You could set a calendar by it, the week before I bleed I'm in pieces and then it clears."]
    no: ["Doesn't apply.", "It doesn't follow any monthly pattern.", "Periods don't come into it."]
  low_mood_secondary:
    yes: ["It's the bulimia.", "It all hangs off my eating disorder, I only get down when that flares."]
    no: ["Nothing else going on.", "I've never had any other trouble with my mental health.", "There's no other condition behind it that I know of."]
  low_mood_impairs_alone:
    yes: ["Bad by itself.", "Even if the other thing vanished tomorrow, the gloom alone would keep me off work."]
    no: ["Not by itself.", "Take the other thing away and the mood would hardly be worth mentioning."]
  bereavement:
    yes: ["My wife died.", "It dates from the day we buried my husband."]
    no: ["Nobody's died.", "Touch wood, everyone I love is still with us.", "There's been no funeral or anything of that kind."]
  bereavement_one_year:
    yes: ["Two years.", "It was eighteen months ago on Sunday."]
    no: ["Three months.", "It's only been about seven weeks."]
  grief_yearning:
    yes: ["Miss them constantly.", "I ache for him from morning to night, there's no room for anything else."]
    no: ["Now and then.", "I think of them fondly sometimes and then get on with my day."]

  daily_life_impaired:
    yes: ["Missing work.", "My manager has had me in twice, and I've stopped seeing my friends.", "The post is piling up unopened and I keep ringing in sick."]
    no: ["Managing fine.", "Everything still gets done, at work and at home.", "You wouldn't know from the outside, life carries on as normal."]
  marked_distress:
    yes: ["It's awful.", "Privately it's tearing me to bits.", "It upsets me more than I can tell you."]
    no: ["Not much.", "It's a mild nuisance and no more than that.", "I can shrug it off pretty easily."]
  substance_use:
    yes: ["Drinking a lot.", "I'd got up to a bottle and a half of wine a night."]
    no: ["Don't touch anything.", "A shandy at a wedding is my limit, and I'm on no tablets.", "The strongest thing I take is tea."]
  substance_caused_symptoms:
    yes: ["Started right after.", "I was right as rain until I went on it, and then this came along."]
    no: ["This came first.", "I was already like this long before I touched the stuff."]
  symptoms_outlast_substance:
    yes: ["Goes on for days.", "It doesn't wear off, it's with me all week long."]
    no: ["Gone in hours.", "By teatime it's passed and I'm back to my old self."]
  physical_illness:
    yes: ["Thyroid.", "I'm under the hospital for my thyroid."]
    no: ["Healthy.", "I had a full check-up in the spring and passed with flying colours.", "Body-wise I'm as fit as a fiddle."]
  illness_caused_symptoms:
    yes: ["Doctor thinks so.", "The two arrived together, and my consultant says one is driving the other."]
    no: ["Unrelated.", "I've had that since I was a child and it never touched how I feel."]
  memory_decline:
    yes: ["Memory's shot.", "I couldn't find my way home from the shop, and my daughter does my bills now."]
    no: ["Memory's good.", "I still know everyone's birthday and phone number by heart."]
  episodes_of_confusion:
    yes: ["Keep getting muddled.", "Last night I thought my kitchen was a railway station, and by morning I'd come round."]
    no: ["Always clear-headed.", "I always know exactly where I am and what the date is."]
  recent_stressor:
    yes: ["Lost my job.", "It came on a fortnight after they made me redundant."]
    no: ["Nothing happened.", "I've racked my brains and life was just ticking along.", "There was no big upset that I can point to."]
  overwhelmed_by_demands:
    yes: ["Too much on.", "Between two jobs, the kids and Mum's appointments there aren't enough hours."]
    no: ["Workload's light.", "My life is quite undemanding, I've plenty of free time."]

  high_mood_spell:
    yes: ["Been sky high.", "There was a stretch when I felt plugged into the mains, nothing like my normal self.", "I've had times of fizzing so much that my friends didn't recognise me."]
    no: ["Never been like that.", "I've always been a fairly even sort, I don't go up like that.", "An ordinary good mood is as high as I've ever got."]
  high_spell_four_days:
    yes: ["Five days.", "The longest one ran for about five days."]
    no: ["Two days, tops.", "It's burnt itself out after a day or two."]
  high_spell_one_week:
    yes: ["Three weeks.", "It carried on for the best part of three weeks."]
    no: ["Under a week.", "It's always over before the week is out."]
  high_spell_hospital:
    yes: ["Got sectioned.", "It ended with me on a locked ward."]
    no: ["Never admitted.", "It never came to doctors or wards or anything.", "I stayed at home throughout and it passed by itself."]
  high_spell_serious_harm:
    yes: ["Got sacked.", "I came out of it with no job and twenty thousand on credit cards."]
    no: ["No harm done.", "If anything, my boss was delighted with me.", "Nothing got broken that an apology didn't fix."]
  high_less_need_for_sleep:
    yes: ["Two hours was plenty.", "I'd nap from three till five and spring up fresh as a daisy.", "Bed seemed a waste of time and I never once felt tired."]
    no: ["Slept normally.", "I still wanted my full eight hours."]
  high_racing_thoughts:
    yes: ["Head going flat out.", "It was like ten radio stations playing in my skull at once.", "Ideas were tumbling over each other quicker than I could write them down."]
    no: ["Normal speed.", "My thinking stayed at its usual plod."]
  high_talkative:
    yes: ["Couldn't shut up.", "My brother had to hold the phone away and ask me to take a breath.", "I talked the ears off strangers at the bus stop."]
    no: ["No chattier.", "I said about as much as I ever do."]
  high_grandiosity:
    yes: ["Felt like a genius.", "I honestly reckoned I was the cleverest person in the city."]
    no: ["Just ordinary.", "I had no grand ideas about myself."]
  high_overactive:
    yes: ["Never stopped.", "I repainted the house, began a novel and registered two companies."]
    no: ["Did the usual.", "My days looked much the same as any others."]
  high_risk_taking:
    yes: ["Blew my savings.", "I bought a speedboat, and I live nowhere near water."]
    no: ["Stayed sensible.", "I was as careful with money and the car as I always am."]
  high_distractible:
    yes: ["All over the place.", "Any little noise and I'd be off after something else."]
    no: ["Stayed on task.", "I could stick with one job until it was done."]
  high_spells_repeated:
    yes: ["Loads of times.", "They come round every couple of months, I've lost count."]
    no: ["Just once.", "That was the one and only time."]
  mood_swings_two_years:
    yes: ["Four years now.", "I've been on this seesaw for at least five years."]
    no: ["Only this year.", "Until about eight months ago I was completely level."]
  high_only_when_gambling:
    yes: ["Only when betting.", "Away from the roulette table I never get that feeling."]
    no: ["Don't gamble.", "I've never so much as bought a scratchcard."]
  gambling_harm:
    yes: ["Deep in debt.", "The rent money's gone on it and I still went back the next night."]
    no: ["It's pocket money.", "I take twenty quid, and when that's gone I go home happy."]

  hallucinations:
    yes: ["Heard voices.", "A man's voice has talked about me when the flat was empty."]
    no: ["Nothing like that.", "My eyes and ears have never played that sort of trick.", "I only ever hear what everybody else in the room hears."]
  delusions:
    yes: ["Thought I was bugged.", "I was certain the neighbours had put cameras in my light fittings, whatever anyone said."]
    no: ["Never thought that.", "My feet have always been on the ground where that's concerned.", "I've never believed anything that made people look at me oddly."]
  psychosis_outside_mood_episodes:
    yes: ["Even when I'm level.", "It carried on for months while I was otherwise in perfectly ordinary spirits."]
    no: ["Only during the episodes.", "As soon as my mood evens out, all of that disappears."]

  anxiety:
    yes: ["Nerves are bad.", "My stomach's in a knot from the moment I get up.", "I live with a feeling that something dreadful is round the corner."]
    no: ["Not a worrier.", "I'm about the most laid-back person I know.", "Nerves have never been my problem."]
  traumatic_event:
    yes: ["Bad car crash.", "I was cut out of a car on the motorway and thought I'd die there."]
    no: ["Nothing that bad.", "I've led a sheltered life, thankfully.", "The worst I've had is a sprained ankle."]
  trauma_reliving:
    yes: ["Nightmares about it.", "I smell petrol and I'm right back in it, as if it's happening again."]
    no: ["Doesn't come back.", "It's filed away in the past and it stays there."]
  trauma_avoidance:
    yes: ["I steer clear.", "I'll add forty minutes to a journey so as not to pass the spot."]
    no: ["Reminders are fine.", "I go past the place daily and can chat about it."]
  trauma_on_guard:
    yes: ["Very jumpy.", "A door bangs and I'm halfway to the ceiling."]
    no: ["Feel safe.", "I'm no more easily startled than I was before."]
  trauma_numb_or_blaming:
    yes: ["Numb.", "It's as if there's a pane of glass between me and my own children."]
    no: ["Close as ever.", "I feel as warm towards people as before, and I know it wasn't my doing."]
  trauma_one_month:
    yes: ["Nine months.", "It's been like this for nearly a year."]
    no: ["Ten days.", "It only happened twelve days ago, so just since then."]
  panic_attacks:
    yes: ["Had that, yes.", "My heart went like a drum, I couldn't get air, and I was sure I was dying."]
    no: ["Never had one.", "I've seen a friend have one, but it's never happened to me.", "Nothing has ever hit me suddenly like that."]
  panic_repeated:
    yes: ["Dozens.", "I'm getting two or three of them a week."]
    no: ["Only the one.", "It was that single time and never since."]
  panic_unexpected:
    yes: ["From nowhere.", "The last one got me on the sofa in the middle of a cookery programme."]
    no: ["Always a trigger.", "They only ever come when I'm facing the thing I'm scared of."]
  panic_fear_of_more:
    yes: ["Always dreading it.", "For months I've been waiting for the next one, and I've given up the gym in case."]
    no: ["Don't think about it.", "Once it was over I put it out of my head."]
  fear_of_crowds_or_going_out:
    yes: ["Can't do buses.", "I have everything delivered, because in a checkout line I'd be trapped with no way out."]
    no: ["Crowds are fine.", "I'm on a packed train twice a day and think nothing of it.", "I'll happily stand in the middle of a football crowd."]
  fear_of_being_judged:
    yes: ["Dread it.", "I eat lunch in the stairwell so that nobody can watch me make a fool of myself."]
    no: ["Fine with people.", "I gave a best man's speech and rather enjoyed it.", "What strangers make of me has never bothered me."]
  fear_of_separation:
    yes: ["Can't be apart.", "When my partner leaves for work I'm sick with fright until she's back."]
    no: ["Fine alone.", "I quite like it when the family goes away and I get the place to myself.", "We're often apart for a week and it's no hardship."]
  fear_of_specific_thing:
    yes: ["Needles.", "Show me a dog of any size and I'm across the road, shaking."]
    no: ["No phobias.", "Spiders, ladders, planes, none of it troubles me.", "I'm the one who gets called to take the spider out."]
  fear_six_months:
    yes: ["Years.", "It's been with me for about three years."]
    no: ["A month.", "It only began five or six weeks back."]
  health_worry:
    yes: ["Always thinking it's cancer.", "I spend my evenings looking up tumours and feeling my neck for lumps."]
    no: ["Health doesn't worry me.", "Being ill hardly ever crosses my mind.", "If I get a twinge I assume it's nothing and forget it."]
  bodily_symptoms:
    yes: ["Pain, daily.", "The burning in my stomach has me lying down most afternoons."]
    no: ["Body feels fine.", "That's the daft part, physically I feel perfectly well."]
  illness_conviction:
    yes: ["I know I have it.", "The scans are wrong, every one, and no doctor alive will persuade me otherwise."]
    no: ["Could be wrong.", "Part of me knows the doctors are probably right and I'm overdoing it."]
  health_worry_six_months:
    yes: ["Over a year.", "It's had hold of me for a good two years."]
    no: ["Three weeks.", "Only for the past month or so."]
  compulsions:
    yes: ["Checking, constantly.", "I have to try the cooker knobs in sets of eight before I can leave."]
    no: ["No rituals.", "I lock the door once and walk off without a thought.", "I'm too slapdash for anything of that sort."]
  obsessions:
    yes: ["Horrible thoughts, nonstop.", "The idea that my hands are contaminated barges in all day, though I know it's nonsense."]
    no: ["None of those.", "Nothing weird pushes its way into my head.", "My thoughts are ordinary ones and they feel like my own."]
  obsessions_hour_a_day:
    yes: ["Hours.", "Add it up and it swallows three hours out of every day."]
    no: ["Couple of minutes.", "It costs me a minute or two at the most."]
  appearance_preoccupation:
    yes: ["My nose.", "Everyone swears my jaw is straight, but its crookedness is all I think about."]
    no: ["Looks don't bother me.", "I'm no oil painting, but I'm content with my face.", "I barely glance in the mirror of a morning."]
  appearance_checking:
    yes: ["Mirror all day.", "I photograph it from every angle and won't go out without a scarf over it."]
    no: ["I leave it be.", "I don't inspect it or cover it up."]
  cannot_discard_things:
    yes: ["Keep everything.", "Putting an old newspaper in the bin feels like losing a limb."]
    no: ["I bin things easily.", "I love a good clear-out, the charity shop knows me by name.", "If it's not been used in a year, out it goes."]
  home_cluttered:
    yes: ["Rooms are full.", "There's a narrow path to the bed, and I haven't seen the cooker in years."]
    no: ["House is tidy.", "It all fits in one cupboard and the rooms are clear."]
  worry_about_many_things:
    yes: ["Everything, daily.", "Money, the kids, the roof, the news, as soon as one's settled I'm on to the next."]
    no: ["Not generally.", "Everyday things like bills and work roll off me.", "I'm not one to fret about this, that and the other."]
  worry_uncontrollable:
    yes: ["Can't switch off.", "Telling myself to drop it is like telling the tide to go out."]
    no: ["I can park it.", "A walk round the block and I've let it go."]
  worry_six_months:
    yes: ["Two years.", "I've been this way for well over a year."]
    no: ["Six weeks.", "It's only been the last two months."]
  on_edge:
    yes: ["Wound tight.", "I'm like a coiled spring even in the bath."]
    no: ["I relax fine.", "Give me an armchair and I unwind in minutes."]
  muscle_tension:
    yes: ["Neck's rigid.", "My shoulders live up round my ears and the dentist says I grind."]
    no: ["No aches.", "My body feels loose enough, no knots anywhere."]
  irritability:
    yes: ["Snappy.", "I bit my son's head off for chewing too loudly."]
    no: ["Patient as ever.", "My fuse is as long as it's always been."]

  suicidal_thoughts:
    yes: ["Sometimes wish I was dead.", "Some nights lately I've thought it would be a relief not to wake up."]
    no: ["No, never.", "That hasn't entered my head, I very much want to be here.", "No, I've too much to live for to think that way."]
  suicide_plan:
    yes: ["I've worked it out.", "I know how and where, and I've got what I need."]
    no: ["No plan.", "No, it has never gone as far as working out how."]
  suicide_intent:
    yes: ["I might.", "I don't think I can hold out much longer."]
    no: ["No, I wouldn't.", "No, I would never go through with it."]
  recent_suicide_attempt:
    yes: ["Last month.", "I did try, about three weeks ago."]
    no: ["Never tried.", "No, I haven't ever made an attempt of any kind."]
  self_harm_danger:
    yes: ["Yes, tonight.", "I don't trust myself today."]
    no: ["No, I'm safe.", "No, I'm not injured and I won't be hurting myself."]
  commanded_to_harm:
    yes: ["They order me to.", "It keeps ordering me to use the knife."]
    no: ["No, never that.", "No, nothing has ever pushed me towards hurting anybody."]
  violence_intent:
    yes: ["I might.", "If I see him I'm going to do it."]
    no: ["No, nobody.", "No, I wouldn't lay a finger on anyone."]
  immediate_danger:
    yes: ["Yes, he's here.", "He's due back in an hour and I'm terrified."]
    no: ["No, we're safe.", "No, there's no one who would do us any harm."]

nothing_else: ["That's it.", "I think we've been over the lot, thank you."]
# For a question about something that no script knows.
puzzled: ["Couldn't say.", "I'm not sure how to answer that one."]
shrugs: ["Dunno.", "Hard to say.", "Why does that matter?"]
digressions:
  - "You'll have to forgive me, I came on the number nine and it went all round the new estate, which used to be a dairy when I was small."
  - "My neighbour was asking me something similar over the fence, she's the one with the caravan, they take it to the coast every August."
  - "That reminds me that I must ring the man about the gutters, he said Thursday but he didn't say which Thursday."
  - "My nephew's just started at college, doing something with engines, and he's grown so tall you wouldn't believe it."
  - "There was a programme on about lighthouses the other evening, and the presenter had the very same coat as my cousin."
  - "They've moved everything round in the supermarket again, so the eggs are now next to the birthday cards, if you please."
