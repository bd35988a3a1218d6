"""Taller, tallest and as tall are not just tall, though the lexical tables link them all."""

from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_GRADES = {"more": "grade.comparative", "most": "grade.superlative"}


def check_comparisons(pairing: Pairing) -> None:
    for word in pairing.source:
        if word.token.sem == "MOR" and word.token.sns:
            _check_grade(pairing, word, "grade.comparative")
        elif word.entry.key in _GRADES and word.token.sem in ("MOR", "TOP"):
            # "more famous" may be one word.
            adjective = pairing.source[word.index + 1 : word.index + 2]
            own = [partner for other in adjective for partner in other.partners]
            word.settled = word.settled or any(w.has(_GRADES[word.entry.key]) for w in own)
        elif word.token.sem == "TOP" and word.entry.key.endswith("st") and word.token.sns:
            _check_grade(pairing, word, "grade.superlative")
        elif word.token.sem == "EQU" and word.has("degree.as") and not pairing.lexicon.is_empty:
            word.settled = True
            if not any(other.has("degree.as") for other in pairing.target):
                unequal = [other for other in pairing.target if other.has("degree.than")]
                pairing.report("relation", bool(unequal), [word], unequal or word.partners)


def _check_grade(pairing: Pairing, adjective: Word, grade: str) -> None:
    """The grade shows in the adjective's ending, or in a word for "more" that goes with it."""
    more = [word for word in pairing.target if word.has("degree.more")]
    for word in more:
        word.settled = True
    if more or "grade" not in pairing.lexicon.families:
        return
    if not any(word.has(grade) for word in adjective.partners):
        pairing.report("relation", False, [adjective], adjective.partners)
