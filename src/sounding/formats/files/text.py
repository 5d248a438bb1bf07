"""A file's text, with one kind of line end and of space, and nothing invisible."""

import re

from sounding.decoding import decode
from sounding.formats.limits import MAX_LINES, check_count
from sounding.formats.speech import NotATranscriptError, counted

_SAMPLE_CHARACTERS = 65_536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\u202a-\u202e\u2066-\u2069]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]|(?<![\x0b\n])\x0b(?![\x0b\n])")
_ODD_SPACE = re.compile("[\x0b\x0c\u00a0\u2000-\u200a\u202f\u3000]")
_LONG_GAP = re.compile(" {40,}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNREADABLE = "\ufffd"
# TalkBank's transcripts put this control character around every time.
_TIME_BULLET = "\x15"


class NotTextError(NotATranscriptError):
    """The bytes are of no known kind."""


def read_text(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding was a guess or it is damaged."""
    decoded = decode(data)
    text = _COLOUR_CODE.sub("", decoded.text)
    if _is_binary(text):
        raise NotTextError("is not text. Export the transcript as text, Word, VTT, SRT, CSV or JSON.")

    warnings = []
    if decoded.is_guess:
        warnings.append(
            f"The file is not Unicode, so its encoding was guessed to be {decoded.encoding}. "
            "If any letters look wrong, save it as UTF-8."
        )
    if damaged := text.count(_UNREADABLE):
        warnings.append(f"{counted(damaged, 'character')} could not be read. Export the file again as UTF-8.")
    if not text.isascii():
        from ftfy import fix_encoding

        # A UTF-8 file that Excel opened and saved again has "donâ€™t" for "don’t".
        text = fix_encoding(text)
    text = tidy(text)
    check_count(text.count("\n"), MAX_LINES, "lines")
    return _without_code_fence(text), warnings


def tidy(text: str) -> str:
    text = _LINE_END.sub("\n", text)
    text = _ODD_SPACE.sub(" ", text)
    text = _LONG_GAP.sub("    ", text)
    for unseen in (_COLOUR_CODE, _CONTROL, _INVISIBLE):
        text = unseen.sub("", text)
    return _SURROGATE.sub(_UNREADABLE, text)


def _is_binary(text: str) -> bool:
    """True if more than about 1 character in 30 is a control code. Four unreadable characters count as one."""
    sample = text[:_SAMPLE_CHARACTERS].rstrip("\x00\x1a").replace(_TIME_BULLET, "")
    odd = len(_CONTROL.findall(sample)) + sample.count(_UNREADABLE) / 4
    return odd > 2 + len(sample) / 30


def _without_code_fence(text: str) -> str:
    """Text that was copied from a chat or a Markdown page may be wrapped in ``` lines."""
    if fence := re.match(r"\s*```\w*\n", text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text
