import pytest

from aligner.pairs import align

CAT = "The cat drinks milk .", "Die Katze trinkt Milch ."
TRAIN = "Our train leaves tomorrow .", "Unser Zug fährt morgen ."
LETTER = "My uncle wrote a letter .", "Mein Onkel schrieb einen Brief ."
SNOW = "Snow fell on the city .", "Schnee fiel auf die Stadt ."


def shapes(aligner, english, translation):
    alignment = align(aligner, " | ".join(english), " | ".join(translation), "de")
    return [(len(it.source), len(it.target)) for it in alignment.sentences]


def joined(first, second):
    return f"{first[:-1]}, {second}"


@pytest.mark.parametrize(
    ("english", "translation", "expected"),
    [
        ([CAT[0], TRAIN[0]], [CAT[1], TRAIN[1]], [(1, 1), (1, 1)]),
        ([CAT[0], TRAIN[0], SNOW[0]], [CAT[1], joined(TRAIN[1], SNOW[1])], [(1, 1), (2, 1)]),
        ([joined(CAT[0], TRAIN[0]), SNOW[0]], [CAT[1], TRAIN[1], SNOW[1]], [(1, 2), (1, 1)]),
        ([CAT[0], LETTER[0], SNOW[0]], [CAT[1], SNOW[1]], [(1, 1), (1, 0), (1, 1)]),
        ([CAT[0], SNOW[0]], [TRAIN[1], CAT[1], SNOW[1]], [(0, 1), (1, 1), (1, 1)]),
        ([CAT[0], TRAIN[0], SNOW[0]], [CAT[1], LETTER[1], SNOW[1]], [(1, 1)] * 3),
    ],
    ids=["one to one", "joined", "split", "dropped", "added", "mistranslated"],
)
def test_sentences_pair_by_length_and_content(aligner, english, translation, expected):
    assert shapes(aligner, english, translation) == expected


def test_a_long_document_finds_its_way_after_a_gap(aligner):
    pairs = [
        (f"Room {n} has {n + 500} beds .", f"Zimmer {n} hat {n + 500} Betten .") for n in range(300)
    ]
    english, translation = zip(*pairs, strict=True)
    found = shapes(aligner, english, translation[:100] + translation[108:])
    assert found == [(1, 1)] * 100 + [(1, 0)] * 8 + [(1, 1)] * 192


def test_links_count_tokens_through_the_document(aligner):
    alignment = align(aligner, f"{LETTER[0]} | {CAT[0]}", CAT[1], "de")
    assert [link[:2] for link in alignment.best_links()] == [(6 + i, i) for i in range(5)]
