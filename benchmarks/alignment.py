"""Print the error rate of word links against gold ones: 100 minus their F-score.

python benchmarks/alignment.py DATA [--encoder labse]
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from parabox import Pipeline
from parabox.inputs import pretokenised
from parabox_core.alignment import Alignment
from parabox_core.encoder import Encoder
from parabox_core.stages import Pair

Links = set[tuple[int, ...]]
Sentences = Sequence[tuple[list[str], list[str]]]


def by_parabox(pipeline: Pipeline, sentences: Sentences, language: str) -> Iterator[Links]:
    pairs = [Pair(pretokenised(en, "en"), pretokenised(it, language)) for en, it in sentences]
    for alignment in pipeline.align_batch(pairs):
        links = alignment.best_links() if isinstance(alignment, Alignment) else []
        yield {(link.source, link.target) for link in links}


def by_encoder_alone(encoder: Encoder, sentences: Sentences) -> Iterator[Links]:
    """The yardstick: six layers, and a softmax of dot products over 0.1 both ways."""
    vectors = iter(encoder.encode([side for pair in sentences for side in pair]))
    for english in vectors:
        scores = english @ next(vectors).T
        odds = [np.exp(scores - scores.max(axis, keepdims=True)) for axis in (0, 1)]
        likely = [it / it.sum(axis, keepdims=True) > 0.1 for axis, it in enumerate(odds)]
        yield set(map(tuple, np.argwhere(likely[0] & likely[1]).tolist()))


def error_rate(found: Iterator[Links], gold: Sequence[Links]) -> float:
    pairs = list(zip(found, gold, strict=True))
    shared = sum(len(ours & theirs) for ours, theirs in pairs)
    return 100 - 200 * shared / sum(len(ours) + len(theirs) for ours, theirs in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="the folder that holds alignment/")
    parser.add_argument("--encoder", default="off")
    options = parser.parse_args()

    pipeline = Pipeline(encoder=options.encoder)
    encoder = None if options.encoder == "off" else Encoder(options.encoder)
    for path in sorted(options.data.glob("alignment/en-*.tsv")):
        language = path.name.removeprefix("en-").partition(".")[0]
        rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        sentences = [(english.split(" "), target.split(" ")) for english, target, _ in rows]
        gold = [{tuple(map(int, link.split("-"))) for link in row[2].split()} for row in rows]
        rates = {"parabox": error_rate(by_parabox(pipeline, sentences, language), gold)}
        if encoder:
            rates["encoder alone"] = error_rate(by_encoder_alone(encoder, sentences), gold)
        print(path.name, *(f"{name} {rate:.1f}" for name, rate in rates.items()), sep="\t")


if __name__ == "__main__":
    main()
