"""Pair sources with their translations: by id where both files have ids, otherwise in order.

The translations wait in a temporary database on disk, so memory does not grow with the corpus.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from parabox_core.document import Document
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import reading, texts
from parabox_core.formats.files import Source, name_of, read_lines
from parabox_core.formats.spelling import pmb_id, shown
from parabox_core.formats.texts import Row

Item: TypeAlias = Document | Failure

_SCHEMA = """
    CREATE TABLE translations (line INTEGER PRIMARY KEY, id TEXT, text TEXT, key TEXT);
    CREATE INDEX by_key ON translations (key);
    CREATE TABLE sources (key TEXT PRIMARY KEY, uses INTEGER) WITHOUT ROWID;
    CREATE TABLE source_lines (line INTEGER PRIMARY KEY);
"""


def read_pairs(
    source_path: Source, translations_path: Source, language: str
) -> Iterator[tuple[Item, Item]]:
    """Each English source with its translation, under one id, in the sources' order.

    What one side lacks is a `Failure` there; translations that have no source come last. Files
    that cannot be paired safely are refused before the first pair.
    """
    if str(source_path) == str(translations_path) == "-":
        raise ParaboxError("only one of the two files can be standard input")
    with ExitStack() as stack:
        database = stack.enter_context(closing(sqlite3.connect("", check_same_thread=False)))
        try:
            pairing = _Pairing(database, name_of(source_path), translations_path, language)
            yield from pairing.pairs(_rereadable(source_path, stack))
        except (sqlite3.Error, OSError) as error:
            raise ParaboxError(f"cannot use the folder for temporary files: {error}") from error


def _rereadable(path: Source, stack: ExitStack) -> Path:
    """Pairing in order counts the sources first, so a pipe is copied to a file."""
    if Path(path).is_file() or Path(path).is_dir():
        return Path(path)
    copy = Path(stack.enter_context(TemporaryDirectory(prefix="parabox-"))) / "source"
    with copy.open("w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in read_lines(path))
    return copy


def _key(id: str) -> str:
    return pmb_id(id) or id


class _Pairing:
    def __init__(
        self, database: sqlite3.Connection, source_name: str, path: Source, language: str
    ) -> None:
        self.query = database.execute
        self.source_name = source_name
        self.name = name_of(path)
        self.language = language
        database.executescript(_SCHEMA)
        rows = ((*row, row.id and _key(row.id)) for row in self._translations(path))
        database.executemany("INSERT INTO translations VALUES (?, ?, ?, ?)", rows)
        totals = self.query("SELECT count(*), count(id), max(line) FROM translations").fetchone()
        self.count, self.has_ids, self.last_line = totals
        if not self.count:
            raise ParaboxError("this file holds no translations", self.name)

    def _translations(self, path: Source) -> Iterator[Row]:
        format, lines, name = reading.identify(read_lines(path), self.name)
        if format != "texts":
            cause = "translations must be raw text, and this file holds annotations"
            raise ParaboxError(f"{cause}: the English source comes first", name)
        return texts.rows(lines, name, self.language)

    def pairs(self, path: Path) -> Iterator[tuple[Item, Item]]:
        def opened() -> reading.Opened:
            return reading.identify(read_lines(path), self.source_name)

        def sources() -> Iterator[Item]:
            if path.is_dir():
                return reading.read_documents(path)
            return reading.documents_in(opened(), "en")

        first = next(sources())
        if self.has_ids and (first.id or self._ids_are_positions() or any(s.id for s in sources())):
            return self._by_id(sources())
        if not path.is_dir() and opened().format == "texts":
            for row in texts.rows(opened().lines, self.source_name, "en"):
                if row.id is None:
                    self.query("INSERT INTO source_lines VALUES (?)", (row.line,))
        return self._in_order(sources)

    def _ids_are_positions(self) -> bool:
        positions = """
            SELECT count(DISTINCT key) FROM translations
            WHERE key = CAST(CAST(key AS INTEGER) AS TEXT) AND CAST(key AS INTEGER) BETWEEN 1 AND ?
        """
        return bool(self.query(positions, (self.count,)).fetchone()[0] == self.count)

    def _by_id(self, sources: Iterator[Item]) -> Iterator[tuple[Item, Item]]:
        for number, source in enumerate(sources, 1):
            source = self._claim(source, str(number))
            yield source, self._translation_of(source.id)
        spare = "SELECT line, id, text FROM translations WHERE key NOT IN (SELECT key FROM sources)"
        for row in map(Row._make, self.query(f"{spare} ORDER BY line")):
            yield self._without_source(row)

    def _claim(self, source: Item, default_id: str) -> Item:
        """The source under an id that no earlier pair has."""
        id = source.id or default_id
        key = (_key(id),)
        if self.query("INSERT OR IGNORE INTO sources VALUES (?, 1)", key).rowcount:
            return source if source.id else replace(source, id=id)
        self.query("UPDATE sources SET uses = uses + 1 WHERE key = ?", key)
        (uses,) = self.query("SELECT uses FROM sources WHERE key = ?", key).fetchone()
        if isinstance(source, Failure):
            return replace(source, id=f"{id}#{uses}")
        cause = f"an earlier document also has the id {shown(id)}"
        return _failure("repeated_id", cause, self.source_name, id=f"{id}#{uses}")

    def _translation_of(self, id: str) -> Item:
        found = "SELECT line, id, text FROM translations WHERE key = ? ORDER BY line"
        rows = map(Row._make, self.query(found, (_key(id),)))
        if (first := next(rows, None)) is None:
            return _failure("no_translation", f"no row has the id {shown(id)}", self.name, id=id)
        if other := next((row for row in rows if row.text != first.text), None):
            cause = f"line {first.line} gives {shown(id)} a different translation"
            return _failure("repeated_id", cause, self.name, other.line, id)
        return self._target(first, id)

    def _target(self, row: Row, id: str) -> Item:
        return texts.document(Row(row.line, id, row.text), self.name, self.language)

    def _without_source(self, row: Row) -> tuple[Item, Item]:
        cause = f"{self.source_name} has no document for this translation"
        if row.id == "":
            cause = "this row has no id"
        failure = _failure("no_source", cause, self.name, row.line, row.id or "")
        source = self._claim(failure, f"line {row.line}")
        return source, self._target(row, source.id)

    def _in_order(self, sources: Callable[[], Iterator[Item]]) -> Iterator[tuple[Item, Item]]:
        count = sum(1 for _ in sources())
        partners = self._partners(count)
        for number, (source, row) in enumerate(zip(sources(), partners, strict=True), 1):
            source = self._claim(source, row.id or str(number))
            yield source, self._target(row, source.id)

    def _partners(self, count: int) -> Iterator[Row]:
        """A row for each source. Blank lines count only if that makes the two files agree."""
        rows = map(Row._make, self.query("SELECT line, id, text FROM translations ORDER BY line"))
        (last_source_line,) = self.query("SELECT max(line) FROM source_lines").fetchone()
        if last_source_line == self.last_line and not self.has_ids:
            return self._line_by_line()
        if self.count == count:
            return rows
        first = next(rows)
        if not self.has_ids and self.count == count + 1 and texts.is_heading(first.text):
            return rows
        if not self.has_ids and self.last_line == count:
            return map(self._row_at, range(1, count + 1))
        raise ParaboxError(
            f"{self.count:,} translations for the {count:,} documents of {self.source_name}."
            " Without ids they are paired in order, so remove any title or header,"
            " or give each translation its id",
            self.name,
        )

    def _line_by_line(self) -> Iterator[Row]:
        """Partners for plain sources whose file is as long as the translations'."""
        unpaired = "SELECT min(line) FROM translations WHERE line NOT IN source_lines"
        if line := self.query(unpaired).fetchone()[0]:
            cause = f"this line is blank in {self.source_name}, so the pairing is in doubt"
            raise ParaboxError(f"{cause}: remove it from both files", self.name, line)
        return (self._row_at(line) for (line,) in self.query("SELECT line FROM source_lines"))

    def _row_at(self, line: int) -> Row:
        found = self.query("SELECT text FROM translations WHERE line = ?", (line,)).fetchone()
        return Row(line, None, found[0] if found else "")


def _failure(code: str, cause: str, name: str, line: int | None = None, id: str = "") -> Failure:
    return Failure(code, str(ParaboxError(cause, name, line)), id)
