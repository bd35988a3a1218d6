def recognises(line: str) -> bool:
    return False
