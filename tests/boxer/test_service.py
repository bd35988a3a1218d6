from dataclasses import replace

import pytest

from boxer.notation import boxed, category, document
from parabox_boxer import BoxerService, lambda_terms
from parabox_core.derivation import Derivation, Rule, leaf
from parabox_core.document import Document, Sentence
from parabox_core.equality import same_drs
from parabox_core.errors import Failure
from parabox_core.limits import MAX_SENTENCE_TOKENS


def derived(text, derivation):
    source = document(text)
    return replace(source, sentences=(Sentence(source.tokens, derivation),))


def joined(rule, result, *children):
    parts = tuple(leaf(category(it)) if isinstance(it, str) else it for it in children)
    return Derivation(Rule(rule), category(result), parts)


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        (document("I hums // I hums|XYZ|VP"), "input", "sentence 2: 'hums' has the unknown semtag"),
        (document("I the hums"), "input", "no rule joins the categories of 'I the hums'"),
        (document("I hums|ENS|VP|hum.v.01|Hummer"), "input", "'hums' gives an ill-formed DRS"),
        (document("I hums|ENS|VP|hum|Agent"), "input", "'hums' has 'hum' for a sense"),
        (document("it|NIL|np is|NIL|VP"), "input", "no clauses"),
        (derived("I hums", joined("fa", "s:dcl", "np", "VP")), "input", "'fa' does not make s:dcl"),
        (derived("I hums .", joined("ba", "s:dcl", "np", "VP")), "input", "2 leaves for 3 tokens"),
        (Document("empty", "en", ""), "input", "no tokens"),
        (document("I hums" + " ." * MAX_SENTENCE_TOKENS), "limit", "more than 250 tokens"),
    ],
)
def test_a_bad_document_fails_alone_and_names_the_cause(source, code, words):
    failure, neighbour = BoxerService().box([source, document("I hums")])
    assert isinstance(failure, Failure)
    assert failure.code == code
    assert words in failure.message
    assert neighbour.drs.clauses


def test_a_given_derivation_decides_the_attachment():
    text = r"I mended a otter by|REL|(np\np)/np|Location a kite and|GRP|conj a kite"
    thing = joined("fa", "np", "np/n", "n")
    by_kite = joined("ba", "np", thing, joined("fa", r"np\np", r"(np\np)/np", thing))
    both = joined("ba", "np", by_kite, joined("conj", r"np\np", "conj", thing))
    high = joined("ba", "s:dcl", "np", joined("fa", "VP", "VP/np", both))
    result = boxed(derived(text, high))
    assert result.document.sentences[0].derivation == high
    assert not same_drs(result.drs, boxed(text).drs)


def test_every_clause_knows_its_tokens():
    result = boxed("hum . // Ada did not mend a kite")
    forms = [token.form for token in result.document.tokens]
    sources = {it.operator: [forms[index] for index in it.tokens] for it in result.drs.clauses}
    assert all(clause.tokens for clause in result.drs.clauses)
    assert (sources["NEGATION"], sources["TPR"], sources["Patient"]) == (["not"], ["did"], ["mend"])


@pytest.mark.parametrize(
    ("text", "operator", "count"),
    [
        ("I hums" + " by|REL|ADV/np|Location a kite" * 80, "Location", 80),
        ("I mended otter" + " ,|NIL|, otter" * 120, "Sub", 121),
        ("I mended a kite ,|NIL|, and|COO|conj " * 40 + "I hums", "CONTINUATION", 40),
        ("I says|ENS|VP/s:dcl|say.v.01|Topic,Agent " * 120 + "I hums", "ATTRIBUTION", 120),
        (" // ".join(["Ada mended a kite", "she mended it"] * 300), "Name", 1),
    ],
    ids=["adjuncts", "list", "clauses", "attitudes", "sentences"],
)
def test_long_texts(text, operator, count):
    assert sum(clause.operator == operator for clause in boxed(text).drs.clauses) == count


def test_coordination_that_would_multiply_is_refused():
    choice = "a kite or|DIS|conj a otter"
    (failure,) = BoxerService().box([document("I hums" + f" by|REL|ADV/np|Location {choice}" * 20)])
    assert failure.code == "limit"


def test_lambda_terms():
    assert lambda_terms(document("every otter did not hum .")) == [
        "λv1.λk.[ | NEGATION[x1 | v1(x1), NEGATION[ | k(x1)]]]",
        "λx.[ | otter.n.01(x)]",
        'λv1.λv2.[x1 e1 t1 | v2(x1), v1(e1, x1), TPR(t1, "now"), time.n.08(t1), Time(e1, t1)]',
        "λv1.λv2.[x1 | v2(x1), NEGATION[e1 | v1(e1, x1)]]",
        "λv1.[x1 e1 | v1(x1), hum.v.01(e1), Agent(e1, x1)]",
        "",
    ]
    assert lambda_terms(document("the")) == ["λv1.λk.[ | ∂[x1 | v1(x1)], k(x1)]"]
