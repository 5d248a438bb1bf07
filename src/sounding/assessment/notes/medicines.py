"""The patient's medicines and drug allergies, from every mention of a drug."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from sounding.assessment.note_parts import Allergy, Medicine, MedicineStatus
from sounding.assessment.notes.drugs import find_drugs
from sounding.assessment.notes.mentions import Mention, mentions
from sounding.assessment.wording.numbers import DOSE, NUMBER, digits, numbers_in, written_dose
from sounding.assessment.wording.phrases import NEGATION, phrases
from sounding.assessment.wording.questions import split_reply
from sounding.assessment.wording.speech import tidy
from sounding.model import Vectors
from sounding.reading.highlights import Marking
from sounding.topics import DRUG_USES, DrugUse, Topic
from sounding.transcript import Quote, Transcript

_STATUS_OF: dict[DrugUse, MedicineStatus] = {"now": "current", "past": "past", "new": "planned"}
_OTHER = DRUG_USES.index("other")
_NOT_THE_PATIENTS_FROM = 0.5
_SURELY_THE_PATIENTS_BELOW = 0.15
# No single naming may rule a use out.
_LEAST_CHANCE = 0.02
# The clinician often names a drug in passing, and the patient knows best whether they take it.
_CLINICIANS_SHARE = 0.5
# In log odds.
_PLAIN_WORDS = 5.0
_DETAIL_FROM = 0.5

_ENDED = phrases(
    r"(?:I|we|he|she|they) (?:\w+ )?(?:stopped|quit|dropped|discontinued)(?= it\b| that\b| taking\b|[,.]|$)",
    r"(?:came|weaned \w+|took \w+|taken) off (?:it|that)",
)
_NOT_ENDED = phrases(r"not|never|\w+n't|again|back on|restarted|still|now|if|when")
_OVERDOSE = phrases(
    r"overdos\w+|swallowed|(?:bottle|bunch|handful|packet|box) of(?: \w+)?$|took all (?:of )?(?:the|my)$"
)
_NEVER_BEGUN = phrases(
    r"never (?:\w+ly )?(?:started|began|opened|filled|collected|took)(?= it\b| them\b| any\b|[,.]|$)"
)
_SPEAKERS_OWN = phrases(r"(?:gave|prescribed|put|started) me(?: on)?$|I(?: take| took|'m on| was on)$")
_RULED_OUT = phrases(r"(?:not|\w+n't) (?:(?:going|want|like|keen) to )?(?:start|prescrib|giv|add)\w*(?: you)?(?: on)?$")
_ONLY_CONSIDERED = phrases(r"if|could|might|would|option|not|\w+n't")
_START = phrases(
    r"start(?:ing)?|begin|add(?:ing)?|suggest|recommend|prescrib(?:e|ing)|try|restart\w*|(?:back )?on to",
    r"(?:switch|chang)\w* (?:\w+ ){0,3}to|(?:giv|putt?|writ)(?:e|ing)? you|prescription|script|instead",
)
_STOP = phrases(r"stop(?:s|ping)?|discontinu\w+|come off|no more")
_HOLD = phrases(r"hold|pause|skip")
_TAPER = phrases(r"taper\w*|wean\w*")
_RAISE = phrases(r"increas\w+|rais(?:e|ing)|doubl(?:e|ing)|(?:go(?:es|ing)?|bump\w*|push\w*) (?:\w+ ){0,2}up|up to")
_LOWER = phrases(r"cut(?:ting)?|reduc\w+|lower(?:ing)?|decreas\w+|halv\w+|down to|drop(?:ping)?")
_KEEP = phrases(r"keep(?:ing)?|continu\w+|stay(?:s|ing)?|refill\w*|renew\w*|carry on")
_MOVES_OR_MAY = phrases(rf"(?:to|from|up|down|at most) {NUMBER}", "if|could|might", _RAISE.pattern, _LOWER.pattern)
_ASKS_THE_DOSE = phrases(r"how much|dose|strength|how many milligrams")
# "It stops your kidneys clearing the lithium" is no order to stop.
_EXPLAINS = phrases(r"(?:it|that|this|which) (?:\w+ly )?(?:stops|keeps|raises|lowers|increases|reduces)")
_CHANGES = {"taper": _TAPER, "reduce": _LOWER, "increase": _RAISE, "stop": _STOP, "hold": _HOLD, "continue": _KEEP}

_NOT_A_DOSE = (
    r"(?! ?(?:times?|hours?|days?|nights?|weeks?|months?|years?|tablets?|pills?|puffs?|of|or|o'clock|[ap]m)\b)"
)
_BARE_DOSE = re.compile(
    rf"[,. ]*(?:(?:at|to|it's|still|xr|xl|sr|er),? )?(?P<amount>{NUMBER})\b(?<!\bone)(?![ -]\d){_NOT_A_DOSE}", re.I
)
_NEW_DOSE = re.compile(rf"\b(?:to|stayed at) (?P<amount>{NUMBER})\b{_NOT_A_DOSE}", re.I)
# "Seventy-five. No, sorry, they changed it, it's eighty-eight."
_CORRECTED_DOSE = re.compile(
    rf"^[,. ]*{NUMBER}(?: \w+)?[,.]? (?:(?:no|sorry|wait|actually|I mean)\b[,.]? )+(?:(?:they|he|she) [^,.]+, )?"
    rf"(?:it's |it is )?(?:now )?(?P<amount>{NUMBER})\b{_NOT_A_DOSE}",
    re.I,
)
_DOSE_MOVED = phrases(r"doubled|raised|increased|upped|bumped|lowered|reduced|cut|went (?:up|down)|stayed")


def find_medicines(transcript: Transcript, marking: Marking) -> tuple[tuple[Medicine, ...], tuple[Allergy, ...]]:
    by_drug: dict[str, list[Mention]] = {}
    for mention in mentions(transcript, marking):
        by_drug.setdefault(mention.drug.generic, []).append(mention)
    medicines, allergies = [], []
    for named in map(_of_the_patient, by_drug.values()):
        use = _use(named)
        if use == "allergy":
            allergies.append(Allergy(name=named[0].name, quotes=_quotes(named)))
        elif use in _STATUS_OF:
            medicines.append(_medicine(transcript, marking, named, _STATUS_OF[use]))
    return tuple(medicines), tuple(allergies)


def _of_the_patient(named: Sequence[Mention]) -> Sequence[Mention]:
    """A patient may be given the drug that their mother takes. What was said of hers is then set aside."""
    if all(mention.uses[_OTHER] >= _SURELY_THE_PATIENTS_BELOW for mention in named):
        return named
    return [mention for mention in named if mention.uses[_OTHER] < _NOT_THE_PATIENTS_FROM]


def _use(named: Sequence[Mention]) -> DrugUse:
    """The use that fits every naming best."""
    return DRUG_USES[int(np.sum([_log_chances(mention) for mention in named], 0).argmax())]


def _log_chances(mention: Mention) -> Vectors:
    """The highlighter's view, corrected by the plainest words, which it sometimes reads past."""
    chances = np.log(np.maximum(mention.uses, _LEAST_CHANCE))
    is_clinicians = mention.role == "interviewer"
    for use, sign in _plainly_ordered(mention) if is_clinicians else _plainly_told(mention):
        chances[DRUG_USES.index(use)] += sign * _PLAIN_WORDS
    return np.asarray(chances * (_CLINICIANS_SHARE if is_clinicians else 1))


def _plainly_ordered(mention: Mention) -> Iterator[tuple[DrugUse, int]]:
    """Each use that the clinician's words speak for, as 1, or against, as -1."""
    if mention.is_asked:
        return
    if _RULED_OUT.search(mention.before.strip()):
        yield "new", -1
    if _dose(mention) and not _ONLY_CONSIDERED.search(mention.quote.text):
        yield "other", -1
    # Only what is being taken can be stopped, changed or kept.
    if _change(mention):
        yield "past", -1


def _plainly_told(mention: Mention) -> Iterator[tuple[DrugUse, int]]:
    """The same for the words of a patient or a relative."""
    before = mention.before.strip()
    if _ENDED.search(mention.after) and not _NOT_ENDED.search(f"{before} {mention.after}"):
        yield "now", -1
    is_a_relatives = mention.role == "other" and _SPEAKERS_OWN.search(before)
    if is_a_relatives or _OVERDOSE.search(before) or _NEVER_BEGUN.search(mention.rest_of_clause):
        yield "other", 1


def _medicine(transcript: Transcript, marking: Marking, named: Sequence[Mention], status: MedicineStatus) -> Medicine:
    told = [mention for mention in named if mention.role != "interviewer"]
    decided = [mention for mention in named if mention.role == "interviewer" and not mention.is_asked]
    changes = [change for mention in decided if (change := _change(mention))]
    # The dose is the one on arrival, so a dose that the clinician moves to does not count.
    unchanged = [
        mention for mention in decided if not _MOVES_OR_MAY.search(f"{mention.before} {mention.rest_of_clause}")
    ]
    dosed = decided if status == "planned" else [*told, *unchanged]
    doses = [*map(_dose, dosed), *(_dose_when_asked(mention) for mention in named if mention.is_asked)]
    first = next((mention for mention in named if not mention.drug.misheard), named[0])
    said = [quote for mention in told for quote in (mention.quote, *mention.following)]
    said += [quote for mention in named if mention.is_asked for quote in _answer_to(transcript, mention)]
    # In a run-on sentence about several drugs, a side effect may belong to any of them.
    said = [quote for quote in said if all(drug.generic == first.drug.generic for drug in find_drugs(quote.text))]
    adherence = _first_on("adherence", said, marking)
    side_effects = _first_on("effects", [quote for quote in said if quote != adherence], marking)
    return Medicine(
        name=first.name,
        generic=first.drug.generic,
        misheard=first.drug.misheard,
        status=status,
        dose=next(filter(None, doses), None),
        change=changes[-1] if changes and status == "current" else "",
        side_effects=side_effects.text if side_effects else "",
        adherence=adherence.text if adherence else "",
        quotes=tuple(dict.fromkeys([*_quotes(named), *filter(None, (side_effects, adherence))])),
    )


def _first_on(topic: Topic, said: Sequence[Quote], marking: Marking) -> Quote | None:
    found = [each.quote for each in marking.on(topic, _DETAIL_FROM)]
    return next((quote for quote in said if quote.overlaps_any(found)), None)


def _answer_to(transcript: Transcript, mention: Mention) -> list[Quote]:
    turn = mention.quote.turn + 1
    is_answered = turn < len(transcript.turns) and transcript.turns[turn].role == "patient"
    return transcript.sentences(turn)[:2] if is_answered and mention.role == "interviewer" else []


def _change(mention: Mention) -> str:
    """What the clinician decides about a drug, such as "increase to 20 mg"."""
    order = re.split(r"[,;]| and | but ", mention.before)[-1]
    outcome = re.split(r"[,;]| and | but ", mention.rest_of_clause)[0]
    is_only_explained = re.match(r"(?:can|may|might|could)\b", outcome)
    if _EXPLAINS.search(order) or re.search(r"\b(?:if|could|might)\b", mention.before, re.I):
        return ""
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
    if corrected := _CORRECTED_DOSE.search(mention.after):
        return _amount(corrected, mention.after)
    leading = [dose for dose in DOSE.finditer(mention.before) if mention.before[dose.end() :].strip() == "of"]
    if leading:
        return written_dose(leading[0])
    if bare := _BARE_DOSE.match(mention.after):
        return _amount(bare, mention.after)
    dose = DOSE.search(mention.after)
    return written_dose(dose) if dose else None


def _dose_when_asked(mention: Mention) -> str | None:
    """The clinician's figure if the patient agrees to it, or the patient's if they were asked for one."""
    reply, rest = split_reply(mention.answer)
    # A figure that the patient lets pass is taken as agreed.
    is_agreed = reply == "yes" or (reply is None and not numbers_in(rest.split(".")[0]) and not NEGATION.search(rest))
    if is_agreed and (offered := _dose(mention)):
        return offered
    given = _BARE_DOSE.match(tidy(rest))
    return _amount(given, tidy(rest)) if given and _ASKS_THE_DOSE.search(f"{mention.before} {mention.after}") else None


def _amount(number: re.Match[str], text: str) -> str:
    """A number with its own unit, or else with the unit of the dose that came just before it."""
    if own := DOSE.match(text, number.start("amount")):
        return written_dose(own)
    earlier = DOSE.search(text[: number.start()])
    unit = written_dose(earlier).split()[1] if earlier else ""
    return f"{digits(number['amount'])} {unit}".strip()


def _quotes(named: Sequence[Mention]) -> tuple[Quote, ...]:
    return tuple(dict.fromkeys(mention.quote for mention in named))
