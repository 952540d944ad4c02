"""Small pieces of the English that designers read."""


def counted(count: int, noun: str) -> str:
    """Such as “1 cell” or “1,200 cells”."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def with_times(words: str, count: int, sign: str = " × ") -> str:
    """The words and then how many, unless it is a single one."""
    return f"{words}{sign}{count}" if count > 1 else words


def and_more(words: str, more: int) -> str:
    """Such as “Ada and 2 more”, if there are any."""
    return f"{words} and {more:,} more" if more > 0 else words
