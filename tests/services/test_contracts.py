import sys
from enum import Enum
from types import NoneType
from typing import get_args, get_origin, get_type_hints

import pytest
from google.protobuf.descriptor import FieldDescriptor as Field
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import ROOT, program, run
from parabox_core.category import NP, Category, S, atom, functor
from parabox_core.derivation import Derivation, Rule, leaf
from parabox_core.document import Document, Sentence, Token
from parabox_core.errors import Failure
from parabox_core.rpc.contracts import METHODS, Contract
from parabox_proto.v1.boxer_pb2 import BoxRequest

BATCHES = {
    f"{stage}-{side}": getattr(Contract(stage), side)
    for stage in METHODS
    for side in ("request", "response")
}
each_batch = pytest.mark.parametrize("batch", BATCHES.values(), ids=BATCHES)


def test_buf_has_no_complaint():
    run(program("buf"), "lint", ROOT / "proto")
    run(program("buf"), "format", "--diff", "--exit-code", ROOT / "proto")


def test_the_stubs_are_not_stale(tmp_path):
    def stubs(root):
        return {path.name: path.read_text() for path in root.glob("parabox_proto/v1/*_pb2*")}

    run(sys.executable, ROOT / "proto" / "generate.py", tmp_path)
    assert stubs(ROOT / "proto") == stubs(tmp_path) != {}, "run python proto/generate.py"


SCALARS = {
    str: Field.TYPE_STRING,
    Category: Field.TYPE_STRING,
    int: Field.TYPE_INT64,
    float: Field.TYPE_DOUBLE,
    bool: Field.TYPE_BOOL,
}


def fields_for(hint, name):
    """The fields that the rules in document.proto call for."""
    parts = get_args(hint)
    if hint in SCALARS:
        return {name: SCALARS[hint]}
    if Failure in parts:
        failures = fields_for(Failure, "failures")
        return {"failed": Field.TYPE_BOOL, **failures, **fields_for(parts[0], name)}
    if NoneType in parts:
        present = Category if hint == Category | None else parts[0]
        return {f"has_{name}": Field.TYPE_BOOL, **fields_for(present, name)}
    if ... in parts:
        return {f"{name}_count": Field.TYPE_UINT32, **fields_for(parts[0], name)}
    if get_origin(hint) is tuple:
        return {name: {"start": Field.TYPE_INT64, "end": Field.TYPE_INT64}}
    if issubclass(hint, Enum):
        return {name: {"UNSPECIFIED", *hint.__members__}}
    table = {}
    for field, field_hint in get_type_hints(hint).items():
        is_recursive = hint in get_args(field_hint)
        table |= (
            {f"{field}_count": Field.TYPE_UINT32} if is_recursive else fields_for(field_hint, field)
        )
    return {name: table}


def fields_of(message):
    def kind(field):
        if field.enum_type:
            return {value.name.partition("_")[2] for value in field.enum_type.values}
        return fields_of(field.message_type) if field.message_type else field.type

    return {field.name: kind(field) for field in message.fields}


@each_batch
def test_each_message_has_the_fields_of_its_type_and_no_others(batch):
    name = "items" if batch.message.DESCRIPTOR.name.endswith("Request") else "answers"
    assert fields_of(batch.message.DESCRIPTOR) == fields_for(batch.hint, name)


categories = st.recursive(
    st.sampled_from([NP, S, atom("s", "dcl"), atom("."), atom(",")]),
    lambda parts: st.builds(functor, parts, st.sampled_from("/\\"), parts),
    max_leaves=4,
)
derivations = st.recursive(
    st.builds(leaf, categories),
    lambda nodes: st.builds(
        Derivation, st.sampled_from(Rule), categories, st.lists(nodes, max_size=2).map(tuple)
    ),
    max_leaves=5,
)
BASIC = {
    Category: categories,
    Category | None: st.none() | categories,
    Derivation: derivations,
    str: st.text(max_size=3),
    int: st.integers(-1, 2**40),
    float: st.floats(allow_nan=False),
    bool: st.booleans(),
    NoneType: st.none(),
}


def values(hint):
    parts = get_args(hint)
    if hint in BASIC:
        return BASIC[hint]
    if ... in parts:
        return st.lists(values(parts[0]), max_size=2).map(tuple)
    if parts:
        return (st.tuples if get_origin(hint) is tuple else st.one_of)(*map(values, parts))
    if issubclass(hint, Enum):
        return st.sampled_from(hint)
    return st.builds(hint, *map(values, get_type_hints(hint).values()))


def round_trip(batch, items):
    return batch.decode(batch.message.FromString(batch.encode(items).SerializeToString()))


@each_batch
@settings(max_examples=25)
@given(st.data())
def test_any_batch_comes_back_as_it_was(batch, drawn):
    items = drawn.draw(st.lists(values(batch.hint), max_size=3))
    back = round_trip(batch, items)
    assert back == items
    assert list(map(type, back)) == list(map(type, items))


def test_a_derivation_may_be_deeper_than_protobufs_nesting_limit():
    derivation = leaf(S)
    for _ in range(249):
        derivation = Derivation(Rule.RIGHT_PUNCTUATION, S, (derivation, leaf(atom("."))))
    document = Document("deep", "en", "", (Sentence((Token("a", 0, 1),) * 250, derivation),))
    assert round_trip(BATCHES["boxer-request"], [document]) == [document]


RAW = {"id": ["a"], "language": ["de"], "text": ["Hallo"]}
TOKEN = {"form": ["Hallo"], "start": [0], "end": [5]}


def test_columns_of_defaults_may_be_left_out():
    sentences = {"tokens_count": [1], "tokens": TOKEN}
    request = BoxRequest(items=RAW | {"sentences_count": [1], "sentences": sentences})
    expected = Document("a", "de", "Hallo", (Sentence((Token("Hallo", 0, 5),)),))
    assert BATCHES["boxer-request"].decode(request) == [expected]
    assert BATCHES["boxer-request"].encode([expected]) == request


def tree(rules, counts):
    nodes = {"rule": rules, "category": ["s"] * len(rules), "children_count": counts}
    return {"has_derivation": [True], "derivation": nodes}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tokens_count": [2]}, "counts do not add up"),
        ({"tokens": TOKEN | {"sem": ["CON", "CON"]}}, "columns of Tokens differ"),
        ({"tokens": TOKEN | {"end": []}}, "columns of Tokens differ"),
        ({"has_derivation": [True]}, "flags do not agree"),
        (tree([0], [0]), "rule has the unknown value 0"),
        (tree([1], [1]), "do not form trees"),
        (tree([1, 1], [0, 1]), "do not form trees"),
        (tree([1], [4_000_000_000]), "do not form trees"),
    ],
)
def test_a_malformed_table_is_refused(change, cause):
    sentences = {"tokens_count": [1], "tokens": TOKEN} | change
    request = BoxRequest(items=RAW | {"sentences_count": [1], "sentences": sentences})
    with pytest.raises(ValueError, match=cause):
        BATCHES["boxer-request"].decode(request)
