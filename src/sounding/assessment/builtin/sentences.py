"""Word what was said in one turn as one statement of the note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sounding.assessment.builtin.cues import leans_on_the_last
from sounding.assessment.note_parts import SECTION_OF, VOICES
from sounding.assessment.notes.drugs import find_drugs
from sounding.assessment.result import Statement
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.clinician import as_charted
from sounding.assessment.wording.numbers import NUMBER, numbers_in, with_written_doses
from sounding.assessment.wording.person import can_be_retold, content_words, in_third_person, is_name, runs_on
from sounding.assessment.wording.phrases import RELATIVE, capitalised, count_words, phrases
from sounding.assessment.wording.questions import Question, is_plain_denial, split_reply, understand
from sounding.assessment.wording.speech import breaks_off, standard, tidy
from sounding.model import Heading
from sounding.transcript import Quote, Transcript

_POINTS_BACK = re.compile(r"(?:he|she|they|his|her|their|it|that|those|which)\b", re.I)
_OPENS_WITH_A_TIME = re.compile(
    rf"(?:(?:about|maybe|like|only|just) )?(?:{NUMBER} (?:or \w+ )?(?:days?|weeks?|months?|years?|times?|nights?)|"
    r"since|not|no|once|twice|every|most|last|when|because|for|with)\b",
    re.I,
)
_PERSON = phrases("he|she|they|his|her|their|him|them")
_OWN_SUBJECT = re.compile(r"(?:\S+ ){0,6}?(?:I|my|we)\b", re.I)
_VAGUE = phrases(r"it|that|this|them|those|one|(?:do|did|have|am|was|don't|haven't|didn't)(?=$|,)")
_STANDS_ALONE_WORDS = 4
_TELLING_WORDS = 3
_SHORT_LABEL_WORDS = 3
_MOST_ANTECEDENTS = 2
_LONGEST_QUESTION_WORDS = 22


@dataclass(frozen=True)
class Draft:
    """`claim` is set when a rule concluded a yes or a no that needs checking, and `denied` says which.

    `quoted` gives the same evidence as a quotation, for when that check fails.
    """

    statement: Statement
    quoted: Statement
    claim: str = ""
    denied: bool = False


def draft(transcript: Transcript, heading: Heading, chosen: Sequence[Quote]) -> Draft:
    """`chosen` are clauses of one turn. The clauses that their pronouns point at are added."""
    turn = transcript.turns[chosen[0].turn]
    voice = VOICES[turn.role]
    in_order = sorted(chosen, key=lambda quote: quote.start)
    parts = clauses(transcript, chosen[0].turn)
    quotes = in_order if voice == "clinician" else _with_antecedents(parts, in_order)
    speaker = (turn.speaker.lower() if RELATIVE.fullmatch(turn.speaker) else "informant") if voice == "relative" else ""

    def stated(text: str) -> Statement:
        text = f"Per {speaker}: {text}" if speaker else capitalised(text)
        ending = "" if text.endswith((".”", "?”", "!”", ".")) else "."
        section = SECTION_OF[heading]
        return Statement(section=section, heading=heading, source=voice, text=text + ending, quotes=tuple(quotes))

    verbatim = "; ".join(f"“{' '.join(quote.text.split())}”" for quote in quotes)
    if voice == "clinician":
        charted = "; ".join(as_charted(tidy(quote.text), heading) for quote in quotes)
        is_safe = charted and not any(runs_on(tidy(quote.text), most_pronouns=4) for quote in quotes)
        return Draft(stated(with_written_doses(charted) if is_safe else verbatim), stated(verbatim))

    question = understand(transcript.question_before(chosen[0].turn))
    if quotes[0].start > parts[min(1, len(parts) - 1)].start or not tidy(question.words):
        question = Question()
    quoted = stated(_after_question(question, verbatim))
    wording = _Wording(transcript, speaker or "patient", question)
    said = [quote.text for quote in quotes]
    reply, rest = split_reply(said[0]) if quotes[0] == parts[0] else (None, "")
    if reply is None:
        return Draft(stated(wording.answer(said) or verbatim), quoted)

    details = [each for each in (rest, *said[1:]) if content_words(each) or numbers_in(each)]
    if question.topic and (reply == "yes" or is_plain_denial(turn.text)):
        denied = reply == "no"
        opening = f"{'denies' if denied else 'reports'} {question.topic}"
        text = f"{opening}{';' if denied else ':'} {wording.retold(details)}" if details else opening
        # A bare yes or no leaves nothing to misread.
        claim = f"The patient reports {question.topic}." if split_reply(turn.text)[1] else ""
        return Draft(stated(text), quoted, claim, denied)
    if details and _stands_alone(tidy(details[0])) and heading != "risk":
        return Draft(stated(wording.retold(details)), quoted)
    # A "no" that the rest of the turn takes back must not stand by itself.
    if not details and reply == "no" and not is_plain_denial(turn.text):
        quotes = parts[: _MOST_ANTECEDENTS + 1]
        details = [part.text for part in quotes[1:]]
    return Draft(stated(wording.labelled(", ".join(filter(None, (reply, wording.retold(details)))))), quoted)


@dataclass(frozen=True)
class _Wording:
    """Words one speaker's answer to one question."""

    transcript: Transcript
    speaker: str
    question: Question

    def answer(self, sentences: Sequence[str]) -> str:
        """The sentences, after as much of the question as they need."""
        retold, first = self.retold(sentences), tidy(sentences[0])
        if not retold or _stands_alone(first):
            return retold
        names_its_subject = (
            len(content_words(first)) >= _TELLING_WORDS or RELATIVE.search(first) or any(find_drugs(first))
        )
        is_short_label = 0 < count_words(self.question.label) <= _SHORT_LABEL_WORDS
        needs_question = _POINTS_BACK.match(first) or _OPENS_WITH_A_TIME.match(first) or is_short_label
        if names_its_subject and not needs_question:
            return retold
        return self.labelled(retold)

    def labelled(self, answer: str) -> str:
        if not (label := self.question.label):
            return _after_question(self.question, answer)
        return f"{self._uncapitalised(label)}: {answer}"

    def retold(self, sentences: Sequence[str]) -> str:
        """The sentences in the third person, but for any that has to be quoted."""
        pieces: list[str] = []
        after_others = bool(RELATIVE.search(self.question.label))
        for sentence in sentences:
            if not (tidied := tidy(sentence)):
                continue
            if breaks_off(tidied) or not can_be_retold(tidied):
                pieces.append(f"“{' '.join(sentence.split()).rstrip('.,')}”")
            else:
                retold = in_third_person(tidied, self.speaker, after_others)
                pieces.append(with_written_doses(self._uncapitalised(retold)))
            after_others = after_others or bool(RELATIVE.search(tidied) or _PERSON.search(tidied))
        return "; ".join(pieces)

    def _uncapitalised(self, text: str) -> str:
        first = re.split(r"[^\w]", text)[0]
        is_always_capital = is_name(first) or first in _capitalised_within_sentences(self.transcript)
        return text if is_always_capital else text[:1].lower() + text[1:]


@lru_cache(maxsize=4)
def _capitalised_within_sentences(transcript: Transcript) -> frozenset[str]:
    return frozenset(name for turn in transcript.turns for name in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", turn.text))


def _with_antecedents(parts: Sequence[Quote], chosen: Sequence[Quote]) -> list[Quote]:
    """ "She was never treated" needs the sentence that says who she is."""
    places = {place for place, part in enumerate(parts) if any(map(part.overlaps, chosen))}
    for place in sorted(places):
        for earlier in range(place - 1, max(place - 1 - _MOST_ANTECEDENTS, -1), -1):
            if not leans_on_the_last(tidy(parts[earlier + 1].text)):
                break
            places.add(earlier)
    return [parts[place] for place in sorted(places)]


def _stands_alone(sentence: str) -> bool:
    """Whether a sentence means the same without its question."""
    if _POINTS_BACK.match(sentence) or count_words(sentence) < _STANDS_ALONE_WORDS:
        return False
    is_vague = count_words(sentence) < 2 * _STANDS_ALONE_WORDS and _VAGUE.search(sentence)
    return bool(_OWN_SUBJECT.match(sentence)) and not is_vague


def _after_question(question: Question, answer: str) -> str:
    if not question.words:
        return answer
    words = standard(question.words).split()
    asked = " ".join(words if len(words) <= _LONGEST_QUESTION_WORDS else ["…", *words[-_LONGEST_QUESTION_WORDS:]])
    return f"asked “{asked}”: {answer}"
