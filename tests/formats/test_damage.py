"""However a file is damaged, a reader gives documents, failures or one clear error."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.samples import NOT_WAVING, ODD_WORDS, OTTERS, boxed
from formats.test_release import TERMS, XML
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import FORMATS, clf, jsonl, parse_documents, render, sbn
from parabox_core.formats.files import split_lines
from parabox_core.result import Result, Status

TREES = Result(next(parse_documents(TERMS, "terms")), Status.PARTIAL)
FILES = {
    "a.conll": OTTERS + render(TREES, "conll"),
    "a.parse.tags": TERMS + render(TREES, "parse.tags"),
    "a.drs.xml": XML,
    "a.jsonl": render(TREES, "jsonl"),
    "a.csv": 'id,text\ns1,"Ja, ""gut""."\ns2,Nein\n',
    "a.tsv": 'Title\np98/d7001\t"Ja\ngut"\np98/d7002\tNein\n',
}
edits = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 12),
        st.sampled_from(["", "\n", "\t", " ", "9" * 30, *ODD_WORDS]),
    ),
    min_size=1,
    max_size=3,
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


def damaged(text, edits):
    for place, length, insertion in edits:
        start = int(place * len(text))
        text = text[:start] + insertion + text[start + length :]
    return text


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=120)
@given(edits=edits)
def test_documents(name, edits):
    try:
        found = list(parse_documents(damaged(FILES[name], edits), name))
    except ParaboxError as error:
        found = [Failure.of(error)]
    for item in found:
        if isinstance(item, Failure):
            assert item.message.startswith(name)
        else:
            assert all(render(Result(item, Status.PARTIAL), format) for format in FORMATS)


@pytest.mark.parametrize("module", [clf, sbn])
@settings(max_examples=120)
@given(edits=edits)
def test_drss(module, edits):
    text = damaged(module.write(boxed(NOT_WAVING)), edits)
    for item in module.read(split_lines(text, "sample"), "sample"):
        if isinstance(item, Failure):
            assert item.message.startswith("sample, line ")
        else:
            assert all(
                render(Result(TREES.document, Status.BOXED, drs=item.drs), f) for f in FORMATS
            )


@settings(max_examples=200)
@given(st.data(), json_values)
def test_any_value_in_any_field(data, value):
    result = jsonl.result_to_dict(TREES)
    holder = data.draw(
        st.sampled_from([result, result["tokens"][1], result["sentences"][0]["derivation"]])
    )
    holder[data.draw(st.sampled_from(sorted(holder)))] = value
    with suppress(ParaboxError):
        read = jsonl.result_from_dict(result)
        assert all(render(read, format) for format in FORMATS)
