"""Empty elements: the few things that a translation may leave unsaid. Content words never are."""

from collections.abc import Iterable

from parabox_core.category import FORWARD, NP, Category, arguments, functor, head, without_features
from parabox_core.semtags import TENSES
from parabox_projector.binding import Candidate, bind
from parabox_projector.frames import DEFINITE, INDEFINITE, Family, Tag
from parabox_projector.graph import Word, is_prop_word
from parabox_projector.inventory import rearranged
from parabox_projector.layout import Layout
from parabox_projector.mirror import auxiliaries, function_word, mirrored, taking
from parabox_projector.profile import Profile

_TURNED = ("copula", "relative", "tense", "complementiser")
_LINKED = 4.0
"""What it costs on top to leave out a word that seems to have a translation."""


class EmptyReadings:
    def __init__(self, layout: Layout, profile: Profile) -> None:
        self._layout, self._profile = profile.credible(layout), profile
        self._made = False

    def next_cost(self) -> float | None:
        return None if self._made else min(self._profile.unsaid.values())

    def take(self) -> list[Candidate]:
        self._made = True
        layout, found = self._layout, []
        for word in layout.graph.words:
            if not (kind := _kind(word)):
                continue
            link = layout.best.get(word.index)
            shared = link is None or layout.links[link.target][0] is not link
            cost = self._profile.unsaid[kind] + (0 if shared or not link else _LINKED * link.score)
            for category in self._categories(word, kind):
                for candidate in bind(layout, -1, Tag(word.token.sem, category), word):
                    candidate.cost += cost + self._profile.cost(candidate.tag) / 10
                    found.append(candidate)
        return found

    def _categories(self, word: Word, kind: str) -> Iterable[Category]:
        own = word.frame.cat
        if not self._profile.head_final:
            return dict.fromkeys((own, *(rearranged(word.frame) if kind in _TURNED else ())))
        if kind == "tense":
            return auxiliaries(word.frame)
        if kind == "relative":
            noun = head(own)
            return (taking(functor(noun, FORWARD, noun), [mirrored(arguments(own)[0])]),)
        if kind in _TURNED:
            return (taking(head(own), [mirrored(it) for it in reversed(arguments(own))]),)
        return (function_word(own),)


def _kind(word: Word) -> str:
    frame, sem = word.frame, word.token.sem
    if (sem in ("PRO", "NIL") and without_features(frame.cat) is NP) or is_prop_word(word.token):
        return "pronoun"
    if sem in (DEFINITE, INDEFINITE) and frame.grammatical and not frame.relates:
        return "determiner"
    if sem == "AND" and frame.determiner and word.token.sym in ("the", "a", "an"):
        return "determiner"
    if frame.family is Family.POSSESSIVE and word.tie and frame.determiner:
        return "possessive"
    if sem == "AND" and head(frame.cat).name in ("n", "np") and any(s.clausal for s in frame.slots):
        return "relative"
    if frame.family is Family.EVENT and word.token.sym == "be" and frame.clausal:
        return "copula"
    if frame.grammatical and head(frame.cat).feature in ("to", "em"):
        return "complementiser"
    if sem in ("NIL", "PFT") and word.token.sym == "be":
        return "copula"
    if sem in TENSES and word.token.sym == "do":
        return "tense"
    # The `had` of `had it stolen` is a tense and a role.
    is_auxiliary = frame.grammatical or (word.token.sym in ("have", "get") and not word.token.sns)
    return "tense" if frame.tense and is_auxiliary else ""
