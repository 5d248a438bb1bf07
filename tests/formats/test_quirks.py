"""The quirks of captions, tables, documents and JSON."""

import io
import json

import pytest

from sounding.errors import InputError
from tests.formats.layouts import EXPECTED, TALK, delimited, read, records, said, textgrid, word, workbook, zipped

ASK = "00:01.000 --> 00:02.000\n<v Doctor>Do you wish you were dead?\n"
TIMING = "00:03.000 --> 00:04.000\n"
DAIC = "start_time\tstop_time\tspeaker\tvalue\n"


def spoken(content, patient=None):
    return [(turn.speaker, turn.text) for turn in read(content, patient).turns]


@pytest.mark.parametrize(
    ("rest", "answer"),
    [
        (f"{TIMING}<v Patient>Yes", "Yes"),
        (f"\nNOTE-2\n{TIMING}<v Patient>Yes\n", "Yes"),
        (f"\nNOTE checked by IV\nand TA\n\n{TIMING}<v.loud Patient>Yes\n", "Yes"),
        (f"\n{TIMING}<v Patient>Yes, and\nnote that I mean it", "Yes, and note that I mean it"),
        (f"\n{TIMING}<v Patient>Yes, and\nNOTE that I mean it", "Yes, and NOTE that I mean it"),
        (f"\n{TIMING}<v Patient>Bad --> worse\n5 --> 10 times", "Bad --> worse 5 --> 10 times"),
        (f"\n{TIMING}<v Patient>I sleep\n11:00 --> 3:30 at best", "I sleep 11:00 --> 3:30 at best"),
        (f"\n{TIMING}<v Patient>Yes.\n\nMost days.\n", "Yes. Most days."),
        (f"\n{TIMING}<v Patient><i>Yes</i>, <5 days &amp; >2, R&notD", "Yes, <5 days & >2, R&notD"),
        (f"\n{TIMING}<v Patient>Yes, on\n3\n\n{TIMING}<v Patient>days", "Yes, on 3 days"),
        ("<v Patient>Yes</v>", "Yes"),
        ("\n0:0:3.5 --> 0:0:4.90 align:start\n<v Patient>Yes", "Yes"),
    ],
)
def test_no_vtt_quirk_loses_the_answer(rest, answer):
    assert spoken(f"WEBVTT\n\n{ASK}{rest}") == [("Doctor", "Do you wish you were dead?"), ("Patient", answer)]


def cues(*texts, gap="\n"):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n{gap}" for n, text in enumerate(texts, 1))


@pytest.mark.parametrize("gap", ["\n", ""])
def test_a_number_may_be_a_whole_cue(gap):
    assert [turn.text for turn in read(cues("How many?", "3", "Sure?", "5", gap=gap)).turns] == [
        "How many?", "3", "Sure?", "5",
    ]  # fmt: skip


def test_a_nameless_cue_continues_a_sentence_but_does_not_answer_for_the_asker():
    transcript = read(
        cues("Tom: I wake at", "ten past 10:30.", "Ines: Any dark thoughts?", "Yes", "Ines: I see."), "Tom"
    )
    assert [(turn.role, turn.text) for turn in transcript.turns] == [
        ("patient", "I wake at ten past 10:30."),
        ("interviewer", "Any dark thoughts?"),
        ("unknown", "Yes"),
        ("interviewer", "I see."),
    ]
    assert any("1 turn with no speaker" in warning for warning in transcript.warnings)


@pytest.mark.parametrize("text", ["10:30 is when I wake.", "One thing: I wake.", "Monday: bad.", "[sighs] Bad."])
def test_a_colon_in_a_cue_is_no_speaker(text):
    assert spoken(cues("Ines: And sleep?", f"Tom: {text}", "Ines: Go on.", text, "Tom: Yes."))[1::2] == [
        ("Tom", text), ("unknown", text),
    ]  # fmt: skip


def test_zoom_names_may_hold_anything():
    names = ["Vogel, Ines (she/her)", "tom's iPhone", "+44 7700 900123"]
    turns = spoken(cues(*(f"{name}: Can you hear me?" for name in names * 2)))
    assert [speaker for speaker, _ in turns] == names * 2


def test_saved_captions_count_from_the_first_line_across_midnight():
    text = "[Ines] 23:59:50\nStill awake, are you?\n\n[Tom] 00:00:05\nI am.\n"
    assert [turn.start for turn in read(text).turns] == [0, 15]


def test_daic_woz_rows_are_neither_swallowed_nor_missing():
    rows = ["Participant\t<sync>", "Ellie\thow are you", 'Participant\t"not great', "Participant\t", "Ellie\twhy",
            'Participant\txxx he said go" <laughter>', "Participant\tNone", "Ellie\t[syncing]"]  # fmt: skip
    transcript = read(DAIC + "".join(f"{n}.5\t{n}.9\t{row}\n" for n, row in enumerate(rows)), name="412_TRANSCRIPT.csv")
    assert (transcript.id, transcript.format, transcript.warnings) == ("412", "daic-woz", ())
    assert [(turn.role, turn.text, turn.start) for turn in transcript.turns] == [
        ("interviewer", "how are you", 1.5),
        ("patient", '"not great', 2.5),
        ("interviewer", "why", 4.5),
        ("patient", 'xxx he said go" <laughter> None', 5.5),
    ]


def test_a_session_without_the_interviewer_keeps_its_answers_apart():
    transcript = read(DAIC + "1\t2\tParticipant\tno\n9\t10\tParticipant\ti sleep badly\n")
    assert [turn.text for turn in transcript.turns] == ["no", "i sleep badly"]
    assert "Only the patient's side" in transcript.warnings[0]


def test_e_daic_is_the_patients_with_a_warning():
    transcript = read("Start_Time,End_Time,Text,Confidence\n1.5,3.0, not so well,0.91\n4,6, I guess,0.8\n")
    assert [(turn.role, turn.text) for turn in transcript.turns] == [("patient", "not so well"), ("patient", "I guess")]
    assert "E-DAIC" in transcript.warnings[0]


def test_a_cell_may_span_lines():
    text = delimited([("speaker", "text"), ("Doctor", "Well?"), ("Patient", "Tired,\n\nsad, and\nalone."), TALK[2]])
    assert said(text)[1] == ("patient", "Tired, sad, and alone.")


def test_a_column_for_each_side():
    rows = [(TALK[n][1], TALK[n + 1][1]) for n in range(0, len(TALK), 2)]
    assert said(delimited([("Question", "Answer"), *rows])) == EXPECTED
    assert said(json.dumps([{"question": question, "answer": answer} for question, answer in rows])) == EXPECTED


def test_a_role_column_gives_roles():
    rows = [({"Doctor": "Ines", "Patient": "Tom"}[role], role, text) for role, text in TALK]
    assert said(delimited([("name", "role", "text"), *rows])) == EXPECTED


def test_headings_in_another_language_are_no_turn():
    assert said(delimited([("Spreker", "Tekst"), *TALK], delimiter=";")) == EXPECTED


def test_a_number_in_a_workbook_reads_as_typed():
    assert said(workbook([("Speaker", "Text"), TALK[2], ("Patient", 5)]))[1] == ("patient", "5")


@pytest.mark.parametrize(
    "content",
    [
        delimited([("participant_id", "speaker", "text"), *((who, *row) for who in "78" for row in TALK)]),
        delimited([("ID", "dialogue"), *((who, "Doctor: How are you?\nPatient: I am tired.") for who in "78")]),
        json.dumps([{"id": who, "turns": records(TALK)} for who in "78"]),
        json.dumps({"p7": records(TALK), "p8": records(TALK)}),
        json.dumps([records(TALK), records(TALK)]),
        json.dumps([{"session_id": who, **record} for who in "78" for record in records(TALK)]),
        json.dumps([{"id": who, "transcript": "Doctor: How are you?\nPatient: I am tired."} for who in "78"]),
        workbook(TALK, TALK),
        zipped({"a.csv": delimited(TALK), "b.csv": delimited(TALK)}),
    ],
    ids=range(9),
)
def test_two_peoples_interviews_are_never_read_as_one(content):
    with pytest.raises(InputError, match=r"2 (interviews|conversations|sheets|transcripts)"):
        read(content)


def test_a_stray_cell_in_a_workbooks_far_corner_is_refused_at_once():
    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["Z400000"] = "x"
    book.save(file)
    with pytest.raises(InputError, match="cells"):
        read(file.getvalue())


def test_tracked_changes_read_as_accepted():
    runs = "<r><t>Patient: I have </t></r><del><r><delText>always</delText></r></del><ins><r><t>never</t></r></ins>"
    body = f"<p><r><t>Doctor: Any harm?</t></r></p><sdt><sdtContent><p>{runs}<r><t> cut.</t></r></p></sdtContent></sdt>"
    data = zipped({"word/document.xml": f"<document xmlns='w'><body>{body}</body></document>"})
    assert said(data)[1] == ("patient", "I have never cut.")


def test_a_word_heading_is_not_the_last_speakers_words():
    heading = "<p><pPr><pStyle val='Heading2'/></pPr><r><t>Suicidal thoughts</t></r></p>"
    first, second, third = (f"<p><r><t>{name}: {text}</t></r></p>" for name, text in TALK[2:5])
    data = zipped({"word/document.xml": f"<document xmlns='w'>{first}{second}{heading}{third}</document>"})
    assert said(data) == EXPECTED[2:5]


def test_old_teams_paragraphs_may_be_separate():
    paragraphs = [part for n, (name, text) in enumerate(TALK) for part in (f"0:0:{n}.0 --> 0:0:{n}.9", name, text, "")]
    assert said(word(*paragraphs)) == EXPECTED


@pytest.mark.parametrize(
    "document",
    [
        {"transcription": [{"offsets": {"from": 1500, "to": 3000}, "text": " I wake early."}]},
        {"text": " I wake early.", "chunks": [{"timestamp": [1.5, None], "text": " I wake early."}]},
        {"segments": [{"start": 1.5, "text": "I wake early.", "words": [{"word": "I"}]}]},
        {"audio_duration": 9, "utterances": [{"speaker": "A", "start": 1500, "text": "I wake early."}]},
        {"results": {"utterances": [{"speaker": 0, "start": 1.5, "transcript": "I wake early."}]}},
        {"recognizedPhrases": [{"speaker": 1, "offsetInTicks": 15e6, "nBest": [{"display": "I wake early."}]}]},
        {"monologues": [{"speaker": 0, "elements": [{"value": "I wake", "ts": 1.5}, {"value": " early."}]}]},
        [{"role": "user", "time": "0:01.5", "content": [{"type": "text", "text": "I wake early."}]}],
    ],
)
def test_speech_recognisers_json(document):
    assert [(turn.text, turn.start) for turn in read(json.dumps(document)).turns] == [("I wake early.", 1.5)]


def test_a_segment_without_a_speaker_is_unknown_and_counted():
    segments = records(TALK)
    del segments[-1]["speaker"]
    transcript = read(json.dumps({"segments": segments}))
    assert (transcript.turns[-1].role, transcript.turns[-1].text) == ("unknown", "Yes")
    assert "1 turn with no speaker" in transcript.warnings[0]


def test_a_system_prompt_is_not_speech():
    transcript = read(json.dumps([{"role": "system", "content": "Be kind."}, *records(TALK, "role", "content")]))
    assert len(transcript.turns) == len(TALK)
    assert "1 system" in transcript.warnings[0]


def test_a_shown_transcript_can_be_corrected_and_read_back():
    shown = read(delimited([("speaker", "text"), ("A", "Well?"), ("B", "Tired."), ("C", "He is.")]), "B")
    assert read(shown.model_dump_json()).turns == shown.turns


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        ("WEBVTT\n", "holds no speech"),
        (DAIC, "holds no speech"),
        (b"RIFF\x24\0\0\0WAVEfmt ", "Transcribe it first"),
        (b"\0\0\0\x20ftypM4A ", "Transcribe it first"),
        (b"%PDF-1.7", "is a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as .docx"),
        (bytes(range(256)), "is not text"),
        (json.dumps(records(TALK))[:-30], "cut off"),
        (textgrid(TALK)[:-200], "incomplete TextGrid"),
        (word("Doctor: Hello")[:-50], "damaged"),
        ("Participant_ID,PHQ8_Score\n300,4\n", "sheet of labels"),
        ('{"schema": 1, "turns": [], "scales": []}', "own results"),
        (b"Patient: a" + b"a" * 20_000_000, "limit of 20 MB"),
        ("Doctor: Well?\nPatient: " + "no " * 200_001, "limit of 200,000 words"),
        (zipped({"visit.txt": b"Patient: I am tired.\n" * 1_000_000}), "limit of 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_what_cannot_be_read_gets_a_cause(content, message):
    with pytest.raises(InputError, match=f"^visit.*{message}"):
        read(content)
