"""The token layers of the PMB's `.drs.xml`. No entity is expanded, and no DTD is fetched."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from parabox_core.document import Document, Sentence, Token
from parabox_core.errors import Failure, LimitError, ParaboxError
from parabox_core.formats import spelling, tags, validation
from parabox_core.formats.files import check_record
from parabox_core.limits import MAX_DERIVATION_DEPTH

_ID = "{http://www.w3.org/XML/1998/namespace}id"


class _Tagged(NamedTuple):
    id: str
    """Such as `i2003`, the third token of the second sentence."""
    line: int
    tags: dict[str, str]


class _Collector:
    """The parser's target. It keeps the tokens' tags, and builds no tree."""

    def __init__(self) -> None:
        self.finished: list[list[_Tagged]] = []
        self.tokens: list[_Tagged] = []
        self.text: list[str] = []
        self.tag_type = ""
        self.line = self.depth = 0

    def start(self, element: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_DERIVATION_DEPTH:
            raise LimitError(f"the XML is more than {MAX_DERIVATION_DEPTH} levels deep")
        if element == "tagtoken":
            self.tokens.append(_Tagged(attributes.get(_ID, ""), self.line, {}))
            validation.check_length(len(self.tokens))
        self.text, self.tag_type = [], attributes.get("type", "")

    def data(self, text: str) -> None:
        self.text.append(text)

    def end(self, element: str) -> None:
        self.depth -= 1
        if element == "tag" and self.tokens:
            self.tokens[-1].tags[self.tag_type] = "".join(self.text).strip()
        elif element == "taggedtokens" and self.tokens:
            self.finished.append(self.tokens)
            self.tokens = []


def read(lines: Iterable[str], name: str, language: str = "en") -> Iterator[Document | Failure]:
    """A document for each `<xdrs>`, with no id and no derivations."""
    for tokens in _parse(lines, name):
        # An end of -1 marks an empty determiner that Boxer added, as our own boxer will.
        written = (token for token in tokens if token.tags.get("to") != "-1")
        try:
            grouped = groupby(written, lambda token: token.id[:-3])
            text, sentences = tags.with_text([Sentence(tuple(map(_token, g))) for _, g in grouped])
            yield validation.checked(Document("", language, text, tuple(sentences)))
        except ParaboxError as error:
            yield spelling.failure(error, name, tokens[0].line)


def _token(tagged: _Tagged) -> Token:
    with spelling.at_line(tagged.line):
        return tags.token(tagged.tags.get("tok", ""), tagged.tags)


def _parse(lines: Iterable[str], name: str) -> list[list[_Tagged]]:
    collector = _Collector()
    parser = XMLParser(target=collector)
    size = 0
    try:
        for collector.line, line in enumerate(lines, 1):
            if size or line.strip():
                parser.feed((line if size else line.lstrip()) + "\n")
                size += len(line) + 1
                check_record(size, name, collector.line)
        parser.close()
    except ParseError as error:
        cause = f"this is not well-formed XML: {ErrorString(error.code)}"
        raise ParaboxError(cause, name, collector.line) from None
    except DefusedXmlException:
        raise ParaboxError("XML entities are not allowed", name, collector.line) from None
    except LimitError as error:
        raise LimitError(error.cause, name, error.line or collector.line) from None
    return collector.finished
