"""Nouns, names, dates and measures: what a word says of a referent all by itself."""

from collections.abc import Callable
from functools import partial

from parabox_boxer.discourse import PRESUPPOSITION, QUESTION, Box, Mention, Referent, constant
from parabox_boxer.meanings import Noun, Tense
from parabox_boxer.tense import TIME, describe_time
from parabox_boxer.words import Word
from parabox_core.semtags import EVENTS

ENTITY = "entity.n.01"
PERSON = "person.n.01"
MALE = "male.n.02"
FEMALE = "female.n.02"
LOCATION = "location.n.01"
MEASURE = "measure.n.02"
QUANTITY = "quantity.n.01"

ADJECTIVES = frozenset({"IST", "SST", "PRI", "DEG", "COL", "MOR", "TOP"})
DEICTIC = frozenset({"speaker", "hearer"})
PRONOUN_SENSES = {
    "speaker": PERSON,
    "hearer": PERSON,
    "person": PERSON,
    "male": MALE,
    "female": FEMALE,
    "entity": ENTITY,
    "location": LOCATION,
    "manner": "manner.n.01",
    "time": TIME,
}
"""By symbol, for a pronoun that has no sense."""
NAME_SENSES = {
    "PER": PERSON,
    "GPE": LOCATION,
    "GPO": LOCATION,
    "GEO": LOCATION,
    "ORG": "organization.n.01",
    "ART": "artifact.n.01",
    "HAP": "event.n.01",
    "CTC": "address.n.01",
    "URL": "url.n.01",
    "NTH": ENTITY,
}
"""By semtag, for a name that has no sense."""
DATE_ROLES = {
    "CLO": "ClockTime",
    "DOM": "DayOfMonth",
    "DOW": "DayOfWeek",
    "MOY": "MonthOfYear",
    "YOC": "YearOfCentury",
    "DEC": "Decade",
    "DAT": "EQU",
}
NOUNS = frozenset({"CON", "ROL", "UOM", "SCO", *NAME_SENSES, *DATE_ROLES})
_NAMED = {*NAME_SENSES, *DATE_ROLES} - {"GPO", "DOW"}
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {month: str(number) for number, month in enumerate(_MONTHS.split(), 1)}


def own_noun(word: Word) -> Noun:
    """The word as a noun, whatever its category."""
    semtag = word.token.sem
    describe, sort = _DESCRIPTIONS.get(semtag, (describe_pronoun, "x"))
    return Noun(partial(describe, word), sort, semtag in _NAMED, False, semtag in ("PER", "ROL"))


def concept(word: Word, sense: str, sort: str = "x") -> Noun:
    return Noun(lambda box, referent: word.classify(box, referent, sense), sort)


def pronoun_sense(word: Word) -> str:
    return word.token.sns or PRONOUN_SENSES.get(word.token.sym, ENTITY)


def describe_pronoun(word: Word, box: Box, referent: Referent) -> None:
    if word.token.sym in DEICTIC:
        word.relate(box, "EQU", referent, constant(word.token.sym))
    word.classify(box, referent, pronoun_sense(word))


def name(word: Word, box: Box, referent: Referent) -> None:
    symbol = word.symbol
    word.relate(box, "Name", referent, constant(symbol))
    if word.token.sns or not referent.concept:
        word.classify(box, referent, word.token.sns or NAME_SENSES[word.token.sem])
    word.discourse.mentions.append(Mention(referent, word.tokens[0], None, 0, symbol))


def named_place(word: Word, box: Box) -> Referent:
    """The country that a word such as `Italian` presupposes."""
    presupposed = word.open(box, PRESUPPOSITION)
    place = word.new(presupposed)
    name(word, presupposed, place)
    return place


def count(word: Word, box: Box, referent: Referent) -> None:
    """Give a referent the word's number, unless `how` has asked for it."""
    if not referent.asked:
        role = "EQU" if referent.concept == QUANTITY else "Quantity"
        word.relate(box, role, referent, constant(word.symbol))


def vague_amount(word: Word, box: Box, referent: Referent) -> None:
    """`A lot of money` is the money, and `hundreds` are more than their symbol."""
    if referent.asked:
        return
    amount, value = word.instance(box, QUANTITY), constant(word.symbol)
    if word.symbol.isdigit():
        word.relate(box, "LES", value, amount)
    else:
        word.relate(box, "EQU", amount, value)
    word.relate(box, "Quantity", referent, amount)


def ask(word: Word, box: Box, referent: Referent, role: str) -> None:
    word.relate(box, "EQU" if role == "Equal" else role, referent, QUESTION)
    if referent.box:
        referent.asked = role in ("Quantity", "Value")


def state_age(word: Word, box: Box, bearer: Referent) -> Referent:
    """A bare number said of someone is their age in years."""
    state, years = word.instance(box, "old.a.01", "s"), word.instance(box, MEASURE)
    word.relate(box, "Attribute", bearer, state)
    word.relate(box, "Value", state, years)
    word.relate(box, "Quantity", years, constant(word.symbol))
    word.relate(box, "Unit", years, constant("year"))
    return state


def _thing(word: Word, box: Box, referent: Referent) -> None:
    word.classify(box, referent, word.sense("n"))


def _event(word: Word, box: Box, referent: Referent) -> None:
    word.classify(box, referent, word.sense("v"))


def _role(word: Word, box: Box, referent: Referent) -> None:
    if referent.box:
        referent.role = word.instance(box, word.sense("n"))
        word.relate(box, "Role", referent, referent.role)
        word.classify(box, referent, PERSON)


def _native(word: Word, box: Box, referent: Referent) -> None:
    word.relate(box, "Source", referent, named_place(word, box))
    word.classify(box, referent, PERSON)


def _unit(word: Word, box: Box, referent: Referent) -> None:
    word.relate(box, "Unit", referent, word.instance(box, word.sense("n")))
    word.classify(box, referent, MEASURE)


def _amount(word: Word, box: Box, referent: Referent) -> None:
    count(word, box, referent)
    word.classify(box, referent, MEASURE if word.token.sem == "QUV" else ENTITY)


def _date(word: Word, box: Box, referent: Referent) -> None:
    value = _MONTH_NUMBERS.get(word.symbol, word.symbol)
    if word.token.sem in ("DOM", "MOY"):
        value = value.zfill(2)
    word.relate(box, DATE_ROLES[word.token.sem], referent, constant(value))
    word.classify(box, referent, TIME)


def _moment(word: Word, box: Box, referent: Referent) -> None:
    word.classify(box, referent, TIME)
    describe_time(word.discourse, box, referent, Tense(word.token.sem, word.tokens))


def _score(word: Word, box: Box, referent: Referent) -> None:
    grade = word.symbol.isalpha()
    word.relate(box, "Value", referent, constant(word.symbol.upper()))
    word.classify(box, referent, word.token.sns or ("score.n.01" if grade else "score.n.03"))


def _literal(word: Word, box: Box, referent: Referent) -> None:
    word.relate(box, "EQU", referent, constant(word.symbol))
    if word.shape.result.name == "np":
        word.classify(box, referent, "name.n.01")


def _ordinal(word: Word, box: Box, referent: Referent) -> None:
    word.relate(box, "Order", referent, constant(word.symbol))
    word.classify(box, referent, ENTITY)


def _property(word: Word, box: Box, referent: Referent) -> None:
    """An adjective with no noun: `the fastest`."""
    state = word.instance(box, word.sense("a"), "s")
    word.relate(box, "Colour" if word.token.sem == "COL" else "Attribute", referent, state)
    if word.token.sem == "TOP":
        word.relate(box, "Degree", state, word.instance(box, "most.r.01", "s"))
    word.classify(box, referent, ENTITY)


_DESCRIPTIONS: dict[str, tuple[Callable[[Word, Box, Referent], None], str]] = {
    **dict.fromkeys(("CON", "GRP", "GRE", "ITJ"), (_thing, "x")),
    **dict.fromkeys(EVENTS, (_event, "e")),
    **dict.fromkeys(ADJECTIVES, (_property, "x")),
    **dict.fromkeys(NAME_SENSES, (name, "x")),
    **dict.fromkeys(DATE_ROLES, (_date, "t")),
    **dict.fromkeys(("NOW", "PST", "FUT"), (_moment, "t")),
    **dict.fromkeys(("QUC", "QUV"), (_amount, "x")),
    "GPO": (_native, "x"),
    "ROL": (_role, "x"),
    "UOM": (_unit, "x"),
    "SCO": (_score, "x"),
    "LIT": (_literal, "x"),
    "ORD": (_ordinal, "x"),
}
