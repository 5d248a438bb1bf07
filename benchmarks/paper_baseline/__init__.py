"""The assessment paper's zero-shot pipeline as it describes it, to measure speed against.

Seven calls: scores, note, one for each of the judge's metrics, and the meta-review. Instructions come before the
transcript, quotations are retyped, and a reply is free text of at most 1,024 tokens. The wording is ours.
"""

from collections.abc import Callable

from sounding.prompting.templates import Templates
from sounding.scale import Scale
from sounding.transcript import Transcript

REPLY_TOKENS = 1024
_TEMPLATES = Templates(__file__)
_METRICS = {
    "specificity": "Is the assessment specific? A vague or generic statement is a mistake.",
    "completeness": "Does it cover every symptom, with duration and frequency? Each one missed is a mistake.",
    "coherence": "Is it logically consistent? A contradiction is a mistake.",
    "accuracy": "Do its symptoms agree with DSM-5 and the scale? A wrong symptom or frequency is a mistake.",
}


def spoken(transcript: Transcript) -> str:
    return "\n".join(f"{turn.role.capitalize()}: {turn.text}" for turn in transcript.turns)


def run(transcript: Transcript, scale: Scale, ask: Callable[[str], str]) -> None:
    def call(name: str, **values: object) -> str:
        return ask(_TEMPLATES.render(name, transcript=spoken(transcript), scale=scale, **values))

    scores = call("scores")
    note = call("note")
    for metric, meaning in _METRICS.items():
        call("judge", metric=metric, meaning=meaning, note=note)
    call("review", note=note, scores=scores)
