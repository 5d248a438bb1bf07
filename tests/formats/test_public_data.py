"""The evaluation data, which other people's programs wrote."""

import csv
import json
import re

from sounding.formats.discovery import find_sources
from sounding.formats.labels import read_labels
from tests.formats.layouts import read


def words(transcript):
    return " ".join(turn.text for turn in transcript.turns).split()


def test_every_layout_gives_the_expected_turns(eval_data):
    expected = json.loads((eval_data / "layouts-expected.json").read_text())
    found = find_sources([eval_data / "layouts"])
    assert found.sources
    assert not found.skipped
    for source in found.sources:
        turns = source.load("SPEAKER_01" if "whisper" in source.id else "Sam Lee").turns
        assert [{"role": turn.role, "text": turn.text} for turn in turns] == expected, source.id


def test_no_webvtt_cue_is_lost(eval_data):
    folder = eval_data / "public-formats" / "webvtt"
    for name, cues in json.loads((folder / "expected_cue_counts.json").read_text()).items():
        if cues:
            assert len(read((folder / name).read_bytes()).turns) >= cues, name


def test_no_recognised_word_is_lost(eval_data):
    for path in (eval_data / "public-formats" / "aws").glob("*.json"):
        whole = json.loads(path.read_bytes())["results"]["transcripts"][0]["transcript"]
        assert sorted(words(read(path.read_bytes()))) == sorted(whole.split()), path.name


def test_an_acted_session_is_whole_and_its_patient_never_wrongly_inferred(eval_data):
    for path in (eval_data / "acted-psychiatric" / "transcripts").glob("*.json"):
        transcript = read(path.read_bytes())
        assert words(transcript) == " ".join(" ".join(row["dialogue"]) for row in json.loads(path.read_bytes())).split()
        assert {turn.speaker for turn in transcript.turns if turn.role == "patient"} <= {"2"}, path.name
        assert transcript.warnings


def test_primock_pairs_are_merged_by_time(eval_data):
    sources = find_sources([eval_data / "primock57"]).sources
    assert 2 * len(sources) == len(list((eval_data / "primock57").rglob("*.TextGrid")))
    for turns in (source.load().turns for source in sources):
        assert {turn.role for turn in turns} == {"interviewer", "patient"}
        assert [turn.start for turn in turns] == sorted(turn.start for turn in turns)


def test_typed_dialogues_lose_only_their_labels(eval_data):
    for path in (eval_data / "mts-dialog").glob("*.csv"):
        for row in csv.DictReader(path.read_text().splitlines(keepends=True)):
            unlabelled = re.sub(r"(?:Doctor|Patient|Guest_[a-z]+)(?:_\d)?:", " ", row["dialogue"])
            assert words(read(row["dialogue"])) == unlabelled.split(), row["ID"]


def test_the_label_sheets_match_their_interviews(eval_data):
    ids = [source.id for source in find_sources([eval_data / "written" / "interviews"]).sources]
    for name in ("labels.csv", "self_report.csv"):
        matched = read_labels(eval_data / "written" / name).match(ids)
        assert (list(matched.labels), matched.warnings) == (ids, ())
