"""Input past a limit is refused through every interface, under caps on memory and CPU time."""

import gzip
import resource

import httpx
import pytest

from gateway.samples import GERMAN, LETTER, SOURCES, parabox
from parabox import Correction, Item
from parabox_core import limits
from parabox_core.drs import Clause, Drs
from parabox_core.errors import LimitError

TEXT = LETTER.translations["de"]
ROW = "old\told\told\tIST\tn/n\told.a.01\t[Attribute]\n"
OVERSIZED = {
    "characters": (LETTER.source, "Ja. " * limits.MAX_DOCUMENT_CHARACTERS),
    "tokens of the translation": (LETTER.source, "und " * (limits.MAX_SENTENCE_TOKENS + 1)),
    "tokens of the source": (LETTER.source.replace(ROW, ROW * 100_000), TEXT),
    "category": (LETTER.source.replace("\tn/n\t", f"\t{'(' * 2000}n{')' * 2000}\t"), TEXT),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.fixture(scope="module")
def server(shared_processes):
    return shared_processes.gateway().ready()


@pytest.mark.parametrize("case", OVERSIZED)
def test_an_oversized_pair_is_refused(pipeline, server, tmp_path, case):
    source, translation = OVERSIZED[case]
    assert pipeline.project(source, translation, "de").reason.code == "limit"

    pair = {"source": source, "translation": translation, "language": "de"}
    assert httpx.post(f"{server.url}/v1/project", json=pair, timeout=60).status_code == 413

    (tmp_path / "en.conll").write_text(source)
    (tmp_path / "de.tsv").write_text(f"letter\t{translation}\n")
    for command in (["project"], ["batch", "--out", "out"]):
        files = ("en.conll", "de.tsv", "--to", "de")
        env = {"OPENBLAS_NUM_THREADS": "1"}
        done = parabox(*command, *files, cwd=tmp_path, env=env, preexec_fn=capped)
        assert (done.returncode, "limit 1" in done.stderr) == (1, True)


def test_a_gzip_bomb_is_refused(tmp_path):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(b"a" * 2**24) * 200)
    for files in ((SOURCES, tmp_path / "bomb.gz"), (tmp_path / "bomb.gz", GERMAN)):
        done = parabox("project", *files, "--to", "de", preexec_fn=capped)
        assert (done.returncode, "bomb.gz, line 1" in done.stderr) == (2, True)


def test_too_many_corrections_or_clauses_are_refused(pipeline):
    corrections = [Correction("target", 0, 3, "tok")] * (limits.MAX_CORRECTIONS + 1)
    (result,) = pipeline.project_batch([Item(LETTER.source, TEXT, "de", corrections=corrections)])
    assert result.reason.code == "limit"
    huge = Drs((Clause("b1", "REF", ("x1",)),) * (limits.MAX_COMPARED_CLAUSES + 1))
    with pytest.raises(LimitError, match="clauses"):
        pipeline.compare(huge, huge)
