"""The loop in which the judge sends the note back for revision."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from sounding.assessment.notes.support import cites_its_speaker
from sounding.assessment.result import METRICS, Failure, JudgeRound, Metric, Mistake, Note
from sounding.assessment.roles import Case, Judge, NoteWriter
from sounding.errors import ModelError

MAX_ROUNDS = 10
_PASS_MARK = 4


def rubric(mistakes: Sequence[Mistake]) -> dict[Metric, int]:
    """The paper's rubric: 5 for no mistakes, 4 for one or two, 3 for three or four, and so on down to 1."""
    counts = Counter(mistake.metric for mistake in mistakes)
    return {metric: max(1, 5 - ceil(counts[metric] / 2)) for metric in METRICS}


def refine(
    case: Case, note: Note, writer: NoteWriter, judge: Judge, max_rounds: int
) -> tuple[Note, tuple[JudgeRound, ...], list[Failure]]:
    """Judge and revise until the note passes or stops changing. Returns the best draft and every round."""
    drafts = [note]
    rounds: list[JudgeRound] = []
    failures = []
    for number in range(1, max_rounds + 1):
        try:
            mistakes = tuple(judge.find_mistakes(case, drafts[-1]))
        except ModelError as error:
            failures.append(Failure(part="judge", message=str(error)))
            break
        rounds.append(JudgeRound(round=number, judge=judge.name, mistakes=mistakes, scores=rubric(mistakes)))
        if min(rounds[-1].scores.values()) >= _PASS_MARK or number == max_rounds:
            break
        try:
            revised = with_valid_evidence(case, writer.revise(case, drafts[-1], mistakes))
        except ModelError as error:
            failures.append(Failure(part="note", message=f"The note could not be revised. {error}"))
            break
        if any(revised.statements == draft.statements for draft in drafts):
            break
        drafts.append(revised)
    if not rounds:
        return note, (), failures
    best = max(rounds, key=_merit)
    marked = tuple(round_.model_copy(update={"kept": round_ is best}) for round_ in rounds)
    return drafts[best.round - 1], marked, failures


def _merit(round_: JudgeRound) -> tuple[int, int, int]:
    """Drafts are ranked by their worst score, then by the sum of their scores, then by the fewest mistakes."""
    scores = round_.scores.values()
    return min(scores), sum(scores), -len(round_.mistakes)


def with_valid_evidence(case: Case, note: Note) -> Note:
    """Leave out, and count, each statement that does not rest on its speaker's own words."""
    valid = []
    for statement in note.statements:
        if cites_its_speaker(case.transcript, statement):
            valid.append(statement)
    withheld = note.withheld + len(note.statements) - len(valid)
    return note.model_copy(update={"statements": tuple(valid), "withheld": withheld})
