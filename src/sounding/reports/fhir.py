"""The assessment as a FHIR R4 bundle.

The LOINC codes stand for answers that a patient gave, so every resource is marked as derived by a machine, and
nothing that was guessed is given as a value.
"""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from sounding.assessment.result import Assessment, ItemScore, ScaleResult
from sounding.interview.result import InterviewResult
from sounding.reports.evidence import Evidence
from sounding.reports.fhir_ids import ResourceIds
from sounding.reports.filing import Filing
from sounding.reports.plain import one_line
from sounding.reports.risk import risk_view
from sounding.reports.scales import scale_view
from sounding.reports.text import quoted, render_text, risk_lines
from sounding.scale import Item, Scale

Resource = dict[str, Any]

_LOINC = "http://loinc.org"
_LOCAL = "urn:sounding:code"
_HL7 = "http://terminology.hl7.org/CodeSystem"
_MACHINE_DERIVED = {
    "system": f"{_HL7}/v3-ObservationValue",
    "code": "AIAST",
    "display": "Artificial Intelligence asserted",
}
_METHOD = "Derived by software from an interview transcript. The patient did not fill in a questionnaire."
# A scale has one list of answers, but LOINC gives this GAD-7 question another code and wording for a score of 2.
_OWN_ANSWERS = {("68509-9", "LA6570-1"): ("LA18938-3", "More days than not")}
_ABSENT = {
    "estimated": ("unknown", "Symptom affirmed, but the interview does not settle the score"),
    "not_discussed": ("not-asked", "Not discussed"),
    "failed": ("error", "Scoring failed"),
}


def render_fhir(
    assessment: Assessment,
    interview: InterviewResult | None = None,
    *,
    signed_by: str | None = None,
    interviewed: date | None = None,
    filing: Filing | None = None,
) -> Resource:
    """A collection that is preliminary until signed. The same assessment always gives the same bundle."""
    bundle = _Bundle(assessment, signed_by, filing.visit if filing else interviewed, filing)
    resources = [*bundle.parties(), bundle.risk(interview)]
    for result in assessment.scales:
        resources += bundle.scale(result)
    resources += [bundle.questionnaire(result.definition) for result in assessment.scales]
    resources += [bundle.severity(result) for result in assessment.scales if result.definition.bands]
    resources.append(bundle.document(interview))
    entries = [{"fullUrl": f"urn:uuid:{resource['id']}", "resource": resource} for resource in resources]
    created = assessment.provenance.created
    tidied: Resource = _tidy({"resourceType": "Bundle", "type": "collection", "timestamp": created, "entry": entries})
    return tidied


class _Bundle:
    def __init__(
        self, assessment: Assessment, signed_by: str | None, interviewed: date | None, filing: Filing | None
    ) -> None:
        self._filing = filing
        self._assessment, self._signed_by = assessment, signed_by
        self._interviewed = interviewed.isoformat() if interviewed else None
        self._evidence = Evidence(assessment.transcript)
        self._ids = ResourceIds(assessment)

    def parties(self) -> Iterator[Resource]:
        yield self._resource("Patient", "patient", **self._patient())
        name, version = {"name": "Sounding", "type": "model-name"}, {"value": self._assessment.provenance.version}
        yield self._resource("Device", "device", deviceName=[name], version=[version])

    def _patient(self) -> Resource:
        """Outside the clinic app, the transcript's id is all that is known of the patient."""
        filing = self._filing
        if filing is None:
            return {"identifier": [{"system": "urn:sounding:transcript", "value": self._assessment.id}]}
        identifiers: list[Resource] = [{"system": "urn:sounding:patient", "value": filing.patient_id}]
        if filing.record_number:
            kind = _concept(f"{_HL7}/v2-0203", "MR", "Medical record number")
            identifiers.append({"type": kind, "value": filing.record_number})
        return {"identifier": identifiers, "name": [{"text": filing.patient_name}]}

    def _status(self, draft: str, signed: str) -> str:
        """Resources differ in their words for a draft and a signed version, and share those for the rest."""
        filing = self._filing
        if filing and (filing.void or filing.cancelled):
            return "entered-in-error"
        if not self._signed_by:
            return draft
        return "amended" if filing and filing.amends else signed

    def document(self, interview: InterviewResult | None) -> Resource:
        """The whole note, as the text export gives it."""
        filing = self._filing
        text = render_text(self._assessment, interview, signed_by=self._signed_by, filing=filing)
        attachment = {"contentType": "text/plain; charset=utf-8", "data": b64encode(text.encode()).decode()}
        status = "superseded" if filing and (filing.replaced_by or filing.superseded_by) else "current"
        own_status = self._status("preliminary", "final")
        identifier = filing and {
            "system": "urn:sounding:assessment",
            "value": f"{filing.assessment_id}/{filing.version}",
        }
        return self._resource(
            "DocumentReference",
            "note",
            meta={"security": [_MACHINE_DERIVED]},
            masterIdentifier=identifier,
            status=own_status if own_status == "entered-in-error" else status,
            docStatus=own_status,
            type=_concept(_LOCAL, "note", "Interview assessment note"),
            subject=self._reference("patient"),
            date=self._issued(),
            author=[self._reference("device")],
            authenticator={"display": self._signed_by},
            description=" ".join(filing.notices) if filing else "",
            content=[{"attachment": attachment}],
            context={"period": {"start": self._interviewed}},
        )

    def _issued(self) -> str:
        if self._filing and self._filing.signed:
            return self._filing.signed.isoformat(timespec="seconds")
        return self._assessment.provenance.created

    def severity(self, result: ScaleResult) -> Resource:
        view = scale_view(result, self._evidence)
        value = {"valueCodeableConcept": {"text": view.headline}} if view.named else _absent("unknown", view.headline)
        code = _concept(_LOCAL, f"{result.id}-severity", f"{view.name} severity")
        return self._observation(f"{result.id}/severity", code, [view.summary, view.screen], **value)

    def risk(self, interview: InterviewResult | None) -> Resource:
        risk = risk_view(self._assessment, self._evidence, interview)
        value: Resource = {
            "valueCodeableConcept": _concept(_LOCAL, "alert" if risk.alerts else "no-alert", risk.headline)
        }
        if risk.state == "failed":
            value = _absent("error", risk.headline)
        if risk.alerts:
            level = ("AA", "Critical abnormal") if risk.alerts[0].urgent else ("A", "Abnormal")
            value["interpretation"] = [_concept(f"{_HL7}/v3-ObservationInterpretation", *level)]
        code = _concept(_LOCAL, "risk-screen", "Automated risk screen of an interview transcript")
        return self._observation("risk", code, risk_lines(risk), **value)

    def scale(self, result: ScaleResult) -> Iterator[Resource]:
        scale, response = result.definition, f"{result.id}/response"
        pairs = list(zip(scale.items, result.items, strict=True))
        yield self._resource(
            "QuestionnaireResponse",
            response,
            meta={"security": [_MACHINE_DERIVED]},
            questionnaire=_form_url(scale),
            status=self._status("in-progress", "completed"),
            subject=self._reference("patient"),
            authored=self._assessment.provenance.created,
            author=self._reference("device"),
            item=[_response_item(scale, item, score) for item, score in pairs],
        )
        derived = [self._reference(response)]
        members = [f"{scale.id}/item/{item.id}" for item in scale.items]
        for name, (item, score) in zip(members, pairs, strict=True):
            code = _code(item.loinc, f"{scale.id}-{item.id}", item.text)
            check = "Low confidence: check this against the transcript." if score.needs_review else ""
            notes = [score.reason, check, quoted(self._evidence.cite(score.quotes))]
            yield self._observation(name, code, notes, derivedFrom=derived, **_value(scale, item, score))
        if all(score.status == "rated" for score in result.items):
            members.append(f"{scale.id}/total")
            code = _code(scale.loinc_total, f"{scale.id}-total", f"{scale.name} total score")
            total = {
                "value": result.total.low,
                "unit": "score",
                "system": "http://unitsofmeasure.org",
                "code": "{score}",
            }
            yield self._observation(members[-1], code, [], derivedFrom=derived, valueQuantity=total)
            remark = ""
        else:
            remark = (
                f"No total, since some items are not rated. The items allow {result.total.low} to {result.total.high}."
            )
        panel = _code(scale.loinc_panel, scale.id, scale.name)
        references = [self._reference(member) for member in members]
        yield self._observation(f"{scale.id}/panel", panel, [remark, scale.notice], hasMember=references)

    def questionnaire(self, scale: Scale) -> Resource:
        """The form that the response answers. LOINC's own form has other linkIds, so the bundle carries ours."""
        return self._resource(
            "Questionnaire",
            f"{scale.id}/questionnaire",
            url=_form_url(scale),
            version=scale.fingerprint,
            title=scale.name,
            status="active",
            copyright=scale.notice,
            code=_loinc_codings(scale.loinc_panel),
            item=[_form_item(scale, item) for item in scale.items],
        )

    def _observation(self, name: str, code: Resource, notes: Iterable[str], **fields: Any) -> Resource:
        return self._resource(
            "Observation",
            name,
            meta={"security": [_MACHINE_DERIVED]},
            status=self._status("preliminary", "final"),
            category=[_concept(f"{_HL7}/observation-category", "survey", "Survey")],
            code=code,
            subject=self._reference("patient"),
            effectiveDateTime=self._interviewed,
            issued=self._issued(),
            performer=[{"display": self._signed_by}],
            method={"text": _METHOD},
            device=self._reference("device"),
            note=[{"text": note} for note in notes],
            **fields,
        )

    def _resource(self, kind: str, name: str, /, **fields: Any) -> Resource:
        return {"resourceType": kind, "id": self._ids.of(name), **fields}

    def _reference(self, name: str) -> Resource:
        return {"reference": f"urn:uuid:{self._ids.of(name)}"}


def _concept(system: str, code: str, text: str) -> Resource:
    return {"coding": [{"system": system, "code": code}], "text": text}


def _code(loinc: str | None, local: str, text: str) -> Resource:
    return _concept(_LOINC, loinc, text) if loinc else _concept(_LOCAL, local, text)


def _absent(code: str, text: str) -> Resource:
    return {"dataAbsentReason": _concept(f"{_HL7}/data-absent-reason", code, text)}


def _answer(scale: Scale, item: Item, score: int) -> Resource | None:
    code = scale.loinc_answers.get(score)
    if code is None:
        return None
    code, display = _OWN_ANSWERS.get((item.loinc or "", code), (code, item.anchors.get(score, "")))
    return {"system": _LOINC, "code": code, "display": display}


def _value(scale: Scale, item: Item, score: ItemScore) -> Resource:
    if score.status != "rated" or score.score is None:
        return _absent(*_ABSENT[score.status])
    answer = _answer(scale, item, score.score)
    return {"valueCodeableConcept": {"coding": [answer]}} if answer else {"valueInteger": score.score}


def _form_url(scale: Scale) -> str:
    return f"urn:sounding:scale:{scale.id}"


def _link_id(item: Item) -> str:
    return f"/{item.loinc or item.id}"


def _loinc_codings(code: str | None) -> list[Resource]:
    return [{"system": _LOINC, "code": code}] if code else []


def _form_item(scale: Scale, item: Item) -> Resource:
    entry: Resource = {"linkId": _link_id(item), "code": _loinc_codings(item.loinc), "text": item.text}
    answers = _coded_answers(scale, item)
    if not answers:
        return entry | {"type": "integer"}
    return entry | {"type": "choice", "answerOption": [{"valueCoding": answer} for answer in answers]}


def _coded_answers(scale: Scale, item: Item) -> list[Resource]:
    """Empty unless every score has a code, since a form's item takes either codes or numbers."""
    answers = [_answer(scale, item, score) for score in range(item.min, item.max + 1)]
    return [answer for answer in answers if answer] if all(answers) else []


def _response_item(scale: Scale, item: Item, score: ItemScore) -> Resource:
    entry: Resource = {"linkId": _link_id(item), "text": item.text}
    if score.status == "rated" and score.score is not None:
        answer = _answer(scale, item, score.score) if _coded_answers(scale, item) else None
        entry["answer"] = [{"valueCoding": answer} if answer else {"valueInteger": score.score}]
    return entry


def _tidy(value: Any) -> Any:
    """FHIR allows no null, no empty string, list or object, and no control code."""
    empty: tuple[object, ...] = (None, "", [], {})
    if isinstance(value, dict):
        return {key: tidied for key, inner in value.items() if (tidied := _tidy(inner)) not in empty}
    if isinstance(value, list):
        return [tidied for inner in value if (tidied := _tidy(inner)) not in empty]
    return one_line(value) if isinstance(value, str) else value
