"""Projects layers and a derivation from English onto its translation."""

from parabox_projector.service import ProjectorService

__all__ = ["ProjectorService"]
