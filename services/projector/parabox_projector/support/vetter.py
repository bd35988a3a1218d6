"""Runs every check on an analysis."""

from functools import lru_cache
from pathlib import Path

from parabox_core.models import ModelStore
from parabox_core.semtags import NAMES
from parabox_core.stages import Analysis, Projection
from parabox_projector.support.attachments import check_attachments
from parabox_projector.support.boundaries import check_boundaries
from parabox_projector.support.clauses import Structure
from parabox_projector.support.comparisons import check_comparisons
from parabox_projector.support.copulas import check_copulas
from parabox_projector.support.endings import check_final_tense
from parabox_projector.support.lexicon import Lexicon
from parabox_projector.support.names import check_name
from parabox_projector.support.negation import check_negated_modals, check_negations
from parabox_projector.support.numbers import NUMBER_SEMTAGS, check_number
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.particles import check_particles
from parabox_projector.support.predicates import find_predicates
from parabox_projector.support.pronouns import check_pronouns
from parabox_projector.support.questions import check_question, settle_tags
from parabox_projector.support.roles import check_roles
from parabox_projector.support.tense import check_tense
from parabox_projector.support.verbs import VerbModel
from parabox_projector.support.words import check_words

SHIPPED_MODELS = Path(__file__).parents[1] / "models"
WORDS_FILE = "words.toml"
VERBS_FILE = "verbs.json.gz"


class Support:
    """Holds an analysis against the translation's own words."""

    def __init__(self, store: ModelStore) -> None:
        self._store = store
        self.lexicon = lru_cache(maxsize=64)(self._read_lexicon)
        self.verbs = lru_cache(maxsize=64)(self._read_verbs)

    def _read_lexicon(self, language: str) -> Lexicon:
        path = self._store.find(f"{language}.{WORDS_FILE}")
        return Lexicon.read(path) if path else Lexicon({})

    def _read_verbs(self, language: str) -> VerbModel:
        path = self._store.find(f"{language}.{VERBS_FILE}")
        return VerbModel.read(path) if path else VerbModel({})

    def load(self) -> None:
        for language in self._store.languages():
            self.lexicon(language)
            self.verbs(language)

    def vet(self, request: Projection, analysis: Analysis) -> Analysis:
        """The analysis with its findings, and with the layers that its words call for."""
        if request.target.language == request.source.language and _is_copy(request, analysis):
            return analysis
        language = request.target.language
        pairing = Pairing(request, analysis, self.lexicon("en"), self.lexicon(language))
        structure = Structure(request.source)
        settle_tags(pairing, structure)
        for word in pairing.source:
            if word.token.sem in NAMES:
                check_name(pairing, word)
            elif word.token.sem in NUMBER_SEMTAGS and not word.settled:
                check_number(pairing, word)
        predicates = find_predicates(pairing, structure, self.verbs(language))
        check_negations(pairing)
        check_negated_modals(pairing)
        check_pronouns(pairing, predicates)
        check_comparisons(pairing)
        check_words(pairing)
        for predicate in predicates:
            check_tense(pairing, predicate)
        if pairing.lexicon.grammar.head_final:
            check_particles(pairing, structure)
            check_final_tense(pairing)
        else:
            check_roles(pairing, structure, predicates)
            check_attachments(pairing, structure, predicates)
            check_copulas(pairing, predicates)
            check_boundaries(pairing, request.source, predicates)
        check_question(pairing, structure)
        return pairing.conclude()


def _is_copy(request: Projection, analysis: Analysis) -> bool:
    """Whether the target is the English itself, which needs no evidence."""
    source, target = (
        "".join(token.form for token in document.tokens if not token.is_empty_element)
        for document in (request.source, analysis.document)
    )
    return source.replace("~", "") == target.replace("~", "")
