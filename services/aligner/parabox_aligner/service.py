"""The aligner stage."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from parabox_aligner.grid import Grid
from parabox_aligner.lexicon import Lexicon
from parabox_aligner.matching import match
from parabox_aligner.sentences import pair_sentences
from parabox_aligner.storage import read_model
from parabox_aligner.table import Table
from parabox_aligner.thesaurus import THESAURUS_FILE, Thesaurus
from parabox_core.alignment import Alignment, Link, SentencePair
from parabox_core.errors import Failure, LimitError, attempt_each
from parabox_core.limits import MAX_SENTENCE_TOKENS
from parabox_core.models import ModelStore
from parabox_core.stages import Pair

if TYPE_CHECKING:
    from parabox_aligner.neural import Consultant

SHIPPED_MODELS = Path(__file__).with_name("models")


class _Draft(NamedTuple):
    sentences: list[SentencePair]
    grids: list[Grid]
    """One for each pair of sentences."""


class AlignerService:
    """Pairs sentences and links their tokens, by the language's table and the encoder if on."""

    def __init__(self, models: Path | None = None, encoder: str = "off") -> None:
        self._store = ModelStore("aligner", SHIPPED_MODELS, models)
        self._files = self._store.files()
        self._encoder = encoder
        self._thesaurus = cache(partial(read_model, Thesaurus, self._files.get(THESAURUS_FILE)))
        self._lexicons: dict[Path | None, Lexicon] = {}
        self._loaded_consultant: Consultant | None = None
        self._lock = Lock()

    def load(self) -> None:
        for language in self._store.languages():
            self._lexicon(language)
        self._thesaurus()
        self._consultant()

    def version(self, language: str) -> str:
        return f"{self._store.version(language)} encoder={self._encoder}"

    def align(self, pairs: Sequence[Pair]) -> list[Alignment | Failure]:
        drafts = attempt_each(self._draft, pairs)
        if consultant := self._consultant():
            usable = (draft for draft in drafts if not isinstance(draft, Failure))
            consultant.advise(grid for draft in usable for grid in draft.grids)
        return [draft if isinstance(draft, Failure) else _finish(draft) for draft in drafts]

    def _draft(self, pair: Pair) -> _Draft:
        _check_lengths(pair)
        lexicon = self._lexicon(pair.target.language)
        source = [list(map(lexicon.english_term, it.tokens)) for it in pair.source.sentences]
        target = [list(map(lexicon.target_term, it.tokens)) for it in pair.target.sentences]
        sentences = pair_sentences(source, target)
        grids = [
            match(
                lexicon,
                [term for index in english for term in source[index]],
                [term for index in translation for term in target[index]],
            )
            for english, translation in sentences
        ]
        return _Draft(sentences, grids)

    def _lexicon(self, language: str) -> Lexicon:
        path = self._files.get(Table.file_name(language))
        with self._lock:
            if path not in self._lexicons:
                table = read_model(Table, path)
                self._lexicons[path] = Lexicon(table, self._thesaurus)
            return self._lexicons[path]

    def _consultant(self) -> "Consultant | None":
        with self._lock:
            if self._encoder != "off" and self._loaded_consultant is None:
                # Imported here, since numpy alone would double the default's start-up time.
                from parabox_aligner.neural import Consultant

                self._loaded_consultant = Consultant(self._encoder)
            return self._loaded_consultant


def _check_lengths(pair: Pair) -> None:
    longest = max((len(it.tokens) for document in pair for it in document.sentences), default=0)
    if longest > MAX_SENTENCE_TOKENS:
        raise LimitError(
            f"a sentence has {longest:,} tokens, and the limit is {MAX_SENTENCE_TOKENS}"
        )


def _finish(draft: _Draft) -> Alignment:
    links: list[Link] = []
    source_start = target_start = 0
    for grid in draft.grids:
        links += grid.links(source_start, target_start)
        source_start += len(grid.source)
        target_start += len(grid.target)
    glosses = chain(*(grid.glosses for grid in draft.grids))
    return Alignment(tuple(draft.sentences), tuple(links), tuple(glosses))
