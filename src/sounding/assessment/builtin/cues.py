"""Words that tie a sentence to a heading.

The finder learned from whole lines, and gives most of a line's odds to its first sentence. These words tell which of
the others hold a fact, and settle the heading when the finder is torn.
"""

import re
from functools import lru_cache

from sounding.assessment.notes.drugs import names_a_drug
from sounding.assessment.wording.numbers import DOSE, NUMBER
from sounding.assessment.wording.phrases import RELATIVE, phrases
from sounding.model import Heading

DISORDERS = (
    r"depress\w+|anxiety|bipolar|mani[ac]|hypomani[ac]|schizo\w+|psychos[ie]s|psychotic|p ?t ?s ?d|o ?c ?d|a ?d ?h ?d|"
    r"post.?traumatic|anorexi\w+|bulimi\w+|dementia|alzheimer\S*|autis\w+|phobia|disorder|breakdown|delirium|addict\w*"
)

REFERRAL = phrases(
    r"(?:sent|referred|brought) me|made me come|I'm here|I came|referral", r"help with|called the (?:cops|police)"
)
LIFE_EVENT = re.compile(
    r"\b(?:when|after|since|because|and|and then) (?P<event>"
    rf"(?:my|our) (?:\w+ )?{RELATIVE.pattern} (?:moved out|walked out|"
    r"left(?: me| us)?(?=[,.]| in| last|$)|died|passed away)|"
    r"(?:I|we) (?:got (?:divorced|dumped|fired|laid off|evicted)|was (?:fired|laid off|evicted)|lost (?:my|our) "
    r"(?:job|house|home|business)|retired|separated|split up|broke up))\b",
    re.I,
)
BLOOD_RELATIVE = phrases(
    r"(?:grand)?(?:mother|father|mom|mum|dad|parent)s?|grandma|grandpa|gran|nan|mam|family|side",
    r"(?:sister|brother|sibling|aunt|uncle|cousin|niece|nephew)s?",
)
FAMILY_ILLNESS = phrases(
    DISORDERS, r"suicide|(?:killed|shot|hanged|hung) (?:him|her)self|alcoholic|drank|overdose\w*|mental|nerves|worrier"
)
QUANTITY = phrases(
    rf"(?!one\b){NUMBER}|every ?\w*|daily|nightly|twice|most (?:days|nights|mornings)|since|ago|weeks?|months?|years?"
)

_POINTING = re.compile(
    r"^(?:he|she|they|his|her|their|it|that|those|which|because|then|what was|there's about)\b|"
    r"\b(?:take|took|counted) (?:one|it|them)\b|"
    r"^(?:a couple|once|twice|maybe|about|only|mostly|used to be)\b|\bwith it$|\bin there\b",
    re.I,
)
_IDLE_IT = re.compile(r"it(?:'s| is| has) (?:been|like|just|hard)\b", re.I)

CUES = {
    "presenting_complaint": REFERRAL,
    "present_illness": phrases(
        DISORDERS,
        r"sle(?:ep|pt)\w*|wak(?:e|es|ing)|awake|nightmares?|tired|exhausted|energy|appetite|eat(?:ing)?|weight|pounds",
        r"sad\w*|feel(?:ing)? (?:down|low)|hopeless|cry\w*|mood|guilt\w*|ashamed|worthless|failure|lonely",
        r"numb|enjoy\w*",
        r"anxious|nervous|worr\w+|panic\w*|on edge|scared|afraid|fear\w*|stress\w*|overwhelm\w+|restless",
        r"irritable|snapp\w+|sweats|palpitations|startl\w+|jumpy|hearing things|can't (?:go|face|stop)",
        r"angry|anger|upset|concentrat\w+|focus|memory|racing|voices?|hallucinat\w+|paranoi\w+|flashbacks?|avoid\w*",
        r"checking|rituals?|obsess\w+|compuls\w+|bing\w+|purg\w+|spending|spent|savings|credit card|started|worse",
        r"overthink\w+|forg[eo]t\w*|confused|shower\w*|a stone|kilos",
    ),
    "psychiatric_history": phrases(
        r"therap\w+|counsel\w+|psychiatr\w+|psycholog\w+|inpatient|admitted|admission|hospitali[sz]ed|sectioned",
        rf"(?:they said|diagnosed(?: me)? with) (?:{DISORDERS})",
        r"psych ward|episodes?|c ?b ?t|mental health|(?:a|for|had|with) (?:postpartum |postnatal )?depression",
    ),
    "medical_history": phrases(
        r"allerg\w+|diabet\w+|asthma|thyroid|migraines?|blood pressure|cholesterol|cancer|chemo\w*|surgery|operation",
        r"heart (?:attack|disease|failure)|stroke|epilep\w+|seizures?|arthritis|c ?o ?p ?d|i ?b ?s|kidney|dialysis",
        r"apn[oe]+a|pregnan\w+|concussion|head injury|an[ae]+mi\w+|reflux|eczema|acne|lupus|chronic|medical|labs",
        r"\w+(?:itis|ectomy|algia)|stent|pacemaker|prostate|healthy|t ?s ?h|a1c|q ?t ?c",
    ),
    "medicines": phrases(r"medic(?:ine|ation)s?|meds|milligrams?|doses?|side effects?|prescri\w+|inhaler|supplements?"),
    "substance_use": phrases(
        r"alcohol|drink\w*|drank|drunk|beers?|ciders?|lagers?|spirits|wine|vodka|whiske?y|gin|rum",
        r"pints?|liquor|sober|black(?:ed )?outs?",
        r"smok\w+|cigarettes?|tobacco|vap\w+|nicotine|pack a day|weed|cannabis|marijuana|pot|joints?|edibles?|dope",
        r"cocaine|coke|heroin|meth|drugs|coffees?|caffeine|rehab|detox|withdrawal|the shakes",
        r"glass(?:es)? of|(?:two|three|four|five) glasses|lit(?:er|re) (?:box|bottle)\w*",
    ),
    "social_history": phrases(
        r"liv(?:e|es|ing) (?:with|alone|by|in|on my own|at)|married|divorc\w+|separated|widow\w*|moved out|engaged",
        r"job|work(?:s|ed)? (?:as|at|in|for)|off work|shifts?|unemployed|laid off|fired|retired|student|degree|visa",
        r"afford|apartment|housing|staying (?:on|with)|let me go",
        r"rent|mortgage|debts?|evict\w+|homeless|money|benefits|court|probation|prison|custody|grew up|years old",
        r"wife|husband|partner|fianc[eé]e?|boyfriend|girlfriend|kids|children|supports?|church",
    ),
    "mental_status": phrases(
        r"affect|speech|eye contact|dressed|groomed|insight|judge?ment|oriented|tearful|linear|tangential|pressured",
        r"you're alert|mood (?:seems|appears)",
        r"out of (?:that|the|your) chair|dishevell?ed|guarded|unkempt|internal stimuli",
        r"you (?:look|seem|appear|sound)|psychomotor|fidget\w*|I (?:notice|can see)",
    ),
    "risk": phrases(
        r"suicid\w+|(?:kill|hurt|harm|cut|injur|burn)\w* (?:my|your|her|him)?self|self.(?:harm|injur)\w*|overdos\w+",
        r"better off dead|to die|be dead|worth living|(?:end|tak)\w* (?:my|your) (?:own )?life|guns?|pistol|firearms?",
        r"(?:hit|hits|choked|strangled|beat|beats|raped|threatened|kill) me|abus\w+|restraining order|safety plan",
        r"(?:hurt|harm)ing (?:you|him|her|any\w+|some\w+|others)|(?<!a )(?<!to )risk",
        r"(?:bottle|bunch|handful) of (?!wine|beer|vodka)\w+",
        r"(?:took|taking|take) all (?:of )?(?:the|my)|blades?|razors?|cutting|hang myself|not wak\w+ up",
        r"better off without|(?:wouldn't|didn't|never) wake up",
    ),
}


# Ways of asking about a heading that use none of its cues.
_ASKING = {
    "present_illness": phrases(
        r"sleeping|interest|nights|feeling|hobbies|relax\w*|hear|how are you",
        r"since when|when did .{2,20} (?:start|begin)",
    ),
    "psychiatric_history": phrases(
        r"been (?:in|to) (?:the |a )?hospital|seen (?:anyone|anybody|someone)|any (?:help|treatment)",
        r"(?:happened|like this) before|ever (?:seen|heard)",
    ),
    "medical_history": phrases(r"health(?<!mental health)|illnesses|conditions|operations|surgeries"),
    "medicines": phrases(r"tablets|pills|(?:you|still) tak(?:e|ing)|taking anything"),
    "substance_use": phrases(r"take the edge off|substances?|recreational"),
    "family_history": phrases(r"(?:in|of) (?:the|your) family|runs? in|either side|family history|relatives"),
    "social_history": phrases(
        r"who(?:'s| is) at home|who do you (?:live|have)|you (?:live|living|working)|for (?:work|a living)",
        r"the law|legal|arrest\w*|financ\w+|relationship|childhood|growing up|look after you",
    ),
    "risk": phrases(
        r"thought about how|act on|intend|stops you|end(?:ing)? it|violent|safe at home|ever hurt|dying",
        r"tried to end|thoughts? (?:of|about) (?:hurting|harming|killing)",
    ),
}


def leans_on_the_last(said: str) -> bool:
    """Whether a tidied clause needs the one before it, as "she was never treated" and "twenty milligrams" do."""
    if names_a_drug(said):
        return bool(re.match(r"(?:he|she|his|her)\b", said, re.I))
    return bool(DOSE.search(said) or (_POINTING.search(said) and not _IDLE_IT.match(said)))


def asks_about(heading: Heading, question: str) -> bool:
    return has_cue(heading, question) or bool(_ASKING[heading].search(question))


@lru_cache(maxsize=32768)
def has_cue(heading: Heading, words: str) -> bool:
    if heading == "family_history":
        relative, illness = BLOOD_RELATIVE.search(words), FAMILY_ILLNESS.search(words)
        if not relative or not illness:
            return False
        # In "I've been depressed since my mother died", the illness is the patient's.
        is_own = re.search(r"\bI\b", words[: illness.start()]) and illness.start() < relative.start()
        return not is_own or bool(re.search(r"\b(?:runs? in|like my|so (?:is|was|does|did))\b", words))
    return bool(CUES[heading].search(words))
