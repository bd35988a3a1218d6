"""The tags that a token may get: those seen in gold pairs, and variants of the English one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations, product
from typing import Any, Self

from parabox_core.category import (
    BACKWARD,
    FORWARD,
    NP,
    Category,
    Functor,
    Slash,
    functor,
    head,
    is_modifier,
    parse_category,
)
from parabox_projector.frames import (
    SKIP,
    Family,
    Frame,
    Tag,
    frame_of,
    is_idle,
    spine,
    undirected,
    with_feature,
)
from parabox_projector.graph import Graph
from parabox_projector.indices import COORDINATORS

_SLASHES: tuple[Slash, ...] = (FORWARD, BACKWARD)
_COMMON = 3
_ALWAYS_POSSIBLE = (("DIS", "NOT"), ("NOT", "DIS"), ("MOR", "IST"), ("IST", "MOR"))
_MOST_REORDERED = 3
_MOST_FLIPPED = 4
_MODIFIED_FEATURES = ("dcl", "b", "pt", "pss", "adj", "ng", "q")
_OTHER_CLAUSE = {
    parse_category(one): parse_category(other)
    for pair in (("s:dcl", "s:em"), (r"s:b\np", r"s:to\np"))
    for one, other in permutations(pair)
} | {parse_category(r"s:ng\np"): parse_category(r"s:to\np")}
_EXTRA_WORDS = [
    Tag.parse(text)
    for text in (
        *(r"NOT (s\np)\(s\np)", r"NOT (s\np)/(s\np)", "NOT s/s", r"NOT s\s", "NOT np/n"),
        *("CON n", "IST n/n", r"IST n\n", "PRO np", "NIL np", "REL pr", r"NIL (s\s)/s"),
        *("REL (s:wq/(s:q/pp))/(s:wq/(s:q/np))", "HAS pp/np", r"HAS (n\n)/np"),
    )
]
"""What a translation most often adds, though gold pairs seldom do."""


@dataclass(frozen=True)
class Inventory:
    free: tuple[Tag, ...]
    """For tokens that translate no one English word. The first is `SKIP`."""
    categories: Mapping[str, tuple[Category, ...]]
    """By the family of the English word's semtag."""
    semtags: Mapping[str, tuple[str, ...]]
    """What else each English semtag may become."""
    verb_forms: tuple[tuple[str, str], ...]
    """The semtags of verbs, each with a feature that it goes with."""

    @classmethod
    def learn(cls, examples: Iterable[tuple[Tag | None, Tag]]) -> Self:
        """From each target token's tag, with that of the English word that it translates."""
        free: Counter[Tag] = Counter()
        categories: defaultdict[str, Counter[Category]] = defaultdict(Counter)
        changes: Counter[tuple[str, str]] = Counter()
        forms: Counter[tuple[str, str]] = Counter()
        for english, tag in examples:
            if english is None or english.cat is None or tag.cat is None:
                free[tag] += 1
                continue
            frame = frame_of(tag.sem, tag.cat)
            # A category that was only ever copied is of no use to other words, unless it is common.
            weight = 1 if undirected(tag.cat) is undirected(english.cat) else _COMMON
            categories[frame_of(english.sem, english.cat).family][tag.cat] += weight
            changes[english.sem, tag.sem] += 1
            # A perfect is a past only if its participle says so.
            if _is_verb(frame) and (tag.sem == "EXT") == (head(tag.cat).feature == "pt"):
                forms[tag.sem, head(tag.cat).feature] += 1
        changes.update(dict.fromkeys(_ALWAYS_POSSIBLE, _COMMON))
        semtags: dict[str, tuple[str, ...]] = {}
        for (before, after), count in sorted(changes.items()):
            if count >= _COMMON and before != after:
                semtags[before] = (*semtags.get(before, ()), after)
        seen = [tag for tag, count in free.items() if count >= 2 or _is_grammatical(tag)]
        closed = {SKIP, *_EXTRA_WORDS}
        closed.update(Tag(tag.sem, it) for tag in seen if tag.cat for it in _refeatured(tag.cat))
        closed.update(it for tag in list(closed) for it in _reordered_auxiliary(tag))
        return cls(
            (SKIP, *sorted(closed - {SKIP}, key=str)),
            {name: _common(found) for name, found in sorted(categories.items())},
            semtags,
            tuple(sorted(form for form, count in forms.items() if count >= 4)),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "free": list(map(str, self.free)),
            "categories": {name: list(map(str, it)) for name, it in self.categories.items()},
            "semtags": self.semtags,
            "verb_forms": self.verb_forms,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            tuple(map(Tag.parse, data["free"])),
            {name: tuple(map(parse_category, it)) for name, it in data["categories"].items()},
            {sem: tuple(others) for sem, others in data["semtags"].items()},
            tuple((sem, feature) for sem, feature in data["verb_forms"]),
        )

    @cached_property
    def _is_free(self) -> frozenset[Tag]:
        return frozenset(self.free)

    def lexical_words(self, graph: Graph) -> list[bool]:
        """Which English words a token may take its layers from: all that no free tag covers."""
        return [
            bool(word.bit or word.token.sns or (word.token.sem == "NOT" and word.frame.determiner))
            or not (is_idle(word.frame) or (word.token.sem, word.token.cat) in self._is_free)
            for word in graph.words
        ]

    def tags_for(self, english: Frame) -> tuple[Tag, ...]:
        """The tags of a token that translates a word with this frame, the word's own first."""
        seen = self.categories.get(english.family, ())
        shapes = [english.cat, *rearranged(english)]
        shapes += _inverted(english)
        varied = _with_other_complementiser if english.heads else _with_other_gap
        shapes += [it for shape in shapes for it in varied(shape)]
        shapes += [it for it in seen if may_become(english, frame_of(english.sem, it))]
        tags = [Tag(english.sem, english.cat)]
        if _is_verb(english):
            forms = [(english.sem, head(english.cat).feature), *self.verb_forms]
            plain = dict.fromkeys(with_feature(shape, "") for shape in shapes)
            tags += [Tag(sem, with_feature(it, feature)) for it in plain for sem, feature in forms]
        else:
            sems = (english.sem, *self.semtags.get(english.sem, ()))
            categories = dict.fromkeys(it for shape in shapes for it in _refeatured(shape))
            tags += [Tag(sem, category) for sem in sems for category in categories]
        if english.sem == "IST" and english.heads and english.clausal:
            finite = [with_feature(it, "dcl") for it in (english.cat, *rearranged(english))]
            tags += [Tag(sem, category) for sem in ("ENS", "EPS") for category in finite]
        return tuple(dict.fromkeys(tags))


def _common(counts: Counter[Category]) -> tuple[Category, ...]:
    return tuple(sorted((it for it, count in counts.items() if count >= _COMMON), key=str))


def _is_verb(frame: Frame) -> bool:
    return frame.family is Family.EVENT and frame.heads and frame.clausal


def _is_grammatical(tag: Tag) -> bool:
    return tag.cat is None or frame_of(tag.sem, tag.cat).grammatical


def _reordered_auxiliary(tag: Tag) -> Iterator[Tag]:
    """Gold pairs are short main clauses. Elsewhere the subject may follow, or the verb precede."""
    levels = spine(tag.cat) if tag.cat and frame_of(tag.sem, tag.cat).tense else []
    if len(levels) == 2 and levels[1].text == r"s:dcl\np" and levels[0].slash == FORWARD:
        verb = levels[0].argument
        shapes = ("(s:dcl/({}))/np", "(s:q/({}))/np", r"(s:dcl\np)\({})", "s:dcl/({})", "s:q/({})")
        if isinstance(verb, Functor):
            yield from (Tag(tag.sem, parse_category(shape.format(verb))) for shape in shapes)


def _refeatured(category: Category) -> Iterator[Category]:
    """A modifier of one kind of clause may modify any."""
    yield category
    if head(category).name == "s" and any(map(is_modifier, spine(category))):
        yield from (with_feature(category, feature) for feature in _MODIFIED_FEATURES)


def rearranged(frame: Frame) -> Iterator[Category]:
    """The category with its slashes either way, and a predicate's objects in any order."""
    levels = spine(frame.cat)
    if not frame.heads:
        levels = levels[: len(frame.slots) + len(frame.particles) + 1]
    if frame.clausal and frame.heads and levels and levels[-1].slash == BACKWARD:
        levels = levels[:-1]
    if not levels or len(levels) > _MOST_FLIPPED:
        return
    taken = [level.argument for level in reversed(levels)]
    orders = permutations(taken) if frame.heads and len(taken) <= _MOST_REORDERED else [taken]
    for order, slashes in product(orders, product(_SLASHES, repeat=len(taken))):
        category = levels[-1].result
        for slash, argument in zip(slashes, order, strict=True):
            category = functor(category, slash, argument)
        yield category


def _inverted(frame: Frame) -> list[Category]:
    """A finite verb or a modal, with its subject straight after it."""
    levels = spine(frame.cat)
    if not frame.clausal or frame.adjunct or not levels or levels[-1].slash != BACKWARD:
        return []
    category = levels[-1].result
    for level in reversed(levels[:-1]):
        category = functor(category, level.slash, level.argument)
    return [functor(category, FORWARD, levels[-1].argument)]


def _gapped(frame: Frame) -> bool:
    """Whether a question word stands for an argument of its clause, as `where` does not."""
    return any(isinstance(it.argument, Functor) for it in spine(frame.cat))


def _with_other_complementiser(category: Category) -> Iterator[Category]:
    """One language needs `that` or `to` before a clause where another does without."""
    if isinstance(category, Functor):
        if other := _OTHER_CLAUSE.get(category.argument):
            yield functor(category.result, category.slash, other)
        for result in _with_other_complementiser(category.result):
            yield functor(result, category.slash, category.argument)


def _with_other_gap(category: Category) -> Iterator[Category]:
    """A question word or a relative pronoun may stand for an object that precedes its verb."""
    if isinstance(category, Functor) and isinstance(clause := category.argument, Functor):
        if clause.slash == FORWARD and clause.result.text in ("s:q", "s:dcl"):
            turned = functor(clause.result, BACKWARD, clause.argument)
            yield functor(category.result, category.slash, turned)
    elif isinstance(category, Functor):
        for result in _with_other_gap(category.result):
            yield functor(result, category.slash, category.argument)


@lru_cache(maxsize=2**16)
def may_become(english: Frame, target: Frame) -> bool:
    """Whether the target's arguments could all be bound, and the English word's roles be kept."""
    if english.cat in COORDINATORS and not target.heads:
        return target.adjunct and len(target.slots) == 1
    if english.heads and target.heads:
        return (
            english.clausal == target.clausal
            and english.clauses == target.clauses
            and abs(len(english.slots) - len(target.slots)) <= 1
        )
    if english.heads:
        return not target.slots and english.family in (Family.NOUN, Family.PROPERTY)
    if target.heads and english.determiner and english.family is Family.OTHER:
        return target.cat is NP and english.sem in ("NOT", "AND")
    if target.heads:
        return not (target.slots or target.clausal) and english.family in (
            Family.NOUN,
            Family.POSSESSIVE,
        )
    if (
        english.family is Family.QUESTION
        and english.clausal
        and _gapped(english) != _gapped(target)
    ):
        return False
    return (
        english.clausal == target.clausal
        and english.clauses == target.clauses
        and len(english.slots) == len(target.slots)
    )
