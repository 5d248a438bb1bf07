from tests.web.postgres import on_both_databases
from tests.web.served import ok


def test_lists_are_searched_sorted_and_narrowed_to_mine(api):
    cleo = api.as_new("cleo")
    api.submit(patient_name="Zoë Łuk", interviewed="2026-02-01")
    cleo.submit(patient_name="José O’Neil", record_number="X-12", interviewed="2026-03-01")
    jose = api.submit(patient_name="José O’Neil", interviewed="2026-01-01")["patient"]
    for typed in ("jose", "O'NEIL", "oneil josé", "x12"):
        assert api.post("/patients/search", name=typed) == [jose]
    assert api.post("/patients/search", name="’") == []

    def months(entries):
        return [int(entry["interviewed"][5:7]) for entry in entries]

    assert months(api.post("/assessments/search", search="zoe luk")) == [2]
    assert months(api.get("/assessments", order="patient", offset=1)) == [1, 2]
    assert months(api.get("/assessments", order="oldest_visit")) == [1, 2, 3]
    assert months(cleo.get("/assessments", mine=True)) == [3]
    assert months(ok(api("GET", f"/patients/{jose['id']}"))["assessments"]) == [3, 1]


@on_both_databases
def test_a_search_has_pages_and_takes_its_words_from_the_name_and_the_title(api):
    sams = [api.submit(patient_name="Sam Lee")["id"] for _ in range(3)]
    title = api.submit(patient_name="Mia Wong")["title"]

    def found(search, **page):
        return [entry["id"] for entry in api.post("/assessments/search", search=search, **page)]

    assert found("sam", limit=1, offset=1) == [sams[1]]
    assert found(f"lee {title}") == sams[::-1]
    assert found("lee wong") == []
