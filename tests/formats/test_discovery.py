"""Folders, zips, ids and the speakers sheet."""

import cProfile
import pickle
import pstats

import pytest

from sounding.errors import InputError
from sounding.formats.discovery import find_sources
from sounding.formats.speaker_sheet import read_speaker_sheet
from tests.formats.layouts import EXPECTED, TALK, TEXT_LAYOUTS, textgrid, workbook, zipped

TYPED = TEXT_LAYOUTS["typed"](TALK)
NAMED = "Ines: Cold out?\nTom: I think so.\n"
WAVE = b"RIFF\0\0\0\0WAVEfmt "


@pytest.fixture
def study(tmp_path):
    def make(files):
        for name, content in files.items():
            path = tmp_path / "study" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "study"

    return make


def ids(*paths):
    return [source.id for source in find_sources(paths).sources]


NO_TRANSCRIPTS = {
    "LICENSE": "Permission is granted.",
    "scale.yaml": "id: strain\ntext: Feeling worn out\nid: rest\ntext: Sleeping badly",
    "README.md": "Doctor: is how you label the doctor.\nPatient: is how you label the patient.",
    "protocol.txt": "Aim: to measure sleep.\nDesign: a cohort of forty adults.\n",
    "labels.csv": "Participant_ID,PHQ8_Score,Gender\n300,4,1\n",
    "labels.xlsx": workbook([("record_id", "phq9_1"), ("001", "Several days")]),
    "speakers.csv": "file,patient\na.vtt,Tom Abara\nb.vtt,Tom Abara\n",
    "visits.csv": "site,date,comment\nLeeds,2026-03-01,I rang twice\nYork,2026-03-02,no answer from my contact\n",
    "features.csv": "0.1,0.2,0.3\n" * 60_000,
    "faces.txt": "frame, timestamp, confidence, x0\n" + "1, 0.03, 0.9, 211.5\n" * 2000,
    "gradients.txt": bytes(range(256)) * 80_000,
    "audio.wav": WAVE,
    "consent.pdf": b"%PDF-1.4",
    "model.bin": bytes(range(256)),
    ".notes.txt": TYPED,
    "out/visit.json": '{"schema": 1, "turns": [{"speaker": "Patient", "text": "I am tired."}], "scales": []}',
    "out/visit.html": f"<!doctype html>\n{TYPED}",
}


def test_what_is_plainly_no_transcript_is_skipped_and_listed(study):
    folder = study({"visit.txt": TYPED, "._visit.txt": b"\0\5\x16\7", "~$visit.docx": b"\1", **NO_TRANSCRIPTS})
    found = find_sources([folder])
    assert [source.id for source in found.sources] == ["visit"]
    assert {skip.name for skip in found.skipped} == {str(folder / name) for name in NO_TRANSCRIPTS}


@pytest.mark.parametrize("name", sorted(NO_TRANSCRIPTS.keys() - {"README.md", ".notes.txt"}))
def test_named_they_are_errors(study, name):
    (source,) = find_sources([study({name: NO_TRANSCRIPTS[name]}) / name]).sources
    with pytest.raises(InputError, match=name):
        source.load()


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", b""), ("a.docx", bytes(range(256))), ("a.docx", "Error 404"), ("a.vtt", "Error 404"),
     ("a.json", '[{"speaker": "A", "te'), ("a.zip", b"PK\3\4 cut off")],
)  # fmt: skip
def test_a_broken_transcript_fails_and_is_not_skipped(study, name, content):
    broken, whole = find_sources([study({name: content, "b.txt": TYPED})]).sources
    assert whole.load().turns
    with pytest.raises(InputError, match=name):
        broken.load()


def test_a_missing_path_or_empty_folder_fails_alone(study):
    folder = study({"audio/a.wav": WAVE, "b.txt": TYPED})
    missing, empty, whole = find_sources([folder / "a.txt", folder / "audio", folder / "b.txt"]).sources
    assert whole.load().turns
    with pytest.raises(InputError, match="no such file"):
        missing.load()
    with pytest.raises(InputError, match=r"holds no transcript \(a.wav is a recording"):
        empty.load()


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["300_P/300_TRANSCRIPT.csv", "301_Transcript.csv", "a/visit.v2.txt"], ["300", "301", "visit.v2"]),
        (["a/intake.txt", "b/intake.txt", "b/other.txt"], ["a_intake", "b_intake", "other"]),
        (["a/one/intake.txt", "b/one/intake.txt"], ["a_one_intake", "b_one_intake"]),
        (["intake.md", "intake.txt"], ["intake_md", "intake_txt"]),
        (["a/Intake.txt", "b/intake.txt"], ["a_Intake", "b_intake"]),
        (["a/x.txt", "a_x.txt", "b/x.txt"], ["a_x_2", "a_x", "b_x"]),
        (["index.txt"], ["study_index"]),
    ],
)
def test_ids_are_stems_unless_they_collide(study, names, expected):
    assert ids(study(dict.fromkeys(names, TYPED))) == expected


def test_a_file_reached_twice_is_one_source(study):
    folder = study({"a/visit.txt": TYPED})
    (folder / "a" / "loop").symlink_to(folder)
    assert ids(folder, folder / "a", folder / "a" / ".." / "a" / "visit.txt") == ["visit"]


def test_zips_are_read_in_place_without_their_audio(study):
    daic = TEXT_LAYOUTS["daic-woz"](TALK)
    session = {"300_TRANSCRIPT.csv": daic, "300_AUDIO.wav": WAVE + bytes(25_000_000), "__MACOSX/._x.csv": b"\0"}
    folder = study({"300_P.zip": zipped(session), "more.zip": zipped({"301_P.zip": zipped({"../301.txt": TYPED})})})
    found = find_sources([folder])
    assert [len(source.load().turns) for source in found.sources] == [len(TALK)] * 2
    assert [(source.id, len(found.skipped)) for source in found.sources] == [("300", 1), ("301", 1)]
    study({"300_P/300_TRANSCRIPT.csv": daic})
    assert ids(folder) == ["300", "301"]


def test_textgrids_for_each_speaker_are_one_interview(study):
    folder = study({f"day1_{side.lower()}.TextGrid": textgrid(TALK, side).encode("utf-16") for side in dict(TALK)})
    for path in (folder, folder / "day1_patient.TextGrid"):
        (source,) = find_sources([path]).sources
        assert source.id == "day1"
        assert [(turn.role, turn.text) for turn in source.load().turns] == EXPECTED


def test_a_source_is_small_and_loads_in_another_folder(study, monkeypatch):
    folder = study({"visit.txt": TYPED * 50})
    monkeypatch.chdir(folder)
    packed = pickle.dumps(find_sources(["visit.txt"]).sources[0])
    monkeypatch.chdir(folder.parent)
    assert len(packed) < 1000
    assert pickle.loads(packed).load().turns[0].text == TALK[0][1]


def test_one_patient_name_serves_a_mixed_folder(study):
    labelled, named = find_sources([study({"a.txt": TYPED, "b.txt": NAMED})]).sources
    assert named.load_for_assessment("Tom").turns[1].role == "patient"
    assert "own labels" in labelled.load_for_assessment("Tom").warnings[0]
    with pytest.raises(InputError, match="does not name"):
        named.load("Maria")


def test_a_speakers_sheet_names_files_by_id_name_or_path(study):
    sheet = "File;Patient\n007;Tom\nVISIT.txt;Ines\na\\x.txt;Tom\nb_x;Ines\ngone.txt;Tom\n"
    folder = study({"who.csv": sheet, **dict.fromkeys(["007.txt", "visit.txt", "a/x.txt", "b/x.txt"], NAMED)})
    read = read_speaker_sheet(folder / "who.csv", find_sources([folder]).sources)
    assert read.patients == {"007": "Tom", "visit": "Ines", "a_x": "Tom", "b_x": "Ines"}
    assert "gone.txt" in read.warnings[0]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [("file,patient\nx.txt,Tom\n", "could be any of a_x, b_x"), ("id,patient\na_x,Tom\na_x,Ines\n", "second patient"),
     ("a_x,Tom\n", "needs the header")],
)  # fmt: skip
def test_an_unclear_speakers_sheet_is_refused(study, sheet, message):
    folder = study({"who.csv": sheet, "a/x.txt": NAMED, "b/x.txt": NAMED})
    with pytest.raises(InputError, match=message):
        read_speaker_sheet(folder / "who.csv", find_sources([folder]).sources)


def test_naming_four_times_the_folders_is_four_times_the_work(study):
    """Work is counted in function calls, which a busy machine does not change."""
    folders = sorted(study({f"{number}/visit.txt": NAMED for number in range(200)}).iterdir())

    def calls(count):
        profile = cProfile.Profile()
        assert len(profile.runcall(ids, *folders[:count])) == count
        return pstats.Stats(profile).total_calls

    calls(1)
    assert calls(200) < 4.4 * calls(50)
