import json
import re
from datetime import date

import pytest
from jsonschema import Draft6Validator

from sounding.reports.fhir import render_fhir


def resources(bundle, kind):
    return [entry["resource"] for entry in bundle["entry"] if entry["resource"]["resourceType"] == kind]


def observations(bundle):
    return {resource["code"]["coding"][0]["code"]: resource for resource in resources(bundle, "Observation")}


@pytest.mark.parametrize(
    "case", [{}, {"every": 2}, {"broken": ["risk", "scores"]}, {"extra": "No\u00a0break\x0c.", "scales": ["phq8"]}]
)
def test_it_fits_the_r4_schema(make_assessment, eval_data, case):
    schema = json.loads((eval_data / "fhir" / "fhir.schema.json").read_text())
    bundle = render_fhir(
        make_assessment(**case), signed_by="Dr Okafor" if "every" in case else None, interviewed=date(2026, 3, 2)
    )
    # Each resource is checked against its own type: trying all 146 for each entry takes a long time.
    shell = bundle | {"entry": [{"fullUrl": entry["fullUrl"]} for entry in bundle["entry"]]}
    for resource in (shell, *(entry["resource"] for entry in bundle["entry"])):
        own = {"$ref": f"#/definitions/{resource['resourceType']}", "definitions": schema["definitions"]}
        Draft6Validator(own).validate(resource)


def test_every_reference_resolves_within_the_bundle(assessment):
    bundle = render_fhir(assessment)
    addresses = [entry["fullUrl"] for entry in bundle["entry"]]
    references = set(re.findall(r'"reference": "([^"]+)"', json.dumps(bundle)))
    assert len(set(addresses)) == len(addresses)
    assert references
    assert references <= set(addresses)


def test_only_rated_items_have_a_value_and_there_is_then_no_total(assessment):
    bundle = render_fhir(assessment)
    found = observations(bundle)
    assert found["44259-0"]["valueCodeableConcept"]["coding"][0]["code"] == "LA6571-9"
    assert found["44254-1"]["dataAbsentReason"]["coding"][0]["code"] == "unknown"
    assert found["44253-3"]["dataAbsentReason"]["coding"][0]["code"] == "not-asked"
    assert "44261-6" not in found
    assert sum("answer" in item for item in resources(bundle, "QuestionnaireResponse")[0]["item"]) == 6


def test_a_valid_total_has_its_own_scales_code(make_assessment):
    assert observations(render_fhir(make_assessment(every=2)))["44261-6"]["valueQuantity"]["value"] == 18
    phq8 = observations(render_fhir(make_assessment(every=2, scales=["phq8"])))
    assert phq8["phq8-total"]["valueQuantity"]["value"] == 16
    assert "44261-6" not in phq8


@pytest.mark.parametrize(("signed_by", "status"), [(None, "preliminary"), ("Dr Okafor", "final")])
def test_it_is_preliminary_until_signed_and_always_machine_derived(assessment, signed_by, status):
    found = observations(render_fhir(assessment, signed_by=signed_by)).values()
    assert {(o["status"], o["meta"]["security"][0]["code"]) for o in found} == {(status, "AIAST")}


def test_every_answer_is_an_option_of_a_form_in_the_bundle(make_assessment):
    bundle = render_fhir(make_assessment(every=2, scales=["phq9", "gad7"]))
    forms = {form["url"]: form for form in resources(bundle, "Questionnaire")}
    twos = {}
    for response in resources(bundle, "QuestionnaireResponse"):
        questions = {item["linkId"]: item for item in forms[response["questionnaire"]]["item"]}
        for item in response["item"]:
            question = questions[item["linkId"]]
            assert item["answer"] == [question["answerOption"][2]]
            twos[question["code"][0]["code"]] = item["answer"][0]["valueCoding"]["code"]
    assert twos.pop("68509-9") == "LA18938-3"
    assert list(twos.values()) == ["LA6570-1"] * 15


def test_observations_are_dated_by_the_interview_when_that_is_known(assessment):
    dated = observations(render_fhir(assessment, interviewed=date(2024, 5, 17))).values()
    assert {observation["effectiveDateTime"] for observation in dated} == {"2024-05-17"}
    assert "effectiveDateTime" not in json.dumps(render_fhir(assessment))
