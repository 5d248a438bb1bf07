"""A last look at a transcript, whatever its layout, for signs that the file was misread. It changes nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from sounding.formats.speakers.vocabulary import UNKNOWN
from sounding.formats.speech import Utterance, counted
from sounding.transcript import Turn

_PHRASE_WORDS = 4
# Two people may talk at once, and their cues may then be a few seconds out of order.
_OVERLAP_SECONDS = 10
_GREETING = re.compile(
    r"(?:\W*(?:ok|okay|so|right|um|uh|well)\b)*\W*(?:hello|hi|good (?:morning|afternoon|evening))\b(?!\?|\W*can you)"
    r"|.{0,80}\bwhat brings you (?:in|here|to)\b",
    re.I,
)
_FAREWELL = re.compile(r"\b(?:goodbye|bye|see you (?:next|in|then|soon))\b", re.I)
# People greet each other, and then whoever else is in the room, within this many turns.
_TURNS_OF_ONE_GREETING = 3
_QUESTION = re.compile(r"\b(?:you|your)\b(?<!know you)[^.?!]{0,200}\?", re.I)
_ANSWER = re.compile(
    r"\W*(?:(?:yes|yeah|no|nope|not really|never|sometimes|often|rarely|hardly)[,.!]"
    r"|(?:[\w ]{1,25}[,.] )?(?:my |i(?:['’]m|['’]ve| \w+) ))",
    re.I,
)
# An interviewer often follows a question with one of these.
_ASIDE = re.compile(r"[^.?!]{0,40}\bi (?:ask|mean|know|see|wonder)\b|[^.?!]*\byour?\b", re.I)
_NOT_SPEECH = re.compile(r"\d:\d\d:\d\d|\d:\d\d[.,]\d{3}|\d{3}_\d{3}|\bPage \d|</?[a-z]+ [^<>]*>")


def find_doubts(utterances: Sequence[Utterance], turns: Sequence[Turn]) -> list[str]:
    doubts = (
        _repetition(turns),
        _backward_time(utterances),
        _several_greetings(turns),
        _own_questions_answered(turns),
        _sides_apart(utterances),
        _leftovers(turns),
    )
    return [f"Check how the file was read. {doubt}" for doubt in doubts if doubt]


def _repetition(turns: Sequence[Turn]) -> str | None:
    """Questionnaires repeat a stem from turn to turn, so phrases count only within one speaker's stretch of speech."""
    phrases = repeated = 0
    has_loop = False
    for _, stretch in groupby(turns, key=lambda turn: turn.speaker):
        words = re.findall(r"\w+", " ".join(turn.text for turn in stretch).casefold())
        counts = Counter(zip(*(words[start:] for start in range(_PHRASE_WORDS)), strict=False))
        again = counts.total() - len(counts)
        has_loop |= again >= max(30, 0.6 * counts.total())
        phrases += counts.total()
        repeated += again
    long_turns = [turn.text for turn in turns if len(turn.text.split()) >= 8]
    copies = len(long_turns) - len(set(long_turns))
    if has_loop or repeated >= max(8, 0.2 * phrases) or copies >= max(3, 0.4 * len(long_turns)):
        return "Much of the text is repeated, as happens with live captions or a faulty transcription."
    return None


def _backward_time(utterances: Sequence[Utterance]) -> str | None:
    times = [utterance.start for utterance in utterances if utterance.start is not None]
    jumps = sum(before - after > _OVERLAP_SECONDS for before, after in pairwise(times))
    if not jumps:
        return None
    return (
        f"Time runs backwards in {counted(jumps, 'place')}. The file's own order was kept. "
        "It may hold several recordings, or lines that are out of order."
    )


def _several_greetings(turns: Sequence[Turn]) -> str | None:
    """A second greeting may be for someone who came in late, unless people had said goodbye before it."""
    greeting = {at for at, turn in enumerate(turns) if _GREETING.match(turn.text)}
    # A "Hello." that nobody returns is someone testing the connection, and not a new visit.
    greeted = [at for at in sorted(greeting) if len(turns[at].text.split()) > 2 or at + 1 in greeting]
    again = [at for before, at in pairwise(greeted) if at - before >= _TURNS_OF_ONE_GREETING]
    after_farewell = any(_FAREWELL.search(turn.text) for at in again for turn in turns[at - 3 : at])
    if len(again) < 2 and not after_farewell:
        return None
    return (
        f"People greet each other at {len(again) + 1} points, so it may hold several interviews. "
        "If it does, save each as its own file."
    )


def _own_questions_answered(turns: Sequence[Turn]) -> str | None:
    asked: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    for speaker, stretch in groupby(turns, key=lambda turn: turn.speaker):
        text = " ".join(turn.text for turn in stretch).replace("you know?", "")
        for question in _QUESTION.finditer(text):
            following = text[question.end() : question.end() + 120]
            asked[speaker] += 1
            answered[speaker] += bool(_ANSWER.match(following)) and not _ASIDE.match(following)
    for speaker, count in answered.most_common():
        if count >= max(2, asked[speaker] / 5):
            who = "The unnamed speaker" if speaker == UNKNOWN else f'"{speaker}"'
            return f"{who} both asks and answers {count} questions, so two people's words may be under one name."
    return None


def _sides_apart(utterances: Sequence[Utterance]) -> str | None:
    blocks = [list(block) for _, block in groupby(utterances, key=lambda utterance: utterance.speaker)]
    if len(blocks) != 2 or min(map(len, blocks)) < 3:
        return None
    return "All of one speaker's lines come before the other's, so answers may be apart from their questions."


def _leftovers(turns: Sequence[Turn]) -> str | None:
    marked = sum(bool(_NOT_SPEECH.search(re.sub(r"\[[^\[\]]*\]", "", turn.text))) for turn in turns)
    if marked < max(2, len(turns) / 4):
        return None
    return f"Times, page numbers or markup were read as speech in {marked} turns."
