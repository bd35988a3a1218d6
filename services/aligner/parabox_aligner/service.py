"""The aligner stage."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock

from parabox_aligner.lexicon import Lexicon, Term
from parabox_aligner.matching import Matcher
from parabox_aligner.sentences import pair_sentences
from parabox_aligner.table import Table
from parabox_aligner.words import target_form
from parabox_core.alignment import Alignment, Evidence, Link
from parabox_core.document import Token
from parabox_core.errors import Failure, attempt_each
from parabox_core.models import ModelStore
from parabox_core.semtags import NAMES
from parabox_core.stages import Pair

_NO_LEMMA = frozenset(
    {
        "PRO",
        "HAS",
        "REF",
        "EMP",
        "QUE",
        "NOT",
        "DIS",
        "AND",
        "PRX",
        "DST",
        "ALT",
        "NIL",
        "DEF",
        "QUV",
    }
)


class AlignerService:
    def __init__(self, models: Path | None = None, encoder: str = "off") -> None:
        self._store = ModelStore("aligner", Path(__file__).with_name("models"), models)
        self._encoder_name = encoder
        self._lexicons: dict[str, Lexicon] = {}
        self._lock = Lock()

    def load(self) -> None:
        for language in self._store.languages():
            self._lexicon(language)

    def version(self, language: str) -> str:
        return f"{self._store.version(language)} encoder={self._encoder_name}"

    def align(self, pairs: Sequence[Pair]) -> list[Alignment | Failure]:
        return attempt_each(self._align, pairs)

    def _align(self, pair: Pair) -> Alignment:
        lexicon = self._lexicon(pair.target.language)
        source = [[_source_term(lexicon, t) for t in s.tokens] for s in pair.source.sentences]
        target = [
            [lexicon.target_term(target_form(t)) for t in s.tokens] for s in pair.target.sentences
        ]
        sentences = pair_sentences(source, target)
        links = []
        rows = columns = 0
        for english, translation in sentences:
            terms = (
                [t for s in english for t in source[s]],
                [t for s in translation for t in target[s]],
            )
            if all(terms):
                matcher = Matcher(lexicon, *terms)
                links += [
                    Link(
                        rows + i,
                        columns + j,
                        score,
                        matcher.grid.evidence.get((i, j), Evidence.UNKNOWN),
                    )
                    for (i, j), score in matcher.grid.scores(matcher.pairing)
                ]
            rows, columns = rows + len(terms[0]), columns + len(terms[1])
        return Alignment(tuple(sentences), tuple(links), tuple(t.gloss for s in target for t in s))

    def _lexicon(self, language: str) -> Lexicon:
        with self._lock:
            if language not in self._lexicons:
                path = self._store.find(Table.file_name(language))
                self._lexicons[language] = Lexicon(Table.read(path) if path else Table())
            return self._lexicons[language]


def _source_term(lexicon: Lexicon, token: Token) -> Term:
    symbol = "" if token.sem in _NO_LEMMA else token.sym
    return lexicon.source_term(token.form, symbol, token.sem in NAMES)
