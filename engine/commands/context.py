"""What a running command is given, and how it fails."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from engine.model.actors import Marker
from engine.model.characters import Character
from engine.model.errors import CommandError as CommandError
from engine.model.fields import THE_PARTY, Kind
from engine.model.formulas.evaluation import whole
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_TEXT
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Command
from engine.state.entities import MapEntity, Party, entity_id
from engine.state.formula_scope import FormulaScope
from engine.state.members import joined
from engine.state.screens import END_SCREENS
from engine.state.threads import Address, Origin
from engine.state.transaction import Transaction
from engine.state.voice import Voice


class PlayerBusyError(Exception):
    """The command is undone, and tried again at the next tick."""


class AbsentEntityError(CommandError):
    """A game's rules may have the command passed over."""


@dataclass(frozen=True)
class ScriptContext:
    transaction: Transaction
    seat: int
    origin: Origin
    source: str = ""  # the id of the event that the command is written in
    parallel: bool = False
    settle: Callable[[], None] = lambda: None  # brings entities up to date with what the script has changed
    # The values of the variables that the running call has for itself. The interpreter keeps any changes.
    arguments: dict[str, int | str] | None = None
    ownerless: bool = False  # the running call has no own switches

    @property
    def party(self) -> Party:
        return self.transaction.party(self.seat)

    @property
    def project(self) -> Project:
        return self.transaction.project

    @property
    def voice(self) -> Voice:
        return Voice(self.transaction, self.seat, self.scope)

    @property
    def scope(self) -> FormulaScope:
        """Works out formulas. Only a running command may draw random numbers, and no page's condition."""
        roll = self.roll if self.source else None
        return FormulaScope(self.transaction, self.seat, self.origin, self.arguments, roll)

    def place_of(self, command: Command) -> str:
        """For a fault to name."""
        called = self.project.events.get(self.source)
        within = f" › {called.name}" if called and not self.origin.owner.endswith(called.id) else ""
        return f"{self.origin.place(self.project)}{within}, {command.title}"

    def require(self, kind: Kind, target: str) -> None:
        """Raises CommandError unless the project has it."""
        if not self.project.has(kind, target):
            raise CommandError(_lack(kind, target))

    def marker(self, marker_id: str) -> tuple[Map, Marker]:
        """With its map. Raises CommandError if it is gone, or lies outside that map."""
        self.require(Kind.MARKER, marker_id)
        found = self.project.find_marker(marker_id)
        assert found
        if not found[0].contains(found[1].position):
            raise CommandError(f"the marker “{found[1].name}” lies outside its map")
        return found

    def place(self, marker_id: str | None) -> tuple[Map, OrderedPair]:
        """A marker's cell, or with None that of the script's own event."""
        if marker_id is not None:
            game_map, marker = self.marker(marker_id)
            return game_map, marker.position
        self.require(Kind.MAP, self.origin.map_id)
        entity = self.transaction.entity(self.origin.entity or "")
        cell = entity.current_location if entity else self.origin.position
        return self.project.maps[self.origin.map_id], cell

    def entity(self, who: str | None) -> MapEntity:
        """By the value of a `Who` field."""
        if who == THE_PARTY:
            return self.party
        self.settle()
        rules = self.project.settings.event_rules

        def counts(entity: MapEntity) -> bool:
            return not entity.removed or rules.away_entities_take_routes

        if who is None:
            if self.origin.entity is None:
                raise AbsentEntityError(
                    "“This entity” means nothing here, since the script is not an entity's"
                )
            if (entity := self.transaction.entity(self.origin.entity)) and counts(entity):
                return entity
            raise AbsentEntityError("its entity is no longer here")
        if not (found := self.project.find_placement(who)):
            raise AbsentEntityError(_lack(Kind.ENTITY, who))
        placed = self.transaction.entity(entity_id(found[0].id, who))
        here = (e for e in self.transaction.entities() if e.map_id == self.party.map_id)
        copies = (e for e in here if e.placement == who)
        living = (e for e in chain([placed], copies) if e and not e.removed)
        if (entity := next(living, placed)) and counts(entity):
            return entity
        raise AbsentEntityError(f"“{found[1].name}” is not on the party's map")

    def members(self, who: str | None, required: bool = False) -> list[Character]:
        """One, if they are in the party, or with None all."""
        if who is not None:
            self.require(Kind.CHARACTER, who)
        found = [member for member in self.party.members if who in (None, member.id)]
        if required and who and not found:
            raise CommandError(f"{self.project.name_of(Kind.CHARACTER, who)} is not in the party")
        return found

    def members_to_change(self, who: str | None) -> list[Character]:
        """As `members`, but also one who is away, if the game's settings say so."""
        found = self.members(who)
        if found or who is None or not self.project.settings.absent_members_change:
            return found
        away = [member for member in self.party.reserve if member.id == who]
        return away or [joined(self.project, self.project.characters[who])]

    def roll(self, below: int, telling: tuple[int, ...] | None = None) -> int:
        """Each event has dice of its own, so that editing one leaves the others' luck as it was."""
        return self.transaction.chance(self.seat, f"script/{self.origin.owner}", below, telling)

    def number(self, value: int | str) -> int:
        """By the value of a `NumberOrFormula` field, rounded down. Raises FormulaError."""
        return self.scope.number(value) if isinstance(value, str) else value

    def scaled(self, amount: int | str, times: str | None) -> int:
        """The amount, multiplied by the variable `times` if there is one."""
        return self.number(amount) * (1 if times is None else self.variable(times))

    def variable(self, variable_id: str, noted: bool = True) -> int:
        """The number that it holds, which may be an argument. `noted` is as a transaction has it."""
        self.require(Kind.VARIABLE, variable_id)
        if (record := self.project.variables[variable_id]).role == "text":
            raise CommandError(f"“{record.label}” holds a text, and no number")
        own = self.arguments.get(variable_id) if self.arguments else None
        return own if isinstance(own, int) else self.transaction.variable(variable_id, noted)

    def value_for(self, variable_id: str, formula: str) -> int | str:
        """What the formula gives, as the number or the text that the variable holds."""
        self.require(Kind.VARIABLE, variable_id)
        takes_text = self.project.variables[variable_id].role == "text"
        return self.scope.text(formula) if takes_text else self.scope.number(formula)

    def set_variable(self, variable_id: str, value: int | str) -> None:
        """An argument changes only for its call. Raises CommandError if it cannot hold such a value."""
        self.require(Kind.VARIABLE, variable_id)
        record, transaction = self.project.variables[variable_id], self.transaction
        if isinstance(value, str) != (record.role == "text"):
            raise CommandError(f"“{record.label}” holds a {record.role}, and cannot take anything else")
        value = value[:MAX_TEXT] if isinstance(value, str) else whole(value)
        if self.arguments and variable_id in self.arguments:
            transaction.activity.facts_written += self.arguments[variable_id] != value
            self.arguments[variable_id] = value
        elif isinstance(value, int):
            transaction.set_variable(variable_id, value)
        elif value != transaction.globals.texts.get(variable_id, record.start_text):
            transaction.globals.texts = transaction.globals.texts.set(variable_id, value)
            transaction.activity.facts_written += 1

    def say(self, text: str, speaker: str = "", portrait: str | None = None) -> None:
        """Opens the dialogue box. The next command runs once the player has read it."""
        self.open(prompt=self.voice.prompt(self.source, text, speaker, portrait))

    def open(self, **screens: Any) -> None:
        """Give the seat a prompt, menus or a battle. `resume` is called once that has closed."""
        seat = self.transaction.seats[self.seat]
        owed = any(thread.asking for thread in seat.all_threads)
        may_interrupt = (
            self.project.settings.event_rules.parallel_scripts_interrupt and "battle" not in screens
        )
        if seat.battle and not self.parallel:  # only the battle's own scripts run meanwhile
            if "battle" in screens:
                raise CommandError("a battle cannot begin inside another")
            if seat.prompt or seat.menus:
                raise PlayerBusyError
            if any(menu.name in END_SCREENS for menu in screens.get("menus", ())):
                screens["battle"] = None
        elif seat.occupied or owed or (self.parallel and seat.threads and not may_interrupt):
            raise PlayerBusyError
        self.transaction.seats.change(self.seat, answer=None, **screens)


def _lack(kind: Kind, target: str) -> str:
    return f"its {kind.noun} no longer exists" if target else f"no {kind.noun} is chosen"


def report_failure(
    transaction: Transaction, place: str, error: Exception, address: Address | None = None
) -> None:
    """Adds a fault. An error that is not meant for designers is named by its class."""
    cause = str(error) if isinstance(error, CommandError) else f"{type(error).__name__}: {error}"
    transaction.report(place, cause, address)
