"""The words of both sides, as one analysis pairs them, and what is found against it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from parabox_core.alignment import Evidence, Gloss
from parabox_core.category import PR
from parabox_core.correction import Layer
from parabox_core.document import Document, Token
from parabox_core.stages import Analysis, Finding, Projection
from parabox_projector.support.lexicon import Entry, Lexicon

_NO_GLOSS = Gloss()
_WORD_LAYERS = frozenset({Layer.SYM, Layer.SNS, Layer.LINK})
_DECIDING_LAYERS = {
    "word": _WORD_LAYERS,
    "name": _WORD_LAYERS,
    "number": _WORD_LAYERS,
    "pronoun": _WORD_LAYERS,
    "tense": frozenset({Layer.SEM}),
    "roles": frozenset({Layer.ROL, Layer.CAT}),
}
"""The corrections that settle each kind of finding. Any other kind turns on the semtag too."""
_ORDER = ("negation", "number", "name", "roles", "pronoun", "word", "tense")
"""The kinds of finding that tell a reader most, which a result's reason names first."""


class Word:
    """A token of either side. One that the projector joined is a word for each of its pieces."""

    __slots__ = (
        "backers",
        "entry",
        "gloss",
        "index",
        "partners",
        "place",
        "settled",
        "token",
        "vetoed",
    )

    def __init__(self, index: int, token: Token, entry: Entry, gloss: Gloss = _NO_GLOSS) -> None:
        self.index = index
        self.place = index
        """Its position among the words of its side, where `index` is that of its token."""
        self.token = token
        self.entry = entry
        self.gloss = gloss
        self.partners: list[Word] = []
        """The words that the analysis links it to. An empty element is not one."""
        self.backers: list[Word] = []
        """The words on the other side that are known to translate it, partners or not."""
        self.vetoed = False
        """It is known not to translate one of its partners."""
        self.settled = False
        """A check has ruled on it, and the others leave it be."""

    def has(self, mark: str) -> bool:
        return mark in self.entry.marks

    def is_backed(self) -> bool:
        return any(partner in self.backers for partner in self.partners)


class Pairing:
    """Every check reads the words from here, and reports here."""

    def __init__(
        self, request: Projection, analysis: Analysis, english: Lexicon, lexicon: Lexicon
    ) -> None:
        self.english = english
        self.lexicon = lexicon
        self.source = [
            Word(index, token, english.entry(token.form))
            for index, token in enumerate(request.source.tokens)
        ]
        self.target: list[Word] = []
        """In order, without the empty elements."""
        self._analysis = analysis
        self._tokens = list(analysis.document.tokens)
        self._findings: list[Finding] = []
        self._corrected: dict[int, set[Layer]] = {}
        self._link(request, self._read_target(request))
        self._adopt({link.source for link in analysis.links})
        for correction in request.corrections:
            for word in self.target:
                if word.token.start < correction.end and correction.start < word.token.end:
                    self._corrected.setdefault(word.index, set()).add(correction.layer)

    def _read_target(self, request: Projection) -> list[list[Word]]:
        """Make the target's words, and list those that lie in each token of the request."""
        originals, glosses = request.target.tokens, request.alignment.glosses
        openings = {s.tokens[0].start for s in request.target.sentences if s.tokens}
        within: list[list[Word]] = [[] for _ in originals]
        initial = True
        for index, position in _overlaps(self._tokens, originals):
            token, original = self._tokens[index], originals[position]
            piece = original if token.start <= original.start < original.end <= token.end else token
            lemma, kind = (original.sym, original.sem) if piece is original else ("", "")
            initial = initial or piece.start in openings
            entry = self.lexicon.entry(piece.form, lemma, initial, kind)
            if self.lexicon.is_empty:
                entry = self.english.borrow(entry, glosses[position].english)
            initial = not piece.form[0].isalnum() and piece.form != ","
            word = Word(index, token, entry, glosses[position])
            word.place = len(self.target)
            self.target.append(word)
            within[position].append(word)
        return within

    def _link(self, request: Projection, within: Sequence[Sequence[Word]]) -> None:
        pieces: dict[int, list[Word]] = {}
        for word in self.target:
            pieces.setdefault(word.index, []).append(word)
        for link in self._analysis.links:
            source = self.source[link.source]
            if source.token.start < source.token.end:
                for word in pieces.get(link.target, ()):
                    source.partners.append(word)
                    word.partners.append(source)
        for link in request.alignment.links:
            source = self.source[link.source]
            for word in within[link.target]:
                if link.fixed:
                    self._corrected.setdefault(word.index, set()).add(Layer.LINK)
                if link.fixed or link.evidence is Evidence.FOR:
                    source.backers.append(word)
                    word.backers.append(source)
                elif link.evidence is Evidence.AGAINST and word in source.partners:
                    source.vetoed = word.vetoed = True

    def _adopt(self, linked: set[int]) -> None:
        """Pair the English words that the analysis passed over with those that may stand for them.

        The DRS will show what the analysis lacks. The checks ask only what the words say.
        """
        for source in self.source:
            if source.token.cat is PR:
                words = [w for w in self.target if w.token.cat is PR and not w.partners]
            elif source.index in linked or source.entry.is_filler:
                continue
            else:
                meanings = source.entry.meanings
                words = source.backers or [w for w in self.target if meanings & w.entry.meanings]
                words = [word for word in words if not word.partners] or words
            for word in words[:1]:
                source.partners.append(word)
                word.partners.append(source)

    def report(
        self, code: str, contradicts: bool, source: Sequence[Word], target: Sequence[Word]
    ) -> bool:
        """Record a finding and say so, unless a person's correction has settled the matter."""
        indices = sorted({word.index for word in target})
        deciding = _DECIDING_LAYERS.get(code) or _WORD_LAYERS | {Layer.SEM}
        if any(deciding & self._corrected.get(index, set()) for index in indices):
            return False
        sources = sorted(word.index for word in source)
        self._findings.append(Finding(code, contradicts, tuple(sources), tuple(indices)))
        for index in indices:
            token = self._tokens[index]
            ceiling = 0.1 if contradicts else 0.4
            confidence = min(token.confidence, ceiling)
            self._tokens[index] = token._replace(supported=False, confidence=confidence)
        return True

    def rewrite(self, word: Word, **layers: Any) -> None:
        """Give a target word the layers that it calls for, bar those that a person has set."""
        corrected = self._corrected.get(word.index, ())
        layers = {layer: value for layer, value in layers.items() if layer not in corrected}
        self._tokens[word.index] = self._tokens[word.index]._replace(**layers)

    def conclude(self) -> Analysis:
        """The analysis with all that was reported and rewritten."""
        analysis = self._analysis
        if not self._findings:
            return analysis
        findings = sorted(dict.fromkeys((*analysis.findings, *self._findings)), key=_rank)
        return Analysis(_with_tokens(analysis.document, self._tokens), analysis.links, (*findings,))


def _overlaps(tokens: Sequence[Token], originals: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """The indices of the tokens that share characters, in two segmentations of one text."""
    index = position = 0
    while index < len(tokens) and position < len(originals):
        token, original = tokens[index], originals[position]
        if max(token.start, original.start) < min(token.end, original.end):
            yield index, position
        index += token.end <= original.end
        position += original.end <= token.end


def _rank(finding: Finding) -> tuple[bool, int]:
    place = _ORDER.index(finding.code) if finding.code in _ORDER else len(_ORDER)
    return not finding.contradicts, place


def _with_tokens(document: Document, tokens: Sequence[Token]) -> Document:
    remaining = iter(tokens)
    sentences = (
        sentence._replace(tokens=tuple(islice(remaining, len(sentence.tokens))))
        for sentence in document.sentences
    )
    return replace(document, sentences=tuple(sentences))
