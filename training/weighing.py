"""Fit the regressions that weigh a whole conversation's evidence, on speech that neither network was trained on."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from sounding.engines.builtin.heads import WEIGHING
from sounding.model import Reader, SpokenLine, Voice
from sounding.reading.reading import Reading
from sounding.reading.risks import risk_evidence
from sounding.reading.symptoms import symptom_evidence
from sounding.transcript import Role, Transcript, Turn
from sounding.weighing import Regression
from training.conversations import AFFIRMED, DATA, UNSURE, Conversation, read_files, written
from training.rows import ITEMS, kin_of, labels_of, lines_of, rows

# Features, and the outcome that they should have given.
Case = tuple[dict[str, float], str]

_ROLES: dict[Voice, Role] = {"clinician": "interviewer", "patient": "patient", "relative": "other"}
_OTHER_ITEMS_A_CONVERSATION = 2
# There are few errors to learn from, so the coefficients are held small.
_INVERSE_PENALTY = 0.3


def fit_weighing(reader: Reader) -> None:
    """Rewrite the regressions in the weighing file. Its thresholds are choices, and stay as they are."""
    items, other_items, risks = weighing_cases(reader)
    fitted = {"items": _fit("items", items), "other_items": _fit("other items", other_items)}
    fitted["risks"] = _fit("risks", risks)
    weighing = reader.weighing.model_copy(update=fitted | {"symptoms": {i.text: i.id for i in ITEMS.values()}})
    WEIGHING.write_text(weighing.model_dump_json(indent=1) + "\n", encoding="utf-8")


def weighing_cases(reader: Reader) -> tuple[list[Case], list[Case], list[Case]]:
    rng = Random(0)
    items: list[Case] = []
    other_items: list[Case] = []
    risks: list[Case] = []
    for talk in [*read_files(DATA.glob("weighing/*.txt")), *written(held_out=True)]:
        reading = _reading(talk.lines, reader)
        items += _item_cases(reading, list(ITEMS), talk.key.items)
        other_items += _item_cases(reading, _sample_of_items(talk, rng), talk.key.items, as_unknown=True)
        risks += _risk_cases(reading, talk.key.risks)
    for labels_text, text in rows("symptoms/*.tsv", held_out=True):
        labels = labels_of(labels_text)
        if labels.keys() <= ITEMS.keys():
            reading = _reading(lines_of(text), reader)
            unsure = kin_of(set(labels)) - labels.keys()
            items += _item_cases(reading, [item for item in ITEMS if item not in unsure], labels)
            other_items += _item_cases(reading, list(labels), labels, as_unknown=True)
    for *_, labels_text, text in [*rows("risk/*.tsv", held_out=True), *rows("messages/*.tsv", held_out=True)]:
        reading = _reading(lines_of(text), reader)
        risks += _risk_cases(reading, labels_of(labels_text), since=len(reading.transcript.turns) - 1)
    return items, other_items, risks


def _item_cases(reading: Reading, ids: list[str], key: dict[str, str], as_unknown: bool = False) -> Iterator[Case]:
    ids = [id_ for id_ in ids if key.get(id_) != UNSURE]
    items = [ITEMS[id_] for id_ in ids]
    if as_unknown:
        # With a full stop the wording is not one that the finder knows, so it is searched for as a user's item is.
        items = [item.model_copy(update={"text": f"{item.text}."}) for item in items]
    for id_, evidence in zip(ids, symptom_evidence(reading, items), strict=True):
        yield evidence.features(), _item_outcome(key.get(id_))


def _item_outcome(label: str | None) -> str:
    if label in AFFIRMED:
        return "affirmed"
    return "denied" if label == "0" else "none"


def _risk_cases(reading: Reading, key: dict[str, str], since: int = 0) -> Iterator[Case]:
    for evidence in risk_evidence(reading, since):
        label = key.get(evidence.kind)
        if label not in (UNSURE, "possible"):
            yield evidence.features(), "present" if label in ("alert", "urgent") else "none"


def _sample_of_items(talk: Conversation, rng: Random) -> list[str]:
    """A few items, of which one was discussed if any was."""
    discussed = rng.sample(sorted(talk.key.items), min(1, len(talk.key.items)))
    return list(dict.fromkeys([*discussed, *rng.sample(sorted(ITEMS), _OTHER_ITEMS_A_CONVERSATION - 1)]))


def _reading(lines: Sequence[SpokenLine], reader: Reader) -> Reading:
    turns: list[Turn] = []
    for voice, text in lines:
        if turns and turns[-1].speaker == voice:
            text = f"{turns.pop().text} {text}"
        turns.append(Turn(speaker=voice, role=_ROLES[voice], text=text))
    return Reading(Transcript(id="case", turns=tuple(turns)), reader)


def _fit(name: str, cases: Sequence[Case]) -> Regression:
    features = [feature for feature in cases[0][0] if feature != "constant"]
    values = np.array([[case[feature] for feature in features] for case, _ in cases], float)
    outcomes = np.array([outcome for _, outcome in cases])
    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=2000)
    wrong = (cross_val_predict(model, values, outcomes, cv=5) != outcomes).sum()
    print(f"{name}: {wrong} of {len(cases)} wrong in cross-validation, {(outcomes != 'none').sum()} not 'none'")
    model.fit(values, outcomes)
    # With two outcomes, scikit-learn gives coefficients for the second alone, and those of the first are zero.
    coefficients: dict[str, dict[str, float]] = {str(outcome): {} for outcome in model.classes_}
    fitted = model.classes_[-len(model.coef_) :]
    for outcome, constant, weights in zip(fitted, model.intercept_, model.coef_, strict=True):
        named = {"constant": constant, **dict(zip(features, weights, strict=True))}
        coefficients[str(outcome)] = {feature: round(float(weight), 3) for feature, weight in named.items()}
    return Regression(coefficients=coefficients)
