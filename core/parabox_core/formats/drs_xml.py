"""The token layers of the PMB's `.drs.xml`. No entity is expanded, and no DTD is fetched."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from parabox_core.document import Document, Sentence, Token
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import spelling, tags, validation
from parabox_core.formats.files import check_record

_ID = "{http://www.w3.org/XML/1998/namespace}id"


def read(lines: Iterable[str], name: str, language: str = "en") -> Iterator[Document | Failure]:
    """A document for each `<xdrs>`, with no id and no derivations."""
    for element in _parse(lines, name).iterfind(".//taggedtokens"):
        try:
            # Token i2003 is the third of the second sentence.
            written = (t for t in element.iterfind("tagtoken") if not _is_supplied(t))
            grouped = groupby(written, lambda token: token.get(_ID, "")[:-3])
            text, sentences = tags.with_text([Sentence(tuple(map(_token, g))) for _, g in grouped])
            if not sentences:
                raise ParaboxError("the document has no tokens")
            yield validation.checked(Document("", language, text, tuple(sentences)))
        except ParaboxError as error:
            yield spelling.failure(error, name, None)


def _is_supplied(token: Element) -> bool:
    """Whether Boxer added this empty determiner, as our own boxer will."""
    return token.findtext(".//tag[@type='to']", "").strip() == "-1"


def _token(element: Element) -> Token:
    values = {tag.get("type", ""): (tag.text or "").strip() for tag in element.iter("tag")}
    try:
        return tags.token(values.get("tok", ""), values)
    except ParaboxError as error:
        raise type(error)(f"token {spelling.shown(element.get(_ID, ''))}: {error.cause}") from None


def _parse(lines: Iterable[str], name: str) -> Element:
    parser = XMLParser()
    size = number = 0
    try:
        for number, line in enumerate(lines, 1):
            if size or line.strip():
                parser.feed(line + "\n" if size else line.lstrip() + "\n")
                size += len(line) + 1
            check_record(size, name, number)
        root: Element = parser.close()
    except ParseError as error:
        cause = ErrorString(error.code) if hasattr(error, "code") else "it cannot be parsed"
        raise ParaboxError(f"this is not well-formed XML: {cause}", name, number) from None
    except DefusedXmlException:
        raise ParaboxError("XML entities are not allowed", name, number) from None
    return root
