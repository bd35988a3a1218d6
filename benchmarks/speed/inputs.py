"""The benchmark's inputs, built from the data folder."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from parabox import Document, Item, Result
from parabox.workers import chunks
from parabox_core.formats import conll, parse_documents, read_pairs
from parabox_core.result import Status
from parabox_core.semtags import NAMES

LANGUAGES = ("de", "it", "nl")
AND = {"de": "und", "it": "e", "nl": "en"}


def pairs(data: Path, language: str, split: str = "dev") -> list[Item]:
    folder = data / "pairs" / language
    found = read_pairs(folder / f"{split}.en.conll", folder / f"{split}.tsv", language)
    return [
        Item(source, target.text, language)
        for source, target in found
        if isinstance(source, Document) and isinstance(target, Document)
    ]


def as_conll(document: Document) -> str:
    text = conll.write(Result(document, Status.BOXED))
    return text.replace("# status = boxed\n", "")


def _rows(item: Item) -> list[str]:
    return [line for line in as_conll(item.source).splitlines() if line and line[0] != "#"]


def _item(id: str, sentences: Iterable[Sequence[str]], translation: str, language: str) -> Item:
    text = f"# newdoc id = {id}\n" + "\n\n".join("\n".join(rows) for rows in sentences)
    return Item(next(parse_documents(text, id)), translation, language)


def _statements(items: Sequence[Item]) -> list[Item]:
    return [
        item
        for item in items
        if len(item.source.sentences) == 1
        and item.source.tokens[-1].form == "."
        and item.translation.endswith(".")
    ]


def documents(items: Sequence[Item], sentences: int) -> list[Item]:
    """Pairs joined into documents of so many sentences."""
    enough = max(len(items) // sentences, 1) * sentences
    return [
        _item(f"d{n}", map(_rows, run), " ".join(i.translation for i in run), run[0].language)
        for n, run in enumerate(chunks(islice(cycle(_statements(items)), enough), sentences))
    ]


def long_sentences(items: Sequence[Item], tokens: int, count: int) -> list[Item]:
    """Statements joined with `and` until they have so many tokens."""
    conjunction, stop = "and\tand\tand\tCOO\tconj\tO\t[]", ".\t.\t.\tNIL\t.\tO\t[]"
    statements, made = cycle(_statements(items)), []
    for number in range(count):
        rows, clauses = [], []
        while len(rows) < tokens:
            item = next(statements)
            rows += [*_rows(item)[:-1], conjunction]
            clause = item.translation.removesuffix(".")
            # Inside a sentence, a capital would make `Sie` and `Lei` the polite `you`.
            is_capital = not clauses or item.source.tokens[0].sem in (*NAMES, "CON")
            clauses.append(clause if is_capital else clause[0].lower() + clause[1:])
        translation = f" {AND[item.language]} ".join(clauses) + "."
        made.append(_item(f"s{number}", [[*rows[:-1], stop]], translation, item.language))
    return made


def mismatched(items: Sequence[Item]) -> list[Item]:
    """Each source with the next one's translation, so that the search fails."""
    translations = [item.translation for item in (*items[1:], items[0])]
    return [replace(item, translation=text) for item, text in zip(items, translations, strict=True)]


def write_corpus(items: Sequence[Item], size: int, folder: Path) -> tuple[Path, Path]:
    """`size` pairs as files; the items are repeated under new ids if there are too few."""
    source, translations = folder / f"{size}.conll", folder / f"{size}.tsv"
    bodies = [as_conll(item.source).partition("\n")[2] for item in items]
    with (
        source.open("w", encoding="utf-8") as left,
        translations.open("w", encoding="utf-8") as right,
    ):
        for number, (item, body) in enumerate(islice(cycle(zip(items, bodies, strict=True)), size)):
            left.write(f"# newdoc id = n{number}\n{body}")
            right.write(f"n{number}\t{item.translation}\n")
    return source, translations
