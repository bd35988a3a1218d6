"""The aligner stage."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from parabox_aligner.dictionary import EDITION, LANGUAGE, jmdict
from parabox_aligner.grid import Grid
from parabox_aligner.lexicon import Lexicon
from parabox_aligner.matching import match
from parabox_aligner.sentences import pair_sentences
from parabox_aligner.storage import read_model
from parabox_aligner.table import TABLE_FILE, Table
from parabox_aligner.thesaurus import THESAURUS_FILE, Thesaurus
from parabox_core.alignment import Alignment, Gloss, SentencePair
from parabox_core.document import Document, Token
from parabox_core.errors import Failure, LimitError, attempt_each
from parabox_core.limits import MAX_SENTENCE_TOKENS
from parabox_core.models import ModelStore
from parabox_core.stages import Pair

if TYPE_CHECKING:
    from parabox_aligner.neural import Consultant

SHIPPED_MODELS = Path(__file__).with_name("models")


class _Sentence(NamedTuple):
    """The tokens that can be linked, which an empty element cannot, and their indices."""

    tokens: list[Token]
    indices: list[int]


class _Block(NamedTuple):
    """A pair of sentences, and where its rows and columns stand in the documents."""

    sentences: SentencePair
    grid: Grid
    source_indices: list[int]
    target_indices: list[int]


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
        edition = f" {EDITION}" if language == LANGUAGE else ""
        return f"{self._store.version(language)} encoder={self._encoder}{edition}"

    def align(self, pairs: Sequence[Pair]) -> list[Alignment | Failure]:
        drafts = attempt_each(self._draft, pairs)
        if consultant := self._consultant():
            usable = (draft for draft in drafts if not isinstance(draft, Failure))
            consultant.advise(block.grid for draft in usable for block in draft)
        return [
            draft if isinstance(draft, Failure) else _finish(draft, pair.target)
            for draft, pair in zip(drafts, pairs, strict=True)
        ]

    def _draft(self, pair: Pair) -> list[_Block]:
        lexicon = self._lexicon(pair.target.language)
        source, target = list(_sentences(pair.source)), list(_sentences(pair.target))
        source_terms = [list(map(lexicon.english_term, it.tokens)) for it in source]
        target_terms = [list(map(lexicon.target_term, it.tokens)) for it in target]
        is_japanese, blocks = pair.target.language == LANGUAGE, []
        for sentences in pair_sentences(source_terms, target_terms):
            rows = [term for index in sentences.source for term in source_terms[index]]
            columns = [term for index in sentences.target for term in target_terms[index]]
            source_indices = [i for index in sentences.source for i in source[index].indices]
            target_indices = [j for index in sentences.target for j in target[index].indices]
            listed = jmdict().translations(rows, columns) if is_japanese else ()
            grid = match(lexicon, rows, columns, listed)
            blocks.append(_Block(sentences, grid, source_indices, target_indices))
        return blocks

    def _lexicon(self, language: str) -> Lexicon:
        path = self._files.get(f"{language}.{TABLE_FILE}")
        with self._lock:
            if path not in self._lexicons:
                self._lexicons[path] = Lexicon(read_model(Table, path), self._thesaurus)
            return self._lexicons[path]

    def _consultant(self) -> "Consultant | None":
        with self._lock:
            if self._encoder != "off" and self._loaded_consultant is None:
                # Imported here, since numpy alone would double the default's start-up time.
                from parabox_aligner.neural import Consultant

                self._loaded_consultant = Consultant(self._encoder)
            return self._loaded_consultant


def _sentences(document: Document) -> Iterator[_Sentence]:
    start = 0
    for tokens, _ in document.sentences:
        kept = [index for index, token in enumerate(tokens) if token.start < token.end]
        if len(kept) > MAX_SENTENCE_TOKENS:
            limit = MAX_SENTENCE_TOKENS
            raise LimitError(f"a sentence has {len(kept):,} tokens, and the limit is {limit}")
        yield _Sentence([tokens[index] for index in kept], [start + index for index in kept])
        start += len(tokens)


def _finish(blocks: Sequence[_Block], target: Document) -> Alignment:
    links = [link for it in blocks for link in it.grid.links(it.source_indices, it.target_indices)]
    glosses = [Gloss()] * len(target.tokens)
    for block in blocks:
        for index, gloss in zip(block.target_indices, block.grid.glosses, strict=True):
            glosses[index] = gloss
    return Alignment(tuple(block.sentences for block in blocks), tuple(links), tuple(glosses))
