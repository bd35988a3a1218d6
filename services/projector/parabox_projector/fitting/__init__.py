"""Fits the projector's models to gold pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from parabox_core.alignment import Alignment, Evidence, Gloss, Link
from parabox_core.document import Document
from parabox_core.folding import fold
from parabox_core.stages import Projection
from parabox_projector.features import OWN
from parabox_projector.fitting.examples import ANY, GoldSentence
from parabox_projector.fitting.network import Settings, fit_network
from parabox_projector.inventory import Inventory
from parabox_projector.model import Embedding, Model

__all__ = ["ANY", "Settings", "fit"]

_ENOUGH_ENGLISH = 2
_Value = TypeVar("_Value")


def fit(
    pairs: Sequence[Projection], english: Sequence[Document], settings: Settings = Settings()
) -> dict[str, Model]:
    """A model for each language of `pairs`, whose targets have gold layers, and one for `any`."""
    sentences = [GoldSentence.of(pair) for pair in [*pairs, *_onto_itself(english)]]
    inventory = Inventory.learn(change for it in sentences for change in it.changes())
    choices = (choice for it in sentences for choice in it.choices(inventory))
    contexts, tags = fit_network(choices, inventory, settings)
    semtags = _usual_semtags(english)
    return {
        language: Model(
            inventory,
            _for_language(contexts, language),
            tags,
            _usual_words([it.target for it in pairs if it.target.language == language]),
            semtags,
            {},
            [0.0, 1.0, 0.0, 0.0, 0.0],
        )
        for language in {it.target.language for it in pairs} | {ANY}
    }


def _onto_itself(english: Sequence[Document]) -> Iterator[Projection]:
    """English with its rarer tags, which teach the model to copy what it has not seen changed."""
    seen: Counter[tuple[str, object]] = Counter()
    for document in english:
        tags = [(token.sem, token.cat) for token in document.tokens]
        if len(document.sentences) == 1 and min(seen[tag] for tag in tags) < _ENOUGH_ENGLISH:
            seen.update(tags)
            links = tuple(Link(it, it, 0.99, Evidence.FOR) for it in range(len(tags)))
            alignment = Alignment((), links, (Gloss(),) * len(tags))
            yield Projection(document, replace(document, language=ANY), alignment)


def _for_language(contexts: Embedding, language: str) -> Embedding:
    rows, names = [], []
    for row, name in enumerate(contexts.names):
        owner, mark, rest = name.partition(OWN)
        shared = not mark or " " in owner
        if shared or owner == language:
            rows.append(row)
            names.append(name if shared else mark + rest)
    return Embedding(names, contexts.vectors[rows])


def _commonest(pairs: Iterable[tuple[str, _Value]], least: int = 1) -> dict[str, _Value]:
    counts: defaultdict[str, Counter[_Value]] = defaultdict(Counter)
    for key, value in pairs:
        counts[key][value] += 1
    return {
        key: it.most_common(1)[0][0] for key, it in sorted(counts.items()) if it.total() >= least
    }


def _usual_words(documents: Sequence[Document]) -> dict[str, tuple[str, str]]:
    tokens = (token for document in documents for token in document.tokens)
    return _commonest(((f"{fold(it.form)} {it.sem}", (it.sym, it.sns)) for it in tokens), least=2)


def _usual_semtags(documents: Sequence[Document]) -> dict[str, str]:
    tokens = [token for document in documents for token in document.tokens]
    usual = _commonest((str(token.cat), token.sem) for token in tokens)
    by_word = _commonest(((f"{fold(it.form)} {it.cat}", it.sem) for it in tokens), least=2)
    return usual | {
        key: sem for key, sem in by_word.items() if sem != usual[key.rpartition(" ")[2]]
    }
