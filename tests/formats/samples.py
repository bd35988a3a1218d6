"""Small documents and DRSs, and strategies that make awkward ones."""

import random
import unicodedata

from hypothesis import strategies as st

from parabox_core.category import parse_category
from parabox_core.derivation import Derivation, Rule, leaf
from parabox_core.document import Document, Sentence, Token
from parabox_core.drs import Clause, Drs, is_constant
from parabox_core.formats import parse_documents
from parabox_core.formats.clf import read_clause
from parabox_core.formats.spelling import word
from parabox_core.result import Result, Status


def conll(text):
    """CoNLL whose rows are typed here with spaces, with the tabs of a real file."""
    lines = [line.strip() for line in text.strip().splitlines()]
    return "".join((line if line[:2] == "# " else "\t".join(line.split())) + "\n" for line in lines)


def drs(text):
    return Drs(tuple(read_clause(clause.strip()) for clause in text.split(";") if clause.strip()))


def boxed(clauses, document=None):
    return Result(document or Document("d", "en", ""), Status.BOXED, drs=drs(clauses))


def only(text, name="sample"):
    (document,) = parse_documents(text, name)
    return document


OTTERS = conll(r"""
    # newdoc id = otters
    # raw sent = Sea otters float.
    Sea~otters Sea~otters sea~otter CON n sea_otter.n.01 []
    float float float ENS s:dcl\np float.v.01 [Theme]
    . . . NIL . O []

    # newdoc id = wren
    # raw sent = Wren didn't wave.
    Wren Wren wren PER n female.n.02 []
    did did do PST (s:dcl\np)/(s:b\np) O []
    n't n't not NOT (s\np)\(s\np) O []
    wave wave wave EXS s:b\np wave.v.01 [Agent]
    . . . NIL . O []

    # raw sent = She left.
    She She female PRO np female.n.02 []
    left left leave EPS s:dcl\np leave.v.01 [Theme]
    . . . NIL . O []
""")

NOT_WAVING = """
    b1 REF x1; b1 Name x1 "wren"; b1 female "n.02" x1; b1 PRESUPPOSITION b2;
    b2 REF t1; b2 time "n.08" t1; b2 TPR t1 "now"; b2 NEGATION b3;
    b3 REF e1; b3 wave "v.01" e1; b3 Agent e1 x1; b3 Time e1 t1
"""

_SYNTAX = r"""# % %%% | ~ ~~ " ' '' \ \' , . ( [ ] [] = O ø :: <b> &amp; ccg(1, from:9 -1"""
_UNICODE = ["é", "e\u0301", "猫", "🦦", "a b", "a\xa0b", "a\u2028b", "\x1b[0m", "#\t#", "\ufeff"]
ODD_WORDS = _SYNTAX.split() + _UNICODE
CATEGORIES = [*map(parse_category, ["n", "np", r"s:dcl\np", r"(s\np)/(s\np)", ".", ",", "conj"])]

_words = st.sampled_from(ODD_WORDS) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=4
)
_values = _words.map(word).map(lambda value: unicodedata.normalize("NFC", value)).filter("O".__ne__)
_gaps = st.sampled_from(["", " ", " ", " ", "  ", "\n", "\r\n", "\t", "\xa0", "-"])
ids = st.sampled_from(
    ["p98/d7654", "a b", " x", "../up", '"q"', "two\nlines", "文", "#", "a::b", "it's"]
)


@st.composite
def _derivations(draw, tokens):
    if len(tokens) == 1:
        node = leaf(tokens[0].cat)
        changes = draw(st.booleans())
        return Derivation(Rule.TYPE_CHANGE, CATEGORIES[1], (node,)) if changes else node
    cut = draw(st.integers(1, len(tokens) - 1))
    children = draw(_derivations(tokens[:cut])), draw(_derivations(tokens[cut:]))
    rule = draw(
        st.sampled_from([Rule.FORWARD_APPLICATION, Rule.CONJUNCTION, Rule.LEFT_PUNCTUATION])
    )
    return Derivation(rule, draw(st.sampled_from(CATEGORIES)), children)


@st.composite
def documents(draw):
    text, sentences = draw(_gaps), []
    for _ in range(draw(st.integers(1, 3))):
        tokens = []
        for surface in draw(st.lists(_words | st.just(""), min_size=1, max_size=4)):
            token = Token(
                word(surface) or "ø",
                len(text),
                len(text) + len(surface),
                sym=draw(_values | st.just("")),
                sem=draw(st.sampled_from(["", "CON", "NIL"])),
                cat=draw(st.sampled_from(CATEGORIES)),
                sns=draw(st.sampled_from(["", "otter.n.01"])),
                rol=draw(st.sampled_from([(), ("Theme",), ("Co-Theme", "Agent")])),
                antecedent=draw(st.none() | st.just((0, len(text)))),
            )
            tokens.append(token)
            text += surface + draw(_gaps)
        sentences.append(Sentence(tuple(tokens), draw(st.none() | _derivations(tokens))))
    language = draw(st.sampled_from(["en", "de", "ja"]))
    return Document(
        draw(ids), language, text, tuple(sentences), draw(st.booleans()), draw(st.booleans())
    )


def tangled_drss(variables=4, size=7):
    """Clauses with so few shapes that many variables look alike. Most are ill formed."""
    boxes = st.sampled_from(["b1", "b2"])
    referents = st.sampled_from([f"x{number}" for number in range(variables)])
    terms = referents | referents | st.just('"now"')
    bodies = (
        st.tuples(st.sampled_from(["Part", "PartOf", "EQU"]), st.tuples(terms, terms))
        | st.tuples(st.just("otter"), st.tuples(st.just('"n.01"'), referents))
        | st.tuples(st.just("REF"), st.tuples(referents))
        | st.tuples(st.sampled_from(["NEGATION", "PRESUPPOSITION"]), st.tuples(boxes))
    )
    clauses = st.builds(lambda box, body: Clause(box, *body), boxes, bodies)
    return st.lists(clauses, max_size=size).map(lambda drawn: Drs(tuple(drawn)))


@st.composite
def sound_drss(draw):
    """Well-formed DRSs with no presuppositions and one concept a referent, which SBN can hold."""
    clauses, visible = [], {"b0": []}
    for number in range(draw(st.integers(1, 4))):
        box = f"b{number}"
        if number:
            outer = draw(st.sampled_from(sorted(visible)))
            operator = draw(st.sampled_from(["NEGATION", "POSSIBILITY", "CONTRAST", "NECESSITY"]))
            clauses.append(Clause(outer, operator, (box,)))
            visible[box] = list(visible[outer])
        for referent in (f"x{number}{n}" for n in range(draw(st.integers(1, 3)))):
            visible[box].append(referent)
            name = draw(st.sampled_from(["otter", "bull's_eye", "café", "%", "a.m."]))
            constant = draw(_values.map(lambda value: f'"{value.lower()}"'))
            clauses += [
                Clause(box, "REF", (referent,)),
                Clause(box, name, ('"n.01"', referent)),
                Clause(box, draw(st.sampled_from(["Name", "Value", "EQU"])), (referent, constant)),
                Clause(box, "Theme", (referent, draw(st.sampled_from(visible[box])))),
            ]
    return Drs(tuple(clauses))


def disguised(original, seed):
    """The same DRS with other variable names, and its clauses in another order."""
    generator = random.Random(seed)
    terms = {term for c in original.clauses for term in (c.box, *c.arguments)}
    variables = sorted(term for term in terms if not is_constant(term))
    numbers = generator.sample(range(len(variables)), len(variables))
    names = {variable: f"v{number}" for variable, number in zip(variables, numbers, strict=True)}
    clauses = [
        Clause(names[c.box], c.operator, tuple(names.get(term, term) for term in c.arguments))
        for c in original.clauses
    ]
    generator.shuffle(clauses)
    return Drs(tuple(clauses))


def story(sentences):
    """The DRS of a text that says the same thing again and again."""
    clauses = [f"b{n} CONTINUATION b{n + 1}" for n in range(sentences - 1)]
    for n in range(sentences):
        clauses += [f"p{n} REF x{n}", f'p{n} otter "n.01" x{n}', f"p{n} PRESUPPOSITION b{n}"]
        clauses += [f"b{n} REF e{n}", f'b{n} float "v.01" e{n}', f"b{n} Theme e{n} x{n}"]
    return drs(";".join(clauses))
