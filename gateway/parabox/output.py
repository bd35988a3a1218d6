"""Every output format: the core's, and the gateway's own `html`."""

from collections.abc import Iterable
from pathlib import Path

from parabox.web import page
from parabox_core import formats
from parabox_core.formats import blocks
from parabox_core.result import Result

FORMATS = (*formats.FORMATS, "html")
LEXICAL = "lexical"


def render(result: Result, format: str) -> str:
    if format == LEXICAL:
        return _lexical_meanings(result)
    return page.embedded(result) if format == "html" else formats.render(result, format)


def write(texts: Iterable[str], format: str, path: Path | None) -> None:
    """Write what `render` gave, to `path` or else to standard output."""
    formats.write_rendered(page.around(texts) if format == "html" else texts, format, path)


def _lexical_meanings(result: Result) -> str:
    from parabox_boxer import lambda_terms

    terms = lambda_terms(result.document) if result.drs else []
    rows = zip(result.document.tokens, terms, strict=False)
    return blocks.write(result, (f"{token.form}\t{token.cat}\t{term}" for token, term in rows))
