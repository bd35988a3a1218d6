"""parabox's own JSON: one result, or one document, a line. REST speaks the same objects."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

from parabox_core.alignment import Link
from parabox_core.category import parse_category
from parabox_core.comparison import Comparison, Score
from parabox_core.correction import Correction
from parabox_core.derivation import Derivation
from parabox_core.document import Document, Sentence, Span, Token
from parabox_core.drs import Clause, Drs
from parabox_core.errors import Failure, LimitError, ParaboxError
from parabox_core.formats import clf, offsets, records, spelling, validation
from parabox_core.formats.files import check_record
from parabox_core.formats.records import FORMAT_VERSION
from parabox_core.formats.spelling import read_value, write_value
from parabox_core.languages import normalise_language
from parabox_core.result import Conflict, Differences, Reason, Result, Status

T = TypeVar("T")


def recognises(line: str) -> bool:
    """Whether a file's first line opens JSON."""
    return re.sub(r"\s", "", line[:20]).removeprefix("[")[:2] in ('{"', "{") or line == "["


def write(result: Result) -> str:
    line = msgspec.json.encode(_result_record(result)).decode()
    # JSON allows these in a string, but many programs take them for the end of a line.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


def read(lines: Iterable[str], name: str, language: str = "en") -> Iterator[Document | Failure]:
    """Each line's own tokens: for a projection, those of the translation."""

    def document(data: object) -> Document | Failure:
        found = document_from_dict(data, language)
        if isinstance(data, dict) and data.get("status") == Status.ERROR and not found.sentences:
            code, message = result_from_dict(data).reason or ("error", "no reason is given")
            return Failure(code, message, found.id)
        return found

    return _read(lines, name, document)


def read_results(lines: Iterable[str], name: str) -> Iterator[Result | Failure]:
    return _read(lines, name, result_from_dict)


def _read(lines: Iterable[str], name: str, build: Callable[[object], T]) -> Iterator[T | Failure]:
    for number, data in _values(lines, name):
        try:
            yield data if isinstance(data, Failure) else build(data)
        except ParaboxError as error:
            id = data.get("id") if isinstance(data, dict) else None
            yield spelling.failure(error, name, number, id if isinstance(id, str) else "")


def _values(lines: Iterable[str], name: str) -> Iterator[tuple[int | None, object]]:
    """The value on each line or, if the file is one indented object or an array, its items."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for index, (number, line) in enumerate(numbered):
        if index == 0 and (line.strip() == "{" or line.lstrip().startswith("[")):
            yield from ((None, item) for item in _items(chain([(number, line)], numbered), name))
            return
        try:
            yield number, _decode(line, name, number)
        except ParaboxError as error:
            yield number, spelling.failure(error, name, number)


def _items(lines: Iterable[tuple[int, str]], name: str) -> list[object]:
    text = io.StringIO()
    for number, line in lines:
        text.write(line + "\n")
        check_record(text.tell(), name, number)
    value = _decode(text.getvalue(), name, None)
    return value if isinstance(value, list) else [value]


def _decode(text: str, name: str, line: int | None) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise ParaboxError(str(error), name, line) from None
    except RecursionError:
        raise LimitError("the JSON is nested too deeply", name, line) from None


def result_to_dict(result: Result) -> dict[str, Any]:
    return _plain(_result_record(result))


def document_to_dict(document: Document) -> dict[str, Any]:
    return _plain(records.DocumentRecord(**_document_fields(document, None)))


def score_to_dict(score: Score) -> dict[str, Any]:
    return _plain(records.ScoreRecord(*_score_fields(score)))


def comparison_to_dict(comparison: Comparison) -> dict[str, Any]:
    clauses = records.ClausesRecord(
        [(_clause_record(ours), _clause_record(theirs)) for ours, theirs in comparison.matches],
        _clause_records(comparison.only_first),
        _clause_records(comparison.only_second),
    )
    parts = {k: records.ScoreRecord(*_score_fields(v)) for k, v in comparison.breakdown.items()}
    fields = _score_fields(comparison.score)
    return _plain(records.ComparisonRecord(*fields, comparison.exact, parts, clauses))


def comparison_from_dict(data: object) -> Comparison:
    record = _convert(data, records.ComparisonRecord)
    return Comparison(
        tuple((_clause(ours), _clause(theirs)) for ours, theirs in record.clauses.matched),
        tuple(map(_clause, record.clauses.only_first)),
        tuple(map(_clause, record.clauses.only_second)),
        record.exact,
    )


def _score_fields(score: Score) -> tuple[int, int, int, float, float, float]:
    return score.matched, score.first, score.second, score.precision, score.recall, score.f


def _plain(record: msgspec.Struct) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(record))
    return data


def _result_record(result: Result) -> records.ResultRecord:
    source = result.source and _document_fields(result.source, result.source_drs)
    return records.ResultRecord(
        **_document_fields(result.document, result.drs, result.sentence_statuses),
        status=result.status,
        reason=records.ReasonRecord(*result.reason) if result.reason else None,
        links=[records.LinkRecord(*link) for link in result.links],
        source=records.DocumentRecord(**source) if source else None,
        differences=records.DifferencesRecord(*map(_clause_records, result.differences)),
        layer_status=dict(result.layer_status),
        corrections=[records.CorrectionRecord(*correction) for correction in result.corrections],
        conflicts=[
            records.ConflictRecord(code, message, records.CorrectionRecord(*correction))
            for code, message, correction in result.conflicts
        ],
        models=dict(result.models),
    )


def _document_fields(
    document: Document, drs: Drs | None, statuses: Sequence[Status] = ()
) -> dict[str, Any]:
    return {
        "id": document.id,
        "language": document.language,
        "text": document.text,
        "tokens": [
            _token_record(token, index)
            for index, sentence in enumerate(document.sentences)
            for token in sentence.tokens
        ],
        "sentences": [
            records.SentenceRecord(
                _derivation_record(derivation) if derivation else None,
                statuses[index] if index < len(statuses) else None,
            )
            for index, (_, derivation) in enumerate(document.sentences)
        ],
        "antecedents_given": document.antecedents_given,
        "automatic": document.automatic,
        "drs": _clause_records(drs.clauses) if drs else None,
    }


def _token_record(token: Token, sentence: int) -> records.TokenRecord:
    return records.TokenRecord(
        token.form,
        token.start,
        token.end,
        sentence,
        write_value(token.sym),
        write_value(token.sem),
        spelling.write_category(token.cat),
        write_value(token.sns),
        token.rol,
        token.antecedent,
        token.operation,
        token.supported,
        token.confidence,
    )


def _derivation_record(derivation: Derivation) -> records.DerivationRecord:
    rule, category, children = derivation
    return records.DerivationRecord(rule, category.text, list(map(_derivation_record, children)))


def _clause_records(clauses: Iterable[Clause]) -> list[records.ClauseRecord]:
    return list(map(_clause_record, clauses))


def _clause_record(clause: Clause) -> records.ClauseRecord:
    return records.ClauseRecord(str(clause), clause.tokens)


def document_from_dict(data: object, language: str = "en") -> Document:
    """The document in a JSON value, which may be a whole result. Offsets may be left out."""
    return validation.checked(_document(_convert(data, records.DocumentRecord), language))


def result_from_dict(data: object) -> Result:
    record = _convert(data, records.ResultRecord)
    document = _document(record, "")
    source = _document(record.source, "") if record.source else None
    count, source_count = len(record.tokens), len(record.source.tokens) if record.source else 0
    for link in record.links:
        if link.source >= source_count or link.target >= count:
            raise ParaboxError(f"the link {link.source}-{link.target} names a missing token")
    return Result(
        document,
        record.status,
        Reason(*astuple(record.reason)) if record.reason else None,
        _drs(record),
        tuple(sentence.status for sentence in record.sentences if sentence.status),
        tuple(Link(*astuple(link)) for link in record.links),
        source,
        _drs(record.source) if record.source else None,
        Differences(
            _clauses(record.differences.source, source_count),
            _clauses(record.differences.target, count),
        ),
        record.layer_status,
        tuple(Correction(*astuple(correction)) for correction in record.corrections),
        tuple(
            Conflict(conflict.code, conflict.message, Correction(*astuple(conflict.correction)))
            for conflict in record.conflicts
        ),
        record.models,
    )


def _convert(data: object, schema: type[T]) -> T:
    version = data.get("format_version", FORMAT_VERSION) if isinstance(data, dict) else None
    if isinstance(version, int) and version != FORMAT_VERSION:
        raise ParaboxError(
            f"this has format version {version}; this release reads {FORMAT_VERSION}"
        )
    try:
        record = msgspec.convert(data, schema)
        msgspec.json.encode(record)
    except msgspec.ValidationError as error:
        raise ParaboxError(f"invalid document: {str(error)[:300]}") from None
    except UnicodeEncodeError:
        raise ParaboxError("invalid document: a string holds half of a surrogate pair") from None
    except RecursionError:
        raise LimitError("the JSON is nested too deeply") from None
    return record


def _document(record: records.DocumentRecord, language: str) -> Document:
    if record.text is None and not record.tokens:
        raise ParaboxError("invalid document: it needs `text` or `tokens`")
    text, spans = _text_and_spans(record)
    numbered = groupby(zip(record.tokens, spans, strict=True), lambda pair: pair[0].sentence)
    sentences: list[Sentence] = []
    for number, pairs in numbered:
        if number != len(sentences):
            raise ParaboxError("invalid document: `sentence` must count up from 0, in token order")
        tokens = tuple([_token(token, span) for token, span in pairs])
        stated = record.sentences[number].derivation if number < len(record.sentences) else None
        derivation = _derivation(stated, 0) if stated else None
        if derivation:
            validation.check_leaves(derivation, len(tokens))
        sentences.append(Sentence(tokens, derivation))
    if record.sentences and len(record.sentences) != len(sentences):
        counts = f"{len(record.sentences)} entries, and the tokens make {len(sentences)}"
        raise ParaboxError(f"invalid document: `sentences` has {counts}")
    language = normalise_language(record.language) if record.language else language
    given = record.antecedents_given
    return Document(record.id, language, text, tuple(sentences), given, record.automatic)


def _text_and_spans(record: records.DocumentRecord) -> tuple[str, list[Span]]:
    forms = [token.form for token in record.tokens]
    spans = [(t.start, t.end) for t in record.tokens if t.start is not None and t.end is not None]
    if len(spans) == len(forms):
        if record.text is not None:
            return record.text, spans
        placed = [Token(form, *span) for form, span in zip(forms, spans, strict=True)]
        return offsets.text_under(placed), spans
    if any(token.start is not None or token.end is not None for token in record.tokens):
        raise ParaboxError("invalid document: give `start` and `end` for every token, or for none")
    if record.text is None:
        return offsets.spell_out(forms)
    if (found := offsets.locate(forms, record.text)) is None:
        raise ParaboxError("invalid document: the tokens do not spell `text`; give their offsets")
    return record.text, found


def _token(record: records.TokenRecord, span: Span) -> Token:
    return Token(
        spelling.word(record.form),
        *span,
        read_value(record.sym or ""),
        read_value(record.sem or ""),
        spelling.read_category(record.cat or ""),
        read_value(record.sns or ""),
        record.rol,
        record.antecedent,
        record.operation,
        record.supported,
        record.confidence,
    )


def _derivation(record: records.DerivationRecord, depth: int) -> Derivation:
    validation.check_depth(depth)
    rule = validation.read_rule(record.rule, len(record.children))
    children = tuple(map(_derivation, record.children, [depth + 1] * len(record.children)))
    return Derivation(rule, parse_category(record.category), children)


def _drs(record: records.DocumentRecord) -> Drs | None:
    return None if record.drs is None else Drs(_clauses(record.drs, len(record.tokens)))


def _clauses(stated: list[records.ClauseRecord], token_count: int) -> tuple[Clause, ...]:
    for record in stated:
        if max(record.tokens, default=-1) >= token_count:
            raise ParaboxError(f"the clause {spelling.shown(record.clause)} names a missing token")
    return tuple(map(_clause, stated))


def _clause(record: records.ClauseRecord) -> Clause:
    return Clause(*clf.read_clause(record.clause)[:3], record.tokens)
