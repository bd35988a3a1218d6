"""Print the share of each status on true translations and on altered ones.

python benchmarks/quality.py DATA [--encoder labse]
"""

import argparse
from collections import Counter
from pathlib import Path

from parabox import Item, Pipeline
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import read_pairs
from parabox_core.result import Status

SETS = ("dev", "mismatched", "shifted", "subtle", "near")
STATUSES = (Status.IDENTICAL, Status.UNVERIFIED, Status.PARTIAL, Status.DIFFERS, Status.ERROR)


def count_statuses(pipeline: Pipeline, folder: Path, name: str, language: str) -> Counter[Status]:
    counts: Counter[Status] = Counter()
    items = []
    for source, target in read_pairs(folder / f"{name}.en.conll", folder / f"{name}.tsv", language):
        if isinstance(source, Failure) or isinstance(target, Failure):
            counts[Status.ERROR] += 1
        else:
            items.append(Item(source, target.text, language))
    counts.update(result.status for result in pipeline.project_batch(items))
    return counts


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell!s:>10}" for cell in cells), "|", flush=True)


def print_shares(name: str, language: str, counts: Counter[Status]) -> None:
    shares = (f"{100 * counts[status] / counts.total():.1f}" for status in STATUSES)
    print_row(name, language, counts.total(), *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="the folder that holds pairs/")
    parser.add_argument("--encoder", default="off")
    parser.add_argument("--languages", nargs="+", default=["de", "it", "nl"])
    parser.add_argument("--sets", nargs="+", default=SETS, choices=SETS)
    parser.add_argument(
        "--to", help="run every language under this code, such as one with no models"
    )
    options = parser.parse_args()

    pipeline = Pipeline(encoder=options.encoder)
    header = ("set", "language", "pairs", *STATUSES)
    print_row(*header)
    print_row(*["---:"] * len(header))
    for name in options.sets:
        pooled: Counter[Status] = Counter()
        for language in options.languages:
            folder = options.data / "pairs" / language
            counts = count_statuses(pipeline, folder, name, options.to or language)
            print_shares(name, language, counts)
            pooled += counts
        if len(options.languages) > 1:
            print_shares(name, "pooled", pooled)


if __name__ == "__main__":
    try:
        main()
    except ParaboxError as error:
        raise SystemExit(str(error)) from None
