import shutil
import signal
from dataclasses import replace
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from redis import Redis

from harness import ITEMS, ROOT, free_port
from parabox import Pipeline, store
from parabox.cache import ResultCache
from parabox.item import Item, Names
from parabox.jobs import Progress, job_name
from parabox.rest import create_app
from parabox.settings import Settings
from parabox_core.errors import ParaboxError, SetupError
from parabox_core.formats import jsonl


class CountingPipeline(Pipeline):
    projected = 0

    def project_batch(self, items):
        self.projected += len(items)
        return super().project_batch(items)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy machine must not pass for a hung Redis."""
    monkeypatch.setattr(store, "TIMEOUT_SECONDS", 2)


@pytest.fixture
def redis(processes):
    return processes.redis()


@pytest.fixture
def settings(redis):
    return Settings(redis_url=f"redis://{redis.address}", cache_seconds=100)


@pytest.fixture(scope="module")
def expected():
    return [jsonl.write(result).rstrip() for result in Pipeline().project_batch(ITEMS)]


def test_a_result_is_projected_once_and_expires(redis, settings, expected):
    cache, pipeline = ResultCache(settings), CountingPipeline(settings)
    assert cache.lines(pipeline, ITEMS[::2]) == expected[::2]
    assert cache.lines(pipeline, ITEMS) == expected
    assert pipeline.projected == len(ITEMS)
    stored = Redis(port=redis.port)
    assert all(0 < stored.ttl(key) <= 100 for key in stored.scan_iter())

    stored.mset(dict.fromkeys(stored.scan_iter(), "damaged"))
    assert cache.lines(pipeline, ITEMS) == expected


def test_other_input_options_or_models_never_get_a_cached_result(settings, tmp_path):
    cache, pipeline, item = ResultCache(settings), CountingPipeline(settings), ITEMS[0]
    changes = [{}, {"id": "b"}, {"names": Names.TARGET}, {"translation": "Ja."}, {"language": "nl"}]
    for change in changes:
        cache.lines(pipeline, [replace(item, **change)])
    assert pipeline.projected == len(changes)

    shipped = ROOT / "services" / "tokenizer" / "parabox_tokenizer" / "models"
    dutch = next(shipped.glob("nl.*"))
    (tmp_path / "tokenizer").mkdir()
    shutil.copy(dutch, tmp_path / "tokenizer" / dutch.name.replace("nl", "de", 1))
    retrained = CountingPipeline(Settings(models=tmp_path))
    cache.lines(retrained, [item])
    assert retrained.projected == 1


def test_errors_are_not_kept(redis, settings):
    items = [Item(ITEMS[0].source, "", "de"), Item(ITEMS[0].source, "Ja.", "xx")]
    lines = ResultCache(settings).lines(Pipeline(), items)
    assert ['"status":"error"' in line for line in lines] == [True, True]
    assert Redis(port=redis.port).dbsize() == 0


def test_a_hung_redis_is_waited_for_once_and_used_again_when_it_is_back(
    redis, settings, expected, monkeypatch
):
    now = 0
    monkeypatch.setattr(store, "time", SimpleNamespace(monotonic=lambda: now))
    cache, pipeline = ResultCache(settings), Pipeline()
    redis.popen.send_signal(signal.SIGSTOP)
    assert [cache.lines(pipeline, [item])[0] for item in ITEMS[:3]] == expected[:3]
    assert cache.store.failures == 1
    redis.popen.send_signal(signal.SIGCONT)
    now += store.REST_SECONDS
    assert cache.lines(pipeline, ITEMS[:1]) == expected[:1]
    assert Redis(port=redis.port).dbsize() == 1


def test_a_full_or_locked_redis_changes_no_result(processes, expected, caplog):
    for options in (["--maxmemory", "1"], ["--requirepass", "secret"]):
        cache = ResultCache(Settings(redis_url=f"redis://{processes.redis(*options).address}"))
        assert cache.lines(Pipeline(), ITEMS) == expected
        assert cache.store.failures
    assert caplog.records[0].fields == {"cause": "OutOfMemoryError"}


def test_a_malformed_url_is_named():
    with pytest.raises(SetupError, match="PARABOX_REDIS_URL"):
        ResultCache(Settings(redis_url="localhost:6379"))


def test_the_gateway_adds_up_the_shards_progress(redis, settings):
    http = TestClient(create_app(settings))
    assert http.get("/v1/jobs/corpus").status_code == 404

    def job():
        found = http.get("/v1/jobs/corpus").json()
        return found["finished"], found["done"], found["total"], found["statuses"]

    Progress(settings, "corpus", 2, 3).report({"error": 99})
    first, second = Progress(settings, "corpus", 0, 2), Progress(settings, "corpus", 1, 2)
    first.report({"identical": 1}, total=3)
    assert job() == (False, 1, None, {"identical": 1})
    first.report({"identical": 2, "differs": 1}, finished=True)
    second.report({"identical": 1}, total=4)
    assert job() == (False, 4, 7, {"identical": 3, "differs": 1})
    second.report({"identical": 4}, finished=True)
    assert job() == (True, 7, 7, {"identical": 6, "differs": 1})

    redis.kill()
    assert http.get("/v1/jobs/corpus").status_code == 503


@pytest.mark.parametrize("url", [None, f"redis://127.0.0.1:{free_port()}"], ids=["unset", "down"])
def test_a_job_needs_a_plain_name_and_no_redis(url):
    assert job_name("../größe 2/*") == "gr-e-2"
    Progress(Settings(redis_url=url), job_name("結果")).report({"identical": 1})
    with pytest.raises(ParaboxError, match="a job's name"):
        Progress(Settings(redis_url=url), "a/b")
