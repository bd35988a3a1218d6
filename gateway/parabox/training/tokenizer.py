"""Train the tokenizer: a model for each language that has gold or silver segmentation."""

import gzip
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from parabox.training.bitext import bitext_path, read_bitext
from parabox_core.document import Document
from parabox_core.errors import ParaboxError
from parabox_core.formats import read_documents
from parabox_tokenizer.fitting import Example, fit


def train(data: Path, out: Path, languages: Sequence[str]) -> None:
    """A language with neither gets no model, and is segmented by Unicode's rules."""
    for language in dict.fromkeys(["en", *languages]):
        gold, silver = list(_gold(data, language)), list(_silver(data, language))
        if gold or silver:
            (out / "tokenizer").mkdir(parents=True, exist_ok=True)
            model = fit(gold, silver, _parallel(data, language))
            model.save(out / "tokenizer" / f"{language}.zip")


def _gold(data: Path, language: str) -> Iterator[Example]:
    name = "english/train.conll" if language == "en" else f"pairs/{language}/train.gold.conll"
    if (data / name).is_file():
        for document in read_documents(data / name, language):
            if isinstance(document, Document):
                yield _example(document)


def _example(document: Document) -> Example:
    labels = ["O"] * len(document.text)
    for sentence in document.sentences:
        tokens = [token for token in sentence.tokens if not token.is_empty_element]
        for token in tokens:
            labels[token.start : token.end] = "T".ljust(token.end - token.start, "I")
        labels[tokens[0].start] = "S"
    return Example(document.text, "".join(labels))


def _silver(data: Path, language: str) -> Iterator[Example]:
    """A code point and its label on each line, and an empty line after each text."""
    path = data / "segmentation" / f"{language}-silver.tok.iob.gz"
    if not path.is_file():
        return
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for filled, rows in groupby(map(str.split, lines), key=bool):
                if filled:
                    points, labels = zip(*rows, strict=True)
                    yield Example("".join(chr(int(point)) for point in points), "".join(labels))
    except (OSError, EOFError, ValueError) as error:
        raise ParaboxError(
            f"expected a code point and a label a line: {error}", str(path)
        ) from error


def _parallel(data: Path, language: str) -> Iterator[tuple[str, str]]:
    """Texts in the language, each with a translation. English takes those that keep their case."""
    if language == "en":
        others = {path.name[3:].partition(".")[0] for path in data.glob("bitext/en-*.tsv*")}
        for other in sorted(others):
            yield from (pair for pair in read_bitext(data, other) if not pair[0].islower())
    elif bitext_path(data, language):
        yield from ((text, english) for english, text in read_bitext(data, language))
