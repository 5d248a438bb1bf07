"""Word what was said in one turn as statements of the note, each with as much of the question as it needs."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sounding.assessment.builtin.claims import Claim
from sounding.assessment.builtin.retelling import OPENS_WITH_A_TIME, OWN_SUBJECT, Speech, is_about_another
from sounding.assessment.note_parts import SECTION_OF
from sounding.assessment.notes.drugs import names_a_drug
from sounding.assessment.notes.topics import LABEL_OF
from sounding.assessment.result import Statement
from sounding.assessment.wording.clinician import as_charted
from sounding.assessment.wording.frames import Unit, frames_its_answer
from sounding.assessment.wording.grammar import content_words, mentions_somebody, names_something
from sounding.assessment.wording.numbers import in_figures, numbers_in
from sounding.assessment.wording.phrases import (
    FIRST_PERSON,
    NEGATION,
    RELATIVE,
    THIRD_PERSON,
    capitalised,
    count_words,
    phrases,
)
from sounding.assessment.wording.questions import (
    Question,
    Reply,
    is_plain_denial,
    is_question,
    split_reply,
    takes_yes_or_no,
    understand,
)
from sounding.assessment.wording.speech import standard, tidy, trimmed
from sounding.model import Heading
from sounding.reading.reading import VOICES
from sounding.transcript import Quote, Transcript

_POINTS_AT_A_PERSON = re.compile(r"(?:he|she|his|her)\b", re.I)
_POINTS_BACK = re.compile(r"(?:they|their|it|that|those|which)\b", re.I)
_OPENS_WITH_A_REPLY = re.compile(r"(?:no|nah|nope|yes)\b,? (?:I|he|she|they|we|it|that|my|the)\b", re.I)
# A turn that opens so goes on from an earlier one, which may have had an "if".
_CARRIES_ON = re.compile(r"(?:then|because|which|or|to|that I)\b", re.I)
_ANOTHER_IS = phrases("he|she")
_THE_PATIENT = phrases(FIRST_PERSON.pattern, "patient|we")
_OF_THE_PAST = phrases(r"did you|were you|used to|back then|before|in the past|ever")
_ASKS_SINCE_WHEN = phrases(r"since when|how long (?:has|have) (?:it|this|that|things)|when did (?:it|this|that|all)")
_ONLY_URGES = re.compile(r"(?:tell me|say) more(?: about \w+)?|go on|keep going|take your time|what else", re.I)
_TURNS_TO = re.compile(r"\b[A-Z][a-z]+, (?:I|you|can|could|would|please)\b|\b(?:[Aa]nd|for) you,")
_VAGUE = phrases(r"it|that|this|them|those|one|(?:do|did|have|am|was|don't|haven't|didn't)(?=$|,)")
# Under these headings, "Asthma" and "Six beers a night" need no question.
_LISTS_OF_THINGS: tuple[Heading, ...] = ("medical_history", "substance_use", "psychiatric_history")
_STANDS_ALONE_WORDS = 4
_LONGEST_PROMPT_WORDS = 12
_TELLING_WORDS = 3
_LONGEST_QUESTION_WORDS = 24
_STEM_LETTERS = 4
# A qualified "no" is given with the opening of its turn, up to this many units.
_OPENING_UNITS = 3


@dataclass(frozen=True)
class Draft:
    """A statement with a `claim` stands only if the verifier upholds that. If not, `plain` gives the same evidence."""

    statement: Statement
    claim: Claim | None = None
    plain: Statement | None = None

    @property
    def quoted_words(self) -> int:
        return sum(map(count_words, re.findall(r"“[^”]*”", self.statement.text)))


def drafts(
    transcript: Transcript, heading: Heading, chosen: Collection[Quote], after: Quote | None = None, label: str = ""
) -> list[Draft]:
    """A draft for each unbroken stretch of the `chosen` words of one turn, with the words that they depend on.

    `after` is the last clause of the statement that will stand before these. `label` introduces the first of them.
    """
    worded = []
    for stretch in Speech(transcript, chosen, heading).stretches():
        # After "Husband moved out", "Is a nurse" would be the husband.
        follows_another = heading == "family_history" or bool(after and is_about_another(tidy(after.text)))
        wording = _Wording(transcript, chosen, heading, follows_another, label)
        worded.append(wording.worded(stretch))
        after, label = stretch[-1][-1], ""
    return worded


class _Wording:
    def __init__(
        self, transcript: Transcript, chosen: Collection[Quote], heading: Heading, follows_another: bool, label: str
    ) -> None:
        self._transcript = transcript
        self._number = next(iter(chosen)).turn
        self._heading = heading
        self._label = label
        self._turn = transcript.turns[self._number]
        self._voice = VOICES[self._turn.role]
        self._speech = Speech(transcript, chosen, heading, follows_another)

    def worded(self, stretch: Sequence[Unit]) -> Draft:
        return self._charted(stretch) if self._voice == "clinician" else self._told(stretch)

    def _charted(self, stretch: Sequence[Unit]) -> Draft:
        # A relative may be the one spoken to if they have just spoken, speak next, or the clinician turns by name.
        turns = self._transcript.turns
        listeners = turns if _TURNS_TO.search(self._turn.text) else turns[max(self._number - 1, 0) : self._number + 2]
        # Only the patient is examined and diagnosed, but anybody may be asked to do something.
        others_listen = self._heading in ("plan", "risk") and any(turn.role == "other" for turn in listeners)
        charted = [as_charted(self._speech.tidied(unit), self._heading, others_listen) for unit in stretch]
        if not all(charted):
            return Draft(self._statement(self._speech.quoted(stretch), stretch))
        text = ". ".join(map(capitalised, filter(None, charted)))
        return Draft(self._statement(in_figures(text), stretch))

    def _told(self, stretch: Sequence[Unit]) -> Draft:
        """Only the opening of a turn is taken to answer the question, unless that frames all of it."""
        speech = self._speech
        question = understand(self._transcript.question_before(self._number))
        first = speech.tidied(stretch[0])
        reply, rest = split_reply(stretch[0][0].text)
        as_opening = speech.quoted if _CARRIES_ON.match(first) else speech.retold
        if frames_its_answer(question.words):
            text = _after(question, speech.quoted(stretch, keeps_reply=True))
        elif any(map(speech.tidied, speech.units[: speech.units.index(stretch[0])])):
            text = self._signposted(speech.retold(stretch))
        elif reply and self._heading != "presenting_complaint":
            return self._replied(question, reply, stretch, _after_reply(stretch, rest))
        elif not self._needs(question, first):
            text = self._signposted(as_opening(stretch))
        elif self._label_serves(question, first):
            text = self._labelled(as_opening(stretch))
        else:
            text = self._under(question, speech.retold(stretch))
        return Draft(self._statement(text, stretch))

    def _replied(self, question: Question, reply: Reply, stretch: Sequence[Unit], rest: Sequence[Unit]) -> Draft:
        """An answer that opens with yes or no, and the `rest` of it."""
        speech = self._speech
        rest_stands_alone = bool(rest) and _stands_alone(speech.tidied(rest[0]))
        if not takes_yes_or_no(question.words) and not question.label:
            as_said = _after(question, speech.quoted(stretch, keeps_reply=True))
            return Draft(self._statement(speech.retold(rest) if rest_stands_alone else as_said, stretch))
        if reply == "no" and not is_plain_denial(self._turn.text):
            # A "no" that the rest of the turn takes back must not stand by itself.
            added = speech.units[speech.units.index(stretch[-1]) + 1 : _OPENING_UNITS]
            stretch, rest = [*stretch, *added], [*rest, *added]
        details = speech.retold([unit for unit in rest if _adds_to(question, reply, speech.tidied(unit))])
        # With a comma, "No, drinks" would read as a denial of what follows.
        plain = self._statement(self._under(question, "; ".join(filter(None, (reply, details)))), stretch)
        if not self._is_a_finding(question, reply):
            needs_question = not (details and rest_stands_alone) or self._heading in ("risk", "medicines")
            return Draft(plain if needs_question else self._statement(speech.retold(rest), stretch))
        finding = f"{'denies' if reply == 'no' else 'reports'} {question.topic}"
        statement = self._statement("; ".join(filter(None, (finding, details))), stretch)
        # A bare yes or no leaves nothing to misread.
        if not split_reply(self._turn.text)[1]:
            return Draft(statement)
        heard = self._turn.text[: speech.units[:_OPENING_UNITS][-1][-1].end]
        claim = Claim((question.words, heard), f"The patient reports {question.topic}.", denied=reply == "no")
        return Draft(statement, claim, plain)

    def _is_a_finding(self, question: Question, reply: Reply) -> bool:
        """Whether a reply can become "Denies" or "Reports". A relative's may be about either of them."""
        if not question.topic or self._voice == "relative":
            return False
        # "Denies getting up to the full dose" would make a fact sound like an accusation.
        if self._heading == "medicines" and names_a_drug(question.topic):
            return False
        return is_plain_denial(self._turn.text) if reply == "no" else not question.has_alternatives

    def _needs(self, question: Question, first: str) -> bool:
        """Whether an answer that opens with `first` is unclear without its question."""
        if not _asks_anything(question):
            return False
        # After somebody else's answer, the talk may have moved on from the question.
        if self._transcript.turns[self._number - 1].role != "interviewer" and len(content_words(first)) > 1:
            return False
        if _OPENS_WITH_A_REPLY.match(first) and self._heading != "presenting_complaint":
            return True
        if names_a_drug(question.words) and not names_a_drug(first):
            return True
        # What a patient says about risk is often indirect, and the question shows what it is about.
        if self._heading == "risk" or (self._heading == "family_history" and not RELATIVE.search(first)):
            return True
        # "Six beers a night" may be the husband's, or years ago.
        leaves_out_who = not OWN_SUBJECT.match(first) or THIRD_PERSON.search(first)
        if leaves_out_who and (RELATIVE.search(question.words) or _OF_THE_PAST.search(question.words)):
            return self._heading not in ("presenting_complaint", "family_history") or not RELATIVE.search(first)
        if self._heading == "presenting_complaint" or _stands_alone(first):
            return False
        if _POINTS_AT_A_PERSON.match(first):
            # A relative's "he" is the patient, unless the question was about somebody else.
            return self._voice != "relative" and mentions_somebody(question.words)
        if names_a_drug(first) or (names_something(first) and self._heading in _LISTS_OF_THINGS):
            return False
        is_elliptical = OPENS_WITH_A_TIME.match(first) or (numbers_in(first) and not OWN_SUBJECT.match(first))
        if question.label or _POINTS_BACK.match(first) or is_elliptical:
            return True
        return len(content_words(first)) < _TELLING_WORDS and not RELATIVE.search(first)

    def _label_serves(self, question: Question, first: str) -> bool:
        """Whether the label says as much as the question. It cannot say what a figure counts, or who is meant."""
        if not self._label or question.label or takes_yes_or_no(question.words) or not content_words(first):
            return False
        if self._label == LABEL_OF["onset"]:
            return bool(_ASKS_SINCE_WHEN.search(question.words))
        if RELATIVE.search(question.words) or _OF_THE_PAST.search(question.words) or names_a_drug(question.words):
            return False
        return not (numbers_in(first) or OPENS_WITH_A_TIME.match(first) or THIRD_PERSON.match(first))

    def _signposted(self, text: str) -> str:
        """To name a symptom over words that make sense without it would be to interpret them."""
        return text if self._heading == "present_illness" else self._labelled(text)

    def _labelled(self, text: str) -> str:
        """ "Sleeps four hours" needs no "Sleep:" before it, and "she's a nurse" is not the patient's occupation."""
        is_named = any(word[:_STEM_LETTERS] in text.lower() for word in content_words(self._label))
        is_anothers = self._voice == "patient" and _ANOTHER_IS.search(text) and not _THE_PATIENT.search(text)
        return f"{self._label}: {text}" if self._label and text and not is_named and not is_anothers else text

    def _under(self, question: Question, answer: str) -> str:
        # At a glance, "Feeling suicidal: never" says that the patient is.
        if not question.label or self._heading == "risk":
            return _after(question, answer)
        return f"{self._speech.uncapitalised(question.label)}: {answer}"

    def _statement(self, text: str, stretch: Sequence[Unit]) -> Statement:
        text = text or self._speech.quoted(stretch, keeps_reply=True)
        if self._voice == "relative":
            speaker = self._turn.speaker.lower() if RELATIVE.fullmatch(self._turn.speaker) else "informant"
            text = f"Per {speaker}: {text}"
        return Statement(
            section=SECTION_OF[self._heading],
            heading=self._heading,
            source=self._voice,
            text=capitalised(text) + ("" if text.endswith((".”", "?”", "!”", ".")) else "."),
            quotes=tuple(clause for unit in stretch for clause in unit),
        )


def _after_reply(stretch: Sequence[Unit], rest: str) -> list[Unit]:
    """The stretch without its opening yes or no. `rest` is what the first clause has after that."""
    (first, *others), *later = stretch
    if rest.strip():
        starts = [word.start() for word in re.finditer(r"\S+", first.text)]
        start = starts[-min(count_words(rest), len(starts))]
        others.insert(0, Quote(turn=first.turn, start=first.start + start, end=first.end, text=first.text[start:]))
    return [tuple(others), *later] if others else later


def _adds_to(question: Question, reply: Reply, said: str) -> bool:
    """After "No" to "Any plan?", "I have no plan" says nothing more."""
    asked = {word[:_STEM_LETTERS] for word in content_words(question.words)}
    is_new = any(word[:_STEM_LETTERS] not in asked for word in content_words(said))
    agrees = bool(NEGATION.search(said)) == (reply == "no")
    return is_new or bool(numbers_in(said)) or not agrees or bool(OPENS_WITH_A_TIME.search(said))


def _stands_alone(sentence: str) -> bool:
    """Whether a sentence means the same without its question."""
    words = sentence.split()
    if _POINTS_BACK.match(sentence) or _POINTS_AT_A_PERSON.match(sentence) or len(words) < _STANDS_ALONE_WORDS:
        return False
    # A pronoun late in a long sentence points at something in that sentence.
    early = words if len(words) < 2 * _STANDS_ALONE_WORDS else words[:_STANDS_ALONE_WORDS]
    return bool(OWN_SUBJECT.match(sentence)) and not _VAGUE.search(" ".join(early))


def _asks_anything(question: Question) -> bool:
    """ "What?" and a therapist's long reflection tell the reader nothing about the answer."""
    if _ONLY_URGES.fullmatch(tidy(question.words)):
        return False
    is_put = is_question(question.words) or count_words(question.words) <= _LONGEST_PROMPT_WORDS
    return bool(question.label) or (is_put and bool(content_words(tidy(question.words))))


def _after(question: Question, answer: str) -> str:
    if not tidy(question.words):
        return answer
    words = standard(trimmed(question.words)).split()
    asked = " ".join(words if len(words) <= _LONGEST_QUESTION_WORDS else ["…", *words[-_LONGEST_QUESTION_WORDS:]])
    is_remark = "?" not in asked and not is_question(question.words)
    return f"{'after' if is_remark else 'asked'} “{asked}”: {answer}"
