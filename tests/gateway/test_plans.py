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
