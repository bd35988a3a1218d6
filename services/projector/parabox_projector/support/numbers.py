"""Numbers, dates, scores and clock times must have the English value."""

import re
from collections.abc import Sequence
from math import isclose

from parabox_projector.support.lexicon import Entry
from parabox_projector.support.numerals import combine, spell
from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

NUMBER_SEMTAGS = frozenset({"QUC", "ORD", "YOC", "DOM", "DEC", "CLO", "SCO"})

_TIME = re.compile(r"(\d\d?)[:.](\d\d)(?!\d)")
_HOUR = 60
_NOON = 12 * _HOUR


def check_number(pairing: Pairing, number: Word) -> None:
    """Rule on an English number, if the words that stand for it have a value to compare."""
    words = sorted(number.partners, key=lambda word: word.place)
    if number.entry.key[:1].isdigit() and [w.entry.key for w in words] == [number.entry.key]:
        number.settled = words[0].settled = True
    elif number.token.sem == "CLO":
        _check_time(pairing, number, words)
    elif number.token.sem == "SCO":
        _check_score(pairing, number, words)
    else:
        _check_value(pairing, number, words)


def _check_value(pairing: Pairing, number: Word, words: list[Word]) -> None:
    numerals = [word for word in words if word.entry.number is not None]
    # An article beside a numeral adds nothing to it: "ein Dutzend".
    numerals = [word for word in numerals if not word.entry.is_filler] or numerals
    if not numerals or _own_value(number) is None:
        return
    # One word may hold several English numbers: "two hundred".
    group = sorted({p for word in numerals for p in word.partners}, key=lambda word: word.index)
    group = [word for word in group if _own_value(word) is not None]
    expected = combine(_own_value(word) or 0 for word in group)
    found = combine(word.entry.number or 0 for word in numerals)
    _rule(pairing, group, numerals, spell(found), isclose(found, expected))


def _own_value(number: Word) -> float | None:
    if number.token.sem not in NUMBER_SEMTAGS:
        return None
    try:
        return float(number.token.sym)
    except ValueError:
        return number.entry.number


def _check_score(pairing: Pairing, score: Word, words: list[Word]) -> None:
    parts = [part for word in words for part in re.split(r"[~:–-]", word.entry.key) if part]
    values = [pairing.lexicon.numerals.value(part) for part in parts]
    if found := "-".join(spell(value) for value in values if value is not None):
        # A draw may name its number once.
        _rule(pairing, [score], words, found, score.token.sym in (found, f"{found}-{found}"))


def _check_time(pairing: Pairing, time: Word, words: list[Word]) -> None:
    before = pairing.target[: words[0].place][-1:] if words else []
    words = [word for word in before if word.entry.values("clock") & {"am", "pm"}] + words
    entries = [
        entry
        for word in words
        for entry in (
            map(pairing.lexicon.entry, word.entry.parts) if word.entry.parts[1:] else [word.entry]
        )
    ]
    expected, found = _read_digits(time.token.sym), _read_time(entries)
    if expected is None or found is None:
        return
    halves = {half for entry in entries for half in entry.values("clock")} & {"am", "pm"}
    if halves:
        found = found % _NOON + _NOON * ("pm" in halves)
    # Otherwise only a 24-hour time says which half of the day it means.
    same = (
        found == expected if halves or found >= _NOON + _HOUR else (found - expected) % _NOON == 0
    )
    telling = [w for w in words if w.entry.number is not None or "clock" in w.entry.families]
    symbol = "{:02}:{:02}".format(*divmod(found % (2 * _NOON), _HOUR))
    _rule(pairing, [time], telling or words, symbol, same)


def _read_digits(text: str) -> int | None:
    time = _TIME.match(text)
    return int(time[1]) * _HOUR + int(time[2]) if time else None


def _read_time(entries: Sequence[Entry]) -> int | None:
    """The minutes since midnight, or since noon, that a phrase names."""
    for place, entry in enumerate(entries):
        before, after = entries[:place], entries[place + 1 :]
        for mark in entry.values("clock") & {"minutes_to", "minutes_past", "minus", "plus"}:
            hour, minutes = (after, before) if mark.startswith("minutes") else (before, after)
            time, offset = _read_time(hour), _read_minutes(minutes)
            if time is not None and offset:
                return time + (offset if mark in ("minutes_past", "plus") else -offset)
    for place, entry in enumerate(entries):
        if (time := _read_digits(entry.key)) is not None:
            return time
        if "clock.twelve" in entry.marks:
            return _NOON
        if entry.number is not None and entry.number.is_integer():
            early = any("clock.half_before" in other.marks for other in entries[:place])
            return int(entry.number) * _HOUR + (
                -30 if early else _read_minutes(entries[place + 1 :])
            )
    return None


def _read_minutes(entries: Sequence[Entry]) -> int:
    numbers = [entry.number for entry in entries if entry.number is not None]
    if any("clock.quarter" in entry.marks for entry in entries):
        return 45 if 3 in numbers else 15
    if any("clock.half_after" in entry.marks for entry in entries):
        return 30
    return int(combine(numbers))


def _rule(pairing: Pairing, source: list[Word], target: list[Word], found: str, same: bool) -> None:
    for word in (*source, *target):
        word.settled = True
    # Without a word list, "half negen" reads as nine.
    certain = not (pairing.lexicon.is_empty and source[0].token.sem == "CLO")
    if not same and pairing.report("number", certain, source, target) and certain:
        for word in target:
            if word.token.sem in NUMBER_SEMTAGS:
                pairing.rewrite(word, sym=found)
