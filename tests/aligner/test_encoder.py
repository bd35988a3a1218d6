"""The encoder itself and the aligner's use of it, on the smaller of the two named models."""

import numpy as np
import pytest

from aligner.pairs import align, best_cells, evidence, pair
from parabox_aligner import AlignerService
from parabox_core.alignment import Evidence
from parabox_core.encoder import Encoder
from parabox_core.errors import SetupError

pytest.importorskip("transformers", reason="needs the extra `neural`")

ENGLISH = "The old bridge over the river was built by engineers in the winter of 1921 ."
WORDS = "Die alte Brücke über den Fluss wurde im Winter 1921 von New~Yorker Ingenieuren gebaut ."


@pytest.fixture(scope="module")
def encoder():
    return Encoder("minilm", layers=2)


@pytest.fixture(scope="module")
def neural():
    return AlignerService(encoder="minilm")


def test_vectors_are_the_same_to_the_bit_alone_or_in_any_batch(encoder):
    words = WORDS.split()
    sentences = [words[start:end] for start in range(3) for end in range(start, len(words) + 1)]
    alone = [encoder.encode([sentence])[0] for sentence in sentences]
    assert [vectors.shape for vectors in alone] == [(len(it), 384) for it in sentences]
    assert all(map(np.array_equal, alone, encoder.encode(sentences)))
    assert all(map(np.array_equal, alone[::-1], encoder.encode(sentences[::-1])))


def test_padding_does_not_reach_the_vectors(encoder):
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    pieces = AutoTokenizer.from_pretrained(name)("the old house", return_tensors="pt")
    with torch.inference_mode():
        layers = AutoModel.from_pretrained(name)(**pieces, output_hidden_states=True).hidden_states
    [vectors] = encoder.encode([["the", "old", "house"]])
    np.testing.assert_allclose(vectors, layers[2][0, 1:-1], atol=1e-4)


def test_past_the_window_each_word_keeps_its_own_vector(encoder):
    words = WORDS.split()
    [short], [long] = encoder.encode([words]), encoder.encode([words * 60])
    nearest = (long @ (short / np.linalg.norm(short, axis=1, keepdims=True)).T).argmax(1)
    assert nearest.tolist() == list(range(len(words))) * 60


def test_odd_words_have_a_vector_each(encoder):
    words = ["\u200b", "~", "</s>", "x" * 5000]
    for vectors in encoder.embed(words), encoder.encode([words])[0]:
        assert (len(vectors), np.isfinite(vectors).all()) == (len(words), True)


def test_a_folder_without_a_model_is_refused_by_name(tmp_path):
    with pytest.raises(SetupError, match=f"cannot load the encoder '{tmp_path}'"):
        AlignerService(encoder=str(tmp_path)).load()


def test_the_encoder_vouches_for_words_that_the_table_lacks(aligner, neural):
    rare = {
        "accountability": "verantwoording",
        "biodiversity": "soortenrijkdom",
        "legislation": "wetgeving",
    }
    cases = [(f"We need more *{en} .", f"We hebben meer *{nl} nodig .") for en, nl in rare.items()]
    changes = {(evidence(aligner, *it, "nl"), evidence(neural, *it, "nl")) for it in cases}
    assert (Evidence.UNKNOWN, Evidence.FOR) in changes
    assert all(after is Evidence.FOR for _, after in changes)


@pytest.mark.parametrize(
    "case",
    [
        ("The *dog saw a wombat .", "Die *Katze sah ein Beuteltier .", "de"),
        ("*Piet/piet/PER sleeps .", "*Joris dort .", "fr"),
        ("We need *17 chairs .", "Il nous faut *18 chaises .", "fr"),
        ("My aunt feeds the *dog .", "Ma tante nourrit le *chat .", "fr"),
        ("*She sleeps well .", "*Hij slaap goed .", "af"),
    ],
    ids=["veto", "name", "digits", "near miss", "pronoun"],
)
def test_the_encoder_does_not_vouch_for_a_neighbour_in_meaning(neural, case):
    assert evidence(neural, *case) in (Evidence.UNKNOWN, Evidence.AGAINST)


def test_a_language_with_no_table_is_linked_by_the_encoder(neural):
    cells = best_cells(
        neural, "The white horse drinks water", "Le cheval blanc boit de l'eau", "fr"
    )
    assert {(1, 2), (2, 1), (3, 3), (4, 5)} <= cells
    assert (
        evidence(neural, "My aunt feeds the *dog .", "Ma tante nourrit le *chien .", "fr")
        is Evidence.FOR
    )


def test_a_negation_is_glossed_with_no_table(neural):
    glosses = align(neural, "The dog sleeps", "Perro nunca duerme", "es").glosses
    assert [gloss.english for gloss in glosses] == ["", "never", ""]


def test_an_alignment_is_the_same_alone_or_in_a_batch(neural):
    english = ENGLISH.split()
    pairs = [
        pair(" ".join(english[:end]), " ".join(WORDS.split()[:end]), language)
        for end in range(1, 15, 2)
        for language in ("de", "lb")
    ]
    assert neural.align(pairs) == [neural.align([it])[0] for it in pairs]
