"""The tokenizer: raw text to sentences and tokens, with offsets into the untouched text."""

from parabox_tokenizer.service import TokenizerService

__all__ = ["TokenizerService"]
