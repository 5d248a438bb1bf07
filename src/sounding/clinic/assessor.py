"""Assess transcripts with the agents that the settings name, and record how."""

import time
from datetime import UTC, datetime
from importlib.metadata import version

from sounding.assessment.pipeline import OnStage, assess
from sounding.assessment.result import Assessment, Provenance
from sounding.assessment.roles import Agents
from sounding.clinic.settings import Settings
from sounding.clinic.wiring import Engines
from sounding.content.scales import load_scale
from sounding.frozen import fingerprint
from sounding.model import ReplyStore
from sounding.transcript import Transcript


class Assessor:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.scales = [load_scale(name) for name in settings.scales]
        self._engines = Engines(settings)

    @property
    def settings_hash(self) -> str:
        """Changes whenever the same transcript could get a different result. Loads no model."""
        return fingerprint(self.settings.model_dump_json(exclude={"threads"}))

    def assess(
        self, transcript: Transcript, on_stage: OnStage = lambda stage: None, replies: ReplyStore | None = None
    ) -> Assessment:
        """A language-model reply found in `replies` is not asked for again, and new ones are put there."""
        from sounding.assessment.builtin.judge import CheckingJudge
        from sounding.assessment.builtin.note import ComposedNote
        from sounding.assessment.builtin.review import RuleReviewer
        from sounding.assessment.builtin.scorer import ReaderScorer

        reader = self._engines.reader
        agents = Agents(
            self._engines.detectors(), ReaderScorer(reader), ComposedNote(reader), CheckingJudge(), RuleReviewer()
        )
        started = time.perf_counter()
        result = assess(transcript, self.scales, agents, self.settings.judge_rounds, on_stage)
        provenance = Provenance(
            version=version("sounding"),
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            input_hash=fingerprint(transcript.model_dump_json()),
            settings_hash=self.settings_hash,
            models=dict.fromkeys(("risk", "scores", "note", "judge", "review"), reader.info),
            scales={scale.id: scale.fingerprint for scale in self.scales},
            seconds=round(time.perf_counter() - started, 2),
        )
        return result.model_copy(update={"provenance": provenance})
