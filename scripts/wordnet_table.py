"""Rebuild the table of synonyms that `parabox_core.wordnet` reads.

    python scripts/wordnet_table.py FOLDER

FOLDER holds WordNet 3.0's `index.*` and `data.*` files. Debian's wordnet-base puts them in
/usr/share/wordnet.
"""

import gzip
import sys
from collections.abc import Iterator
from pathlib import Path

from parabox_core.wordnet import TABLE

PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def entries(path: Path) -> list[list[str]]:
    """The fields of each line. The licence, at the top, is indented."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def synsets(folder: Path, part: str) -> Iterator[list[str]]:
    """Each synset's senses, such as `dog.n.01`, in WordNet's order."""
    offsets = {row[0]: row[-int(row[2]) :] for row in entries(folder / f"index.{part}")}
    for offset, _, _, count, *rest in entries(folder / f"data.{part}"):
        words = rest[: 2 * int(count, 16) : 2]
        lemmas = dict.fromkeys(word.partition("(")[0].lower() for word in words)
        yield [
            f"{lemma}.{PARTS_OF_SPEECH[part]}.{offsets[lemma].index(offset) + 1:02}"
            for lemma in lemmas
        ]


def table(folder: Path) -> Iterator[str]:
    for part in PARTS_OF_SPEECH:
        for first, *others in synsets(folder, part):
            if others:
                yield " ".join([first, *others])
            yield from (f"{other} = {first}" for other in others)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    text = "\n".join(sorted(table(Path(sys.argv[1]))))
    TABLE.write_bytes(gzip.compress(text.encode(), mtime=0))
