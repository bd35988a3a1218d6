"""English words as the tables know them: by stem, with numbers in digits."""

import tomllib
from functools import lru_cache
from pathlib import Path
from threading import Lock

import Stemmer

_WORDS = tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
_BASES: dict[str, str] = {
    form: base for base, forms in _WORDS["forms"].items() for form in forms.split()
}
_STEMMER = Stemmer.Stemmer("english", 0)
_STEMMER_LOCK = Lock()


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The key that a folded word or phrase shares with its other forms.

    >>> stem("bought") == stem("buying"), stem("thirty")
    (True, '30')
    """
    if "~" in word[1:-1]:
        return "~".join(map(stem, word.split("~")))
    base = _BASES.get(word, word)
    if base in _WORDS["unstemmed"] or not base.isalpha():
        return base
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(base))


FUNCTION_STEMS = frozenset(map(stem, _WORDS["function_words"].split()))
CLOSED_WORDS: list[str] = (_WORDS["function_words"] + _WORDS["other_closed_words"]).split()
NEGATION_STEMS = frozenset(map(stem, _WORDS["negations"].split()))
