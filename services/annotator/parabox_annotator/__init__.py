"""The annotator: tokens in, every layer and a derivation out."""

from parabox_annotator.service import AnnotatorService

__all__ = ["AnnotatorService"]
