"""Choose the agent for each role of an assessment: built in, a language model, or a small one with a guide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sounding.assessment.builtin.judge import CheckingJudge
from sounding.assessment.builtin.note import ComposedNote
from sounding.assessment.builtin.review import RuleReviewer
from sounding.assessment.builtin.scorer import ReaderScorer
from sounding.assessment.prompted.guide import Guide
from sounding.assessment.prompted.judge import PromptedJudge
from sounding.assessment.prompted.note import PromptedNote
from sounding.assessment.prompted.references import Retriever
from sounding.assessment.prompted.review import PromptedReviewer
from sounding.assessment.prompted.rewording import RewordedNote
from sounding.assessment.prompted.scorer import PromptedScorer
from sounding.assessment.prompted.spot_check import SpotCheck
from sounding.assessment.roles import Agents, Judge, NoteWriter, Reviewer, Scorer
from sounding.assessment.second_opinion import SecondOpinion, SecondReview
from sounding.model import LanguageModel, Reader
from sounding.risk.findings import Detector
from sounding.runs.settings import AgentRole


@dataclass(frozen=True)
class Casting:
    """A role with no model is built in. If `thorough`, a model is also asked about what the reader has settled."""

    reader: Reader
    models: Mapping[AgentRole, LanguageModel]
    guides: Mapping[AgentRole, Guide]
    thorough: bool
    retriever: Retriever | None

    def agents(self, detectors: Sequence[Detector]) -> Agents:
        second_writer = ComposedNote(self.reader) if "note" in self.models else None
        roles = self._scorer(), self._writer(), self._judge(), self._reviewer()
        return Agents(detectors, *roles, second_writer, self.reader)

    def _scorer(self) -> Scorer:
        builtin = ReaderScorer(self.reader)
        if not (model := self.models.get("scores")):
            return builtin
        prompted = PromptedScorer(model, self.guides.get("scores"), self.retriever)
        # References are examples for the model, so whoever gives them wants its scores.
        if self.thorough or self.retriever:
            return prompted
        return SecondOpinion(builtin, prompted, model.info.spec)

    def _writer(self) -> NoteWriter:
        builtin = ComposedNote(self.reader)
        if not (model := self.models.get("note")):
            return builtin
        if guide := self.guides.get("note"):
            return RewordedNote(model, guide, builtin)
        return PromptedNote(model, self.reader)

    def _judge(self) -> Judge:
        builtin = CheckingJudge(self.reader)
        if not (model := self.models.get("judge")):
            return builtin
        if guide := self.guides.get("judge"):
            return SpotCheck(model, guide, builtin)
        return PromptedJudge(model)

    def _reviewer(self) -> Reviewer:
        if not (model := self.models.get("review")):
            return RuleReviewer()
        prompted = PromptedReviewer(model, self.guides.get("review"))
        return prompted if self.thorough else SecondReview(RuleReviewer(), prompted)
