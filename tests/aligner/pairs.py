"""Pairs of documents written in a line each, and their links by form."""

from parabox_core.document import Document, Sentence, Token
from parabox_core.stages import Pair


def document(text, language):
    """Spaces part tokens and ` | ` sentences. `form/sym/sem/sns` gives a token its layers."""
    sentences, start = [], 0
    for sentence in filter(None, text.split(" | ")):
        tokens = []
        for form, *layers in (word.split("/") for word in sentence.split(" ")):
            end = start if form == "ø" else start + len(form)
            named = dict(zip(("sym", "sem", "sns"), layers, strict=False))
            tokens.append(Token(form, start, end, **named))
            start = end + 1
        sentences.append(Sentence(tuple(tokens)))
    return Document("test", language, text, tuple(sentences))


def pair(english, translation, language):
    return Pair(document(english, "en"), document(translation, language))


def align(aligner, english, translation, language):
    [alignment] = aligner.align([pair(english, translation, language)])
    return alignment


def best_cells(aligner, english, translation, language):
    return {link[:2] for link in align(aligner, english, translation, language).best_links()}


def evidence(aligner, english, translation, language):
    """Of the link between the two tokens that are marked with a `*`; None if it is not listed."""
    cell = tuple(text[: text.index("*")].count(" ") for text in (english, translation))
    alignment = align(aligner, english.replace("*", ""), translation.replace("*", ""), language)
    return next((link.evidence for link in alignment.links if link[:2] == cell), None)
