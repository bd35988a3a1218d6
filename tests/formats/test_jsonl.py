import json

import pytest

from formats.samples import OTTERS, only
from parabox_core.errors import ParaboxError
from parabox_core.formats import parse_documents
from parabox_core.formats.jsonl import document_from_dict, document_to_dict, result_from_dict

DOCUMENTS = list(parse_documents(OTTERS, "otters"))
LEAF = {"rule": "t", "category": "n"}


def nested(depth):
    node = LEAF
    for _ in range(depth):
        node = {"rule": "lx", "category": "n", "children": [node]}
    return {"tokens": [{"form": "a"}], "sentences": [{"derivation": node}]}


def test_a_token_has_the_contracts_fields():
    assert document_to_dict(DOCUMENTS[0])["tokens"][2] == {
        **{
            "form": ".",
            "start": 16,
            "end": 17,
            "sentence": 0,
            "sym": ".",
            "sem": "NIL",
            "cat": ".",
        },
        **{"sns": "O", "rol": [], "antecedent": None, "operation": None},
        **{"supported": True, "confidence": 1.0},
    }


def test_text_or_offsets_may_be_left_out():
    tokens = [{"form": "Sea otters"}, {"form": "float", "cat": r"S[dcl]\NP", "sns": None}]
    assert document_from_dict({"tokens": tokens}).text == "Sea otters float"
    assert document_from_dict({"tokens": tokens, "text": "Sea otters  float"}).tokens[1].start == 12
    assert document_from_dict({"tokens": [{"form": "a", "start": 2, "end": 3}]}).text == "  a"
    assert document_from_dict({"text": "Hi", "language": "DEU"}).language == "de"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "Expected `object`, got `array`"),
        ({}, "needs `text` or `tokens`"),
        ({"text": 3}, r"got `int` - at `\$.text`"),
        ({"text": "\ud800"}, "half of a surrogate pair"),
        ({"text": "a", "format_version": 2}, "format version 2; this release reads 1"),
        ({"text": "a" * 200_001}, "more than 200,000 characters"),
        ({"tokens": [{"form": "a", "role": []}]}, r"unknown field `role` - at `\$.tokens\[0\]`"),
        ({"tokens": [{"form": "a", "cat": "n/"}]}, "malformed category 'n/'"),
        ({"tokens": [{"form": "a", "sentence": 1}]}, "must count up from 0"),
        ({"tokens": [{"form": "a", "start": 0}]}, "for every token, or for none"),
        ({"tokens": [{"form": "a", "start": 0, "end": 10**9}]}, "more than 200,000 characters"),
        ({"tokens": [{"form": "a", "start": 0, "end": 2}], "text": "a"}, "not in the text"),
        ({"tokens": [{"form": "a", "antecedent": [0, 9]}]}, "antecedent of 'a' is not in the text"),
        ({"tokens": [{"form": "b"}], "text": "a"}, "do not spell `text`"),
        ({"tokens": [{"form": "a"}] * 251}, "more than 250 tokens"),
        ({"tokens": [{"form": "a"}] * 2, "sentences": [{"derivation": LEAF}]}, "has 1 leaves"),
        ({"tokens": [{"form": "a"}], "sentences": [{}, {}]}, "`sentences` has 2 entries"),
        ({"tokens": [{"form": "a", "sym": "a" * 5001}]}, "more than 5,000 characters"),
        (nested(301), "more than 300 levels deep"),
        (nested(5000), "nested too deeply"),
    ],
)
def test_an_invalid_document_is_told_why(data, message):
    with pytest.raises(ParaboxError, match=message):
        document_from_dict(data)


def test_the_deepest_derivation_allowed_round_trips():
    document = document_from_dict(nested(300))
    assert document_to_dict(document_from_dict(document_to_dict(document)))["tokens"]


@pytest.mark.parametrize(
    "extra",
    [
        {"drs": [{"clause": "b REF x", "tokens": [7]}]},
        {"links": [{"source": 0, "target": 0, "score": 1}]},
    ],
)
def test_a_result_cannot_name_a_missing_token(extra):
    with pytest.raises(ParaboxError, match="missing token"):
        result_from_dict({**document_to_dict(DOCUMENTS[0]), "status": "boxed", **extra})


def test_a_bad_line_spares_the_next():
    text = '{"id": "a", "text": 1}\n\n{"id": \n{"id": "c", "text": "Hi"}'
    first, second, third = parse_documents(text, "in.jsonl")
    assert (first.id, third.text) == ("a", "Hi")
    assert second.message.startswith("in.jsonl, line 3: ")


def test_a_file_that_is_one_json_value():
    objects = [document_to_dict(document) for document in DOCUMENTS]
    assert only(json.dumps(objects[0], indent=2)) == DOCUMENTS[0]
    assert list(parse_documents(json.dumps(objects, indent=2), "sample")) == DOCUMENTS
    assert list(parse_documents(json.dumps(objects), "sample")) == DOCUMENTS
