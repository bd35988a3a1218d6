"""A Label Studio ML backend. docs/label-studio.md has the labelling configuration it answers to."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field

from parabox.corrections.values import spell_value
from parabox.item import Item
from parabox.rest.gateway import TheGateway
from parabox.rest.guard import guarded_router
from parabox_core import __version__
from parabox_core.correction import Layer
from parabox_core.document import Token
from parabox_core.errors import LimitError
from parabox_core.limits import MAX_REQUEST_ITEMS
from parabox_core.result import Result, Status

router = guarded_router("/label-studio", "Label Studio")

# Label Studio shows the predictions whose version is the one that it was given at setup.
_MODEL_VERSION = f"parabox {__version__}"
_TEXT_LAYERS = (Layer.SYM, Layer.CAT, Layer.SNS, Layer.ROL)


class TaskData(BaseModel):
    """Missing fields are empty, so that one incomplete task does not fail the others."""

    source: str = ""
    translation: str = ""
    language: str = ""


class Task(BaseModel):
    data: TaskData


class PredictRequest(BaseModel):
    tasks: list[Task]


class Prediction(BaseModel):
    model_version: str
    score: float = Field(description="The lowest confidence of a token; 0 unless `identical`.")
    result: list[dict[str, Any]]


@router.get("/health", summary="Answer Label Studio's check")
def health() -> dict[str, str]:
    return {"status": "UP", "model_class": "parabox"}


@router.post("/setup", summary="Give Label Studio the model's version")
def setup() -> dict[str, str]:
    return {"model_version": _MODEL_VERSION}


@router.post("/predict", summary="Project each task, as regions of its translation")
def predict(request: PredictRequest, gateway: TheGateway) -> dict[str, list[Prediction]]:
    if len(request.tasks) > MAX_REQUEST_ITEMS:
        raise LimitError(f"a request may have {MAX_REQUEST_ITEMS:,} tasks at most")
    items = [Item(t.data.source, t.data.translation, t.data.language) for t in request.tasks]
    return {"results": list(map(_prediction, gateway.pipeline.project_batch(items)))}


def _prediction(result: Result) -> Prediction:
    written = [token for token in result.document.tokens if not token.is_empty_element]
    parts = [part for token in written for part in _region(token, result.document.text)]
    parts.append(_part("status", "status", "choices", {"choices": [result.status]}))
    if result.reason:
        parts.append(_part("reason", "reason", "textarea", {"text": [result.reason.message]}))
    is_proved = result.status is Status.IDENTICAL
    score = min(token.confidence for token in written) if is_proved else 0
    return Prediction(model_version=_MODEL_VERSION, score=score, result=parts)


def _region(token: Token, text: str) -> Iterator[dict[str, Any]]:
    """Parts that share an id are one region, with a value for each of its controls."""
    id, span = f"t{token.start}", {"start": token.start, "end": token.end}
    label = {"text": text[token.start : token.end], "labels": [token.sem or "NIL"]}
    yield _part(id, Layer.SEM, "labels", span | label) | {"score": token.confidence}
    for layer in _TEXT_LAYERS:
        if value := getattr(token, layer):
            yield _part(id, layer, "textarea", span | {"text": [spell_value(layer, value)]})


def _part(id: str, control: str, type: str, value: dict[str, Any]) -> dict[str, Any]:
    return {"id": id, "from_name": control, "to_name": "translation", "type": type, "value": value}
