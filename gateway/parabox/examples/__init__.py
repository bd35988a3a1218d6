"""The project's own example sentences, for the demo, the web page and the OpenAPI document."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Example(NamedTuple):
    id: str
    source: str
    """The English document, as CoNLL."""
    translations: Mapping[str, str]
    """By language."""


def _examples() -> tuple[Example, ...]:
    translations = {
        path.stem: dict(line.split("\t") for line in path.read_text("utf-8").splitlines())
        for path in sorted(FOLDER.glob("*.tsv"))
    }
    sources = (FOLDER / "en.conll").read_text("utf-8").strip().split("\n\n")
    ids = translations["de"]
    return tuple(
        Example(
            id, source + "\n", {language: texts[id] for language, texts in translations.items()}
        )
        for id, source in zip(ids, sources, strict=True)
    )


EXAMPLES = _examples()
