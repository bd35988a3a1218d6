"""Batches of core values as the tables that proto/parabox_proto/v1/document.proto describes.

A column's layout follows from its Python type, so no field is named here. Each step handles a
whole column with `map` and `zip`, which keeps the work for each token out of the interpreter.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import is_dataclass
from enum import Enum
from itertools import accumulate, chain, compress, repeat
from operator import attrgetter, is_not, not_
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeAlias, Union, get_args, get_origin, get_type_hints

from google.protobuf.descriptor import Descriptor
from google.protobuf.message import Message

from parabox_core.category import Category, parse_category
from parabox_core.derivation import Derivation, Rule
from parabox_core.errors import Failure

Values: TypeAlias = Sequence[Any]
Fields: TypeAlias = dict[str, Any]
"""The keyword arguments that build a message."""


class Column(NamedTuple):
    """Writes values to some fields of a message, and reads them back or raises ValueError."""

    write: Callable[[Values], Fields]
    read: Callable[[Message], Values]


def column(hint: Any, name: str, message: Descriptor) -> Column:
    """The column that keeps values of the type `hint` in the field `name` of `message`."""
    parts = get_args(hint)
    if hint == Category:
        return _mapped(name, attrgetter("text"), parse_category)
    if get_origin(hint) in (Union, UnionType):
        if Failure in parts:
            return _answers(column(parts[0], name, message), column(Failure, "failures", message))
        if NoneType in parts:
            present = Union[parts[:-1]]  # type: ignore[valid-type]  # noqa: UP007
            return _optional(column(present, name, message), f"has_{name}")
    if parts[1:] == (...,):
        return _lists(column(parts[0], name, message), f"{name}_count")
    field = message.fields_by_name[name]
    if field.enum_type and issubclass(hint, Enum):
        prefix, values = field.enum_type.name.upper(), field.enum_type.values_by_name
        numbers = {member: values[f"{prefix}_{member.name}"].number for member in hint}
        members = {number: member for member, number in numbers.items()}
        return _mapped(name, numbers.__getitem__, members.__getitem__)
    if field.message_type:
        layout = _forest if hint is Derivation else _records
        return _nested(layout(hint, field.message_type), name)
    return Column(lambda values: {name: values}, lambda table: getattr(table, name)[:])


def _mapped(name: str, to_wire: Callable[[Any], Any], from_wire: Callable[[Any], Any]) -> Column:
    def read(table: Message) -> Values:
        try:
            return list(map(from_wire, getattr(table, name)[:]))
        except KeyError as error:
            raise ValueError(f"{name} has the unknown value {error}") from None

    return Column(lambda values: {name: list(map(to_wire, values))}, read)


def _nested(inner: Column, name: str) -> Column:
    return Column(
        lambda values: {name: inner.write(values)} if values else {},
        lambda table: inner.read(getattr(table, name)) if table.HasField(name) else (),
    )


def _lists(inner: Column, counts: str) -> Column:
    def write(lists: Values) -> Fields:
        return {counts: list(map(len, lists)), **inner.write(list(chain.from_iterable(lists)))}

    return Column(write, lambda table: _split(inner.read(table), getattr(table, counts)[:]))


def _split(values: Values, counts: Iterable[int]) -> Values:
    bounds = [0, *accumulate(counts)]
    if bounds[-1] != len(values):
        raise ValueError("the counts do not add up to the number of values")
    return list(map(tuple(values).__getitem__, map(slice, bounds, bounds[1:])))


def _optional(inner: Column, flags: str) -> Column:
    def write(values: Values) -> Fields:
        present = list(map(is_not, values, repeat(None)))
        return {flags: present, **inner.write(list(compress(values, present)))}

    def read(table: Message) -> Values:
        present = getattr(table, flags)[:]
        return _merge(present, inner.read(table), [None] * present.count(False))

    return Column(write, read)


def _answers(answers: Column, failures: Column) -> Column:
    def write(values: Values) -> Fields:
        failed = list(map(isinstance, values, repeat(Failure)))
        good, bad = list(compress(values, map(not_, failed))), list(compress(values, failed))
        return {"failed": failed, **answers.write(good), **failures.write(bad)}

    def read(table: Any) -> Values:
        return _merge(table.failed[:], failures.read(table), answers.read(table))

    return Column(write, read)


def _merge(flags: list[bool], flagged: Values, others: Values) -> Values:
    if (flags.count(True), flags.count(False)) != (len(flagged), len(others)):
        raise ValueError("the flags do not agree with the number of values")
    if not flagged or not others:
        return flagged or others
    sources = (iter(others), iter(flagged))
    return list(map(next, map(sources.__getitem__, flags)))


def _records(hint: Any, message: Descriptor) -> Column:
    """A dataclass or a tuple. After the first column, one that holds only defaults is left out."""
    if get_origin(hint) is tuple:
        hints = dict(zip(message.fields_by_name, get_args(hint), strict=True))
        kind: Any = tuple
        defaults = [inspect.Parameter.empty] * len(hints)
    else:
        hints, kind = get_type_hints(hint), hint
        parameters = list(inspect.signature(hint).parameters.values())
        defaults = [inspect.Parameter.empty, *(each.default for each in parameters[1:])]
    columns = [column(hints[name], name, message) for name in hints]
    is_tuple = not is_dataclass(hint)

    def write(rows: Values) -> Fields:
        by_column: Iterable[Values]
        if is_tuple:
            by_column = zip(*rows, strict=True)
        else:
            by_column = [list(map(attrgetter(name), rows)) for name in hints]
        fields: Fields = {}
        for each, values, default in zip(columns, by_column, defaults, strict=True):
            if values[0] != default or values.count(default) < len(values):
                fields |= each.write(values)
        return fields

    def read(table: Message) -> Values:
        by_column = [each.read(table) for each in columns]
        size = len(by_column[0])
        for index, default in enumerate(defaults):
            if not by_column[index] and default is not inspect.Parameter.empty:
                by_column[index] = [default] * size
            elif len(by_column[index]) != size:
                raise ValueError(f"the columns of {message.name} differ in length")
        return _tuples(kind, *by_column) if is_tuple else list(map(kind, *by_column))

    return Column(write, read)


def _tuples(kind: Any, *by_column: Values) -> Values:
    return list(map(tuple.__new__, repeat(kind), zip(*by_column, strict=True)))


def _forest(kind: type[Derivation], message: Descriptor) -> Column:
    """Trees, a level at a time, so that nothing recurses however deep they are."""
    rules, categories = column(Rule, "rule", message), column(Category, "category", message)

    def write(level: Values) -> Fields:
        nodes: list[Derivation] = []
        while level:
            nodes += level
            level = list(chain.from_iterable(map(attrgetter("children"), level)))
        rule, category, children = zip(*nodes, strict=True)
        counts = list(map(len, children))
        return {**rules.write(rule), **categories.write(category), "children_count": counts}

    def read(table: Any) -> Values:
        rule, category, counts = rules.read(table), categories.read(table), table.children_count[:]
        levels, start, size = [], 0, len(counts) - sum(counts)
        while size > 0:
            levels.append(slice(start, start + size))
            start, size = start + size, sum(counts[levels[-1]])
        if not start == len(counts) == len(rule) == len(category):
            raise ValueError("the nodes of the derivations do not form trees")
        nodes: Values = ()
        for level in reversed(levels):
            nodes = _tuples(kind, rule[level], category[level], _split(nodes, counts[level]))
        return nodes

    return Column(write, read)
