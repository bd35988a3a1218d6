"""What the checks find against an analysis, and the layers that they rewrite."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from parabox_core.correction import Layer
from parabox_core.stages import Analysis, Finding
from parabox_projector.support.word import Word

_CONFIDENCE_AT_FAULT = 0.1
_CONFIDENCE_IN_DOUBT = 0.4
_MEANING = frozenset({Layer.SYM, Layer.SNS, Layer.LINK})
_DECIDING_LAYERS = {
    **dict.fromkeys(["word", "name", "number", "pronoun"], _MEANING),
    "tense": frozenset({Layer.SEM}),
    "roles": frozenset({Layer.ROL, Layer.CAT}),
}
"""The corrections that bear on each kind of finding. Any other kind turns on the semtag too."""
_ORDER = ("negation", "number", "name", "roles", "pronoun", "word", "tense")
"""The kinds of finding that tell a reader most, which a result's reason names first."""


class Findings:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._findings: list[Finding] = []
        self._changes: dict[int, dict[str, Any]] = {}
        self._corrected: dict[int, set[Layer]] = {}

    def note_correction(self, word: Word, layer: Layer) -> None:
        """A person has set this layer of a target word."""
        self._corrected.setdefault(word.index, set()).add(layer)

    def report(
        self, code: str, contradicts: bool, source: Sequence[Word], target: Sequence[Word]
    ) -> bool:
        """Record a finding and say so, unless a person's correction has put it to rest."""
        deciding = _DECIDING_LAYERS.get(code) or _MEANING | {Layer.SEM}
        for word in target:
            if corrected := deciding.intersection(self._corrected.get(word.index, ())):
                if not _confirms_shift(word, source, corrected):
                    return False
                contradicts = True
        indices = [tuple(sorted({word.index for word in side})) for side in (source, target)]
        self._findings.append(Finding(code, contradicts, *indices))
        ceiling = _CONFIDENCE_AT_FAULT if contradicts else _CONFIDENCE_IN_DOUBT
        for word in target:
            if deciding.isdisjoint(self._corrected.get(word.index, ())):
                changes = self._changes.setdefault(word.index, {"supported": False})
                changes["confidence"] = min(
                    changes.get("confidence", word.token.confidence), ceiling
                )
        return True

    def report_mistranslated(
        self, code: str, contradicts: bool, english: Word, words: Sequence[Word]
    ) -> None:
        """Words that contradict their English partner lose its sense, and take their own gloss."""
        is_reported = self.report(code, contradicts, [english], words)
        for word in words:
            word.settled = True
            if is_reported and contradicts and word.token.sym == english.token.sym:
                self.rewrite(word, sym=word.gloss.english or word.entry.key, sns="")

    def report_untranslated(self, code: str, english: Word) -> None:
        """None of an English word's partners is known to translate it."""
        partners = english.partners
        if own := [word for word in partners if not (word.entry.is_filler or _is_taken(word))]:
            self.report_mistranslated(code, english.vetoed, english, own)
        elif english.token.sns and all(word.entry.is_filler for word in partners):
            self.report_mistranslated("dropped", True, english, partners)
        else:
            # A word that was merged into its neighbour's translation may well be said by it.
            is_lost = not partners and not english.entry.is_filler
            self.report("dropped" if code == "word" else code, is_lost, [english], partners)

    def rewrite(self, word: Word, **layers: Any) -> None:
        """Give a target word the layers that it calls for, bar those that a person has set."""
        corrected = self._corrected.get(word.index, ())
        changes = self._changes.setdefault(word.index, {})
        changes.update((layer, value) for layer, value in layers.items() if layer not in corrected)

    def conclude(self) -> Analysis:
        """The analysis with all that was reported and rewritten."""
        analysis = self._analysis
        if not self._findings:
            return analysis
        tokens = (
            token._replace(**self._changes[index]) if index in self._changes else token
            for index, token in enumerate(analysis.document.tokens)
        )
        sentences = tuple(
            sentence._replace(tokens=tuple(islice(tokens, len(sentence.tokens))))
            for sentence in analysis.document.sentences
        )
        findings = sorted(dict.fromkeys((*analysis.findings, *self._findings)), key=_rank)
        document = replace(analysis.document, sentences=sentences)
        return Analysis(document, analysis.links, tuple(findings))


def _is_taken(word: Word) -> bool:
    """Whether a target word is known to translate a partner that has a meaning of its own."""
    return any(
        partner in word.backers
        and not partner.entry.is_filler
        and "auxiliary" not in partner.entry.families
        for partner in word.partners
    )


def _confirms_shift(word: Word, source: Sequence[Word], corrected: frozenset[Layer]) -> bool:
    """Whether a person has given the word a meaning that the English does not have."""
    token = word.token
    if Layer.LINK in corrected:
        return False
    if not source:
        return bool(token.sns) or token.sem == "NOT"
    senses = {(english.token.sym, english.token.sns) for english in source}
    return bool(corrected & _MEANING and token.sns) and (token.sym, token.sns) not in senses


def _rank(finding: Finding) -> tuple[bool, int]:
    place = _ORDER.index(finding.code) if finding.code in _ORDER else len(_ORDER)
    return not finding.contradicts, place
