"""Parallel text for training, and the slice of it that is kept back for measuring."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from parabox_core.errors import ParaboxError
from parabox_core.formats.files import read_lines

HELD_OUT_ONE_IN = 100


def read_bitext(data: Path, language: str, held_out: bool = False) -> Iterator[tuple[str, str]]:
    """The English texts and their translations to train on, or else those held out."""
    path = bitext_path(data, language)
    if path is None:
        raise ParaboxError(f"there is no bitext/en-{language}.tsv or .tsv.gz", str(data))
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        english, tab, translation = line.partition("\t")
        if not tab or "\t" in translation:
            raise ParaboxError("expected English, a tab and its translation", str(path), number)
        if is_held_out(english) == held_out:
            yield english, translation


def bitext_languages(data: Path) -> list[str]:
    names = (path.name.removesuffix(".gz") for path in data.glob("bitext/en-*"))
    return sorted({name[3:].removesuffix(".tsv") for name in names if name.endswith(".tsv")})


def bitext_path(data: Path, language: str) -> Path | None:
    paths = (data / "bitext" / f"en-{language}.{suffix}" for suffix in ("tsv", "tsv.gz"))
    return next((path for path in paths if path.is_file()), None)


def is_held_out(english: str) -> bool:
    """The English alone decides, so a sentence is held out with all its translations."""
    return zlib.crc32(text_key(english).encode()) % HELD_OUT_ONE_IN == 0


def text_key(text: str) -> str:
    """What stays the same when a text is lowercased or tokenised."""
    return "".join(filter(str.isalnum, text.casefold()))
