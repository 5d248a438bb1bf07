"""The paragraphs and tables of Word and OpenDocument files."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sounding.errors import InputError
from sounding.formats.files.sheets import Rows
from sounding.formats.files.signatures import ZIP_ERRORS
from sounding.formats.files.text import tidy

# Deleted and moved-away text, comments, tab stops, and the second copy that Word keeps of each text box.
_UNSEEN = {"del", "moveFrom", "instrText", "Fallback", "pPr", "rPr", "tracked-changes", "annotation", "note"}
_CHARACTERS = {"br": "\n", "cr": "\n", "line-break": "\n", "tab": "\t", "s": "  ", "noBreakHyphen": "-"}


def read_blocks(data: bytes) -> list[str | Rows]:
    """Each paragraph's text and each table's rows, in order, as the document reads with its changes accepted.

    The XML is walked directly because python-docx leaves out tracked insertions, content controls and text boxes.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            part = min(name for name in archive.namelist() if name.startswith(("word/document", "content.xml")))
            return list(_blocks(ElementTree.fromstring(archive.read(part)), part == "content.xml"))
    except (*ZIP_ERRORS, ElementTree.ParseError, LookupError):
        raise InputError("is a damaged document. Open it in Word and save it again, or save it as text.") from None


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _blocks(parent: Element, is_odt: bool) -> Iterator[str | Rows]:
    for child in parent:
        if _name(child) in ("p", "h"):
            text = tidy("".join(_text(child, is_odt)))
            yield f"# {text}" if text.strip() and _is_heading(child) else text
        elif _name(child) in ("tbl", "table"):
            rows = _find(child, ("tr", "table-row"))
            yield [
                [tidy("".join(_text(cell, is_odt))).strip() for cell in _find(row, ("tc", "table-cell"))]
                for row in rows
            ]
        elif _name(child) not in _UNSEEN:
            yield from _blocks(child, is_odt)


def _is_heading(paragraph: Element) -> bool:
    styles = (style for element in paragraph.iterfind("{*}pPr/{*}pStyle") for style in element.attrib.values())
    return _name(paragraph) == "h" or any(style.startswith("Heading") for style in styles)


def _find(parent: Element, names: tuple[str, ...]) -> Iterator[Element]:
    for child in parent:
        if _name(child) in names:
            yield child
        else:
            yield from _find(child, names)


def _text(element: Element, is_odt: bool) -> Iterator[str]:
    if is_odt or _name(element) == "t":
        yield element.text or ""
    for child in element:
        if _name(child) not in _UNSEEN:
            yield "\n" if _name(child) == "p" else _CHARACTERS.get(_name(child), "")
            yield from _text(child, is_odt)
        if is_odt:
            yield child.tail or ""
