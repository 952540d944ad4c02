"""Dialogue and menus that are open."""

from dataclasses import dataclass, replace

from engine.model.dialogue_style import Across, BoxBackground, BoxPlace
from engine.model.typesetting import Marks

END_SCREENS = ("game_over", "ending")  # the menus that end a game


@dataclass(frozen=True, slots=True)
class Menu:
    """`name` is a key of `engine.rules.menus.listing.MENUS`, which gives the other fields their meaning."""

    name: str
    words: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    cursor: int = 0
    on_cancel: int | None = None  # the answer of a list of choices that is cancelled; None is its last
    note: str = ""  # shown until the next key
    first_shown: int | None = None  # where a pointer has left the list; None keeps the cursor in the middle
    # Of a list of choices: where it shows, what is behind it, and an icon or "" for each.
    side: Across = "right"
    background: BoxBackground = "window"
    icons: tuple[str, ...] = ()
    inks: tuple[tuple[tuple[int, str], ...], ...] = ()  # for each choice, as `Voice.inks_in` gives them


@dataclass(frozen=True, slots=True)
class Scroll:
    """How far a text has rolled up the screen."""

    speed: int  # pixels a second
    distance: int  # pixels, until its last line has gone
    can_hurry: bool = True
    hurried: bool = False
    moved: int = 0  # the sum of its speed at each tick


@dataclass(frozen=True, slots=True)
class RunningMovie:
    """The ticks are its clock, and a front end keeps its picture and sound in step with them."""

    sound: str  # the id of its record
    ticks: int
    can_skip: bool = True
    shown: int = 0  # ticks so far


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
    place: BoxPlace = "automatic"
    background: BoxBackground = "window"
    bust: str | None = None
    bust_side: Across = "left"
    shows_gold: bool = False
    scroll: Scroll | None = None  # its one page rolls over the screen, and there is no box
    movie: RunningMovie | None = None  # it shows in place of any text
    marks: tuple[Marks, ...] = ()  # for each page, unless the text has no codes but colours
    passed: int = 0  # marks of the first page
    paused: int = 0  # ticks until it goes on
    spare: int = 0  # how far the next letter has been typed
    sound: str | None = None  # of its letters
    quiet_until: int = 0

    @property
    def page_marks(self) -> Marks:
        return self.marks[0] if self.marks else ()

    @property
    def page_length(self) -> int:
        return sum(map(len, self.pages[0]))

    @property
    def page_complete(self) -> bool:
        return self.revealed >= self.page_length and self.passed >= len(self.page_marks) and not self.paused

    @property
    def at_a_key_wait(self) -> bool:
        """In the middle of a page."""
        upcoming = self.page_marks[self.passed : self.passed + 1]
        return not self.paused and any(mark.name == "key" and mark.at <= self.revealed for mark in upcoming)

    @property
    def turns_by_itself(self) -> bool:
        return any(mark.name == "close" for mark in self.page_marks)

    @property
    def waits_for_a_key(self) -> bool:
        """Nothing more happens until one is pressed."""
        if self.scroll or self.movie:
            return False
        return self.at_a_key_wait or (self.page_complete and not (self.menus_due or self.turns_by_itself))

    @property
    def gold_is_shown(self) -> bool:
        return self.shows_gold or any(mark.name == "gold" for mark in self.page_marks[: self.passed])

    @property
    def menus_due(self) -> tuple[Menu, ...]:
        """What opens once this page is complete."""
        return (self.then,) if self.then and len(self.pages) == 1 else ()

    def typed_out(self) -> "Prompt":
        return replace(self, revealed=self.page_length, passed=len(self.page_marks), paused=0)

    def at_next_page(self) -> "Prompt | None":
        """None after the last."""
        if len(self.pages) == 1:
            return None
        read = sum(map(inked_length, self.pages[0]))
        inks = tuple((at - read, colour) for at, colour in self.inks)
        return replace(
            self,
            pages=self.pages[1:],
            marks=self.marks[1:],
            inks=inks,
            turned=self.turned + 1,
            shows_gold=self.typed_out().gold_is_shown,
            revealed=0,
            passed=0,
            paused=0,
            spare=0,
        )


def inked_length(text: str) -> int:
    """The characters that are no spaces, by which `inks` counts."""
    return len("".join(text.split()))
