"""The loop in which the judge sends the note back for revision."""

from collections.abc import Sequence

from sounding.assessment.result import METRICS, Failure, JudgeRound, Metric, Mistake, Note
from sounding.assessment.roles import Case, Judge, NoteWriter
from sounding.errors import ModelError

MAX_ROUNDS = 10
_PASS_MARK = 4


def rubric(mistakes: Sequence[Mistake]) -> dict[Metric, int]:
    """The paper's rubric: no mistake is 5, and every two more cost a point, down to 1."""
    return {metric: max(1, 5 - (sum(m.metric == metric for m in mistakes) + 1) // 2) for metric in METRICS}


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
    best = max(rounds, key=lambda r: (min(r.scores.values()), sum(r.scores.values()), -len(r.mistakes)))
    return drafts[best.round - 1], tuple(r.model_copy(update={"kept": r is best}) for r in rounds), failures


def with_valid_evidence(case: Case, note: Note) -> Note:
    """Withhold, and count, each statement that does not rest on the patient's own words."""
    valid = tuple(s for s in note.statements if s.quotes and all(map(case.transcript.supports, s.quotes)))
    return Note(status=note.status, statements=valid, withheld=note.withheld + len(note.statements) - len(valid))
