"""Bytes to text. Every file that a person may have saved in an editor is decoded here."""

from typing import NamedTuple

# Unicode, and the code pages that Windows and Excel save. With more allowed, Mac Roman above all, short files in
# ordinary Windows-1252 are misread.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257",
    "cp932", "cp949", "gb18030", "big5",
)  # fmt: skip


class Decoded(NamedTuple):
    """Bytes that are not valid in `encoding` are U+FFFD in `text`."""

    text: str
    encoding: str

    @property
    def is_guess(self) -> bool:
        """Unicode and plain ASCII identify themselves. Any other encoding was chosen by letter frequencies."""
        return not self.encoding.startswith("utf") and not self.text.isascii()


def decode(data: bytes) -> Decoded:
    import chardet  # Imported here, so that commands which read no file start faster.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    return Decoded(data.decode(encoding, errors="replace"), encoding)
