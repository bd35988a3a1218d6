"""The verbs that translate each English clause, and what their forms say."""

from parabox_core.category import head
from parabox_core.semtags import EVENTS
from parabox_projector.support.clauses import Clause, Structure
from parabox_projector.support.endings import tenses_of
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.verbs import VerbModel, Verdict, context_of, is_auxiliary
from parabox_projector.support.word import Word

_GENDER_ENDING = 2
_FINITE_SEMTAGS = frozenset({"NOW", "PST", "FUT", "ENS", "EPS", "EFS"})
_PAST = frozenset({"past", "past-state"})
_PRESENT = frozenset({"present"})


class Predicate:
    """An English clause, and the target's auxiliaries and full verb for it."""

    __slots__ = ("_model", "_pairing", "auxiliaries", "clause", "english", "main", "verb")

    def __init__(self, pairing: Pairing, clause: Clause, model: VerbModel) -> None:
        self._pairing, self._model = pairing, model
        self.clause = clause
        self.main = pairing.source[clause.predicate]
        self.english = [pairing.source[index] for index in clause.auxiliaries]
        """The English verbs, the finite one first."""
        if self.main.token.sem in EVENTS or self.main.has("auxiliary.be"):
            self.english.append(self.main)
        self.auxiliaries: list[Word] = []
        candidates = []
        for word in dict.fromkeys(w for e in (*self.english, self.main) for w in e.partners):
            if is_auxiliary(word.entry):
                self.auxiliaries.append(word)
            elif not word.entry.is_filler and self._may_be_verb(word):
                candidates.append(word)
        if self.auxiliaries:
            # Beside a copula, a word for the English adjective is no verb, though it may look it.
            candidates = [w for w in candidates if any(p in self.english for p in w.partners)]
        self.verb = max(candidates, key=_verbiness, default=None)

    def _may_be_verb(self, word: Word) -> bool:
        if word.entry.meanings and not word.has("filler.homonym"):
            return "modal" in word.entry.families or bool(word.backers and word.token.sns)
        return True

    @property
    def words(self) -> list[Word]:
        return [*self.auxiliaries, self.verb] if self.verb else self.auxiliaries

    @property
    def is_passive(self) -> bool:
        """Whether the English verb is."""
        category = self.main.token.cat
        return category is not None and head(category).feature == "pss"

    @property
    def is_converse(self) -> bool:
        """Whether the target's verb has the English object for its subject: "piacere"."""
        lemma = self.main.token.sym
        return any(lemma in word.entry.values("converse") for word in self.main.partners)

    def _ask(self, question: str) -> Verdict | None:
        context = context_of(word.entry for word in self.auxiliaries)
        return self._model.judge(question, context, self.verb.entry.key if self.verb else "")

    @property
    def tenses(self) -> Verdict | None:
        listed = frozenset(t for word in self.auxiliaries for t in word.entry.values("tense"))
        grammar = self._pairing.lexicon.grammar
        if grammar.head_final:
            listed = tenses_of(self._pairing, self.clause)
        elif grammar.unmarked_tenses:
            listed = listed or frozenset(grammar.unmarked_tenses)
        elif self._is_future_of_auxiliary:
            listed = frozenset({"future"})
        elif listed - _PRESENT and len(self.auxiliaries) > 1:
            # A participle such as "gewesen" outweighs the present auxiliary that goes with it.
            listed = listed & {"future", "conditional"} or listed - _PRESENT
        elif listed <= _PRESENT and (self.verb or len(self.auxiliaries) > 1):
            return self._learnt_tenses()
        return Verdict(listed, listed) if listed else None

    @property
    def _is_future_of_auxiliary(self) -> bool:
        """As in "wird ... sein". The verb model does not see which auxiliary is finite."""
        parts = [part for word in self.auxiliaries for part in word.entry.values("future")]
        return self.verb is None and set(parts) == {"finite", "infinitive"}

    def _learnt_tenses(self) -> Verdict | None:
        verdict = self._ask("tense")
        if verdict and self.auxiliaries and not self._has_perfect_auxiliary:
            return Verdict(verdict.likely - _PAST, verdict.possible - _PAST)
        return verdict

    @property
    def _has_perfect_auxiliary(self) -> bool:
        return any(w.has("auxiliary.have") or w.has("auxiliary.be") for w in self.auxiliaries)

    @property
    def is_pluperfect(self) -> bool:
        tenses = {tense for word in self.auxiliaries for tense in word.entry.values("tense")}
        has_had = any(word.has("auxiliary.have") for word in self.auxiliaries)
        is_participle = self.verb is not None and (has_had or self.verb.token.sem == "EXT")
        return is_participle and tenses == {"past"} and self._has_perfect_auxiliary

    @property
    def has_present_copula(self) -> bool:
        if self._pairing.lexicon.grammar.head_final:
            return False
        return context_of(word.entry for word in self.auxiliaries) == "be"

    @property
    def voices(self) -> Verdict | None:
        if self._pairing.lexicon.grammar.unmarked_tenses:
            if any(word.has("voice.passive") for word in self.words):
                return Verdict(frozenset({"passive"}), frozenset({"passive", "active"}))
            return Verdict(frozenset({"active"}), frozenset({"passive", "active"}))
        return self._ask("voice") if self.verb else None

    @property
    def persons(self) -> Verdict | None:
        """The subjects that the finite verb agrees with, and the participle too."""
        if self._pairing.lexicon.grammar.drops_pronouns or not self.words:
            return None
        finite = min(self.auxiliaries or self.words, key=lambda word: word.index)
        verdict = self._model.judge("person", "", finite.entry.key)
        if verdict and self.verb and any(word.has("auxiliary.be") for word in self.auxiliaries):
            # Gender shows in the ending. The whole form tells only who happened to do what.
            gender = self._model.judge("person", "be", self.verb.entry.key[-_GENDER_ENDING:])
            ruled_out = {"he", "she"} - gender.possible if gender else set()
            if len(ruled_out) == 1:
                return Verdict(verdict.likely - ruled_out, verdict.possible - ruled_out)
        return verdict


def _verbiness(word: Word) -> tuple[bool, bool, bool, int]:
    """Orders the words that share one English verb by how likely each is to be the verb."""
    semtag = word.token.sem
    return not word.entry.meanings, semtag in _FINITE_SEMTAGS, semtag in EVENTS, -word.index


def find_predicates(pairing: Pairing, structure: Structure, model: VerbModel) -> list[Predicate]:
    predicates = [Predicate(pairing, clause, model) for clause in structure.clauses]
    for word in pairing.target:
        if predicates and is_auxiliary(word.entry) and _is_stray(word, predicates):
            nearest = min(predicates, key=lambda predicate: _distance(predicate, word))
            nearest.auxiliaries.append(word)
    return predicates


def _is_stray(auxiliary: Word, predicates: list[Predicate]) -> bool:
    """Whether it is in no clause yet, and is no other word of the same form: "sein", "sei"."""
    if auxiliary.settled or any(auxiliary in predicate.auxiliaries for predicate in predicates):
        return False
    return not any(
        partner.token.sem == "HAS" or (partner.token.sem == "CON" and partner in auxiliary.backers)
        for partner in auxiliary.partners
    )


def _distance(predicate: Predicate, word: Word) -> float:
    return min((abs(own.index - word.index) for own in predicate.words), default=1.5)
