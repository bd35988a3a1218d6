"""Whether an English and a target word translate each other, whatever their sentences."""

from parabox_aligner.lexicon import Lexicon
from parabox_aligner.spelling import NO_MATCH, Match, has_cognate, likeness
from parabox_aligner.terms import EnglishTerm, EnglishWord, TargetWord
from parabox_core.wordnet import synonyms

FAMILIAR = 4
"""Two words alike in spelling that were each seen this often, never together, are not the same."""
COMMON = 12
"""Two words that were each seen this often, never together, have different meanings."""
WELL_KNOWN = 50
"""Of two words that were each seen this often, the table has the last word."""

_INDIRECT = Match(0.3, True)
_MAIN_TRANSLATION = 0.15
_PARAPHRASE = 0.02
_CLOSE_PARAPHRASE = 0.08


def by_table(english: EnglishWord, word: TargetWord) -> Match:
    """The strength is the share of the rarer word's sightings in which the two were linked."""
    linked = word.links.get(english.stem)
    if linked is None:
        return NO_MATCH
    share = min(1.0, linked / (min(english.sightings or 1, word.sightings) + 0.3))
    return Match(share, (linked >= 0.2 and share >= 0.07) or linked * share >= 0.03)


def are_strangers(english: EnglishWord, word: TargetWord, sightings: int) -> bool:
    """Each was seen this often, and hardly ever as the other's translation."""
    seen = min(english.sightings, word.sightings) >= sightings
    return seen and not by_table(english, word).vouches


def by_table_or_spelling(english: EnglishWord, word: TargetWord, is_name: bool = False) -> Match:
    known = by_table(english, word)
    if known.vouches or min(english.sightings, word.sightings) >= WELL_KNOWN:
        return known
    alike = likeness(english.text, word.text, is_name)
    if is_name:
        # `Australien` is much like `Austria`, but known to be another name.
        objection = alike.strength < 1 and word.sightings >= 2 and bool(word.links)
    else:
        objection = are_strangers(english, word, COMMON if alike.strength > 0.45 else FAMILIAR)
    return Match(max(known.strength, alike.strength), alike.vouches and not objection)


def by_detour(term: EnglishTerm, word: TargetWord, lexicon: Lexicon) -> Match:
    """Through a third word: a synonym, a paraphrase, or a translation that is spelt alike."""
    if term.is_name or word.is_function or not lexicon.table.target:
        return NO_MATCH
    names = term.wholes if len(term.needed) > 1 else (term.head, *term.wholes)
    if _translates_synonym(term.sense, word, lexicon) or any(
        _translates_paraphrase(english, word, lexicon) or _echoes(english, word, lexicon)
        for english in names
    ):
        return _INDIRECT
    return NO_MATCH


def _translates_synonym(sense: str, word: TargetWord, lexicon: Lexicon) -> bool:
    lemmas = synonyms(sense) if sense and word.links else ()
    return any(
        word.links.get(english.stem, 0) >= _MAIN_TRANSLATION * word.sightings
        for english in (lexicon.english_word(lemma.replace("_", "~")) for lemma in lemmas)
        if not english.is_function
    )


def _translates_paraphrase(english: EnglishWord, word: TargetWord, lexicon: Lexicon) -> bool:
    rarer = min(english.sightings, word.sightings)
    if not word.links or rarer >= 2 * WELL_KNOWN:
        return False
    paraphrases = lexicon.thesaurus().paraphrases.get(english.stem, {})
    chance = sum(word.links.get(key, 0) * it for key, it in paraphrases.items())
    return chance / (word.sightings + 0.3) >= (_PARAPHRASE if rarer < COMMON else _CLOSE_PARAPHRASE)


def _echoes(english: EnglishWord, word: TargetWord, lexicon: Lexicon) -> bool:
    """Dutch `wespen` is new to the table, but German `Wespe` is known to be `wasp`."""
    if word.sightings >= COMMON:
        return False
    translations = lexicon.thesaurus().translations.get(english.stem, "").split()
    return has_cognate(word.text, translations, 0.85 if word.sightings >= 2 else 0.73)
