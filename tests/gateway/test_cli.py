import json

import httpx
import pytest

from gateway.samples import GERMAN, LETTER, SOURCES, parabox
from parabox.output import FORMATS

PROJECT = ("project", SOURCES, GERMAN, "--to", "de")


def test_the_demo_shows_layers_derivation_and_drs_in_three_languages(tmp_path):
    done = parabox("demo", cwd=tmp_path)
    assert done.returncode == 0
    for shown in ("geschrieben", "cavallo", "katten", "teacher.n.01", "s:dcl", "┌", "identical"):
        assert shown in done.stdout


def test_results_go_to_standard_output_and_the_summary_to_standard_error():
    done = parabox("project", SOURCES, "-", "--to", "de-DE", input=GERMAN.read_text())
    assert done.returncode == 0
    assert done.stdout.count("# status = identical") == 3
    assert done.stderr.split() == ["3", "documents", "identical", "3", "100.0%"]


def test_rest_and_a_remote_command_give_what_the_command_gives(processes):
    server = processes.gateway()
    local = parabox(*PROJECT, "--format", "jsonl").stdout
    pair = {"source": LETTER.source, "translation": LETTER.translations["de"], "language": "de"}
    answer = httpx.post(f"{server.ready().url}/v1/project", json=pair)
    assert answer.json() == json.loads(local.splitlines()[0])
    assert parabox(*PROJECT, "--format", "jsonl", "--server", server.url).stdout == local


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "pmb"])
def test_every_format_is_written(tmp_path, format):
    assert parabox("box", SOURCES, "--format", format, "-o", tmp_path / "out").returncode == 0
    assert "teacher" in (tmp_path / "out").read_text()


def test_each_tokens_lambda_drs_can_be_shown():
    rows = [line.split("\t") for line in parabox("box", SOURCES, "--lexical").stdout.splitlines()]
    term = next(row[2] for row in rows if row[0] == "wrote")
    assert all(part in term for part in ("λ", "write", "Agent"))


def test_a_projection_boxes_and_compares_as_the_english(tmp_path):
    parabox(*PROJECT, "--format", "pmb", "-o", tmp_path / "release")
    parabox("box", tmp_path / "release", "--lang", "de", "-o", tmp_path / "de.clf")
    assert "3 of 3" in parabox("check", tmp_path / "de.clf").stderr
    parabox(*PROJECT, "-o", tmp_path / "de.conll")
    parabox("box", tmp_path / "de.conll", "-o", tmp_path / "de.clf")
    english = parabox("box", SOURCES).stdout
    scores = json.loads(
        parabox("compare", tmp_path / "de.clf", "-", "--json", input=english).stdout
    )
    assert (scores["f"], scores["pairs"], scores["breakdown"]["roles"]["f"]) == (1, 3, 1)


def test_check_names_the_fault_and_compare_refuses_unequal_files(tmp_path):
    (tmp_path / "bad.clf").write_text('b1 dog "n.01" x1\n')
    done = parabox("check", tmp_path / "bad.clf")
    assert (done.returncode, "x1" in done.stdout) == (1, True)
    done = parabox("compare", tmp_path / "bad.clf", "-", input=parabox("box", SOURCES).stdout)
    assert (done.returncode, "paired in order" in done.stderr) == (2, True)


def test_bad_documents_are_named_and_cost_no_other_its_result(tmp_path):
    (tmp_path / "en.conll").write_text(SOURCES.read_text().replace("n/n\told", "n//n\told"))
    (tmp_path / "de.tsv").write_text(
        GERMAN.read_text().replace("Drei Katzen schlafen im Garten.", "")
    )
    done = parabox("project", "en.conll", "de.tsv", "--to", "de", "--format", "jsonl", cwd=tmp_path)
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert (done.returncode, statuses) == (1, ["error", "identical", "error"])
    assert "en.conll, line 4: malformed category" in done.stderr
    assert "de.tsv, line 3" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("project", SOURCES, GERMAN, "--to", "klingonish"), "klingonish"),
        (("project", "absent.conll", GERMAN, "--to", "de"), "absent.conll"),
        (("project", GERMAN, SOURCES, "--to", "de"), "source comes first"),
        ((*PROJECT, "--encoder", "./no-such-folder"), "no-such-folder"),
        ((*PROJECT, "--server", "http://127.0.0.1:1"), "127.0.0.1:1"),
        (("box", SOURCES, "-o", "/dev/full"), "No space"),
        (("train", ".", "--out", "models"), "bitext"),
    ],
)
def test_an_unusable_call_exits_with_2(tmp_path, arguments, cause):
    done = parabox(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_corrections_apply_and_unused_ones_are_reported(tmp_path):
    correction = {"side": "target", "start": 9, "end": 15, "layer": "sem", "value": "CON"}
    lines = (json.dumps({"id": id, **correction}) for id in ("letter", "\x1b[2Jnobody"))
    (tmp_path / "c.jsonl").write_text("\n".join(lines))
    done = parabox(*PROJECT, "--corrections", tmp_path / "c.jsonl")
    assert "Lehrer\tteacher\tCON" in done.stdout
    assert r"\x1b[2Jnobody: no document has this id" in done.stderr


def test_segment_and_align():
    done = parabox("segment", "-", "--lang", "it", "--offsets", input="Maria vive a New York.\n")
    assert done.stdout.splitlines()[3:] == ["1\t0\t13\t21\tNew~York", "1\t0\t21\t22\t."]
    lines = "the dog sleeps\tder Hund schläft\nno tab\nsleep well\tschlaf gut\n"
    done = parabox("align", "-", "--to", "de", input=lines)
    assert (done.returncode, done.stdout) == (1, "0-0 1-1 2-2\n\n0-0 1-1\n")
    assert "line 2" in done.stderr


def test_evaluate_counts_a_wrong_layer_and_a_missing_document(tmp_path):
    predicted = parabox(*PROJECT).stdout
    (tmp_path / "gold.conll").write_text(predicted.replace("\tROL\t", "\tCON\t"))
    without_last = predicted.rpartition("# newdoc")[0]
    done = parabox("evaluate", tmp_path / "gold.conll", "-", "--json", input=without_last)
    report = json.loads(done.stdout)
    assert report["statuses"] == {"identical": 2, "missing": 1}
    assert (report["sem"], report["cat"], report["clean"]) == (64.7, 70.6, 33.3)
    assert report["errors"] == [{"layer": "sem", "gold": "CON", "predicted": "ROL", "count": 1}]
