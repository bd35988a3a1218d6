"""The routes behind the page at `/`."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, HTTPException, Response
from fastapi.responses import FileResponse, PlainTextResponse

from parabox.examples import EXAMPLES
from parabox.output import render
from parabox.rest.guard import guarded_router
from parabox.web import page
from parabox_core.formats import jsonl

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
    "X-Content-Type-Options": "nosniff",
}
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_FILES = {path.name: path for path in page.STATIC.iterdir()}

# The page itself holds nothing of anyone's, and must load before it can ask for a key.
public = APIRouter(include_in_schema=False)
guarded = guarded_router()


@public.get("/")
async def index() -> Response:
    return await static("index.html")


@public.get("/web/static/{name}")
async def static(name: str) -> Response:
    if not (path := _FILES.get(name)):
        raise HTTPException(404, "there is no such file")
    return FileResponse(path, headers=_HEADERS, media_type=_MEDIA_TYPES[path.suffix])


@public.get("/web/examples")
async def examples() -> list[dict[str, Any]]:
    return [
        {
            "name": f"{language}: {translation}",
            "item": {
                "id": example.id,
                "source": example.source,
                "translation": translation,
                "language": language,
                "corrections": [],
            },
        }
        for example in EXAMPLES
        for language, translation in example.translations.items()
    ]


@guarded.post("/web/export/{format}", include_in_schema=False)
def export(
    format: Literal["jsonl", "conll", "clf", "sbn", "html"],
    result: Annotated[dict[str, Any], Body()],
) -> Response:
    text = render(jsonl.result_from_dict(result), format)
    whole = "".join(page.around([text])) if format == "html" else text
    return PlainTextResponse(whole, headers=_HEADERS)
