"""The operators and roles that a DRS may use: those of PMB release 4, and the older NOT or IMP."""

import re
from enum import Enum, auto

from parabox_core.drs import Clause


class Kind(Enum):
    """What a clause does. `b` is a box, `x` a referent, and `t` a referent or a constant."""

    REFERENT = auto()
    """b REF x"""
    CONCEPT = auto()
    """b dog "n.01" x"""
    ROLE = auto()
    """b Agent t t"""
    COMPARISON = auto()
    """b EQU t t"""
    SCOPE = auto()
    """b NEGATION b"""
    RELATION = auto()
    """b CONTINUATION b"""
    PRESUPPOSITION = auto()
    """b PRESUPPOSITION b"""
    CONNECTIVE = auto()
    """b IMP b b"""
    PROPOSITION = auto()
    """b Proposition x b"""


_OPERATORS = {
    Kind.REFERENT: "REF",
    Kind.SCOPE: "NEGATION POSSIBILITY NECESSITY NOT POS NEC",
    Kind.PRESUPPOSITION: "PRESUPPOSITION",
    Kind.CONNECTIVE: "IMP DIS DUP",
    Kind.PROPOSITION: "PRP Proposition",
    Kind.RELATION: """
        ALTERNATION ATTRIBUTION BACKGROUND COMMENTARY CONDITION CONSEQUENCE CONTINUATION CONTRAST
        ELABORATION EXPLANATION INSTANCE NARRATION PARALLEL PRECONDITION RESULT SOURCE TOPIC
    """,
    Kind.COMPARISON: "APX EQU LEQ LES NEQ STI STO SXN SXP SXY SY1 SY2 SZN SZP TAB TIN TPR",
    Kind.ROLE: """
        Affector Agent Asset Attribute Bearer Beneficiary Cause Causer ClockTime Co-Agent
        Co-Patient Co-Theme Colour Consumer Content Context Creator DayOfMonth DayOfWeek Decade
        Degree Destination Duration Equal Experiencer Extent Finish Frequency Goal Instance
        Instrument Location MadeOf Manner Material Measure MonthOfYear Name Of Operand Order Owner
        Part Participant Path Patient Pivot Player Precondition Product Quantity Recipient Result
        Role Source Start Stimulus Sub Theme Time Title Topic Unit User Value YearOfCentury
    """,
}
KINDS = {operator: kind for kind, names in _OPERATORS.items() for operator in names.split()}
KINDS |= {f"{role}Of": Kind.ROLE for role in _OPERATORS[Kind.ROLE].split() if role[-2:] != "Of"}

SYMMETRIC = frozenset({"EQU", "NEQ", "APX"})

_SENSE = re.compile(r'"[nvasr]\.\d\d+"')


def kind_of(clause: Clause) -> Kind | None:
    """The kind of a clause, or None if the signature does not know its operator."""
    if len(clause.arguments) == 2 and _SENSE.fullmatch(clause.arguments[0]):
        return Kind.CONCEPT
    return KINDS.get(clause.operator)


def without_inverse(operator: str, terms: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """`PartOf x y` as `Part y x`, and any other clause as it is."""
    if len(operator) > 2 and operator.endswith("Of") and operator[0].isupper():
        return operator[:-2], terms[::-1]
    return operator, terms


def synset(concept: Clause) -> str:
    """The WordNet name of a concept clause, such as `dog.n.01`."""
    return f"{concept.operator}.{concept.arguments[0][1:-1]}"
