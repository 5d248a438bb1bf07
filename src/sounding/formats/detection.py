"""Choosing a reader by a file's content."""

import json
import re
from typing import IO

from sounding.formats.decoding import decode
from sounding.formats.limits import MAX_BYTES, check_size
from sounding.formats.signatures import refuse_foreign
from sounding.formats.speech import NotATranscriptError, Speech, Utterance
from sounding.formats.textgrid import is_textgrid, read_textgrid


def screen(file: IO[bytes], name: str, size: int) -> None:
    read_speech(file.read(MAX_BYTES + 1), name)


def read_speech(data: bytes, name: str) -> Speech:
    refuse_foreign(data)
    check_size(len(data))
    text, _ = decode(data)
    if is_textgrid(text):
        return read_textgrid(text, name)
    if re.match(r'\s*\[\s*\{\s*"speaker"', text):
        return Speech("json", [Utterance(str(row["speaker"]), " ".join(row["dialogue"])) for row in json.loads(text)])
    if text.startswith("start_time\t"):
        rows = [line.split("\t") for line in text.split("\n")[1:] if line]
        return Speech("daic-woz", [Utterance(row[2], row[3], float(row[0])) for row in rows])
    parts = re.split(r"(?m)^ *([A-Za-z][\w .]{0,30}):", text)
    if len(parts) < 3 or text.lstrip().startswith("{"):
        raise NotATranscriptError('has no speaker labels. Begin each turn with one, such as "Patient:".')
    return Speech("text", [Utterance(*pair) for pair in zip(parts[1::2], parts[2::2], strict=True)])
