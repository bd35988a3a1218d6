"""Vectors for words, from the first layers of a multilingual transformer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parabox_core.errors import SetupError, import_extra

Vectors: TypeAlias = NDArray[np.float32]
"""One row for each word."""

KNOWN_ENCODERS = {
    "labse": "sentence-transformers/LaBSE",
    "minilm": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}

_WIDEST = 256
_CONTEXT = 32
_WIDTH_STEP = 4
_MOST_PIECES_IN_A_WORD = 32
_BLOCK_PIECES = {"cpu": 64, "cuda": 4096}


class _Window(NamedTuple):
    """A run of word pieces. Those outside `keep` are context, which another window answers for."""

    pieces: list[int]
    keep: slice


class Encoder:
    """`labse`, `minilm`, or a Hugging Face model's name or folder, cut to its first `layers`.

    A sentence's vectors are the same to the last bit alone or in any batch. Floating-point sums
    depend on the shapes of the matrices, so a sentence's own length fixes the shape of the block
    that it runs in, and a block that is not full is filled up.
    """

    def __init__(self, name: str, layers: int = 6) -> None:
        self._torch = import_extra("torch", "neural")
        self._tokenizer, model = _load(KNOWN_ENCODERS.get(name, name), layers)
        self._device = "cuda" if self._torch.cuda.is_available() else "cpu"
        self._model = model.to(self._device).eval().requires_grad_(False)
        self._widest = min(_WIDEST, self._tokenizer.model_max_length)
        self._lock = Lock()
        self.dimensions: int = model.config.hidden_size

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
        """Each word's vector in its sentence: the mean over its pieces. `~` stands for a space."""
        pieces = [self._pieces(words) for words in sentences]
        windows = [list(self._windows(list(chain(*words)))) for words in pieces]
        states = iter(self._run(list(chain(*windows))))
        return [
            self._pool([next(states) for _ in its_windows], words)
            for words, its_windows in zip(pieces, windows, strict=True)
        ]

    def embed(self, words: Sequence[str]) -> Vectors:
        """Each word's vector out of context, from the embedding table alone, at almost no cost."""
        pieces = self._pieces(words)
        table = self._model.get_input_embeddings().weight
        return self._pool([table[list(chain(*pieces))].cpu().numpy()], pieces)

    def _pieces(self, words: Sequence[str]) -> list[list[int]]:
        if not words:
            return []
        spaced = [word.replace("~", " ") for word in words]
        with self._lock:
            encoded = self._tokenizer(spaced, add_special_tokens=False, split_special_tokens=True)
        unknown = [self._tokenizer.unk_token_id]
        return [pieces[:_MOST_PIECES_IN_A_WORD] or unknown for pieces in encoded["input_ids"]]

    def _windows(self, pieces: list[int]) -> Iterator[_Window]:
        room = self._widest - 2
        context = min(_CONTEXT, room // 4)
        step = room if len(pieces) <= room else room - 2 * context
        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        for start in range(0, len(pieces), step):
            left, end = max(0, start - context), min(start + step, len(pieces))
            keep = slice(1 + start - left, 1 + end - left)
            yield _Window([first, *pieces[left : end + context], last], keep)

    def _run(self, windows: Sequence[_Window]) -> list[Vectors]:
        by_width = defaultdict(list)
        for index, window in enumerate(windows):
            width = len(window.pieces) + -len(window.pieces) % _WIDTH_STEP
            by_width[min(width, self._widest)].append(index)
        states: dict[int, Vectors] = {}
        for width, indices in by_width.items():
            rows = max(1, _BLOCK_PIECES[self._device] // width)
            for start in range(0, len(indices), rows):
                block = indices[start : start + rows]
                hidden = self._run_block([windows[index].pieces for index in block], rows, width)
                states |= {i: hidden[row, windows[i].keep] for row, i in enumerate(block)}
        return [states[index] for index in range(len(windows))]

    def _run_block(self, block: Sequence[list[int]], rows: int, width: int) -> Vectors:
        pieces = np.full((rows, width), self._tokenizer.pad_token_id)
        # An additive mask, as a mask of ones would be dropped and so change the kernel in use.
        mask = np.zeros((rows, 1, width, width), np.float32)
        for row, window in enumerate(block):
            pieces[row, : len(window)] = window
            mask[row, :, :, len(window) :] = -np.inf
        with self._lock, self._torch.inference_mode():
            output = self._model(
                input_ids=self._torch.as_tensor(pieces, device=self._device),
                attention_mask=self._torch.as_tensor(mask, device=self._device),
            )
        return np.asarray(output.last_hidden_state.cpu().numpy())

    def _pool(self, states: Sequence[Vectors], words: Sequence[list[int]]) -> Vectors:
        if not words:
            return np.zeros((0, self.dimensions), np.float32)
        lengths = [len(pieces) for pieces in words]
        sums = np.add.reduceat(np.concatenate(states), [0, *accumulate(lengths[:-1])])
        return np.asarray(sums / np.array(lengths, np.float32)[:, None])


def _load(name: str, layers: int) -> tuple[Any, Any]:
    transformers = import_extra("transformers", "neural")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        config.num_hidden_layers = min(layers, config.num_hidden_layers)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = transformers.AutoModel.from_pretrained(name, config=config, dtype="float32")
    except Exception as error:  # The hub, the file formats and the models each have their own.
        place = "this folder" if Path(name).is_dir() else "Hugging Face"
        detail = str(error).partition("\n")[0]
        raise SetupError(f"cannot load the encoder {name!r} from {place}: {detail}") from error
    if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id):
        raise SetupError(f"the encoder {name!r} is not a model of BERT's kind")
    return tokenizer, model
