"""Trains the projector on gold pairs, and on results that people have corrected."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from parabox.training.bitext import bitext_path, read_bitext
from parabox_aligner import AlignerService
from parabox_boxer import BoxerService
from parabox_core.alignment import Alignment
from parabox_core.document import Document, Sentence, Token
from parabox_core.formats import read_documents, read_results
from parabox_core.models import ModelStore
from parabox_core.stages import Boxed, Pair, Projection
from parabox_projector.fitting import ANY, Corpus, Settings, fit
from parabox_projector.service import SHIPPED_MODELS
from parabox_projector.support import Support

_SHARED_MODEL_NEEDS = 2
"""With gold in fewer languages, the shipped language-neutral model is the better one."""


def train(data: Path, out: Path, languages: Sequence[str]) -> None:
    """Write a model for each of `languages` that has gold pairs. The others need none.

    The models share most of their weights, so every language's gold pairs are read.
    """
    pairs = [*_gold_pairs(data), *_corrected_pairs(data)]
    known = {pair.target.language for pair in pairs}
    if known.isdisjoint(languages):
        return
    out.mkdir(parents=True, exist_ok=True)
    support = Support(ModelStore("projector", SHIPPED_MODELS, out))
    models = fit(corpus_of(pairs, data, AlignerService(out)), support, Settings())
    for language in known.intersection(languages):
        models[language].save(out / "projector" / f"{language}.npz")
    if len(known) >= _SHARED_MODEL_NEEDS:
        models[ANY].save(out / "projector" / f"{ANY}.npz")


def corpus_of(pairs: Sequence[Pair], data: Path, aligner: AlignerService) -> Corpus:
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
    gold_english = list(_boxed(_documents(data / "english" / "train.conll", "en")))
    return Corpus(whole, spaced, gold_english, words)


def _word_counts(data: Path, language: str) -> Counter[str]:
    texts = (translation.lower() for _, translation in read_bitext(data, language))
    return Counter(word for text in texts for word in re.findall(r"[^\W\d]+", text))


def _gold_pairs(data: Path) -> Iterator[Pair]:
    for path in sorted(data.glob("pairs/*/train.gold.conll")):
        sources = {it.id: it for it in _documents(path.with_name("train.en.conll"), "en")}
        for target in _documents(path, path.parent.name):
            if target.id in sources:
                yield Pair(sources[target.id], target)


def _corrected_pairs(data: Path) -> Iterator[Pair]:
    for path in sorted(data.glob("corrected/*.jsonl")):
        for result in read_results(path):
            if result.source and {"gold", "silver"} & set(result.layer_status.values()):
                yield Pair(result.source, result.document)


def _documents(path: Path, language: str) -> list[Document]:
    found = read_documents(path, language) if path.exists() else ()
    return [document for document in found if isinstance(document, Document)]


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
