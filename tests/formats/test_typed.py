"""Typed text, as little tables: what was written, and who said what."""

import pytest

from sounding.errors import InputError
from sounding.formats.load import read_transcript

TALK = [
    ("How has the week gone?", 0),
    ("Slowly. I lie awake until 2:15 and then I'm useless.", 1),
    ("On how many nights?", 0),
    ("5", 1),
    ("Do you ever wish you were dead?", 0),
    ("Yes", 1),
]
EXPECTED = [(("interviewer", "patient")[side], text) for text, side in TALK]
ROLES = ("Doctor", "Patient")
NAMES = ("Ines Vogel", "Tom Abara")


def written(pattern, names=ROLES):
    return "".join(
        pattern.format(name=names[side], text=text, n=n + 1, t=f"{n}:07", T=f"00:0{n}:07")
        for n, (text, side) in enumerate(TALK)
    )


def read(text, patient=None):
    return read_transcript(text.encode(), "visit.txt", patient)


def said(text, patient=None):
    return [(turn.role, turn.text) for turn in read(text, patient).turns]


UNTIMED = [
    "{name}: {text}\n", "{name}:{text}\n", "{name} : {text}\n\n", "{name}:\t{text}\n", "{name}：{text}\n",
    "  {name}:   {text}  \n", "{name}:\n{text}\n\n", "{name}:\n\n{text}\n\n", "{name}\n{text}\n\n", "{name}\n{text}\n",
    "[{name}] {text}\n", "[{name}]: {text}\n", "[{name}]\n{text}\n", "({name}) {text}\n", "<{name}> {text}\n",
    "{name} - {text}\n", "{name} – {text}\n", "{name}—{text}\n", "{name}> {text}\n", "{name}\t{text}\n",
    "{name}    {text}\n", "**{name}:** {text}\n\n", "**{name}**: {text}\n\n", "**{name}** {text}\n\n",
    "*{name}:* {text}\n", "__{name}__: {text}\n", "**{name}**\n{text}\n\n", "### {name}\n\n{text}\n\n",
    "- {name}: {text}\n", "- **{name}:** {text}\n", "> {name}: {text}\n>\n", ">> {name}: {text}\n",
    "{n}. {name}: {text}\n", "{n}\t{name}: {text}\n", "{n} {name}: {text}\n", "{name}: {text} ", '"{name}: {text}"\n',
    "{name}: {text}\n\n---\n\n", "{name} | {text}\n", "{name},{text}\n",
]  # fmt: skip
TIMED = [
    "[{T}] {name}: {text}\n", "{T} {name}: {text}\n", "{T} - {name}: {text}\n", "({t}) {name}: {text}\n",
    "{name} ({t}): {text}\n", "{name} [{T}]: {text}\n", "{name} {t}: {text}\n", "{name}: [{T}] {text}\n",
    "{name}: {T} {text}\n", "{name}  {t}  \n{text}\n\n", "{name} {t}\n{text}\n", "{name} ({t}):\n{text}\n\n",
    "{name} - {t}\n{text}\n\n", "{name} | {t}\n{text}\n\n", "[{name}] {T}\n{text}\n\n", "{T} {name}\n{text}\n\n",
    "{t} - {name}\n  {text}\n\n", "{name}\n{t}\n{text}\n\n", "{T}\n{name}: {text}\n", "{T}\n{name}\n{text}\n\n",
    "**{name}** ({t}): {text}\n\n", "**{name}** {t}\n{text}\n\n", "**[{T}] {name}:** {text}\n",
    "{T}\t{name}\t{text}\n", "{name}\t{T}\t{text}\n", "{name}   {t}   {text}\n", "{name} [{T}] {text}\n",
    "[{T} - 00:09:00] {name}: {text}\n", "[{T}.000 --> 00:09:00.000]  {name}: {text}\n", "[{T}] [{name}] {text}\n",
    "{T} From {name} to Everyone:\n\t{text}\n", "{name}: {text} #{T}-3#\n",
]  # fmt: skip


@pytest.mark.parametrize("names", [ROLES, NAMES, ("Speaker 1", "Speaker 2"), ("THERAPIST", "CLIENT")])
@pytest.mark.parametrize("pattern", UNTIMED + TIMED)
def test_every_way_of_labelling_gives_the_same_turns(pattern, names):
    assert said(written(pattern, names), names[1]) == EXPECTED
    assert {turn.speaker for turn in read(written(pattern, names)).turns} == set(names)


@pytest.mark.parametrize("pattern", TIMED[:-1])
def test_times_are_kept(pattern):
    assert read(written(pattern)).turns[2].start == 127


@pytest.mark.parametrize(
    "pattern", ["14/03/2026, 21:0{n} - {name}: {text}\n", "[3/14/26, 9:0{n}:00 PM] {name}: {text}\n"]
)
def test_chat_exports_count_from_the_first_message(pattern):
    transcript = read(written(pattern, NAMES), "Tom")
    assert [(turn.role, turn.text) for turn in transcript.turns] == EXPECTED
    assert transcript.turns[2].start == 120


@pytest.mark.parametrize(
    "names",
    [
        ("Q", "A"), ("I", "P"), ("I", "R"), ("T", "C"), ("D", "P"), ("Dr", "Pt"), ("interviewer", "participant"),
        ("Dr. Vogel", "Patient"), ("Ines (therapist)", "Tom (client)"), ("Interviewer", "P07"), ("Question", "Answer"),
        ("Ines", "Participant 12"), ("Psychiatrist", "Mr Abara"), ("Social worker", "Service user"), ("INT", "RES"),
        ("Dr. Vogel", "Ellie"), ("Clinician", "Subject"), ("Interviewer", "Respondent"), ("AI", "User"),
    ],
)  # fmt: skip
def test_labels_give_roles(names):
    assert said(written("{name}: {text}\n", names)) == EXPECTED


@pytest.mark.parametrize(
    "pattern", ["{name}. {text}\n", "{name}{n}: {text}\n", "{name}) {text}\n", "{name}.\t{text}\n"]
)
def test_questions_and_answers(pattern):
    assert said(written(pattern, ("Q", "A"))) == EXPECTED


@pytest.mark.parametrize(
    "names", [("ines", "tom"), ("1", "2"), ("A", "B"), ("张医生", "小李"), ("Vogel, Ines", "Abara, Tom")]
)
def test_any_two_names_take_turns(names):
    assert said(written("{name}: {text}\n", names), names[1]) == EXPECTED


@pytest.mark.parametrize(
    "heading",
    [
        "Follow-up visit\n", "# Visit 2\n\n", "Transcript: second visit\nDate: 14 March 2026\nTime: 10:30\n\n",
        "Patient: Tom Abara\nDoctor: Ines Vogel\n\n", "Patient: T.A.\nDOB: 01/02/1980\nDoctor: Dr. Vogel\n-----\n",
        "Participant ID: 0042\nInterviewer: IV\nLocation: Room 4\n", "---\ntitle: Visit\ndate: 2026-03-14\n---\n",
        "INTERVIEW, PART I\n=================\n", "Subject: Follow-up on sleep\nDate: 14 March\n\n",
        "Mood Study: Wave Two\nMarch 14, 2026 10:30 AM\n\n", "Patient: 0042\n\n", "Key: I = interviewer, P = patient\n",
        "Patient: Tom Abara, 44, male\nReason for visit: poor sleep\n\n", "Patient: 44-year-old man\nDate: today\n\n",
        "Reason for referral: Low mood since March.\nSetting: Outpatient clinic.\n\n",
    ],
)  # fmt: skip
def test_headings_are_not_speech(heading):
    assert said(heading + written("{name}: {text}\n")) == EXPECTED


@pytest.mark.parametrize(
    "heading",
    [
        "Second visit\nSat, Mar 14, 2026 10:30AM • 12:41\n\n"
        "SUMMARY KEYWORDS\nweek, nights\n\nSPEAKERS\nInes Vogel, Tom Abara\n\n",
        "Check-in with Tom-20260314_103000-Meeting Recording\nMarch 14, 2026, 10:30AM\n12m 41s\n\n",
    ],
)
def test_export_headings_are_not_speech(heading):
    assert said(heading + written("{name}  {t}\n{text}\n\n", NAMES), "Tom") == EXPECTED


@pytest.mark.parametrize("names", [NAMES, ("IV", "TA"), ("Dr Vogel", "Tom")])
def test_a_cast_list_gives_roles(names):
    transcript = read("Interviewer: Dr Ines Vogel\nPatient: Tom Abara\n\n" + written("{name}: {text}\n", names))
    assert [(turn.role, turn.text) for turn in transcript.turns] == EXPECTED
    assert not transcript.warnings


@pytest.mark.parametrize("opening", ["Hello", "Good Morning", "Tired", "Tom Abara.", "3", "Come In", "HELP ME PLEASE"])
def test_a_short_first_turn_is_speech(opening):
    assert said(f"Patient: {opening}\n" + written("{name}: {text}\n")) == [("patient", opening), *EXPECTED]


@pytest.mark.parametrize("footer", ["[End of recording]", "\nEND OF TRANSCRIPT", "Page 1 of 1", "--- END ---"])
def test_footers_are_not_speech(footer):
    assert said(written("{name}: {text}\n") + footer) == EXPECTED


@pytest.mark.parametrize(
    "line",
    [
        "Two things: the rent and my back.", "Monday: no sleep at all.", "Honestly: I gave up.",
        "Note: I stopped them.",
        "10:30 is when I get up.", "3:30", "About 4:15", "[sighs] It never ends.", "[Long pause]", "(crying)",
        "https://example.org/sleep is what I read.", "doctor: no more pills.", "Plan: take them all on Friday.",
        "- no appetite", "1. the rent", "Tom - that's my son - left.", "My doctor said: rest.", "The end.", "None",
        "Sertraline: 50 mg.", "I joined the meeting", "Mother and I fell out: badly.", "#1 worry is money.",
    ],
)  # fmt: skip
@pytest.mark.parametrize("pattern", ["{name}: {text}\n", "{name}  {t}\n{text}\n", "[{name}] {text}\n"])
def test_a_wrapped_line_stays_with_its_speaker(pattern, line):
    text = written(pattern).replace("useless.\n", f"useless, as I told my\n{line}\n")
    assert said(text)[1] == ("patient", f"{TALK[1][0][:-1]}, as I told my {line}")


@pytest.mark.parametrize("answer", ["3:30", "About 3:30", "Never", "Doctor Vogel: she said so.", "Around 11:00 pm"])
@pytest.mark.parametrize("pattern", ["{name}: {text}\n", "{name}  {t}\n{text}\n\n", "[{name}] {T}\n{text}\n\n"])
def test_an_answer_is_not_a_label_or_a_time(pattern, answer):
    assert said(written(pattern).replace("5\n", f"{answer}\n"))[3] == ("patient", answer)


@pytest.mark.parametrize("name", ["Mother", "Patient's wife", "Guest_family", "Maria", "Interpreter", "Mrs. Abara"])
def test_a_third_speaker_is_not_the_patient(name):
    text = written("{name}: {text}\n").replace("Patient: 5\n", f"Patient: 5\n{name}: More like seven.\n")
    assert said(text)[3:5] == [("patient", "5"), ("other", "More like seven.")]


def test_labels_may_slip_in_case_and_form():
    text = "Doctor: Sleeping?\npatient: no\nDOCTOR : Eating?\nPatient; a bit\n"
    text += "Doctor: Crying?\nPatient - daily\nDr: Alone?\nPt: yes"
    assert [role for role, _ in said(text)] == ["interviewer", "patient"] * 4


def test_a_misspelt_label_is_not_lost_on_the_interviewer():
    transcript = read(written("{name}: {text}\n").replace("Patient: Yes", "Pateint: Yes"))
    assert (transcript.turns[-1].role, transcript.turns[-1].text) == ("patient", "Yes")
    assert "Pateint" in transcript.warnings[0]


def test_an_unlabelled_answer_is_not_given_to_the_asker():
    assert said(written("{name}: {text}\n").replace("Patient: Yes", "Yes"))[-1] == ("unknown", "Yes")


def test_a_clinicians_note_is_not_the_patients_speech():
    turns = said(written("{name}: {text}\n") + "\nNotes: tearful, poor eye contact.\n")
    assert turns == [*EXPECTED, ("unknown", "Notes: tearful, poor eye contact.")]


def test_section_headings_are_left_out_and_counted():
    transcript = read(written("{name}: {text}\n").replace("Doctor: Do", "\n## Risk\n\nDoctor: Do"))
    assert [(turn.role, turn.text) for turn in transcript.turns] == EXPECTED
    assert "1 heading" in transcript.warnings[0]


def test_speech_above_the_first_label_is_kept():
    assert said("I can't go on like this.\n" + written("{name}: {text}\n"))[0] == (
        "unknown",
        "I can't go on like this.",
    )


def test_a_lost_line_break_is_mended_aloud():
    transcript = read(written("{name}: {text}\n").replace("dead?\n", "dead? "))
    assert [(turn.role, turn.text) for turn in transcript.turns] == EXPECTED
    assert transcript.warnings


def test_unlabelled_speech_needs_the_users_word():
    text = "I haven't slept since my shift changed.\nI feel flat."
    assert {role for role, _ in said(text)} == {"unknown"}
    assert {role for role, _ in said(text, "unknown")} == {"patient"}


@pytest.mark.parametrize(
    "text",
    [
        "Permission is granted to copy this work.\nWarranty: none.\n",
        "Protocol\n\nAim: to measure sleep.\nDesign: cohort.\nParticipants: adults.\nContact: the study office.\n",
        "To do\n- ring site B\n- upload the recordings\n",
        "Consent form\n\nDo you agree?\n\nParticipant: ________\nResearcher: ________\nDate: ____\n",
    ],
)
def test_paperwork_is_no_transcript(text):
    with pytest.raises(InputError, match=r"visit\.txt: has no speaker labels"):
        read(text)


@pytest.mark.parametrize("label", ["Doctor (to patient)", "Doctor to patient", "DOCTOR.", "Doctor (gently)"])
def test_an_aside_does_not_change_a_role(label):
    text = written("{name}: {text}\n").replace("Doctor: On", f"{label}: On")
    assert [role for role, _ in said(text)] == [role for role, _ in EXPECTED]


def test_an_aside_stays_with_the_words():
    text = written("{name}: {text}\n", NAMES).replace("Abara: Yes", "Abara (looking at his mother): Yes")
    assert said(text, "Tom")[-1] == ("patient", "(looking at his mother) Yes")


@pytest.mark.parametrize(
    ("full", "short"),
    [
        (("Ines (interviewer)", "Tom (patient)"), ("Ines", "Tom")),
        (("Interviewer (I)", "Participant (P)"), ("I", "P")),
        (("Interviewer", "Respondent"), ("I", "R")),
        (("Dr Ines Vogel (IV)", "Tom Abara (TA)"), ("IV", "TA")),
        (("Dr Ines Vogel", "Tom Abara"), ("Ines", "Tom")),
    ],
)
def test_a_name_given_in_full_once_is_the_same_person(full, short):
    lines = written("{name}: {text}\n", full).splitlines()[:2] + written("{name}: {text}\n", short).splitlines()[2:]
    transcript = read("\n".join(lines))
    assert [(turn.role, turn.text) for turn in transcript.turns] == EXPECTED
    assert len({turn.speaker for turn in transcript.turns}) == 2


@pytest.mark.parametrize("names", [("Them", "You"), ("The doctor", "The patient"), ("Speaker No. 1", "Speaker No. 2")])
def test_unlikely_names_that_take_turns_are_speakers(names):
    assert said(written("{name}: {text}\n", names), names[1]) == EXPECTED


@pytest.mark.parametrize("line", ["end of the session.", "Then Bob left the meeting", "patient", "Doctor - I give up."])
def test_speech_that_resembles_furniture_is_kept(line):
    assert said(written("{name}: {text}\n").replace("5\n", f"5\n{line}\n"))[3] == ("patient", f"5 {line}")


def test_a_list_of_speakers_is_no_table():
    assert said("SPEAKERS\nInterviewer, Participant\n\n" + written("{name}  {t}\n{text}\n\n")) == EXPECTED


def test_the_end_of_a_sentence_is_no_part_of_a_name():
    text = written("{name}: {text}\n").replace("5\nDoctor:", "5, or\nSeven. Doctor:")
    assert said(text)[3:5] == [("patient", "5, or Seven."), EXPECTED[4]]
