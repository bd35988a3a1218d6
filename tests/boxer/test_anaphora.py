from dataclasses import replace

import pytest

from boxer.notation import boxed, document
from parabox_core.document import Sentence

HER = "her|HAS|np/n|Owner|=female"
HIS = "his|HAS|np/n|Owner|=male"
AND = "and|COO|conj"


def antecedents(result):
    text = result.document.text
    return [text[slice(*it.antecedent)] for it in result.document.tokens if it.antecedent]


def with_antecedent(source, pronoun, antecedent):
    tokens = list(source.tokens)
    tokens[pronoun] = tokens[pronoun]._replace(antecedent=tokens[antecedent][1:3])
    return replace(source, sentences=(Sentence(tuple(tokens)),))


def argument(result, role):
    return [it.arguments[1] for it in result.drs.clauses if it.operator == role]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Ada mended {HER} kite", ["Ada"]),
        (f"Ada mended {HIS} kite", []),
        (f"a girl|CON|n|girl.n.01 mended {HER} kite", ["girl"]),
        (f"every boy|CON|n|boy.n.01 mended {HIS} kite", ["boy"]),
        ("Bo mended he", []),
        (f"{HIS} otter mended he", ["his"]),
        (f"Ada mended a kite {AND} Bo mended it", ["kite"]),
        (f"Ada mended no kite {AND} Bo mended it", []),
        ("she hums // Ada is calm", []),
        ("Ada mended Bo // he hums // she is calm", ["Bo", "Ada"]),
    ],
)
def test_chosen_antecedents_are_returned_and_give_the_same_drs(text, expected):
    result = boxed(text)
    assert antecedents(result) == expected
    assert result.document.antecedents_given
    assert boxed(result.document) == result


def test_a_complete_layer_leaves_other_pronouns_unresolved():
    result = boxed(document(f"Ada mended {HER} kite", antecedents_given=True))
    assert argument(result, "Owner") != argument(result, "Agent")


def test_a_given_antecedent_is_used_even_if_it_comes_later():
    source = document(f"{HER} otter mended Ada", antecedents_given=True)
    result = boxed(with_antecedent(source, 0, 3))
    assert argument(result, "Owner") == argument(result, "Patient")


def test_an_inaccessible_antecedent_is_not_bound():
    source = document(f"Ada mended no kite {AND} Bo mended it", antecedents_given=True)
    assert len(set(argument(boxed(with_antecedent(source, 7, 3)), "Patient"))) == 2


def test_a_pronoun_cannot_rest_on_the_phrase_that_holds_it():
    source = document(rf"{HER} otter 's|HAS|(np/n)\np|User kite hums", antecedents_given=True)
    result = boxed(with_antecedent(source, 0, 3))
    assert argument(result, "Owner") != argument(result, "Agent")


def test_a_repeated_name_is_one_referent_that_knows_both_tokens():
    result = boxed("Ada hums // Ada is calm")
    assert [it.tokens for it in result.drs.clauses if it.operator == "Name"] == [(0, 2)]
