"""What the stages share: categories, derivations, DRSs, documents and file formats."""

__version__ = "0.1.0"
