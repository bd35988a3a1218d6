"""The boxer: layers to DRS by lambda calculus, with the same code for every language."""

from parabox_boxer.lambdas import lambda_terms
from parabox_boxer.service import BoxerService

__all__ = ["BoxerService", "lambda_terms"]
