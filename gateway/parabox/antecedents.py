"""Carries the English antecedent layer over to the translation, along an analysis's links."""

from collections.abc import Sequence
from dataclasses import replace

from parabox_core.alignment import Link
from parabox_core.document import Document


def with_antecedents(target: Document, source: Document, links: Sequence[Link]) -> Document:
    english = source.tokens
    anaphors = [index for index, token in enumerate(english) if token.antecedent]
    if not anaphors:
        return replace(target, antecedents_given=True)
    tokens = list(target.tokens)
    linked: dict[int, list[int]] = {}
    for link in links:
        linked.setdefault(link.source, []).append(link.target)
    index_at = {(token.start, token.end): index for index, token in enumerate(english)}

    def counterpart(index: int) -> int | None:
        """Of the tokens that one English token was split over, the one that has its meaning."""
        original = english[index]
        return max(
            linked.get(index, ()),
            key=lambda n: (tokens[n].sns == original.sns, tokens[n].sym == original.sym),
            default=None,
        )

    for index in anaphors:
        span = english[index].antecedent
        anaphor = counterpart(index)
        antecedent = counterpart(index_at[span]) if span in index_at else None
        if anaphor is not None and antecedent is not None and anaphor != antecedent:
            place = tokens[antecedent].start, tokens[antecedent].end
            tokens[anaphor] = tokens[anaphor]._replace(antecedent=place)
    return replace(target.with_tokens(tokens), antecedents_given=True)
