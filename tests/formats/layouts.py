"""One conversation, written out in each layout."""

import csv
import io
import json
import zipfile
from html import escape

from sounding.formats.load import read_transcript

TALK = [
    ("Doctor", "How has the week gone?"),
    ("Patient", "Slowly; I lie awake until 2:15, and René says I’m “useless” & worse."),
    ("Doctor", "On how many nights?"),
    ("Patient", "5"),
    ("Doctor", "Any good days?"),
    ("Patient", "None"),
    ("Doctor", "What do you tell yourself?"),
    ("Patient", "\"Get up, I say, and I don't."),
    ("Doctor", "Do you ever wish you were dead?"),
    ("Patient", "Yes"),
]
EXPECTED = [({"Doctor": "interviewer", "Patient": "patient"}[name], text) for name, text in TALK]


def read(content, patient=None, name="visit"):
    return read_transcript(content.encode() if isinstance(content, str) else content, name, patient)


def said(content, patient=None):
    return [(turn.role, turn.text) for turn in read(content, patient).turns]


def clock(second):
    return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"


def each(pattern, talk):
    return "".join(
        pattern.format(
            n=n + 1, name=name, text=text, escaped=escape(text), t=clock(n * 5), end=clock(n * 5 + 4), s=n * 5
        )
        for n, (name, text) in enumerate(talk)
    )


def delimited(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, lineterminator="\n", **dialect).writerows(rows)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def word(*blocks):
    import docx

    document = docx.Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        table = document.add_table(0, len(block[0]))
        for row in block:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def workbook(*sheets):
    import openpyxl

    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def textgrid(talk, only=None, short=False):
    names = [only] if only else list(dict.fromkeys(name for name, _ in talk))
    lines = ["xmin = 0", "xmax = 9999", "tiers? <exists>", f"size = {len(names)}", "item []:"]
    for number, tier in enumerate(names, 1):
        lines += [f"item [{number}]:", 'class = "IntervalTier"', f'name = "{"Speaker" if only else tier}"']
        lines += ["xmin = 0", "xmax = 9999", f"intervals: size = {len(talk)}"]
        for n, (name, text) in enumerate(talk):
            words = text.replace('"', '""') if name == tier else ""
            lines += [f"intervals [{n + 1}]:", f"xmin = {n * 5}", f"xmax = {n * 5 + 5}", f'text = "{words}"']
    if short:
        lines = [line.split(" = ", 1)[-1].removeprefix("tiers? ") for line in lines if not line.endswith("]:")]
    return 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n' + "\n".join(lines) + "\n"


def aws(talk, by):
    items, segments, channels = [], [], {}
    for n, (name, text) in enumerate(talk):
        segments.append({"start_time": f"{n * 100}.0", "end_time": f"{n * 100 + 90}.0", "speaker_label": name})
        for at, token in enumerate(text.split()):
            word_ = token.rstrip("?.,") or token
            times = {"start_time": f"{n * 100 + at / 2}", "end_time": f"{n * 100 + at / 2 + 0.4}"}
            new = [{**times, "type": "pronunciation", "alternatives": [{"content": word_}]}]
            new += [{"type": "punctuation", "alternatives": [{"content": mark}]} for mark in token[len(word_) :]]
            items += new
            channels.setdefault(name, []).extend(new)
    labels = {
        "speaker_labels": {"segments": segments},
        "channel_labels": {"channels": [{"channel_label": name, "items": own} for name, own in channels.items()]},
    }
    return json.dumps({"results": {"transcripts": [{"transcript": "…"}], "items": items, by: labels[by]}})


def records(talk, speaker="speaker", text="text"):
    return [{speaker: name, text: words, "start": n * 5} for n, (name, words) in enumerate(talk)]


TEXT_LAYOUTS = {
    "typed": lambda talk: each("{name}: {text}\n", talk),
    "markdown": lambda talk: "# Visit\n\n" + each("**{name}:** {text}\n\n", talk),
    "otter": lambda talk: each("{name}  {t}  \n{text}\n\n", talk) + "Transcribed by https://otter.ai\n",
    "rev": lambda talk: each("{name} ({t}):\n{text}\n\n", talk),
    "zoom captions": lambda talk: each("[{name}] {t}\n{text}\n\n", talk),
    "zoom": lambda talk: "WEBVTT\n\n" + each("{n}\n{t}.000 --> {end}.000\n{name}: {text}\n\n", talk),
    "teams": lambda talk: "WEBVTT\n\n" + each("{t}.000 --> {end}.000\n<v {name}>{escaped}</v>\n\n", talk),
    "old teams": lambda talk: each("{t}.0 --> {end}.0\n{name}\n{text}\n", talk),
    "srt": lambda talk: each("{n}\n{t},000 --> {end},000\n[{name}]: {text}\n\n", talk),
    "sbv": lambda talk: each("{t}.000,{end}.000\n>> {name}: {text}\n\n", talk),
    "daic-woz": lambda talk: "start_time\tstop_time\tspeaker\tvalue\n" + each("{s}.0\t{s}.9\t{name}\t{text}\n", talk),
    "csv": lambda talk: delimited([("Speaker", "Text"), *talk]),
    "csv, all quoted": lambda talk: delimited([("Speaker", "Text"), *talk], quoting=csv.QUOTE_ALL),
    "csv, unquoted": lambda talk: "speaker,text,confidence\n" + each("{name},{text},0.9\n", talk),
    "csv, no header": lambda talk: delimited(talk),
    "csv, text first": lambda talk: delimited(
        [("n", "Utterance", "Who"), *((n, t, s) for n, (s, t) in enumerate(talk))]
    ),
    "semicolons": lambda talk: "sep=;\nVisit 2;\n;\n" + delimited([("SPEAKER", "TEXT"), *talk], delimiter=";"),
    "markdown table": lambda talk: "| Speaker | Text |\n|---|---|\n" + each("| {name} | {text} |\n", talk),
    "textgrid": textgrid,
    "short textgrid": lambda talk: textgrid(talk, short=True),
    "whisperx": lambda talk: json.dumps({"segments": records(talk), "word_segments": [{"word": "How"}]}, indent=1),
    "chat": lambda talk: json.dumps({"messages": records(talk, "role", "content")}),
    "json lines": lambda talk: "\n".join(map(json.dumps, records(talk))),
    "json sentences": lambda talk: json.dumps([{"speaker": name, "dialogue": text.split()} for name, text in talk]),
    "json sides": lambda talk: json.dumps([{name: text} for name, text in talk]),
    "json pairs": json.dumps,
    "aws speakers": lambda talk: aws(talk, "speaker_labels"),
    "aws channels": lambda talk: aws(talk, "channel_labels"),
}
PACKED_LAYOUTS = {
    "word": lambda talk: word("Visit 2", *(f"{name}: {text}" for name, text in talk)),
    "word, teams": lambda talk: word(
        "Visit-20260314_103000-Meeting Recording",
        "14 March 2026, 10:30am",
        "4m 2s",
        "Doctor started transcription",
        *(f"\n{name}   {n}:04\n{text}" for n, (name, text) in enumerate(talk)),
        "Doctor stopped transcription",
    ),
    "word table": lambda talk: word("Visit 2", [("Date", "14 March"), ("Patient", "Tom Abara")], talk),
    "word table with header": lambda talk: word([("Time", "Speaker", "Text"), *(("0:04", *row) for row in talk)]),
    "word table and paragraphs": lambda talk: word(talk[:4], *(f"{name}: {text}" for name, text in talk[4:])),
    "workbook": lambda talk: workbook([("Visit 2",), (), (None, "Speaker", "Text"), *((None, *row) for row in talk)]),
    "workbook, no header": workbook,
    "workbook, one column": lambda talk: workbook([(f"{name}: {text}",) for name, text in talk]),
    "zip": lambda talk: zipped({"a/visit.txt": each("{name}: {text}\n", talk), "a/visit.wav": b"RIFF\0\0\0\0WAVE"}),
    "odt": lambda talk: zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<d xmlns='text'>{each('<p><span>{name}:</span><s/>{escaped}</p>', talk)}</d>",
        }
    ),
    "rtf": lambda talk: (
        "{\\rtf1\\ansi\\ansicpg1252{\\fonttbl\\f0 Helvetica;}\n"
        + "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in each("{{\\b {name}:}} {text}\\par\n", talk))
        + "}"
    ).encode(),
}
