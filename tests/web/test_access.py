import re
from datetime import timedelta

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import select, update
from starlette.testclient import TestClient

from sounding.clinic.assessments import worklist
from sounding.clinic.people import credentials
from sounding.errors import UsageError
from sounding.records.columns import now
from sounding.records.tables import CredentialRow, UserRow
from sounding.web.address import SiteAddress
from sounding.web.app import create_app
from tests.web.served import CONTACTS, PASSWORD, Api, bearer, ok

PUBLIC = {"/healthz", "/openapi.json", "/sign-in"}


def guarded_routes(client):
    routes = [
        (method, route.path) for route in iter_route_contexts(client.app.routes) for method in route.methods or ()
    ]
    assert len(routes) > 60
    return [(method, re.sub(r"{\w+}", "1", path)) for method, path in routes if path not in PUBLIC]


def is_turned_away(response):
    return response.status_code == 401 or response.headers.get("location", "").startswith("/sign-in")


def sign_in(client, username="ada", password=PASSWORD, **fields):
    return client.post("/sign-in", data={"username": username, "password": password, **fields})


def csrf(client):
    return {"X-CSRF-Token": re.search(r'name="csrf" content="(\w+)"', client.get("/account").text)[1]}


@pytest.fixture
def ada(api):
    return api.post("/users", username="Ada", password=PASSWORD)


def test_every_route_needs_credentials_before_its_body_is_read(client):
    for method, path in guarded_routes(client):
        for headers in ({}, bearer("wrong")):
            response = client.request(method, path, content=b"{" * 200_000, headers=headers)
            assert is_turned_away(response), (method, path)
    assert [client.get(path).status_code for path in (*PUBLIC, "/static/base.css")] == [200] * 4


def test_a_patients_link_opens_only_its_own_chat(client, api):
    _, patient = api.invite()
    for method, path in guarded_routes(client):
        if not path.startswith("/api/v1/chat"):
            assert is_turned_away(client.request(method, path, headers=bearer(patient.token))), path
    assert api("GET", "/chat").status_code == 401


def test_a_rater_reaches_only_the_ratings(client, api):
    rater = api.as_new("rae", "rater")
    for method, path in guarded_routes(client):
        status = client.request(method, path, headers=bearer(rater.token)).status_code
        if not re.match(r"(/api/v1)?/(ratings|account|tokens|sign-out|$)", path):
            assert status in (401, 403), path
    assert rater.get("/ratings/assessments") == []


def test_a_clinician_cannot_administer(api):
    clinician = api.as_new("cleo")
    patient = clinician.post("/patients", name="Maya")
    for method, path, body in [
        ("GET", "/users", None),
        ("POST", "/users", {"username": "eve", "role": "administrator"}),
        ("PATCH", "/users/cleo", {"role": "administrator"}),
        ("POST", "/tokens", {"username": "operator"}),
        ("PUT", "/site", CONTACTS),
        ("GET", "/audit", None),
        ("DELETE", f"/patients/{patient['id']}", None),
    ]:
        assert clinician(method, path, body).status_code == 403, path
    assert [token["username"] for token in clinician.get("/tokens")] == ["cleo"]
    assert clinician("DELETE", f"/tokens/{api.get('/tokens')[0]['id']}").status_code == 404


def test_the_setup_link_works_once_and_only_the_newest(client, database, api):
    old, code = credentials.new_setup_code(database), credentials.new_setup_code(database)
    first = {"username": "ada", "password": PASSWORD}
    assert client.get(f"/setup/{old}").status_code == 401
    assert "12 characters" in client.post(f"/setup/{code}", data=first | {"password": "short"}).text
    assert Api(client, Api(client, code).post("/setup", **first)["token"]).get("/account")["role"] == "administrator"
    assert Api(client, code)("POST", "/setup", first | {"username": "eve"}).status_code == 401
    assert credentials.new_setup_code(database) is None


def test_secrets_are_stored_as_hashes(database, api, ada):
    with database.read() as session:
        assert session.scalar(select(UserRow.password_hash).filter_by(username="ada")).startswith("$argon2id$")
        assert api.token not in session.scalars(select(CredentialRow.digest)).all()


def test_a_token_stops_when_revoked_expired_or_its_account_is_disabled(client, database, api):
    revoked, expiring = api.post("/tokens"), api.post("/tokens", days=1)
    disabled = api.as_new("cleo")
    ok(api("DELETE", f"/tokens/{revoked['id']}"))
    ok(api("PATCH", "/users/cleo", {"disabled": True}))
    with database.write() as session:
        session.execute(update(CredentialRow).filter_by(id=expiring["id"]).values(expires=now() - timedelta(seconds=1)))
    for token in (revoked["token"], expiring["token"], disabled.token):
        assert Api(client, token)("GET", "/account").status_code == 401
    assert api("PATCH", "/users/operator", {"role": "clinician"}).status_code == 409


def test_a_session_needs_its_csrf_token_and_its_own_origin(client, ada):
    cookie = sign_in(client, " ADA ", next="/patients").headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    add = {"url": "/api/v1/patients", "json": {"name": "Maya"}}
    assert client.post(**add).status_code == 403
    assert client.post(**add, headers=csrf(client) | {"Origin": "http://127.0.0.1:9"}).status_code == 403
    assert client.post(**add, headers=csrf(client) | {"Origin": str(client.base_url)}).status_code == 201

    session = dict(client.cookies)
    ok(client.post("/sign-out", headers=csrf(client)))
    client.cookies.update(session)
    assert is_turned_away(client.get("/"))


def test_a_new_password_ends_every_session(client, ada):
    sign_in(client)
    change = {"url": "/api/v1/account/password", "headers": csrf(client)}
    assert client.put(**change, json={"current_password": "no", "password": "é" * 12}).status_code == 403
    ok(client.put(**change, json={"current_password": PASSWORD, "password": "é" * 12}))
    assert is_turned_away(client.get("/"))
    response = sign_in(client, password="e\u0301" * 12, next="//elsewhere.example")
    assert response.headers["location"] == "/"


def test_sign_in_is_throttled(client, ada, api):
    assert [sign_in(client, password="wrong").status_code for _ in range(6)] == [401] * 5 + [429]
    assert sign_in(client).status_code == 429
    assert sign_in(client, "a password typed as a name").status_code == 401
    assert [entry["actor"] for entry in api.get("/audit")[:2]] == ["unknown account", "ada"]


def test_behind_tls_cookies_are_secure_and_other_hosts_are_refused(workspace, ada):
    workspace.url = "https://clinic.example"
    client = TestClient(create_app(workspace), base_url=workspace.url, follow_redirects=False)
    response = sign_in(client)
    assert "Secure" in response.headers["set-cookie"]
    assert "max-age" in response.headers["strict-transport-security"]
    assert client.get("/healthz", headers={"Host": "rebound.example"}).status_code == 400


@pytest.mark.parametrize("url", ["http://clinic.example", "clinic.example", "https://a.example/app", "https://a:x"])
def test_an_unsafe_or_malformed_url_is_refused(url):
    with pytest.raises(UsageError, match="--url"):
        SiteAddress(url)


def test_every_answer_carries_the_security_headers(client):
    for path in ("/sign-in", "/", "/api/v1/patients", "/static/base.css"):
        headers = client.get(path).headers
        assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self'")
        assert (headers["cache-control"], headers["x-content-type-options"]) == ("no-store", "nosniff")


def test_a_body_past_the_limit_is_refused_with_or_without_a_stated_length(api):
    for content in (b" " * 128_001, iter([b" " * 100_000] * 2)):
        response = api("POST", "/patients", content=content)
        assert (response.status_code, "128 kB" in response.text) == (413, True)
    assert "25 MB" in api("POST", "/assessments", content=b" " * 25_000_001).text


def test_a_refusal_or_a_fault_never_repeats_a_patients_words(api, monkeypatch, caplog):
    words = "private " + "words"
    refused = api("POST", "/assessments", {"text": [words], "scales": words})
    assert (refused.status_code, words in refused.text) == (422, False)

    def fail(*arguments):
        raise ValueError(words)

    monkeypatch.setattr(worklist, "list_assessments", fail)
    failed = api("GET", "/assessments")
    assert (failed.status_code, "ValueError" in caplog.text) == (500, True)
    assert words not in failed.text + caplog.text


def test_the_description_gives_every_api_route_its_credentials(client):
    paths = client.get("/openapi.json").json()["paths"]
    for path, operations in paths.items():
        for operation in operations.values():
            assert ("security" in operation) == (path != "/healthz"), path
    assert len(paths) > 30
