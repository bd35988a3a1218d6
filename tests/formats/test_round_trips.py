"""What is written is read back, whatever characters the user's text has."""

import json
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.samples import NOT_WAVING, boxed, documents, drs, ids, sound_drss, story, tangled_drss
from parabox_core.alignment import Evidence, Link
from parabox_core.correction import Correction, Layer, Side
from parabox_core.document import Document
from parabox_core.equality import same_drs
from parabox_core.errors import Failure
from parabox_core.formats import (
    FORMATS,
    clf,
    jsonl,
    parse_documents,
    read_documents,
    read_drss,
    read_results,
    render,
    sbn,
    write_results,
)
from parabox_core.formats.files import split_lines
from parabox_core.result import Conflict, Differences, Reason, Result, Status

FAILURE = Failure("malformed", "notes.conll, line 3: a cause\non two lines", "bad")


@pytest.mark.parametrize("format", ["conll", "jsonl", "parse.tags"])
@given(first=documents(), last=documents())
def test_documents(format, first, last):
    results = [
        Result(first, Status.PARTIAL),
        Result.of_failure(FAILURE),
        Result(last, Status.BOXED),
    ]
    text = "".join(render(result, format) for result in results)
    assert list(parse_documents(text, "unnamed")) == [first, FAILURE, last]


@given(documents())
def test_a_release_folder(document):
    with TemporaryDirectory() as folder:
        write_results([Result(document, Status.PARTIAL)], "pmb", Path(folder))
        assert list(read_documents(folder)) == [document]


@given(documents(), documents(), sound_drss())
def test_a_whole_result(target, source, meaning):
    correction = Correction(Side.TARGET, 0, 1, Layer.SNS, "O", checked=True)
    meaning = replace(meaning, clauses=tuple(c._replace(tokens=(0,)) for c in meaning.clauses))
    result = Result(
        target,
        Status.DIFFERS,
        Reason("word", "'%' is not '#'"),
        meaning,
        (Status.DIFFERS,) * len(target.sentences),
        (Link(0, 0, 0.25, Evidence.AGAINST, fixed=True),),
        source,
        meaning,
        Differences(meaning.clauses[:1], meaning.clauses[1:]),
        {"sns": "gold"},
        (correction,),
        (Conflict("unmet", "no such sense", correction),),
        {"boxer": "1"},
    )
    (line,) = render(result, "jsonl").splitlines()
    assert json.loads(line) == jsonl.result_to_dict(result)
    assert jsonl.result_from_dict(json.loads(line)) == result
    assert jsonl.document_from_dict(jsonl.document_to_dict(source)) == source


@pytest.mark.parametrize("module", [clf, sbn])
@given(document=documents(), meaning=sound_drss())
def test_drss(module, document, meaning):
    count = len(document.tokens)
    clauses = tuple(c._replace(tokens=(n % count,)) for n, c in enumerate(meaning.clauses))
    text = module.write(Result(document, Status.BOXED, drs=replace(meaning, clauses=clauses)))
    (found,) = module.read(split_lines(text, "sample"), "sample")
    assert found.id == document.id
    assert same_drs(found.drs, meaning)


@given(documents(), sound_drss())
def test_penman_reads_our_graphs(document, meaning):
    (graph,) = penman.loads(render(Result(document, Status.BOXED, drs=meaning), "penman"))
    assert set(graph.metadata) <= {"id", "status", "snt"}
    concepts = [c for c in meaning.clauses if c.arguments[0] == '"n.01"']
    assert len(graph.edges(role=":member")) == len(graph.edges(role=":Theme")) == len(concepts)


@pytest.mark.parametrize("format", ["clf", "sbn", "jsonl"])
def test_a_result_without_a_drs_keeps_its_place(format, tmp_path):
    partial = Result(Document("half", "de", "Otter"), Status.PARTIAL)
    write_results(
        [Result.of_failure(FAILURE), partial, boxed(NOT_WAVING)], format, tmp_path / "out"
    )
    found = [(id, bool(meaning.clauses)) for id, meaning in read_drss(tmp_path / "out")]
    assert found == [("bad", False), ("half", False), ("d", True)]


@pytest.mark.parametrize("format", FORMATS)
def test_an_error_is_written_with_its_id_and_reason(format):
    text = render(Result.of_failure(FAILURE), format)
    assert all(part in text for part in ("bad", "error", "line 3: a cause"))


@pytest.mark.parametrize("name", ["out.conll", "out.jsonl.gz"])
def test_statuses_are_read_back(name, tmp_path):
    (document,) = parse_documents("Hi Hi hi GRE s O []", "sample")
    results = [Result(document, Status.DIFFERS, Reason("word", "a: b")), Result.of_failure(FAILURE)]
    write_results(results, name.split(".")[1], tmp_path / name)
    assert list(read_results(tmp_path / name)) == results


@given(ids, sound_drss())
def test_tptp_is_ascii_outside_comments_and_has_no_free_variable(id, meaning):
    lines = render(Result(Document(id, "en", id), Status.BOXED, drs=meaning), "fol").splitlines()
    formula = "".join(line for line in lines if not line.startswith("%"))
    assert formula.isascii()
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "", formula)
    assert bare.count("(") == bare.count(")")
    bound = ",".join(re.findall(r"\[(.*?)\]", bare)).split(",")
    assert sorted(bound) == sorted(set(re.findall(r"\b[A-Z]\w*", bare)))


@given(tangled_drss(size=12), st.sampled_from(["clf", "sbn", "box", "penman", "fol"]))
def test_an_ill_formed_drs_keeps_its_concepts(tangled, format):
    text = render(Result(Document("d", "en", ""), Status.BOXED, drs=tangled), format)
    assert ("otter" in text) is any(clause.operator == "otter" for clause in tangled.clauses)


@pytest.mark.parametrize("format", ["clf", "sbn", "box", "penman", "fol"])
def test_a_long_text_is_written_whole(format):
    text = render(replace(boxed(""), drs=story(1100)), format)
    assert text.count("float") == 1100
    if format == "penman":
        assert len(penman.decode(text).edges(role=":CONTINUATION")) == 1099


def test_deep_negation_is_drawn_whole():
    deep = drs(";".join(f"b{n} NEGATION b{n + 1}" for n in range(1200)) + '; b1200 otter "n.01" x')
    assert "otter" in render(replace(boxed(""), drs=deep), "box")
