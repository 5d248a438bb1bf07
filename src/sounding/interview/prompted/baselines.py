"""The paper's baselines. The risk screen and the safety questions apply to them too."""

from typing import Any

import numpy as np
from pydantic import Field

from sounding.frozen import Frozen
from sounding.interview.agenda import Move, next_move
from sounding.interview.events import Action, Decided, Decision, Draft, Proposal
from sounding.interview.phrasing import own_question
from sounding.interview.prompted.emotional import SAY
from sounding.interview.prompted.memory import recent_turns
from sounding.interview.prompted.prompt import TEMPLATES, messages
from sounding.interview.prompted.reasonable import DecisionTask
from sounding.interview.script import Script
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State
from sounding.model import LanguageModel, Message
from sounding.prompting.schema import choice, record, sentence, several

RETRIEVED = 5

_NOTES_CHARACTERS = 700
_ACTIONS: tuple[Action, ...] = ("met", "not_met", "more_detail")


class SingleAgent:
    """The structured method with one call a turn, which both decides and words the next question."""

    def __init__(self, model: LanguageModel, matcher: Matcher, script: Script) -> None:
        self._model = model
        self._matcher = matcher
        self._script = script

    def decide(self, state: State) -> Decision:
        hearing = DecisionTask(state, self._matcher)
        topics, questions = {}, {}
        for action in _ACTIONS if hearing.criterion else _ACTIONS[-1:]:
            then = state.after(Decided(topic=state.questions[-1].topic, decision=Decision(action=action, reason="")))
            if isinstance(move := next_move(then), Move):
                topics[action], questions[action] = move.topic, own_question(then, move, self._script)

        def parse(decoded: Any) -> Decision:
            decision = hearing.decision(decoded)
            draft = Draft.model_validate({"say": decoded.get("say"), "reason": decision.reason})
            return decision.model_copy(update={"draft": draft, "draft_topic": topics.get(decision.action)})

        task = TEMPLATES.render("single_agent", hearing=hearing, questions=questions)
        prompt = messages("one_mind", state, self._model.window, task)
        return self._model.ask(prompt, record(**hearing.fields(), say=SAY), parse, max_tokens=450)

    def word(self, state: State, move: Move) -> Draft:
        decision = state.decisions[-1].decision
        if decision.draft and decision.draft_topic == move.topic:
            return decision.draft
        return Draft(say=own_question(state, move, self._script), reason="The agent drafted nothing for this topic.")


class _Step(Frozen):
    notes: str = Field(max_length=2 * _NOTES_CHARACTERS)
    met: tuple[str, ...] = ()
    not_met: tuple[str, ...] = ()
    ready: bool = True
    diagnoses: tuple[str, ...]
    say: str = ""


class UnstructuredBaseline:
    """An agent that knows the outcomes' names, and either no criteria, all of them, or the nearest few."""

    def __init__(self, model: LanguageModel, matcher: Matcher) -> None:
        self._model = model
        self._matcher = matcher

    def propose(self, state: State, must_decide: bool) -> Proposal:
        outcomes = {id_: outcome.name for tree in state.plan.trees for id_, outcome in tree.outcomes.items()}
        knowledge = self._knowledge(state)
        fields = {"notes": sentence("The interview so far.", _NOTES_CHARACTERS)}
        if knowledge:
            criterion = choice("A criterion.", knowledge)
            fields |= {"met": several("Shown true.", criterion, 4), "not_met": several("Shown false.", criterion, 4)}
        fields["diagnoses"] = several("The likeliest first.", choice("An outcome.", outcomes), 3, fewest=1)
        if not must_decide:
            fields |= {"ready": {"type": "boolean"}, "say": SAY}

        def parse(decoded: Any) -> Proposal:
            step = _Step.model_validate(decoded)
            if not step.diagnoses or not set(step.diagnoses) <= outcomes.keys():
                raise ValueError("'diagnoses' must name one to three of the listed outcomes")
            decides = step.ready or must_decide
            return Proposal(
                draft=None if decides else Draft(say=step.say, reason="The baseline's own question."),
                outcomes=tuple(dict.fromkeys(step.diagnoses)) if decides else (),
                verdicts={id_: id_ in step.met for id_ in (*step.met, *step.not_met) if id_ in knowledge},
                summary=step.notes,
            )

        brief = TEMPLATES.render("unstructured", outcomes=outcomes, knowledge=knowledge)
        task = TEMPLATES.render(
            "unstructured_turn",
            notes=state.proposals[-1].summary if state.proposals else "",
            recent=recent_turns(state),
            answer=state.last_answer.text,
            must_decide=must_decide,
        )
        prompt = [Message(role="system", content=brief), Message(role="user", content=task)]
        return self._model.ask(prompt, record(**fields), parse, max_tokens=600)

    def _knowledge(self, state: State) -> dict[str, str]:
        """Criteria as loose text, in no order that gives the tree away."""
        if state.plan.strategy == "knowledge_free":
            return {}
        criteria = {id_: criterion for tree in state.plan.trees for id_, criterion in tree.criteria.items()}
        ids = sorted(id_ for id_, criterion in criteria.items() if not criterion.covers)
        if state.plan.strategy == "knowledge_retrieved":
            exchange = [f"{state.questions[-1].question} {state.last_answer.text}"]
            likeness = np.array([self._matcher.likeness_to(criteria[id_], exchange)[0] for id_ in ids])
            ids = [ids[index] for index in np.argsort(-likeness, kind="stable")[:RETRIEVED]]
        return {id_: criteria[id_].text for id_ in ids}
