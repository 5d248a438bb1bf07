"""Divide long sentences into clauses, so that a note can take one and leave the next."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from sounding.assessment.wording.phrases import count_words, phrases, word_set
from sounding.transcript import Quote, Transcript, sentence_spans

_LONGEST_WHOLE_WORDS = 16
_SHORTEST_CLAUSE_WORDS = 3

_SUBJECT = r"i|i'?m|i'?ve|i'?d|i'?ll|he|he'?s|she|she'?s|they|they'?re|we|we'(?:ll|re)|it's|that'?s|there'?s|let'?s"
_JOINED_SUBJECT = r"(?:and|so) (?:then )?(?:my|it|its|the \w+ (?:has|is)|you|youre|now)"
_OWN_RELATIVE = r"my (?:\w+ )?(?:mom|mum|mother|dad|father|sister|brother|wife|husband|son|daughter|neighbou?r)"
_CLINICIANS_OPENING = (
    r"were going to|well (?:do|draw|get|start|see|check|meet|keep)|you (?:have|dont need|seem|look)|first thing|"
    r"keep going"
)
_CLAUSE = re.compile(
    rf"(?<= )(?:(?:(?:and|so) (?:then )?)?(?:{_SUBJECT}|{_OWN_RELATIVE}|{_CLINICIANS_OPENING})|{_JOINED_SUBJECT}) ",
    re.I,
)
# What follows one of these words depends on it. Cutting there could turn "I don't think I want to" into "I want to".
_GOVERNING = word_set(
    "and but so or then that when whenever if unless because cause cuz since until till while before after than as "
    "like though although whether what where why how who which think thinks thought say says said know knew feel feels "
    "felt wish wished hope guess mean sure believe afraid scared worried tell told asked pretend imagine dream dreamt "
    "do does did am is are was were have has had can could would should will dont cant not never "
    "time times day days night nights sometimes now once the all thing things way me him her them "
    "maybe notice together just i to you"
)
# A condition, a setting or somebody's speech also covers the clause after it.
_COVERS_THE_NEXT = phrases(
    r"^(?:(?:and|so|no|yes|yeah|well),? )*(?:if|when|whenever|unless|after|before|since|once|given|back|in|on|at)",
    r"if|says?|said|goes|(?:was|is) like|told me|thinks?|thought|worr\w+|scared|afraid|fear|dream\w*",
)
_COVERED_WORDS = 14
# The words before an "and" rule out "Ann and I", which is one subject.
_PAUSE = re.compile(
    r"[,;:—–] +|\w+ \w+ \w+ (?=(?:and|but|so) (?:then )?(?:I|my|he|she|they|we|it|you|the|now)\b)", re.I
)
_NEEDS_MORE = "|".join([*sorted(_GOVERNING), "a|an|my|of|for|on|in|at|with"])
# With no punctuation, a pause is guessed: after a word that says nothing, or before one that begins a new thought.
_UNMARKED_PAUSE = re.compile(
    r"\b(?:u+m+|u+h+|yeah|okay|alright|anyway|hon) +|"
    rf"\b(?!(?:{_NEEDS_MORE})\b)[\w']+ +(?=(?:and|but|so|no|then|{_SUBJECT})\b)",
    re.I,
)


def clauses(transcript: Transcript, turn: int) -> list[Quote]:
    """A turn's sentences, with each long one divided where a new subject begins."""
    return clauses_in(turn, transcript.turns[turn].text)


def clauses_in(turn: int, text: str) -> list[Quote]:
    return [Quote(turn=turn, start=start, end=end, text=text[start:end]) for start, end in _spans(text)]


def cut_around(text: str, clause: Quote, wanted: Sequence[tuple[int, int]]) -> list[Quote]:
    """A clause, cut at those of its pauses that part `wanted` spans from the words around them."""
    pause = _PAUSE if is_punctuated(text) else _UNMARKED_PAUSE
    pauses = [found.end() for found in pause.finditer(text, clause.start, clause.end) if found.end() < clause.end]

    def is_wanted(piece: tuple[int, int]) -> bool:
        return any(start < piece[1] and piece[0] < end for start, end in wanted)

    parts = []
    for _, alike in groupby(pairwise([clause.start, *pauses, clause.end]), is_wanted):
        pieces = list(alike)
        start, end = pieces[0][0], pieces[-1][1]
        parts.append(Quote(turn=clause.turn, start=start, end=end, text=text[start:end]))
    return parts


def is_punctuated(text: str) -> bool:
    return bool(re.search(r"[.,;?!](?:\s|$)", text))


def starts_mid_clause(text: str, quote: Quote) -> bool:
    """Whether a part of a turn begins where a long clause was cut for its length alone."""
    is_a_part = (quote.start, quote.end) in _spans(text)
    return is_a_part and any(
        start < quote.start < end and text[start : quote.start].strip() for start, end in _whole_clauses(text)
    )


@lru_cache(maxsize=1024)
def _spans(text: str) -> list[tuple[int, int]]:
    # A stretch with no subject to divide at is still cut to a bounded length.
    return [(start + a, start + b) for start, end in _whole_clauses(text) for a, b in sentence_spans(text[start:end])]


@lru_cache(maxsize=1024)
def _whole_clauses(text: str) -> list[tuple[int, int]]:
    has_marks = is_punctuated(text)
    spans: list[tuple[int, int]] = []
    for start, end in _sentences(text) if has_marks else [(0, len(text))]:
        is_short = has_marks and count_words(text[start:end]) <= _LONGEST_WHOLE_WORDS
        starts = [start] if is_short else _clause_starts(text, start, end)
        spans += zip(starts, [*starts[1:], end], strict=True)
    return spans


def _sentences(text: str) -> list[tuple[int, int]]:
    """Whole sentences. `sentence_spans` cuts a very long one at any word, so its pieces are joined again."""
    whole: list[tuple[int, int]] = []
    for start, end in sentence_spans(text):
        if whole and not re.search(r"[.!?…\n]", text[whole[-1][1] - 2 : start]):
            start = whole.pop()[0]
        whole.append((start, end))
    return whole


def _clause_starts(text: str, start: int, end: int) -> list[int]:
    has_commas = "," in text[start:end]
    starts = [start]
    for opening in _CLAUSE.finditer(text, start, end):
        before = text[starts[-1] : opening.start()].strip()
        rest = text[opening.start() : min(end, opening.start() + 80)]
        if min(count_words(before), count_words(rest)) < _SHORTEST_CLAUSE_WORDS:
            continue
        is_joined = opening[0].lower().startswith(("and ", "so "))
        last_word = re.sub(r"[',]", "", before.lower().split()[-1])
        # "My sister" is as often an object as a subject, so it opens a clause only after a comma or an "and".
        is_object = opening[0].lower().startswith("my ") and not before.endswith(",")
        is_governed = (last_word in _GOVERNING or is_object) and not is_joined
        is_covered = count_words(before) <= _COVERED_WORDS and _COVERS_THE_NEXT.search(before)
        if not is_governed and not is_covered and (before.endswith(",") or not has_commas):
            starts.append(opening.start())
    return starts
