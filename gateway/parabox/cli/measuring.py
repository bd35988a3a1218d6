"""The command `evaluate`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from parabox import evaluation
from parabox.api import or_raise
from parabox.cli import options
from parabox.cli.console import inert
from parabox.evaluation import Evaluation
from parabox_core.errors import Failure
from parabox_core.formats import read_documents, read_results
from parabox_core.result import Result


def evaluate(
    gold: Annotated[Path, Argument(metavar="GOLD", help="The right layers.")],
    predicted: Annotated[Path, Argument(metavar="PREDICTED", help="Results: CoNLL or JSON Lines.")],
    as_json: options.Json = False,
    errors: Annotated[int, Option(min=0, help="How many of the commonest errors to list.")] = 15,
    lang: options.Lang = "en",
) -> None:
    """Score predicted layers against gold ones, paired by id."""
    results = (
        Result.of_failure(item) if isinstance(item, Failure) else item
        for item in read_results(predicted)
    )
    found = evaluation.evaluate(map(or_raise, read_documents(gold, lang)), results)
    if as_json:
        print(json.dumps(_as_dict(found, errors)))
    else:
        _print(found, errors)


def _as_dict(found: Evaluation, errors: int) -> dict[str, object]:
    return {
        "documents": found.statuses.total(),
        **found.scores,
        "statuses": found.statuses,
        "confidence": [
            {"from": bound, "words": words, "right": right}
            for bound, (words, right) in found.bands.items()
        ],
        "errors": [
            mistake._asdict() | {"count": count}
            for mistake, count in found.mistakes.most_common(errors)
        ],
    }


def _print(found: Evaluation, errors: int) -> None:
    total = found.statuses.total()
    print(f"{total:,} documents\n\nLayers (%)")
    for measure, score in found.scores.items():
        print(f"  {measure:<11}{score:>7.1f}")
    print("\nStatuses")
    for status, count in found.statuses.most_common():
        print(f"  {status:<11}{count:>7,} {count / total:>7.1%}")
    bands = {bound: band for bound, band in found.bands.items() if band[0]}
    if len(bands) > 1:
        print("\nWords right in every layer, by confidence")
        for bound, (words, right) in bands.items():
            print(f"  from {bound:<6.2f}{words:>7,} {right:>6.1f}%")
    if found.mistakes and errors:
        print("\nCommonest errors (gold, predicted)")
        for (layer, wanted, got), count in found.mistakes.most_common(errors):
            print(inert(f"  {count:>5,}  {layer}  {wanted}  {got}".rstrip()))
