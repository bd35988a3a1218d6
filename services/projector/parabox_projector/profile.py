"""What a language's optional data file, `<language>.toml`, tells the projector."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from parabox_core.category import N, head
from parabox_core.document import Token
from parabox_core.errors import ParaboxError, SetupError
from parabox_core.folding import fold
from parabox_core.models import check_format_version
from parabox_core.semtags import SEMTAGS
from parabox_projector.binding import means_the_same
from parabox_projector.frames import Tag, frame_of
from parabox_projector.layout import Layout

FORMAT_VERSION = 1
UNSAID = {
    "pronoun": 4.0,
    "determiner": 3.0,
    "possessive": 7.0,
    "relative": 6.0,
    "complementiser": 7.0,
    "copula": 7.0,
    "tense": 7.0,
}
"""What each kind of empty element costs, in nats, unless the file says otherwise."""
_AGAINST_THE_GRAIN = 2.5
_LIST_STEP = 0.3


class Listed(NamedTuple):
    """A closed-class word."""

    tags: tuple[tuple[Tag, float], ...]
    """Each with its cost."""
    translates: tuple[str, ...]
    """The symbols or semtags of the English words that it may stand for with no link to them."""
    content: bool
    """It may as well be a word like any other."""

    def may_stand_for(self, english: Token) -> bool:
        is_alike = any(means_the_same(english.sem, tag.sem) for tag, _ in self.tags)
        return self.content or is_alike or self.is_known_as(english)

    def is_known_as(self, english: Token) -> bool:
        return english.sym in self.translates or english.sem in self.translates


@dataclass(frozen=True)
class Profile:
    head_final: bool = False
    unsaid: Mapping[str, float] = field(default_factory=UNSAID.copy)
    words: Mapping[str, Listed] = field(default_factory=dict)
    classes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each word class that the tokenizer gives, what the semtags that suit it cost."""

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            data = tomllib.loads(path.read_text(encoding="utf-8"))
            check_format_version(data["format_version"], FORMAT_VERSION, path)
            words: dict[str, Listed] = {}
            for entry in data.get("words", ()):
                for form in map(fold, entry["forms"]):
                    tags, symbols, content = words.get(form, Listed((), (), False))
                    least = float(entry.get("cost", 0))
                    tags += tuple(
                        (_tag(text), least + _LIST_STEP * rank)
                        for rank, text in enumerate(entry["tags"])
                    )
                    symbols += tuple(entry.get("translates", ()))
                    words[form] = Listed(tags, symbols, content or entry.get("content", False))
            unsaid = {kind: float(cost) for kind, cost in data.get("unsaid", {}).items()}
            if unknown := unsaid.keys() - UNSAID.keys():
                raise ParaboxError(f"'{min(unknown)}' cannot be left unsaid")
            classes = {
                name: {semtag: float(cost) for semtag, cost in costs.items()}
                for name, costs in data.get("classes", {}).items()
            }
            return cls(data.get("head") == "final", UNSAID | unsaid, words, classes)
        except KeyError as error:
            raise SetupError(f"the key {error} is missing", str(path)) from error
        except ParaboxError as error:
            raise SetupError(error.cause, str(path)) from error
        except (OSError, ValueError, TypeError, AttributeError) as error:
            raise SetupError(str(error), str(path)) from error

    def listed(self, token: Token) -> Listed | None:
        """By `form@lemma`, by its form, or else by the dictionary form that the tokenizer gave."""
        if token.sem not in ("", "NIL") and not token.sym:
            return None  # It was cut from a content word.
        form = fold(token.form)
        keys = f"{form}@{token.sym}", form, token.sym
        return next((self.words[key] for key in keys if key in self.words), None)

    def credible(self, layout: Layout) -> Layout:
        """The layout without the links that a function word cannot bear out.

        は stands beside `is` in most sentences, and says nothing of it.
        """
        if not self.words:
            return layout
        listed = list(map(self.listed, layout.tokens))
        links = [
            link
            for own, links in zip(listed, layout.links, strict=True)
            for link in links
            if link.fixed or not own or own.may_stand_for(layout.graph.words[link.source].token)
        ]
        return Layout(layout.graph, layout.tokens, layout.glosses, links)

    def cost(self, tag: Tag) -> float:
        """For each slash that goes against the language's head direction."""
        if not self.head_final or tag.cat is None or head(tag.cat).feature == "wq":
            return 0.0
        frame = frame_of(tag.sem, tag.cat)
        wrong = sum(slot.forward for slot in frame.slots)
        if (frame.adjunct and not frame.tense) or (not frame.heads and head(tag.cat) is N):
            wrong += not frame.forward
        elif not (frame.heads or frame.determiner):
            wrong += frame.forward
        return _AGAINST_THE_GRAIN * wrong


def _tag(text: str) -> Tag:
    tag = Tag.parse(text)
    if tag.sem not in SEMTAGS:
        raise ParaboxError(f"'{tag.sem}' is not a semtag")
    return tag
