"""Let the built-in agents go first, and ask a language model only about what they leave in doubt."""

from collections.abc import Sequence

from sounding.assessment.conclusions import has_open_severity
from sounding.assessment.result import REVIEW_BELOW_CONFIDENCE, ItemScore, Note, Review
from sounding.assessment.roles import Case, Reviewer, Scorer
from sounding.scale import Item, Scale


class SecondOpinion:
    def __init__(self, reader: Scorer, model: Scorer, model_name: str) -> None:
        self._reader = reader
        self._model = model
        self._model_name = model_name

    def score(self, case: Case, scale: Scale, items: Sequence[Item]) -> list[ItemScore]:
        scores = {score.id: score for score in self._reader.score(case, scale, items)}
        doubtful = [item for item in items if not _is_settled(scores[item.id])]
        if doubtful:
            scores |= {score.id: score for score in self._model.score(case, scale, doubtful)}
        if len(doubtful) < len(items):
            case.warnings.append(self._who_scored(scale, doubtful))
        return [scores[item.id] for item in items]

    def _who_scored(self, scale: Scale, doubtful: Sequence[Item]) -> str:
        if not doubtful:
            division = f"The built-in reader settled every item of {scale.name}, so {self._model_name} scored none."
        else:
            asked = ", ".join(item.name for item in doubtful)
            division = f"Of {scale.name}, {self._model_name} scored {asked}. The built-in reader settled the rest."
        return f"{division} Use --ask all to have the model score every item."


class SecondReview:
    def __init__(self, rules: Reviewer, model: Reviewer) -> None:
        self._rules = rules
        self._model = model

    def review(self, case: Case, note: Note) -> Review:
        reviewer = self._model if has_open_severity(case.results[0]) else self._rules
        return reviewer.review(case, note)


def _is_settled(score: ItemScore) -> bool:
    return score.confidence is not None and score.confidence >= REVIEW_BELOW_CONFIDENCE
