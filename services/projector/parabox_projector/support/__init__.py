"""The evidence for an analysis. A search that is free to prove anything proves nothing alone."""

from parabox_projector.support.vetter import Support

__all__ = ["Support"]
