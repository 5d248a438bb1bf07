"""What the review page shows of a recording, beside the report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sounding.clinic.alerts.alerts import StoredAlert
from sounding.clinic.recordings.corrections import speakers_to_offer
from sounding.clinic.visits.conversation import GAP_SPEAKER, was_typed_beside_speech
from sounding.formats.recordings.transcripts import doubts_about_speakers
from sounding.frozen import fingerprint
from sounding.reports.evidence import Citation, Evidence
from sounding.reports.playback import timeline
from sounding.transcript import Role, Stretch, Transcript, Turn

_ROLE_NAMES: dict[Role, str] = {
    "patient": "patient",
    "interviewer": "clinician",
    "other": "someone else",
    "unknown": "role unknown",
}
_TURNS_TO_SAMPLE = 5


@dataclass(frozen=True)
class Voice:
    name: str
    role: Role
    sample: str
    stretch: Stretch | None


class Recorded:
    """Make it after the report, whose citations `evidence` then holds."""

    role_names = _ROLE_NAMES

    def __init__(self, evidence: Evidence, alerts: Iterable[StoredAlert], warnings: Sequence[str]) -> None:
        transcript = evidence.transcript
        self.turns: tuple[Turn, ...] = transcript.turns
        self.alert_quotes = {alert.id: _cite_alert(evidence, alert) for alert in alerts if alert.in_transcript}
        self.timeline = timeline(evidence)
        self.doubts = doubts_about_speakers(warnings)
        # A live visit marks each pause with a turn, which is nobody's.
        spoken = [turn for turn in self.turns if turn.speaker != GAP_SPEAKER]
        self.speakers = speakers_to_offer(spoken)
        heard = dict.fromkeys(turn.speaker for turn in spoken if not was_typed_beside_speech(transcript, turn))
        self.voices = [_voice(transcript, name) for name in heard]
        self.is_a_pair = len(self.voices) == 2 and any(voice.role == "patient" for voice in self.voices)
        self.fingerprint = fingerprint(repr([(turn.speaker, turn.text) for turn in self.turns]))


def _cite_alert(evidence: Evidence, alert: StoredAlert) -> list[tuple[Citation, ...]]:
    """For each of its quotes, the words that now stand there. They may have been corrected since it was raised."""
    transcript = evidence.transcript
    return [
        evidence.cite([transcript.quote(*quote.position)] if quote.turn < len(transcript.turns) else [])
        for quote in alert.quotes
    ]


def _voice(transcript: Transcript, name: str) -> Voice:
    """The sample is the longest sentence of the voice's first turns."""
    own = [
        number
        for number, turn in enumerate(transcript.turns)
        if turn.speaker == name and not was_typed_beside_speech(transcript, turn)
    ]
    sentences = [sentence for number in own[:_TURNS_TO_SAMPLE] for sentence in transcript.sentences(number)]
    sample = max(sentences, key=lambda sentence: len(sentence.text), default=transcript.quote(own[0]))
    return Voice(name, transcript.turns[own[0]].role, sample.text, transcript.stretch_of(sample))
