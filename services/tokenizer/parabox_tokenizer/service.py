"""The tokenizer stage."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Lock

from parabox_core.document import Document, Sentence, Span, Token
from parabox_core.errors import Failure, LimitError, ParaboxError, attempt_each
from parabox_core.limits import MAX_DOCUMENT_CHARACTERS, MAX_SENTENCE_TOKENS
from parabox_core.models import ModelStore
from parabox_tokenizer import rules
from parabox_tokenizer.characters import form_of
from parabox_tokenizer.crf import CrfSegmenter, Model
from parabox_tokenizer.japanese import JapaneseSegmenter

_Segmenter = Callable[[str], list[Sentence]]


class TokenizerService:
    """Finds sentences and tokens with the language's model, or else by Unicode's rules.

    >>> [document] = TokenizerService().segment([Document("", "en", "She isn't in New York.")])
    >>> [token.form for token in document.tokens]
    ['She', 'is', "n't", 'in', 'New~York', '.']
    """

    def __init__(self, models: Path | None = None) -> None:
        self._store = ModelStore("tokenizer", Path(__file__).parent / "models", models)
        self._files = self._store.files()
        self._segmenters: dict[str, _Segmenter] = {}
        self._lock = Lock()

    def version(self, language: str) -> str:
        return self._store.version(language)

    def load(self) -> None:
        """Load every model now. One that needs an extra waits for its first text."""
        for language in self._store.languages():
            if f"{language}.zip" in self._files:
                self._segmenter(language)

    def segment(self, documents: Sequence[Document]) -> list[Document | Failure]:
        return attempt_each(self._segment, documents)

    def _segment(self, document: Document) -> Document:
        if len(document.text) > MAX_DOCUMENT_CHARACTERS:
            raise LimitError(
                f"the text has {len(document.text):,} characters, "
                f"and the limit is {MAX_DOCUMENT_CHARACTERS:,}"
            )
        sentences = self._segmenter(document.language)(document.text)
        if not sentences:
            raise ParaboxError("the text is empty")
        for number, sentence in enumerate(sentences, 1):
            if len(sentence.tokens) > MAX_SENTENCE_TOKENS:
                raise LimitError(
                    f"sentence {number} has {len(sentence.tokens):,} tokens, "
                    f"and the limit is {MAX_SENTENCE_TOKENS}"
                )
        return Document(document.id, document.language, document.text, tuple(sentences))

    def _segmenter(self, language: str) -> _Segmenter:
        if segmenter := self._segmenters.get(language):
            return segmenter
        with self._lock:
            if path := self._files.get(f"{language}.zip"):
                segmenter = partial(_sentences, CrfSegmenter(Model.load(path)).segment)
            elif path := self._files.get(f"{language}.toml"):
                segmenter = JapaneseSegmenter(path).segment
            else:
                return partial(_sentences, rules.segment)
            return self._segmenters.setdefault(language, segmenter)


def _sentences(find_spans: Callable[[str], list[list[Span]]], text: str) -> list[Sentence]:
    return [
        Sentence(tuple([Token(form_of(text[start:end]), start, end) for start, end in spans]))
        for spans in find_spans(text)
    ]
