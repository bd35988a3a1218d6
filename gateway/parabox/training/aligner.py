"""Train the aligner: a table for each language that has parallel text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from parabox.training.bitext import bitext_path, read_bitext, text_key
from parabox_aligner.fitting import fit_table
from parabox_aligner.service import SHIPPED_MODELS
from parabox_aligner.storage import read_model, write_model
from parabox_aligner.table import Table
from parabox_aligner.thesaurus import THESAURUS_FILE, fit_thesaurus
from parabox_aligner.words import target_form
from parabox_core.document import Document
from parabox_core.formats import read_documents
from parabox_core.models import ModelStore
from parabox_core.stages import Pair
from parabox_tokenizer import TokenizerService


def train(data: Path, out: Path, languages: Sequence[str]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    tokenizer = TokenizerService(out)
    for language in languages:
        if language != "en" or bitext_path(data, language):
            gold = list(_gold_pairs(data, language))
            table = fit_table(_sentences(data, language, tokenizer, gold))
            write_model(table, out / "aligner" / Table.file_name(language))
    files = ModelStore("aligner", SHIPPED_MODELS, out).files()
    tables = (read_model(Table, files[name]) for name in sorted(files) if name != THESAURUS_FILE)
    write_model(fit_thesaurus(tables), out / "aligner" / THESAURUS_FILE)


def _gold_pairs(data: Path, language: str) -> Iterator[Pair]:
    english, gold = (data / f"pairs/{language}/train.{side}.conll" for side in ("en", "gold"))
    if english.is_file() and gold.is_file():
        sources = {source.id: source for source in read_documents(english)}
        for target in read_documents(gold, language):
            source = sources.get(target.id)
            if isinstance(source, Document) and isinstance(target, Document):
                yield Pair(source, target)


def _sentences(
    data: Path, language: str, tokenizer: TokenizerService, gold: Sequence[Pair]
) -> Iterator[tuple[list[str], list[str]]]:
    """The parallel text without the gold pairs, whose links must be no better than a user's."""
    known = {text_key(document.text) for pair in gold for document in pair}
    for english, translation in read_bitext(data, language):
        if known.isdisjoint([text_key(english), text_key(translation)]):
            # Some corpora come with `don 't` already cut, and not where the PMB cuts it.
            english = english.replace("n 't", "n't")
            texts = [Document("", "en", english), Document("", language, translation)]
            source, target = tokenizer.segment(texts)
            if isinstance(source, Document) and isinstance(target, Document):
                yield [token.form for token in source.tokens], list(map(target_form, target.tokens))
