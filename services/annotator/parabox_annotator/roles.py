"""The lists of roles that a word may have, and the evidence for each."""

from collections.abc import Sequence
from dataclasses import dataclass

from parabox_annotator.examples import Reading
from parabox_annotator.places import Place
from parabox_annotator.tally import Clue, Tally
from parabox_annotator.wordnet import WordNet
from parabox_core.semtags import EVENTS

_LEAST_SHARE = 0.004


@dataclass(frozen=True)
class RoleContexts:
    """A word's contexts, by how much of a list of roles they tell about."""

    whole: list[str]
    sense: str

    def clues(self, roles: Sequence[str]) -> list[Clue]:
        text = " ".join(roles)
        return [
            *((context, text) for context in self.whole),
            (f"set {self.sense}", " ".join(sorted(roles))),
            (f"first {self.sense}", "".join(roles[:1])),
            (f"last {self.sense}", "".join(roles[-1:])),
        ]


@dataclass(frozen=True)
class Roles:
    wordnet: WordNet
    tally: Tally

    def contexts(
        self, places: Sequence[Place], readings: Sequence[Reading], index: int
    ) -> RoleContexts:
        place = places[index]
        tag = "event" if place.sem in EVENTS else place.sem
        shape = f"{tag} {place.frame}"
        own, governor, object, subject = (
            self._describe(places, readings, it)
            for it in (index, place.governor, place.object, place.subject)
        )
        sym = readings[index].sym
        whole = [
            shape,
            f"{shape} {own[0]}",
            f"{shape} {own[1]}",
            f"{shape} {own[2]}",
            f"{shape} {sym}",
            f"{tag} {sym}",
            f"{place.language} {place.key} {place.cat}",
            f"{place.language} {tag} {place.cat}",
            f"{shape} {sym} {subject[2]}",
            f"{tag} {sym} {object[0]}",
            f"{tag} {sym} {object[2]}",
            f"{tag} {object[0]}",
            f"{tag} {object[1]}",
            f"{tag} {sym} {governor[0]}",
            f"{shape} {sym} {governor[2]}",
            f"{shape} {governor[0]}",
        ]
        return RoleContexts(
            [f"{n} {context}" for n, context in enumerate(whole)], f"{tag} {own[0]}"
        )

    def candidates(self, contexts: RoleContexts) -> dict[tuple[str, ...], list[float]]:
        """Only lists seen with this semtag and shape of category, so they fit its arguments."""
        by_shape, by_sense = map(self.tally.shares, contexts.whole[:2])
        common = [text for text, share in by_shape.items() if share >= _LEAST_SHARE]
        by_set = self.tally.shares(f"set {contexts.sense}")
        related = [text for text in by_shape if " ".join(sorted(text.split())) in by_set]
        lists = [tuple(text.split()) for text in dict.fromkeys([*by_sense, *common, *related])]
        return {roles: self.tally.evidence(contexts.clues(roles)) for roles in lists or [()]}

    def _describe(
        self, places: Sequence[Place], readings: Sequence[Reading], index: int | None
    ) -> tuple[str, str, str]:
        """A word's meaning, from fine to coarse."""
        if index is None:
            return "", "", ""
        sym, sns = readings[index]
        if sense := self.wordnet.sense(sns):
            synset = self.wordnet.synset(sense.synset)
            return sns, str(synset.hypernym), synset.domain
        return sns or sym, places[index].sem, places[index].sem
