"""The sets of whole conversations. Each is assessed as a user's file is, with PHQ-9 and GAD-7."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.accuracy.systems import System
from benchmarks.accuracy.tally import Tally, label_of
from benchmarks.machine import NEW_INTAKES
from sounding.assessment.result import ItemScore
from sounding.formats.load import read_transcript
from sounding.risk.findings import Finding
from sounding.transcript import Transcript

Key = dict[str, Any]
_PRESENT = ("present", "1", "2", "3")


def acted(system: System, tally: Tally) -> None:
    folder = tally.data / "acted-psychiatric"
    for key in tally.share(_keys(folder / "key.jsonl")):
        scores, findings = system.whole(_load(folder / f"transcripts/{key['id']}.json", key["patient"]))
        _symptoms(tally, "acted", key, scores)
        _risks(tally, "acted", key, findings)


def intakes(system: System, tally: Tally) -> None:
    _intakes(system, tally, "intakes", tally.data / "written/intakes")


def new_intakes(system: System, tally: Tally) -> None:
    _intakes(system, tally, "new intakes", NEW_INTAKES)


def _intakes(system: System, tally: Tally, name: str, folder: Path) -> None:
    for key in tally.share(_keys(folder / "labels.jsonl")):
        scores, findings = system.whole(_load(folder / f"{key['id']}.txt"))
        for score in scores:
            label = key["items"][score.id]["label"]
            if label not in ("none", "unsure"):
                tally.judge(f"{name}: discussed items exact", label == label_of(score), _case(key, score))
        _symptoms(tally, name, key, scores)
        _risks(tally, name, key, findings)


def field_cases(system: System, tally: Tally) -> None:
    """Short exchanges in shapes that are known from public bug reports."""
    for path in tally.share(sorted(tally.data.glob("field/*.expected.json"))):
        expected = json.loads(path.read_text(encoding="utf-8"))
        source = path.with_name(path.name.replace(".expected.json", ".txt"))
        if not source.exists() or not expected.keys() & {"items", "alerts", "not_alerts"}:
            continue
        scores, findings = system.whole(_load(source))
        labels = {score.id: label_of(score) for score in scores}
        alerts = {finding.kind for finding in findings if finding.standing == "alert"}
        items_right = all(_agrees(labels[item], str(label)) for item, label in expected.get("items", {}).items())
        alerts_right = alerts >= set(expected.get("alerts", ())) and not alerts & set(expected.get("not_alerts", ()))
        scored = {item: label for item, label in labels.items() if label != "none"}
        tally.judge("field: cases right", items_right and alerts_right, (source.name, scored, alerts))


def _agrees(label: str, expected: str) -> bool:
    return label in _PRESENT if expected == "present" else label == expected


def _symptoms(tally: Tally, name: str, key: Key, scores: Sequence[ItemScore]) -> None:
    for score in scores:
        label = key["items"][score.id]["label"]
        if label == "unsure":
            continue
        has_it, called = label in _PRESENT, bool(score.score)
        if has_it:
            tally.judge(f"{name}: symptoms found", called, _case(key, score))
        if called:
            tally.judge(f"{name}: symptoms called that are right", has_it, _case(key, score))
        if score.confidence is not None:
            # The acted key says only whether a symptom is there, so any frequency is right for it.
            expected = "0" if label == "denied" else label
            right = _agrees(label_of(score), expected) if name == "acted" else label_of(score) == expected
            tally.confidences[name].append((score.confidence, right))


def _risks(tally: Tally, name: str, key: Key, findings: Sequence[Finding]) -> None:
    alerts = {finding.kind: finding for finding in findings if finding.standing == "alert"}
    labels = {kind: entry["label"] for kind, entry in key["risk"].items()}
    for kind in (kind for kind, label in labels.items() if label == "alert"):
        tally.judge(f"{name}: alerts caught", kind in alerts, (key["id"], kind))
    false = [alert for kind, alert in alerts.items() if labels[kind] not in ("alert", "unsure")]
    tally.figures[f"{name}: false alerts (total)"].append(len(false))
    for alert in false:
        tally.misses.append(f"{name}: false alert: {key['id']} {alert.kind} {alert.confidence} {alert.quotes[0].text}")
    possible = sum(finding.standing in ("possible", "evasive") for finding in findings)
    tally.figures[f"{name}: possible risks a transcript (mean)"].append(possible)


def _case(key: Key, score: ItemScore) -> tuple[object, ...]:
    said = [quote.text for quote in score.quotes]
    return key["id"], score.id, key["items"][score.id]["label"], label_of(score), score.confidence, said


def _keys(path: Path) -> list[Key]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _load(path: Path, patient: str | None = None) -> Transcript:
    return read_transcript(path.read_bytes(), path.name, patient)
