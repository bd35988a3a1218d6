"""Text that lines up in a terminal, where a Japanese character takes two cells."""

from wcwidth import wcswidth


def visible(text: str) -> str:
    """Text in which a control character shows as its code, and cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def width(text: str) -> int:
    return len(text) if text.isascii() else wcswidth(text)


def pad(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def centre(text: str, cells: int) -> str:
    return pad(" " * ((cells - width(text)) // 2) + text, cells)
