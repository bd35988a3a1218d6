"""Empty elements: the few things that a translation may leave unsaid. Content words never are."""

from parabox_core.category import NP, head, without_features
from parabox_projector.binding import Candidate, bind
from parabox_projector.frames import DEFINITE, INDEFINITE, Family, Tag
from parabox_projector.graph import Word
from parabox_projector.inventory import rearranged
from parabox_projector.layout import Layout
from parabox_projector.profile import Profile

_LINKED = 4.0
"""What it costs on top to leave out a word that seems to have a translation."""


class EmptyReadings:
    def __init__(self, layout: Layout, profile: Profile) -> None:
        self._layout, self._profile = layout, profile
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
            turned = rearranged(word.frame) if kind in ("copula", "relative") else ()
            for category in dict.fromkeys((word.frame.cat, *turned)):
                for candidate in bind(layout, -1, Tag(word.token.sem, category), word):
                    candidate.cost += cost + self._profile.cost(candidate.tag) / 10
                    found.append(candidate)
        return found


def _kind(word: Word) -> str:
    frame, sem = word.frame, word.token.sem
    if sem in ("PRO", "NIL") and without_features(frame.cat) is NP:
        return "pronoun"
    if sem in (DEFINITE, INDEFINITE) and frame.grammatical and not frame.relates:
        return "determiner"
    if frame.family is Family.POSSESSIVE and word.tie and frame.determiner:
        return "possessive"
    if sem == "AND" and head(frame.cat).name in ("n", "np") and any(s.clausal for s in frame.slots):
        return "relative"
    if frame.family is Family.EVENT and word.token.sym == "be" and frame.clausal:
        return "copula"
    return "tense" if frame.tense and frame.grammatical else ""
