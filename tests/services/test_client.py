import sys

import pytest

from harness import ITEMS, PAIR, PARABOX, free_port, run
from parabox import Client, Pipeline
from parabox.client import ITEMS_PER_REQUEST
from parabox.item import Item
from parabox_core.correction import Correction, Layer, Side
from parabox_core.document import Document
from parabox_core.errors import ParaboxError, SetupError, StageUnavailableError
from parabox_core.result import Status

SOURCE, GERMAN = PAIR["source"], PAIR["translation"]


@pytest.fixture(scope="module")
def gateway(shared_processes):
    return shared_processes.gateway(api_keys="key").ready()


@pytest.fixture(scope="module")
def client(gateway):
    with Client(gateway.url, "key") as opened:
        yield opened


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline()


def test_it_has_every_method_of_the_pipeline():
    assert {name for name in dir(Pipeline) if not name.startswith("_")} <= set(dir(Client))


CALLS = {
    "project": lambda api: api.project(
        api.box(SOURCE).document,
        GERMAN,
        "DE",
        id="mine",
        names="target",
        corrections=[Correction(Side.TARGET, 0, GERMAN.index(" "), Layer.SYM, "word")],
    ),
    "project_batch": lambda api: api.project_batch([*ITEMS, Item(SOURCE, "", "de", "empty")]),
    "box": lambda api: api.box(SOURCE),
    "segment": lambda api: api.segment("Er kam. Sie ging 😀.", "de"),
    "segment_batch": lambda api: api.segment_batch(
        [Document(str(n), "it", f"Ho {n} anni.") for n in range(ITEMS_PER_REQUEST + 1)]
    ),
    "align": lambda api: api.align(["New York", "sleeps"], ["New York", "slaapt"], "nl"),
    "compare": lambda api: api.compare(
        *(api.box(item.source).drs for item in (ITEMS[0], ITEMS[-1]))
    ),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_it_answers_as_the_pipeline_does(client, pipeline, call):
    assert call(client) == call(pipeline)


def test_an_item_that_cannot_be_sent_costs_no_other_its_result(client):
    bad = [Item(SOURCE, "\ud800", "de", "half"), Item(SOURCE, GERMAN, "d" * 100, "long")]
    results = client.project_batch([ITEMS[0], *bad, ITEMS[0]])
    assert [result.status is Status.ERROR for result in results] == [False, True, True, False]
    assert [result.document.id for result in results[1:3]] == ["half", "long"]


def test_errors_say_what_to_mend(client, gateway):
    with pytest.raises(ParaboxError, match="empty"):
        client.segment(" ", "de")
    with pytest.raises(SetupError, match="PARABOX_API_KEY"):
        Client(gateway.url, "wrong").segment("Hallo", "de")
    with pytest.raises(StageUnavailableError, match="does not answer"):
        Client(f"http://127.0.0.1:{free_port()}").segment("Hallo", "de")
    with pytest.raises(SetupError, match="http://"):
        Client(gateway.address)


def test_it_tries_again_while_a_service_is_down(processes):
    gateway = processes.gateway(tokenizer=f"127.0.0.1:{free_port()}").ready()
    with pytest.raises(StageUnavailableError, match="tokenizer"):
        Client(gateway.url, retries=1).segment("Hallo", "de")
    gateway.popen.terminate()
    gateway.popen.wait()
    assert [event["status"] for event in gateway.events() if "status" in event] == [503, 503]


def test_the_command_gives_the_same_through_a_server_and_needs_none_of_it_without(
    gateway, tmp_path
):
    (tmp_path / "en.conll").write_text(SOURCE, "utf-8")
    (tmp_path / "de.txt").write_text(GERMAN, "utf-8")
    command = [PARABOX, "project", "en.conll", "de.txt", "--to", "de", "--format", "jsonl"]
    served = run(*command, "--server", gateway.url, cwd=tmp_path, env={"PARABOX_API_KEY": "key"})
    embedded = run(sys.executable, "-X", "importtime", *command, cwd=tmp_path)
    assert served.stdout == embedded.stdout != ""
    imported = {line.rpartition("|")[2].strip() for line in embedded.stderr.splitlines()}
    assert "parabox_core" in imported
    assert not imported & {"grpc", "fastapi", "redis", "httpx", "torch"}
