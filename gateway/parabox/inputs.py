"""Turns what a caller hands the pipeline into checked documents."""

import re
from collections.abc import Sequence

from parabox_core.document import Document, Sentence, Token
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import parse_documents, validation
from parabox_core.languages import normalise_language

_SURROGATE = re.compile("[\ud800-\udfff]")


def document_of(given: Document | str, language: str) -> Document:
    """The one document that a text holds: in any readable format, or as plain text."""
    if isinstance(given, Document):
        return _within_limits(given)
    documents = []
    for document in parse_documents(given, "source", language):
        if isinstance(document, Failure):
            raise document.error()
        documents.append(document)
    if not documents:
        raise ParaboxError("the source is empty")
    if not documents[0].sentences:
        return raw_document("", language, given)
    if len(documents) > 1:
        raise ParaboxError(f"the source holds {len(documents)} documents, and one is expected")
    return _within_limits(documents[0])


def raw_document(id: str, language: str, text: str) -> Document:
    if not text.strip():
        raise ParaboxError("the text is empty" if language == "en" else "the translation is empty")
    if _SURROGATE.search(text):
        raise ParaboxError("the text holds half of a surrogate pair, so it is not valid Unicode")
    return _within_limits(Document(id, normalise_language(language), text))


def pretokenised(forms: Sequence[str], language: str, id: str = "") -> Document:
    """One sentence of these tokens, a space apart."""
    if not forms or not all(forms):
        raise ParaboxError("each side needs at least one token, and no token may be empty")
    validation.check_tokens(len(forms))
    tokens, start = [], 0
    for form in forms:
        tokens.append(Token(form.replace(" ", "~"), start, start + len(form)))
        start += len(form) + 1
    return _within_limits(Document(id, language, " ".join(forms), (Sentence(tuple(tokens)),)))


def _within_limits(document: Document) -> Document:
    validation.check_length(len(document.text))
    for sentence in document.sentences:
        validation.check_tokens(len(sentence.tokens))
    return document
