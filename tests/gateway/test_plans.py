import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parabox.plans import ask, run, together


def test_calls_of_one_round_are_one_batch_for_each_stage():
    batches = []

    def double(numbers):
        batches.append(list(numbers))
        return [2 * number for number in numbers]

    def until_large(number):
        while number < 8:
            number = yield from ask(double, number)
        return number

    assert run(together(map(until_large, [1, 9, 3]))) == [8, 9, 12]
    assert batches == [[1, 3], [2, 6], [4]]


@given(st.recursive(st.integers(), st.lists, max_leaves=20))
def test_nested_plans_each_get_their_own_answers(tree):
    def negate(numbers):
        return [-number for number in numbers]

    def plan(node):
        return together(map(plan, node)) if isinstance(node, list) else ask(negate, node)

    def expected(node):
        return list(map(expected, node)) if isinstance(node, list) else -node

    assert run(plan(tree)) == expected(tree)


@pytest.fixture
def thresholds():
    before = gc.get_threshold()
    gc.set_threshold(701, 11, 12)
    yield gc.get_threshold()
    gc.set_threshold(*before)


def test_a_run_collects_rarely_and_gives_the_setting_back(thresholds):
    def threshold_after_an_inner_run(_):
        run(ask(list, 0))
        return [gc.get_threshold()[0]]

    assert run(ask(threshold_after_an_inner_run, 0)) > thresholds[0]
    assert gc.get_threshold() == thresholds
    with pytest.raises(ZeroDivisionError):
        run(ask(lambda numbers: [1 / numbers[0]], 0))
    assert gc.get_threshold() == thresholds
