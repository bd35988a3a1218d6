"""What modifies a noun or a noun phrase: adjectives, compounds, prepositions, relative clauses."""

from parabox_boxer.discourse import NEGATION, Box, Referent, constant
from parabox_boxer.meanings import (
    EXPLETIVE,
    NO_DEPENDENT,
    NO_NOUN,
    Arguments,
    Dependent,
    Frame,
    Noun,
    NounPhrase,
    Tense,
    known,
    saturate,
)
from parabox_boxer.schemas.adverbs import degree, deictic_day
from parabox_boxer.schemas.dependents import (
    as_dependent,
    by_role,
    describing,
    possession,
    preposition,
    together,
)
from parabox_boxer.schemas.determiners import (
    counting,
    definite,
    differing,
    indefinite,
    modified,
    other,
    own_phrase,
)
from parabox_boxer.schemas.nouns import (
    ADJECTIVES,
    DATE_ROLES,
    NOUNS,
    PRONOUN_SENSES,
    QUANTITY,
    named_place,
    own_noun,
    state_age,
    vague_amount,
)
from parabox_boxer.shapes import kind
from parabox_boxer.tense import locate
from parabox_boxer.words import Word
from parabox_core.category import PP, Functor, head
from parabox_core.semtags import EVENTS

BOUNDS = {"APX": "APX", "MOR": "LES", "LES": "LES", "TOP": "LEQ", "BOT": "LEQ"}
"""How `about`, `more than`, `less than`, `at most` and `at least` compare two quantities."""

_GRADES = frozenset({"INT", "TOP", "BOT", "MOR", "LES"})


def modification(word: Word, given: Arguments) -> Dependent:
    """What the word says of the noun or noun phrase that it modifies."""
    semtag, shape = word.token.sem, word.shape
    if any(shape.kinds[index] == "s" for index in shape.own):
        return relative(word, given)
    if semtag in ADJECTIVES or semtag in EVENTS:
        return _attribute(word, given)
    if not shape.own:
        return _bare_modification(word)
    if semtag == "NOT":
        return differing(word, as_dependent(word, "", *word.own(given)[0]).phrase or EXPLETIVE)
    if shape.own_kind == "n" and not word.token.rol:
        return describing(word.own_of_kind(given, "n") or NO_NOUN)
    return preposition(word, given)


def _bare_modification(word: Word) -> Dependent:
    semtag, role = word.token.sem, word.role()
    match semtag:
        case "HAS":
            return preposition(word, ())
        case "QUC" if role == "Attribute":
            return Dependent(lambda box, bearer, _: state_age(word, box, bearer))
        case "QUV" if not role:
            return Dependent(lambda box, referent, _: vague_amount(word, box, referent))
        case "QUC" | "QUV":
            return counting(word)
        case "ORD" | "LIT":
            return by_role(
                word, "Order" if semtag == "ORD" else "Name", known(constant(word.symbol))
            )
        case "GPO":
            place = NounPhrase(lambda box: (box, named_place(word, box)))
            return by_role(word, role or "Source", place)
        case "ROL" if role != "Equal":
            return _title(word)
        case "NOW" | "PST" | "FUT" if word.token.sym == "day":
            return deictic_day(word)
        case "PST" | "FUT":
            tense = Tense(semtag, word.tokens)
            return Dependent(lambda box, it, _: locate(word.discourse, box, it.role or it, tense))
        case "ALT" if word.token.sym in PRONOUN_SENSES:
            return differing(word, definite(word, own_noun(word)))
        case _ if semtag not in NOUNS:
            return NO_DEPENDENT
        case _ if role == "Equal" or (semtag in DATE_ROLES and not role):
            return describing(own_noun(word))
    return by_role(word, role or "Theme", own_phrase(word))


def _title(word: Word) -> Dependent:
    def link(box: Box, referent: Referent, _: Referent) -> None:
        title = word.instance(box, word.sense("n"))
        word.relate(box, word.role("Title"), referent, title)
        if referent.box and word.role("Title") in ("Title", "Role"):
            referent.role = referent.role or title

    return Dependent(link)


def _attribute(word: Word, given: Arguments, *more: Dependent) -> Dependent:
    semtag, roles = word.token.sem, word.token.rol
    verbal = semtag in EVENTS
    role = (
        roles[-1] if roles else "Theme" if verbal else "Colour" if semtag == "COL" else "Attribute"
    )
    own_role = roles[0] if len(roles) > 1 else "Value"
    dependents = [*(as_dependent(word, own_role, *it) for it in word.own(given)), *more]

    def link(box: Box, referent: Referent, _: Referent) -> None:
        state = word.instance(box, word.sense("v" if verbal else "a"), "e" if verbal else "s")
        if verbal or role not in ("Attribute", "Colour"):
            word.relate(box, role, state, referent)
        elif semtag == "IST" or dependents:
            word.relate(box, f"{role}Of", state, referent)
        else:
            word.relate(box, role, referent, state)
        if semtag == "DEG" and not dependents:
            word.relate(box, "Value", state, constant("+"))
        elif semtag == "MOR" or (semtag == "TOP" and role == "Attribute"):
            grade = word.instance(box, "more.r.01" if semtag == "MOR" else "most.r.01", "s")
            word.relate(box, "Degree", state, grade)
        for dependent in dependents:
            dependent.attach(box, state)

    return Dependent(link)


def relative(word: Word, given: Arguments) -> Dependent:
    """A clause with a gap for the head, or for what the head owns; or an adjective phrase."""
    semtag = word.token.sem
    slot, meaning = next(it for it in word.own(given) if kind(it[0]) == "s")
    owned = word.own_of_kind(given, "n") if semtag == "HAS" else None
    grades = (degree(word),) if semtag in _GRADES else ()

    def link(box: Box, referent: Referent, _: Referent) -> None:
        gap = known(referent)
        if owned:
            gap = indefinite(word, modified(owned, possession(word, gap)))
        adjunct = by_role(word, word.role("Theme"), gap)
        frame = Frame(None, grades if isinstance(slot, Functor) else (adjunct,))
        if semtag == "NOT":
            box = word.open(box, NEGATION)
        saturate(slot, meaning, gap, adjunct)(box, frame)

    # A finite clause presupposes its time, and a clause with no feature counts as finite.
    return Dependent(link, anchored=head(slot).feature in ("dcl", ""))


def noun_modifier(word: Word, given: Arguments) -> Noun:
    """Given a relational noun, as in `a good driver`, it modifies the role and not the person."""
    shape, semtag = word.shape, word.token.sem
    assert shape.core is not None
    fill = shape.fills[0] if shape.wanted == (PP,) else None
    if fill is not None and semtag == "TOP" and word.role() == "Stimulus":
        favoured: Noun = given[shape.core](_attribute(word, given, given[fill]))
        return favoured
    dependent = modification(word, given)
    if shape.wanted == (PP,) and not shape.own:
        core: Noun = given[shape.core](
            dependent if fill is None else together(dependent, given[fill])
        )
        return core
    core = word.core(given)
    if semtag == "ALT" and len(shape.slots) == 1:
        return other(word, core)
    if word.role() == "Similar" and not shape.own:
        return modified(own_noun(word), by_role(word, "Similar", indefinite(word, core)))
    if semtag == "NOT" and not shape.own:
        return Noun(lambda box, referent: core.describe(word.open(box, NEGATION), referent))
    return modified(core, dependent)


def bound(word: Word, given: Arguments) -> Noun:
    """What modifies a number or an adjective: `about six`, `more than three`, `not real`."""
    shape, semtag = word.shape, word.token.sem
    assert shape.core is not None
    number: Noun = given[shape.core](NO_NOUN)

    def link(box: Box, referent: Referent, _: Referent) -> None:
        if semtag == "NOT":
            number.describe(word.open(box, NEGATION), referent)
            return
        amount, limit = word.instance(box, QUANTITY), word.instance(box, QUANTITY)
        terms = (limit, amount) if semtag in ("MOR", "BOT") else (amount, limit)
        word.relate(box, BOUNDS[semtag], *terms)
        word.relate(box, "Quantity", referent, amount)
        number.describe(box, limit)

    return modified(given[shape.fills[0] or 0], Dependent(link))
