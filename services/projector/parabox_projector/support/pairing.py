"""The words of both sides, as one analysis pairs them."""

from collections.abc import Iterator, Sequence

from parabox_core.alignment import Evidence
from parabox_core.category import PR
from parabox_core.correction import Layer
from parabox_core.document import Token
from parabox_core.stages import Analysis, Projection
from parabox_projector.support.findings import Findings
from parabox_projector.support.lexicon import Lexicon
from parabox_projector.support.word import Word


class Pairing(Findings):
    """Every check reads the words from here, and reports here."""

    def __init__(
        self, request: Projection, analysis: Analysis, english: Lexicon, lexicon: Lexicon
    ) -> None:
        super().__init__(analysis)
        self.english = english
        self.lexicon = lexicon
        self.source = [
            Word(index, index, token, english.entry(token.form), settled=token.start == token.end)
            for index, token in enumerate(request.source.tokens)
        ]
        self.target: list[Word] = []
        """In order, without the empty elements."""
        self._link(request, analysis, self._read_target(request, analysis))
        self._adopt({link.source for link in analysis.links})
        for correction in request.corrections:
            for word in self.target:
                overlaps = word.token.start < correction.end and correction.start < word.token.end
                # Only a link that was made vouches for a word, and the alignment lists those.
                if overlaps and correction.layer is not Layer.LINK:
                    self.note_correction(word, correction.layer)

    def is_light_verb(self, english: Word) -> bool:
        return "filler.light" in self.english.entry(english.token.sym.partition("~")[0]).marks

    def _read_target(self, request: Projection, analysis: Analysis) -> list[list[Word]]:
        """Make the target's words, and list those that lie in each token of the request."""
        tokens, originals = analysis.document.tokens, request.target.tokens
        glosses, look_up = request.alignment.glosses, self.lexicon.entry
        within: list[list[Word]] = [[] for _ in originals]
        initial = True
        for place, (index, position) in enumerate(_overlaps(tokens, originals)):
            token, original = tokens[index], originals[position]
            if token.start <= original.start and original.end <= token.end:
                entry = look_up(original.form, original.sym, initial, original.sem)
            else:
                lemma, kind = _inherited(token, original)
                entry = look_up(token.form, lemma, initial, kind)
            if self.lexicon.is_empty:
                entry = self.english.borrow(entry, glosses[position].english)
            initial = entry.is_filler and not entry.marks and entry.key != ","
            word = Word(index, place, token, entry, glosses[position])
            self.target.append(word)
            within[position].append(word)
        return within

    def _link(self, request: Projection, analysis: Analysis, within: list[list[Word]]) -> None:
        vetoes = []
        for source, target, _, evidence, fixed in request.alignment.links:
            if fixed or evidence is Evidence.FOR:
                english = self.source[source]
                for word in within[target]:
                    if not fixed and self._is_bystander(word, english):
                        continue
                    english.backers.append(word)
                    word.backers.append(english)
                    if fixed:
                        self.note_correction(word, Layer.LINK)
            elif evidence is Evidence.AGAINST:
                vetoes += [(self.source[source], word) for word in within[target]]
        pieces: dict[int, list[Word]] = {}
        for word in self.target:
            pieces.setdefault(word.index, []).append(word)
        for link in analysis.links:
            if not (english := self.source[link.source]).settled:
                for word in pieces.get(link.target, ()):
                    english.pair(word)
        for english, word in vetoes:
            if word in english.partners:
                english.vetoed = word.vetoed = True

    def _is_bystander(self, word: Word, english: Word) -> bool:
        """A function word often stands beside a word without saying it: the "an" of "an Krebs"."""
        if self.lexicon.grammar.head_final:
            is_content = english.token.sns and not self.is_light_verb(english)
            return bool(is_content) and "marker" in word.entry.families
        is_closed = word.entry.is_filler or "case" in word.entry.families
        if not is_closed or english.entry.is_filler or self.is_light_verb(english):
            return False
        entry, families = word.entry, english.entry.families.keys()
        is_empty = entry.meanings or entry.key in self.lexicon.grammar.complementisers
        is_gloss = word.gloss.english in (english.entry.key, english.token.sym)
        is_akin = not families.isdisjoint(("auxiliary", "pronoun", *entry.families))
        return bool(is_empty) and not (is_gloss or is_akin or word.has("filler.homonym"))

    def _adopt(self, linked: set[int]) -> None:
        """Pair the English words that the analysis passed over with those that may stand for them.

        The DRS will show what the analysis lacks. The checks ask only what the words say.
        """
        for english in self.source:
            if english.token.cat is PR:
                words = [word for word in self.target if word.token.cat is PR and not word.partners]
            elif english.index in linked or english.entry.is_filler:
                continue
            else:
                meanings = english.entry.meanings
                words = english.backers or [w for w in self.target if meanings & w.entry.meanings]
            if words:
                english.pair(min(words, key=lambda word: bool(word.partners)))


def _inherited(piece: Token, whole: Token) -> tuple[str, str]:
    """The dictionary form and the word class that a piece keeps of the token that was cut."""
    is_ending = piece.end == whole.end
    if whole.sem == "NIL":
        return "-" * is_ending + whole.sym, ""
    # A verb's tense is in its ending.
    return "", whole.sem if is_ending else ""


def _overlaps(tokens: Sequence[Token], originals: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """The indices of the tokens that share characters, in two segmentations of one text."""
    index = position = 0
    while index < len(tokens) and position < len(originals):
        token, original = tokens[index], originals[position]
        if original.start < token.end and original.end > token.start != token.end:
            yield index, position
        index += token.end <= original.end
        position += original.end <= token.end
