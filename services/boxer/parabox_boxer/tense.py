"""Time: the referent that tense and temporal adjuncts describe together."""

from parabox_boxer.discourse import NOW, Anchor, Box, Discourse, Referent
from parabox_boxer.meanings import Tense

TIME = "time.n.08"

TIME_RELATION = "TimeRelation"
"""Stands for the role of an adjunct such as `yesterday`, which relates to a time and is not it."""

TENSE_OF = {
    "ENS": "NOW",
    "EPS": "PST",
    "EXT": "PST",
    "EFS": "FUT",
    "NOW": "NOW",
    "PST": "PST",
    "PFT": "PST",
    "FUT": "FUT",
}
"""The tense that a semtag carries. A perfect is a past."""


def locate(discourse: Discourse, box: Box, event: Referent, tense: Tense) -> None:
    """Place an event at the time that an adjunct gave it, or else at a presupposed one."""
    if not event.box:
        return
    if event.time:
        describe_time(discourse, box, event.time, tense)
    else:
        event.time = _presupposed_time(discourse, box, tense)
    discourse.clauses[box.name, "Time", (event.name, event.time.name)] = tense.tokens


def describe_time(discourse: Discourse, box: Box, time: Referent, tense: Tense) -> None:
    """Say how `time` lies to now, in the box that introduces it."""
    if time.box:
        terms = (NOW.name, time.name) if tense.semtag == "FUT" else (time.name, NOW.name)
        operator = "EQU" if tense.semtag == "NOW" else "TPR"
        discourse.clauses[time.box.name, operator, terms] = tense.tokens
        discourse.clauses.setdefault((time.box.name, "time", ('"n.08"', time.name)), tense.tokens)
        if time.box is box.home:
            discourse.anchors[tense.semtag] = Anchor(time, box, tense.tokens)


def _presupposed_time(discourse: Discourse, box: Box, tense: Tense) -> Referent:
    """Tense is anaphoric: it takes up the time of an accessible verb in the same tense."""
    anchor = discourse.anchors.get(tense.semtag)
    if (
        anchor
        and anchor.tokens != tense.tokens
        and anchor.box.home is box.home
        and box.sees(anchor.box)
    ):
        time = anchor.time
    else:
        time = discourse.introduce(box.home, "t", tense.tokens)
        describe_time(discourse, box, time, tense)
    discourse.presuppose(box.home, box, tense.tokens)
    return time
