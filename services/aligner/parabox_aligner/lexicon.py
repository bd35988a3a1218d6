"""What one language's table says of a word, whatever sentence it stands in."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from parabox_aligner.affixes import relatives
from parabox_aligner.english import FUNCTION_STEMS, stem
from parabox_aligner.table import Table, TargetRow
from parabox_aligner.terms import EnglishTerm, EnglishWord, TargetTerm, TargetWord, is_content
from parabox_aligner.thesaurus import Thesaurus
from parabox_aligner.words import is_punctuation, split_words
from parabox_core.alignment import Gloss
from parabox_core.document import Token
from parabox_core.semtags import EVENTS, NAMES

_CACHED_WORDS = 30_000
_SELF_SUFFICIENT = 20
"""A word seen this often takes nothing from its relatives: `figlia` is not `figlio`."""
_RELATIVES_WEIGHT = 2.0
"""All of a word's relatives together count as much as this many sightings of the word."""
_AMPLE_WORDS = 200_000
"""With this much text, a table knows the everyday words well enough to veto a near miss."""
_UNSEEN: TargetRow = (0, 0.0, "", {})
_FUNCTION_WORD_UNLINKED = 0.3

_ATTRIBUTES = {"IST", "SST", "COL", "DEG", "MOR", "TOP", "GPO"}
_OPEN_SEMTAGS = EVENTS | _ATTRIBUTES | {"CON", "ROL", "GRP", "UOM"}
_NAME_SEMTAGS = NAMES - _OPEN_SEMTAGS
_SYMBOL_IS_A_WORD = _OPEN_SEMTAGS | NAMES | {"QUC", "ORD", "CLO", "DOM", "YOC"}
"""Elsewhere it is a label: `he` has the symbol `male`."""


class Lexicon:
    def __init__(self, table: Table, thesaurus: Callable[[], Thesaurus] = Thesaurus) -> None:
        self.table = table
        self.thesaurus = thesaurus
        """Gives the thesaurus, which few pairs need and so loads late."""
        self.is_ample = sum(count for count, _ in table.english.values()) >= _AMPLE_WORDS
        self._english_term = lru_cache(_CACHED_WORDS)(self._make_english_term)
        self._target_term = lru_cache(_CACHED_WORDS)(self._make_target_term)
        self.english_word = lru_cache(_CACHED_WORDS)(self._make_english_word)
        self.with_relatives = lru_cache(_CACHED_WORDS)(self._with_relatives)

    def english_term(self, token: Token) -> EnglishTerm:
        return self._english_term(token.form, token.sym, token.sem, token.sns)

    def target_term(self, token: Token) -> TargetTerm:
        return self._target_term(token.form, token.sym)

    def _make_english_word(self, text: str) -> EnglishWord:
        key = stem(text)
        is_function = key in FUNCTION_STEMS
        unseen = 0, _FUNCTION_WORD_UNLINKED * is_function
        return EnglishWord(text, *self.table.english.get(key, unseen), is_function, key)

    def _make_english_term(self, form: str, symbol: str, semtag: str, sense: str) -> EnglishTerm:
        texts = split_words(form)
        words = tuple(map(self.english_word, texts))
        content = [word for word in words if is_content(word)] or words
        names = [texts, split_words(symbol)] if symbol and semtag in _SYMBOL_IS_A_WORD else [texts]
        wholes = {it.stem: it for it in (self.english_word("~".join(name)) for name in names)}
        if len(words) == 1:
            del wholes[words[0].stem]
        head = min(content, key=lambda word: word.sightings)
        return EnglishTerm(
            form,
            words,
            head,
            frozenset(word.text for word in content),
            tuple(wholes.values()),
            sense if semtag in _OPEN_SEMTAGS else "",
            semtag in _NAME_SEMTAGS,
            semtag == "PER",
            semtag in NAMES or is_content(head),
            all(map(is_punctuation, texts)),
        )

    def _make_target_term(self, form: str, symbol: str) -> TargetTerm:
        """The tokenizer may give a dictionary form as the symbol, as it does for Japanese."""
        texts = split_words(symbol or form)
        words = tuple(map(self._own_word, texts))
        content = [word for word in words if is_content(word)] or words
        head = min(content, key=lambda word: word.sightings)
        glosses = [word.gloss or self.with_relatives(word.text).gloss for word in words]
        gloss = Gloss(
            "~".join(glosses) if all(glosses) else "", head.unlinked, round(head.sightings)
        )
        needed = frozenset(word.text for word in content)
        return TargetTerm(
            form, words, head, needed, gloss, is_content(head), all(map(is_punctuation, texts))
        )

    def _own_word(self, text: str) -> TargetWord:
        sightings, unlinked, gloss, links = self.table.target.get(text, _UNSEEN)
        is_function = unlinked > 0.5 or (
            sightings >= _SELF_SUFFICIENT and stem(gloss) in FUNCTION_STEMS
        )
        return TargetWord(text, sightings, unlinked, is_function, gloss, links)

    def _with_relatives(self, text: str) -> TargetWord:
        """A rare word, with the sightings that its other forms lend it."""
        word = self._own_word(text)
        if word.sightings >= _SELF_SUFFICIENT:
            return word
        chances = relatives(text, self.table)
        if not chances:
            return word
        lenders = [self._own_word(other) for other in chances]
        loans = [chances[it.text] * min(it.sightings, _RELATIVES_WEIGHT) for it in lenders]
        scale = min(1.0, _RELATIVES_WEIGHT / sum(loans))
        links = defaultdict(float, word.links)
        for lender, loan in zip(lenders, loans, strict=True):
            for key, linked in lender.links.items():
                links[key] += scale * loan * linked / lender.sightings
        gloss = word.gloss or lenders[loans.index(max(loans))].gloss
        sightings = word.sightings + scale * sum(loans)
        return word._replace(sightings=sightings, gloss=gloss, links=dict(links))
