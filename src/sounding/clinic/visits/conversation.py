"""One transcript from a visit's speech, its typed lines and the gaps in its recording."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy.orm import Session

from sounding.clinic.assessments.intake import without_speaker_advice
from sounding.clinic.visits.stored import Gap, Notes, Typed, heard_in, notes_of, typed_in
from sounding.formats.recordings.transcripts import with_roles, without_roles
from sounding.plural import counted
from sounding.records.tables import VisitRow
from sounding.runs.live import SPEAKERS, transcript_from
from sounding.transcript import Recording, Role, Transcript, Turn, clock_time
from sounding.transcription import Heard

TITLE = "Live visit"
GAP_SPEAKER = "Pause"


@dataclass(frozen=True)
class Conversation:
    source: str
    heard: Heard
    typed: Sequence[Typed]
    notes: Notes

    @classmethod
    def of(cls, session: Session, row: VisitRow) -> "Conversation":
        return cls(row.source, heard_in(row), typed_in(session, row.id), notes_of(row))

    def so_far(self) -> Transcript:
        """A lone voice in a room may be the clinician's opening words, so it is screened for risk but not scored."""
        voices = {phrase.speaker for phrase in self.heard.turns}
        if self.source == "room" and len(voices) == 1 and self.notes.patient_voice not in voices:
            return self._transcript(dict.fromkeys(voices, "unknown"), (), "")
        return self.whole("")

    def whole(self, speech_model: str) -> Transcript:
        if self.source != "room" or not self.heard.turns:
            by_track: dict[str, Role] = {speaker: role for role, speaker in SPEAKERS.items()}
            return self._transcript(by_track, self.heard.warnings, speech_model)
        voices = {phrase.speaker for phrase in self.heard.turns}
        chosen = self.notes.patient_voice if self.notes.patient_voice in voices else None
        spoken = with_roles(without_roles(self.heard, TITLE, "", speech_model), chosen)
        roles = {turn.speaker: turn.role for turn in spoken.turns}
        return self._transcript(roles, without_speaker_advice(spoken.warnings), speech_model)

    def _transcript(self, roles: Mapping[str, Role], warnings: Sequence[str], speech_model: str) -> Transcript:
        recording = None
        if self.heard.seconds:
            recording = Recording(
                seconds=self.heard.seconds,
                model=speech_model,
                voices_unclear=self.heard.voices_unclear and bool(self.heard.turns),
                not_english=self.heard.not_english,
            )
        warnings = (*warnings, *_about_gaps(self.notes.gaps))
        return Transcript(
            id=TITLE, turns=tuple(self._turns(roles)), format="live", warnings=warnings, recording=recording
        )

    def _turns(self, roles: Mapping[str, Role]) -> Iterator[Turn]:
        # Where times are equal, a gap comes first, then what was typed during it, and then the speech.
        parts: list[Gap | Typed | Turn] = [*self.notes.gaps, *self.typed, *self.heard.turns]
        for _, alike in groupby(sorted(parts, key=_time_of), key=type):
            run = list(alike)
            yield from (_marker(part) for part in run if isinstance(part, Gap))
            if lines := [line for part in run if isinstance(part, Typed) for line in part.lines]:
                yield from transcript_from(lines).turns
            if phrases := tuple(part for part in run if isinstance(part, Turn)):
                for turn in without_roles(self.heard._replace(turns=phrases), TITLE, "", "").turns:
                    yield turn.model_copy(update={"role": roles[turn.speaker]})


def was_typed_beside_speech(transcript: Transcript, turn: Turn) -> bool:
    """Whether a turn of a recorded visit was typed. It then belongs to no voice, and its role is certain."""
    if transcript.recording is None or turn.start is not None:
        return False
    return any(each.words for each in transcript.turns)


def _time_of(part: Gap | Typed | Turn) -> float:
    return (part.start or 0) if isinstance(part, Turn) else part.at


def _marker(gap: Gap) -> Turn:
    """It is an interviewer's turn that holds no question, so nothing reads, scores or cites it."""
    text = f"[Not recorded for {_length(gap.seconds)}]"
    return Turn(speaker=GAP_SPEAKER, role="interviewer", text=text, question_start=len(text), start=gap.at, end=gap.at)


def _about_gaps(gaps: Sequence[Gap]) -> list[str]:
    places = ", ".join(f"{_length(gap.seconds)} at {clock_time(gap.at)}" for gap in gaps)
    return [f"The recording has gaps: {places}. Anything said in them is missing."] if gaps else []


def _length(seconds: int) -> str:
    return counted(seconds, "second") if seconds < 90 else counted(round(seconds / 60), "minute")
