"""The stretches of one turn that a note takes, in the third person or as quotations."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from sounding.assessment.notes.drugs import names_a_drug
from sounding.assessment.wording.clauses import is_punctuated
from sounding.assessment.wording.frames import Unit, may_be_reported, tells_a_fear_apart, units, words_of
from sounding.assessment.wording.grammar import content_words, is_name, mentions_somebody, names_something
from sounding.assessment.wording.numbers import DOSE, NUMBER, in_figures, numbers_in
from sounding.assessment.wording.person import retell
from sounding.assessment.wording.phrases import (
    FIRST_PERSON,
    NEGATION,
    capitalised,
    count_words,
    phrases,
)
from sounding.assessment.wording.speech import tidy, trimmed
from sounding.model import Heading
from sounding.reading.reading import VOICES
from sounding.transcript import Quote, Transcript

OPENS_WITH_A_TIME = re.compile(
    rf"(?:(?:about|maybe|like|only|just) )?(?:{NUMBER} (?:or \w+ )?(?:hour|day|week|month|year|time|night)s?|"
    rf"on (?:several|some|most|a few|{NUMBER})|since|not|once|twice|every|most|last|when|because|for|with|in \d+)\b",
    re.I,
)
OWN_SUBJECT = re.compile(r"(?:(?!(?:when|since|because|if|after|before) I\b)\S+ ){0,9}?(?:I|my|we)\b", re.I)
_OPENS_WITH_A_SUBJECT = re.compile(r"(?:I|my|he|she|they|it)\b", re.I)
# "It can cause a rash" and "we'll go up to thirty" need the drug that was just named.
_OF_THE_SAME_DRUG = phrases(r"it(?! (?:is|was|sounds|seems|looks)|'s)|(?:up|down) to|the dose")
_POINTING = re.compile(
    r"^(?:he|she|they|his|her|their|it|that|those|which|because|then|what was|there's about)\b|"
    r"\b(?:take|took|counted) (?:one|it|them)\b|^(?:I )?(?:\w+ed|quit) (?:it|them)\b|"
    r"^(?:a couple|once|twice|maybe|about|only|mostly|used to be)\b|\bwith it$|\bin there\b",
    re.I,
)
_ONLY_OPENS = re.compile(r"well|now|see|look|anyway|honestly", re.I)
_SAYS_WHAT_FOR = re.compile(r"for\b", re.I)
_IDLE_IT = re.compile(r"it(?:'s| is| has) (?:been|like|just|hard)\b", re.I)
_BARE_CUT = re.compile(r"(?<=\w) (?!(?:and|so) )", re.I)
# On risk, what a patient will or will not do is given in their own words.
_INTENDS_OR_DENIES = phrases(NEGATION.pattern, r"will|would|going to|\w+'ll|\w+'d")
_SUBJECT_WORDS = 2
_MOST_ANTECEDENTS = 2
# With no commas to go by, a longer clause may hide a second subject.
_LONGEST_UNPUNCTUATED_WORDS = 16
_RAMBLE_WORDS = 30


class Speech:
    """The `chosen` words of one turn. It `follows_another` if the last sentence was about somebody else."""

    def __init__(
        self, transcript: Transcript, chosen: Collection[Quote], heading: Heading, follows_another: bool = False
    ) -> None:
        number = next(iter(chosen)).turn
        self._chosen = chosen
        self._transcript = transcript
        self._heading = heading
        self._turn = transcript.turns[number]
        self._voice = VOICES[self._turn.role]
        self._follows_another = follows_another
        self.is_clinicians = self._voice == "clinician"
        self.units = units(number, self._turn.text, tuple(sorted((each.start, each.end) for each in chosen)))

    def stretches(self) -> list[list[Unit]]:
        """The chosen units with those that they lean on. Neighbours share a stretch, but for the steps of a plan."""
        spans: list[tuple[int, int]] = []
        for place, unit in enumerate(self.units):
            if not any(clause.overlaps_any(self._chosen) for clause in unit):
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
        before, said = self.tidied(self.units[place - 1]), self.tidied(self.units[place])
        if self.is_clinicians:
            return names_a_drug(before) and not names_a_drug(said) and bool(_OF_THE_SAME_DRUG.search(said))
        if _ONLY_OPENS.fullmatch(before):
            return False
        if _SAYS_WHAT_FOR.match(said) and (names_a_drug(before) or DOSE.search(before)):
            return True
        return self.leans(self.units[place]) and count_words(before) <= _RAMBLE_WORDS

    def leans(self, unit: Unit) -> bool:
        said = self.tidied(unit)
        is_bare_time = OPENS_WITH_A_TIME.match(said) and not OWN_SUBJECT.match(said)
        is_fragment = is_bare_time or (len(content_words(said)) <= 1 and not FIRST_PERSON.search(said))
        has_own_subject = names_something(said) or names_a_drug(said)
        return _leans_on_the_last(said) or bool(is_fragment and not has_own_subject)

    def retold(self, stretch: Sequence[Unit]) -> str:
        """The units in the third person. Any that cannot be is quoted."""
        text = ""
        to_quote: list[Unit] = []
        after_others = self._follows_another
        for unit in stretch:
            if not (tidied := self.tidied(unit)):
                continue
            if third_person := self._third_person(unit, after_others):
                text = self._joined(text, self.quoted(to_quote), leans=True)
                text = self._joined(text, third_person, leans=self.leans(unit))
                to_quote = []
            else:
                to_quote.append(unit)
            after_others = is_about_another(tidied)
        return self._joined(text, self.quoted(to_quote), leans=True)

    def _third_person(self, unit: Unit, after_others: bool) -> str | None:
        tidied = self.tidied(unit)
        # A rising tone on a figure is only doubt, but on anything else it may be a real question.
        if unit[-1].text.endswith("?") and not numbers_in(tidied):
            return None
        if unit[-1].text.rstrip().endswith(("...", "…", "-")):
            return None
        if self._voice == "relative" and FIRST_PERSON.search(tidied):
            return None
        if self._heading == "risk" and _INTENDS_OR_DENIES.search(tidied):
            return None
        # In the third person, what was feared would stand as a sentence of its own.
        if tells_a_fear_apart(unit):
            return None
        if FIRST_PERSON.search(tidied) and may_be_reported(self._turn.text, unit):
            return None
        if unit in self.units and _may_be_cut_wrongly(self._turn.text, unit):
            return None
        retold = retell(tidied, after_others)
        return retold and in_figures(self.uncapitalised(retold))

    def quoted(self, stretch: Sequence[Unit], keeps_reply: bool = False) -> str:
        """An opening "yeah" goes unless it is kept."""
        if not stretch:
            return ""
        said = self._turn.text[stretch[0][0].start : stretch[-1][-1].end]
        return f"“{' '.join(said.split()).strip(' ,.') if keeps_reply else trimmed(said)}”"

    def _joined(self, text: str, more: str, leans: bool) -> str:
        if not text or not more:
            return text or more
        if _SAYS_WHAT_FOR.match(more):
            return f"{text}, {more}"
        # A semicolon keeps a pronoun with its noun, and all of a relative's words under their name.
        is_one_sentence = leans or self._voice == "relative" or text.endswith("?”")
        return f"{text}; {more}" if is_one_sentence else f"{text}. {capitalised(more)}"

    def tidied(self, unit: Unit) -> str:
        return tidy(words_of(self._turn.text, unit))

    def uncapitalised(self, text: str) -> str:
        first = re.split(r"[^\w]", text)[0]
        is_always_capital = is_name(first) or first in _capitalised_within_sentences(self._transcript)
        return text if is_always_capital else text[:1].lower() + text[1:]


def _leans_on_the_last(said: str) -> bool:
    """Whether a tidied clause needs the one before it, as "she was never treated" and "twenty milligrams" do."""
    if names_a_drug(said):
        return bool(re.match(r"(?:he|she|his|her)\b", said, re.I))
    return bool(DOSE.search(said) or (_POINTING.search(said) and not _IDLE_IT.match(said)))


def is_about_another(said: str) -> bool:
    return mentions_somebody(" ".join(said.split()[:_SUBJECT_WORDS]))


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
