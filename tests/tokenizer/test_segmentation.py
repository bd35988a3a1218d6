import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parabox_core.document import Document
from parabox_core.errors import Failure
from parabox_core.folding import plain
from parabox_core.limits import MAX_DOCUMENT_CHARACTERS, MAX_SENTENCE_TOKENS
from parabox_tokenizer import TokenizerService

TOKENIZER = TokenizerService()
LANGUAGES = ["en", "de", "it", "nl", "ja", "fr"]


def segment(text, language):
    [answer] = TOKENIZER.segment([Document("text", language, text)])
    return answer


def spelt(text, language):
    sentences = segment(text, language).sentences
    return " | ".join(" ".join(token.form for token in each.tokens) for each in sentences)


EXAMPLES = [
    ("en", "Nora doesn't live in San Francisco.", "Nora does n't live in San~Francisco ."),
    ("en", "Mr. Okafor has Nora's credit card.", "Mr. Okafor has Nora 's credit~card ."),
    ("en", "It costs $4.50. Who's paying?", "It costs $ 4.50 . | Who 's paying ?"),
    ("en", '"Sit down!" She sat.', '" Sit down ! " | She sat .'),
    ("de", "Wir treffen uns um acht Uhr im Café.", "Wir treffen uns um acht~Uhr im Café ."),
    ("de", "Sie kam am 3. Mai. Er blieb zurück.", "Sie kam am 3. Mai . | Er blieb zurück ."),
    ("de", "Er sagte: „Ich grüße Greta Lindqvist.“", "Er sagte : „ Ich grüße Greta~Lindqvist . “"),
    ("it", "L'acqua è già fredda. Vuoi aiutarmi?", "L' acqua è già fredda . | Vuoi aiutar mi ?"),
    ("nl", "Eva is aan het koken. Zij eet één ei.", "Eva is aan~het koken . | Zij eet één ei ."),
    ("fr", "L'été qu'il aime dure 2,5 mois.", "L' été qu' il aime dure 2,5 mois ."),
    (
        "fr",
        "M. Roux dort aujourd'hui. Est-ce vrai ?",
        "M . Roux dort aujourd'hui . | Est-ce vrai ?",
    ),
    ("af", "Sy het 'n hond. Hy blaf.", "Sy het 'n hond . | Hy blaf ."),
    ("af", "Kyk na https://example.org/a?b=1.", "Kyk na https://example.org/a?b=1 ."),
    ("af", "Skryf aan jan.nel@example.org!", "Skryf aan jan.nel@example.org !"),
    ("zh", "我有3只猫。你呢？", "我 有 3 只 猫 。 | 你 呢 ？"),
    ("hi", "वह सोता है। हम जागते हैं।", "वह सोता है । | हम जागते हैं ।"),
]


@pytest.mark.parametrize(("language", "text", "expected"), EXAMPLES)
def test_clean_text(language, text, expected):
    assert spelt(text, language) == expected


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("'", "’"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("? ", "?\r\n") + "\r\n",
        lambda text: "\ufeff" + text.replace(" ", " \t ") + " \n",
    ],
    ids=["decomposed", "curly", "no-break", "crlf", "padded"],
)
@pytest.mark.parametrize(("language", "text", "expected"), EXAMPLES)
def test_other_ways_of_typing_give_the_same_tokens(language, text, expected, retype):
    assert plain(spelt(retype(text), language)) == plain(expected)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("emoji", ["👩‍👩‍👧", "👍🏽", "🇳🇱", "❤️"])
def test_an_emoji_is_one_token(language, emoji):
    assert emoji in spelt(f"wow{emoji} super", language).split()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_blank_line_ends_a_sentence(language):
    assert len(segment("a title\r\n\r\nthe text", language).sentences) == 2


@pytest.mark.parametrize("gap", [" 😀 ", "\n", "\r\n"])
def test_no_token_runs_on_over_an_emoji_or_a_line_break(gap):
    assert "Nora~Okafor" in spelt(f"I met Nora Okafor{gap}Smith.", "en").split()


PIECES = [
    "Tom",
    "s",
    "n't",
    "del",
    "la",
    "e\u0301",
    "’",
    ".",
    "?",
    " ",
    "\n",
    "猫",
    "が",
    "㍉",
    "３",
]


@given(
    st.sampled_from(LANGUAGES),
    st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=25).map("".join),
)
def test_tokens_are_in_order_and_lose_no_visible_character(language, tail):
    text = f"a {tail}"
    position, skipped = 0, ""
    for token in segment(text, language).tokens:
        assert position <= token.start < token.end
        assert not any(map(str.isspace, token.form))
        assert token.form[0] == text[token.start]
        skipped += text[position : token.start]
        position = token.end
    assert all(unicodedata.category(c)[0] in "ZC" for c in skipped + text[position:])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("text", ["", " \r\n\u00a0", "\ufeff"])
def test_empty_text_is_a_failure(language, text):
    assert segment(text, language) == Failure("input", "the text is empty")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" * (MAX_DOCUMENT_CHARACTERS + 1), "characters"),
        ("ja , " * MAX_SENTENCE_TOKENS, "tokens"),
    ],
    ids=["document", "sentence"],
)
def test_limits_cost_only_the_text_that_is_past_them(language, text, cause):
    refused, kept = TOKENIZER.segment([Document("1", language, text), Document("2", language, "a")])
    assert refused.code == "limit"
    assert cause in refused.message
    assert kept.id == "2"


def test_threads_and_batches_change_nothing():
    documents = [Document("text", language, text) for language, text, _ in EXAMPLES] * 5
    fresh = TokenizerService()
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda document: fresh.segment([document])[0], documents))
    assert alone == TOKENIZER.segment(documents)
