"""Train the tokenizer: a model for each language that has gold or silver segmentation."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from parabox.training import folder
from parabox.training.bitext import bitext_languages, bitext_path, read_bitext
from parabox_core.document import Document
from parabox_tokenizer.fitting import Example, fit


def train(data: Path, out: Path, languages: Sequence[str]) -> None:
    """A language with neither gets no model, and is segmented by Unicode's rules."""
    for language in languages:
        gold = list(map(_example, folder.gold(data, language)))
        silver = list(folder.silver_segmentation(data, language))
        if gold or silver:
            (out / "tokenizer").mkdir(parents=True, exist_ok=True)
            model = fit(gold, silver, _parallel(data, language))
            model.save(out / "tokenizer" / f"{language}.zip")


def _example(document: Document) -> Example:
    labels = ["O"] * len(document.text)
    for sentence in document.sentences:
        tokens = [token for token in sentence.tokens if not token.is_empty_element]
        for token in tokens:
            labels[token.start : token.end] = "T".ljust(token.end - token.start, "I")
        labels[tokens[0].start] = "S"
    return Example(document.text, "".join(labels))


def _parallel(data: Path, language: str) -> Iterator[tuple[str, str]]:
    """Texts in the language, each with a translation. English takes those that keep their case."""
    if language == "en":
        for other in bitext_languages(data):
            yield from (pair for pair in read_bitext(data, other) if not pair[0].islower())
    elif bitext_path(data, language):
        yield from ((text, english) for english, text in read_bitext(data, language))
