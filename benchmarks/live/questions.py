"""How many questions it takes to settle the PHQ-8 severity band, with the live guide and without it.

Each written interview is played up to a point. A scripted clinician then asks the scale's questions, and a scripted
patient answers with the option from that fictional person's own PHQ-8. The real reader reads every answer.
"""

import csv
from collections.abc import Callable, Collection
from itertools import combinations
from statistics import mean

from benchmarks.machine import eval_data
from sounding.assessment.conclusions import conclude, possible_bands
from sounding.assessment.result import ScaleResult
from sounding.formats.load import read_transcript
from sounding.live.guidance import Guidance
from sounding.live.guide import LiveGuide
from sounding.runs.assessor import Assessor
from sounding.runs.live import Line, open_guide, transcript_from
from sounding.runs.settings import Settings

# The items that a way of asking would still ask about, the next one first.
Way = Callable[[Guidance], Collection[str]]

_SHARES_HEARD = {"nothing": 0, "half": 0.5, "all": 1}
_WAYS: dict[str, Way] = {
    "in order": lambda guidance: [item.id for item in guidance.scales[0].items],
    "in order, open items only": lambda guidance: [
        item.id for item in guidance.scales[0].items if item.status != "rated"
    ],
    "guide": lambda guidance: [question.item for question in guidance.follow_up],
}


def main() -> None:
    folder = eval_data() / "written"
    assessor = Assessor(Settings(scales=("phq8",)))
    guide, scale = open_guide(assessor), assessor.scales[0]
    with (folder / "self_report.csv").open() as file:
        _, *rows = csv.reader(file)

    print(f"{len(rows)} interviews. Mean questions; bands settled; bands that match the person's own PHQ-8.")
    for heard, share in _SHARES_HEARD.items():
        for name, way in _WAYS.items():
            counts, settled, matching = [], 0, 0
            for id_, _, total, _, *scores in rows:
                answers = {item.id: item.anchors[int(score)] for item, score in zip(scale.items, scores, strict=True)}
                lines = _opening((folder / "interviews" / f"{id_}.txt").read_bytes(), share)
                count, bands = _ask_until_settled(guide, lines, way, answers)
                counts.append(count)
                settled += len(bands) == 1
                matching += bands == [scale.band(int(total))]
            print(f"after {heard:<8} {name:<26} {mean(counts):.1f}  {settled:>2}  {matching:>2}", flush=True)
        fewest = []
        for id_, _, _, _, *scores in rows:
            lines = _opening((folder / "interviews" / f"{id_}.txt").read_bytes(), share)
            true_scores = {item.id: int(score) for item, score in zip(scale.items, scores, strict=True)}
            fewest.append(_fewest_in_hindsight(guide.guidance(transcript_from(lines)).scales[0], true_scores))
        print(f"after {heard:<8} {'best order in hindsight':<26} {mean(fewest):.1f}", flush=True)


def _opening(data: bytes, share: float) -> list[Line]:
    """That share of the interview, up to an answer of the patient's."""
    turns = read_transcript(data, "interview.txt").turns
    lines = [Line.model_validate(turn, from_attributes=True) for turn in turns[: round(share * len(turns))]]
    while lines and lines[-1].role == "interviewer":
        lines.pop()
    return lines


def _ask_until_settled(guide: LiveGuide, lines: list[Line], way: Way, answers: dict[str, str]) -> tuple[int, list[str]]:
    """The number of questions, and the bands that are then possible. No item is asked about twice."""
    asked: list[str] = []
    while True:
        guidance = guide.guidance(transcript_from(lines))
        result = guidance.scales[0]
        bands = possible_bands(result.definition, result.total)
        item_id = next((id_ for id_ in way(guidance) if id_ not in asked), None)
        if len(bands) == 1 or item_id is None:
            return len(asked), bands
        asked.append(item_id)
        question = Line(role="interviewer", text=result.definition.item(item_id).question)
        lines = [*lines, question, Line(role="patient", text=f"{answers[item_id]}.")]


def _fewest_in_hindsight(result: ScaleResult, true_scores: dict[str, int]) -> int:
    """The fewest questions for someone who knows every answer beforehand. No order of asking can beat it."""
    unrated = [score.id for score in result.items if score.status != "rated"]
    for count in range(len(unrated)):
        for asked in combinations(unrated, count):
            scores = [
                score.model_copy(update={"status": "rated", "score": true_scores[score.id]})
                if score.id in asked
                else score
                for score in result.items
            ]
            if len(possible_bands(result.definition, conclude(result.definition, scores).total)) == 1:
                return count
    return len(unrated)


if __name__ == "__main__":
    main()
