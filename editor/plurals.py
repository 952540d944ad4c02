"""Numbers of things, in words."""


def counted(count: int, noun: str) -> str:
    """Such as “1 tile” and “1,200 tiles”."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
