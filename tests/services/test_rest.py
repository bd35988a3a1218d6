import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from harness import PAIR, PARABOX, eventually, run
from parabox.rest import create_app
from parabox.rest.guard import guarded_router
from parabox.settings import Settings, load_settings
from parabox_core.errors import SetupError
from parabox_core.limits import MAX_DOCUMENT_CHARACTERS, MAX_REQUEST_BYTES, MAX_REQUEST_ITEMS

JSON = {"content-type": "application/json"}
TEXT = {"text": "Der Hund schläft.", "language": "de"}


def client(**settings):
    return TestClient(create_app(Settings(**settings)))


@pytest.fixture(scope="module")
def http():
    with client() as opened:
        yield opened


def problem(response, status):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    body = response.json()
    assert (body["status"], body["request_id"]) == (status, response.headers["x-request-id"])
    return body["detail"]


def test_a_pair_gets_the_same_result_as_from_the_command(http, tmp_path):
    source, translation = tmp_path / "en.conll", tmp_path / "de.txt"
    source.write_text(PAIR["source"], "utf-8")
    translation.write_text(PAIR["translation"], "utf-8")
    line = run(PARABOX, "project", source, translation, "--to", "de", "--format", "jsonl").stdout
    response = http.post("/v1/project", json=PAIR)
    assert response.text + "\n" == line
    assert response.json()["status"] == "identical"


def test_a_source_may_be_a_document_object(http):
    first = http.post("/v1/project", json=PAIR).json()
    second = http.post("/v1/project", json=PAIR | {"source": first["source"], "id": "mine"}).json()
    assert (second["id"], second["tokens"], second["drs"]) == (
        "mine",
        first["tokens"],
        first["drs"],
    )


def test_corrections_travel_with_the_request(http):
    token = next(
        t for t in http.post("/v1/project", json=PAIR).json()["tokens"] if ".n." in t["sns"]
    )
    span = {"start": token["start"], "end": token["end"]}
    correction = {"side": "target", "layer": "sns", "value": "teapot.n.01", **span}
    result = http.post("/v1/project", json=PAIR | {"corrections": [correction]}).json()
    assert "teapot.n.01" in [token["sns"] for token in result["tokens"]]
    assert result["layer_status"]["sns"] == "silver"


def test_a_bad_document_in_a_batch_costs_no_other_its_result(http):
    bad = [
        {"source": {"id": "broken", "tokens": [{"form": "a", "cat": "np/"}]}},
        {"translation": " "},
        {"language": "xx-yy"},
        {"translation": "a" * (MAX_DOCUMENT_CHARACTERS + 1)},
    ]
    items = [PAIR, *(PAIR | change for change in bad), PAIR]
    results = http.post("/v1/project/batch", json={"items": items}).json()["results"]
    assert [result["status"] for result in results] == ["identical", *["error"] * 4, "identical"]
    assert results[1]["id"] == "broken"
    assert "malformed category" in results[1]["reason"]["message"]
    assert http.post("/v1/project/batch", json={"items": []}).json() == {"results": []}


def test_the_stages_routes(http):
    tokens = http.post("/v1/segment", json=TEXT).json()["tokens"]
    assert [token["form"] for token in tokens] == ["Der", "Hund", "schläft", "."]

    pair = {"source": "The dog sleeps .", "translation": ["Der", "Hund"], "language": "de"}
    links = http.post("/v1/align", json=pair).json()["links"]
    assert (1, 1, "for") in [(link["source"], link["target"], link["evidence"]) for link in links]

    boxed = http.post("/v1/box", json={"source": PAIR["source"]}).json()
    clauses = [clause["clause"] for clause in boxed["drs"]]
    drss = {"first": clauses[::-1], "second": "\n".join(clauses)}
    assert http.post("/v1/compare", json=drss | {"first": boxed["drs"]}).json()["f"] == 1
    assert http.post("/v1/compare", json=drss).json()["f"] == 1

    results = http.post("/v1/segment/batch", json={"items": [TEXT | {"text": ""}, TEXT]}).json()
    assert ["failure" in result for result in results["results"]] == [True, False]


def test_every_example_in_the_openapi_document_works(http):
    paths = http.get("/openapi.json").json()["paths"]
    posts = {
        path: each["post"]
        for path, each in paths.items()
        if path.startswith("/v1/") and "post" in each
    }
    assert {"/v1/project", "/v1/project/batch", "/v1/annotate"} <= set(posts)
    for path, operation in posts.items():
        example = operation["requestBody"]["content"]["application/json"]["example"]
        answer = http.post(path, json=example).raise_for_status().json()
        for result in answer.get("results", [answer]):
            assert result.get("status") != "error", path
            assert "failure" not in result, path


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b'{"source": ', 400, "not JSON"),
        (b'{"source": "caf\xe9"}', 400, "UTF-8"),
        (b'{"source": "\\ud800 "}', 400, "not JSON"),
        (b"[]", 422, "Expected `object`"),
        (b'{"source": "a", "language": "de"}', 422, "`translation`"),
        (json.dumps(PAIR | {"langauge": "de"}), 422, "`langauge`"),
        (json.dumps(PAIR | {"language": "xx"}), 422, "unknown language"),
        (json.dumps(PAIR | {"corrections": [{"side": "up"}]}), 422, "corrections[0].side"),
        (b'{"source": {"a": ' + b"[" * 100_000, 413, "nested too deeply"),
        (json.dumps(PAIR | {"translation": "a " * MAX_DOCUMENT_CHARACTERS}), 413, "characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_gets_a_problem_that_names_the_cause(http, body, status, cause):
    assert cause in problem(http.post("/v1/project", content=body, headers=JSON), status)


def test_other_refusals_are_problems_too(http):
    assert "Content-Type" in problem(http.post("/v1/segment", data=TEXT), 415)
    assert "PARABOX_REDIS_URL" in problem(http.get("/v1/jobs/de"), 404)
    assert "name" in problem(http.get("/v1/jobs/a*"), 422)
    problem(http.get("/v1/project"), 405)
    problem(http.get("/v1/nothing"), 404)


def test_a_batch_has_a_limit(http):
    items = [TEXT] * MAX_REQUEST_ITEMS
    assert len(http.post("/v1/segment/batch", json={"items": items}).json()["results"]) == len(
        items
    )
    assert "items" in problem(http.post("/v1/segment/batch", json={"items": [*items, TEXT]}), 413)


def test_every_route_has_the_limit_on_a_document(http):
    text = "Ja. " * (MAX_DOCUMENT_CHARACTERS // 4 + 1)
    requests = {
        "segment": {"text": text},
        "annotate": {"text": text},
        "box": {"source": {"text": text}},
        "align": {"source": [text], "translation": "Ja"},
    }
    for name, request in requests.items():
        response = http.post(f"/v1/{name}", json=request | {"language": "de"})
        assert "200,000" in problem(response, 413)
    many = {"source": "a " * 251, "translation": "Ja", "language": "de"}
    assert "250 tokens" in problem(http.post("/v1/align", json=many), 413)


def test_a_body_of_unstated_length_has_the_same_limit(http):
    chunks = (b" " * 2**20 for _ in range(MAX_REQUEST_BYTES // 2**20 + 1))
    assert "MiB" in problem(http.post("/v1/segment", content=chunks, headers=JSON), 413)


def test_keys_guard_everything_but_monitoring():
    http = client(api_keys="first, second")
    for header in ("", "Bearer", "Bearer firs", "Basic first", "Bearer schlüssel"):
        refused = http.post("/v1/segment", json=TEXT, headers={"authorization": header.encode()})
        problem(refused, 401)
        assert refused.headers["www-authenticate"] == "Bearer"
    for key in ("first", "second"):
        assert http.post(
            "/v1/segment", json=TEXT, headers={"authorization": f"Bearer {key}"}
        ).is_success
    for path, methods in http.get("/openapi.json").json()["paths"].items():
        for method in methods:
            is_open = path in ("/healthz", "/readyz", "/metrics")
            assert http.request(method, path).status_code == (200 if is_open else 401), path


def test_a_key_may_be_a_basic_password():
    http = client(api_keys="key")
    assert http.post("/v1/segment", json=TEXT, auth=("anyone", "key")).is_success
    problem(http.post("/v1/segment", json=TEXT, auth=("key", "")), 401)


def test_without_keys_it_answers_only_as_localhost(http):
    def post(http, host):
        return http.post("/v1/segment", json=TEXT, headers={"host": host})

    assert all(post(http, host).is_success for host in ("localhost:80", "[::1]:80", "127.0.0.1"))
    assert "PARABOX_API_KEYS" in problem(post(http, "rebound.example:8000"), 421)
    assert post(client(allow_anonymous=True), "proxied.example").is_success


def test_each_key_has_its_own_rate():
    http = client(api_keys="a,b", requests_per_minute=2)
    answers = [
        http.post("/v1/segment", json=TEXT, headers={"authorization": f"Bearer {key}"})
        for key in "aaab"
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200]
    assert 0 < int(answers[2].headers["retry-after"]) <= 60


def test_cors_admits_only_the_listed_origins(http):
    def allowed(http, origin):
        headers = {
            "origin": origin,
            "access-control-request-method": "POST",
            "access-control-request-headers": "authorization, content-type",
        }
        response = http.options("/v1/project", headers=headers)
        return response.is_success and response.headers["access-control-allow-origin"] == origin

    listed = client(cors_origins="https://a.example", api_keys="key")
    assert allowed(listed, "https://a.example")
    assert not allowed(listed, "https://b.example")
    assert not allowed(http, "https://a.example")


def test_a_full_queue_refuses_at_once_and_health_still_answers():
    release, router = threading.Event(), guarded_router()
    router.get("/slow")(lambda: release.wait(60))
    app = create_app(Settings(threads=1, queue_size=1))
    app.include_router(router)
    with TestClient(app) as http, ThreadPoolExecutor() as threads:
        admitted = [threads.submit(http.get, "/slow") for _ in range(2)]
        eventually(lambda: "parabox_queue_requests 2.0" in http.get("/metrics").text)
        refused = http.post("/v1/segment", json=TEXT)
        assert "queue" in problem(refused, 503)
        assert refused.headers["retry-after"] == "1"
        assert http.get("/healthz").is_success
        assert http.get("/readyz").json()["stages"]["boxer"] == "embedded"
        release.set()
        assert all(each.result().is_success for each in admitted)
        assert http.post("/v1/segment", json=TEXT).is_success


def test_a_fault_of_our_own_is_a_problem_with_no_traceback():
    app = create_app(Settings())
    app.get("/fault")(lambda: {}["secret"])
    assert "secret" not in problem(TestClient(app).get("/fault"), 500)


def test_metrics_count_routes_and_statuses():
    http = client()
    http.post("/v1/project", json=PAIR)
    http.get("/v1/jobs/private")
    metrics = http.get("/metrics").text
    assert 'parabox_http_requests_total{code="200",route="/v1/project"} 1.0' in metrics
    assert 'parabox_results_total{status="identical"} 1.0' in metrics
    assert 'route="/v1/jobs/{name}"' in metrics
    assert "private" not in metrics


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("PARABOX_QUEUE_SIZE", "many")
    with pytest.raises(SetupError, match="PARABOX_QUEUE_SIZE"):
        load_settings()


def test_serve_refuses_an_open_address_without_keys_and_a_port_in_use():
    refused = run(PARABOX, "serve", "--host", "0.0.0.0", "--port", "0", check=False, timeout=120)
    assert refused.returncode == 2
    assert "PARABOX_API_KEYS" in refused.stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run(PARABOX, "serve", "--port", str(taken.getsockname()[1]), check=False)
    assert refused.returncode == 2
    assert "cannot listen" in refused.stderr


@pytest.fixture(scope="module")
def gateway(shared_processes):
    return shared_processes.gateway().ready()


def begin(gateway, path, length, *headers):
    """A connection that has sent a POST's headers, and none of its body."""
    connection = socket.create_connection(("127.0.0.1", gateway.port), timeout=60)
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", "Content-Type: application/json", *headers]
    connection.sendall("\r\n".join([*lines, f"Content-Length: {length}", "", ""]).encode())
    return connection


def test_a_post_that_offers_http2_as_javas_client_does_keeps_its_body(gateway):
    body = json.dumps(TEXT).encode()
    offer = ["Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAEAAEAA"]
    with begin(gateway, "/v1/segment", len(body), *offer) as connection:
        connection.sendall(body)
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_a_body_past_the_limit_is_refused_before_it_is_sent(gateway):
    with begin(gateway, "/v1/project", MAX_REQUEST_BYTES + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_sigterm_lets_a_request_finish_and_its_text_stays_out_of_the_log(processes):
    gateway = processes.gateway().ready()
    body = json.dumps(PAIR | {"translation": "Geheimplan", "id": "Geheimplan"}).encode()
    headers = ["X-Request-ID: trace-2", "Expect: 100-continue"]
    with begin(gateway, "/v1/project?Geheimplan", len(body), *headers) as connection:
        assert connection.recv(1000).startswith(b"HTTP/1.1 100")
        gateway.popen.terminate()
        connection.sendall(body)
        assert b"Geheimplan" in connection.makefile("rb").read()
    gateway.popen.wait(60)
    event = next(event for event in gateway.events() if event.get("request_id") == "trace-2")
    assert (event["route"], event["status"]) == ("/v1/project", 200)
    assert "Geheimplan" not in gateway.log.read_text()
