"""Run many interviews. Each is stored as it finishes, and is not run again unless something about it changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from sounding.errors import SoundingError
from sounding.evaluation.files import Stored, save, stored
from sounding.evaluation.interviews.trial import Mark, Trial, TrialJob, conduct
from sounding.evaluation.patients.case import PatientCase
from sounding.evaluation.patients.simulated import write_case
from sounding.frozen import fingerprint
from sounding.interview.result import InterviewResult
from sounding.runs.batch.executor import Executor
from sounding.runs.settings import Settings
from sounding.runs.wiring import Engines
from sounding.tree import Tree

Order = tuple[Tree, str, int]
Task = TypeVar("Task", bound=TrialJob)


@dataclass
class Runner:
    """`failures` gathers the message of everything that could not be run."""

    executor: Executor
    folder: Path
    on_progress: Callable[[str], None] = lambda message: None
    failures: list[str] = field(default_factory=list)

    def write_patients(self, orders: Sequence[Order], settings: Settings, model: str, seed: int) -> list[PatientCase]:
        """A simulated patient for each tree, outcome and number. Every strategy then meets the same ones."""

        def place(order: Order) -> Path:
            tree, outcome, number = order
            key = fingerprint(f"{tree.model_dump_json()} {model} {seed}")
            return self.folder / "patients" / f"{tree.id}-{outcome}-{number}-{key}.json"

        waiting = [order for order in orders if not stored(place(order), PatientCase)]
        for order, case in self.executor.map(partial(_write_patient, settings, model, seed), waiting):
            if isinstance(case, SoundingError):
                self.failures.append(f"No patient could be written for {order[1]}: {case}")
            else:
                save(place(order), case.model_dump_json())
                self.on_progress(f"Wrote {case.id}")
        return [written for order in orders if (written := stored(place(order), PatientCase))]

    def run(self, trials: Sequence[Trial]) -> list[Mark]:
        results = self.run_each(conduct, trials, InterviewResult)
        return [Mark(t, None if isinstance(r, SoundingError) else r) for t, r in zip(trials, results, strict=True)]

    def run_each(
        self, work: Callable[[Task], Stored], tasks: Sequence[Task], kind: type[Stored]
    ) -> list[Stored | SoundingError]:
        """Each task's result, in order, from the folder where it is already there."""
        places = [self._place(task) for task in tasks]
        results: dict[Path, Stored | SoundingError] = {p: found for p in places if (found := stored(p, kind))}
        waiting = [task for task, place in zip(tasks, places, strict=True) if place not in results]
        for done, (task, result) in enumerate(self.executor.map(work, waiting), 1):
            results[place := self._place(task)] = result
            if isinstance(result, SoundingError):
                self.failures.append(str(result))
            else:
                save(place, result.model_dump_json())
            self.on_progress(f"{done}/{len(waiting)} {task.name}")
        return [results[place] for place in places]

    def _place(self, task: TrialJob) -> Path:
        described = task.model_dump_json(exclude={"settings": {"threads", "timeout"}})
        key = fingerprint(f"{described} {Engines(task.settings).reader.info.digest} {_code_fingerprint()}")
        return self.folder / "interviews" / f"{task.name}-{key}.json"


def _write_patient(settings: Settings, model: str, seed: int, order: Order) -> PatientCase:
    return write_case(Engines(settings).language_model(model), *order, seed)


@cache
def _code_fingerprint() -> str:
    """A researcher who edits a prompt or a threshold must not be served the old interviews."""
    package = Path(str(files("sounding")))
    folders = ("interview", "risk", "content/interview", "evaluation/patients", "evaluation/interviews")
    sources = sorted(
        p for name in folders for p in (package / name).rglob("*") if p.suffix in (".py", ".jinja", ".yaml")
    )
    return fingerprint(b"".join(path.read_bytes() for path in sources))
