"""Lets one document's logic be written straight through, while stages are called in batches.

A plan is a generator that yields the calls it needs and is sent their answers. `together` makes
one plan of many, and `run` gathers each round's calls into one batch per stage.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from parabox_core.memory import rare_collections

T = TypeVar("T")
Request = TypeVar("Request")

Method: TypeAlias = Callable[[Sequence[Any]], list[Any]]
Call: TypeAlias = tuple[Method, Any]
Plan: TypeAlias = Generator[list[Call], list[Any], T]


def ask(method: Callable[[Sequence[Request]], list[T]], request: Request) -> Plan[T]:
    """The answer of a stage's batch method to one request."""
    answers: list[T] = yield [(method, request)]
    return answers[0]


def together(plans: Iterable[Plan[T]]) -> Plan[list[T]]:
    """The outcomes of plans that advance side by side."""
    outcomes: dict[int, T] = {}
    ready: list[tuple[int, Plan[T], Any]] = [(n, plan, None) for n, plan in enumerate(plans)]
    while True:
        calls: list[Call] = []
        waiting = []
        for index, plan, answers in ready:
            try:
                wanted = plan.send(answers)
            except StopIteration as end:
                outcomes[index] = end.value
            else:
                waiting.append((index, plan, slice(len(calls), len(calls) + len(wanted))))
                calls += wanted
        if not waiting:
            return [outcomes[index] for index in range(len(outcomes))]
        answers = yield calls
        ready = [(index, plan, answers[share]) for index, plan, share in waiting]


@rare_collections()
def run(plan: Plan[T]) -> T:
    answers: Any = None
    while True:
        try:
            calls = plan.send(answers)
        except StopIteration as end:
            outcome: T = end.value
            return outcome
        batches: dict[Method, list[Any]] = defaultdict(list)
        for method, request in calls:
            batches[method].append(request)
        answered = {method: iter(method(requests)) for method, requests in batches.items()}
        answers = [next(answered[method]) for method, _ in calls]
