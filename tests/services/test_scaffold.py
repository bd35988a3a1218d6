import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import httpx
import pytest
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from harness import certificate, eventually, free_port, run
from parabox.remote import ITEMS_PER_CALL, connect
from parabox.settings import Settings
from parabox_core.document import Document
from parabox_core.errors import Failure, SetupError, StageUnavailableError
from parabox_core.logs import begin_request
from parabox_core.rpc.probe import status
from parabox_core.rpc.servicer import MAX_CALLS, THREADS
from parabox_proto.v1.tokenizer_pb2 import SegmentRequest
from parabox_proto.v1.tokenizer_pb2_grpc import TokenizerServiceStub
from parabox_tokenizer import TokenizerService

TEXT = "Der Geheimplan ist fertig."
DOCUMENT = Document("a", "de", TEXT)


def gated(processes, gates, *options):
    script = Path(__file__).with_name("gated_tokenizer.py")
    command = [sys.executable, script, "--port", "{port}", *options]
    return processes.start(command, '"serving"', {"GATES": str(gates)})


def client(process, **settings):
    return connect("tokenizer", process.address, Settings(**settings))


@pytest.fixture(scope="module")
def gates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gates")
    (folder / "load").touch()
    return folder


@pytest.fixture(scope="module")
def service(shared_processes, gates):
    return gated(shared_processes, gates, "--metrics-port", "0").ready()


def test_it_serves_only_once_loaded_and_drains_on_sigterm(processes, tmp_path):
    service = gated(processes, tmp_path).wait_for("waiting for load")
    stage = client(service)
    assert status(service.address) == "NOT_SERVING"
    assert not stage.is_serving()
    with pytest.raises(StageUnavailableError, match="tokenizer"):
        stage.segment([DOCUMENT])

    (tmp_path / "load").touch()
    service.ready()
    probe = [sys.executable, "-m", "parabox_core.rpc.probe", service.address]
    assert run(*probe).stdout == "SERVING\n"
    assert stage.is_serving()

    with ThreadPoolExecutor() as threads:
        in_hand = threads.submit(stage.segment, [Document("slow", "de", TEXT)])
        service.wait_for("waiting for slow").popen.terminate()
        service.wait_for("draining")
        assert run(*probe, check=False).returncode == 1
        (tmp_path / "slow").touch()
        assert len(in_hand.result()[0].tokens) == 5
    assert service.popen.wait() == 0


def test_a_batch_of_several_parts_keeps_its_order(service):
    documents = [Document(str(n), "de", f"Haus {n}.") for n in range(3 * ITEMS_PER_CALL + 1)]
    stage, embedded = client(service), TokenizerService()
    assert stage.segment(documents) == embedded.segment(documents)
    assert stage.segment([]) == []
    assert stage.version("de") == embedded.version("de")


@pytest.mark.parametrize(
    ("bad", "code"),
    [(Document("fault", "de", TEXT), "internal"), (Document("b", "de", "\ud800"), "input")],
)
def test_an_item_that_breaks_the_call_costs_no_other_its_answer(service, bad, code):
    answers = client(service).segment([DOCUMENT, DOCUMENT, bad, DOCUMENT])
    assert [isinstance(answer, Failure) for answer in answers] == [False, False, True, False]
    assert answers[2].code == code


def test_an_unusable_model_fails_the_whole_call_by_name(service):
    with pytest.raises(SetupError, match="tokenizer service: the model is unusable"):
        client(service).segment([DOCUMENT, Document("setup", "de", TEXT)])


def test_logs_are_json_with_the_callers_id_and_without_its_text(service):
    begin_request("trace-1")
    client(service).segment([Document("fault", "de", TEXT)])
    service.wait_for("trace-1")
    traced = [event for event in service.events() if event.get("request_id") == "trace-1"]
    assert traced[0]["error"] == "KeyError"
    assert "Geheimplan" not in service.log.read_text()


def test_metrics_and_reflection(service):
    client(service).segment([DOCUMENT])
    port = service.events()[0]["metrics_port"]
    metrics = httpx.get(f"http://127.0.0.1:{port}/metrics").text
    assert 'parabox_rpc_items_total{outcome="ok",stage="tokenizer"}' in metrics
    with grpc.insecure_channel(service.address) as channel:
        listed = ProtoReflectionDescriptorDatabase(channel).get_services()
    assert {"parabox_proto.v1.TokenizerService", "grpc.health.v1.Health"} <= set(listed)


def test_a_malformed_table_is_an_invalid_argument(service):
    with grpc.insecure_channel(service.address) as channel, pytest.raises(grpc.RpcError) as raised:
        TokenizerServiceStub(channel).Segment(SegmentRequest(items={"id": ["a"]}))
    assert raised.value.code() is grpc.StatusCode.INVALID_ARGUMENT


def test_a_full_service_refuses_calls_and_stays_healthy(service, gates):
    request = SegmentRequest(items={"id": ["slow-many"], "language": ["de"], "text": [TEXT]})
    with grpc.insecure_channel(service.address) as channel:
        segment = TokenizerServiceStub(channel).Segment
        calls = [segment.future(request) for _ in range(MAX_CALLS + 1)]
        refused = eventually(lambda: [call for call in calls if call.done()])
        assert [call.details() for call in refused] == ["its queue is full"]
        eventually(lambda: service.log.read_text().count("waiting for slow-many") == THREADS)
        assert status(service.address) == "SERVING"
        (gates / "slow-many").touch()
        assert sum(call.exception() is None for call in calls) == MAX_CALLS


def test_a_call_has_a_deadline(service, gates):
    with pytest.raises(StageUnavailableError, match=r"did not answer within 0\.2 seconds"):
        client(service, deadline_seconds=0.2).segment([Document("slow-late", "de", TEXT)])
    (gates / "slow-late").touch()


def test_a_frozen_replica_is_given_up_long_before_the_deadline(processes, gates, service):
    frozen = gated(processes, gates).ready()
    settings = Settings(deadline_seconds=60)
    stage = connect("tokenizer", f"{frozen.address},{service.address}", settings)
    assert stage.is_serving()
    frozen.popen.send_signal(signal.SIGSTOP)
    assert stage.segment([DOCUMENT]) == TokenizerService().segment([DOCUMENT])


def test_the_address_of_another_stage_is_named(service):
    stage = connect("boxer", service.address, Settings())
    assert not stage.is_serving()
    with pytest.raises(StageUnavailableError, match="not what answers at PARABOX_BOXER"):
        stage.box([DOCUMENT])


@pytest.mark.parametrize("address", ["boxer", "http://boxer:1", ",", "a:1,b"])
def test_a_malformed_address_is_named(address):
    with pytest.raises(SetupError, match="PARABOX_BOXER must be host:port"):
        connect("boxer", address, Settings())


def test_mutual_tls(processes, gates, tmp_path):
    (cert, key), (own_cert, own_key) = certificate(tmp_path, "server"), certificate(tmp_path, "own")
    options = ["--tls-cert", cert, "--tls-key", key, "--tls-client-ca", own_cert]
    service = gated(processes, gates, *options).ready()
    trusted = client(service, grpc_ca=cert, grpc_cert=own_cert, grpc_key=own_key)
    assert len(trusted.segment([DOCUMENT])[0].tokens) == 5
    for settings in ({}, {"grpc_ca": cert}):
        with pytest.raises(StageUnavailableError):
            client(service, **settings).segment([DOCUMENT])


def test_a_service_that_cannot_start_says_why(service, tmp_path):
    causes = {
        ("--port", str(service.port)): "is the port free",
        ("--port", str(free_port()), "--tls-cert", "a.crt"): "both --tls-cert and --tls-key",
        ("--models", str(tmp_path / "absent")): "models folder does not exist",
    }
    for options, cause in causes.items():
        done = run(sys.executable, "-m", "parabox_tokenizer", *options, check=False)
        assert done.returncode == 2
        assert cause in done.stderr
        assert "Traceback" not in done.stderr
