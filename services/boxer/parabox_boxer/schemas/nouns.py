"""Nouns, names, dates and measures: what a word says of a referent all by itself."""

from collections.abc import Callable

from parabox_boxer.discourse import QUESTION, Box, Mention, Referent, constant
from parabox_boxer.meanings import Noun, Tense
from parabox_boxer.tense import TIME, describe_time
from parabox_boxer.words import Word
from parabox_core.semtags import EVENTS

Description = Callable[[Word, Box, Referent], None]

ENTITY = "entity.n.01"
PERSON = "person.n.01"
MEASURE = "measure.n.02"
QUANTITY = "quantity.n.01"

DEICTIC = frozenset({"speaker", "hearer"})
PRONOUN_SENSES = {
    "speaker": PERSON,
    "hearer": PERSON,
    "person": PERSON,
    "male": "male.n.02",
    "female": "female.n.02",
    "entity": ENTITY,
    "location": "location.n.01",
    "manner": "manner.n.01",
}
NAME_SENSES = {
    "PER": PERSON,
    "GPE": "location.n.01",
    "GPO": "location.n.01",
    "GEO": "location.n.01",
    "ORG": "organization.n.01",
    "ART": "artifact.n.01",
    "HAP": "event.n.01",
    "CTC": "",
    "URL": "url.n.01",
    "NTH": "",
}
DATE_ROLES = {
    "CLO": "ClockTime",
    "DOM": "DayOfMonth",
    "DOW": "DayOfWeek",
    "MOY": "MonthOfYear",
    "YOC": "YearOfCentury",
    "DEC": "Decade",
    "DAT": "EQU",
}
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {month: str(number) for number, month in enumerate(_MONTHS.split(), 1)}


def own_noun(word: Word) -> Noun:
    """The word as a noun, whatever its category."""
    semtag = word.token.sem
    describe = _DESCRIPTIONS.get(semtag, _pronoun)
    sort = "e" if semtag in EVENTS else "t" if semtag in DATE_ROLES else "x"
    named = semtag in NAME_SENSES and semtag != "GPO"
    return Noun(lambda box, referent: describe(word, box, referent), named, sort)


def pronoun_sense(word: Word) -> str:
    return word.token.sns or PRONOUN_SENSES.get(word.token.sym, ENTITY)


def name(word: Word, box: Box, referent: Referent) -> None:
    word.relate(box, "Name", referent, constant(word.symbol))
    if sense := word.token.sns or NAME_SENSES.get(word.token.sem, ""):
        word.classify(box, referent, sense)
    word.discourse.mentions.append(Mention(referent, word.tokens[0], word.symbol))


def named_place(word: Word, box: Box) -> Referent:
    """The country that a word such as `Italian` presupposes."""
    presupposed = word.presuppose(box)
    place = word.new(presupposed)
    name(word, presupposed, place)
    return place


def count(word: Word, box: Box, referent: Referent) -> None:
    """Give a referent the word's number, unless `how` has already asked for it."""
    if not referent.measured:
        role = "EQU" if referent.concept == QUANTITY else "Quantity"
        word.relate(box, role, referent, constant(word.symbol))


def ask(word: Word, box: Box, referent: Referent, role: str) -> None:
    word.relate(box, "EQU" if role == "Equal" else role, referent, QUESTION)
    referent.measured = role in ("Quantity", "Value")


def _concept(word: Word, box: Box, referent: Referent) -> None:
    word.classify(box, referent, word.sense("v" if word.token.sem in EVENTS else "n"))


def _pronoun(word: Word, box: Box, referent: Referent) -> None:
    if word.token.sym in DEICTIC:
        word.relate(box, "EQU", referent, constant(word.token.sym))
    word.classify(box, referent, pronoun_sense(word))


def _role(word: Word, box: Box, referent: Referent) -> None:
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
    describe_time(word.discourse, referent, Tense(word.token.sem, word.tokens))
    referent.concept = TIME


def _score(word: Word, box: Box, referent: Referent) -> None:
    grade = word.symbol.isalpha()
    word.relate(box, "Value", referent, constant(word.symbol.upper()))
    word.classify(box, referent, word.token.sns or ("score.n.01" if grade else "score.n.03"))


def _literal(word: Word, box: Box, referent: Referent) -> None:
    word.relate(box, "EQU", referent, constant(word.symbol))


def _property(word: Word, box: Box, referent: Referent) -> None:
    """An adjective with no noun: `the fastest`."""
    state = word.instance(box, word.sense("a"), "s")
    word.relate(box, "Attribute", referent, state)
    if word.token.sem == "TOP":
        word.relate(box, "Degree", state, word.instance(box, "most.r.01", "s"))
    word.classify(box, referent, ENTITY)


_DESCRIPTIONS: dict[str, Description] = {
    **dict.fromkeys(("CON", "COL", "GRP", "GRE", "ITJ", *EVENTS), _concept),
    **dict.fromkeys(("IST", "SST", "PRI", "DEG", "MOR", "TOP"), _property),
    **dict.fromkeys(NAME_SENSES, name),
    **dict.fromkeys(DATE_ROLES, _date),
    **dict.fromkeys(("NOW", "PST", "FUT"), _moment),
    **dict.fromkeys(("QUC", "QUV"), _amount),
    "GPO": _native,
    "ROL": _role,
    "UOM": _unit,
    "SCO": _score,
    "LIT": _literal,
    "ORD": _literal,
}
