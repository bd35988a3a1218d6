"""As much of WordNet 3.0 as choosing a sense takes. Lemmas have `~` for spaces, as symbols do."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from parabox_annotator import storage

FILE_NAME = "any.wordnet.safetensors"

_DATABASE_NAMES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_ENDINGS = {
    "n": "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y oes>o",
    "v": "s> ies>y es> ed>e ed> ing>e ing>",
    "a": "er> est> er>e est>e",
    "r": "",
}
"""WordNet's own rules for regular inflection."""

_memoised = lru_cache(maxsize=2**15)


class Sense(NamedTuple):
    name: str
    lemma: str
    pos: str
    number: int
    tagged: int
    """How often it occurs in WordNet's sense-tagged texts."""
    synset: int


class Synset(NamedTuple):
    domain: str
    """Its lexicographer file, such as `noun.animal`."""
    hypernym: int
    """Its first one, or itself if it has none."""
    is_name: bool
    frames: str
    """The numbers of a verb's sentence frames."""


def sense_name(lemma: str, pos: str, number: int) -> str:
    return f"{lemma.replace('~', '_')}.{pos}.{number:02}"


@_memoised
def split_sense(name: str) -> tuple[str, str]:
    """A sense's lemma and part of speech.

    >>> split_sense("get_up.v.02"), split_sense("")
    (('get~up', 'v'), ('', ''))
    """
    lemma, _, pos = name.rpartition(".")[0].rpartition(".")
    return lemma.replace("_", "~"), pos


@dataclass(frozen=True, eq=False)
class WordNet:
    """Rows stay text until they are asked for, since most never are."""

    lemmas: dict[str, str]
    synsets: list[str]
    irregular: dict[str, list[str]]
    origins: dict[str, str]
    """The name that an adjective such as `peruvian` pertains to."""

    @_memoised
    def senses(self, lemma: str) -> tuple[Sense, ...]:
        rows = (row.split() for row in self.lemmas.get(lemma, "").split(",") if row)
        return tuple(
            Sense(
                sense_name(lemma, pos, int(number)),
                lemma,
                pos,
                int(number),
                int(tagged),
                int(synset),
            )
            for pos, number, tagged, synset in rows
        )

    @_memoised
    def sense(self, name: str) -> Sense | None:
        return next((it for it in self.senses(split_sense(name)[0]) if it.name == name), None)

    @_memoised
    def synset(self, index: int) -> Synset:
        domain, rise, is_name, frames = self.synsets[index].split(",")
        return Synset(domain, index + int(rise), bool(is_name), frames)

    @_memoised
    def senses_of_word(self, word: str) -> tuple[Sense, ...]:
        """The senses of every lemma that an English word or phrase may be a form of."""
        lemmas = dict.fromkeys(it for it in self._lemmas(word) if it[0] in self.lemmas)
        return tuple(it for lemma, pos in lemmas for it in self.senses(lemma) if it.pos == pos)

    def _lemmas(self, word: str) -> Iterator[tuple[str, str]]:
        spellings = [
            word,
            *(re.sub("[~-]", joint, word) for joint in ("~", "-", "")),
            word.rstrip("."),
        ]
        for spelling, pos in product(dict.fromkeys(spellings), _ENDINGS):
            yield from ((base, pos) for base in self._bases(spelling, pos))
            first, space, rest = spelling.partition("~")
            if rest:
                yield from ((base + space + rest, pos) for base in self._bases(first, pos))

    def _bases(self, word: str, pos: str) -> Iterator[str]:
        yield word
        yield from self.irregular.get(f"{word} {pos}", ())
        for rule in _ENDINGS[pos].split():
            ending, _, replacement = rule.partition(">")
            if word.endswith(ending):
                yield word.removesuffix(ending) + replacement

    def write(self, path: Path) -> None:
        storage.write(path, vars(self), {})

    @staticmethod
    def read(path: Path) -> "WordNet":
        with storage.reading(path) as (content, _):
            return WordNet(**content)


def read_database(folder: Path) -> WordNet:
    """Read WordNet's own files, whose formats are in its `wndb` and `senseidx` manual pages."""
    domains = [row[1] for row in _rows(folder / "lexnames")]
    rows = {
        (pos, row[0]): row
        for pos, name in _DATABASE_NAMES.items()
        for row in _rows(folder / f"data.{name}")
    }
    indices = {key: index for index, key in enumerate(rows)}
    synsets = []
    for (pos, offset), row in rows.items():
        hypernym, is_name, frames = _describe(row)
        rise = indices[pos, hypernym] - indices[pos, offset]
        synsets.append(f"{domains[int(row[1])]},{rise},{'1' if is_name else ''},{frames}")
    senses = defaultdict(list)
    for key, offset, number, tagged in _rows(folder / "index.sense"):
        lemma, _, code = key.replace("_", "~").partition("%")
        pos = _KEY_TYPES[code[0]]
        senses[lemma].append((pos, int(number), int(tagged), indices[pos, offset]))
    lemmas = {
        lemma: ",".join(" ".join(map(str, sense)) for sense in sorted(its_senses))
        for lemma, its_senses in senses.items()
    }
    irregular = {
        f"{word} {pos}".replace("_", "~"): [base.replace("_", "~") for base in bases]
        for pos, name in _DATABASE_NAMES.items()
        for word, *bases in _rows(folder / f"{name}.exc")
    }
    return WordNet(lemmas, synsets, irregular, dict(_origins(rows)))


def _describe(row: list[str]) -> tuple[str, bool, str]:
    """A synset's hypernym, whether it is a name, and its frames."""
    pointers, rest = _pointers(row)
    # An adjective has no hypernym, but a satellite is similar (&) to the head of its cluster.
    upward = ("&",) if row[2] == "s" else ("@", "@i")
    hypernym = next((offset for symbol, offset, _, _ in pointers if symbol in upward), row[0])
    frames = sorted(set(rest[2::3]))
    return hypernym, row[4][0].isupper(), " ".join(frames)


def _origins(rows: dict[tuple[str, str], list[str]]) -> Iterator[tuple[str, str]]:
    for (pos, _), row in rows.items():
        for symbol, offset, target_pos, words in _pointers(row)[0] if pos == "a" else ():
            if (symbol, target_pos) == ("\\", "n") and words != "0000":
                adjective = row[2 + 2 * int(words[:2], 16)]
                noun = rows["n", offset][2 + 2 * int(words[2:], 16)]
                if noun[0].isupper():
                    yield adjective.lower().replace("_", "~"), noun.lower().replace("_", "~")


def _pointers(row: list[str]) -> tuple[list[list[str]], list[str]]:
    """A synset's pointers, each in four fields, and the fields after them."""
    first = 5 + 2 * int(row[3], 16)
    end = first + 4 * int(row[first - 1])
    return [row[at : at + 4] for at in range(first, end, 4)], row[end:]


def _rows(path: Path) -> list[list[str]]:
    """Each line's fields, up to the gloss. The licence's lines start with a space."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.partition("|")[0].split() for line in lines if line[:1].strip()]
