"""Project Parallel Meaning Bank annotations from English onto a translation."""

from importlib import import_module
from typing import TYPE_CHECKING

from parabox.item import Item, Names
from parabox.pipeline import Pipeline
from parabox.settings import Settings
from parabox_core import __version__
from parabox_core.correction import Correction, Layer, Side
from parabox_core.document import Document
from parabox_core.errors import ParaboxError
from parabox_core.result import Result, Status

if TYPE_CHECKING:
    from parabox.client import Client

__all__ = [
    "Client",
    "Correction",
    "Document",
    "Item",
    "Layer",
    "Names",
    "ParaboxError",
    "Pipeline",
    "Result",
    "Settings",
    "Side",
    "Status",
    "__version__",
]


def __getattr__(name: str) -> object:
    # Only users of the client pay for importing httpx.
    if name == "Client":
        return import_module("parabox.client").Client
    raise AttributeError(f"module 'parabox' has no attribute '{name}'")
