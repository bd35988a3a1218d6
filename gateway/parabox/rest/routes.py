"""The routes under /v1: each operation for one item, and at `/batch` for many."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
from fastapi import Depends, HTTPException, Request, Response

from parabox import wire
from parabox.api import or_raise
from parabox.cache import outline
from parabox.examples import EXAMPLES
from parabox.rest import operations
from parabox.rest.gateway import Gateway, TheGateway
from parabox.rest.guard import guarded_router
from parabox_core.errors import Failure, LimitError, ParaboxError
from parabox_core.formats import records
from parabox_core.languages import normalise_language
from parabox_core.limits import MAX_REQUEST_ITEMS

JSON = "application/json"


class Operation(NamedTuple):
    work: Callable[[Gateway, Sequence[Any]], operations.Answers]
    summary: str
    request: type
    answer: type
    example: dict[str, Any]

    @property
    def path(self) -> str:
        return f"/v1/{self.work.__name__}"


_SOURCE, _GERMAN = EXAMPLES[0].source, EXAMPLES[0].translations["de"]
_DOG = ["b1 REF x1", 'b1 dog "n.01" x1']

OPERATIONS = (
    Operation(
        operations.project,
        "Give a translation the layers, derivation and DRS of its English source",
        wire.ProjectRequest,
        records.ResultRecord,
        {"source": _SOURCE, "translation": _GERMAN, "language": "de"},
    ),
    Operation(
        operations.box,
        "Build the DRS of a document from its layers",
        wire.BoxRequest,
        records.ResultRecord,
        {"source": _SOURCE},
    ),
    Operation(
        operations.annotate,
        "Give raw text its layers and DRS",
        wire.TextRequest,
        records.ResultRecord,
        {"text": "The baker sold a cake.", "language": "en"},
    ),
    Operation(
        operations.segment,
        "Find the sentences and tokens of raw text",
        wire.TextRequest,
        records.DocumentRecord,
        {"text": _GERMAN, "language": "de"},
    ),
    Operation(
        operations.align,
        "Link the tokens of English and its translation",
        wire.AlignRequest,
        wire.AlignmentRecord,
        {"source": "The dog sleeps .", "translation": "Der Hund schläft .", "language": "de"},
    ),
    Operation(
        operations.compare,
        "Match the clauses of two DRSs",
        wire.CompareRequest,
        records.ComparisonRecord,
        {"first": [*_DOG, 'b1 Name x1 "rex"'], "second": _DOG},
    ),
)


async def _body(request: Request) -> bytes:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
        raise HTTPException(415, f"send the body as JSON, with `Content-Type: {JSON}`")
    return await request.body()


_Body = Annotated[bytes, Depends(_body)]

router = guarded_router(tag="annotation")


def _add(operation: Operation) -> None:
    batch = wire.Batch[operation.request]  # type: ignore[name-defined]

    def one(body: _Body, gateway: TheGateway) -> Response:
        request = _decode(body, operation.request)
        if hasattr(request, "language"):
            normalise_language(request.language)
        answer = or_raise(operation.work(gateway, [request])[0])
        reason = isinstance(answer, msgspec.Raw) and outline(answer).reason
        if reason and reason.code == "limit":
            raise LimitError(reason.message)
        return _json(answer)

    def many(body: _Body, gateway: TheGateway) -> Response:
        items = _decode(body, batch).items
        if len(items) > MAX_REQUEST_ITEMS:
            raise LimitError(f"a request may have {MAX_REQUEST_ITEMS:,} items at most")
        answers = operation.work(gateway, items)
        return _json(
            wire.Results([wire.Failed(a) if isinstance(a, Failure) else a for a in answers])
        )

    name, path, summary = operation.work.__name__, operation.path, operation.summary
    router.post(path, operation_id=name, summary=summary)(one)
    router.post(f"{path}/batch", operation_id=f"{name}_batch", summary=f"{summary}, in batch")(many)


def _decode(body: bytes, schema: Any) -> Any:
    try:
        return msgspec.json.decode(body, type=schema)
    except msgspec.ValidationError as error:
        raise ParaboxError(str(error)[:300]) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"the body is not JSON in UTF-8: {error}") from None
    except RecursionError:
        raise LimitError("the JSON is nested too deeply") from None


def _json(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), media_type=JSON)


for _operation in OPERATIONS:
    _add(_operation)
