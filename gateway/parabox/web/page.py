"""Results as one HTML file that needs no server and no network."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from parabox_core.formats import jsonl
from parabox_core.result import Result

STATIC = Path(__file__).parent / "static"

_MODULES = ("dom", "layers", "derivation", "drs", "view", "exported")
_MODULE_SYNTAX = re.compile(r"^(?:import .*\n|export )", re.MULTILINE)


def embedded(result: Result) -> str:
    """The result as data for the page's script. Without `<`, no text can end the element."""
    data = jsonl.write(result).strip().replace("<", "\\u003c")
    return f'<script type="application/json">{data}</script>\n'


def around(body: Iterable[str], title: str = "parabox results") -> Iterator[str]:
    """The whole page, piece by piece."""
    sources = ((STATIC / f"{name}.js").read_text("utf-8") for name in _MODULES)
    script = _MODULE_SYNTAX.sub("", "\n".join(sources))
    style = (STATIC / "result.css").read_text("utf-8")
    policy = f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}"
    yield (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{style}</style>\n<h1>{escape(title)}</h1>\n"
    )
    yield from body
    yield f'<script type="module">{script}</script>\n</html>\n'


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
