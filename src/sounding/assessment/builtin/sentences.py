"""Word what was said in one turn as statements of the note. A statement covers one unbroken stretch of the turn."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sounding.assessment.builtin.claims import Claim
from sounding.assessment.builtin.cues import has_cue, leans_on_the_last
from sounding.assessment.note_parts import SECTION_OF, VOICES
from sounding.assessment.notes.drugs import names_a_drug
from sounding.assessment.result import Statement
from sounding.assessment.wording.clauses import is_punctuated
from sounding.assessment.wording.clinician import as_charted
from sounding.assessment.wording.frames import Unit, frames_its_answer, units, words_of
from sounding.assessment.wording.grammar import content_words, is_name, mentions_somebody
from sounding.assessment.wording.numbers import NUMBER, numbers_in, with_written_doses
from sounding.assessment.wording.person import retell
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
from sounding.transcript import Quote, Transcript

_POINTS_AT_A_PERSON = re.compile(r"(?:he|she|his|her)\b", re.I)
_POINTS_BACK = re.compile(r"(?:they|their|it|that|those|which)\b", re.I)
_OPENS_WITH_A_TIME = re.compile(
    rf"(?:(?:about|maybe|like|only|just) )?(?:{NUMBER} (?:or \w+ )?(?:hour|day|week|month|year|time|night)s?|"
    rf"on (?:several|some|most|a few|{NUMBER})|since|not|once|twice|every|most|last|when|because|for|with|in \d+)\b",
    re.I,
)
_OWN_SUBJECT = re.compile(r"(?:(?!(?:when|since|because|if|after|before) I\b)\S+ ){0,9}?(?:I|my|we)\b", re.I)
_OPENS_WITH_A_REPLY = re.compile(r"(?:no|nah|nope|yes)\b,? (?:I|he|she|they|we|it|that|my|the)\b", re.I)
_OPENS_WITH_A_SUBJECT = re.compile(r"(?:I|my|he|she|they|it)\b", re.I)
# A turn that opens so goes on from an earlier one, which may have had an "if".
_CARRIES_ON = re.compile(r"(?:then|because|which|or|to|that I)\b", re.I)
_OF_THE_PAST = phrases(r"did you|were you|used to|back then|before|in the past|ever")
_VAGUE = phrases(r"it|that|this|them|those|one|(?:do|did|have|am|was|don't|haven't|didn't)(?=$|,)")
# "It can cause a rash" and "we'll go up to thirty" need the drug that was just named.
_OF_THE_SAME_DRUG = phrases(r"it(?! (?:is|was|sounds|seems|looks)|'s)|(?:up|down) to|the dose")
_BARE_CUT = re.compile(r"(?<=\w) (?!(?:and|so) )", re.I)
# On risk, what a patient will or will not do is given in their own words.
_INTENDS_OR_DENIES = phrases(NEGATION.pattern, r"will|would|going to|\w+'ll|\w+'d")
_STANDS_ALONE_WORDS = 4
_LONGEST_PROMPT_WORDS = 12
_TELLING_WORDS = 3
_SUBJECT_WORDS = 2
_MOST_ANTECEDENTS = 2
_LONGEST_QUESTION_WORDS = 24
# With no commas to go by, a longer clause may hide a second subject.
_LONGEST_UNPUNCTUATED_WORDS = 16
_RAMBLE_WORDS = 30
_STEM_LETTERS = 4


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
    transcript: Transcript, heading: Heading, chosen: Collection[Quote], after: Quote | None = None
) -> list[Draft]:
    """`chosen` are clauses of one turn, to which the words that they depend on are added.

    `after` is the last clause of the statement that will stand before these.
    """
    speech = _Speech(transcript, next(iter(chosen)).turn, heading)
    stretches = speech.stretches(chosen)
    clauses = [clause for unit in speech.units for clause in unit]
    # A life event is chosen as a few words within a clause.
    stretches += [[(quote,)] for quote in chosen if quote not in clauses and not _lies_in(quote, stretches)]
    worded = []
    for stretch in sorted(stretches, key=lambda stretch: stretch[0][0].start):
        # After "Husband moved out", "Is a nurse" would be the husband.
        speech.follows_another = heading == "family_history" or bool(after and _is_about_another(tidy(after.text)))
        worded.append(speech.charted(stretch) if speech.is_clinicians else speech.told(stretch))
        after = stretch[-1][-1]
    return worded


def _is_about_another(said: str) -> bool:
    return mentions_somebody(" ".join(said.split()[:_SUBJECT_WORDS]))


def _lies_in(quote: Quote, stretches: Sequence[Sequence[Unit]]) -> bool:
    return any(quote.overlaps(clause) for stretch in stretches for unit in stretch for clause in unit)


class _Speech:
    """One turn, as it is worded under one heading."""

    def __init__(self, transcript: Transcript, number: int, heading: Heading) -> None:
        self._transcript = transcript
        self._number = number
        self._heading = heading
        self._turn = transcript.turns[number]
        self._voice = VOICES[self._turn.role]
        self.is_clinicians = self._voice == "clinician"
        self.follows_another = False
        self.units = units(number, self._turn.text)

    def stretches(self, chosen: Collection[Quote]) -> list[list[Unit]]:
        """The chosen units with those that they lean on. Neighbours share a stretch, but for the steps of a plan."""
        spans: list[tuple[int, int]] = []
        for place, unit in enumerate(self.units):
            if not any(clause in chosen for clause in unit):
                continue
            first = place
            while first > max(place - _MOST_ANTECEDENTS, 0) and self._needs_the_last(first):
                first -= 1
            while spans and first <= spans[-1][1] + (not self.is_clinicians):
                first = min(first, spans.pop()[0])
            spans.append((first, place))
        return [self.units[first : last + 1] for first, last in spans]

    def _needs_the_last(self, place: int) -> bool:
        """A ramble explains no pronoun, so it is not brought in for one."""
        before, said = self._tidied(self.units[place - 1]), self._tidied(self.units[place])
        if self.is_clinicians:
            return names_a_drug(before) and not names_a_drug(said) and bool(_OF_THE_SAME_DRUG.search(said))
        return self._leans(self.units[place]) and count_words(before) <= _RAMBLE_WORDS

    def _leans(self, unit: Unit) -> bool:
        said = self._tidied(unit)
        is_bare_time = _OPENS_WITH_A_TIME.match(said) and not _OWN_SUBJECT.match(said)
        is_fragment = is_bare_time or (len(content_words(said)) <= 1 and not FIRST_PERSON.search(said))
        has_own_subject = has_cue(self._heading, said) or names_a_drug(said)
        return leans_on_the_last(said) or bool(is_fragment and not has_own_subject)

    def charted(self, stretch: Sequence[Unit]) -> Draft:
        others_listen = any(turn.role == "other" for turn in self._transcript.turns[max(self._number - 1, 0) :][:3])
        charted = [as_charted(self._tidied(unit), self._heading, others_listen) for unit in stretch]
        text = ". ".join(map(capitalised, filter(None, charted)))
        return Draft(self._statement(with_written_doses(text) if all(charted) else self._quoted(stretch), stretch))

    def told(self, stretch: Sequence[Unit]) -> Draft:
        """Only the opening of a turn is taken to answer the question, unless that frames all of it."""
        question = understand(self._transcript.question_before(self._number))
        if frames_its_answer(question.words):
            return Draft(self._statement(_after(question, self._quoted(stretch, keeps_reply=True)), stretch))
        skipped = [unit for unit in self.units if unit[-1].end <= stretch[0][0].start]
        is_inside_a_clause = stretch[0] not in self.units
        if is_inside_a_clause or any(map(self._tidied, skipped)):
            is_adrift = not is_inside_a_clause and self._leans(stretch[0])
            return Draft(self._statement(self._quoted(stretch) if is_adrift else self._retold(stretch), stretch))
        reply, rest = split_reply(stretch[0][0].text)
        if reply and self._heading != "presenting_complaint":
            return self._replied(question, reply, stretch, _after_reply(stretch, rest))
        text = self._retold(stretch)
        if self._needs(question, self._tidied(stretch[0])):
            text = self._under(question, text)
        elif _CARRIES_ON.match(self._tidied(stretch[0])):
            text = self._quoted(stretch)
        return Draft(self._statement(text, stretch))

    def _replied(self, question: Question, reply: Reply, stretch: Sequence[Unit], rest: Sequence[Unit]) -> Draft:
        """An answer that opens with yes or no, and the `rest` of it."""
        if not takes_yes_or_no(question.words) and not question.label:
            stands_alone = rest and _stands_alone(self._tidied(rest[0]))
            text = self._retold(rest) if stands_alone else _after(question, self._quoted(stretch, keeps_reply=True))
            return Draft(self._statement(text, stretch))
        # A "no" that the rest of the turn takes back must not stand by itself.
        is_qualified = reply == "no" and not is_plain_denial(self._turn.text)
        if is_qualified:
            added = self.units[self.units.index(stretch[-1]) + 1 : _MOST_ANTECEDENTS + 1]
            stretch, rest = [*stretch, *added], [*rest, *added]
        details = self._retold([unit for unit in rest if _adds_to(question, reply, self._tidied(unit))])
        # "No, drinks" would read as a denial of what follows.
        plain = self._statement(self._under(question, "; ".join(filter(None, (reply, details)))), stretch)
        # "Denies getting up to the full dose" would make a fact sound like an accusation.
        is_unclear = is_qualified or (names_a_drug(question.topic) and self._heading == "medicines")
        if not question.topic or is_unclear or (reply == "yes" and question.has_alternatives):
            stands_alone = (
                details and _stands_alone(self._tidied(rest[0])) and self._heading not in ("risk", "medicines")
            )
            return Draft(self._statement(self._retold(rest), stretch) if stands_alone else plain)
        finding = f"{'denies' if reply == 'no' else 'reports'} {question.topic}"
        statement = self._statement("; ".join(filter(None, (finding, details))), stretch)
        # A bare yes or no leaves nothing to misread.
        if not split_reply(self._turn.text)[1]:
            return Draft(statement)
        heard = words_of(self._turn.text, (self.units[0][0], self.units[: _MOST_ANTECEDENTS + 1][-1][-1]))
        claim = Claim((question.words, heard), f"The patient reports {question.topic}.", denied=reply == "no")
        return Draft(statement, claim, plain)

    def _needs(self, question: Question, first: str) -> bool:
        """Whether an answer that opens with `first` is unclear without its question."""
        if not _asks_anything(question):
            return False
        if _OPENS_WITH_A_REPLY.match(first) and self._heading != "presenting_complaint":
            return True
        if names_a_drug(question.words) and not names_a_drug(first):
            return True
        if self._heading == "risk" and has_cue("risk", question.words) and not has_cue("risk", first):
            return True
        # "Six beers a night" may be the husband's, or years ago.
        leaves_out_who = not _OWN_SUBJECT.match(first) or THIRD_PERSON.search(first)
        if leaves_out_who and (RELATIVE.search(question.words) or _OF_THE_PAST.search(question.words)):
            return self._heading not in ("presenting_complaint", "family_history") or not RELATIVE.search(first)
        if self._heading == "presenting_complaint" or _stands_alone(first):
            return False
        if _POINTS_AT_A_PERSON.match(first):
            # A relative's "he" is the patient, unless the question was about somebody else.
            return self._voice != "relative" and mentions_somebody(question.words)
        if has_cue(self._heading, first) or names_a_drug(first):
            return self._heading == "risk"
        if question.label or _POINTS_BACK.match(first) or _OPENS_WITH_A_TIME.match(first):
            return True
        return len(content_words(first)) < _TELLING_WORDS and not RELATIVE.search(first)

    def _under(self, question: Question, answer: str) -> str:
        # At a glance, "Feeling suicidal: never" says that the patient is.
        if not question.label or self._heading == "risk":
            return _after(question, answer)
        return f"{self._uncapitalised(question.label)}: {answer}"

    def _retold(self, stretch: Sequence[Unit]) -> str:
        """The units in the third person. Any that cannot be is quoted."""
        text = ""
        to_quote: list[Unit] = []
        after_others = self.follows_another
        for unit in stretch:
            if not (tidied := self._tidied(unit)):
                continue
            if third_person := self._third_person(unit, after_others):
                text = self._joined(text, self._quoted(to_quote), leans=True)
                text = self._joined(text, third_person, leans=self._leans(unit))
                to_quote = []
            else:
                to_quote.append(unit)
            after_others = _is_about_another(tidied)
        return self._joined(text, self._quoted(to_quote), leans=True)

    def _third_person(self, unit: Unit, after_others: bool) -> str | None:
        tidied = self._tidied(unit)
        # A rising tone on a figure is only doubt, but on anything else it may be a real question.
        if unit[-1].text.endswith("?") and not numbers_in(tidied):
            return None
        if unit[-1].text.rstrip().endswith(("...", "…", "-")):
            return None
        if self._voice == "relative" and FIRST_PERSON.search(tidied):
            return None
        if self._heading == "risk" and _INTENDS_OR_DENIES.search(tidied):
            return None
        if unit in self.units and _may_be_cut_wrongly(self._turn.text, unit):
            return None
        retold = retell(tidied, after_others)
        return retold and with_written_doses(self._uncapitalised(retold))

    def _quoted(self, stretch: Sequence[Unit], keeps_reply: bool = False) -> str:
        """An opening "yeah" goes unless it is kept."""
        if not stretch:
            return ""
        said = self._turn.text[stretch[0][0].start : stretch[-1][-1].end]
        return f"“{' '.join(said.split()).strip(' ,.') if keeps_reply else trimmed(said)}”"

    def _joined(self, text: str, more: str, leans: bool) -> str:
        if not text or not more:
            return text or more
        # A semicolon keeps a pronoun with its noun, and all of a relative's words under their name.
        is_one_sentence = leans or self._voice == "relative" or text.endswith("?”")
        return f"{text}; {more}" if is_one_sentence else f"{text}. {capitalised(more)}"

    def _tidied(self, unit: Unit) -> str:
        return tidy(words_of(self._turn.text, unit))

    def _uncapitalised(self, text: str) -> str:
        first = re.split(r"[^\w]", text)[0]
        is_always_capital = is_name(first) or first in _capitalised_within_sentences(self._transcript)
        return text if is_always_capital else text[:1].lower() + text[1:]

    def _statement(self, text: str, stretch: Sequence[Unit]) -> Statement:
        text = text or self._quoted(stretch, keeps_reply=True)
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
    return is_new or bool(numbers_in(said)) or not agrees or bool(_OPENS_WITH_A_TIME.search(said))


@lru_cache(maxsize=4)
def _capitalised_within_sentences(transcript: Transcript) -> frozenset[str]:
    found = {name for turn in transcript.turns for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", turn.text)}
    return frozenset(filter(content_words, found))


def _may_be_cut_wrongly(turn_text: str, unit: Unit) -> bool:
    """Whether a unit may hide a second clause, or be half of one such as "the girls | I grew up with"."""
    if not is_punctuated(turn_text):
        said = tidy(words_of(turn_text, unit))
        is_run_together = not _OPENS_WITH_A_SUBJECT.match(said) and NEGATION.search(said, 1)
        return count_words(said) > _LONGEST_UNPUNCTUATED_WORDS or bool(is_run_together)
    return any(_BARE_CUT.match(turn_text, space) for space in (unit[0].start - 1, unit[-1].end) if space > 0)


def _stands_alone(sentence: str) -> bool:
    """Whether a sentence means the same without its question."""
    words = sentence.split()
    if _POINTS_BACK.match(sentence) or _POINTS_AT_A_PERSON.match(sentence) or len(words) < _STANDS_ALONE_WORDS:
        return False
    # A pronoun late in a long sentence points at something in that sentence.
    early = words if len(words) < 2 * _STANDS_ALONE_WORDS else words[:_STANDS_ALONE_WORDS]
    return bool(_OWN_SUBJECT.match(sentence)) and not _VAGUE.search(" ".join(early))


def _asks_anything(question: Question) -> bool:
    """ "What?" and a therapist's long reflection tell the reader nothing about the answer."""
    is_put = is_question(question.words) or count_words(question.words) <= _LONGEST_PROMPT_WORDS
    return bool(question.label) or (is_put and bool(content_words(tidy(question.words))))


def _after(question: Question, answer: str) -> str:
    if not tidy(question.words):
        return answer
    words = standard(trimmed(question.words)).split()
    asked = " ".join(words if len(words) <= _LONGEST_QUESTION_WORDS else ["…", *words[-_LONGEST_QUESTION_WORDS:]])
    is_remark = "?" not in asked and not is_question(question.words)
    return f"{'after' if is_remark else 'asked'} “{asked}”: {answer}"
