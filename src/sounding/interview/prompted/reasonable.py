"""The Reasonable Mind on a language model. It cites sentences by number and never retypes them."""

from typing import Any, get_args

from pydantic import ConfigDict

from sounding.frozen import Frozen
from sounding.interview.events import Action, Decision, Remark, Revision
from sounding.interview.prompted.memory import standing_verdicts
from sounding.interview.prompted.prompt import TEMPLATES, messages
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State
from sounding.model import LanguageModel, MessageKind
from sounding.prompting.schema import Schema, choice, number, record, sentence, several

NONE = "none"


class _Reply(Frozen):
    model_config = ConfigDict(extra="ignore")

    reason: str
    kind: MessageKind = "answer"
    action: Action = "more_detail"
    sentence: int = 1
    contradicts: str = NONE
    also_reports: tuple[str, ...] = ()


class DecisionTask:
    """One answer as a model is shown it, and the reading of the model's decision."""

    def __init__(self, state: State, matcher: Matcher) -> None:
        self.criterion = state.plan.criteria.get(state.questions[-1].topic)
        self.sentences = state.transcript.sentences(state.last_answer.turn)
        self.summary = standing_verdicts(state)
        self._nearest = {id_: quote for id_, quote in matcher.pairs(state) if not state.inquiry(id_).holds}
        self._nearest |= dict.fromkeys(state.questions[-1].listed, state.last_answer)
        self.others = {id_: state.plan.criteria[id_].text for id_ in self._nearest}

    def fields(self) -> dict[str, Schema]:
        fields = {"reason": sentence("What the answer shows.", 240)}
        fields["kind"] = choice("What the patient is doing.", get_args(MessageKind))
        if self.criterion:
            fields["action"] = choice("The decision on the criterion.", get_args(Action))
            fields["sentence"] = number("The sentence that shows it.", range(1, len(self.sentences) + 1))
            fields["contradicts"] = choice("The criterion that is contradicted.", [NONE, *self.summary])
        if self.others:
            fields["also_reports"] = several(
                "Also said to be true.", choice("A criterion.", self.others), len(self.others)
            )
        return fields

    def decision(self, decoded: Any) -> Decision:
        reply = _Reply.model_validate(decoded)
        if self.criterion and not {"action", "sentence"} <= reply.model_fields_set:
            raise ValueError("give both 'action' and 'sentence'")
        if not 1 <= reply.sentence <= len(self.sentences):
            raise ValueError(f"'sentence' must be from 1 to {len(self.sentences)}")
        quote = self.sentences[reply.sentence - 1]
        reported = [id_ for id_ in self._nearest if id_ in reply.also_reports]
        remarks = [Remark(criterion=id_, holds=True, quote=self._nearest[id_]) for id_ in reported]
        revision = None
        if reply.kind == "correction" and reply.contradicts in self.summary:
            revision = Revision(criterion=reply.contradicts)
        elif reply.action == "contradiction" and reply.contradicts in self.summary.keys() - reported:
            _, held = self.summary[reply.contradicts]
            remarks.append(Remark(criterion=reply.contradicts, holds=not held, quote=quote))
        return Decision(
            action=reply.action,
            reason=reply.reason,
            quotes=(quote,),
            remarks=tuple(remarks),
            kind=reply.kind,
            revision=revision,
        )


class PromptedReasonableMind:
    def __init__(self, model: LanguageModel, matcher: Matcher) -> None:
        self._model = model
        self._matcher = matcher

    def decide(self, state: State) -> Decision:
        hearing = DecisionTask(state, self._matcher)
        if not (hearing.criterion or hearing.others):
            return Decision(action="more_detail", reason="There is no criterion to decide.")
        prompt = messages("two_minds", state, self._model.window, TEMPLATES.render("reasonable", hearing=hearing))
        return self._model.ask(prompt, record(**hearing.fields()), hearing.decision, max_tokens=300)
