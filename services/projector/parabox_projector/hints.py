"""Features from a language's word list and verb model, which say the same things of all languages.

They let the scoring model treat a closed-class word that gold pairs lack like those they have.
"""

from functools import lru_cache

from parabox_projector.parts import Part, ruled_out
from parabox_projector.support import Support

HINT = "!"
_TOLD_APART = ("auxiliary", "case", "sort", "tense", "article", "filler")


class Hints:
    def __init__(self, support: Support, language: str) -> None:
        self._support, self._language = support, language
        self.of_form = lru_cache(maxsize=32768)(self._of_form)
        self.ruled_out = lru_cache(maxsize=32768)(self._ruled_out)
        self.of_pair = lru_cache(maxsize=32768)(self._of_pair)

    def _of_form(self, form: str) -> tuple[str, ...]:
        """The first names the word's classes together."""
        lexicon = self._support.lexicon(self._language)
        if lexicon.is_empty:
            return ("",)
        entry = lexicon.entry(form)
        found = [" ".join(sorted(entry.families)), *(f"is {it}" for it in sorted(entry.families))]
        found += sorted(mark for mark in entry.marks if mark.startswith(_TOLD_APART))
        verdict = self._support.verbs(self._language).judge("tense", "", form)
        if verdict and not entry.marks:
            found.append(f"verb {' '.join(sorted(verdict.likely))}")
        return tuple(HINT + hint for hint in found)

    def _ruled_out(self, form: str) -> frozenset[Part]:
        return ruled_out(self._support.lexicon(self._language).entry(form))

    def _of_pair(self, english: str, form: str) -> str:
        """Whether two words are closed-class words that can translate each other."""
        lexicon = self._support.lexicon(self._language)
        if lexicon.is_empty:
            return ""
        first, second = self._support.lexicon("en").entry(english), lexicon.entry(form)
        shared = first.meanings & second.meanings
        return f"{HINT}pair {bool(first.meanings)} {bool(second.marks)} {bool(shared)}"
