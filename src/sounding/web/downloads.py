"""Responses that a browser saves as a file."""

from collections.abc import Sequence

from starlette.responses import Response

from sounding.reports.spreadsheet import Cell, render_csv


class CsvResponse(Response):
    media_type = "text/csv"


def download_csv(name: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Response:
    return download(name, CsvResponse.media_type, render_csv(header, rows))


def download(name: str, media_type: str, content: bytes) -> Response:
    """`name` is made of ids alone, so that no patient's name reaches a header or a downloads list."""
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
