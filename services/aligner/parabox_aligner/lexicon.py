"""What one language's table says of a word, whatever sentence it stands in."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from parabox_aligner.affixes import relatives
from parabox_aligner.english import FUNCTION_STEMS, stem
from parabox_aligner.table import Table
from parabox_aligner.words import is_punctuation, split_words
from parabox_core.alignment import Gloss

_CACHED_WORDS = 50_000
_SELF_SUFFICIENT = 20
"""A word seen this often takes nothing from its relatives: `figlia` is not `figlio`."""
_RELATIVES_WEIGHT = 2.0
"""All of a word's relatives together count as much as this many sightings of the word."""
_UNKNOWN_ROW: tuple[int, float, str, dict[str, float]] = (0, 0.0, "", {})


class Translation(NamedTuple):
    strength: float
    """The share of the rarer word's occurrences in which the two are linked."""
    vouches: bool


class Word(NamedTuple):
    text: str
    count: float
    unlinked: float
    is_function: bool
    stem: str = ""
    """For an English word."""
    gloss: str = ""
    translations: dict[str, Translation] = {}  # noqa: RUF012
    """For a target word, by English stem."""


class Term(NamedTuple):
    """A token, as the words that it is made of."""

    words: tuple[Word, ...]
    head: Word
    """The rarest of its content words."""
    needed: frozenset[str]
    """Its content words if it has several: nothing vouches for it until each is accounted for."""
    is_punctuation: bool
    gloss: Gloss
    symbol: str = ""
    """The stem of an English token's symbol, if that is a lemma or a number."""
    is_name: bool = False


class Lexicon:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.source_term = lru_cache(_CACHED_WORDS)(self._source_term)
        self.target_term = lru_cache(_CACHED_WORDS)(self._target_term)
        self.target_word = lru_cache(_CACHED_WORDS)(self._target_word)

    def english_word(self, text: str) -> Word:
        key = stem(text)
        is_function = key in FUNCTION_STEMS
        count, unlinked = self.table.english.get(key, (0, 0.3 * is_function))
        return Word(text, count, unlinked, is_function, key)

    def _source_term(self, form: str, symbol: str, is_name: bool) -> Term:
        term = _term(tuple(map(self.english_word, split_words(form))))
        symbol_words = split_words(symbol)
        key = stem(symbol_words[0]) if len(symbol_words) == 1 else ""
        return term._replace(symbol=key, is_name=is_name)

    def _target_term(self, form: str) -> Term:
        return _term(tuple(map(self.target_word, split_words(form))))

    def _target_word(self, text: str) -> Word:
        seen, unlinked, gloss, links = self.table.target.get(text, _UNKNOWN_ROW)
        count: float = seen
        if seen < _SELF_SUFFICIENT:
            weight, borrowed_gloss, borrowed = self._borrow(text)
            count += weight
            gloss = gloss if seen > 1 else borrowed_gloss or gloss
            links = {key: links.get(key, 0) + borrowed.get(key, 0) for key in links | borrowed}
        translations = {key: self._weigh(key, linked, count) for key, linked in links.items()}
        is_function = unlinked > 0.5 or (seen >= _SELF_SUFFICIENT and stem(gloss) in FUNCTION_STEMS)
        return Word(text, count, unlinked, is_function, "", gloss, translations)

    def _borrow(self, text: str) -> tuple[float, str, dict[str, float]]:
        """The sightings that a word's other forms lend it: how many, their gloss and links."""
        rows = self.table.target
        found = sorted(
            (reliability, other)
            for other, reliability in relatives(text, self.table.prefixes, self.table.suffixes)
            if other in rows
        )
        trust = {other: chance * min(rows[other][0], _RELATIVES_WEIGHT) for chance, other in found}
        if not trust:
            return 0.0, "", {}
        total = sum(trust.values())
        scale = min(1.0, _RELATIVES_WEIGHT / total)
        links: defaultdict[str, float] = defaultdict(float)
        for other, weight in trust.items():
            count, _, _, its_links = rows[other]
            for key, linked in its_links.items():
                links[key] += scale * weight * linked / count
        return scale * total, rows[max(trust, key=trust.__getitem__)][2], links

    def _weigh(self, key: str, linked: float, count: float) -> Translation:
        share = min(1.0, linked / (min(count, self.table.english[key][0]) + 0.3))
        return Translation(share, (linked >= 0.35 and share >= 0.15) or linked * share >= 0.05)


def _term(words: tuple[Word, ...]) -> Term:
    content = [word for word in words if not (word.is_function or is_punctuation(word.text))]
    head = min(content or words, key=lambda word: word.count)
    needed = frozenset(word.text for word in content if len(content) > 1)
    english = "~".join(word.gloss for word in words) if all(word.gloss for word in words) else ""
    gloss = Gloss(english, head.unlinked, round(head.count))
    return Term(words, head, needed, all(is_punctuation(word.text) for word in words), gloss)
