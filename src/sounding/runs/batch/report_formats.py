"""The reports that a batch can write beside a result: where each goes, how it is made, and how damage shows."""

import json
from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple
from zipfile import is_zipfile

from sounding.assessment.result import Assessment
from sounding.reports.docx import render_docx
from sounding.reports.fhir import render_fhir
from sounding.reports.html import render_html
from sounding.reports.pdf import render_pdf
from sounding.reports.text import render_text

OUR_PAGE = b'<meta name="generator" content="Sounding">'


class ReportFormat(NamedTuple):
    """`is_whole` fails a file that was cut short or zeroed. It passes an earlier release's, and an edited note."""

    place: str
    render: Callable[[Assessment], bytes]
    is_whole: Callable[[bytes, Assessment], bool]


def _page(assessment: Assessment) -> bytes:
    return render_html(assessment).encode()


def _note(assessment: Assessment) -> bytes:
    return render_text(assessment).encode()


def _bundle(assessment: Assessment) -> bytes:
    return json.dumps(render_fhir(assessment), indent=1).encode()


def _page_is_whole(content: bytes, _: Assessment) -> bool:
    return OUR_PAGE in content[:500] and content.rstrip().endswith(b"</html>") and b"\0" not in content


def _pdf_is_whole(content: bytes, _: Assessment) -> bool:
    return content.startswith(b"%PDF") and content.rstrip().endswith(b"%%EOF")


def _document_is_whole(content: bytes, _: Assessment) -> bool:
    return is_zipfile(BytesIO(content))


def _note_is_whole(content: bytes, assessment: Assessment) -> bool:
    whole = _note(assessment)
    is_cut_short = len(content) < len(whole.rstrip()) and whole.startswith(content)
    return not is_cut_short and b"\0\0\0\0" not in content


def _bundle_is_whole(content: bytes, _: Assessment) -> bool:
    return is_json(content)


def is_json(content: bytes) -> bool:
    try:
        json.loads(content)
    except (ValueError, RecursionError):
        return False
    return True


FORMATS = {
    "html": ReportFormat("{}.html", _page, _page_is_whole),
    "pdf": ReportFormat("pdf/{}.pdf", render_pdf, _pdf_is_whole),
    "docx": ReportFormat("docx/{}.docx", render_docx, _document_is_whole),
    "note": ReportFormat("notes/{}.txt", _note, _note_is_whole),
    "fhir": ReportFormat("fhir/{}.json", _bundle, _bundle_is_whole),
}
