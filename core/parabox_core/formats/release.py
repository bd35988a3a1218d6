"""A PMB release: a folder for each document, and in it a set of files for each language."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from parabox_core.document import Document, Token
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import clf, drs_xml, parse_tags, sbn, spelling, validation
from parabox_core.formats.files import read_lines
from parabox_core.result import Result

_READERS = {"parse.tags": parse_tags.read, "drs.xml": drs_xml.read}
_DOCUMENT_FILE = re.compile(r"([a-z]{2,3})\.(?:parse\.tags|drs\.xml|raw)")
_LAYERS = {name: name for name in ("tok", "sem", "sym", "cat", "sns", "rol", "scp")}
_LAYERS["ref"] = "antecedent"
_UNKNOWN_LANGUAGE = "und"


def read(root: Path, language: str = "en") -> Iterator[Document | Failure]:
    """The documents at or below `root`, by path: in `language`, or in the only one there is."""
    if not any(language in languages for _, languages in _folders(root)):
        others = {code for _, languages in _folders(root) for code in languages}
        if len(others := others - {_UNKNOWN_LANGUAGE} or others) != 1:
            wanted = f"{language}.parse.tags, {language}.drs.xml or {language}.raw"
            raise ParaboxError(f"there is no {wanted} in or below this folder", str(root))
        language = others.pop()
    for folder, languages in _folders(root):
        if present := next(
            (code for code in (language, _UNKNOWN_LANGUAGE) if code in languages), ""
        ):
            place = folder.relative_to(root).as_posix() if folder != root else root.resolve().name
            id = spelling.pmb_id("/".join(folder.resolve().parts[-2:])) or place
            try:
                yield _document(folder, present, id)
            except ParaboxError as error:
                yield spelling.failure(error, str(folder), None, id)


def _folders(root: Path) -> Iterator[tuple[Path, set[str]]]:
    def refuse(error: OSError) -> None:
        raise ParaboxError(f"cannot read this folder: {error.strerror}", error.filename)

    for folder, subfolders, files in os.walk(root, onerror=refuse):
        subfolders.sort()
        yield Path(folder), {match[1] for match in map(_DOCUMENT_FILE.fullmatch, files) if match}


def _document(folder: Path, language: str, id: str) -> Document | Failure:
    raw = folder / f"{language}.raw"
    for suffix, reader in _READERS.items():
        if (path := folder / f"{language}.{suffix}").is_file():
            found = list(reader(read_lines(path), str(path), language))
            if len(found) != 1:
                raise ParaboxError(f"there are {len(found)} documents here, not one", str(path))
            (document,) = found
            if isinstance(document, Failure) or document.id or not raw.is_file():
                return replace(document, id=document.id or id)
            return validation.checked(replace(document, id=id, text=_text(raw, document.tokens)))
    return validation.checked(Document(id, language, _text(raw, ())))


def _text(raw: Path, tokens: Sequence[Token]) -> str:
    """The raw text, with the line ending that the tokens' offsets were counted with."""
    lines = list(read_lines(raw))
    texts = (ending.join(lines).rstrip() for ending in ("\n", "\r\n"))
    return max(texts, key=lambda text: sum(text[t.start : t.end] == t.form for t in tokens))


def write(result: Result) -> str:
    """A result's files as one string, for `store`."""
    document = result.document
    statuses = {name: result.layer_status.get(layer, "bronze") for name, layer in _LAYERS.items()}
    files = {
        "raw": document.text + "\n",
        "tok.off": "".join(_token_offsets(document)),
        "tok.iob": "".join(_character_labels(document)),
        "status": "".join(f"{name}\t{status}\n" for name, status in statuses.items()),
        "parse.tags": parse_tags.write(result),
        "drs.clf": clf.write(result),
        "drs.sbn": sbn.write(result),
    }
    return json.dumps([document.id, document.language, files])


def _token_offsets(document: Document) -> Iterator[str]:
    for sentence, (tokens, _) in enumerate(document.sentences, 1):
        written = (token for token in tokens if not token.is_empty_element)
        for number, token in enumerate(written, 1000 * sentence + 1):
            surface = spelling.one_line(document.text[token.start : token.end])
            yield f"{token.start} {token.end} {number} {surface}\n"


def _character_labels(document: Document) -> Iterator[str]:
    """S starts a sentence, T another token, I is inside one, and O outside."""
    labels = ["O"] * (len(document.text) + 1)
    for tokens, _ in document.sentences:
        written = (token for token in tokens if not token.is_empty_element)
        for number, token in enumerate(written):
            labels[token.start : token.end] = "I" * (token.end - token.start)
            labels[token.start] = "T" if number else "S"
    for character, label in zip(document.text + "\n", labels, strict=True):
        yield f"{ord(character)} {label}\n"


def store(rendered: Iterable[str], root: Path) -> None:
    """Write each result's files. Those of an earlier run are replaced, and no others."""
    uses: Counter[str] = Counter()
    root.mkdir(parents=True, exist_ok=True)
    for id, language, files in map(json.loads, rendered):
        uses[id] += 1
        folder = root / folder_name(id, uses[id])
        stem = language if re.fullmatch("[a-z]{2,3}", language) else _UNKNOWN_LANGUAGE
        paths = {folder / f"{stem}.{suffix}": text for suffix, text in files.items()}
        if any(map(Path.exists, paths)) and not _is_ours(folder / f"{stem}.parse.tags"):
            cause = f"the {stem}.* files here are not parabox's: choose another folder"
            raise ParaboxError(cause, str(folder))
        folder.mkdir(parents=True, exist_ok=True)
        # The file that marks the set as ours goes first, so that a run cut short can be repeated.
        for path in sorted(paths, key=lambda path: path.suffix != ".tags"):
            path.write_bytes(paths[path].encode())


def folder_name(id: str, use: int = 1) -> str:
    """A PMB id is its own folder. Any other gets a harmless name that no other id has.

    >>> folder_name("../notes")
    'notes-406a92c704466821'
    """
    if use == 1 and spelling.pmb_id(id) == id:
        return id
    hint = "-".join(re.findall("[a-z0-9]+", id.lower()))[:40] or "document"
    return f"{hint}-{hashlib.sha256(f'{use} {id}'.encode()).hexdigest()[:16]}"


def _is_ours(derivations: Path) -> bool:
    return derivations.is_file() and b"\n% status = " in derivations.read_bytes()
