"""Bytes to text, in whatever encoding a file was saved."""

import codecs
import re

from sounding.formats.limits import MAX_LINES, check_count
from sounding.formats.speech import NotATranscriptError, counted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 65_536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a-\u202e\u2066-\u2069]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]|(?<![\x0b\n])\x0b(?![\x0b\n])")
_ODD_SPACE = re.compile("[\x0b\x0c\u00a0\u2000-\u200a\u202f\u3000]")
_LONG_GAP = re.compile(" {40,}")
_UNDECODED = re.compile("[\udc80-\udcff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MISDECODED = re.compile("â€[^\x00-\x7f]|[ÃÂ][\u00a0-\u00bf]")
_NOT_ASCII = re.compile("[^\x00-\x7f]+")
# Where an English text's curly quotes and accented letters fall in each Western code page.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_PLAUSIBLE = re.compile(r"(?<=[A-Za-z])’(?=[a-z])|(?<!\w)[“‘£€]|[”…](?!\w)|[–—]|(?<=[A-Za-z])[àáâãäåçèéêëíîïñóôöøúüß]")


class NotTextError(NotATranscriptError):
    """The bytes are of no known kind."""


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, with plain line ends and spaces, and a warning if the encoding was in doubt."""
    warnings: list[str] = []
    if wide := _wide_encoding(data):
        text = data.decode(wide, errors="replace")
    else:
        text = _decode_narrow(data.removeprefix(codecs.BOM_UTF8), warnings)
    text = _COLOUR_CODE.sub("", text)
    sample = text[:_SAMPLE_BYTES].rstrip("\x00\x1a")
    if len(_CONTROL.findall(sample)) + sample.count("\ufffd") / 4 > 2 + len(sample) / 30:
        raise NotTextError("is not text. Export the transcript as text, Word, VTT, SRT, CSV or JSON.")
    if damaged := text.count("\ufffd"):
        warnings.append(f"{counted(damaged, 'character')} could not be read. Export the file again as UTF-8.")
    if _MISDECODED.search(text):
        text = _NOT_ASCII.sub(_repair, text)
    text = tidy(text)
    check_count(text.count("\n"), MAX_LINES, "lines")
    if fenced := re.match(r"\s*```\w*\n", text):
        text = text[fenced.end() :].rstrip().removesuffix("```")
    return text, warnings


def tidy(text: str) -> str:
    """One kind of line end and of space, and nothing invisible."""
    text = _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text))
    text = _LONG_GAP.sub("    ", text)
    return _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", _CONTROL.sub("", _COLOUR_CODE.sub("", text))))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:1024]
    zeros = tuple(head[offset::4].count(0) > len(head) / 8 for offset in range(4))
    return {
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
    }.get((zeros[0], zeros[1], zeros[2], zeros[3]))


def _decode_narrow(data: bytes, warnings: list[str]) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="surrogateescape")
    sample = text[:_SAMPLE_BYTES]
    foreign = sum(map(len, _NOT_ASCII.findall(sample)))
    stray = len(_UNDECODED.findall(sample))
    if foreign > 2 * stray:
        # UTF-8 into which a few Windows characters were pasted.
        return _UNDECODED.sub(lambda byte: bytes([ord(byte[0]) - 0xDC00]).decode("cp1252", "replace"), text)
    if foreign > len(sample) / 5:
        # Statistical detection is right for other scripts, but takes English with one accent for Baltic or Czech.
        from charset_normalizer import from_bytes

        if guess := from_bytes(data[:_SAMPLE_BYTES]).best():
            warnings.append(f"The encoding was guessed to be {guess.encoding}. If letters look wrong, save as UTF-8.")
            return data.decode(guess.encoding, errors="replace")
    head = data[:_SAMPLE_BYTES]
    best = max(_WESTERN, key=lambda encoding: len(_PLAUSIBLE.findall(head.decode(encoding, "replace"))))
    return data.decode(best, errors="replace")


def _repair(run: re.Match[str]) -> str:
    """Undo UTF-8 that was opened as Windows-1252 and saved again, which turns "don’t" into "donâ€™t"."""
    try:
        return b"".join(char.encode("latin-1" if char < "\u0100" else "cp1252") for char in run[0]).decode()
    except UnicodeError:
        return run[0]
