"""Between a text and its tokens, for the formats that store only one of the two exactly."""

import re
import unicodedata
from collections.abc import Sequence

from parabox_core.document import EMPTY_FORM, Document, Span, Token
from parabox_core.formats.validation import check_length

_EMPTY_ELEMENT = re.compile(rf"\s*+(?!{EMPTY_FORM}\b)")


def locate(forms: Sequence[str], text: str, shift: int = 0) -> list[Span] | None:
    """Each form's span in `text`, plus `shift`; None unless the forms spell out its words.

    Punctuation may be left between tokens or inside multiword ones, as it is in the PMB.
    """
    spans = []
    end = 0
    for form in forms:
        start = end + 1 if text[end : end + 1] == " " else end
        if form == EMPTY_FORM and (spaces := _EMPTY_ELEMENT.match(text, end)):
            start = end = spaces.end()
        elif text.startswith(form, start):
            end = start + len(form)
        elif span := _find_loosely(form, text, end):
            start, end = span
        else:
            return None
        spans.append((start + shift, end + shift))
    return spans


def _find_loosely(form: str, text: str, position: int) -> Span | None:
    spaced = form.replace("~", " ")
    if text.startswith(spaced, position + 1) and text[position] == " ":
        return position + 1, position + 1 + len(form)
    if text.startswith(spaced, position) and not spaced.startswith(" "):
        return position, position + len(form)
    for spelling in (form, unicodedata.normalize("NFD", form), unicodedata.normalize("NFC", form)):
        parts = spelling.split("~") if spelling.strip("~") == spelling else [spelling]
        if span := _find_parts(parts, text, position):
            return span
    return None


def _find_parts(parts: list[str], text: str, position: int) -> Span | None:
    starts = []
    for part in parts:
        start = text.find(part, position)
        if start < 0 or any(map(str.isalnum, text[position:start])):
            return None
        starts.append(start)
        position = start + len(part)
    return starts[0], position


def spell_out(forms: Sequence[str], shift: int = 0) -> tuple[str, list[Span]]:
    """A text for tokens that came without one, and their spans in it."""
    text, spans = "", []
    for form in forms:
        if text and form != EMPTY_FORM:
            text += " "
        start = len(text)
        if form != EMPTY_FORM:
            text += _surface(form)
        spans.append((start + shift, len(text) + shift))
    return text, spans


def text_under(tokens: Sequence[Token]) -> str:
    """The text that tokens with offsets cover, with spaces wherever they leave a gap."""
    length = max((token.end for token in tokens), default=0)
    check_length(length)
    characters = [" "] * length
    for form, start, end, *_ in tokens:
        surface = _surface(form)[: max(end - start, 0)]
        characters[start : start + len(surface)] = surface
    return "".join(characters)


def _surface(form: str) -> str:
    return form.replace("~", " ") if form.strip("~") == form else form


def sentence_texts(document: Document) -> list[str]:
    """The text cut where each sentence starts."""
    starts = [tokens[0].start if tokens else 0 for tokens, _ in document.sentences[1:]]
    cuts = zip([0, *starts], [*starts, len(document.text)], strict=True)
    return [document.text[start:end].strip() for start, end in cuts]
