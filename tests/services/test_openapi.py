import sys
from pathlib import Path

from harness import run

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)


def test_schemathesis_finds_no_server_error_and_no_answer_off_its_schema(processes, tmp_path):
    redis = processes.redis()
    gateway = processes.gateway(redis_url=f"redis://{redis.address}").ready()
    options = ["--seed=1", "--max-examples=20", "--request-timeout=120", "--no-color"]
    phases = ["--phases=examples,fuzzing", "--suppress-health-check=all", f"--checks={CHECKS}"]
    schemathesis = Path(sys.executable).with_name("schemathesis")
    run(schemathesis, "run", f"{gateway.url}/openapi.json", *options, *phases, cwd=tmp_path)
    answered = {event["route"] for event in gateway.events() if event.get("status") == 200}
    assert {"/v1/project", "/v1/project/batch", "/v1/compare"} <= answered
    assert "internal fault" not in gateway.log.read_text()
