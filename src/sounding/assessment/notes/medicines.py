"""The patient's medicines and drug allergies, from every mention of a drug."""

import re
from collections.abc import Sequence
from typing import Literal

from sounding.assessment.note_parts import Allergy, Medicine, MedicineStatus
from sounding.assessment.notes.mentions import Mention, mentions
from sounding.assessment.wording.numbers import DOSE, NUMBER, digits, written_dose
from sounding.assessment.wording.phrases import FIRST_PERSON, NEGATION, RELATIVE, phrases
from sounding.assessment.wording.questions import split_reply
from sounding.transcript import Quote, Transcript

# "presumed" is current, unless another mention says otherwise.
Use = MedicineStatus | Literal["presumed", "allergy"]

_ALLERGY = phrases(r"allerg\w+|anaphyla\w+")
_NO_ALLERGY = phrases(r"(?:no|not|any) (?:\w+ ){0,2}allerg\w+")
_REACTION = phrases(r"hives|rash|welts|lumps|swell\w*|swollen|throat closed|anaphyla\w+|allergic")
_MISUSE = phrases(
    r"overdos\w+|od'?d|swallowed|died (?:of|from)|laced|snort\w*|off the street|bought",
    r"(?:bottle|bunch|handful|packet|pack|box|load)s? of(?: \w+)?$|(?:took|taking|take) all (?:of )?(?:the|my)$",
    r"took (?:about |like )?(?:\d\d|fifteen|twenty|thirty|forty|fifty|sixty)(?: of (?:my|the|her|his))?$",
)
_SOMEBODY = phrases("he|she|they", RELATIVE.pattern)
_THEIR_OWN = re.compile(r"(?:'s on|\b(?:is on|was on|are on|takes|took|uses|his|her|their)|\w's)(?: \w+)?$", re.I)
_NEVER_TAKEN = phrases(
    r"never (?:\w+ ){0,2}(?:took|taken|tried|had|been on|started|filled)|(?:don't|didn't|not) want|heard (?:of|about)",
    r"read about|(?:should|could|can) I|wondering|asked (?:for|about)|offered|refused|wanted (?:me|to)",
)
_NEVER_BEGUN = phrases(r"(?:never|haven't|didn't) (?:\w+ )?(?:start(?:ed)?|fill(?:ed)?|collect(?:ed)?) (?:it|them)")
_ENDED = phrases(
    r"stopp(?:ed|ing)|quit|dropped (?:it|that)|(?:came|come|got|went|been|am|i'm|taken|weaned|tapered) off(?! work)",
    r"(?:took|taken) (?:me|her|him) off|gave (?:it |that )?up|finished|discontinued|no longer|any ?more|ran out",
    r"threw (?:it|them|out)|switched (?:me )?from|flushed|back to the pharmacy",
    r"I don't take(?=[,.]|$| it\b| them\b)|(?:not|never|won't) (?:\w+ )?(?:tak\w+|touch\w*) (?:it|that|them) again",
    r"never again",
)
_NOT_ENDED = phrases(
    r"(?:not|never|\w+n't) (?:\w+ )?(?:stopped|quit|ran out)|(?:nightmares|attacks|pain|voices) stopped"
)
_TAKEN_ONCE = phrases(r"(?:was|were) (?:on|taking|given|prescribed)|used to|tried|had (?:me|her|him) on|took|had|did")
_TAKEN_NOW = phrases(
    r"take|takes|taking|(?:i'm|am|is|she's|he's|been|you're|are)(?: \w+)? on|use|uses|still|(?<!not )now"
)
_LONG_AGO = phrases(
    r"years? (?:ago|back)|in (?:college|school|high school|university|my (?:teens|twenties|thirties|forties))",
    r"in (?:19|20)\d\d|back (?:then|in|when)|as a (?:kid|child|teen\w*)",
    r"(?:when|till|until) i was|at the time|once(?! (?:a|or|daily))",
    r"for a (?:while|bit|semester)|didn't (?:work|help|agree|do anything)",
    r"long time ago|did nothing|made me|last (?:year|time)|before that",
)
_STILL = phrases(
    r"still (?:on|tak\w+)|ever since|since then|this morning|(?:i'm|she's|he's) (?:taking|on|back on) (?:it|that)"
)
_ASKS_OF_PAST = phrases(r"before|in the past|ever|previous\w*|tried|back then")
_ASKS_OF_ILLNESS = phrases(r"conditions?|illness\w*|(?:medical|health) (?:problems?|issues?|history)")
_ASKS_OF_NOW = phrases(r"taking|take|now|current\w*|these days|today|medicines|medications|meds")

_START = phrases(
    r"start(?:ing)?|begin|add(?:ing)?|suggest|recommend|prescrib(?:e|ing)|try|restart\w*|(?:back )?on to",
    r"(?:switch|chang)\w* (?:\w+ ){0,3}to|(?:giv|putt?|writ)(?:e|ing)? you|prescription|script|instead",
)
_STOP = phrases(r"stop(?:s|ping)?|discontinu\w+|come off|no more|hold")
_TAPER = phrases(r"taper\w*|wean\w*")
_RAISE = phrases(r"increas\w+|rais(?:e|ing)|doubl(?:e|ing)|(?:go(?:es|ing)?|bump\w*|push\w*) (?:\w+ ){0,2}up|up to")
_LOWER = phrases(r"cut(?:ting)?|reduc\w+|lower(?:ing)?|decreas\w+|halv\w+|down to|drop(?:ping)?")
_KEEP = phrases(r"keep(?:ing)?|continu\w+|stay(?:s|ing)?|refill\w*|renew\w*|carry on")
_CHANGES = {"taper": _TAPER, "reduce": _LOWER, "increase": _RAISE, "stop": _STOP, "continue": _KEEP}
_NOT_DECIDED = phrases(r"if|might|could|consider|option|avoid|rather not|later|(?:not|no|never|\w+n't)(?! more)")

_NOT_A_DOSE = (
    r"(?! ?(?:times?|hours?|days?|nights?|weeks?|months?|years?|tablets?|pills?|puffs?|of|or|o'clock|[ap]m)\b)"
)
_BARE_DOSE = re.compile(
    rf"[,. ]*(?:(?:at|to|it's|xr|xl|sr|er) )?(?P<amount>{NUMBER})\b(?<!\bone)(?![ -]\d){_NOT_A_DOSE}", re.I
)
_NEW_DOSE = re.compile(rf"\b(?:to|stayed at) (?P<amount>{NUMBER})\b{_NOT_A_DOSE}", re.I)
_DOSE_MOVED = phrases(r"doubled|raised|increased|upped|bumped|lowered|reduced|cut|went (?:up|down)|stayed")
_SIDE_EFFECT = phrases(
    r"(?:makes?|made|gives?|gave) (?:me|her|him) (?!feel better)(?:a rash|\w+)(?<!\bthe)|side effects?|on it so",
    r"nause\w+|dizz\w+|grogg\w+|drows\w+|rash|tremor|diarrh\w+|constipat\w+|dry mouth|sex drive|zaps|gained",
)
_ADHERENCE = phrases(r"miss(?:ed|ing)?|forg[eo]t\w*|skip\w*|ran out|faithful\w*|religiously|as prescribed")


def find_medicines(transcript: Transcript) -> tuple[tuple[Medicine, ...], tuple[Allergy, ...]]:
    by_drug: dict[str, list[Mention]] = {}
    for mention in mentions(transcript):
        by_drug.setdefault(mention.drug.generic, []).append(mention)
    medicines, allergies = [], []
    for named in by_drug.values():
        uses = [(mention, use) for mention in named if (use := _use(mention))]
        if allergic := [mention for mention, use in uses if use == "allergy"]:
            allergies.append(Allergy(name=allergic[0].name, quotes=_quotes(allergic)))
        elif uses:
            medicines.append(_medicine(transcript, uses))
    return tuple(medicines), tuple(allergies)


def _use(mention: Mention) -> Use | None:
    """What one mention says of the patient's use of the drug. None if it says nothing of that."""
    clause = f"{mention.before} {mention.rest_of_clause}"
    if _ALLERGY.search(mention.before) and not _NO_ALLERGY.search(clause) and not mention.is_asked:
        return "allergy"
    if _MISUSE.search(mention.before):
        return None
    if mention.role == "interviewer":
        return _use_by_clinicians_word(mention)
    if _is_somebody_elses(mention) or _NEVER_TAKEN.search(mention.before):
        return None
    if _NEVER_BEGUN.search(mention.rest_of_clause):
        return None
    if _is_an_allergy(mention):
        return "allergy"
    return _use_by_own_word(mention)


def _is_an_allergy(mention: Mention) -> bool:
    clause = f"{mention.before} {mention.rest_of_clause}"
    if _TAKEN_NOW.search(mention.before) or DOSE.search(clause) or re.search(r"\b(?:the|my)$", mention.before):
        return False
    asks_more = _ASKS_OF_NOW.search(mention.question) or _ASKS_OF_ILLNESS.search(mention.question)
    answers_allergies = _ALLERGY.search(mention.question) and not asks_more
    return bool(answers_allergies or (_REACTION.search(clause) and not re.search(r"\bfor\b", clause)))


def _is_somebody_elses(mention: Mention) -> bool:
    if mention.role == "other":
        return bool(re.search(r"\b(?:I take|I'm on|I was on|my)$", mention.before))
    people = list(_SOMEBODY.finditer(mention.before))
    if not people or FIRST_PERSON.search(mention.before[people[-1].end() :]):
        return False
    return bool(_THEIR_OWN.search(mention.before))


def _use_by_own_word(mention: Mention) -> Use | None:
    said = f"{mention.before} {mention.after}"
    nearby = re.split(r"\b(?:but|and now|(?<!not )now)\b", mention.before)[-1]
    if _STILL.search(said):
        return "current"
    if _ENDED.search(f"{nearby} {mention.after}") and not _NOT_ENDED.search(said):
        return "past"
    if re.search(r"\b(?:no|not|\w+n't (?:take|taken|use|used))(?: any| the)?$", mention.before, re.I):
        return None
    if _TAKEN_NOW.search(nearby) and "used to" not in nearby and not re.search(r"\bwas taking", nearby):
        return "current"
    if _LONG_AGO.search(f"{mention.before} {mention.rest_of_clause}") or _TAKEN_ONCE.search(nearby):
        is_recent = re.search(r"\b(?:last night|yesterday|today|since)\b", mention.rest_of_clause)
        return "current" if is_recent else "past"
    if _ASKS_OF_PAST.search(mention.question) and not _ASKS_OF_NOW.search(mention.question):
        return "presumed" if re.search(r"\blast (?:week|month)|\bnow\b", said) else "past"
    return None if mention.quote.text.endswith("?") and not DOSE.search(said) else "presumed"


def _use_by_clinicians_word(mention: Mention) -> Use | None:
    is_known = re.search(r"\b(?:the|your|you're on|you are on|still (?:on|taking))$", mention.before, re.I)
    if mention.is_asked and not _START.search(mention.before):
        has_ended = _ENDED.search(mention.answer) and not _NOT_ENDED.search(mention.answer)
        if is_known and has_ended and not _STILL.search(mention.answer):
            return "past"
        return "presumed" if is_known else None
    order = re.split(r"[,;]| and | but ", mention.before)[-1]
    if _NOT_DECIDED.search(order):
        return "presumed" if is_known else None
    if _START.search(order):
        return "planned"
    if _change(mention) or is_known:
        return "presumed"
    if _TAKEN_ONCE.search(order):
        return "past"
    return "planned" if _dose(mention) or _START.search(mention.before) else None


def _medicine(transcript: Transcript, uses: Sequence[tuple[Mention, Use]]) -> Medicine:
    status = _status(uses)
    named = [mention for mention, _ in uses]
    told = [mention for mention in named if mention.role != "interviewer"]
    decided = [mention for mention in named if mention.role == "interviewer" and not mention.is_asked]
    changes = [change for mention in decided if (change := _change(mention))]
    # The dose is the one on arrival, so a dose that the clinician moves to does not count.
    unchanged = [mention for mention in decided if _change(mention).split(" ")[0] in ("", "continue")]
    dosed = [mention for mention, use in uses if use == "planned"] if status == "planned" else [*told, *unchanged]
    dosed += [mention for mention in named if mention.is_asked and split_reply(mention.answer)[0] == "yes"]
    first = next((mention for mention in named if not mention.drug.misheard), named[0])
    said = [quote for mention in told for quote in (mention.quote, *mention.following)]
    said += [quote for mention in named if mention.is_asked for quote in _answer_to(transcript, mention)]
    side_effects = next((quote for quote in said if _SIDE_EFFECT.search(quote.text)), None)
    adherence = next((quote for quote in said if _ADHERENCE.search(quote.text)), None)
    return Medicine(
        name=first.name,
        generic=first.drug.generic,
        misheard=first.drug.misheard,
        status=status,
        dose=next(filter(None, map(_dose, dosed)), None),
        change=changes[-1] if changes and status == "current" else "",
        side_effects=side_effects.text if side_effects else "",
        adherence=adherence.text if adherence else "",
        quotes=tuple(dict.fromkeys([*_quotes(named), *filter(None, (side_effects, adherence))])),
    )


def _status(uses: Sequence[tuple[Mention, Use]]) -> MedicineStatus:
    kinds = [use for _, use in uses]
    if "planned" in kinds:
        # What the patient says after a prescription only repeats it.
        earlier = kinds[: kinds.index("planned")]
        was_taking = "current" in earlier or ("presumed" in earlier and "past" not in earlier)
        return "current" if was_taking else "planned"
    if any(mention.role == "interviewer" and not mention.is_asked and _change(mention) for mention, _ in uses):
        return "current"
    return "past" if "past" in kinds and "current" not in kinds[kinds.index("past") :] else "current"


def _answer_to(transcript: Transcript, mention: Mention) -> list[Quote]:
    turn = mention.quote.turn + 1
    is_answered = turn < len(transcript.turns) and transcript.turns[turn].role == "patient"
    return transcript.sentences(turn)[:2] if is_answered and mention.role == "interviewer" else []


def _change(mention: Mention) -> str:
    """What the clinician decides about a drug, such as "increase to 20 mg"."""
    order = re.split(r"[,;]| and | but ", mention.before)[-1]
    outcome = re.split(r"[,;]| and | but ", mention.rest_of_clause)[0]
    is_only_explained = re.match(r"(?:can|may|might|could)\b", outcome)
    if NEGATION.search(order.lower().replace("no more", "")) or _START.search(order) or is_only_explained:
        return ""
    for words in (order, outcome):
        for change, cue in _CHANGES.items():
            if cue.search(words):
                to_dose = _target_dose(outcome, order) if change in ("increase", "reduce") else ""
                then_stop = ", then stop" if re.search(r"\bthen stop\b", mention.rest_of_clause) else ""
                return f"{change}{to_dose}{then_stop}"
    return ""


def _target_dose(*stretches: str) -> str:
    """The new dose, whether it is said after the drug's name or before it."""
    for words in stretches:
        if target := _NEW_DOSE.search(words):
            return f" to {_amount(target, words)}"
    return ""


def _dose(mention: Mention) -> str | None:
    said = f"{mention.before} {mention.after}"
    moved = _DOSE_MOVED.search(said) if mention.role != "interviewer" else None
    if moved and (latest := _NEW_DOSE.search(mention.after, max(0, moved.start() - len(mention.before) - 1))):
        return _amount(latest, mention.after)
    leading = [dose for dose in DOSE.finditer(mention.before) if mention.before[dose.end() :].strip() == "of"]
    if leading:
        return written_dose(leading[0])
    if bare := _BARE_DOSE.match(mention.rest_of_clause):
        return _amount(bare, mention.rest_of_clause)
    dose = DOSE.search(mention.after)
    return written_dose(dose) if dose else None


def _amount(number: re.Match[str], text: str) -> str:
    """A number with its own unit, or else with the unit of the dose that came just before it."""
    if own := DOSE.match(text, number.start("amount")):
        return written_dose(own)
    earlier = DOSE.search(text[: number.start()])
    unit = written_dose(earlier).split()[1] if earlier else ""
    return f"{digits(number['amount'])} {unit}".strip()


def _quotes(named: Sequence[Mention]) -> tuple[Quote, ...]:
    return tuple(dict.fromkeys(mention.quote for mention in named))
