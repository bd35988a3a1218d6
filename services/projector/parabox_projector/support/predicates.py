"""The verbs that translate each English clause, and what their forms say."""

from parabox_core.category import head, is_modifier
from parabox_projector.support.clauses import EVENT_SEMTAGS, Clause, Structure
from parabox_projector.support.pairing import Pairing, Word
from parabox_projector.support.verbs import VerbModel, Verdict, context_of, is_auxiliary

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
        if self.main.token.sem in EVENT_SEMTAGS:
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
        if unmarked := self._pairing.lexicon.grammar.unmarked_tenses:
            listed = listed or frozenset(unmarked)
        elif listed - _PRESENT:
            # A participle such as "gewesen" outweighs the present auxiliary that goes with it.
            listed -= _PRESENT
        elif self.verb or len(self.auxiliaries) > 1:
            return self._ask("tense")
        return Verdict(listed, listed) if listed else None

    @property
    def has_present_auxiliary(self) -> bool:
        tenses = {tense for word in self.auxiliaries for tense in word.entry.values("tense")}
        return tenses == _PRESENT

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
        if verdict and self.auxiliaries and self.verb and (gender := self._ask("person")):
            ruled_out = {"he", "she"} - gender.possible
            if len(ruled_out) == 1:
                return Verdict(verdict.likely - ruled_out, verdict.possible - ruled_out)
        return verdict


def _verbiness(word: Word) -> tuple[bool, bool, int]:
    category = word.token.cat
    clausal = category is not None and head(category).name == "s" and not is_modifier(category)
    return clausal, word.token.sem in EVENT_SEMTAGS, -word.index


def find_predicates(pairing: Pairing, structure: Structure, model: VerbModel) -> list[Predicate]:
    predicates = [Predicate(pairing, clause, model) for clause in structure.clauses]
    for word in pairing.target:
        if not word.partners and predicates and is_auxiliary(word.entry):
            nearest = min(predicates, key=lambda predicate: _distance(predicate, word))
            nearest.auxiliaries.append(word)
    return predicates


def _distance(predicate: Predicate, word: Word) -> float:
    return min((abs(own.index - word.index) for own in predicate.words), default=1.5)
