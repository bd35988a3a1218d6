"""Runs the steps of training, each for the languages whose models it would not make worse."""

import logging
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from parabox.training import Step
from parabox.training.folder import languages_in
from parabox.training.stock import SHIPPED, Kind, Stock
from parabox_core.errors import ParaboxError, import_extra

_LEARNS_FROM = {
    Step.TOKENIZER: (Kind.GOLD, Kind.SILVER),
    Step.ALIGNER: (Kind.BITEXT,),
    Step.SUPPORT: (Kind.BITEXT,),
    Step.PROJECTOR: (Kind.GOLD, Kind.CORRECTED),
    Step.ANNOTATOR: (Kind.GOLD, Kind.BITEXT),
}
_FOR_ENGLISH = (Step.TOKENIZER, Step.ANNOTATOR)
_FEWEST_SEGMENTED = 100
"""From fewer texts, a learnt tokenizer is no better than Unicode's rules."""

_log = logging.getLogger("parabox")


def run(
    data: Path, out: Path, languages: Sequence[str], steps: Sequence[Step], replace: bool = False
) -> None:
    """With no `languages`, all in `data`. With `replace`, no objection counts."""
    import_extra("scipy", "train")
    stock, before = Stock(data), _written(out)
    languages = languages or languages_in(data)
    for step in (it for it in Step if it in steps):
        chosen = []
        for language in (it for it in languages if _has_material(stock, step, it)):
            if not replace and (objection := next(_objections(stock, step, language), None)):
                _log.info("Keeping the %s for %s: %s", step, language, objection)
            else:
                chosen.append(language)
        if chosen:
            _log.info("Training the %s for %s", step, ", ".join(chosen))
            import_module(f"parabox.training.{step}").train(data, out, chosen)
    if _written(out) == before:
        raise ParaboxError(
            "no model was trained. That takes a bitext/en-LANG.tsv, gold pairs or corrected "
            "results, and a shipped model gives way to one from less data only with --replace",
            str(data),
        )


def _written(out: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in out.glob("*/*")}


def _has_material(stock: Stock, step: Step, language: str) -> bool:
    if language == "en":
        return step in _FOR_ENGLISH and stock.count(language, Kind.GOLD) > 0
    return any(stock.count(language, kind) for kind in _LEARNS_FROM[step])


def _objections(stock: Stock, step: Step, language: str) -> Iterator[str]:
    """There is none to the projector, which goes on from the model in use if it must."""
    kinds = _LEARNS_FROM[step]
    if step is Step.TOKENIZER:
        yield from stock.shortfalls(language, *kinds, Kind.BITEXT)
        if language in SHIPPED and Kind.GOLD not in SHIPPED[language]:
            yield "it gives word classes, which a learnt one lacks"
        if sum(stock.count(language, kind) for kind in kinds) < _FEWEST_SEGMENTED:
            yield f"Unicode's rules do as well as a model from under {_FEWEST_SEGMENTED} texts"
    elif step is Step.ANNOTATOR and language in SHIPPED:
        yield from stock.shortfalls(language, *kinds) if language != "en" else ()
        yield from stock.shortfalls("en", Kind.GOLD)
    elif step is not Step.PROJECTOR:
        yield from stock.shortfalls(language, *kinds)
