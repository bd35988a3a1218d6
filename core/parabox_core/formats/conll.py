"""The PMB's CoNLL: a row of layers for each token, and comments for all the rest."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeVar

from parabox_core.category import Category
from parabox_core.derivation import Derivation
from parabox_core.document import Document, Sentence, Span, Token
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import brackets, offsets, spelling, validation
from parabox_core.formats.files import check_record
from parabox_core.formats.spelling import one_line, quote, unquote, word, write_value
from parabox_core.languages import normalise_language
from parabox_core.result import Reason, Result, Status

T = TypeVar("T")

_DOCUMENT_KEYS = {"status", "reason", "language", "automatic", "exact text", "antecedents"}
_SENTENCE_KEYS = {"derivation", "offsets"}
_KEYS = "|".join(("newdoc id", "raw sent", *_DOCUMENT_KEYS, *_SENTENCE_KEYS)).replace(" ", r"\s+")
_COMMENT = re.compile(rf"#\s*({_KEYS})\s*=\s*(.*)")
_ROW = re.compile(r"(?:\S++\s++){5,6}\[\S*\]")
_TELLTALE = re.compile(
    r"#\s*(?:newdoc\s+id|raw\s+sent)\s*=.*"
    r"|(?:\S++\s++){2,3}[A-Z]{1,3}\s++\S++\s++(?:O|\S+\.[0-9]{2})\s++\[\S*\]"
)
_ANTECEDENT = re.compile(r"([0-9]{1,9}):(.*)")
_MORE = "..."
"""Ends a list of antecedents that the boxer may add to."""


class _Line(NamedTuple):
    number: int
    text: str


@dataclass(slots=True)
class _Block:
    """The lines of one sentence."""

    raw: str | None = None
    comments: dict[str, _Line] = field(default_factory=dict)
    rows: list[tuple[int, str]] = field(default_factory=list)


@dataclass(slots=True)
class _Draft:
    """The lines of one document."""

    id: str | None
    line: int
    comments: dict[str, _Line] = field(default_factory=dict)
    blocks: list[_Block] = field(default_factory=list)
    size: int = 0


def recognises(line: str) -> bool:
    """Whether only CoNLL would have this line."""
    return bool(_TELLTALE.fullmatch(line))


def read(lines: Iterable[str], name: str, language: str = "en") -> Iterator[Document | Failure]:
    """The documents of a file. Without `# newdoc id`, each sentence is a document with no id."""
    return _read(lines, name, lambda reader: reader.document(language))


def read_results(lines: Iterable[str], name: str) -> Iterator[Result | Failure]:
    """The documents with their statuses and reasons; `boxed` where the file gives none."""
    return _read(lines, name, _Reader.result)


def _read(
    lines: Iterable[str], name: str, build: Callable[["_Reader"], T]
) -> Iterator[T | Failure]:
    for draft in _drafts(lines, name):
        reader = _Reader(draft)
        try:
            yield build(reader)
        except ParaboxError as error:
            yield spelling.failure(error, name, reader.line, reader.id)


def _drafts(lines: Iterable[str], name: str) -> Iterator[_Draft]:
    draft, block = _Draft(None, 1), None
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if not line:
            # Where `# raw sent` marks the sentences, a blank line means nothing.
            block = block if block and (block.raw is not None or not block.rows) else None
            continue
        key, value = _comment(line) if line[0] == "#" else ("", line)
        if key is None:
            continue
        opens_sentence = key == "raw sent" or (block is None and key not in _DOCUMENT_KEYS)
        if key == "newdoc id" or (opens_sentence and draft.id is None and draft.blocks):
            if draft.id is not None or draft.blocks:
                yield draft
            draft, block = _Draft(value if key == "newdoc id" else None, number), None
            if key == "newdoc id":
                continue
        draft.size += len(line) + 1
        check_record(draft.size, name, draft.line)
        if key in _DOCUMENT_KEYS:
            draft.comments[key] = _Line(number, value)
            continue
        if block is None or opens_sentence:
            block = _Block(value if key == "raw sent" else None)
            draft.blocks.append(block)
        if not key:
            block.rows.append((number, line))
        elif key in _SENTENCE_KEYS:
            block.comments[key] = _Line(number, value)
    if draft.id is not None or draft.blocks:
        yield draft


def _comment(line: str) -> tuple[str | None, str]:
    """The key and value of a line that starts with `#`: no key for a row, None for a remark."""
    if match := _COMMENT.match(line):
        return " ".join(match[1].split()), match[2]
    return ("" if line.startswith("#\t#\t") or _ROW.fullmatch(line) else None), line


class _Reader:
    """Builds one document, and knows the line that it is at."""

    def __init__(self, draft: _Draft) -> None:
        self.draft = draft
        self.id = draft.id or ""
        self.line = draft.line
        self.width = 0

    def document(self, language: str) -> Document | Failure:
        self.id = unquote(self.id)
        comments = self.draft.comments
        if not any(block.rows for block in self.draft.blocks):
            return self._without_rows()
        texts: list[str] = []
        sentences = []
        shift = 0
        for block in self.draft.blocks:
            text, sentence = self._sentence(block, shift)
            texts.append(text)
            sentences.append(sentence)
            shift += len(text) + 1
            validation.check_length(shift - 1)
        exact = self._value(comments, "exact text")
        text = " ".join(texts) if exact is None else unquote(exact)
        if stated := self._value(comments, "language"):
            language = normalise_language(stated)
        if antecedents := self._value(comments, "antecedents"):
            sentences = _with_antecedents(sentences, antecedents.removesuffix(_MORE))
        self.line = self.draft.line
        given = antecedents is not None and not antecedents.endswith(_MORE)
        automatic = "automatic" in comments
        document = Document(self.id, language, text, tuple(sentences), given, automatic)
        return validation.checked(document)

    def result(self) -> Result | Failure:
        document = self.document("en")
        if isinstance(document, Failure):
            return document
        status = self._value(self.draft.comments, "status") or Status.BOXED
        if status not in tuple(Status):
            raise ParaboxError(f"{spelling.shown(status)} is not a status")
        return Result(document, Status(status), self._reason())

    def _without_rows(self) -> Failure:
        if not (reason := self._reason()):
            raise ParaboxError("the document has no token rows")
        return Failure(*reason, self.id)

    def _reason(self) -> Reason | None:
        stated = self._value(self.draft.comments, "reason")
        return spelling.read_reason(stated) if stated else None

    def _value(self, comments: dict[str, _Line], key: str) -> str | None:
        if key not in comments:
            return None
        self.line, value = comments[key]
        return value

    def _sentence(self, block: _Block, shift: int) -> tuple[str, Sentence]:
        if not block.rows:
            raise ParaboxError(f"the sentence {spelling.shown(block.raw or '')} has no token rows")
        self.line = block.rows[0][0]
        validation.check_tokens(len(block.rows))
        rows = [self._columns(number, row) for number, row in block.rows]
        forms = [word(columns[0]) for columns in rows]
        text, spans = block.raw or "", self._stated_spans(block)
        spans = spans or offsets.locate(forms, text, shift)
        if spans is None:
            text, spans = offsets.spell_out(forms, shift)
        tokens = []
        for (number, _), form, (start, end), row in zip(
            block.rows, forms, spans, rows, strict=True
        ):
            self.line = number
            tokens.append(Token(form, start, end, *_read_layers(*row[-5:])))
        return text, Sentence(tuple(tokens), self._derivation(block))

    def _columns(self, number: int, row: str) -> list[str]:
        columns = row.split()
        if len(columns) != 7 or columns[0] != columns[1]:
            # Where tabs alone give a whole row, its spaces are inside its values.
            cells = [cell.strip() for cell in row.split("\t")]
            columns = cells if len(cells) in (6, 7) else columns
        if len(columns) != self.width:
            self.line = number
            if self.width or len(columns) not in (6, 7) or not row.endswith("]"):
                wanted = "token, token, sym, sem, cat, sns and rol"
                if self.width == 6:
                    wanted = wanted.removeprefix("token, ")
                raise ParaboxError(f"this row has {len(columns)} columns, and needs {wanted}")
            self.width = len(columns)
        return columns

    def _stated_spans(self, block: _Block) -> list[Span] | None:
        if (stated := self._value(block.comments, "offsets")) is None:
            return None
        spans = stated.split()
        if len(spans) != len(block.rows):
            raise ParaboxError(f"there are {len(spans)} offsets for {len(block.rows)} tokens")
        return [spelling.read_span(span) for span in spans]

    def _derivation(self, block: _Block) -> Derivation | None:
        if not (stated := self._value(block.comments, "derivation")):
            return None
        derivation = brackets.read(stated)
        validation.check_leaves(derivation, len(block.rows))
        return derivation


@lru_cache(maxsize=2**13)
def _read_layers(
    sym: str, sem: str, cat: str, sns: str, rol: str
) -> tuple[str, str, Category | None, str, tuple[str, ...]]:
    value, roles = spelling.read_value, spelling.read_roles(rol)
    return value(sym), value(sem), spelling.read_category(cat), value(sns), roles


def _with_antecedents(sentences: list[Sentence], comment: str) -> list[Sentence]:
    spans = {}
    for entry in comment.split():
        if not (match := _ANTECEDENT.fullmatch(entry)):
            raise ParaboxError(f"{spelling.shown(entry)} is not a token and a span, such as 3:0,5")
        spans[int(match[1])] = spelling.read_span(match[2])
    linked, first = [], 0
    for tokens, derivation in sentences:
        numbered = enumerate(tokens, first)
        new = (t._replace(antecedent=spans.pop(i)) if i in spans else t for i, t in numbered)
        linked.append(Sentence(tuple(new), derivation))
        first += len(tokens)
    if spans:
        raise ParaboxError(f"token {min(spans)} has an antecedent, but there are only {first}")
    return linked


def write(result: Result) -> str:
    document = result.document
    lines = [f"# newdoc id = {quote(document.id)}", f"# status = {result.status}"]
    if result.reason:
        lines.append(f"# reason = {quote(': '.join(result.reason))}")
    if document.language:
        lines.append(f"# language = {quote(document.language)}")
    if document.automatic:
        lines.append("# automatic = yes")
    texts = [one_line(text).strip() for text in offsets.sentence_texts(document)]
    exact = " ".join(texts) == document.text
    if not exact:
        lines.append(f"# exact text = {quote(document.text)}")
    antecedents = [
        f" {index}:{spelling.write_span(token.antecedent)}"
        for index, token in enumerate(document.tokens)
        if token.antecedent
    ]
    if antecedents or document.antecedents_given:
        more = "" if document.antecedents_given else f" {_MORE}"
        lines.append("# antecedents =" + "".join(antecedents) + more)
    shift = 0
    for text, sentence in zip(texts, document.sentences or [Sentence(())], strict=True):
        lines += _sentence_lines(sentence, text, shift)
        shift += len(text) + 1
    return "\n".join(lines) + "\n"


def _sentence_lines(sentence: Sentence, text: str, shift: int) -> list[str]:
    lines = [f"# raw sent = {text}".rstrip()]
    forms = [word(token.form) for token in sentence.tokens]
    spans = [(token.start, token.end) for token in sentence.tokens]
    if offsets.locate(forms, text, shift) != spans:
        lines.append("# offsets = " + " ".join(map(spelling.write_span, spans)))
    if sentence.derivation:
        lines.append(f"# derivation = {brackets.write(sentence.derivation)}")
    for form, token in zip(forms, sentence.tokens, strict=True):
        lines.append("\t".join((form, form, *layers(token))))
    return [*lines, ""]


def layers(token: Token) -> tuple[str, str, str, str, str]:
    """A token's sym, sem, cat, sns and rol, as its row spells them."""
    return (
        write_value(token.sym),
        write_value(token.sem),
        spelling.write_category(token.cat),
        write_value(token.sns),
        spelling.write_roles(token.rol),
    )
