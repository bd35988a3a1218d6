"""What the model sees of a token, of a link and of a tag.

A feature that starts with `@` belongs to one language. One that starts with `!` serves
every language that has a word list, and the rest serve any.
"""

from collections.abc import Iterator
from functools import lru_cache

from parabox_core.alignment import Link
from parabox_core.category import Category, head, without_features
from parabox_core.folding import fold
from parabox_projector.frames import Frame, Tag, frame_of, spine, undirected
from parabox_projector.graph import Graph, Word
from parabox_projector.hints import Hints
from parabox_projector.layout import Layout

OWN = "@"
_LIKELY = 0.2


class Context:
    """The features of one sentence."""

    def __init__(self, layout: Layout, hints: Hints | None) -> None:
        self.layout, self._hints = layout, hints
        graph = layout.graph
        self.forms = [fold(token.form) for token in layout.tokens]
        self.opposite = [_opposite(graph, links) for links in layout.links]
        self.sems = [word.token.sem if word else "-" for word in self.opposite]
        self.kinds = [_kind(word.frame) if word else "-" for word in self.opposite]
        self.earlier = _latest_verbs(self.kinds)
        self.later = _latest_verbs(self.kinds[::-1])[::-1]
        unplaced = [it for it in graph.words if it.index + 1 not in layout.places]
        self.shared = [
            OWN,
            f"root {graph.roots[0][0] if graph.roots else ''}",
            f"mark {self.forms[-1] if not self.forms[-1].isalnum() else ''}",
            *dict.fromkeys(f"unplaced {_kind(word.frame)}" for word in unplaced),
        ]

    def of_token(self, position: int) -> list[str]:
        forms, kinds, sems = self.forms, self.kinds, self.sems
        layout, form, word = self.layout, forms[position], self.opposite[position]
        before, after = position - 1, position + 1
        left = (forms[before], kinds[before], sems[before]) if position else ("<", "<", "<")
        right = (forms[after], kinds[after], sems[after]) if after < len(forms) else (">", ">", ">")
        gloss, kind = layout.glosses[position], kinds[position]
        earlier = self.earlier[position]
        later = self.later[after]
        found = [
            *self.shared,
            *_of_form(form),
            f"@< {left[0]}",
            f"@> {right[0]}",
            f"@>~ {right[0][-2:]}",
            f"@first {forms[0]} {kind}",
            f"@second {forms[min(1, len(forms) - 1)]} {kind}",
            f"< {left[1]}",
            f"> {right[1]}",
            f"<> {left[1]} {kind} {right[1]}",
            f">sem {right[2]}",
            f"<< {kinds[position - 2] if position > 1 else '<'}",
            f">> {kinds[position + 2] if position + 2 < len(kinds) else '>'}",
            f"earlier {earlier} {kind}",
            f"later {later} {kind}",
            f"@verbs {earlier} {kind} {later}",
            f"gloss {gloss.english}",
            f"unlinked {int(gloss.unlinked * 5)} {min(gloss.frequency, 9999).bit_length() // 3}",
            f"capital {layout.tokens[position].form[0].isupper()} {min(position, 2)}",
        ]
        if self._hints:
            found += self._hints.of_form(form)
            found += (
                f"{self._hints.of_form(left[0])[0]} <",
                f"{self._hints.of_form(right[0])[0]} >",
            )
        if word:
            found += [
                f"= {word.token.sem}",
                f"= {word.frame.cat.text}",
                f"@= {word.frame.cat.text}",
            ]
            found += self._of_attachment(position, word)
        for link in layout.links[position][:3]:
            other = layout.graph.words[link.source]
            found.append(f"link {_kind(other.frame)} {int(link.score * 3)}")
        return found

    def _of_attachment(self, position: int, word: Word) -> Iterator[str]:
        """Where the phrase stands that the English word modifies or is an argument of."""
        graph, node = self.layout.graph, word.nodes[0]
        if word.frame.relates and not word.frame.slots:
            node = next((edge.parent for edge in graph.edges if edge.child == node), node)
        elif word.frame.heads:
            return
        governor = graph.word_at(node)
        if governor and (place := self.layout.places.get(node)) is not None:
            side = f"{_side(place, position)} {_kind(word.frame)}"
            tenses = graph.markers.get(node)
            yield f"head {side} {head(governor.frame.cat).text}"
            yield f"@head {side} {tenses[0].value if tenses else ''}"
            yield f"head {governor.token.sym} {word.frame.relates}"
            yield f"role {word.token.rol} {_kind(word.frame)}"
            yield f"@head~ {self.forms[place][:2]}"
            yield f"@~head {self.forms[place][-2:]}"

    def of_link(self, link: Link) -> list[str]:
        layout, position = self.layout, link.target
        graph = layout.graph
        word = graph.words[link.source]
        token, kind = word.token, _kind(word.frame)
        rival = layout.best.get(link.source)
        best = layout.links[position][0] if layout.links[position] else link
        found = [
            f"anchor {kind}",
            f"anchor {token.sem}",
            f"anchor {word.frame.cat.text}",
            f"@anchor {token.sem} {word.frame.cat.text}",
            f"@pair {self.forms[position]} {token.sem}",
            f"symbol {token.sym}",
            f"score {int(link.score * 6) if link.score else -1} {link.evidence.value}",
            f"rank {best is link} {rival is link} {int(rival.score * 3) if rival else -1}",
            f"same {fold(token.form) == self.forms[position]}",
        ]
        if self._hints:
            found.append(self._hints.of_pair(token.form, self.forms[position]))
        if word.frame.heads:
            sides = " ".join(self._sides(position, word))
            found += [f"sides {kind} {sides}", f"@sides {kind} {sides}"]
            for edge in graph.children.get(word.own, ()):
                if (place := layout.places.get(edge.child)) is not None:
                    argument = f"{edge.governor == word.index} {edge.source == word.index}"
                    found.append(f"child {argument} {_side(place, position)} {self._opener(place)}")
                    last = word.edges and edge is word.edges[-1]
                    found.append(f"side {bool(last)} {_side(place, position)} {word.frame.clausal}")
                    if edge.source != word.index:
                        found.append(f"role {edge.role} {edge.governor == word.index}")
            for fact in graph.markers.get(word.own, ()):
                holder = layout.places.get((fact.source or 0) + 1)
                where = "own" if fact.source == word.index else _side(holder, position)
                found.append(f"tense {fact.value} {where} {token.sem}")
        elif word is not self.opposite[position]:
            found += self._of_attachment(position, word)
        return found

    def _sides(self, position: int, word: Word) -> Iterator[str]:
        """Each English argument with its side in the translation, from left to right."""
        places = [(self.layout.places.get(edge.child), it) for it, edge in enumerate(word.edges)]
        for place, number in sorted(places, key=lambda it: -1 if it[0] is None else it[0]):
            name = head(word.frame.slots[number].category).name
            yield f"{name}{len(places) - number}{_side(place, position)}"

    def _opener(self, place: int) -> str:
        """What stands before the noun phrase at `place`: a preposition, say."""
        place -= 1
        while place >= 0 and self.kinds[place] in ("det", "modN"):
            place -= 1
        return self.kinds[place] if place >= 0 else "<"


def _latest_verbs(kinds: list[str]) -> list[str]:
    """Before each token and after the last, the kind of the nearest verb so far."""
    found = ["-"]
    for kind in kinds:
        found.append(kind if kind[0] in "VAX" else found[-1])
    return found


def _side(place: int | None, position: int) -> str:
    return "?" if place is None else "=" if place == position else "R" if place > position else "L"


def _opposite(graph: Graph, links: list[Link]) -> Word | None:
    """The English word that a token most likely stands for: of a merge, the weightier one."""
    if not links or links[0].score < _LIKELY:
        return None
    best = graph.words[links[0].source]
    if len(links) > 1 and links[1].score >= max(_LIKELY, links[0].score / 2):
        second = graph.words[links[1].source]
        if _kind(second.frame)[0] in "VA" and _kind(best.frame)[0] not in "VA":
            return second
    return best


@lru_cache(maxsize=16384)
def _kind(frame: Frame) -> str:
    """A part of speech. Those of verbs, adjectives and auxiliaries start with V, A and X."""
    if frame.relates:
        return "adjunct" if frame.slots else "preposition"
    if frame.heads and frame.clausal:
        return f"{'V' if frame.family == 'event' else 'A'}{head(frame.cat).feature}"
    if frame.heads:
        return head(frame.cat).name
    if frame.determiner:
        return "det"
    if frame.adjunct:
        return ("not" if frame.sem == "NOT" else "modS") if frame.clausal else "modN"
    return "X" if frame.clausal and frame.family != "question" else "wh"


@lru_cache(maxsize=32768)
def _of_form(form: str) -> tuple[str, ...]:
    ends = (f"@~{form[-1:]}", f"@~{form[-2:]}", f"@~{form[-3:]}", f"@^{form[:2]}")
    return f"@ {form}", *ends, f"shape {form.isalpha()} {form.isalnum()} {min(len(form), 6)}"


@lru_cache(maxsize=32768)
def of_tag(tag: Tag) -> tuple[str, ...]:
    if tag.cat is None:
        return ("skip",)
    frame, top = frame_of(tag.sem, tag.cat), head(tag.cat)
    kind = f"{_kind(frame)[0] if frame.heads and frame.clausal else _kind(frame)}"
    slashes = "".join(level.slash for level in spine(tag.cat))
    return (
        f"sem {tag.sem}",
        f"cat {tag.cat}",
        f"bare {without_features(tag.cat)}",
        f"shape {undirected(tag.cat)}",
        f"head {top} {frame.heads}",
        f"form {tag.sem} {top} {kind}",
        f"slashes {slashes} {frame.heads} {frame.clausal}",
        f"side {frame.forward} {frame.heads} {frame.adjunct}",
        *(
            f"slot {head(it.category).name} {it.forward} {frame.heads}"
            for it in frame.slots[:-1][:2]
        ),
        *(f"last slot {it.forward} {frame.heads} {frame.clausal}" for it in frame.slots[-1:]),
    )


def of_change(english: Frame | None, tag: Tag) -> str:
    """How a tag differs from the English one."""
    if english is None or tag.cat is None:
        return "free"
    return f"change {_change(english, frame_of(tag.sem, tag.cat))} {tag.sem == english.sem}"


def _change(english: Frame, frame: Frame) -> str:
    if frame.cat is english.cat:
        return "none"
    shape, bare, roles = _outline(frame)
    english_shape, english_bare, english_roles = _outline(english)
    if shape is english_shape:
        return "features" if bare is english_bare else "slashes"
    slots = len(frame.slots) - len(english.slots)
    return f"{slots} {roles - english_roles} {frame.heads == english.heads}"


@lru_cache(maxsize=16384)
def _outline(frame: Frame) -> tuple[Category, Category, int]:
    roles = sum(slot.takes_role for slot in frame.slots)
    return undirected(frame.cat), without_features(frame.cat), roles
