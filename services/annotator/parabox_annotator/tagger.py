"""The tagger: a BiLSTM over the frozen encoder's vectors, with one small head for each choice."""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

import torch
from torch import Tensor, nn

from parabox_annotator.examples import Word
from parabox_annotator.labels import Labels

_SPELLING_ROWS, _SPELLING_WIDTH = 8192, 32
_PART_ROWS, _PART_WIDTH = 4096, 96
_WIDTH = 256
_DROPOUT, _CLUE_DROPOUT = 0.25, 0.15


def spelling(word: Word) -> list[int]:
    """Clues to inflection and naming, which a mean over word pieces blurs."""
    shape = re.sub(r"(.)\1+", r"\1", "".join(map(_character_class, word.form)))
    form = word.form.lower()
    clues = [f"={word.key}", f"#{shape}", f"{form[:3]}-", *(f"-{form[-n:]}" for n in (1, 2, 3))]
    return _hashed(clues, _SPELLING_ROWS)


def _character_class(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "0" if character.isdigit() else character


def _hashed(names: Iterable[str], rows: int) -> list[int]:
    return [zlib.crc32(name.encode(errors="replace")) % rows for name in names]


class Tagger(nn.Module):  # type: ignore[misc]
    """Its weights have the same shapes whatever the labels, so one language can start another."""

    def __init__(self, labels: Labels, dimensions: int) -> None:
        super().__init__()
        self._parts = {name: _bags(name, parts) for name, parts in labels.parts().items()}
        self.register_buffer("centre", torch.zeros(dimensions))
        self.register_buffer("spread", torch.ones(dimensions))
        self.narrow = nn.Linear(dimensions, _WIDTH - _SPELLING_WIDTH)
        self.spelling = nn.Embedding(_SPELLING_ROWS, _SPELLING_WIDTH)
        self.lstm = nn.LSTM(
            _WIDTH, _WIDTH // 2, 2, batch_first=True, dropout=_DROPOUT, bidirectional=True
        )
        self.syntax = nn.Linear(2 * _WIDTH, _WIDTH)
        self.meaning = nn.Linear(2 * _WIDTH + _PART_WIDTH, _WIDTH)
        self.heads = nn.ModuleDict({name: nn.Linear(_WIDTH, _PART_WIDTH) for name in self._parts})
        self.parts = nn.EmbeddingBag(_PART_ROWS, _PART_WIDTH, mode="sum")
        self.dropout = nn.Dropout(_DROPOUT)
        self.clue_dropout = nn.Dropout(_CLUE_DROPOUT)
        nn.init.normal_(self.spelling.weight, std=0.05)
        nn.init.normal_(self.parts.weight, std=0.05)

    def label_vectors(self) -> dict[str, Tensor]:
        """Each head's labels, one row each."""
        return {name: self.parts(*bags) for name, bags in self._parts.items()}

    def read(self, vectors: Tensor, spellings: Tensor) -> Tensor:
        """The state of each word, in sentences of one length."""
        narrowed = self.narrow(self.dropout((vectors - self.centre) / self.spread))
        kept = self.clue_dropout(torch.ones(*spellings.shape, 1))
        words = torch.cat([narrowed, (self.spelling(spellings) * kept).sum(-2)], -1)
        in_context, _ = self.lstm(self.dropout(words))
        return self.dropout(torch.cat([in_context, words], -1))

    def score_syntax(self, states: Tensor, labels: dict[str, Tensor]) -> dict[str, Tensor]:
        return self._score(self.syntax(states), labels, ("supertag", "gap"))

    def score_meaning(
        self, states: Tensor, supertags: Tensor, labels: dict[str, Tensor]
    ) -> dict[str, Tensor]:
        given = torch.cat([states, 4 * labels["supertag"][supertags]], -1)
        return self._score(self.meaning(given), labels, ("kind", "roles"))

    def _score(
        self, hidden: Tensor, labels: dict[str, Tensor], names: Sequence[str]
    ) -> dict[str, Tensor]:
        hidden = nn.functional.gelu(hidden)
        return {name: (self.heads[name](hidden) @ labels[name].T).log_softmax(-1) for name in names}


def _bags(name: str, labels: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor]:
    rows = _hashed((f"{name} {part}" for part in chain(*labels)), _PART_ROWS)
    return torch.tensor(rows), torch.tensor([0, *accumulate(map(len, labels[:-1]))])
