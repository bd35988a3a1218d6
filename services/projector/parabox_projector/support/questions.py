"""A question must stay a question, and a statement a statement. Their DRSs are alike."""

from collections.abc import Sequence

from parabox_projector.support.clauses import Structure
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_QUESTION_MARKS = frozenset("?؟")
_STOPS = frozenset(".。!")


def check_question(pairing: Pairing, structure: Structure) -> None:
    english, target = _question_marks(pairing.source), _question_marks(pairing.target)
    if target and not english:
        pairing.report("question", True, [], target)
    elif english and not target:
        stops = [word for word in pairing.target[-1:] if word.entry.key in _STOPS]
        asks_anyway = any(word.token.sem == "QUE" and word.token.sns for word in pairing.source)
        # A particle may do a tag's work with no question mark after it: ね.
        has_tag = structure.tags and any(word.has("mood.tag") for word in pairing.target[-2:])
        if not (asks_anyway or has_tag):
            pairing.report("question", bool(stops), english, stops)


def settle_tags(pairing: Pairing, structure: Structure) -> None:
    """A tag adds nothing to the DRS, and "isn't it" may be a single word: "vero", "oder"."""
    if not structure.tags:
        return
    for tag in structure.tags:
        for english in pairing.source[tag.start : tag.end]:
            english.settled = True
    commas = [word.place for word in pairing.target if word.entry.key == ","]
    ending = pairing.target[commas[-1] :] if commas else []
    if all(word.entry.is_filler or word.has("mood.tag") for word in ending):
        for word in ending:
            word.settled = True


def _question_marks(words: Sequence[Word]) -> list[Word]:
    """A question particle is one only at the end: elsewhere, か is "or"."""
    return [
        word
        for word in words
        if word.entry.key[:1] in _QUESTION_MARKS
        or ("mood.question" in word.entry.marks and _ends_sentence(words, word))
    ]


def _ends_sentence(words: Sequence[Word], word: Word) -> bool:
    return not any(after.entry.key.isalnum() for after in words[word.place + 1 : word.place + 2])
