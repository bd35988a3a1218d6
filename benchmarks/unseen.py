"""Write out the test sets on which the annotator is measured, which no shipped model has seen.

python benchmarks/unseen.py DATA OUT

OUT/en.txt and OUT/de.txt are held-out pairs of the German bitext. OUT/ja.tsv and OUT/ja.en.conll
are the Japanese dev pairs whose English is not in the training data. OUT/en.tsv is english/eval.
"""

import argparse
from pathlib import Path
from random import Random

from parabox.training.bitext import read_bitext, text_key
from parabox_core.document import Document
from parabox_core.errors import ParaboxError
from parabox_core.formats import read_documents, read_texts, write_results
from parabox_core.result import Result, Status

PAIRS = 1000


def documents(path: Path, language: str = "en") -> list[Document]:
    read = read_texts if path.suffix == ".tsv" else read_documents
    return [it for it in read(path, language) if isinstance(it, Document)]


def write_texts(path: Path, texts: list[Document]) -> None:
    path.write_text("".join(f"{it.id}\t{' '.join(it.text.split())}\n" for it in texts), "utf-8")


def write_bitext(data: Path, out: Path, trained: list[Document]) -> None:
    """The held-out slice, but for pairs that share a side with any training text."""
    known = {text_key(it.text) for it in trained + documents(data / "pairs/de/train.tsv", "de")}
    known |= {text_key(german) for _, german in read_bitext(data, "de")}
    held_out = read_bitext(data, "de", held_out=True)
    fresh = [pair for pair in held_out if known.isdisjoint(map(text_key, pair))]
    sides = zip(*Random(0).sample(fresh, PAIRS), strict=True)
    for language, texts in zip(("en", "de"), sides, strict=True):
        (out / f"{language}.txt").write_text("\n".join(texts) + "\n", "utf-8")


def write_japanese(data: Path, out: Path, trained: list[Document]) -> None:
    known = {it.id for it in trained}
    sources = [it for it in documents(data / "pairs/ja/dev.en.conll") if it.id not in known]
    write_results((Result(it, Status.BOXED) for it in sources), "conll", out / "ja.en.conll")
    texts = documents(data / "pairs/ja/dev.tsv", "ja")
    write_texts(out / "ja.tsv", [it for it in texts if it.id not in known])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    trained = documents(options.data / "english/train.conll")
    write_texts(options.out / "en.tsv", documents(options.data / "english/eval.conll"))
    write_bitext(options.data, options.out, trained)
    write_japanese(options.data, options.out, trained)


if __name__ == "__main__":
    try:
        main()
    except ParaboxError as error:
        raise SystemExit(str(error)) from None
