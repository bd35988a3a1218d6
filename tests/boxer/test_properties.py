from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from boxer.notation import boxed, document
from boxer.test_constructions import CASES
from parabox_boxer import BoxerService, lambda_terms
from parabox_core.category import BACKWARD, FORWARD, NP, Functor, S, atom, functor
from parabox_core.chart import parse
from parabox_core.derivation import Derivation, Rule, leaf
from parabox_core.document import Sentence, Token
from parabox_core.equality import same_drs
from parabox_core.errors import Failure
from parabox_core.rules import BINARY_RULES, type_raising
from parabox_core.semtags import SEMTAGS
from parabox_core.wellformed import check

SOURCES = [document(text) for text, _ in CASES.values() if " // " not in text]
TOKENS = [token for source in SOURCES for token in source.tokens]
FORWARD_APPLICATION, BACKWARD_APPLICATION = Rule.FORWARD_APPLICATION, Rule.BACKWARD_APPLICATION


def node(rule, left, right):
    made = BINARY_RULES[rule](left.category, right.category)
    return made and Derivation(rule, made, (left, right))


def respelt(derivation, random):
    """Here and there, trade `f (g x)` for `(f ∘ g) x`, and `x f` for the raised `x`, applied."""
    rule, category, children = derivation
    children = tuple(respelt(child, random) for child in children)
    other = None
    if rule is FORWARD_APPLICATION and children[1].rule is rule:
        composed = node(Rule.FORWARD_COMPOSITION, children[0], children[1].children[0])
        other = composed and node(rule, composed, children[1].children[1])
    elif rule is BACKWARD_APPLICATION and children[0].rule is rule:
        composed = node(Rule.BACKWARD_COMPOSITION, children[0].children[1], children[1])
        other = composed and node(rule, children[0].children[0], composed)
    elif rule is BACKWARD_APPLICATION:
        raised = type_raising(children[0].category, category, FORWARD)
        left = Derivation(Rule.FORWARD_TYPE_RAISING, raised, children[:1])
        other = node(FORWARD_APPLICATION, left, children[1])
    if other and other.category is category and random.random() < 0.7:
        return other
    return Derivation(rule, category, children)


def mirrored(category):
    if not isinstance(category, Functor):
        return category
    slash = BACKWARD if category.slash == FORWARD else FORWARD
    return functor(mirrored(category.result), slash, mirrored(category.argument))


def with_sentence(source, tokens, derivation=None):
    return replace(source, sentences=(Sentence(tuple(tokens), derivation),))


@settings(max_examples=200)
@given(st.sampled_from(SOURCES), st.randoms(use_true_random=True))
def test_equivalent_derivations_give_one_drs(source, random):
    first = boxed(source)
    derivation = respelt(first.document.sentences[0].derivation, random)
    assert same_drs(boxed(with_sentence(source, source.tokens, derivation)).drs, first.drs)


@given(st.data())
def test_a_mirror_image_gives_the_same_drs(data):
    phrases = st.sampled_from(["I", "Ada", "a otter", "the kite", "every otter", "no kite"])
    verb = data.draw(st.sampled_from(["mended", "did not mend", "can mend", "can not mend"]))
    adverb = data.draw(st.sampled_from(["", "yesterday|PST|ADV|=day", "by|REL|ADV/np|Location Bo"]))
    source = document(f"{data.draw(phrases)} {verb} {data.draw(phrases)} {adverb}")
    backwards = [token._replace(cat=mirrored(token.cat)) for token in source.tokens[::-1]]
    assert same_drs(boxed(with_sentence(source, backwards)).drs, boxed(source).drs)


def assert_boxed_or_refused(source):
    (result,) = BoxerService().box([source])
    if isinstance(result, Failure):
        assert result.code != "internal", result.message
    else:
        assert not check(result.drs)
    assert len(lambda_terms(source)) == len(source.tokens)


def relabelled(token, random):
    other = random.choice(TOKENS)
    semtag = random.choice([token.sem, other.sem, random.choice(sorted(SEMTAGS))])
    return token._replace(sem=semtag, sym=other.sym, sns=other.sns, rol=other.rol)


@settings(max_examples=300)
@given(st.sampled_from(SOURCES), st.randoms(use_true_random=True))
def test_any_layers_are_boxed_or_refused(source, random):
    assert_boxed_or_refused(with_sentence(source, [relabelled(it, random) for it in source.tokens]))


CATEGORIES = st.recursive(
    st.sampled_from([S, NP, NP, *map(atom, ("n", "pp", "pr", "conj")), atom("s", "adj")]),
    lambda inner: st.builds(functor, inner, st.just(FORWARD), inner),
    max_leaves=6,
)


@settings(max_examples=500)
@given(CATEGORIES, st.randoms(use_true_random=True))
def test_any_category_is_boxed_or_refused(category, random):
    categories, derivation = [category], leaf(category)
    while isinstance(derivation.category, Functor):
        categories.append(derivation.category.argument)
        derivation = node(FORWARD_APPLICATION, derivation, leaf(categories[-1]))
    tokens = [
        relabelled(Token("x", index, index + 1, sem="NIL", cat=it), random)
        for index, it in enumerate(categories)
    ]
    assert_boxed_or_refused(with_sentence(SOURCES[0], tokens, parse(categories) or derivation))
