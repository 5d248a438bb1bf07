"""A patient whom a language model first writes, and then plays."""

from collections.abc import Mapping
from random import Random
from typing import Any

from sounding.errors import UsageError
from sounding.evaluation.patients.case import Fact, PatientCase, Persona, fact_about
from sounding.interview.plan import OPENING
from sounding.interview.state import Reply
from sounding.interview.walk import path_to
from sounding.model import LanguageModel, Message
from sounding.prompting.schema import record, sentence
from sounding.prompting.templates import Templates
from sounding.tree import Criterion, Tree

_TEMPLATES = Templates(__file__)
_WORK = (
    "a bus driver",
    "a nurse",
    "a student",
    "a shop assistant",
    "an accountant",
    "a cook",
    "a gardener",
    "a welder",
)
_REMEMBERED_EXCHANGES = 3


def write_case(model: LanguageModel, tree: Tree, outcome: str, number: int, seed: int) -> PatientCase:
    """A story for each criterion on the way to an outcome. The model is told the criteria, never the outcome."""
    if (path := path_to(tree, outcome)) is None:
        raise UsageError(f"No answers lead to '{outcome}' in the {tree.id} tree. Check the tree's rules.")
    chance = Random(f"{seed} {tree.id} {outcome} {number}")
    age, work = chance.randint(19, 50), chance.choice(_WORK)
    facts: dict[str, Fact] = {}
    for id_, holds in path.items():
        earlier = [fact.words for fact in facts.values() if fact.holds]
        words = _say(model, "story", age=age, work=work, earlier=earlier, text=tree.criteria[id_].text, holds=holds)
        facts[id_] = Fact(holds=holds, words=words)
    complaint = next((fact for fact in facts.values() if fact.holds), next(iter(facts.values()))).words
    persona = Persona(complaint=complaint, facts=facts, style="stories")
    return PatientCase(id=f"{outcome}-{number}", tree=tree, outcome=outcome, path=path, persona=persona)


class PlayedPatient:
    def __init__(self, persona: Persona, criteria: Mapping[str, Criterion], model: LanguageModel) -> None:
        self._persona = persona
        self._criteria = criteria
        self._model = model
        self._exchanges: list[tuple[str, str]] = []

    def answer(self, question: Reply) -> str:
        if question.topic == OPENING:
            words = self._persona.complaint
        else:
            facts = self._persona.facts
            words = _say(
                self._model,
                "play",
                stories=dict.fromkeys(fact.words for fact in facts.values() if fact.holds is not False),
                recent=self._exchanges[-_REMEMBERED_EXCHANGES:],
                question=question.say,
                criterion=self._criteria.get(question.topic),
                fact=fact_about(question.topic, self._persona, self._criteria),
                style=self._persona.style,
            )
        self._exchanges.append((question.say, words))
        return words


def _say(model: LanguageModel, template: str, **values: object) -> str:
    def parse(decoded: Any) -> str:
        if not (words := str(decoded["words"]).strip()):
            raise ValueError("'words' must hold what the patient says")
        return words

    prompt = Message(role="user", content=_TEMPLATES.render(template, **values))
    return model.ask([prompt], record(words=sentence("What the patient says.", 600)), parse, max_tokens=250)
