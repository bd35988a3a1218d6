"""Trains the projector on gold pairs, and on results that people have corrected."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from parabox.training import folder
from parabox.training.bitext import bitext_path, read_bitext
from parabox.training.stock import SHIPPED, Kind, Stock
from parabox_aligner import AlignerService
from parabox_boxer import BoxerService
from parabox_core.alignment import Alignment
from parabox_core.document import Document, Sentence, Token
from parabox_core.models import ModelStore
from parabox_core.stages import Boxed, Pair, Projection
from parabox_projector.fitting import ANY, Corpus, Settings, adapt, fit
from parabox_projector.model import Model
from parabox_projector.profile import Profile
from parabox_projector.service import SHIPPED_MODELS
from parabox_projector.support import Support

_USABLE = "  %s: learning from %d of %d pairs, those of one sentence with every layer"

_log = logging.getLogger("parabox")


def train(data: Path, out: Path, languages: Sequence[str]) -> None:
    """Write a model for each of `languages` that has gold pairs or corrected results.

    The models are fitted afresh only to as much gold as the shipped ones had. Less gold, and
    corrections, are taught to the model in use: that in `out`, or else the shipped one.
    """
    gold = [pair for it in folder.gold_languages(data) for pair in folder.gold_pairs(data, it)]
    corrected = list(folder.corrected_pairs(data))
    if all(pair.target.language not in languages for pair in (*gold, *corrected)):
        return
    out.mkdir(parents=True, exist_ok=True)
    store, aligner = ModelStore("projector", SHIPPED_MODELS, out), AlignerService(out)
    is_afresh = _has_as_much_as_shipped(Stock(data))
    if is_afresh:
        corpus = corpus_of(gold, data, aligner, folder.gold(data, "en"))
        for language, model in fit(corpus, Support(store), Settings()).items():
            if language in (*languages, ANY):
                model.save(out / "projector" / f"{language}.npz")
    for pairs, insist in (([] if is_afresh else gold, False), (corrected, True)):
        for language in languages:
            own = [pair for pair in pairs if pair.target.language == language]
            if own and (start := _model_in_use(store, language)):
                corpus = corpus_of(own, data, aligner)
                _log.info(_USABLE, language, len(corpus.pairs), len(own))
                if corpus.pairs:
                    model = adapt(start, language, corpus, Support(store), insist)
                    model.save(out / "projector" / f"{language}.npz")


def _has_as_much_as_shipped(stock: Stock) -> bool:
    with_gold = (language for language, amounts in SHIPPED.items() if Kind.GOLD in amounts)
    return not any(any(stock.shortfalls(it, Kind.GOLD, Kind.BITEXT)) for it in with_gold)


def _model_in_use(store: ModelStore, language: str) -> Model | None:
    files = store.files()
    if (profile := files.get(f"{language}.toml")) and Profile.load(profile).classes:
        _log.info("  %s: nothing to learn, since %s scores its tags", language, profile.name)
        return None
    return Model.load(files.get(f"{language}.npz", files[f"{ANY}.npz"]))


def corpus_of(
    pairs: Sequence[Pair],
    data: Path,
    aligner: AlignerService,
    gold_english: Sequence[Document] = (),
) -> Corpus:
    """The one-sentence pairs as the projector gets them, but with the target's layers left on."""
    whole, spaced = [], []
    for source, target in pairs:
        target = _as_written(target)
        if len(source.sentences) == len(target.sentences) == 1 and _has_layers(target):
            for english in _boxed([source]):
                plain = [_tokens_alone(target, apart) for apart in (False, True)]
                first, second = aligner.align([Pair(english, it) for it in plain])
                if isinstance(first, Alignment) and isinstance(second, Alignment):
                    whole.append(Projection(english, target, first))
                    spaced.append(Projection(english, plain[1], second))
    languages = {pair.target.language for pair in pairs}
    words = {it: _word_counts(data, it) for it in languages if bitext_path(data, it)}
    return Corpus(whole, spaced, list(_boxed(gold_english)), words)


def _word_counts(data: Path, language: str) -> Counter[str]:
    texts = (translation.lower() for _, translation in read_bitext(data, language))
    return Counter(word for text in texts for word in re.findall(r"[^\W\d]+", text))


def _boxed(documents: Sequence[Document]) -> Iterator[Document]:
    return (it.document for it in BoxerService().box(documents) if isinstance(it, Boxed))


def _has_layers(document: Document) -> bool:
    return all(token.sem and token.cat for token in document.tokens)


def _as_written(document: Document) -> Document:
    """Without empty elements, which no tokenizer gives."""
    sentences = (
        Sentence(tuple(token for token in sentence.tokens if not token.is_empty_element))
        for sentence in document.sentences
    )
    return replace(document, sentences=tuple(sentences))


def _tokens_alone(document: Document, apart: bool = False) -> Document:
    """So that the aligner cannot see the gold. With `apart`, no token holds a space."""
    tokens = []
    for form, start, end, *_ in document.tokens:
        words = list(re.finditer(r"\S+", document.text[start:end])) if apart else []
        parts = [Token(word[0], start + word.start(), start + word.end()) for word in words]
        tokens += parts or [Token(form, start, end)]
    return replace(document, sentences=(Sentence(tuple(tokens)),))
