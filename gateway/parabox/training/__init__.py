"""Training: each module prepares one stage's examples from a data folder and fits its models."""
