"""The Emotional Mind on a language model."""

from sounding.interview.agenda import Move
from sounding.interview.events import Draft
from sounding.interview.phrasing import own_question
from sounding.interview.prompted.prompt import TEMPLATES, messages
from sounding.interview.script import Script
from sounding.interview.state import State
from sounding.model import LanguageModel
from sounding.prompting.schema import record, sentence

SAY = sentence("Words for the patient, ending in a question.", 400)


class PromptedEmotionalMind:
    def __init__(self, model: LanguageModel, script: Script) -> None:
        self._model = model
        self._script = script

    def word(self, state: State, move: Move) -> Draft:
        task = TEMPLATES.render(
            "emotional",
            action=state.decisions[-1].decision.action,
            again=state.questions[-1].topic == move.topic,
            criterion=state.plan.criteria.get(move.topic),
            style=move.style,
            question=own_question(state, move, self._script),
        )
        prompt = messages("two_minds", state, self._model.window, task)
        schema = record(say=SAY, reason=sentence("Why these words.", 160))
        return self._model.ask(prompt, schema, Draft.model_validate, max_tokens=250)
