"""Each kind of divergence gets the gold's encoding, and the English DRS."""

import pytest

from parabox_core.derivation import Rule
from parabox_core.document import Operation
from projector.asking import best, keeps_meaning, request, rows

VP = r"s:dcl\np"
CASES = {
    "copy": ("Tom loves Mary .", "Tom liebt Mary .", "de", {"liebt": f"ENS ({VP})/np"}),
    "adjective after its noun": (
        "Tom bought a red car .",
        "Tom comprò una macchina rossa .",
        "it",
        {"rossa": r"COL n\n"},
    ),
    "past as perfect": (
        "Tom bought a book .",
        "Tom hat ein Buch gekauft .",
        "de",
        {"hat": rf"NOW ({VP})/(s:pt\np)", "gekauft": r"EXT (s:pt\np)\np"},
    ),
    "auxiliary merged into the verb": (
        "Tom does not sleep .",
        "Tom slaapt niet .",
        "nl",
        {"slaapt": f"ENS {VP}", "niet": rf"NOT ({VP})\({VP})"},
    ),
    "subject merged into the auxiliary": (
        "I bought a book .",
        "Ho comprato un libro .",
        "it",
        {"Ho": r"NOW s:dcl/(s:pt\np)"},
    ),
    "unsaid subject": ("I like coffee .", "Amo il caffè .", "it", {"ø": "PRO np"}),
    "preposition with its article": (
        "Tom died in the war .",
        "Tom starb im Krieg .",
        "de",
        {"im": rf"DEF (({VP})\({VP}))/n Time"},
    ),
    "year with no preposition": ("Tom died in 1984 .", "Tom starb 1984 .", "de", {}),
    "object as prepositional phrase": (
        "I like coffee .",
        "Ik hou van koffie .",
        "nl",
        {"hou": f"ENS ({VP})/pp Experiencer", "van": "REL pp/np Stimulus"},
    ),
    "particle added": (
        "Tom arrived .",
        "Tom kam an .",
        "de",
        {"kam": f"EPS ({VP})/pr", "an": "REL pr"},
    ),
    "object before a negated infinitive": (
        "Tom can not love Mary .",
        "Tom kann Mary nicht lieben .",
        "de",
        {"lieben": r"EXS (s:b\np)\np"},
    ),
    "negative article": ("Tom does not love a cat .", "Tom liebt keine Katze .", "de", {}),
    "negative concord": ("Tom never sleeps .", "Tom non dorme mai .", "it", {}),
    "article with a name": ("Tom sees Paris .", "Tom vede la Parigi .", "it", {"la": "DEF np/n"}),
    "analytic comparative": (
        "Tom is older than Mary .",
        "Tom è più vecchio di Mary .",
        "it",
        {"più": "MOR", "vecchio": r"IST s:adj\np"},
    ),
    "subject after the verb": ("Tom will work tomorrow .", "Morgen wird Tom arbeiten .", "de", {}),
    "coordination": ("Tom sees a dog and a cat .", "Tom ziet een hond en een kat .", "nl", {}),
}


@pytest.mark.parametrize(("source", "text", "language", "wanted"), CASES.values(), ids=CASES)
def test_the_first_analysis_has_the_english_drs(source, text, language, wanted):
    projection = request(source, text, language)
    analysis = best(projection)
    found = rows(analysis)
    assert {form: found[form][: len(row)] for form, row in wanted.items()} == wanted
    assert keeps_meaning(projection, analysis)


def test_operations_say_how_tokens_came_by_their_layers():
    analysis = best(request("Tom bought a book .", "Tom hat ein Buch gekauft .", "de"))
    operations = [token.operation for token in analysis.document.tokens]
    assert operations[:5] == ["copy", "split", "copy", "copy", "split"]
    merged = best(request("Tom died in the war .", "Tom starb im Krieg .", "de"))
    assert merged.document.tokens[2].operation is Operation.MERGE
    assert {link.source for link in merged.links if link.target == 2} == {2, 3}


def test_derivations_use_application_where_it_is_enough():
    analysis = best(request("The man bought a red car .", "Der Mann kaufte ein rotes Auto .", "de"))
    pending, used = [analysis.document.sentences[0].derivation], set()
    while pending:
        used.add((node := pending.pop()).rule)
        pending += node.children
    assert used == {Rule.LEXICAL, Rule.FORWARD_APPLICATION, Rule.BACKWARD_APPLICATION}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Tom sleeps .", "Tom schläft nicht ."),
        ("Tom does not sleep .", "Tom schläft ."),
        ("Tom bought a red car .", "Tom kaufte ein Auto ."),
    ],
)
def test_a_shifted_translation_has_a_derivation_and_another_drs(source, text):
    projection = request(source, text, "de")
    analysis = best(projection)
    assert analysis.document.sentences[0].derivation
    assert not any(token.is_empty_element for token in analysis.document.tokens)
    assert not keeps_meaning(projection, analysis)


def test_a_language_with_no_model_is_projected_along_its_links():
    projection = request(
        "Tom bought a red car .", "Tom a acheté une voiture rouge .", "fr", "0 - 1 2 4 3 5"
    )
    analysis = best(projection)
    assert rows(analysis)["rouge"].startswith(r"COL n\n")
    assert keeps_meaning(projection, analysis)


def test_neighbours_that_translate_one_name_are_joined():
    projection = request("Tom~Miller sleeps .", "Tom Miller schläft .", "de", "0 0 1 2")
    analysis = best(projection)
    assert [token.form for token in analysis.document.tokens] == ["Tom~Miller", "schläft", "."]
    assert keeps_meaning(projection, analysis)


def test_a_compound_of_two_senses_is_cut():
    projection = request("Tom drinks red tea .", "Tom trinkt Rottee .", "de", "0 1 2+3 4")
    analysis = best(projection)
    assert [token[:3] for token in analysis.document.tokens[2:4]] == [
        ("Rot", 11, 14),
        ("tee", 14, 17),
    ]
    assert keeps_meaning(projection, analysis)
