"""Binding pronouns and repeated names to their antecedents."""

from collections.abc import Sequence

from parabox_boxer.discourse import PRESUPPOSITION, Discourse, Mention, Referent
from parabox_core.document import Span, Token

_WINDOW = 40


def resolve(discourse: Discourse, tokens: Sequence[Token], given: bool) -> dict[int, Span]:
    """Bind what can be bound, and return the antecedents chosen, by token."""
    chosen: dict[int, Span] = {}
    names: dict[tuple[str, str], Referent] = {}
    referents = discourse.referents
    position = {referent: index for index, referent in enumerate(referents)}
    by_start = {tokens[it.token].start: it for it in reversed(referents) if it.token >= 0}
    for mention in discourse.mentions:
        referent = mention.referent
        antecedent: Referent | None
        if mention.name:
            antecedent = names.setdefault((mention.name, referent.concept), referent)
        elif given:
            span = tokens[mention.token].antecedent
            antecedent = by_start.get(span[0]) if span else None
        else:
            index = position[referent]
            antecedent = _guess(mention, referents[max(0, index - _WINDOW) : index], tokens)
        if antecedent and antecedent is not referent and _bind(discourse, referent, antecedent):
            if not mention.name:
                token = tokens[antecedent.token]
                chosen[mention.token] = token.start, token.end
    return chosen


def _guess(mention: Mention, earlier: list[Referent], tokens: Sequence[Token]) -> Referent | None:
    subject = mention.event.subject if mention.event else None
    if mention.reflexive:
        return subject if subject and subject.token >= 0 else None
    if tokens[mention.token].sem not in ("PRO", "HAS"):
        return None
    for candidate in earlier:
        if candidate is not subject and candidate.concept == mention.referent.concept:
            if candidate.token >= 0 and tokens[candidate.token].sym not in ("speaker", "hearer"):
                return candidate
    return None


def _bind(discourse: Discourse, referent: Referent, antecedent: Referent) -> bool:
    box, home = referent.box, antecedent.box
    if not (box and home and box.relation == PRESUPPOSITION):
        return False
    discourse.identify(referent, antecedent)
    discourse.identify(box, home)
    return True
