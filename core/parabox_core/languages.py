"""Language codes, as people write them."""

import re
from functools import lru_cache

from parabox_core.errors import ParaboxError

# Loading the ISO tables is a noticeable part of a short command, so these codes skip them.
_USUAL = frozenset({"en", "de", "it", "nl", "ja"})
_TAG = re.compile(r"([a-z]{2,3})(?:[-_.@][\w.@-]+)?")
_SPECIAL = frozenset({"mis", "mul", "und", "zxx"})


@lru_cache(maxsize=256)
def normalise_language(code: str) -> str:
    """The shortest ISO 639 code of a language that is given by code, locale or English name.

    >>> [normalise_language(code) for code in ("DE", "deu", "ger", "de-DE", "German")]
    ['de', 'de', 'de', 'de', 'de']
    """
    tag = _TAG.fullmatch(code.strip().lower())
    if tag and tag[1] in _USUAL:
        return tag[1]

    from iso639 import Lang, is_language

    # A short word is a code even where it also names a language, as "En" and "Ga" do.
    spelling = tag[1] if tag else code.strip().title()
    if is_language(spelling):
        language = Lang(spelling)
        shortest = language.pt1 or language.pt3
        if shortest and shortest not in _SPECIAL:
            return shortest
    raise ParaboxError(f"unknown language {code[:40]!r}: give an ISO 639 code, such as de or jpn")
