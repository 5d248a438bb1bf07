"""Every layout gives the same turns, however it was saved, and loses no word."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sounding.errors import InputError
from tests.formats.layouts import EXPECTED, PACKED_LAYOUTS, TALK, TEXT_LAYOUTS, read, said

LAYOUTS = TEXT_LAYOUTS | PACKED_LAYOUTS
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "doubled line ends": lambda text: text.replace("\n", "\r\r\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "padded": lambda text: "\n\n" + text.replace("\n", "  \n") + "\n\n\x1a",
    "no last line end": str.rstrip,
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "decoded twice": lambda text: "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in text.encode()),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_turns(layout):
    assert said(LAYOUTS[layout](TALK)) == EXPECTED


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("names", [("Ines Vogel", "Tom Abara"), ("SPEAKER_00", "SPEAKER_01")])
def test_every_layout_keeps_names(layout, names):
    if layout != "json sides":
        talk = [(names[name == "Patient"], text) for name, text in TALK]
        assert said(LAYOUTS[layout](talk), names[1]) == EXPECTED


@pytest.mark.parametrize("layout", TEXT_LAYOUTS)
@pytest.mark.parametrize("saving", SAVINGS)
def test_saving_makes_no_difference(layout, saving):
    assert said(SAVINGS[saving](TEXT_LAYOUTS[layout](TALK))) == EXPECTED


def test_the_name_does_not_decide_the_layout():
    assert read(TEXT_LAYOUTS["teams"](TALK), name="visit.docx").format == "vtt"


def test_another_script_is_read_from_its_own_code_page():
    text = "Врач: Как вы спали на этой неделе?\nОльга: Очень плохо, я просыпаюсь каждую ночь и не могу заснуть.\n" * 4
    transcript = read(text.encode("cp1251"), "Ольга")
    assert transcript.turns[1].text.startswith("Очень плохо")
    assert "guessed" in transcript.warnings[0]


@pytest.mark.parametrize(
    ("encoding", "answer"),
    [
        ("cp1250", "Wałęsa can’t come."),
        ("cp1250", "Dvořák and Jiří Šťastný left Plzeň."),
        ("cp1252", "My fiancée doesn’t care, and it cost £40."),
    ],
)
def test_a_guessed_encoding_is_named(encoding, answer):
    transcript = read(TEXT_LAYOUTS["typed"]([*TALK[2:7], ("Patient", answer)]).encode(encoding))
    assert transcript.turns[-1].text == answer
    assert encoding in transcript.warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "ascii"])
def test_a_certain_encoding_needs_no_warning(encoding):
    assert read(TEXT_LAYOUTS["typed"](TALK).encode(encoding, "ignore")).warnings == ()


AWKWARD = ["I", "you", "no", "Yes", "3", "10:30", "NOTE", "None", "-->", "a,b", "x;y", "<5", "&", "Zoë", "it's",
           "[sighs]",
           "well:", "-", "1.", "(mum)", 'say"', "WEBVTT", "text", "speaker", "null", "ok?", "doctor",
           "50%"]  # fmt: skip


@pytest.mark.parametrize("layout", TEXT_LAYOUTS)
@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=7), min_size=1, max_size=6))
def test_each_spoken_word_lands_in_exactly_one_turn(layout, speeches):
    talk = TALK[:4] + [(TALK[n % 2][0], " ".join([*words, f"w{n}"])) for n, words in enumerate(speeches)]
    assert [(turn.speaker, turn.text) for turn in read(TEXT_LAYOUTS[layout](talk)).turns] == talk


def gives_a_transcript_or_our_error(data):
    try:
        transcript = read(data)
    except InputError as error:
        return str(error).startswith("visit")
    return bool(transcript.model_dump_json()) and all(turn.text for turn in transcript.turns)


@settings(max_examples=200)
@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_arbitrary_bytes_give_a_transcript_or_our_error(data):
    assert gives_a_transcript_or_our_error(data)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_damaged_files_give_a_transcript_or_our_error(layout):
    whole = LAYOUTS[layout](TALK)
    whole = whole.encode() if isinstance(whole, str) else whole
    chance = random.Random(layout)
    for _ in range(30):
        start = chance.randrange(len(whole))
        end = start + chance.choice([0, 1, 5, 40, len(whole)])
        filler = chance.choice([b"", b"\n", b'"', b"null", b"9" * 400, b"\\ud800", chance.randbytes(4)])
        assert gives_a_transcript_or_our_error(whole[:start] + filler + whole[end:])
