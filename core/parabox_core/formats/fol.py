"""The DRS in first-order logic, as a TPTP `fof` axiom.

Every predicate's first argument is a possible world, so that what is only possible, necessary
or believed is not asserted. A presupposition holds globally unless it needs a local referent.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from parabox_core.drs import Clause, Drs, is_constant
from parabox_core.formats import blocks
from parabox_core.formats.scopes import TOP, Embedding, Scopes
from parabox_core.result import Result
from parabox_core.signature import Kind, synset, without_inverse

_OTHER_WORLD = frozenset({"POSSIBILITY", "NECESSITY", "ATTRIBUTION", "SOURCE"})
_NOT_VALUES = frozenset({'"?"', '"+"', '"-"'})
_NOT_PLAIN = re.compile(r"""[^ -~]|['"\\<]""")


def write(result: Result) -> str:
    lines = []
    if result.drs:
        name = f"'{_ascii(result.document.id) or 'drs'}'"
        lines.append(f"fof({name}, axiom,\n    {_Translation(result.drs).formula()}).")
    return blocks.write(result, lines, mark="%")


def _with_conditions_marked(drs: Drs) -> Drs:
    """Give a `CONDITION` box of its own to each antecedent that the PMB leaves in the main box."""
    antecedents = {c.box for c in drs.clauses if c.operator == "CONSEQUENCE"}
    antecedents -= {c.arguments[0] for c in drs.clauses if c.operator == "CONDITION"}
    clauses = [Clause(box, "CONDITION", (f"{box} if",)) for box in sorted(antecedents)]
    for clause in drs.clauses:
        box, operator, arguments, _ = clause
        if operator == "PRESUPPOSITION" and arguments[0] in antecedents:
            clause = clause._replace(arguments=(f"{arguments[0]} if",))
        elif box in antecedents and operator not in ("PRESUPPOSITION", "CONTINUATION"):
            clause = clause._replace(box=f"{box} if")
        clauses.append(clause)
    return Drs(tuple(clauses))


class _Translation:
    def __init__(self, drs: Drs) -> None:
        self.scopes = Scopes(_with_conditions_marked(drs))
        self.variables: dict[str, str] = {}
        self._accommodate_dependent_presuppositions()
        self.embeddings = self.scopes.in_order()
        self.worlds = {TOP: "actual"}
        self.bound: dict[str, list[str]] = defaultdict(list)
        self.conditions: dict[str, list[str]] = defaultdict(list)
        for outer, operator, inner, _ in self.embeddings:
            own = operator in _OTHER_WORLD
            self.worlds[inner] = self._variable(inner) if own else self.worlds[outer]
            if own and operator != "NECESSITY":
                self.bound[outer].append(self.worlds[inner])

    def _accommodate_dependent_presuppositions(self) -> None:
        scopes = self.scopes
        homes = {c.arguments[0]: c.box for kind, c in scopes.conditions if kind is Kind.REFERENT}
        needs = [
            (clause.box, homes[term])
            for _, clause in scopes.conditions
            for term in clause.arguments
            if term in homes and clause.box != homes[term] and clause.box in scopes.presupposers
        ]
        while local := [box for box, home in needs if scopes.host(home) != TOP]:
            needs = [need for need in needs if need[0] not in local]
            for box in local:
                scopes.accommodate(box)

    def formula(self) -> str:
        self._add_conditions()
        inside: dict[str, list[tuple[Embedding, str]]] = defaultdict(list)
        for embedding in reversed(self.embeddings):
            body = self._box(embedding.inner, inside.pop(embedding.inner, [])[::-1])
            inside[embedding.outer].append((embedding, body))
        return self._box(TOP, inside[TOP][::-1])

    def _add_conditions(self) -> None:
        """Each referent is bound in the lowest box that holds all its mentions."""
        mentions: dict[str, list[str]] = defaultdict(list)
        for kind, clause in self.scopes.conditions:
            box = self.scopes.host(clause.box)
            for term in clause.arguments[: 1 if kind is Kind.PROPOSITION else None]:
                if not is_constant(term):
                    mentions[term].append(box)
            if kind is not Kind.REFERENT:
                self.conditions[box].append(self._atom(kind, clause, self.worlds[box]))
        for referent, boxes in mentions.items():
            self.bound[self.scopes.host(self.scopes.common(boxes))].append(self._variable(referent))

    def _box(self, box: str, inside: list[tuple[Embedding, str]]) -> str:
        apart: dict[str, list[str]] = {"CONSEQUENCE": [], "PRECONDITION": [], "ALTERNATION": []}
        parts = self.conditions[box]
        for embedding, body in inside:
            apart.get(embedding.operator, parts).append(self._embedded(embedding, body))
        consequences, preconditions, alternatives = apart.values()
        if len(alternatives) > 1:
            parts.append(_joined("|", alternatives))
        elif alternatives:
            parts = [_joined("|", [_joined("&", parts), *alternatives])]
        body = _joined("&", parts)
        if preconditions:
            body = f"({_joined('&', preconditions)} => {body})"
        if consequences:
            return _quantified("!", self.bound[box], f"({body} => {_joined('&', consequences)})")
        return _quantified("?", self.bound[box], body)

    def _embedded(self, embedding: Embedding, body: str) -> str:
        outer, operator, inner, _ = embedding
        if operator == "NEGATION":
            return f"~ {body}"
        if operator not in _OTHER_WORLD:
            return body
        relation = operator.lower() if operator in ("ATTRIBUTION", "SOURCE") else "accessible"
        access = f"{relation}_world({self.worlds[outer]},{self.worlds[inner]})"
        if operator == "NECESSITY":
            return _quantified("!", [self.worlds[inner]], f"({access} => {body})")
        return f"({access} & {body})"

    def _atom(self, kind: Kind, clause: Clause, world: str) -> str:
        if kind is Kind.CONCEPT:
            return f"'{_ascii(synset(clause))}'({world},{self._term(clause.arguments[1])})"
        if kind is Kind.PROPOSITION:
            content = self.worlds[self.scopes.host(clause.arguments[-1])]
            return f"proposition({world},{self._term(clause.arguments[0])},{content})"
        operator, arguments = without_inverse(clause.operator, clause.arguments)
        terms = [self._term(term) for term in arguments]
        if operator in ("EQU", "NEQ") and _NOT_VALUES.isdisjoint(arguments):
            return f"({terms[0]} {'=' if operator == 'EQU' else '!='} {terms[-1]})"
        name = operator.lower().replace("-", "_")
        predicate = name if re.fullmatch("[a-z][a-z0-9_]*", name) else f"'{_ascii(name)}'"
        return f"{predicate}({','.join([world, *terms])})"

    def _term(self, term: str) -> str:
        return f'"{_ascii(term[1:-1])}"' if is_constant(term) else self._variable(term)

    def _variable(self, name: str) -> str:
        usual = re.fullmatch("[a-z][0-9]*", name)
        return self.variables.setdefault(
            name, name.upper() if usual else f"V_{len(self.variables)}"
        )


def _joined(connective: str, parts: Iterable[str]) -> str:
    parts = list(parts) or ["$true"]
    return parts[0] if len(parts) == 1 else "(" + f" {connective} ".join(parts) + ")"


def _quantified(quantifier: str, variables: list[str], body: str) -> str:
    return f"({quantifier} [{','.join(variables)}] : {body})" if variables else body


def _ascii(text: str) -> str:
    """TPTP is ASCII, so `é` becomes `<e9>`."""
    return _NOT_PLAIN.sub(lambda match: f"<{ord(match[0]):x}>", text)
