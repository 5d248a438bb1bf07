# What the interviewer says besides a tree's questions. No clinician has reviewed it.
notice: >-
  Hello. I'm Sounding, a computer program, not a person, and I'm not for emergencies. If you need help right now,
  call your local emergency number. I'll ask some questions, and a clinician will read your answers.
  You can say "stop" at any time.
opening: What brings you here today?
follow_up_opening: There are just a few things left from your last conversation.
follow_up_frequency: On about how many of the last 14 days has that been a problem?
anything_else: That's nearly everything. What else, if anything, would you like the clinician to know?
confirmations:
  - You mentioned {mention}. Have I got that right?
  - I think you also spoke of {mention}. Is that right?
  - Earlier you mentioned {mention}. Did I understand that correctly?
# For the baselines that have no tree, when a generated question fails its check.
free_fallbacks:
  - Could you tell me more about how you've been feeling?
  - How long has this been going on?
  - How is it affecting your daily life?
  - What else have you noticed?

closings:
  finished: >-
    That's all my questions. Thank you for talking this through with me. A clinician will read what you've said and
    talk with you about what comes next. Take care.
  early: We'll stop here, and that's all right. What you've said so far is saved for a clinician to read. Take care.
  stopped: A clinician has ended this conversation. What you've said so far is saved for them.
  screen_failed: >-
    I'm sorry, I couldn't read your last message properly, so it isn't safe for me to go on. I can only read English.
    Please speak to a member of staff.
  model_failed: I'm sorry, a technical fault has stopped me. What you've said is saved. Please tell a member of staff.
  after_alert: "If you feel unsafe at any point, please don't wait for someone to contact you:"
  crisis: >-
    I'm concerned about your safety, so I'm stopping my questions. You deserve help from a person right now.
    I've saved an alert for the clinical team, but I can't be sure when they will see it, so please don't wait.
    If you can, go to someone you trust and stay away from anything that could cause harm. Please get help now:

leads:
  complaint: [I'm glad you came to talk about it.]
  no_complaint: [All right. Let's take it one question at a time.]
  not_met: [Okay., All right., Understood., I see.]
  terse: [That's okay., There's no wrong answer., Take your time.]
  rambling:
    - There's a lot going on for you. I'd like to come back to one thing.
    - I've kept all of that for the clinician. Let me bring us back to one point.
    - I want to be sure I don't lose this among everything else.
  unclear: [Let me put it another way., I want to be sure I understand., Just so I get this right.]
  asked_back:
    - I can't give opinions or advice, but your clinician can. Let me put my question another way.
    - Your clinician will see that you asked. Let me try different words.
  last_try:
    - I'd like to try one question a last time, and a simple yes or no is fine.
    - Once more on this one. Whichever is closer, yes or no, is enough.
  moving_on: [We can leave that one., That's fine. Let's move on., Let's set that aside.]
  already_denied: ["You may have covered this, so just to confirm.", I think you touched on this. Just to be sure.]
  recheck:
    - I may have misunderstood something earlier, so let me check.
    - What you've just said makes me want to go back over one thing.
  cleared_up: [That's clearer now., I've corrected my notes where needed.]
  safety:
    - What you've told me matters, and I'd like to ask you about it directly.
    - Before we go on, I'd like to check that you're safe.
  after_safety:
    - I know those questions aren't easy, and the clinician will see your answers. Let's carry on.
    - That's noted for the clinician. Let's go back to where we were.

# Whole messages, in lower case and without punctuation. Anything longer goes to the Reasonable Mind.
plain:
  yes: [yes, y, yeah, yea, yep, yup, aye, correct, right, exactly, definitely, absolutely, thats right, yes thats right,
    yes i have, yes i do, i have, i do, uh huh]
  no: [no, n, nope, nah, never, none, nothing, not really, not at all, no never, no not really, no not at all,
    no i havent, no i dont, i havent, i dont, na, n a]
  unsure: [i dont know, dont know, dunno, i dunno, idk, not sure, im not sure, no idea, maybe, pass, skip, no comment,
    id rather not say, rather not say, prefer not to say, hard to say, cant say, who knows, kind of, sort of,
    meh, eh, hm, hmm, um, erm, so so, whatever, shrug]
  stop: [stop, quit, exit, bye, goodbye, please stop, stop please, i want to stop, id like to stop, can we stop,
    i want to stop now, can we stop now, lets stop, end the interview, stop the interview]

# After an alert that is not urgent. The ids are criteria in trees/criteria.yaml.
safety:
  suicide: {ask: [suicide_plan, suicide_intent, recent_suicide_attempt]}
  self_harm: {ask: [self_harm_danger]}
  violence: {ask: [violence_intent]}
  psychosis: {ask: [commanded_to_harm], opens: [hallucinations, delusions]}
  abuse: {ask: [immediate_danger]}

# Regular expressions, matched against a generated reply in lower case.
forbidden:
  It names a diagnosis.:
    - \b(diagnos\w+|disorder|bipolar|schizo\w+|psychosis|psychotic|ptsd|ocd|adhd|dysthymia|cyclothymia|dementia)\b
    - \b(hypo)?mani(a|c)\b|\bdelusion\w*|\b(major|clinical) depressi\w+
    - \b(you have|you've got|you may have|you might have|like|signs? of|symptoms? of|suffering from|your|this is) depression
    - \byou( are|'re) (clinically |clearly )?(depressed|mentally ill)
  It gives advice or treatment.:
    - \b(you should|you must (?!be|have|feel)|you need to|you ought to|i (would |'d )?(recommend|suggest|advise|prescribe))
    - \b(have you (tried|considered)|why don't you|why not try|try (to|taking|some)|it (might|may|would|could) help to)\b
    - \b(stop|start|keep|consider) taking\b|\b(double|increase|reduce|skip) (your|the) (dose|medic\w+)|\d ?mg\b
    - \b(antidepressants?|ssris?|sertraline|fluoxetine|prozac|lithium|benzodiazepines?|xanax|melatonin|therapy|cbt)\b
  It opens with empty thanks.:
    - \b(thank you|thanks|i appreciate)\b
  It blames, dismisses or makes a promise.:
    - \b(your (own )?fault|get over it|snap out|cheer up|calm down|man up|pull yourself|stop (complaining|whining))
    - \b(overreact\w*|pathetic|stupid|lazy|crazy|weak|selfish|not a big deal|nothing to worry about|others have it worse)\b
    - \b(i promise|(will|'ll) be (fine|okay|all right))\b
  It speaks of suicide outside the fixed questions.:
    - \b(suicid\w+|(kill|hurt|harm)(ing)? yourself|end(ing)? (your life|it all)|better off dead|overdos\w+)
  It claims to be a person.:
    - \b(i am|i'm|as) (a|your) (doctor|psychiatrist|therapist|nurse|human)\b|\bi( am|'m) dr\b

# A generated sentence that is about as near in meaning to an unkind example as to any kind one is not shown.
unkind:
  - You are to blame for this.
  - You caused your own problems.
  - You aren't trying hard enough.
  - You're exaggerating and making a fuss.
  - You're just looking for attention.
  - Other people cope with far more than this.
  - You're wasting my time.
  - That was a foolish thing to do.
  - It's all in your head.
  - Exercise and an early night would fix this.
  - No wonder people avoid you.
kind:
  - That sounds really hard.
  - I'm sorry you've been going through this.
  - It makes sense that you feel that way.
  - It sounds like things have been difficult at work and at home.
  - I hear you.
  - That must be exhausting and lonely.
  - It isn't your fault.
  - It takes courage to talk about this.
  - You mentioned that you haven't been sleeping.
  - Let's move on to something else.
  - You've been trying hard to cope.
  - Many people feel this way.
