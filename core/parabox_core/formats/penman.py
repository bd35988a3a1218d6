"""The DRS as a Penman graph: boxes have their concepts as members, and roles are edges."""

import json
from typing import Any

import penman

from parabox_core.formats import graph
from parabox_core.formats.graph import Box, Concept
from parabox_core.formats.spelling import one_line, quote
from parabox_core.result import Result

_MAX_NESTING = 100
"""Readers of Penman recurse, so a deeper box is spelt out under the top one, as its `:box`."""


def write(result: Result) -> str:
    document = result.document
    metadata = {
        "id": quote(document.id),
        "status": result.status,
        "reason": one_line(": ".join(result.reason or ())),
        "snt": one_line(document.text),
    }
    # A double colon in a value would start another field.
    metadata = {key: value.replace("::", ":\\u003a") for key, value in metadata.items() if value}
    node = _tree(graph.boxes_of(result.drs, document)) if result.drs else ("b0", [("/", "none")])
    text: str = penman.format(penman.Tree(node, metadata), indent=4)
    return text + "\n\n"


def _tree(boxes: list[Box]) -> tuple[str, list[Any]]:
    places = graph.positions(boxes).items()
    names = {item: f"{'b' if isinstance(item, Box) else 's'}{place}" for item, place in places}
    branches: dict[Box, list[Any]] = {}
    depths = {boxes[0]: 0}
    for box in boxes:
        branches[box] = [("/", "box"), *[(":member", _node(c, names)) for c in box.concepts]]
        if box.outer:
            depths[box] = (depths[box.outer] + 1) % _MAX_NESTING
            node = names[box], branches[box]
            branches[box.outer].append((f":{box.operator}", node if depths[box] else names[box]))
            if not depths[box]:
                branches[boxes[0]].append((":box", node))
    return names[boxes[0]], branches[boxes[0]]


def _node(concept: Concept, names: dict[Box | Concept, str]) -> tuple[str, list[Any]]:
    edges = [
        (f":{operator}", _string(target) if isinstance(target, str) else names[target])
        for operator, target in concept.edges
    ]
    return names[concept], [("/", _string(concept.synset)), *edges]


def _string(text: str) -> str:
    return json.dumps(one_line(text), ensure_ascii=False)
