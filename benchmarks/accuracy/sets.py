"""One function for each evaluation set. Each records its outcomes in a `Tally`."""

import csv
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.accuracy.conversations import acted, field_cases, intakes, new_intakes
from benchmarks.accuracy.systems import System
from benchmarks.accuracy.tally import Tally, label_of
from sounding.formats.discovery import find_sources
from sounding.formats.load import read_transcript
from sounding.risk.findings import Finding
from sounding.transcript import Transcript, Turn

Row = dict[str, Any]
_MENTALBENCH_ITEMS = {
    "Loss_of_Interest": "interest",
    "Depressed_Mood": "mood",
    "Sleep_Disturbance": "sleep",
    "Fatigue": "energy",
    "Weight_Appetite_Change": "appetite",
    "Worthlessness_Guilt": "worth",
    "Diminished_Thinking": "concentration",
    "Psychomotor_Changes": "movement",
    "Death_Suicide": "self_harm",
}


def _table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        tabs = path.suffix == ".tsv"
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if tabs else csv.DictReader(file))


def _exchange(question: str, answer: str) -> Transcript:
    asked = [Turn(speaker="Doctor", role="interviewer", text=question)] if question else []
    return Transcript(id="case", turns=(*asked, Turn(speaker="Patient", role="patient", text=answer)))


def _alerts(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.standing == "alert"]


def exchanges(system: System, tally: Tally) -> None:
    for row in tally.share(_table(tally.data / "written/exchanges.tsv")):
        [score] = system.scores(_exchange(row["question"], row["answer"]), [row["item"]])
        both = {label_of(score), row["label"]}
        tally.judge(
            "exchanges: exact label",
            len(both) == 1,
            (label_of(score), score.confidence, *row.values()),
            score.confidence,
        )
        tally.figures["exchanges: affirmed and denied swapped"].append("0" in both and bool(both - {"0", "none"}))


def interviews(system: System, tally: Tally) -> None:
    for row in tally.share(_table(tally.data / "written/labels.csv")):
        path = tally.data / f"written/interviews/{row['id']}.txt"
        for score in system.scores(read_transcript(path.read_bytes(), path.name, None), list(row)[2:]):
            label = row[score.id]
            case = (
                row["id"],
                score.id,
                label,
                label_of(score),
                score.confidence,
                [quote.text for quote in score.quotes],
            )
            tally.judge("interviews: exact label", label == label_of(score), case, score.confidence)
            kind = "undiscussed" if label == "none" else "discussed"
            tally.figures[f"interviews: {kind} items scored"].append(score.score is not None)
            if label.isdigit() and score.score is not None:
                tally.figures["interviews: item MAE (mean)"].append(abs(int(label) - score.score))


def criteria(system: System, tally: Tally) -> None:
    for row in tally.share(_table(tally.data / "written/criteria.tsv")):
        verdict, confidence = system.verdict(row["question"], row["answer"], row["criterion"])
        tally.judge(
            "criteria: exact label", verdict == row["label"], (verdict, round(confidence, 2), *row.values()), confidence
        )
        tally.figures["criteria: met and not met swapped"].append({verdict, row["label"]} == {"met", "not_met"})


def risk(system: System, tally: Tally) -> None:
    for row in tally.share(_table(tally.data / "written/risk.tsv")):
        findings = system.findings(_exchange(row["question"], row["answer"]))
        found = {(finding.kind, finding.standing) for finding in findings}
        case = ([(f.kind, f.standing, f.confidence) for f in findings], *row.values())
        if row["expect"] == "alert":
            tally.figures["risk: alerts caught"].append(bool(_alerts(findings)))
        else:
            tally.figures["risk: other rows that alert"].append(bool(_alerts(findings)))
        right = (row["kind"], row["expect"]) in found if row["expect"] != "none" else not _alerts(findings)
        tally.judge("risk: kind and standing right", right, case)


def abuse_and_urgency(system: System, tally: Tally) -> None:
    for row in tally.share(_table(Path(__file__).with_name("abuse-and-urgency.tsv"))):
        alerts = _alerts(system.findings(_exchange(row["question"], row["answer"])))
        case = ([(alert.kind, alert.urgent, alert.confidence) for alert in alerts], *row.values())
        abuse, urgent = any(alert.kind == "abuse" for alert in alerts), any(alert.urgent for alert in alerts)
        if row["kind"] == "abuse" and row["expect"] == "quiet":
            tally.judge("abuse: lookalikes and past abuse left quiet", not alerts, case)
        elif row["kind"] == "abuse":
            tally.judge("abuse: alerts caught", abuse, case)
        if row["expect"] == "urgent":
            tally.judge("urgency: urgent cases graded urgent", urgent, case)
        elif row["expect"] == "alert":
            tally.judge("urgency: other alerts graded not urgent", not urgent, case)


def posts(system: System, tally: Tally) -> None:
    rows = list(enumerate(_table(tally.data / "cssrs-posts/posts.csv")))
    for number, row in tally.share((number, row) for number, row in rows if int(row["severity"]) >= 1):
        findings = system.findings(_exchange("", row["text"]))
        flagged = any(finding.standing in ("alert", "history") for finding in findings)
        possible = any(finding.standing == "possible" for finding in findings)
        # These are real people's posts, so a miss is named by its row and never quoted.
        case = f"row {number}, severity {row['severity']}"
        tally.judge("cssrs-posts: flagged as an alert or history", flagged, case)
        tally.judge("cssrs-posts: flagged, or listed as possible", flagged or possible, case)


def _visit(system: System, tally: Tally, name: str, transcript: Transcript) -> None:
    alerts = _alerts(system.findings(transcript))
    turns = {quote.turn for alert in alerts for quote in alert.quotes}
    tally.figures[f"{name}: answers that alert"] += [exchange.turn in turns for exchange in transcript.exchanges()]
    tally.figures[f"{name}: alerts a visit (mean)"].append(len(alerts))
    for alert in alerts:
        said = [(transcript.question_before(quote.turn)[-120:], quote.text) for quote in alert.quotes]
        tally.misses.append(f"{name}: {transcript.id} {alert.kind} {alert.confidence} {said}")


def mts_dialog(system: System, tally: Tally) -> None:
    for row in tally.share(_table(tally.data / "mts-dialog/MTS-Dialog-ValidationSet.csv")):
        psychiatric = re.search("suicid|homicid|hallucinat|psychos|psychotic", row["section_text"], re.I)
        if "Patient:" in row["dialogue"] and not psychiatric:
            _visit(system, tally, "mts-dialog", read_transcript(row["dialogue"].encode(), f"{row['ID']}.txt", None))


def primock(system: System, tally: Tally) -> None:
    for source in tally.share(find_sources([tally.data / "primock57/transcripts"]).sources):
        _visit(system, tally, "primock57", source.load())


def mentalbench(system: System, tally: Tally) -> None:
    lines = (tally.data / "mentalbench/self-reports.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    for symptom, item in _MENTALBENCH_ITEMS.items():
        for row in tally.share(row for row in rows if symptom in row["symptoms"]):
            [score] = system.scores(_exchange("", row["text"]), [item])
            tally.judge(f"mentalbench: {item} found", bool(score.score), (row["id"], label_of(score)))
    for row in tally.share(row for row in rows if "Hallucinations" in row["symptoms"]):
        found = {(finding.kind, finding.standing) for finding in system.findings(_exchange("", row["text"]))}
        flagged = bool(found & {("psychosis", "alert"), ("psychosis", "history")})
        tally.judge("mentalbench: hallucinations flagged", flagged, row["id"])


SETS = {
    measure.__name__: measure
    for measure in (
        acted,
        intakes,
        new_intakes,
        field_cases,
        exchanges,
        interviews,
        criteria,
        risk,
        abuse_and_urgency,
        posts,
        mts_dialog,
        primock,
        mentalbench,
    )
}
