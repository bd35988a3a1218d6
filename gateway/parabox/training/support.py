"""Trains the verb models with which the projector checks tense, voice and person."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from parabox.training.bitext import bitext_path, read_bitext
from parabox_aligner import AlignerService
from parabox_core.document import Document
from parabox_core.errors import Failure
from parabox_core.models import ModelStore
from parabox_core.stages import Pair
from parabox_projector.support import Support
from parabox_projector.support.sightings import EnglishReader, sight
from parabox_projector.support.verbs import Sighting, VerbModel
from parabox_projector.support.vetter import SHIPPED_MODELS, VERBS_FILE
from parabox_tokenizer import TokenizerService


def train(data: Path, out: Path, languages: Sequence[str]) -> None:
    """Write a verb model for each language that has bitext, using the models already in `out`."""
    folder = out / "projector"
    folder.mkdir(parents=True, exist_ok=True)
    support = Support(ModelStore("projector", SHIPPED_MODELS, out))
    for language in languages:
        # English is never a target, and a word list that marks every tense needs no model.
        is_needed = language != "en" and not support.lexicon(language).grammar.unmarked_tenses
        if is_needed and bitext_path(data, language):
            model = VerbModel.fit(_sightings(data, out, language, support))
            model.write(folder / f"{language}.{VERBS_FILE}")


def _sightings(data: Path, out: Path, language: str, support: Support) -> Iterator[Sighting]:
    tokenizer, aligner = TokenizerService(out), AlignerService(out)
    english, lexicon = support.lexicon("en"), support.lexicon(language)
    texts = list(read_bitext(data, language))
    sources = tokenizer.segment([Document("", "en", text) for text, _ in texts])
    usable = [
        (source, translation)
        for source, (_, translation) in zip(sources, texts, strict=True)
        if isinstance(source, Document) and len(source.sentences) == 1
    ]
    reader = EnglishReader(english, (_forms(source) for source, _ in usable))
    for source, translation in usable:
        if (clause := reader.read(_forms(source))) is None:
            continue
        (target,) = tokenizer.segment([Document("", language, translation)])
        if isinstance(target, Failure):
            continue
        pair = Pair(source, target)
        (alignment,) = aligner.align([pair])
        if not isinstance(alignment, Failure):
            yield from sight(clause, pair, alignment, english, lexicon)


def _forms(document: Document) -> list[str]:
    return [token.form for token in document.tokens]
