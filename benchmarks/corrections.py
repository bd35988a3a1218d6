"""How many corrections make a document clean, against how many values were wrong at the start.

    python benchmarks/corrections.py DATA [--encoder labse]

A simulated person corrects the first wrong value from the gold, and the document is projected
again. The values are those that `clean` counts: token boundaries, and each word's semtag,
category, sense and roles. As in the layer scores, a wrongly segmented token is wrong in every
layer. No method can need fewer corrections than there are documents with a wrong value.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from parabox import Correction, Document, Item, Layer, Pipeline, Side
from parabox.corrections.values import spell_value
from parabox.evaluation import by_characters, is_word, wrong_layers
from parabox_core.document import Token
from parabox_core.formats import read_documents, read_pairs


def wrong_values(gold: Document, found: Document) -> Iterator[Correction]:
    """The correction for each, from left to right."""
    # The gold's own offsets are into its own copy of the text.
    offsets = [n for n, c in enumerate(found.text) if not c.isspace() and c != "~"]
    guesses = by_characters(found)
    for (first, last), token in by_characters(gold).items():
        start, end = offsets[first], offsets[last - 1] + 1
        if (guess := guesses.get((first, last))) is None:
            yield Correction(Side.TARGET, start, end, Layer.TOK)
            guess = Token(token.form, start, end)
        if is_word(token):
            for layer in map(Layer, wrong_layers(token, guess)):
                value = spell_value(layer, getattr(token, layer))
                yield Correction(Side.TARGET, start, end, layer, value)


def correct(pipeline: Pipeline, item: Item, gold: Document) -> tuple[int, int]:
    """The wrong values at the start, and the corrections made."""
    counts = []
    while wrong := list(wrong_values(gold, pipeline.project_batch([item])[0].document)):
        counts.append(len(wrong))
        if wrong[0] in item.corrections:
            raise SystemExit(f"{gold.id}: {wrong[0]} was not met")
        item = replace(item, corrections=[*item.corrections, wrong[0]])
    return counts[0] if counts else 0, len(item.corrections)


def letters(document: Document) -> str:
    return "".join(document.text.replace("~", "").split())


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", default="off")
    arguments = parser.parse_args()
    pipeline = Pipeline(encoder=arguments.encoder)
    print("language  documents  not clean  wrong values  corrections  ratio")
    everything = []
    for language in ("de", "it", "nl"):
        folder = arguments.data / "pairs" / language
        golds = {gold.id: gold for gold in read_documents(folder / "dev.gold.conll", language)}
        counts = [
            correct(pipeline, Item(source, target.text, language), golds[source.id])
            for source, target in read_pairs(folder / "dev.en.conll", folder / "dev.tsv", language)
            if letters(golds[source.id]) == letters(target)
        ]
        everything += counts
        report(language, counts)
    report("all", everything)


def report(name: str, counts: list[tuple[int, int]]) -> None:
    wrong, made = map(sum, zip(*counts, strict=True))
    unclean = sum(bool(count) for count, _ in counts)
    print(f"{name:<8}{len(counts):>11,}{unclean:>11,}{wrong:>14,}{made:>13,}{made / wrong:>7.2f}")


if __name__ == "__main__":
    main()
