"""Presupposition projection: binding pronouns and repeated names (van der Sandt 1992).

What finds no antecedent keeps a box of its own, outside every operator.
"""

from collections import defaultdict
from collections.abc import Sequence

from parabox_boxer.anaphora import candidates
from parabox_boxer.discourse import PRESUPPOSITION, Box, Discourse, Mention, Referent
from parabox_core.document import Span, Token


def resolve(discourse: Discourse, tokens: Sequence[Token], complete: bool) -> dict[int, Span]:
    """Bind what can be bound, and return the antecedents that it chose, by token.

    Unless the antecedent layer is `complete`, a pronoun that has none gets the likeliest. That
    goes by way of its span, just as if it had been given, so boxing the result again is the same.
    """
    mentions = discourse.mentions
    chosen: dict[int, Span] = {}
    if not mentions or (len(mentions) == 1 and mentions[0].name):
        return chosen
    binder = _Binder(discourse, tokens)
    names: dict[tuple[str, str], Referent] = {}
    for number, mention in enumerate(mentions):
        if mention.name:
            key = mention.name, mention.referent.concept
            binder.bind(mention, names.setdefault(key, mention.referent))
        elif span := chosen.get(mention.token, tokens[mention.token].antecedent):
            binder.bind(mention, binder.referent_at(span))
        elif not complete:
            for candidate in candidates(discourse, number, tokens):
                span = tokens[candidate.token].start, tokens[candidate.token].end
                if binder.bind(mention, binder.referent_at(span)):
                    chosen[mention.token] = span
                    break
    return chosen


class _Binder:
    def __init__(self, discourse: Discourse, tokens: Sequence[Token]) -> None:
        self.discourse, self.tokens = discourse, tokens
        self.moved: dict[Box, Box] = {}
        self.bound: dict[Referent, Referent] = {}
        self.by_end: dict[int, list[Referent]] = {}
        self.rests_on: dict[Box, set[Box]] = defaultdict(set)
        """For a presupposition, the others that it needs."""

    def referent_at(self, span: Span) -> Referent | None:
        """The referent of the word at `span`, or of the last word there."""
        tokens = self.tokens
        if not self.by_end:
            for referent in self.discourse.referents:
                if referent.token >= 0:
                    self.by_end.setdefault(tokens[referent.token].end, []).append(referent)
        ending = self.by_end.get(span[1], [])
        exact = [it for it in ending if tokens[it.token].start == span[0]]
        return next(iter(exact or ending), None)

    def place(self, box: Box) -> Box:
        while box in self.moved:
            box = self.moved[box]
        return box

    def move(self, box: Box, destination: Box) -> None:
        self.moved[box] = destination
        self.rests_on[destination] |= self.rests_on.pop(box, set())
        self.discourse.identify(box, destination)

    def bind(self, mention: Mention, antecedent: Referent | None) -> bool:
        while antecedent in self.bound:
            antecedent = self.bound[antecedent]
        referent, own = mention.referent, mention.referent.box
        if not (antecedent and antecedent.box and own and own.parent) or antecedent is referent:
            return False
        if own.relation != PRESUPPOSITION or own in self.moved or referent in self.bound:
            return False
        home, user = self.place(antecedent.box), self.place(own.parent)
        projected = home.relation == PRESUPPOSITION
        if not (self.share(own, home, user) if projected else self.trap(own, home, user)):
            return False
        self.bound[referent] = antecedent
        self.discourse.identify(referent, antecedent)
        self.move(own, home)
        return True

    def share(self, own: Box, home: Box, user: Box) -> bool:
        """Join two presuppositions, unless that would make one rest on itself."""
        if home is own or (home is not user and self.needs(home, user.home)):
            return False
        if self.needs(own, home):
            return False
        if user.relation == PRESUPPOSITION and user.parent:
            # The clause now presupposes the antecedent by way of `user`.
            self.discourse.clauses.pop((home.name, PRESUPPOSITION, (user.parent.name,)), None)
        self.rests_on[user.home].add(home)
        return True

    def trap(self, own: Box, home: Box, user: Box) -> bool:
        """A presupposition about a bound referent cannot leave its scope: `a man and his dog`."""
        if not user.sees(home):
            return False
        while user.home is not home.home and user.home.parent:
            self.move(user.home, outer := self.place(user.home.parent))
            user = outer
        if own.parent and self.place(own.parent).is_next_to(home):
            del self.discourse.clauses[own.name, PRESUPPOSITION, (own.parent.name,)]
        return True

    def needs(self, box: Box, other: Box) -> bool:
        """Whether one presupposition rests on another, by binding or by holding it."""
        inner: Box | None = other
        while inner and inner.relation == PRESUPPOSITION:
            if self.place(inner) is box:
                return True
            inner = inner.parent and self.place(inner.parent).home
        pending, seen = [box], {box}
        while pending:
            fresh = {self.place(it) for it in self.rests_on.get(pending.pop(), ())} - seen
            seen |= fresh
            pending += fresh
        return other in seen
