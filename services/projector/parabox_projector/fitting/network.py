"""Fits the scoring model by maximum likelihood, with Adam and dropout. Seeded, so repeatable."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from parabox_projector import features
from parabox_projector.fitting.examples import ANY, Choice
from parabox_projector.frames import Frame, Tag
from parabox_projector.hints import HINT
from parabox_projector.inventory import Inventory
from parabox_projector.model import Embedding, Matrix, Model

Rows: TypeAlias = NDArray[np.int64]
_NEGLIGIBLE = 1e-4


class Settings(NamedTuple):
    width: int = 64
    epochs: int = 10
    batch: int = 256
    rate: float = 0.0045
    feature_dropout: float = 0.3
    hidden_dropout: float = 0.2
    language_dropout: float = 0.15
    """How often a token is shown without its language, so that the shared features suffice."""
    decay: float = 0.4
    calibration_folds: int = 4
    """One pair in this many is held out of a second fit, to calibrate confidence. 0 for none."""
    seed: int = 0


class _Names(dict[str, int]):
    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self))


def _incidence(bags: Sequence[Sequence[int]], columns: int) -> sparse.csr_matrix:
    starts = np.cumsum([0, *map(len, bags)])
    flat = np.fromiter((row for bag in bags for row in bag), np.int32, starts[-1])
    return sparse.csr_matrix((np.ones(len(flat), np.float32), flat, starts), (len(bags), columns))


def _ranges(starts: Rows, lengths: Rows) -> Rows:
    """All the numbers of each range, one range after another."""
    ends = np.cumsum(lengths)
    numbers: Rows = np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1])
    return numbers


class _Data:
    """Choices as arrays. A choice has options, and an option has entries: one for each tag."""

    def __init__(self, choices: Iterable[Choice], inventory: Inventory, least: int = 2) -> None:
        """A feature counts if `least` choices have it."""
        self.tag_names, self._inventory = _Names(), inventory
        self._tags: dict[Tag, int] = {}
        self._menus: dict[Frame | None, tuple[int, dict[Tag, int]]] = {}
        self._entries: list[tuple[int, int]] = []
        bags, options, sizes, leads = [], [], [], []
        counts: Counter[str] = Counter()
        for choice in choices:
            menus = [self._menu(option.english) for option in choice.options]
            found = [
                (start, len(menu), menu.get(choice.gold, -1) if option.right else -1)
                for option, (start, menu) in zip(choice.options, menus, strict=True)
            ]
            if any(right >= 0 for _, _, right in found):
                options += found
                sizes.append(len(found))
                leads.append(choice.lead)
                bags += [_named(choice, option.features) for option in choice.options]
                counts.update({name for bag in bags[-len(found) :] for name in bag})
        self.context_names = sorted(name for name, count in counts.items() if count >= least)
        rows = {name: row for row, name in enumerate(self.context_names)}
        self.contexts = _incidence(
            [[rows[name] for name in bag if name in rows] for bag in bags], len(rows)
        )
        self.is_particular = np.array([_is_particular(name) for name in self.context_names])
        self.menu_starts, self.menu_sizes, self.rights = np.array(options).T
        self.sizes, self.leads = np.array(sizes), np.array(leads, np.float32)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.entry_tags, self.entry_changes = np.array(self._entries).T
        self.changes = len(self.tag_names)
        """How many of the tags' features, at the start, say how a tag differs from the English."""
        parts = [[self.tag_names[name] for name in features.of_tag(tag)] for tag in self._tags]
        self.tags = _incidence(parts, len(self.tag_names))

    def _menu(self, english: Frame | None) -> tuple[int, dict[Tag, int]]:
        if english not in self._menus:
            tags = self._inventory.tags_for(english) if english else self._inventory.free
            self._menus[english] = len(self._entries), {tag: row for row, tag in enumerate(tags)}
            for tag in tags:
                change = self.tag_names[features.of_change(english, tag)]
                self._entries.append((self._tags.setdefault(tag, len(self._tags)), change))
        return self._menus[english]


def _is_particular(name: str) -> bool:
    """Whether a language with no model or word list lacks the feature."""
    return features.OWN in name.partition(" ")[0] or name.startswith(HINT)


def _named(choice: Choice, more: list[str]) -> list[str]:
    names = choice.features + more
    if choice.language == ANY:
        return [name for name in names if not name.startswith(features.OWN)]
    return [choice.language + name if name.startswith(features.OWN) else name for name in names]


@dataclass
class _Adam:
    """Adam on the rows that a batch touches, with decoupled weight decay."""

    weights: Matrix
    decay: float
    freedom: Matrix
    """A column: for each row, the share of the rate at which it moves."""

    def __post_init__(self) -> None:
        self._mean, self._square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def update(self, rows: Rows | slice, gradient: Matrix, rate: float) -> None:
        self._mean[rows] = mean = 0.8 * self._mean[rows] + 0.2 * gradient
        self._square[rows] = square = 0.99 * self._square[rows] + 0.01 * gradient * gradient
        change = mean / (np.sqrt(square) + 0.02) + self.decay * self.weights[rows]
        self.weights[rows] -= rate * self.freedom[rows] * change


@dataclass
class _Trainer:
    data: _Data
    settings: Settings
    random: np.random.Generator
    contexts: _Adam
    tags: _Adam

    def run(self) -> None:
        settings, count = self.settings, len(self.data.sizes)
        for epoch in range(settings.epochs):
            order = self.random.permutation(count)
            for start in range(0, count, settings.batch):
                done = (epoch + start / count) / settings.epochs
                self._step(order[start : start + settings.batch], settings.rate * (1 - done))

    def _inputs(self, options: Rows, sizes: Rows) -> tuple[Rows, sparse.csr_matrix]:
        """The features in use, and which of them each option keeps."""
        settings, inputs = self.settings, self.data.contexts[options]
        kept = self.random.random(inputs.nnz) >= settings.feature_dropout
        foreign = np.repeat(self.random.random(len(sizes)) < settings.language_dropout, sizes)
        kept &= ~(
            np.repeat(foreign, np.diff(inputs.indptr)) & self.data.is_particular[inputs.indices]
        )
        used, columns = np.unique(inputs.indices, return_inverse=True)
        values = (kept / (1 - settings.feature_dropout)).astype(np.float32)
        return used, sparse.csr_matrix((values, columns, inputs.indptr), (len(options), len(used)))

    def _step(self, batch: Rows, rate: float) -> None:
        data, dropout = self.data, self.settings.hidden_dropout
        sizes = data.sizes[batch]
        options = _ranges(data.starts[batch], sizes)
        used, inputs = self._inputs(options, sizes)
        hidden = inputs @ self.contexts.weights[used]
        kept = np.repeat(
            self.random.random((len(batch), hidden.shape[1])) >= dropout, sizes, axis=0
        )
        gate = ((hidden > 0) & kept) / np.float32(1 - dropout)
        hidden *= gate

        lengths = data.menu_sizes[options]
        entries = _ranges(data.menu_starts[options], lengths)
        owners = np.repeat(np.arange(len(options)), lengths)
        tags, changes = data.entry_tags[entries], data.entry_changes[entries]
        by_tag, by_change = data.tags @ self.tags.weights, self.tags.weights[: data.changes]
        scores = (hidden @ by_tag.T)[owners, tags] + (hidden @ by_change.T)[owners, changes]
        errors = _errors(scores, lengths, sizes, data.rights[options], data.leads[batch])

        # Most entries are so improbable that they teach nothing.
        kept = np.abs(errors) > _NEGLIGIBLE
        errors, owners = errors[kept], owners[kept]
        of_tags = sparse.csr_matrix((errors, (owners, tags[kept])), (len(options), len(by_tag)))
        of_changes = sparse.csr_matrix(
            (errors, (owners, changes[kept])), (len(options), data.changes)
        )
        to_hidden = of_tags @ by_tag + of_changes @ by_change
        to_tags = (of_tags @ data.tags).T @ hidden
        to_tags[: data.changes] += of_changes.T @ hidden
        self.contexts.update(used, inputs.T @ (to_hidden * gate), rate)
        self.tags.update(slice(None), to_tags, rate)


def _errors(scores: Matrix, lengths: Rows, sizes: Rows, rights: Rows, leads: Matrix) -> Matrix:
    """The gradient of each choice's negative log-probability of its right entries, by score."""
    option_starts = np.cumsum(lengths) - lengths
    starts = option_starts[np.cumsum(sizes) - sizes]
    counts = np.diff(starts, append=len(scores))
    right = (option_starts + rights)[rights >= 0]
    choices = np.repeat(np.arange(len(sizes)), sizes)[rights >= 0]
    scores[right] -= leads[choices]
    weights = np.exp(
        np.maximum(scores - np.repeat(np.maximum.reduceat(scores, starts), counts), -40)
    )
    errors: Matrix = weights / np.repeat(np.add.reduceat(weights, starts), counts)
    errors[right] -= weights[right] / np.bincount(choices, weights[right])[choices]
    return errors


def fit_network(
    choices: Iterable[Choice], inventory: Inventory, settings: Settings
) -> tuple[Embedding, Embedding]:
    """The vectors of contexts, whose own features start with their language, and those of tags."""
    data, random = _Data(choices, inventory), np.random.default_rng(settings.seed)

    def afresh(rows: int, scale: float) -> _Adam:
        noise = random.standard_normal((rows, settings.width), np.float32) * np.float32(scale)
        return _Adam(noise, settings.decay, np.ones((rows, 1), np.float32))

    contexts, tags = afresh(len(data.context_names), 0.01), afresh(len(data.tag_names), 0.05)
    _Trainer(data, settings, random, contexts, tags).run()
    return (
        Embedding(data.context_names, contexts.weights),
        Embedding(list(data.tag_names), tags.weights),
    )


def refit_network(
    choices: Iterable[Choice], model: Model, freedom: Mapping[str, float], settings: Settings
) -> tuple[Embedding, Embedding]:
    """The model's vectors after further steps. Each feature moves as far as it has `freedom`.

    Of the tags' features, only those move that the model lacked.
    """
    data = _Data((it._replace(language="") for it in choices), model.inventory, least=1)
    known = set(model.tags.names)

    def resumed(old: Embedding, shares: Mapping[str, float]) -> _Adam:
        column = np.array(list(shares.values()), np.float32)[:, None]
        return _Adam(old.sums([old.rows([name]) for name in shares]), settings.decay, column)

    contexts = resumed(model.contexts, {name: freedom[name] for name in data.context_names})
    tags = resumed(model.tags, {name: name not in known for name in data.tag_names})
    _Trainer(data, settings, np.random.default_rng(settings.seed), contexts, tags).run()
    return (
        _updated(model.contexts, data.context_names, contexts.weights),
        _updated(model.tags, list(data.tag_names), tags.weights),
    )


def _updated(old: Embedding, names: Sequence[str], vectors: Matrix) -> Embedding:
    rows = dict(zip(old.names, old.vectors, strict=True))
    rows.update(zip(names, vectors, strict=True))
    return Embedding(list(rows), np.array(list(rows.values())))
