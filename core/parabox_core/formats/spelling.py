"""How the text formats spell ids, layers and spans."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from parabox_core.category import Category, parse_category
from parabox_core.document import Span
from parabox_core.errors import Failure, LimitError, ParaboxError
from parabox_core.result import Reason

NO_VALUE = "O"
MAX_VALUE_CHARACTERS = 5_000

_SPACE = re.compile(r"[\s\0]")
_SPAN = re.compile(r"([0-9]{1,9}),([0-9]{1,9})")
_PMB_ID = re.compile(r"p?([0-9]{2})[/\\]d?([0-9]{4})/?", re.IGNORECASE)
_PMB_PATH = re.compile(r"\b(p[0-9]{2})[/\\](d[0-9]{4})\b")


def word(text: str) -> str:
    """Text as one word, with `~` for each space, as the PMB writes multiword tokens."""
    return text if text.isprintable() and " " not in text else _SPACE.sub("~", text)


def one_line(text: str) -> str:
    """Text with a plain space for each line break or other space, so that offsets stay right."""
    return text if text.isprintable() else _SPACE.sub(" ", text)


def quote(text: str) -> str:
    """Text as it is where a line can hold that, and otherwise as a JSON string."""
    if text.isprintable() and text == text.strip() and not text.startswith('"'):
        return text
    return '"' + "".join(map(_escape, text)) + '"'


def _escape(character: str) -> str:
    return json.dumps(character, ensure_ascii=not character.isprintable())[1:-1]


def unquote(text: str) -> str:
    if not text.startswith('"'):
        return text
    try:
        value: str = json.loads(text)
        value.encode()
    except ValueError:
        raise ParaboxError(f"{shown(text)} is not a well-formed JSON string") from None
    return value


def shown(text: str) -> str:
    """A piece of input, short enough for a message."""
    return "'" + one_line(text if len(text) <= 60 else text[:57] + "...") + "'"


def pmb_id(text: str) -> str | None:
    """The usual spelling of a PMB document id such as `00/0030`; None for any other id."""
    match = _PMB_ID.fullmatch(text)
    return f"p{match[1]}/d{match[2]}" if match else None


def find_pmb_id(text: str) -> str:
    """The last PMB document id in a path or a comment, or nothing."""
    found = _PMB_PATH.findall(text)
    return "/".join(found[-1]) if found else ""


def check_value(text: str) -> None:
    """Values end up as the keys of caches, whose size would otherwise have no bound."""
    if len(text) > MAX_VALUE_CHARACTERS:
        raise LimitError(f"{shown(text)} has more than {MAX_VALUE_CHARACTERS:,} characters")


@lru_cache(maxsize=2**13)
def read_value(text: str) -> str:
    check_value(text)
    return "" if text == NO_VALUE else unicodedata.normalize("NFC", word(text))


def write_value(value: str) -> str:
    return word(value) or NO_VALUE


def read_category(text: str) -> Category | None:
    check_value(text)
    return None if text in ("", NO_VALUE) else parse_category(text)


def write_category(category: Category | None) -> str:
    return category.text if category else NO_VALUE


@lru_cache(maxsize=1024)
def read_roles(text: str) -> tuple[str, ...]:
    check_value(text)
    if not (text.startswith("[") and text.endswith("]")):
        raise ParaboxError(f"{shown(text)} is not a list of roles, such as [] or [Theme,Agent]")
    return tuple(word(role.strip()) for role in text[1:-1].split(",") if role.strip())


def write_roles(roles: tuple[str, ...]) -> str:
    return word(f"[{','.join(roles)}]")


def read_span(text: str) -> Span:
    if not (match := _SPAN.fullmatch(text)):
        raise ParaboxError(f"{shown(text)} is not a span, such as 0,5")
    return int(match[1]), int(match[2])


def write_span(span: Span) -> str:
    return f"{span[0]},{span[1]}"


def read_reason(text: str) -> Reason:
    code, _, message = unquote(text).partition(": ")
    return Reason(code, message)


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Give the errors of the enclosed code a line."""
    try:
        yield
    except ParaboxError as error:
        raise type(error)(error.cause, line=line) from None


def failure(error: ParaboxError, name: str, line: int | None, id: str = "") -> Failure:
    """What stands for a document that could not be read."""
    code = "limit" if isinstance(error, LimitError) else "malformed"
    return Failure(code, str(ParaboxError(error.cause, error.file or name, error.line or line)), id)
