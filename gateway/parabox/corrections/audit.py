"""Holds a result against its corrections: which were met, and how far each layer is checked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from parabox.corrections.collection import Accepted, Corrections, describe
from parabox.corrections.values import layer_values, spell_value
from parabox_core.correction import Layer, Side
from parabox_core.result import Conflict, Result


def audited(result: Result, corrections: Corrections, unchecked: Result | None) -> Result:
    """`unchecked` is a new run that was not shown the layers marked as gold."""
    if not corrections.given:
        return replace(result, layer_status=_ALL_BRONZE.copy())
    unmet = dict(_disagreements(result, corrections.accepted))
    met = [correction for correction in corrections.accepted if correction not in unmet]
    conflicts = list(corrections.rejected)
    conflicts += (
        Conflict("unmet", f"{describe(given)} cannot be met: the result has {found}", given)
        for (given, _, _), found in unmet.items()
    )
    if unchecked:
        gold = [correction for correction in met if correction.given.checked]
        conflicts += (
            Conflict("overrules", f"{describe(given)} stands, where a new run has {found}", given)
            for (given, _, _), found in _disagreements(unchecked, gold)
        )
    return replace(
        result,
        layer_status={layer.value: _layer_status(result, layer, met) for layer in Layer},
        corrections=corrections.given,
        conflicts=tuple(conflicts),
    )


_ALL_BRONZE = {layer.value: "bronze" for layer in Layer}


def _disagreements(result: Result, wanted: Sequence[Accepted]) -> Iterator[tuple[Accepted, str]]:
    values_in = cache(partial(layer_values, result))
    for correction in wanted:
        given, span, value = correction
        values = values_in(given.side, given.layer)
        if span not in values:
            yield correction, f"no such {'sentence' if given.layer is Layer.SENTENCE else 'token'}"
        elif values[span] != value:
            yield correction, spell_value(given.layer, values[span]) or "none"


def _layer_status(result: Result, layer: Layer, met: Sequence[Accepted]) -> str:
    own = [c for c in met if c.given.side is Side.TARGET and c.given.layer is layer]
    if layer is Layer.LINK:
        own += (c for c in met if c.given.side is Side.SOURCE and c.given.layer is layer)
    if not own:
        return "bronze"
    checked = {span for given, span, _ in own if given.checked and given.side is Side.TARGET}
    spans = {span for span in layer_values(result, Side.TARGET, layer) if span[0] < span[1]}
    return "gold" if checked and checked >= spans else "silver"
