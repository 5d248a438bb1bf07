"""Conduct interviews, a turn at a time.

An interview is its list of events. Every method hands each new event to `save` before it goes on, and returns the new
state, whose `reply` is for the patient:

    events = []
    state = interviewer.start("intake", events.append)
    state = interviewer.answer(state, "I can't sleep.", events.append)
    assert state == replay(events)
    result_of(state)

An `Interviewer` keeps no interview's state, so one may serve many at once. When a model cannot be reached,
`ModelUnavailableError` is raised after the answer was saved and screened: replay the events and call `resume`.
"""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from pathlib import Path

from sounding.assessment.result import Assessment
from sounding.content.interview import load_contacts, load_script
from sounding.content.trees import BUILTIN_TREES, library, load_tree
from sounding.errors import InputError, UsageError
from sounding.interview.builtin.emotional import ScriptedMind
from sounding.interview.builtin.items import ItemMind
from sounding.interview.builtin.reasonable import ReaderMind
from sounding.interview.builtin.recall import Recall
from sounding.interview.conductor import Conductor, Save, record
from sounding.interview.events import Answered, Resumed, Started
from sounding.interview.lengths import Today
from sounding.interview.minds import EmotionalMind, ReasonableMind
from sounding.interview.plan import ATTEMPT_EVER, OPENING, UNSTRUCTURED, Limits, Plan, Strategy
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State, replay
from sounding.interview.wording import Voice
from sounding.risk.findings import Detector
from sounding.runs.settings import BUILTIN, Settings
from sounding.runs.wiring import Engines
from sounding.tree import Criterion, Tree

MAX_MESSAGE_CHARACTERS = 8000


class Interviewer:
    """The settings' `reasonable` and `emotional` roles choose the two minds, and a baseline uses the first.

    `by_link` says that patients come through the clinic app, which decides how they return after a break.
    To inject a fault, replace `reasonable`, `emotional` or `detectors` with a wrapper of the original.
    """

    def __init__(self, settings: Settings, engines: Engines | None = None, by_link: bool = False) -> None:
        self.settings = settings
        self._engines = engines or Engines(settings)
        self._script = load_script()
        self._way_back = self._script.pause.by_link if by_link else self._script.pause.by_command
        self._models: dict[str, str] = {role: settings.model_for(role) for role in ("reasonable", "emotional")}

    @cached_property
    def reasonable(self) -> ReasonableMind:
        if (spec := self.settings.model_for("reasonable")) == BUILTIN:
            return self._reader_mind
        from sounding.interview.prompted.reasonable import PromptedReasonableMind
        from sounding.interview.prompted.second_opinion import SecondOpinion
        from sounding.runs.model_size import needs_guide

        model = self._engines.language_model(spec)
        prompted = PromptedReasonableMind(model, self._matcher)
        if needs_guide(model, self.settings):
            return SecondOpinion(self._reader_mind, prompted, self._engines.reader)
        return prompted

    @cached_property
    def emotional(self) -> EmotionalMind:
        if (spec := self.settings.model_for("emotional")) == BUILTIN:
            return ScriptedMind(self._script, self._engines.reader, self._matcher)
        from sounding.interview.prompted.emotional import PromptedEmotionalMind

        return PromptedEmotionalMind(self._engines.language_model(spec), self._script)

    @cached_property
    def detectors(self) -> Sequence[Detector]:
        return self._engines.detectors()

    @cached_property
    def _reader_mind(self) -> ReaderMind:
        return ReaderMind(self._engines.reader, self._matcher)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._engines.reader)

    def check_options(self, tree: Tree | str | Path | None, strategy: Strategy, follow_up: Assessment | None) -> None:
        """Refuse options of `start` that do not go together. This loads no model."""
        if follow_up and (tree or strategy != "wisemind"):
            raise UsageError("A follow-up asks a scale's items, so it takes no tree or strategy. Leave those out.")
        if strategy != "wisemind" and self.settings.model_for("reasonable") == BUILTIN:
            raise UsageError(f"The {strategy} baseline needs a language model. Add --model ollama:NAME or the like.")

    def warm_up(self) -> None:
        """Load and reach every model now, so that a fault or a wait comes before the patient has begun."""
        for spec in {*self._models.values(), self.settings.model_for("risk")} - {BUILTIN}:
            _ = self._engines.language_model(spec).window
        opening = self._script.questions[OPENING]
        self._engines.reader.load()
        for criterion in library().criteria.values():
            if criterion.mention:
                self._matcher.likeness_to(criterion, [opening])
        for line in self._script.sympathy:
            self._matcher.likeness([line.claim, *line.cues], [opening])

    def start(
        self,
        interview_id: str,
        save: Save,
        *,
        tree: Tree | str | Path | None = None,
        strategy: Strategy = "wisemind",
        follow_up: Assessment | None = None,
        contacts: Sequence[str] = (),
        limits: Limits | None = None,
    ) -> State:
        """Begin with the opening. With no `tree`, all the built-in ones are screened.

        `follow_up` asks only the items that an assessment left open. `contacts` are the site's crisis contacts.
        """
        self.check_options(tree, strategy, follow_up)
        chosen = [tree] if tree else BUILTIN_TREES
        names = () if follow_up else chosen
        safety_ids = [ATTEMPT_EVER, *(id_ for steps in self._script.safety.values() for id_ in steps.questions)]
        plan = Plan(
            id=interview_id,
            strategy=strategy,
            models=self._models,
            trees=tuple(name if isinstance(name, Tree) else load_tree(name) for name in names),
            items=self._open_items(follow_up) if follow_up else {},
            scales=tuple(result.definition for result in follow_up.scales) if follow_up else (),
            earlier=follow_up.turns if follow_up else (),
            safety=self._script.safety,
            safety_criteria={id_: library().criteria[id_] for id_ in safety_ids},
            contacts=tuple(contacts) or load_contacts(),
            limits=limits or Limits(),
        )
        conductor = self._conductor(plan)
        save(started := Started(plan=plan))
        return conductor.advance(replay([started]), save)

    def answer(self, state: State, text: str, save: Save) -> State:
        """Take the patient's message and reply to it."""
        if state.ended:
            raise InputError("This interview has ended. Start a new one.")
        if state.unfinished_turn:
            raise InputError("The last message has had no reply yet. Resume the interview first.")
        if len(text) > MAX_MESSAGE_CHARACTERS:
            raise InputError(f"That message is over {MAX_MESSAGE_CHARACTERS:,} characters. Please send a shorter one.")
        answered = Answered(text=text.encode(errors="replace").decode().strip())
        return self._conductor(state.plan).advance(record(state, [answered], save), save)

    def resume(self, state: State, save: Save) -> State:
        """Finish a turn that was cut off, or reopen an interview that the patient left. Otherwise nothing changes."""
        if state.resumable and (state.ended or state.plan.models != self._models):
            state = record(state, [Resumed(models=self._models)], save)
        return self._conductor(state.plan).advance(state, save)

    def leave(self, state: State, save: Save, model_failed: bool = False) -> State:
        """The patient has gone, or is sent away because a model failed. During the safety follow-up, that escalates."""
        return self._conductor(state.plan).end(state, "model_failed" if model_failed else "left", save)

    def stop(self, state: State, save: Save) -> State:
        """A clinician ends the interview, for good."""
        return self._conductor(state.plan).end(state, "stopped", save)

    def _conductor(self, plan: Plan) -> Conductor:
        reader, unstructured = self._engines.reader, None
        reasonable, emotional = ItemMind(reader) if plan.items else self.reasonable, self.emotional
        if plan.strategy != "wisemind":
            from sounding.interview.prompted.baselines import SingleAgent, UnstructuredBaseline

            model = self._engines.language_model(self.settings.model_for("reasonable"))
            if plan.strategy in UNSTRUCTURED:
                unstructured = UnstructuredBaseline(model, self._matcher)
            else:
                reasonable = emotional = SingleAgent(model, self._matcher, self._script)
        now = date.today()
        today = Today(now.year, now.month, now.day)
        return Conductor(
            script=self._script,
            detectors=self.detectors,
            reader=reader,
            recall=Recall(reader, self._matcher, today),
            builtin=self._reader_mind,
            reasonable=reasonable,
            voice=Voice(self._script, emotional, reader, self._matcher, self._way_back),
            today=today,
            unstructured=unstructured,
        )

    def _open_items(self, assessment: Assessment) -> dict[str, Criterion]:
        if not assessment.follow_up:
            raise InputError(f"{assessment.id}: the assessment left no item open, so there is nothing to follow up.")
        scales = {result.id: result.definition for result in assessment.scales}
        criteria: dict[str, Criterion] = {}
        for open_item in assessment.follow_up:
            # Two scales may each have an item with this id.
            topic = f"{open_item.scale}.{open_item.item}" if open_item.item in criteria else open_item.item
            criteria[topic] = Criterion(
                text=scales[open_item.scale].item(open_item.item).text,
                open=open_item.question,
                closed=self._script.follow_up_frequency,
                explain=self._script.follow_up_explanation,
                ask_first="open",
            )
        return criteria
