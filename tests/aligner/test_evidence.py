import pytest

from aligner.pairs import align, evidence
from parabox_aligner.spelling import likeness
from parabox_core.alignment import Evidence, Gloss

VOUCHED = {
    "table": ("My aunt feeds the *dog .", "Meine Tante füttert den *Hund .", "de"),
    "irregular English": ("We *bought a lamp .", "Wir *kauften eine Lampe .", "de"),
    "symbol": ("We are *wiser/wise/MOR .", "Wir sind *weiser .", "de"),
    "unseen inflection": ("We were *painting it .", "Lo *dipingevamo .", "it"),
    "cognate": ("We test the *spectrometer .", "Testiamo lo *spettrometro .", "it"),
    "misspelling": ("We found the *library .", "Abbiamo trovato la *bibliotecca .", "it"),
    "compound, first": ("The *garden chair broke .", "Der *Gartenstuhl zerbrach .", "de"),
    "compound, second": ("The garden *chair broke .", "Der *Gartenstuhl zerbrach .", "de"),
    "compound on both sides": ("I see the *snowbird .", "Ich sehe den *Schneevogel .", "de"),
    "multiword": ("We like *cherry~juice .", "Ci piace il *succo di ciliegia .", "it"),
    "separable verb": ("They *cooperate well .", "Ze *werken goed samen .", "nl"),
    "synonym": ("The *automobile/automobile/CON/car.n.01 stops .", "De *auto stopt .", "nl"),
    "rare synonym": ("I sold the *settee/settee/CON/sofa.n.01 .", "Ho venduto il *divano .", "it"),
    "name": ("*Zoltan/zoltan/PER sleeps .", "*Zoltán schläft .", "de"),
    "genitive name": ("*Tom/tom/PER 's dog sleeps .", "*Toms Hund schläft .", "de"),
    "name that is a word": ("*Gift/gift/PER sleeps .", "*Gift schläft .", "de"),
    "translated name": ("We love *Italy/italy/GPE .", "Wij houden van *Italië .", "nl"),
    "katakana": ("*Brenda/brenda/PER came .", "*ブレンダ が 来た/来る 。", "ja"),
    "dictionary form": ("The dog *ran .", "犬 が *走った/走る 。", "ja"),
    "digits": ("It costs *31,500 euros .", "Es kostet *31.500 Euro .", "de"),
    "digits for a word": ("We have *twelve hens .", "Wir haben *12 Hühner .", "de"),
    "word for digits": ("We have *12 hens .", "Wir haben *zwölf Hühner .", "de"),
}

VETOED = {
    "animal": ("My aunt feeds the *dog .", "Meine Tante füttert die *Katze .", "de"),
    "prefix": ("We *buy a lamp .", "Wir *verkaufen eine Lampe .", "de"),
    "ending": ("The *son sings .", "La *figlia canta .", "it"),
    "negated": ("She is *unhappy .", "Sie ist *glücklich .", "de"),
    "false friend": ("I want the *gift .", "Ich will das *Gift .", "de"),
    "colour": ("The door is *green .", "De deur is *rood .", "nl"),
    "name": ("*Tom/tom/PER sleeps .", "*Mary slaapt .", "nl"),
    "Japanese": ("The *dog ran .", "*猫 が 走った/走る 。", "ja"),
}

NOT_VOUCHED = {
    "unknown words": ("We saw a *wombat .", "Wir sahen ein *Schnabeltier .", "de"),
    "half a compound": ("The *chair broke .", "Der *Gartenstuhl zerbrach .", "de"),
    "wrong half": ("The *kitchen~chair broke .", "Der *Gartenstuhl zerbrach .", "de"),
    "half a multiword": ("We like *cherry~juice .", "Ci piace il *succo .", "it"),
    "head of a multiword": ("I read *comic~books .", "Leggo un *libro .", "it"),
    "added word in a token": ("The *cat sleeps .", "Die *kleine~Katze schläft .", "de"),
    "negating prefix": ("It is *soluble .", "È *insolubile .", "it"),
    "name's ending": ("*Roberto/roberto/PER sleeps .", "*Roberta dorme .", "it"),
    "name's vowel": ("*Tim/tim/PER sleeps .", "*Tom slaapt .", "nl"),
    "similar country": ("We love *Austria/austria/GPE .", "Wir lieben *Australien .", "de"),
    "other digits": ("It costs *31,500 euros .", "Es kostet *31,5 Euro .", "de"),
    "other sense": ("I see a *seal/seal/CON/seal.n.09 .", "Ich sehe eine *Briefmarke .", "de"),
}


@pytest.mark.parametrize("case", VOUCHED)
def test_translations_are_vouched_for(aligner, case):
    assert evidence(aligner, *VOUCHED[case]) is Evidence.FOR


@pytest.mark.parametrize("case", VETOED)
def test_common_words_that_never_go_together_are_linked_and_vetoed(aligner, case):
    assert evidence(aligner, *VETOED[case]) is Evidence.AGAINST


@pytest.mark.parametrize("case", NOT_VOUCHED)
def test_a_likeness_does_not_vouch_for_another_word(aligner, case):
    assert evidence(aligner, *NOT_VOUCHED[case]) in (Evidence.UNKNOWN, Evidence.AGAINST)


@pytest.mark.parametrize(
    ("english", "target", "vouches"),
    [
        ("moskva", "москва", True),
        ("chocolate", "チョコレート", True),
        ("chocolate", "コンピューター", False),
        ("07.30", "7.30", True),
        ("1960s", "1970er", False),
    ],
)
def test_likeness_across_scripts(english, target, vouches):
    assert likeness(english, target).vouches is vouches


def test_a_gloss_ignores_the_english_sentence(aligner):
    cat, unknown = align(aligner, "dog barks", "Katze xqzzt", "de").glosses
    assert (cat.english, cat.frequency > 100, cat.unlinked < 0.1) == ("cat", True, True)
    assert unknown == Gloss()
