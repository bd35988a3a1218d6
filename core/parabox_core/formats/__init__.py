"""File formats. Each has a module with `read(lines, name)`, `write(result)`, or both.

The functions here take paths, and tell the format of what they read.
"""

from parabox_core.formats.blocks import NamedDrs
from parabox_core.formats.pairing import read_pairs
from parabox_core.formats.reading import (
    parse_documents,
    read_documents,
    read_drss,
    read_results,
    read_texts,
)
from parabox_core.formats.writing import FORMATS, render, write_rendered, write_results

__all__ = [
    "FORMATS",
    "NamedDrs",
    "parse_documents",
    "read_documents",
    "read_drss",
    "read_pairs",
    "read_results",
    "read_texts",
    "render",
    "write_rendered",
    "write_results",
]
