"""The gateway over real service processes, and what happens when one of them dies."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

import httpx
import pytest

from harness import ITEMS, PAIR, PATIENCE, eventually
from parabox import Pipeline
from parabox.item import Item
from parabox.settings import Settings
from parabox_core.formats import read_pairs
from parabox_core.result import Status


@pytest.fixture(scope="module")
def embedded():
    return Pipeline()


@pytest.mark.parametrize("language", ["de", "it", "nl"])
def test_the_dev_pairs_give_the_same_results_as_embedded(data, addresses, embedded, language):
    folder = data / "pairs" / language
    pairs = read_pairs(folder / "dev.en.conll", folder / "dev.tsv", language)
    items = [Item(source, target.text, language) for source, target in pairs]
    results = Pipeline(Settings(**addresses)).project_batch(items)
    assert results == embedded.project_batch(items)
    assert sum(result.status is Status.IDENTICAL for result in results) > len(items) / 2


def test_the_examples_and_bad_items_give_the_same_results_as_embedded(addresses, embedded):
    source = PAIR["source"]
    bad = [Item(source.replace("\tCON\t", "\tXYZ\t"), "Ja.", "de"), Item(source, "a " * 999, "de")]
    items = [*ITEMS, *bad]
    assert Pipeline(Settings(**addresses)).project_batch(items) == embedded.project_batch(items)


def test_the_annotator_gives_the_same_as_embedded(processes, embedded):
    annotator = processes.service("annotator")
    expected = embedded.annotate("The baker sold a cake.", "en")
    remote = Pipeline(Settings(annotator=annotator.ready().address))
    assert remote.annotate("The baker sold a cake.", "en") == expected
    assert expected.status is Status.BOXED


class Answer(NamedTuple):
    status: int
    seconds: float
    response: httpx.Response


@contextmanager
def load(gateway):
    """Three callers project without pause. Yields their answers, as they come."""
    answers, stop, ids = [], threading.Event(), count()

    def call():
        with httpx.Client(base_url=gateway.url, timeout=PATIENCE) as http:
            while not stop.is_set():
                started = time.monotonic()
                response = http.post("/v1/project", json=PAIR | {"id": str(next(ids))})
                answers.append(Answer(response.status_code, time.monotonic() - started, response))

    with ThreadPoolExecutor() as threads:
        callers = [threads.submit(call) for _ in range(3)]
        try:
            wait_for_more(answers, 200)
            yield answers
        finally:
            stop.set()
    for caller in callers:
        caller.result()


def wait_for_more(answers, status, more=20):
    start = len(answers)
    eventually(lambda: sum(answer.status == status for answer in answers[start:]) >= more)


def test_a_killed_service_gives_503_at_once_and_the_gateway_recovers(processes, addresses):
    boxer = processes.service("boxer")
    gateway = processes.gateway(**addresses | {"boxer": boxer.address}).ready()
    boxer.ready()
    with load(gateway) as answers:
        assert httpx.get(f"{gateway.url}/readyz").json()["stages"]["boxer"] == "serving"
        boxer.kill()
        wait_for_more(answers, 503, 6)
        readiness = httpx.get(f"{gateway.url}/readyz")
        assert (readiness.status_code, readiness.json()["detail"]) == (503, "not serving: boxer")
        assert 'parabox_stage_up{stage="boxer"} 0.0' in httpx.get(f"{gateway.url}/metrics").text
        assert httpx.get(f"{gateway.url}/healthz").is_success
        boxer.start()
        wait_for_more(answers, 200)
        assert httpx.get(f"{gateway.url}/readyz").is_success
    for status, seconds, response in answers:
        if status != 200:
            assert (status, response.headers["retry-after"]) == (503, "1")
            assert "boxer" in response.json()["detail"]
            assert seconds < 5


def test_killing_one_of_two_replicas_or_redis_fails_no_request(processes, addresses):
    replicas, redis = [processes.service("boxer") for _ in range(2)], processes.redis()
    boxer = ",".join(replica.address for replica in replicas)
    gateway = processes.gateway(
        **addresses | {"boxer": boxer}, redis_url=f"redis://{redis.address}"
    )
    for process in (*replicas, gateway):
        process.ready()
    with load(gateway) as answers:
        for replica in replicas:
            replica.wait_for('"code": "OK"')
        for victim in (replicas[0], redis):
            victim.kill()
            wait_for_more(answers, 200)
        assert httpx.get(f"{gateway.url}/readyz").is_success
    assert {answer.status for answer in answers} == {200}
    assert {answer.response.json()["status"] for answer in answers} == {"identical"}
    assert "Redis does not answer" in gateway.log.read_text()
    traced = answers[-1].response.headers["x-request-id"]
    assert traced in replicas[1].log.read_text()
