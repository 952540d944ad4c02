"""Dialogue and menus that are open."""

from dataclasses import dataclass, replace

END_SCREENS = ("game_over", "ending")  # the menus that end a game


@dataclass(frozen=True, slots=True)
class Menu:
    """`name` is a key of `engine.rules.menus.listing.MENUS`, which gives the other fields their meaning."""

    name: str
    words: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    cursor: int = 0
    note: str = ""  # shown until the next key
    first_shown: int | None = None  # where a pointer has left the list; None keeps the cursor in the middle


@dataclass(frozen=True, slots=True)
class Prompt:
    """An open dialogue: the pages still to be read, the first of them showing."""

    speaker: str
    pages: tuple[tuple[str, ...], ...]
    revealed: int = 0  # characters of the first page
    portrait: str | None = None
    # Where the colour changes, counting all but spaces from the start of the first page; "" is the usual.
    inks: tuple[tuple[int, str], ...] = ()
    then: Menu | None = None  # opens beside the last page
    turned: int = 0  # pages that have been read

    @property
    def page_length(self) -> int:
        return sum(map(len, self.pages[0]))

    @property
    def page_complete(self) -> bool:
        return self.revealed >= self.page_length

    @property
    def menus_due(self) -> tuple[Menu, ...]:
        """What opens once this page is complete."""
        return (self.then,) if self.then and len(self.pages) == 1 else ()

    def typed_out(self) -> "Prompt":
        return replace(self, revealed=self.page_length)

    def at_next_page(self) -> "Prompt | None":
        """None after the last."""
        if len(self.pages) == 1:
            return None
        read = sum(map(inked_length, self.pages[0]))
        inks = tuple((at - read, colour) for at, colour in self.inks)
        return replace(self, pages=self.pages[1:], revealed=0, inks=inks, turned=self.turned + 1)


def inked_length(text: str) -> int:
    """The characters that are no spaces, by which `inks` counts."""
    return len("".join(text.split()))
