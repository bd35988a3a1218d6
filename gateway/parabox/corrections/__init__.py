"""A person's corrections: checked against each other, applied, and audited on the result."""

from parabox.corrections.audit import audited
from parabox.corrections.collection import Corrections
from parabox.corrections.values import checked_layer

__all__ = ["Corrections", "audited", "checked_layer"]
