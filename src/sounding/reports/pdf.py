"""The report as a PDF, set by Typst. The template takes its content as JSON, so no text is ever read as markup."""

import json
from dataclasses import asdict
from pathlib import Path
from types import ModuleType

from sounding.assessment.result import Assessment
from sounding.errors import missing_extra
from sounding.interview.result import InterviewResult
from sounding.reports.evidence import Evidence, clock, speaker_name
from sounding.reports.filing import Filing
from sounding.reports.outline import outline

_TEMPLATE = Path(__file__).parent / "templates" / "report.typ"


def load_typst() -> ModuleType:
    try:
        import typst
    except ImportError:
        raise missing_extra("pdf", "A PDF") from None
    return typst


def render_pdf(
    assessment: Assessment,
    interview: InterviewResult | None = None,
    *,
    signed_by: str | None = None,
    filing: Filing | None = None,
) -> bytes:
    evidence = Evidence(assessment.transcript)
    content = asdict(outline(assessment, interview, signed_by, evidence, filing))
    content["turns"] = [
        {
            "speaker": speaker_name(turn),
            "role": turn.role,
            "time": clock(turn.start),
            "stretches": [asdict(stretch) for stretch in evidence.stretches(index)],
        }
        for index, turn in enumerate(assessment.turns)
    ]
    pdf: bytes = load_typst().compile(str(_TEMPLATE), sys_inputs={"report": json.dumps(content)})
    return pdf
