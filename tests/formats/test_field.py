"""Shapes that meeting software, caption tools and data sets write, each in several forms."""

import json
import random
import textwrap

import pytest

from sounding.errors import InputError
from sounding.formats.discovery import find_in_bytes
from tests.formats.layouts import clock, delimited, read, word, workbook

ASKER, TELLER = "Ines Vogel", "Tom Abara"
LINES = [
    "How have the nights been for you since Easter?",
    "Long, I watch the clock until the birds start.",
    "Have you thought about ending your life at all?",
    "Yes, twice.",
    "Who is at home with you these days?",
    "Only the dog, since my daughter moved to Leeds.",
    "Do you still go to the swimming pool on Fridays?",
    "No, I gave that up when the cold came.",
]
TALK = [((ASKER, TELLER)[n % 2], text) for n, text in enumerate(LINES)]
ROWS = [(4.5 + 13 * n, name, text) for n, (name, text) in enumerate(TALK)]
GROUPED = ROWS[::2] + ROWS[1::2]


def spoken(content):
    return [(turn.speaker, turn.text) for turn in read(content).turns]


def warnings(content, patient=TELLER):
    return " ".join(read(content, patient).warnings)


def cues(texts, ids=None, vtt=False, step=1):
    blocks = [
        f"{ids[n] if ids else n + 1}\n{clock(n * step)}.000 --> {clock(n * step)}.900\n{text}\n"
        for n, text in enumerate(texts)
    ]
    return "\n".join(["WEBVTT\n", *blocks] if vtt else blocks)


def records(rows, *keys):
    return [dict(zip(keys, row, strict=True)) for row in rows]


def side(name):
    return [{"start": start, "text": text} for start, speaker, text in ROWS if speaker == name]


OUT_OF_ORDER = {
    "by speaker": delimited([("start", "speaker", "text"), *GROUPED]),
    "patient first": delimited([("start", "speaker", "text"), *ROWS[1::2], *ROWS[::2]], delimiter=";"),
    "newest first": delimited([("time", "speaker", "text"), *ROWS[::-1]]),
    "by text": delimited([("start", "speaker", "text"), *sorted(ROWS, key=lambda row: row[2])]),
    "times as text": delimited([("start", "speaker", "text"), *sorted(ROWS, key=lambda row: str(row[0]))]),
    "one row added later": delimited([("start", "speaker", "text"), *ROWS[:3], *ROWS[4:], ROWS[3]]),
    "shuffled": json.dumps(records(random.Random(1).sample(ROWS, 8), "start", "speaker", "text")),
    "times of day": workbook(
        [("Time", "Who", "Text"), *((clock(50_000 + int(t)), *row) for t, *row in ROWS[1::2] + ROWS[::2])]
    ),
    "from and to": delimited([("speaker", "from", "to", "text"), *((n, t, t + 3, x) for t, n, x in GROUPED)]),
    "numbered turns": delimited([("turn", "speaker", "text"), *((int(t), n, x) for t, n, x in GROUPED)]),
    "wrapped records": json.dumps(
        {"Segments": [{"Transcript": record} for record in records(GROUPED, "BeginOffsetMillis", "party", "Content")]}
    ),
    "elan": delimited([(name, "", t, t + 5, 5.0, text) for t, name, text in GROUPED], delimiter="\t"),
    "elan with a header": delimited(
        [("Tier", "Begin Time - ss.msec", "Annotation"), *((name, t, text) for t, name, text in GROUPED)]
    ),
    "durations": json.dumps({"phrases": [{"channel": n, "offset": f"PT{t}S", "text": x} for t, n, x in GROUPED]}),
    "channel lists": json.dumps({"channels": [{"speaker": name, "segments": side(name)} for name in (ASKER, TELLER)]}),
    "google": json.dumps(
        {
            "results": [
                {"channelTag": name, "alternatives": [{"transcript": text, "words": [{"startTime": f"{t}s"}]}]}
                for t, name, text in GROUPED
            ]
        }
    ),
    "cues": "".join(f"{clock(int(t))}.0 --> {clock(int(t) + 5)}.0\n<v {n}>{x}\n\n" for t, n, x in GROUPED),
    "typed": "".join(f"[{clock(int(t))}] {name}: {text}\n" for t, name, text in GROUPED),
}


@pytest.mark.parametrize("shape", OUT_OF_ORDER)
def test_lines_are_put_in_time_order(shape):
    assert spoken(OUT_OF_ORDER[shape]) == TALK


def test_channels_without_names_are_numbered():
    document = {"results": {"channels": [{"alternatives": [{"words": side(name)}]} for name in (ASKER, TELLER)]}}
    assert spoken(json.dumps(document)) == [(str(n % 2), text) for n, text in enumerate(LINES)]


def test_speakers_on_the_words_of_one_channel():
    words = [{"word": one, "speaker": name} for name, text in TALK for one in text.split()]
    document = {"results": {"channels": [{"alternatives": [{"transcript": " ".join(LINES), "words": words}]}]}}
    assert spoken(json.dumps(document)) == TALK


@pytest.mark.parametrize(
    "times",
    [(0, 20, 40, 60, 1, 25, 45, 70), (0, 20, 40, 22, 80, 100, 120, 140), (3500, 3530, 3560, 3590, 5, 30, 60, 90)],
    ids=["a second recording", "a mistyped time", "minutes past the hour"],
)
def test_wrong_times_do_not_part_answers_from_questions(times):
    table = delimited([("start", "speaker", "text"), *((time, *row) for time, row in zip(times, TALK, strict=True))])
    assert spoken(table) == TALK
    assert "Time runs backwards" in warnings(table)


def test_a_twelve_hour_clock_passes_one():
    times = ["12:58:00", "12:58:30", "12:59:00", "12:59:30", "1:00:00", "1:00:30", "1:01:00", "1:01:30"]
    text = "".join(f"[{time}] {name}: {words}\n" for time, (name, words) in zip(times, TALK, strict=True))
    assert [turn.start for turn in read(text).turns] == list(range(0, 240, 30))


ROLES = [(("Doctor", "Patient")[n % 2], text) for n, text in enumerate(LINES)]
VISITS = {"K7": ROLES[:4], "K9": ROLES[4:]}


def cell(talk, pattern="{}: {}", between="\n"):
    return between.join(pattern.format(*turn) for turn in talk)


def each_visit(*arguments):
    return [(id_, cell(talk, *arguments)) for id_, talk in VISITS.items()]


EACH_TURN = [(id_, *turn) for id_, talk in VISITS.items() for turn in talk]
SEVERAL = {
    "a cell each": delimited([("consult_id", "src"), *each_visit()]),
    "brackets on one line": delimited([("encounter_id", "text"), *each_visit("[{}] {}", " ")], delimiter="\t"),
    "escaped breaks": delimited([("id", "conversation"), *each_visit("{}: {}", "\\n")], delimiter=";"),
    "beside a note": delimited([("site", "visit", "notes", "summary"), *(("A", *v, "Seen.") for v in each_visit())]),
    "with a patient's id": delimited([("participant_id", "transcript"), *each_visit()]),
    "a workbook's cells": workbook([("Visits, March",), (), ("Case", "Dialogue"), *each_visit()]),
    "a row a turn": delimited([("call_id", "speaker", "text"), *EACH_TURN]),
    "an unusual id": delimited([("dyadId", "speaker", "text"), *EACH_TURN]),
    "merged cells": workbook(
        [("Session", "Speaker", "Text"), *((i if n % 4 == 0 else None, s, t) for n, (i, s, t) in enumerate(EACH_TURN))]
    ),
    "interleaved": delimited([("session", "speaker", "text"), *(EACH_TURN[n] for n in (0, 4, 1, 5, 2, 6, 3, 7))]),
    "a clock that restarts": delimited(
        [("tape", "speaker", "text", "start"), *((*row, n % 4 * 9) for n, row in enumerate(EACH_TURN))]
    ),
    "labels in the text": delimited([("participant_id", "text"), *((i, f"{s}: {t}") for i, s, t in EACH_TURN)]),
    "questions and answers": delimited(
        [("patient_id", "Doctor", "Patient"), *((EACH_TURN[n][0], LINES[n], LINES[n + 1]) for n in range(0, 8, 2))]
    ),
    "json records": json.dumps(records(EACH_TURN, "conversation_id", "speaker", "text")),
    "json lines": "\n".join(map(json.dumps, records(each_visit(), "file", "src"))),
    "json by id": json.dumps({id_: records(talk, "speaker", "text") for id_, talk in VISITS.items()}),
    "json nested": json.dumps(
        {"data": [{"participant_id": i, "turns": records(talk, "role", "content")} for i, talk in VISITS.items()]}
    ),
}


def interviews(content, name="march.csv"):
    sources = find_in_bytes(content.encode() if isinstance(content, str) else content, name).sources
    return {source.id: [(turn.speaker, turn.text) for turn in source.load().turns] for source in sources}


@pytest.mark.parametrize("shape", SEVERAL)
def test_each_visit_in_a_file_is_its_own_interview(shape):
    assert interviews(SEVERAL[shape]) == VISITS


def test_visits_without_ids_are_numbered():
    assert list(interviews(delimited([("text",), *((text,) for _, text in each_visit())]))) == ["march_1", "march_2"]


def test_a_patient_and_a_visit_number_make_one_id():
    rows = [(who, visit, *turn) for who in ("K7", "K9") for visit in (1, 2) for turn in ROLES]
    table = delimited([("patient_id", "visit", "speaker", "text"), *rows])
    assert list(interviews(table)) == ["K7_1", "K7_2", "K9_1", "K9_2"]


def test_a_blank_visit_fails_alone_and_an_id_is_never_a_path():
    table = delimited([("id", "dialogue"), *each_visit(), ("../x", "")])
    *whole, blank = find_in_bytes(table.encode(), "march.csv").sources
    assert [source.name for source in whole] == ["march.csv#K7", "march.csv#K9"]
    assert blank.id == "_x"
    with pytest.raises(InputError, match="holds no speech"):
        blank.load()


@pytest.mark.parametrize("column", ["topic", "section_id", "question_id", "mood"])
def test_the_parts_of_one_interview_stay_together(column):
    assert spoken(delimited([(column, "speaker", "text"), *EACH_TURN])) == ROLES


PAIRS = [(LINES[n], LINES[n + 1]) for n in range(0, 8, 2)]


@pytest.mark.parametrize(
    "pattern",
    [
        "{a}: {q}\n{t}: {r}", "- {a}: {q}\n- {t}: {r}", "-{a}: {q}\n-{t}: {r}", ">> {a}: {q}\n>> {t}: {r}",
        "[{a}] {q}\n[{t}] {r}", "({a}) {q}\n({t}) {r}", "({a})\n{q}\n-\n \n({t})\n{r}", "[{a}]\n{q}\n[{t}]\n{r}",
        "{a}\n{q}\n{t}\n{r}", "{a}:\n{q}\n{t}:\n{r}", "{a}: {q} {t}: {r}", "({a}) {q} - ({t}) {r}",
        "<v {a}>{q}</v>\n<v {t}>{r}</v>", "<i>{a}: {q}</i><br>{t}: {r}",
    ],
)  # fmt: skip
@pytest.mark.parametrize("count", [1, 4])
def test_two_voices_in_one_cue(pattern, count):
    texts = [pattern.format(a=ASKER, t=TELLER, q=question, r=reply) for question, reply in PAIRS[:count]]
    assert spoken(cues(texts, vtt=True)) == TALK[: 2 * count]


@pytest.mark.parametrize("text", ["Ines: Any thoughts of dying?\n- Yes.", "<v Ines>Any thoughts of dying?</v>\nYes."])
def test_an_unnamed_second_voice_is_not_the_askers(text):
    assert spoken(cues([text], vtt=True)) == [("Ines", "Any thoughts of dying?"), ("unknown", "Yes.")]


def rolling(label, height, width=26):
    lines = [line for name, text in TALK for line in textwrap.wrap(label.format(name) + text, width)]
    return ["\n".join(lines[max(0, end - height) : end]) for end in range(1, len(lines) + 1)]


def growing(step):
    return [
        (name, " ".join(text.split()[:end]))
        for name, text in TALK
        for end in range(step, text.count(" ") + step + 1, step)
    ]


def lit(text):
    words = text.split()
    return [" ".join([*words[:n], f"<u>{words[n]}</u>", *words[n + 1 :]]) for n in range(len(words))]


REPEATING = {
    "two lines roll": cues(rolling(">> {}: ", 2)),
    "three lines roll": cues(rolling("{}: ", 3), vtt=True),
    "each roll is shown twice": cues([text for text in rolling("[{}] ", 2) for _ in range(2)]),
    "a window slides": cues(
        [f"<v {n}>{' '.join(t.split()[at : at + 5])}" for n, t in TALK for at in range(0, t.count(" "), 2)], vtt=True
    ),
    "cues grow": cues([f"{name}: {text}" for name, text in growing(1)]),
    "lines grow": "".join(f"{name}: {text}\n" for name, text in growing(3)),
    "drafts have full stops": "".join(
        f"[{name}] {clock(n)}\n{text if text in LINES else text + '.'}\n\n" for n, (name, text) in enumerate(growing(4))
    ),
    "a draft is corrected": "".join(
        f"{name}: {text if text in LINES else text.replace('clock', 'clog')}\n" for name, text in growing(3)
    ),
    "records grow": json.dumps(records(growing(2), "speaker", "text")),
    "words are lit": cues([f"[{name}]: {shown}" for name, text in TALK for shown in lit(text)]),
    "words are lit under a voice": cues([f"<v {name}>{shown}" for name, text in TALK for shown in lit(text)], vtt=True),
}


@pytest.mark.parametrize("shape", REPEATING)
def test_repeated_captions_are_read_once(shape):
    assert spoken(REPEATING[shape]) == TALK
    assert "read once" in warnings(REPEATING[shape])


def test_what_a_person_repeats_is_kept():
    talk = [*TALK, (TELLER, "I want it to stop."), (TELLER, "I want it to stop."), (ASKER, "No?"), (TELLER, "No.")]
    turns = spoken(cues([f"{name}: {text}" for name, text in talk]))
    assert " ".join(text for _, text in turns) == " ".join(text for _, text in talk)


def test_the_same_answer_to_many_questions_is_kept():
    table = delimited([("start", "speaker", "text"), *((n * 9, "Participant", "Not at all.") for n in range(8))])
    assert len(read(table).turns) == 8


WRAPPED = [line for name, text in TALK for line in textwrap.wrap(f"{name}: {text}", 34)]


def paged(header, lines=WRAPPED, length=5, number="{line}"):
    text = ""
    for page, first in enumerate(range(0, len(lines), length), 1):
        text += header.format(page=page)
        for n, line in enumerate(lines[first : first + length], 1):
            text += number.format(n=n, total=first + n, line=line) + "\n"
    return text


PAGED = {
    "title and page": paged("\nHarbour Sleep Project        Page {page}\n\n"),
    "page of pages": paged("Page {page} of 4 | Harbour Sleep Project\n"),
    "a dash": paged("\nInterview 12 - Page {page}\n\n"),
    "a labelled title": paged("\nParticipant: 0042      Page {page}\n\n"),
    "a bare number": paged("\nHarbour Sleep Project     {page}\n\n"),
    "number first": paged("\n{page}    Harbour Sleep Project\n\n"),
    "two lines": paged("\fHarbour sleep project\nConfidential\nPage {page}\n\n"),
    "a title alone": paged("\fHarbour Sleep Project\n\n"),
    "a number alone": paged("\n- {page} -\n\n"),
    "a title with a date": paged("\nAbara, 14 March 2026, p. {page}\n\n"),
    "lines of a page": paged("            Page {page}\n", number="{n:>2}   {line}"),
    "lines of the file": paged("", number="{total:03}\t{line}"),
    "a surname": paged("\nAbara - {page}\n\n"),
    "a number below a title": paged("\nStudy of sleep in older adults\n{page}\n\n"),
    "short pages": paged("\n", length=3, number="{n:02}  {line}"),
    "the right margin": paged("", number="{line:<40}{n:>3}"),
    "lines with dots": paged("", number="{total}. {line}"),
    "double spaced lines": paged("{page:04}\n", number="{n} {line}\n"),
    "every fifth line": "".join(f"{n if n % 5 == 0 else '':>3}  {line}\n" for n, line in enumerate(WRAPPED, 1)),
    "in word": word(*paged("Harbour Sleep Project\tPage {page}\n", number="{n}\t{line}").splitlines()),
}


@pytest.mark.parametrize("shape", PAGED)
def test_line_numbers_and_page_headers_are_not_speech(shape):
    assert spoken(PAGED[shape]) == TALK


@pytest.mark.parametrize("pattern", ["{}: {}\n", "{}:\n\n{}\n\n", "{}  0:07\n{}\n\n", "{}\n{}\n\n"])
@pytest.mark.parametrize(
    "answers",
    [("1", "2", "3", "4"), ("About 2", "About 3", "Page 4 upset me", "20 minutes"), ("Not Really",) * 4,
     ("2 hours", "Probably 3:30", "30 seconds", "Roughly 2 minutes 10 seconds")],
)  # fmt: skip
def test_answers_that_resemble_numbering_or_times_are_kept(pattern, answers):
    talk = [turn for n, answer in enumerate(answers) for turn in (TALK[2 * n], (TELLER, answer))]
    assert spoken("".join(pattern.format(*turn) for turn in talk)) == talk


def worded(second):
    minutes, rest = divmod(second, 60)
    return f"{minutes} minute{'s' * (minutes != 1)}" + f" {rest} seconds" * bool(rest)


@pytest.mark.parametrize(
    "pattern",
    [
        "{name} {worded}\n{text}\n\n", "{name}\n{worded}\n{text}\n", "{name} ({worded}): {text}\n",
        "[{m}m {s}s] {name}: {text}\n", "{name}\n{worded}{m}:{s:02}\n{name} {worded}\n{text}\n\n",
        "{initials}\n{name}\n\n{worded}{m}:{s:02}\n{name} {worded}\n{text}\n", "{name}\n{worded}{m}:{s:02}\n{text}\n\n",
        "{name} (14/03/2026, 09:{m:02}:{s:02})\n{text}\n\n", "{name} (3/14/26, 9:{m:02}:{s:02}\u202fPM)\n{text}\n\n",
        "{name}, March 14, 2026 at 9:{m:02}:{s:02} AM\n{text}\n\n",
        "{name} [2026-03-14 09:{m:02}:{s:02} UTC]: {text}\n",
        "{name} — Today at 9:{m:02}:{s:02} am\n{text}\n", "Sat 14 Mar 2026 09:{m:02}:{s:02} {name}: {text}\n",
        "{name} (2026-03-14T09:{m:02}:{s:02}Z)\n{text}\n\n", "{name}, 14.03.2026, 09:{m:02}:{s:02}\n{text}\n\n",
    ],
)  # fmt: skip
def test_headings_with_worded_times_or_dates(pattern):
    text = ""
    for n, (name, words) in enumerate(TALK):
        minutes, rest = divmod(20 * n, 60)
        initials = "".join(part[0] for part in name.split())
        text += pattern.format(name=name, initials=initials, text=words, worded=worded(20 * n), m=minutes, s=rest)
    assert spoken(text) == TALK
    assert read(text).turns[4].start == 80


@pytest.mark.parametrize(
    "pattern", ["{name}", '{n} "{name}" (55{n}01)', '"{name}"', "{n} {name}", "{name}-{n}", "{n}\n{name}", "{name}:"]
)
def test_a_cue_id_may_name_the_speaker(pattern):
    ids = [pattern.format(n=n, name=name) for n, (name, _) in enumerate(TALK, 1)]
    assert spoken(cues(LINES, ids, vtt=True)) == TALK


@pytest.mark.parametrize("pattern", ["Cue {}", "Chapter-{}", "intro{}"])
def test_other_cue_ids_name_nobody(pattern):
    ids = [pattern.format(n) for n in range(8)]
    assert spoken(cues([f"{name}: {text}" for name, text in TALK], ids, vtt=True)) == TALK


@pytest.mark.parametrize(
    "parts",
    [
        ("<v {name}>{name}: ", "<v {name}>[{time}]", "<v {name}>{text}"),
        ("<v {name}>{name}: [{time}] {text}",),
        ("<v {name}>[{time}] {name}: {text}",),
        ("{name}:", "(0:07)", "{text}"),
        ("[{name}]", "{text}"),
    ],
)
def test_a_name_or_time_in_a_cue_of_its_own_is_not_speech(parts):
    texts = [part.format(name=name, text=text, time="00:00:07") for name, text in TALK for part in parts]
    assert spoken(cues(texts, vtt=True)) == TALK


@pytest.mark.parametrize(
    "key", ["ParticipantId", "participant_name", "speakerIndex", "DisplayName", "user_id", "party"]
)
def test_a_speaker_field_may_have_many_names(key):
    assert spoken(json.dumps({"Transcript": records(ROWS, "BeginOffsetMillis", key, "Content")})) == TALK
    assert spoken(delimited([(key, "Content"), *TALK])) == TALK


def test_a_list_of_participants_gives_roles():
    people = records([("a1", "AGENT"), ("c1", "CUSTOMER")], "ParticipantId", "ParticipantRole")
    said = [{"ParticipantId": ("a1", "c1")[n % 2], "Content": text} for n, text in enumerate(LINES[2:4])]
    turns = read(json.dumps({"Participants": people, "Transcript": said})).turns
    assert [turn.role for turn in turns] == ["interviewer", "patient"]


def test_talkbank_speech_without_its_notation():
    transcript = read(
        "@UTF8\n@Begin\n@Participants:\tSUB Tom Participant,\n\tEXA Investigator\n@Comment:\tI checked this\n"
        "*EXA:\tany dark thoughts ? \x151500_3000\x15\n%mor:\tqn|any adj|dark\n\tn|thought-PL ?\n"
        "*SUB:\t&-um <I do> [//] I did (.) (be)cause\n\tof xxx &=sighs +... \x154000_9000\x15\n@End\n"
    )
    assert [(turn.role, turn.text, turn.start) for turn in transcript.turns] == [
        ("interviewer", "any dark thoughts?", 1.5),
        ("patient", "um I do I did because of [inaudible] [sighs].", 4),
    ]


def typed(talk):
    return "".join(f"{name}: {text}\n" for name, text in talk)


HELLO = [(ASKER, "Good morning, take a seat."), (TELLER, "Hello.")]
BYE = [(ASKER, "See you next month."), (TELLER, "Bye.")]


@pytest.mark.parametrize(
    ("talk", "doubt"),
    [
        ([*TALK, (TELLER, "Thank you for watching. " * 15)], "repeated"),
        (TALK * 3, "repeated"),
        ([*HELLO, *TALK[:2], *HELLO, *TALK[2:4], *HELLO, *TALK[4:]], "greet each other at 3 points"),
        ([*HELLO, *TALK[:4], *BYE, *HELLO, *TALK[4:]], "greet each other at 2 points"),
        ([(ASKER, " ".join(LINES[:4])), TALK[1], (ASKER, " ".join(LINES[6:]))], "both asks and answers"),
        (TALK[::2] + TALK[1::2], "come before the other's"),
        ([(name, f"{text} t=0:00:{n:02}") for n, (name, text) in enumerate(TALK)], "read as speech"),
    ],
)
def test_a_reading_that_looks_wrong_says_so(talk, doubt):
    assert doubt in warnings(typed(talk))


def test_an_ordinary_visit_raises_no_doubt():
    stem = "Over the last two weeks, how often have you been bothered by {}?"
    survey = [
        turn
        for symptom in ("poor sleep", "low mood", "tiredness", "worry", "poor appetite")
        for turn in ((ASKER, stem.format(symptom) + " I know it is hard to say."), (TELLER, "Not at all."))
    ]
    assert warnings(typed([*HELLO, *TALK, (ASKER, "Hello? Can you hear me?"), TALK[3], *survey, *BYE])) == ""
