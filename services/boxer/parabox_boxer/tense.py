"""Time: the referent that tense and temporal adjuncts together describe."""

from parabox_boxer.discourse import NOW, PRESUPPOSITION, Box, Discourse, Referent
from parabox_boxer.meanings import Tense

TIME = "time.n.08"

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
    """Place an event in time: at the time that an adjunct gave it, else at a presupposed one."""
    time = event.time or _presupposed_time(discourse, box, tense)
    if event.time:
        describe_time(discourse, time, tense)
    event.time = time
    discourse.clauses[box.name, "Time", (event.name, time.name)] = tense.tokens


def describe_time(discourse: Discourse, time: Referent, tense: Tense) -> None:
    if time.box:
        terms = (NOW.name, time.name) if tense.semtag == "FUT" else (time.name, NOW.name)
        operator = "EQU" if tense.semtag == "NOW" else "TPR"
        discourse.clauses[time.box.name, operator, terms] = tense.tokens
        discourse.clauses.setdefault((time.box.name, "time", ('"n.08"', time.name)), tense.tokens)


def _presupposed_time(discourse: Discourse, box: Box, tense: Tense) -> Referent:
    home = box.home or box
    time = discourse.times.get((home, tense.semtag))
    if time is None:
        time = discourse.new_referent(home, "t", tense.tokens)
        describe_time(discourse, time, tense)
        if box is home:
            discourse.times[home, tense.semtag] = time
    if home is not box and home is not box.parent:
        discourse.clauses[home.name, PRESUPPOSITION, (box.name,)] = tense.tokens
    return time
