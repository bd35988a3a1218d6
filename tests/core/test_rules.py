import pytest

from parabox_core.category import parse_category
from parabox_core.derivation import Derivation, Rule, leaf
from parabox_core.errors import ParaboxError
from parabox_core.rules import (
    BINARY_RULES,
    check_derivation,
    combinations,
    is_licensed,
    type_changes,
)
from parabox_core.semtags import CLASS_OF, MEANINGS

BINARY = r"""
fa    np/n                    n                        np
fa    np\n                    n                        -
fa    s:em/s:dcl              s:q                      -
fa    s/s                     s:q                      s:q
fa    s:dcl/s:dcl             s                        s:dcl
fa    (s\s)/s:dcl             s:dcl                    s\s
ba    np:thr                  s:dcl\np                 s:dcl
ba    np:expl                 s:dcl\np:thr             -
ba    s:ng\np                 (s\np)\(s\np)            s:ng\np
ba    s:pt\np                 (s:X\np)\(s:X\np)        s:pt\np
ba    (s:b\np)/np             (s\np)\((s\np)/np)       s:b\np
fc    (s:dcl\np)/(s:b\np)     (s:b\np)/np              (s:dcl\np)/np
fc    s:dcl/s:dcl             s/s                      s:dcl/s:dcl
fc    s/s                     s\np                     -
bc    s:dcl\np                s\s                      s:dcl\np
fxc   (s\np)/(s\np)           (s:pt\np)\np             (s:pt\np)\np
bxc   (s:dcl\np)/(s:b\np)     (s\np)\(s\np)            (s:dcl\np)/(s:b\np)
bxc   s:dcl\np                (s\np)\(s\np)            -
gfc   (s:dcl\np)/(s:b\np)     ((s:b\np)/pp)/np         ((s:dcl\np)/pp)/np
gfc   (s:dcl\np)/(s:b\np)     (s:b\np)/np              -
gfc   s/s                     (((s/np)/np)/np)/np      -
gfxc  (s\np)/(s\np)           ((s:b\np)\np)\pp         ((s:b\np)\np)\pp
gbc   (s:dcl\np)\np           s\s                      (s:dcl\np)\np
gbxc  (s:q/(s:b\np))/np       s\s                      (s:q/(s:b\np))/np
conj  conj                    s:dcl\np                 (s:dcl\np)\(s:dcl\np)
conj  ,                       np                       np\np
conj  conj                    .                        -
conj  .                       np                       -
lp    lrb                     np                       np
rp    s:dcl                   .                        s:dcl
rp    s:dcl                   pr                       -
"""


@pytest.mark.parametrize("row", BINARY.strip().splitlines())
def test_binary_rules(row):
    rule, left, right, expected = row.split()
    made = BINARY_RULES[Rule(rule)](parse_category(left), parse_category(right))
    assert str(made or "-") == expected


@pytest.mark.parametrize("row", BINARY.strip().splitlines())
def test_combinations_miss_no_rule(row):
    left, right = map(parse_category, row.split()[1:3])
    found = {it.rule for it in combinations(left, right) if not (it.raised_left or it.raised_right)}
    assert found == {rule for rule, combine in BINARY_RULES.items() if combine(left, right)}


@pytest.mark.parametrize(
    ("left", "right", "made"),
    [
        ("np", r"(s:dcl\np)/np", "s:dcl/np"),
        (r"(s:dcl/np)\pp", "np", r"s:dcl\pp"),
        ("np", r"((s:b\np)\np)\pp", r"(s:b\np)\pp"),
        (r"(s:dcl\np)/(s:b\np)", "np", r"(s:dcl\np)/((s:b\np)\np)"),
    ],
)
def test_type_raising_lets_neighbours_compose(left, right, made):
    categories = [parse_category(left), parse_category(right)]
    found = [it for it in combinations(*categories) if it.category is parse_category(made)]
    assert found
    for combination in found:
        assert combination.raised_left or combination.raised_right
        check_derivation(combination.join(*map(leaf, categories)), categories)


@pytest.mark.parametrize(
    ("rule", "made", "source", "licensed"),
    [
        ("lx", "np", "n", True),
        ("lx", "n", "np", False),
        ("lx", r"n\n", r"s:pss\np", True),
        ("lx", r"n\n", r"s:dcl\np", False),
        ("lx", r"s:X/(s:X\np)", "np", True),
        ("ftr", r"s/(s\np)", "np", True),
        ("ftr", r"s\(s/np)", "np", False),
        ("btr", r"s\(s/pp)", "np", False),
        ("t", "np", "np", False),
    ],
)
def test_unary_rules(rule, made, source, licensed):
    assert is_licensed(Rule(rule), parse_category(made), parse_category(source)) is licensed


def test_type_changes_do_not_chain_for_ever():
    for source in ("n", r"s:ng\np", r"s:to\np", "s:dcl/np"):
        assert not any(map(type_changes, type_changes(parse_category(source))))


def test_a_derivation_must_have_the_tokens_categories():
    n, np = parse_category("n"), parse_category("np")
    with pytest.raises(ParaboxError, match="token 1 is np, but its derivation has n"):
        check_derivation(Derivation(Rule.TYPE_CHANGE, np, (leaf(n),)), [np])


def test_each_semtag_has_one_class():
    assert len(CLASS_OF) == sum(map(len, MEANINGS.values()))
