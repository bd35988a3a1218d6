import pytest

from parabox_annotator.dictionary import Dictionary, Route


@pytest.mark.parametrize(
    ("word", "sense"),
    [
        ("geese", "goose.n.01"),
        ("carried", "carry.v.01"),
        ("wider", "wide.a.01"),
        ("gave~up", "give_up.v.01"),
        ("fire~engines", "fire_engine.n.01"),
        ("ice-cream", "ice_cream.n.01"),
    ],
)
def test_wordnet_finds_the_senses_of_a_form(wordnet, word, sense):
    assert sense in [it.name for it in wordnet.senses_of_word(word)]


def test_wordnet_knows_synonyms_hypernyms_and_names(wordnet):
    def synset(name):
        return wordnet.synset(wordnet.sense(name).synset)

    assert wordnet.sense("sofa.n.01").synset == wordnet.sense("couch.n.01").synset
    assert synset("dog.n.01").hypernym == wordnet.sense("canine.n.02").synset
    assert synset("dog.n.01").domain == "noun.animal"
    assert synset("lisbon.n.01").is_name
    assert not synset("dog.n.01").is_name
    assert wordnet.sense("dog.n.99") is None


@pytest.fixture(scope="module")
def dictionary(wordnet):
    words = {"apfel": "apple", "baum": "tree", "gibt": "gives", "auf": "up", "wandern": "hike"}
    return Dictionary.of_links([(key, english, 4) for key, english in words.items()], wordnet)


@pytest.mark.parametrize(
    ("key", "companions", "english", "route"),
    [
        ("baum", [], "tree", Route.LINKED),
        ("gibt", ["auf"], "gives~up", Route.PHRASE),
        ("wanderte", [], "hike", Route.SAME_STEM),
        ("apfelbaum", [], "apple~tree", Route.COMPOUND),
        ("mammutbaum", [], "tree", Route.LAST_PART),
        ("mikroskop", [], "microscope", Route.COGNATE),
    ],
)
def test_each_route_to_a_translation(dictionary, key, companions, english, route):
    assert (english, route) in [it[:2] for it in dictionary.translate(key, companions)]


def test_a_well_known_word_is_not_guessed_at(dictionary):
    assert {it.route for it in dictionary.translate("wandern")} == {Route.ITSELF, Route.LINKED}


def test_an_empty_dictionary_still_finds_english_phrases(wordnet):
    found = Dictionary({}, wordnet).translate("took", ["off"])
    assert [it.english for it in found][:2] == ["took", "took~off"]
