"""Speakers for cues and rows: names written inside the text, and what to do with a cue that has none."""

from collections import Counter
from itertools import pairwise

from sounding.formats.layouts.cast import find_labels
from sounding.formats.speakers.prose import is_punctuated, runs_on
from sounding.formats.speakers.vocabulary import is_stock_label
from sounding.formats.speech import Speech, Utterance, counted


def name_from_text(cues: list[Utterance]) -> list[Utterance]:
    """Move "Sam Lee:" or "[SPEAKER_01]:" out of each cue's text. A cue may hold a line from each of two speakers."""
    owners: list[int] = []
    lines: list[str] = []
    for index, cue in enumerate(cues):
        for line in [*cue.text.split("\n"), ""]:
            owners.append(index)
            lines.append(line.strip())
    labels = find_labels(lines, ("colon", "bracket"))
    opening = [label for at, label in enumerate(labels) if label and (at == 0 or owners[at - 1] != owners[at])]
    keys = [label.key for label in opening]
    habit = len(keys) >= len(cues) / 2
    recurring = {key for key, count in Counter(keys).items() if count > 1}

    utterances: list[Utterance] = []
    for at, (owner, line, label) in enumerate(zip(owners, lines, labels, strict=True)):
        opens = at == 0 or owners[at - 1] != owner
        if label and (
            is_stock_label(label.name) or label.key in recurring or (opens and (habit or label.name.isupper()))
        ):
            utterances.append(Utterance(label.name, label.text, cues[owner].start))
        elif opens:
            utterances.append(Utterance("", line, cues[owner].start))
        elif line:
            utterances[-1].text += f" {line}"
    return utterances


def carry_names(speech: Speech) -> Speech:
    """Give a nameless cue to the speaker before it only when it plainly continues them.

    Otherwise it stays unknown: the "Yes" after a question is not the asker's.
    """
    utterances = speech.utterances = [utterance for utterance in speech.utterances if utterance.text.strip()]
    names = [utterance.speaker for utterance in utterances if utterance.speaker]
    # Some subtitles and sheets write a name only when the speaker changes.
    named_on_change = 3 < len(names) <= 0.7 * len(utterances) and all(a != b for a, b in pairwise(names))
    punctuated = is_punctuated(utterances)
    carried = 0
    for before, utterance in pairwise(utterances):
        if utterance.speaker or not before.speaker:
            continue
        answers = before.text.rstrip().endswith("?") and not utterance.text.rstrip().endswith("?")
        if (punctuated and runs_on(before.text, utterance.text)) or (named_on_change and not answers):
            utterance.speaker, utterance.role = before.speaker, before.role
            carried += 1
    if carried:
        speech.warnings.append(f"{counted(carried, 'line')} with no name: read as continuing the speaker before.")
    return speech
