"""WebVTT, SRT and other timed cues. More forgiving than a player, which may drop a cue that we must keep."""

import html
import re
from collections import Counter
from itertools import groupby, pairwise

from sounding.formats.layouts.attribution import carry_names, name_from_text
from sounding.formats.layouts.front_matter import is_furniture
from sounding.formats.layouts.timestamps import CLOCK, seconds
from sounding.formats.limits import MAX_WORDS, check_count
from sounding.formats.speakers.prose import could_be_name, ends_sentence, looks_like_name, sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label
from sounding.formats.speech import Speech, Utterance, counted

_EXACT = r"\d{1,3}:\d\d?(?::\d\d?)?[.,]\d{1,3}"
_TIMINGS = (
    re.compile(rf"\[?(?P<start>{_EXACT})\s*(?:-+>|[–—→]>?)\s*{_EXACT}\]?(?:\s+[\w-]+:\S+)*+(?P<text>.*)"),
    re.compile(rf"(?P<start>{_EXACT}),{_EXACT}(?P<text>)"),
    re.compile(r"(?=.*\d:\d)(?P<start>\S{0,20}\d\S{0,6}?)\s*-->\s*(?:\S{0,20}\d\S{0,6})?(?:\s+[\w-]+:\S*)*+(?P<text>)"),
)
_MACHINE_ID = re.compile(r"\d+|[\da-f]{8}-[\da-f-]{20,}\S*", re.I)
_METADATA = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)|Region:|::cue|.*[{}]$|[\w-]+: .*;$")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(?:\s+([^<>]*))?>", re.I)
_STYLING = re.compile(
    rf"</?(?:[biuvc]|font|ruby|rt|lang|span|em|strong)(?:\.[^\s<>]*)?(?: [^<>=]*=[^<>]*| [a-z-]{{2,5}})?>"
    rf"|<{CLOCK}>|\{{\\[^{{}}]*\}}",
    re.I,
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-f]{1,6}|\w{2,10});", re.I)


def is_captions(text: str) -> bool:
    head = [line.strip() for line in text[:20_000].split("\n") if line.strip()][:60]
    if head and head[0].upper().startswith("WEBVTT"):
        return True
    timed = [at for at, line in enumerate(head) if _timing(line)]
    return (len(timed) > 1 and len(timed) >= len(head) / 20) or bool(timed and timed[0] <= 1)


def read_captions(text: str) -> Speech:
    signature = re.search(r"(?im)^ *WEBVTT", text[:1000].partition("-->")[0])
    signed = signature is not None
    lines = [line.strip() for line in text[signature.end() if signature else 0 :].split("\n")]
    timings = [(at, match) for at, line in enumerate(lines) if (match := _timing(line))]
    check_count(len(timings), MAX_WORDS, "cues")
    timings = _without_spoken_times(timings, lines)
    speech = Speech("vtt" if signed else "srt", [])
    if not timings:
        return speech

    head = lines[: timings[0][0]]
    speech.utterances += [
        Utterance("", line)
        for block in _blocks(head[1:] if signed else head, signed)
        for line in block
        if _is_speech(line)
    ]
    ends = [at for at, _ in timings[1:]] + [len(lines)]
    bodies = [[match["text"].strip(), *lines[at + 1 : end]] for (at, match), end in zip(timings, ends, strict=True)]
    for body in bodies:
        # What follows the times is the cue's text in Whisper's console output, and a mistyped setting in WebVTT.
        if signed and any(body[1:2]) and not _is_speech(body[0]):
            body[0] = ""
    _drop_ids(head, bodies)
    cues = []
    for (_, match), body in zip(timings, bodies, strict=True):
        blocks = _blocks(body if body[0] else body[1:], signed, keep_first=True)
        words = [line for block in blocks for line in block if not _is_debris(line)]
        cues.append(Utterance("", "\n".join(words), seconds(match["start"])))
    if untimed := sum(cue.start is None and bool(cue.text) for cue in cues):
        speech.warnings.append(f"{counted(untimed, 'cue')} with a damaged time: kept, without the time.")
    speech.utterances += _attributed(cues)
    return carry_names(speech)


def _timing(line: str) -> re.Match[str] | None:
    if ":" not in line[:30]:
        return None
    patterns = _TIMINGS if len(line) < 300 else _TIMINGS[:1]
    return next(filter(None, (pattern.fullmatch(line) for pattern in patterns)), None)


def _without_spoken_times(
    timings: list[tuple[int, re.Match[str]]], lines: list[str]
) -> list[tuple[int, re.Match[str]]]:
    """A bare "11:00 --> 3:30" that is a cue's whole text is what someone said."""
    spoken = {
        at
        for (before, _), (at, _) in pairwise(timings)
        if at == before + 1 and re.fullmatch(r"\d\d?:\d\d\s*-->\s*\d\d?:\d\d", lines[at])
    }
    return [timing for timing in timings if timing[0] not in spoken]


def _is_speech(line: str) -> bool:
    return bool(_VOICE.match(line)) or sounds_spoken(line)


def _is_arrow(line: str) -> bool:
    return "-->" in line and " " not in line


def _is_debris(line: str) -> bool:
    return not line.strip("-> ") or bool(re.fullmatch(rf"{_EXACT} .{{0,3}}-->", line)) or is_furniture(line)


def _blocks(lines: list[str], has_comments: bool, keep_first: bool = False) -> list[list[str]]:
    """Runs of lines, without WebVTT's comments and styles. The run that touches the timing line is always speech."""
    runs = [list(run) for filled, run in groupby(lines, key=bool) if filled]
    protected = 1 if keep_first and lines and lines[0] else 0
    return runs[:protected] + [run for run in runs[protected:] if not (has_comments and _METADATA.match(run[0]))]


def _drop_ids(head: list[str], bodies: list[list[str]]) -> None:
    """Remove the next cue's id from the end of each cue. A cue that says "3" or "Yes" must not be taken for one."""
    previous = next((line for line in reversed(head) if line), "")
    for body in bodies[:-1]:
        filled = [at for at, line in enumerate(body) if line]
        if not filled:
            continue
        at, line = filled[-1], body[filled[-1]]
        set_apart = at > 1 and not body[at - 1]
        touches_next = at == len(body) - 1
        counts_on = (
            line.isdecimal() and previous.isdecimal() and len(line + previous) < 20 and int(line) == int(previous) + 1
        )
        if _MACHINE_ID.fullmatch(line):
            expected = counts_on or not line.isdecimal()
            numbered = previous.isdecimal()
            is_id = (set_apart and touches_next) or (len(filled) > 1 and (expected or (numbered and set_apart)))
        else:
            spoken = _is_speech(line) or ends_sentence(line) or ": " in line or len(filled) == 1
            is_id = touches_next and (line.startswith("NOTE") or not spoken) and (set_apart or _is_arrow(line))
        if is_id:
            previous = line
            del body[at]


def _attributed(cues: list[Utterance]) -> list[Utterance]:
    if any(_VOICE.search(cue.text) for cue in cues):
        utterances = []
        for cue in cues:
            unvoiced, *voiced = _VOICE.split(cue.text)
            for name, text in [("", unvoiced), *zip(voiced[::2], voiced[1::2], strict=True)]:
                utterances.append(Utterance(_plain(name or ""), _plain(text), cue.start))
        return utterances
    cues = [Utterance("", _plain(cue.text), cue.start) for cue in cues]
    if named := _name_from_first_line(cues):
        return named
    return name_from_text(
        [Utterance("", part, cue.start) for cue in cues for part in _voices(cue.text) if part.strip()]
    )


def _voices(text: str) -> list[str]:
    """Subtitles mark a change of speaker with ">>", or with a dash before each of a cue's lines."""
    return re.split(r"(?m)^(?:>>+|- )" if text.startswith("- ") else r"(?m)^>>+", text)


def _name_from_first_line(cues: list[Utterance]) -> list[Utterance] | None:
    """Older Teams transcripts put the name on a line of its own."""
    parts = [cue.text.partition("\n") for cue in cues]
    counts = Counter(first for first, _, rest in parts if rest and ":" not in first and could_be_name(first))
    names = {name for name, count in counts.items() if count > 1 or is_stock_label(name) or looks_like_name(name)}
    names = {name for name in names if not name.endswith((",", "?", "!"))}
    if sum(counts[name] for name in names) < 0.7 * len(cues) or len(names) > max(2, len(cues) / 2):
        return None
    return [
        Utterance(first, rest, cue.start) if first in names else cue
        for cue, (first, _, rest) in zip(cues, parts, strict=True)
    ]


def _plain(text: str) -> str:
    text = _STYLING.sub("", re.sub(r"<br ?/?>|\\N", "\n", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
