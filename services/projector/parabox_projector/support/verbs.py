"""What a verb form says of tense, voice and person, as learnt from its English counterparts.

A form is looked up beside the auxiliaries that go with it, first whole and then by ever shorter
endings, so that a form never seen is judged like those that rhyme with it.
"""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from parabox_core.errors import SetupError
from parabox_core.models import check_format_version
from parabox_projector.support.lexicon import Entry

FORMAT_VERSION = 1

_LONGEST_ENDING = 5


class Verdict(NamedTuple):
    """The labels that a form vouches for, and all those that it does not rule out."""

    likely: frozenset[str]
    possible: frozenset[str]


class Question(NamedTuple):
    """A label's odds are taken against the best label's, and `balanced` evens out their counts."""

    likely: float
    possible: float
    balanced: bool
    prior: float
    """How many sightings the next shorter ending counts for."""


QUESTIONS = {
    "tense": Question(likely=0.2, possible=0.05, balanced=False, prior=1),
    "voice": Question(likely=0.15, possible=0.05, balanced=False, prior=2),
    "person": Question(likely=0.1, possible=0.06, balanced=True, prior=10),
}


class Sighting(NamedTuple):
    question: str
    context: str
    form: str
    label: str


def is_auxiliary(entry: Entry) -> bool:
    """Whether a word goes with a verb, or may, and is known without the verb model."""
    return "auxiliary" in entry.families or "tense" in entry.families


def context_of(auxiliaries: Iterable[Entry]) -> str:
    """Names the auxiliaries that stand with a verb, and their tense unless it is the present."""
    kinds: set[str] = set()
    for entry in auxiliaries:
        kinds.update(entry.values("auxiliary") or ["modal"], entry.values("tense"))
    return "+".join(sorted(kinds - {"present"}))


class VerbModel:
    def __init__(self, tables: Mapping[str, Mapping[str, str]]) -> None:
        self._tables = tables
        self.judge = lru_cache(maxsize=65536)(self._judge)

    def _judge(self, question: str, context: str, form: str) -> Verdict | None:
        table = self._tables.get(question, {})
        found = next((table[key] for key in _keys(context, form) if key in table), None)
        if found is None:
            return None
        likely, _, doubtful = found.partition("|")
        return Verdict(frozenset(likely.split()), frozenset(f"{likely} {doubtful}".split()))

    @staticmethod
    def fit(sightings: Iterable[Sighting]) -> "VerbModel":
        counts: dict[str, dict[tuple[str, str], Counter[str]]] = {
            question: defaultdict(Counter) for question in QUESTIONS
        }
        for question, context, form, label in sightings:
            counts[question][context, form][label] += 1
        return VerbModel({name: _fit_table(counts[name], QUESTIONS[name]) for name in QUESTIONS})

    @staticmethod
    def read(path: Path) -> "VerbModel":
        try:
            content = json.loads(gzip.decompress(path.read_bytes()))
            check_format_version(content["format_version"], FORMAT_VERSION, path)
            return VerbModel(content["tables"])
        except (OSError, EOFError, ValueError, LookupError, TypeError) as error:
            raise SetupError(f"this verb model cannot be read: {error}", str(path)) from error

    def write(self, path: Path) -> None:
        content = {"format_version": FORMAT_VERSION, "tables": self._tables}
        text = json.dumps(content, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        path.write_bytes(gzip.compress(text.encode(), mtime=0))


def _keys(context: str, form: str) -> Iterator[str]:
    """From the most telling key to the least."""
    yield f"{context} {form}"
    for length in range(min(len(form), _LONGEST_ENDING), -1, -1):
        yield f"{context} -{form[len(form) - length :]}"


def _fit_table(forms: Mapping[tuple[str, str], Counter[str]], question: Question) -> dict[str, str]:
    totals: Counter[str] = sum(forms.values(), Counter())
    # An ending counts each form once, or the few commonest verbs would speak for all.
    counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    shorter: dict[str, str] = {}
    for (context, form), labels in forms.items():
        keys = list(_keys(context, form))
        shorter.update(pairwise(keys))
        for key in keys:
            weight = 1 if key is keys[0] else 1 / labels.total()
            for label, count in labels.items():
                counts[key][label] += weight * count

    @cache
    def shares(key: str) -> dict[str, float]:
        prior = (
            shares(shorter[key])
            if key in shorter
            else {label: count / totals.total() for label, count in totals.items()}
        )
        total = sum(counts[key].values()) + question.prior
        return {
            label: (counts[key][label] + question.prior * share) / total
            for label, share in prior.items()
        }

    @cache
    def verdict(key: str) -> str:
        odds = {
            label: share / (totals[label] if question.balanced else 1)
            for label, share in sorted(shares(key).items())
        }
        best = max(odds.values())
        likely = [label for label in odds if odds[label] >= question.likely * best]
        possible = [label for label in odds if odds[label] >= question.possible * best]
        return f"{' '.join(likely)}|{' '.join(label for label in possible if label not in likely)}"

    return {
        key: verdict(key)
        for key in list(counts)
        if key not in shorter or verdict(key) != verdict(shorter[key])
    }
