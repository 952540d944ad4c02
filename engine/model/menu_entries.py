"""What the title and the party menu offer, in the designer's order."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from engine.model.fields import EventRef, Kind, Words, only_if, unless
from engine.model.frozen import Record
from engine.model.references import mention
from engine.model.scripts import Condition, OptionalCondition

MOST_ENTRIES = 40
OWN_EVENT = "shared_event"

# In their usual order. All but the last are keys of `engine.rules.menus.built_in_entries.BUILT_IN`.
OnTitle = Literal["new_game", "load", "language", "options", "quit", "shared_event"]
InPartyMenu = Literal[
    "items",
    "abilities",
    "equipment",
    "status",
    "formation",
    "quests",
    "save",
    "language",
    "options",
    "to_title",
    "shared_event",
]
_Event = Annotated[EventRef, only_if("does", OWN_EVENT)]


def _does() -> Any:
    return Field(default=OWN_EVENT, title="Entry", description="One of the game's, or one of your own.")


def _name() -> Any:
    return Field(default="", title="Called", description="If it is empty, the game's own go by the Terms.")


def _shown_when() -> Any:
    return Field(default=None, title="Shown when", description="It is left out at other times.")


class TitleEntry(Record):
    does: OnTitle = _does()
    name: Words = _name()
    event: _Event = Field(
        default="",
        title="Runs",
        description="Such as the credits. The title comes back, and nothing is kept.",
    )
    shows_the_map: Annotated[bool, only_if("does", OWN_EVENT)] = Field(
        default=False, description="The event plays where the game starts, and not over the title's picture."
    )
    condition: Annotated[OptionalCondition, unless("does", "new_game")] = _shown_when()


class PartyMenuEntry(Record):
    does: InPartyMenu = _does()
    name: Words = _name()
    event: _Event = Field(default="", title="Runs", description="The menu closes first.")
    condition: OptionalCondition = _shown_when()


class TitleMenu(Record):
    entries: tuple[TitleEntry, ...] = Field(
        # They are not validated, which spares a launch the building of a validator.
        default=tuple(TitleEntry.model_construct(does=each) for each in get_args(OnTitle)[:-1]),
        max_length=MOST_ENTRIES,
        description="From top to bottom. If there is no New game, the game puts one first.",
    )


class PartyMenu(Record):
    entries: tuple[PartyMenuEntry, ...] = Field(
        default=tuple(PartyMenuEntry.model_construct(does=each) for each in get_args(InPartyMenu)[:-1]),
        max_length=MOST_ENTRIES,
        description="From top to bottom. One that has nothing to offer, as a lone language, is left out.",
    )

    @property
    def events(self) -> list[str]:
        """The ids of the shared events that it can run."""
        return [entry.event for entry in self.entries if entry.does == OWN_EVENT]


MenuEntry = TitleEntry | PartyMenuEntry


def key_of(entry: MenuEntry) -> str:
    """What recordings know it by, whatever it is called and wherever it stands."""
    return mention(Kind.EVENT, entry.event) if entry.does == OWN_EVENT else entry.does


def condition_of(entry: MenuEntry) -> Condition | None:
    """New game has none, or the game could not be started."""
    return None if entry.does == "new_game" else entry.condition
