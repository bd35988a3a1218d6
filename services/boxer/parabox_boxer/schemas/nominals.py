"""The words whose category ends in `n` or `np`."""

from parabox_boxer.discourse import Box, Referent, constant
from parabox_boxer.meanings import (
    EXPLETIVE,
    NO_DEPENDENT,
    NO_NOUN,
    Dependent,
    Frame,
    Meaning,
    Noun,
    NounPhrase,
    Tense,
    known,
)
from parabox_boxer.schemas.adverbs import degree
from parabox_boxer.schemas.dependents import (
    as_dependent,
    by_role,
    possession,
    preposition,
)
from parabox_boxer.schemas.determiners import (
    bare,
    counted,
    definite,
    determine,
    each_of,
    indefinite,
    negative,
    other,
    own_phrase,
    possessor,
    universal,
    with_dependent,
)
from parabox_boxer.schemas.nouns import (
    DATE_ROLES,
    ENTITY,
    NAME_SENSES,
    QUANTITY,
    count,
    named_place,
    own_noun,
)
from parabox_boxer.schemas.questions import asked_noun
from parabox_boxer.shapes import kind
from parabox_boxer.tense import locate
from parabox_boxer.words import Arguments, Word, saturate
from parabox_core.category import Category, Functor
from parabox_core.semtags import EVENTS

_ADJECTIVES = frozenset({"IST", "SST", "PRI", "DEG", "COL", "MOR", "TOP"})
_BOUNDS = {"APX": "APX", "MOR": "LES", "LES": "LES", "TOP": "LEQ", "BOT": "LEQ"}


def noun(word: Word, given: Arguments) -> Noun:
    """A noun with its complements. Those of a role, as in `friend of Tom`, belong to the role."""
    own = own_noun(word) if word.token.sem != "NIL" else NO_NOUN
    if not given:
        return own
    if word.token.sem == "QUV" and (whole := word.own_of_kind(given, "pp")):
        return _amount_of(word, whole)
    roles = list(word.token.rol)
    dependents = [
        as_dependent(word, roles.pop(0) if roles and kind(slot) != "pp" else "Theme", slot, it)
        for slot, it in word.own(given)
    ]

    def describe(box: Box, referent: Referent) -> None:
        own.describe(box, referent)
        for dependent in dependents:
            dependent.attach(box, referent.role or referent)

    return Noun(describe, own.named, own.sort)


def _amount_of(word: Word, whole: Dependent) -> Noun:
    """`a lot of money` is the money."""

    def describe(box: Box, referent: Referent) -> None:
        amount = word.instance(box, QUANTITY)
        if word.symbol.isdigit():
            word.relate(box, "LES", constant(word.symbol), amount)
        else:
            word.relate(box, "EQU", amount, constant(word.symbol))
        word.relate(box, "Quantity", referent, amount)
        whole.attach(box, referent)

    return Noun(describe)


def modification(word: Word, given: Arguments) -> Dependent:
    """What the word says of the noun or noun phrase that it modifies."""
    semtag = word.token.sem
    own = list(word.own(given))
    if semtag == "HAS" and not own:
        return possession(word, possessor(word))
    if any(kind(slot) == "s" for slot, _ in own):
        return _relative(word, given)
    if semtag in _ADJECTIVES or semtag in EVENTS:
        return _attribute(word, own)
    if semtag == "NOT" and own:
        return by_role(word, "NEQ", as_dependent(word, "", *own[0]).phrase)
    if own and kind(own[0][0]) == "n" and word.role("Equal") == "Equal":
        same = saturate(*own[0])
        return Dependent(lambda box, referent, _: same.describe(box, referent))
    if own:
        return preposition(word, given)
    if semtag in ("QUC", "QUV"):
        return Dependent(lambda box, referent, _: count(word, box, referent))
    if semtag == "ORD":
        return by_role(word, "Order", known(constant(word.symbol)))
    if semtag == "LIT":
        return by_role(word, "Name", known(constant(word.symbol)))
    if semtag == "GPO":
        return by_role(word, word.role("Source"), NounPhrase(lambda b: (b, named_place(word, b))))
    if semtag == "ROL" and word.role("Title") in ("Title", "Role"):
        title = NounPhrase(lambda box: (box, word.instance(box, word.sense("n"))))
        return by_role(word, word.role("Title"), title)
    if semtag in ("PST", "FUT", "NOW"):
        tense = Tense(semtag, word.tokens)
        return Dependent(lambda box, it, _: locate(word.discourse, box, it, tense))
    if semtag in ("CON", "ROL", "UOM", "SCO") or semtag in NAME_SENSES or semtag in DATE_ROLES:
        if word.role("Equal" if semtag in DATE_ROLES else "") == "Equal":
            return Dependent(lambda box, referent, _: own_noun(word).describe(box, referent))
        return by_role(word, word.role("Theme"), own_phrase(word))
    if semtag == "NOT":
        return Dependent(lambda box, referent, _: word.relate(box, "NEQ", referent, referent))
    return NO_DEPENDENT


def _attribute(word: Word, own: list[tuple[Category, Meaning]]) -> Dependent:
    semtag, roles = word.token.sem, word.token.rol
    role = roles[-1] if roles else "Theme" if semtag in EVENTS else "Attribute"
    dependents = [as_dependent(word, word.role("Theme"), *it) for it in own if kind(it[0]) != "pp"]
    dependents += [saturate(*it) for it in own if kind(it[0]) == "pp"]

    def link(box: Box, referent: Referent, _: Referent) -> None:
        if semtag in EVENTS:
            state = word.instance(box, word.sense("v"), "e")
        else:
            state = word.instance(box, word.sense("a"), "s")
        if role in ("Attribute", "Colour") and semtag not in EVENTS:
            if semtag == "IST" or own:
                word.relate(box, f"{role}Of", state, referent)
            else:
                word.relate(box, role, referent, state)
        else:
            word.relate(box, role, state, referent)
        if semtag == "DEG" and not own:
            word.relate(box, "Value", state, constant("+"))
        if semtag == "MOR" or (semtag == "TOP" and role == "Attribute"):
            sense = "more.r.01" if semtag == "MOR" else "most.r.01"
            word.relate(box, "Degree", state, word.instance(box, sense, "s"))
        for dependent in dependents:
            dependent.attach(box, state)

    return Dependent(link)


def _relative(word: Word, given: Arguments) -> Dependent:
    """A clause with a gap for the head, or for what the head owns; or an adjective phrase."""
    slot, meaning = next(it for it in word.own(given) if kind(it[0]) == "s")
    owned = word.own_of_kind(given, "n")

    def link(box: Box, referent: Referent, _: Referent) -> None:
        gap = known(referent)
        if owned:
            gap = indefinite(word, with_dependent(owned, possession(word, gap)))
        frame = Frame()
        if word.token.sem in ("INT", "TOP", "BOT", "MOR", "LES"):
            frame.dependents.append(degree(word))
        adjunct = by_role(word, word.role("Theme"), gap)
        if not isinstance(slot, Functor):
            frame.dependents.append(adjunct)
        saturate(slot, meaning, gap, adjunct)(box, frame)

    return Dependent(link)


def noun_modifier(word: Word, given: Arguments) -> Noun:
    shape = word.shape
    if word.token.sem == "ALT":
        return other(word, word.core(given))
    dependent = modification(word, given)
    if None in shape.fills:
        inner: Noun = word.core(given, pp=dependent)
        return inner
    assert shape.core is not None
    if len(shape.fills) == 1 and (fill := shape.fills[0]) is not None:
        if kind(shape.slots[fill]) == "pp":
            other_pp = given[fill]

            def both(box: Box, head: Referent, _: Referent) -> None:
                dependent.attach(box, head)
                other_pp.attach(box, head)

            inner = given[shape.core](Dependent(both))
            return inner
    core: Noun = word.core(given)
    return with_dependent(core, dependent)


def bound(word: Word, given: Arguments) -> Noun:
    """`about six`, `more than three`, `at most ten`."""
    shape = word.shape
    assert shape.core is not None
    assert shape.fills[0] is not None
    number: Noun = given[shape.core](NO_NOUN)
    counted_noun: Noun = given[shape.fills[0]]
    semtag = word.token.sem

    def describe(box: Box, referent: Referent) -> None:
        amount, limit = word.instance(box, QUANTITY), word.instance(box, QUANTITY)
        terms = (limit, amount) if semtag in ("MOR", "BOT") else (amount, limit)
        word.relate(box, _BOUNDS[semtag], *terms)
        word.relate(box, "Quantity", referent, amount)
        number.describe(box, limit)
        counted_noun.describe(box, referent)

    return Noun(describe)


def determiner(word: Word, given: Arguments) -> NounPhrase:
    slot, meaning = next(it for it in word.own(given) if kind(it[0]) == "n")
    semtag = word.token.sem
    if semtag == "HAS" or semtag in NAME_SENSES:
        owner = word.own_of_kind(given, "np") or possessor(word)
        return _possessed(word, slot, meaning, owner)
    head: Noun = saturate(slot, meaning, pp=word.own_of_kind(given, "pp") or NO_DEPENDENT)
    if semtag == "QUE":
        return indefinite(word, asked_noun(word, head))
    if semtag in ("DEF", "PRX", "MED", "DST", "DIS", "AND", "NOT", "QUC", "QUV", "ALT", "NIL"):
        return determine(word, head)
    return bare(word, with_dependent(head, modification(word, given)))


def _possessed(word: Word, slot: Category, meaning: Meaning, owner: NounPhrase) -> NounPhrase:
    dependent = possession(word, owner)
    if isinstance(slot, Functor):
        return definite(word, saturate(slot, meaning, pp=dependent))
    return definite(word, with_dependent(meaning, dependent))


def genitive(word: Word, given: Arguments) -> NounPhrase:
    """`Tom's`, `mine`: a possessor with no noun."""
    owner = word.core(given) if word.shape.core is not None else possessor(word)
    if word.shape.core is not None and word.shape.own:
        slot, meaning = next(word.own(given))
        if kind(slot) == "n":
            return _possessed(word, slot, meaning, owner)
    sense = word.token.sns or ENTITY if word.shape.core is not None else ENTITY
    thing = with_dependent(
        Noun(lambda box, referent: word.classify(box, referent, sense)), possession(word, owner)
    )
    return definite(word, thing) if word.shape.core is not None else indefinite(word, thing)


def phrase(word: Word, given: Arguments) -> NounPhrase:
    """A pronoun, quantifier, name or gerund, with whatever restricts it."""
    if not given:
        return own_phrase(word)
    semtag = word.token.sem
    if semtag == "NIL":
        return EXPLETIVE
    roles = list(word.token.rol)
    described = own_noun(word)
    if semtag == "QUV":
        described = counted(word, NO_NOUN)
    for slot, meaning in zip(word.shape.slots, given, strict=True):
        if kind(slot) == "s":
            described = with_dependent(described, _relative(word, given))
        else:
            role = roles.pop(0) if roles and kind(slot) != "pp" else "Theme"
            described = with_dependent(described, as_dependent(word, role, slot, meaning))
    if semtag in ("QUC", "QUV", "ALT"):
        return indefinite(word, described)
    return determine(word, described)


def phrase_modifier(word: Word, given: Arguments) -> NounPhrase:
    core: NounPhrase = word.core(given)
    semtag = word.token.sem
    own = list(word.own(given))
    if not own and semtag == "NOT":
        return negative(word, core)
    if not own and semtag == "AND":
        return each_of(word, core, word.role("SubOf"))
    if own and kind(own[0][0]) in ("np", "n") and semtag in ("CON", "UOM"):
        return _operation(word, core, as_dependent(word, "Co-Theme", *own[0]))
    if own and kind(own[0][0]) == "np" and word.role() == "Quantity":
        return _restricted(saturate(*own[0]), by_role(word, "Quantity", core))
    if semtag == "IMP":
        return universal(word, _restricted(core, modification(word, given)))
    return _restricted(core, modification(word, given))


def _restricted(core: NounPhrase, dependent: Dependent) -> NounPhrase:
    def introduce(box: Box) -> tuple[Box, Referent]:
        box, referent = core.introduce(box)
        dependent.attach(box, referent)
        return box, referent

    return NounPhrase(introduce, core.scopal)


def _operation(word: Word, first: NounPhrase, second: Dependent) -> NounPhrase:
    """`eight plus two`, `miles per hour`."""
    result = with_dependent(
        Noun(lambda box, referent: word.classify(box, referent, word.sense("n"))),
        by_role(word, "Theme", first),
    )
    return indefinite(word, with_dependent(result, second))
