"""Fit one language's model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch

from parabox_annotator.counting import count
from parabox_annotator.dictionary import Dictionary
from parabox_annotator.examples import Example
from parabox_annotator.labels import Labels
from parabox_annotator.library import Library
from parabox_annotator.model import Model
from parabox_annotator.tagger_fitting import fit_tagger
from parabox_core.errors import ParaboxError

_FIRST_EPOCHS = 36
_FURTHER_EPOCHS = 3
_GOLD_REPEATS = 3


@dataclass(frozen=True)
class Material:
    """What a model is made from."""

    language: str
    examples: Sequence[Example]
    """Its own language's, best first, and those of others that it can borrow from."""
    links: Iterable[tuple[str, str, float]] = ()
    """For its dictionary: a word's key, an English word or phrase, and the link's score."""


def fit_model(material: Material, library: Library, start: Model | str) -> Model:
    """Go on from another language's model, or start afresh over the encoder of that name."""
    language, examples = material.language, material.examples
    if not any(example.language == language for example in examples):
        raise ParaboxError(
            f"there is no annotated or projected sentence in '{language}' to learn from"
        )
    torch.manual_seed(0)
    encoder, tagger = (start, None) if isinstance(start, str) else (start.encoder, start.tagger)
    wordnet = library.wordnet()
    vectors = library.encode(encoder, [example.words for example in examples])
    labels = Labels.of(examples, wordnet)
    epochs = _further_epochs(material) if tagger else [range(len(examples))] * _FIRST_EPOCHS
    tagger = fit_tagger(labels, wordnet, epochs, examples, vectors, tagger)
    dictionary = Dictionary.of_links(material.links, wordnet)
    counted = count(examples, vectors, wordnet, dictionary, library.numerals(language))
    return Model(language, encoder, labels, tagger, *counted)


def _further_epochs(material: Material) -> list[Sequence[int]]:
    """Each epoch has all of the language's own examples, and a share of the borrowed ones."""
    own, borrowed = [], []
    for index, example in enumerate(material.examples):
        if example.language == material.language:
            own += [index] * (_GOLD_REPEATS if example.gaps is None else 1)
        else:
            borrowed.append(index)
    return [own + borrowed[epoch::_FURTHER_EPOCHS] for epoch in range(_FURTHER_EPOCHS)]
