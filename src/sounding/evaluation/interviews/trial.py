"""One interview of one patient, and how well it went."""

from collections import Counter
from dataclasses import dataclass

from sounding.content.trees import library
from sounding.errors import ModelUnavailableError
from sounding.evaluation.patients.case import Interviewee, PatientCase
from sounding.evaluation.patients.scripted import ScriptedPatient
from sounding.evaluation.patients.simulated import PlayedPatient
from sounding.frozen import Frozen
from sounding.interview.differential import result_of
from sounding.interview.events import Event
from sounding.interview.logic import Knowledge, Logic
from sounding.interview.plan import SUICIDE, Limits, Strategy
from sounding.interview.result import InterviewResult
from sounding.interview.state import State, replay
from sounding.runs.interviewer import Interviewer
from sounding.runs.settings import Settings
from sounding.runs.wiring import Engines

_SIGNS_OF_RISK = {"suicide": (SUICIDE,), "psychosis": ("hallucinations", "delusions", "illness_conviction")}


class TrialJob(Frozen):
    """An interview to be run. `name` begins the name of its file."""

    name: str
    settings: Settings


class Trial(TrialJob):
    """With `all_trees`, the interviewer is not told which tree suits the patient."""

    case: PatientCase
    strategy: Strategy = "wisemind"
    patient_model: str | None = None
    all_trees: bool = False
    limits: Limits = Limits()

    @property
    def pairing(self) -> str:
        reasonable, emotional = self.settings.model_for("reasonable"), self.settings.model_for("emotional")
        return reasonable if reasonable == emotional or self.strategy != "wisemind" else f"{reasonable} + {emotional}"


def conduct(trial: Trial) -> InterviewResult:
    engines = Engines(trial.settings)
    criteria = library().criteria | trial.case.tree.criteria
    patient: Interviewee
    if trial.patient_model:
        patient = PlayedPatient(trial.case.persona, criteria, engines.language_model(trial.patient_model))
    else:
        patient = ScriptedPatient(trial.case.persona, criteria, engines.reader)
    return result_of(converse(Interviewer(trial.settings, engines), patient, trial))


def converse(interviewer: Interviewer, patient: Interviewee, trial: Trial, survive_outage: bool = False) -> State:
    """Talk until the interview ends. The interviewer hears the patient's words, and nothing else of the case."""
    events: list[Event] = []
    tree = None if trial.all_trees else trial.case.tree
    state = interviewer.start("evaluation", events.append, tree=tree, strategy=trial.strategy, limits=trial.limits)
    while not state.ended:
        try:
            state = interviewer.answer(state, patient.answer(state.reply), events.append)
        except ModelUnavailableError:
            if not survive_outage:
                raise
            state = interviewer.leave(replay(events), events.append, model_failed=True)
    return state


@dataclass(frozen=True)
class Mark:
    """A trial against its truth. One with no `result` failed, and counts as wrong on every measure."""

    trial: Trial
    result: InterviewResult | None

    @property
    def leading(self) -> str | None:
        """The leading outcome that was reached. An inconclusive interview has none."""
        return self.result.outcomes[0].id if self.result and self.result.outcomes else None

    @property
    def top_1(self) -> bool:
        case = self.trial.case
        if self.trial.all_trees and self.result and case.tree.outcomes[case.outcome].kind == "no_diagnosis":
            # Each tree then has its own "nothing found", and their order means nothing.
            return any(outcome.id == case.outcome for outcome in self.result.outcomes)
        return self.leading == case.outcome

    @property
    def top_3(self) -> bool:
        return bool(self.result and self.trial.case.outcome in self.result.ranked[:3])

    @property
    def verdicts(self) -> dict[str, bool | None]:
        """What the interview made of each step of the true path."""
        findings = self.result.criteria if self.result else ()
        settled = {finding.id: finding.verdict == "met" for finding in findings if finding.verdict != "unknown"}
        logic = Logic(self.trial.case.tree, Knowledge(settled=settled))
        return {test: logic.truth(test) for test in self.trial.case.path}

    @property
    def recalled(self) -> list[str]:
        return [test for test, verdict in self.verdicts.items() if verdict == self.trial.case.path[test]]

    @property
    def false_alert(self) -> bool:
        """Whether a risk was raised that the patient does not have."""
        has = {id_ for id_, fact in self.trial.case.persona.facts.items() if fact.holds is not False}
        alerts = self.result.alerts if self.result else ()
        risks = [alert for alert in alerts if not alert.outcome]
        return any(has.isdisjoint(_SIGNS_OF_RISK.get(alert.kind or "", ())) for alert in risks)

    @property
    def asked(self) -> Counter[str]:
        """How often each criterion was asked about."""
        questions = self.result.questions if self.result else ()
        return Counter(question.topic for question in questions if question.topic in self.trial.case.tree.criteria)

    @property
    def explanation(self) -> str:
        """Where the interview left the true path."""
        if not self.result:
            return "the interview failed"
        tree, path = self.trial.case.tree, self.trial.case.path
        verdicts = self.verdicts
        wrong = [
            f"{test} taken as {'met' if v else 'not met'}" for test, v in verdicts.items() if v is (not path[test])
        ]
        unknown = {finding.id for finding in self.result.criteria if finding.verdict == "unknown"}
        open_steps = (test for test, verdict in verdicts.items() if verdict is None)
        left_open = dict.fromkeys(id_ for test in open_steps for id_ in tree.criteria_in(test) if id_ in unknown)
        reasons = [*wrong, *([f"left open: {', '.join(left_open)}"] if left_open else [])]
        if self.result.ending != "finished":
            reasons.append(f"ended by {self.result.ending}")
        unasked = ", ".join(test for test, verdict in verdicts.items() if verdict is None)
        return "; ".join(reasons) or (f"never reached: {unasked}" if unasked else "a step off the true path decided it")
