"""Train the aligner: a table for each language that has parallel text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from parabox.training import folder
from parabox.training.bitext import bitext_path, read_bitext, text_key
from parabox_aligner.fitting import fit_table
from parabox_aligner.lexicon import Lexicon
from parabox_aligner.service import SHIPPED_MODELS
from parabox_aligner.storage import read_model, write_model
from parabox_aligner.table import TABLE_FILE, Table
from parabox_aligner.thesaurus import THESAURUS_FILE, fit_thesaurus
from parabox_aligner.words import target_form
from parabox_core.document import Document
from parabox_core.models import ModelStore
from parabox_tokenizer import TokenizerService


def train(data: Path, out: Path, languages: Sequence[str]) -> None:
    """A language that has a shipped table needs no parallel text, and then keeps that table."""
    out.mkdir(parents=True, exist_ok=True)
    store, tokenizer = ModelStore("aligner", SHIPPED_MODELS, out), TokenizerService(out)
    served = {"en", *store.languages()}
    wanted = [it for it in languages if it not in served or bitext_path(data, it)]
    for language in wanted:
        table = fit_table(_sentences(data, language, tokenizer))
        write_model(table, out / "aligner" / f"{language}.{TABLE_FILE}")
    if wanted:
        paths = [path for name, path in sorted(store.files().items()) if name.endswith(TABLE_FILE)]
        # The thesaurus serves every language, so a small table's chance links stay out of it.
        tables = (read_model(Table, path) for path in paths)
        thesaurus = fit_thesaurus(table for table in tables if Lexicon(table).is_ample)
        write_model(thesaurus, out / "aligner" / THESAURUS_FILE)


def _sentences(
    data: Path, language: str, tokenizer: TokenizerService
) -> Iterator[tuple[list[str], list[str]]]:
    """The parallel text without the gold pairs, whose links must be no better than a user's."""
    gold = [*folder.gold_sources(data, language), *folder.gold(data, language)]
    known = {text_key(document.text) for document in gold}
    for english, translation in read_bitext(data, language):
        if known.isdisjoint([text_key(english), text_key(translation)]):
            # Some corpora come with `don 't` already cut, and not where the PMB cuts it.
            english = english.replace("n 't", "n't")
            texts = [Document("", "en", english), Document("", language, translation)]
            source, target = tokenizer.segment(texts)
            if isinstance(source, Document) and isinstance(target, Document):
                yield [token.form for token in source.tokens], list(map(target_form, target.tokens))
