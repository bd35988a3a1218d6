"""The aligner: sentence pairs, scored word links, and the evidence for and against each."""

from parabox_aligner.service import AlignerService

__all__ = ["AlignerService"]
