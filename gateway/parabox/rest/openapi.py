"""Completes FastAPI's OpenAPI document with the records' schemas, the problems and the key."""

from copy import deepcopy
from typing import Any

import msgspec
from fastapi import FastAPI

from parabox import wire
from parabox.rest.problems import MEDIA_TYPE
from parabox.rest.routes import JSON, OPERATIONS
from parabox_core.formats import records
from parabox_core.limits import MAX_REQUEST_ITEMS

_PROBLEMS = {
    "4XX": "The request is refused. A 429 has a Retry-After header.",
    "503": "A service is down, or the queue is full. Retry-After says when to try again.",
}


class DocumentedApp(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = deepcopy(super().openapi())
        _complete(document)
        return document


def _complete(document: dict[str, Any]) -> None:
    types = [kind for each in OPERATIONS for kind in (each.request, each.answer)]
    _, schemas = msgspec.json.schema_components(
        [*types, wire.Failed, wire.Problem], ref_template=wire.SCHEMA_REFERENCE
    )
    components, paths = document["components"], document["paths"]
    components["schemas"] |= schemas
    components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}

    for each in OPERATIONS:
        request, answer = _reference(each.request), _reference(each.answer)
        _describe(paths[each.path]["post"], request, each.example, answer)
        if each.answer is not records.ResultRecord:
            answer = {"anyOf": [answer, _reference(wire.Failed)]}
        batch = {"items": [each.example]}
        items, results = _listing("items", request), _listing("results", answer)
        _describe(paths[f"{each.path}/batch"]["post"], items, batch, results)

    problem = {MEDIA_TYPE: {"schema": _reference(wire.Problem)}}
    for path, methods in paths.items():
        for operation in methods.values():
            operation["responses"].pop("422", None)
            for code, description in _PROBLEMS.items():
                operation["responses"][code] = {"description": description, "content": problem}
            if path.startswith("/v1/"):
                operation["security"] = [{"key": []}, {}]
    for unused in ("HTTPValidationError", "ValidationError"):
        del components["schemas"][unused]


def _describe(operation: dict[str, Any], request: object, example: object, answer: object) -> None:
    content = {JSON: {"schema": request, "example": example}}
    operation["requestBody"] = {"required": True, "content": content}
    operation["responses"]["200"]["content"] = {JSON: {"schema": answer}}


def _reference(kind: type) -> dict[str, Any]:
    return {"$ref": wire.SCHEMA_REFERENCE.format(name=kind.__name__)}


def _listing(name: str, schema: object) -> dict[str, Any]:
    listed = {"type": "array", "items": schema, "maxItems": MAX_REQUEST_ITEMS}
    return {
        "type": "object",
        "properties": {name: listed},
        "required": [name],
        "additionalProperties": False,
    }
