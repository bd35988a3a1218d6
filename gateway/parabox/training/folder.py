"""Reads the annotated parts of a data folder. A document that cannot be read refuses its file."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from parabox.api import or_raise
from parabox.training.bitext import bitext_languages
from parabox_core.document import Document
from parabox_core.errors import ParaboxError
from parabox_core.formats import jsonl, read_documents
from parabox_core.formats.files import read_lines
from parabox_core.languages import normalise_language
from parabox_core.stages import Pair
from parabox_tokenizer.fitting import Example

_ENGLISH_GOLD = "english/train.conll"


def languages_in(data: Path) -> list[str]:
    codes = {*bitext_languages(data), *gold_languages(data)}
    codes |= {path.name.partition("-")[0] for path in data.glob("segmentation/*-silver.*")}
    codes |= {pair.target.language for pair in corrected_pairs(data)}
    codes |= {"en"} if (data / _ENGLISH_GOLD).exists() else set()
    return sorted(set(map(normalise_language, codes)))


def gold_languages(data: Path) -> list[str]:
    """Those that have gold pairs."""
    return sorted(path.parent.name for path in data.glob("pairs/*/train.gold.conll"))


def gold(data: Path, language: str) -> list[Document]:
    name = _ENGLISH_GOLD if language == "en" else f"pairs/{language}/train.gold.conll"
    return _documents(data / name, language)


def gold_sources(data: Path, language: str) -> list[Document]:
    return _documents(data / "pairs" / language / "train.en.conll", "en")


def gold_pairs(data: Path, language: str) -> list[Pair]:
    sources = {it.id: it for it in gold_sources(data, language)}
    targets = gold(data, language)
    if lone := [it.id for it in targets if it.id not in sources]:
        cause = f"train.en.conll lacks the source of '{lone[0]}' in train.gold.conll"
        raise ParaboxError(cause, str(data / "pairs" / language))
    return [Pair(sources[it.id], it) for it in targets]


def corrected_pairs(data: Path) -> Iterator[Pair]:
    """The results that have a gold or a silver layer."""
    for path in sorted(data.glob("corrected/*.jsonl")):
        for result in map(or_raise, jsonl.read_results(read_lines(path), str(path))):
            if result.source and {"gold", "silver"} & set(result.layer_status.values()):
                yield Pair(result.source, result.document)


def silver_segmentation(data: Path, language: str) -> Iterator[Example]:
    """A code point and its label on each line, and an empty line after each text."""
    path = data / "segmentation" / f"{language}-silver.tok.iob.gz"
    if not path.is_file():
        return
    try:
        for filled, rows in groupby(map(str.split, read_lines(path)), key=bool):
            if filled:
                points, labels = zip(*rows, strict=True)
                yield Example("".join(chr(int(point)) for point in points), "".join(labels))
    except ValueError as error:
        raise ParaboxError(
            f"expected a code point and a label a line: {error}", str(path)
        ) from error


def _documents(path: Path, language: str) -> list[Document]:
    return list(map(or_raise, read_documents(path, language))) if path.exists() else []
