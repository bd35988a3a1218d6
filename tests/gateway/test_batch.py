import json
import random
import resource
import subprocess
import time

import pytest

from gateway.samples import body, parabox
from harness import PARABOX, environment, eventually
from parabox.batch.folder import PART_SIZE
from parabox.batch.shard import Shard, read_shard
from parabox.examples import EXAMPLES
from parabox_core.errors import ParaboxError

SIZE = 12 * PART_SIZE + 7


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    pairs = [(f"doc{n}", EXAMPLES[n % 3]) for n in range(SIZE)]
    (folder / "en.conll").write_text("".join(f"# newdoc id = {id}\n{body(e)}" for id, e in pairs))
    rows = [f"{id}\t{example.translations['nl']}\n" for id, example in pairs]
    rows[5] = "doc5\tVier katten slapen in de tuin.\n"
    (folder / "nl.tsv").write_text("".join(reversed(rows)))
    return ["batch", folder / "en.conll", folder / "nl.tsv", "--to", "nl"]


@pytest.fixture(scope="module")
def unbroken(command, tmp_path_factory):
    out = tmp_path_factory.mktemp("unbroken")
    assert parabox(*command, "--out", out).returncode == 0
    return out


def lines(folder):
    return [
        line for part in sorted(folder.glob("*.jsonl")) for line in part.read_text().splitlines()
    ]


def test_each_id_is_there_once_as_project_gives_it(command, unbroken):
    assert [json.loads(line)["id"] for line in lines(unbroken)] == [f"doc{n}" for n in range(SIZE)]
    projected = parabox("project", *command[1:], "--format", "jsonl", "--workers", 2)
    assert projected.stdout.splitlines() == lines(unbroken)


def test_a_batch_killed_at_random_moments_resumes(command, unbroken, tmp_path):
    chance = random.Random(5)
    for workers in (1, 2, 1, 2):
        parts = len(list(tmp_path.glob("*.jsonl")))
        arguments = [PARABOX, *command, "--out", tmp_path, "--workers", str(workers)]
        running = subprocess.Popen(arguments, stderr=subprocess.PIPE, env=environment())
        eventually(
            lambda p=parts, r=running: len(list(tmp_path.glob("*.jsonl"))) > p or r.poll() == 0
        )
        time.sleep(chance.uniform(0, 0.1))
        running.kill()
        # The pipe closes only once the workers have ended too.
        running.communicate(timeout=60)
        assert set(lines(tmp_path)) <= set(lines(unbroken))
    done = parabox(*command, "--out", tmp_path)
    assert f"{SIZE:,} documents" in done.stderr
    assert lines(tmp_path) == lines(unbroken)
    assert not list(tmp_path.glob(".*"))


def test_shards_together_equal_one_run(command, unbroken, tmp_path):
    parabox(*command, "--out", tmp_path, "--workers", 1, "--shard", "2/3")
    assert len(lines(tmp_path)) == 4 * PART_SIZE
    for index in "01":
        env = {"JOB_COMPLETION_INDEX": index, "PARABOX_SHARDS": "3"}
        parabox(*command, "--out", tmp_path, "--workers", 1, env=env)
    assert lines(tmp_path) == lines(unbroken)


@pytest.mark.parametrize("shard", ["3/3", "1", "-1/2", "a/b", "0/0"])
def test_a_malformed_shard_is_refused(shard):
    with pytest.raises(ParaboxError, match="I/N"):
        read_shard(shard)


def test_a_job_must_say_how_many_shards_it_has(monkeypatch):
    monkeypatch.setenv("JOB_COMPLETION_INDEX", "1")
    assert (read_shard("4"), read_shard("0/2")) == (Shard(1, 4), Shard(0, 2))
    with pytest.raises(ParaboxError, match="PARABOX_SHARDS"):
        read_shard(None)


def test_a_folder_of_other_results_is_refused(command, unbroken, tmp_path):
    before = lines(unbroken)
    (tmp_path / "nl.tsv").write_text(command[2].read_text().replace("Vier", "Vijf"))
    (tmp_path / "models" / "aligner").mkdir(parents=True)
    (tmp_path / "models" / "aligner" / "nl.notes").write_text("another model")
    for arguments, env, cause in [
        ([*command[:2], tmp_path / "nl.tsv", *command[3:]], {}, "translations"),
        ([*command, "--names", "target"], {}, "names"),
        (command, {"PARABOX_MODELS": str(tmp_path / "models")}, "models"),
    ]:
        done = parabox(*arguments, "--out", unbroken, env=env)
        assert (done.returncode, f"differs in: {cause};" in done.stderr) == (2, True)
    assert lines(unbroken) == before
    (tmp_path / "mine.jsonl").write_text("{}\n")
    assert "not a batch's" in parabox(*command, "--out", tmp_path).stderr


def test_a_write_that_fails_leaves_no_broken_part(command, unbroken, tmp_path):
    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    done = parabox(*command, "--out", tmp_path, "--workers", 1, preexec_fn=leave_little_room)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["batch.json"]


def test_the_report_puts_the_shifted_document_first(unbroken, tmp_path):
    assert parabox("report", unbroken, "-o", tmp_path / "report.html").returncode == 0
    report = (tmp_path / "report.html").read_text()
    assert "differs: number" in report
    assert report.partition('"id":"')[2].startswith('doc5"')
