def demo() -> None:
    """Project the project's own example sentences into German, Italian and Dutch."""
