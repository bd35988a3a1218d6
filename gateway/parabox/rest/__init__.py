"""The REST interface."""

from parabox.rest.app import create_app
from parabox.rest.server import serve

__all__ = ["create_app", "serve"]
