import gzip
import io
import sys

import pytest

from formats.samples import OTTERS, conll, only
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import files, parse_documents, read_documents, render
from parabox_core.result import Result, Status

CLEAN = list(parse_documents(OTTERS, "otters"))


def spans(document):
    return [document.text[token.start : token.end] for token in document.tokens]


def rows(*forms):
    return "".join(f"{form}\t{form}\tx\tCON\tn\tO\t[]\n" for form in forms)


def test_layers_sentences_and_offsets():
    otters, wren = CLEAN
    assert otters.tokens[1][:8:] == (
        "float",
        11,
        16,
        "float",
        "ENS",
        otters.tokens[1].cat,
        "float.v.01",
        ("Theme",),
    )
    assert str(otters.tokens[1].cat) == r"s:dcl\np"
    assert spans(otters) == ["Sea otters", "float", "."]
    assert wren.text == "Wren didn't wave. She left."
    assert [len(sentence.tokens) for sentence in wren.sentences] == [5, 3]
    assert not wren.antecedents_given


def test_the_status_follows_the_id():
    assert render(Result(CLEAN[0], Status.IDENTICAL), "conll").startswith(
        "# newdoc id = otters\n# status = identical\n"
    )


def six_columns(text):
    return "".join(line.partition("\t")[2] or line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "content",
    [
        OTTERS.replace("\n", "\r\n").encode(),
        OTTERS.replace("\n", "\r").encode(),
        OTTERS.encode("utf-8-sig"),
        OTTERS.replace("# newdoc", "\ufeff# newdoc").encode(),
        OTTERS.rstrip().encode(),
        OTTERS.replace("\n", "\n \t\n").encode(),
        OTTERS.replace("\n\n", "\n").encode(),
        OTTERS.replace("\n", " \t\n").encode(),
        OTTERS.replace("\t", " ").encode(),
        OTTERS.replace("\t", "    ").encode(),
        OTTERS.replace("\t", " ", 1).encode(),
        OTTERS.replace("Sea~otters", "Sea otters").encode(),
        OTTERS.replace("Sea~otters", "Sea\xa0otters").encode(),
        OTTERS.replace(r"s:dcl\np", r"S[dcl]\NP").encode(),
        OTTERS.replace("# raw", "# tok:gold\ttok:gold\tsym:gold\n# a remark\n# raw").encode(),
        six_columns(OTTERS).encode(),
        gzip.compress(OTTERS.encode()),
    ],
)
def test_files_as_people_have_them(content, tmp_path, monkeypatch):
    (tmp_path / "source").write_bytes(content)
    assert list(read_documents(tmp_path / "source")) == CLEAN
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert list(read_documents("-")) == CLEAN


@pytest.mark.parametrize(
    ("raw", "forms", "expected"),
    [
        ("an ex-otter", ["an", "ex", "otter"], ["an", "ex", "otter"]),
        ("in Otterton, NY.", ["in", "Otterton~NY", "."], ["in", "Otterton, NY", "."]),
        ("Nuota.", ["ø", "Nuota", "."], ["", "Nuota", "."]),
        ("en ø og øl", ["en", "ø", "og", "ø", "øl"], ["en", "ø", "og", "", "øl"]),
        ("cafe\u0301 # ~", ["café", "#", "~"], ["cafe\u0301", "#", "~"]),
        ("another sentence", ["Sea~otters", "float"], ["Sea otters", "float"]),
    ],
)
@pytest.mark.parametrize("separator", ["\t", " "])
def test_offsets_are_recovered(raw, forms, expected, separator):
    assert spans(only(f"# raw sent = {raw}\n" + rows(*forms).replace("\t", separator))) == expected


def test_a_decomposed_symbol_is_the_same_symbol():
    assert only("Zoë\tzoe\u0308\tPER\tn\tO\t[]").tokens[0].sym == "zoë"


def test_without_ids_each_sentence_is_a_document():
    found = parse_documents(rows("a", "b") + "\n" + rows("c"), "sample")
    assert [(document.id, document.text) for document in found] == [("1", "a b"), ("2", "c")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (r"s:dcl\np", r"(s:dcl\np", r"line 4: malformed category '(s:dcl\np'"),
        ("\t[Theme]", "", "line 4: this row has 6 columns"),
        ("\tfloat\tENS", "\tENS", "line 4: this row has 6 columns"),
        ("\t[]", "", "line 3: this row has 6 columns"),
        ("[Theme]", "Theme", "line 4: 'Theme' is not a list of roles"),
        ("float.\n", "float.\n# derivation = [ba s n\n", "line 3: the derivation is not one tree"),
        ("float.\n", "float.\n# derivation = [ba s n n]\n", "line 3: the derivation has 2 leaves"),
        ("float.\n", "float.\n# derivation = [zz s n n]\n", "line 3: 'zz' is not a combinatory"),
        ("float.\n", "float.\n# antecedents = 9:0,3\n", "line 3: token 9 has an antecedent"),
        ("float.\n", "float.\n# offsets = 0,1 2,3 4,99\n", "line 1: the span 4,99 of '.'"),
        ("float.\n", "float.\n# language = xx\n", "line 3: unknown language 'xx'"),
    ],
)
def test_a_bad_document_names_its_line_and_spares_the_next(old, new, message):
    bad, good = parse_documents(OTTERS.replace(old, new, 1), "otters.conll")
    assert (bad.id, bad.code) == ("otters", "malformed")
    assert bad.message.startswith(f"otters.conll, {message}")
    assert good == CLEAN[1]


@pytest.mark.parametrize(
    "body",
    [
        rows(*"a" * 251),
        rows("a" * 200_001),
        "# derivation = " + "[lx n " * 5000 + "n" + "]" * 5000 + "\n" + rows("a"),
        conll("a a a CON " + "n/" * 5000 + "n O []"),
    ],
    ids=["tokens", "characters", "depth", "category"],
)
def test_limits(body):
    found = only("# newdoc id = big\n" + body)
    assert isinstance(found, Failure)
    assert found.code == "limit"


@pytest.mark.parametrize("text", ["x" * 500, "# newdoc id = big\n" + rows(*"a" * 30)])
def test_an_endless_line_or_document_ends_the_file(text, monkeypatch):
    monkeypatch.setattr(files, "MAX_RECORD_CHARACTERS", 200)
    with pytest.raises(ParaboxError, match="line 1: a line or a document takes up 200 characters"):
        only(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (OTTERS.replace("Wren", "Zoë").encode("latin-1"), "line 8: this is not UTF-8"),
        (OTTERS.encode("utf-16"), "line 1: this is not UTF-8"),
        (OTTERS.encode("utf-16-le"), "line 1: this is not UTF-8"),
        (gzip.compress(OTTERS.encode())[:-20], "gzip file is damaged"),
        (b" \n", "holds no documents"),
        (None, "cannot read this file: No such file"),
    ],
)
def test_an_unusable_file_is_refused_by_name(content, message, tmp_path):
    if content:
        (tmp_path / "otters.conll").write_bytes(content)
    with pytest.raises(ParaboxError, match=f"otters.conll.*{message}"):
        list(read_documents(tmp_path / "otters.conll"))


def test_the_gold_round_trips(data):
    gold = list(read_documents(data / "english" / "dev.conll"))
    text = "".join(render(Result(document, Status.BOXED), "conll") for document in gold)
    assert "# offsets" not in text
    assert list(parse_documents(text, "dev")) == gold
