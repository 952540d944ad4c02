"""Whom a command means by a character's number: the party, its own event, or another of the map."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.scripts.source import ListSource, NoEffectError
from editor.formats.rpgmaker.scripts.survey import MapSurvey
from engine.commands.conditions import IsOnMap
from engine.commands.flow import If
from engine.model.fields import THE_PARTY, Kind
from engine.model.references import mention
from engine.model.scripts import Command, Condition


class MeantCharacter(NamedTuple):
    who: str | None  # as commands name it
    map: int = 0  # that it is on, or 0 if that is not known
    only_if: Condition | None = None

    @property
    def formula(self) -> str:
        if self.who is None:
            return "this"
        return "party" if self.who == THE_PARTY else mention(Kind.ENTITY, self.who)


def maps_of(source: ListSource) -> list[int]:
    """Those that the list may start on."""
    place = source.place
    return [place.map] if place.map else source.conversion.shared(MapSurvey).maps_running(place.common_event)


def on_map(source: ListSource, number: int) -> Condition:
    return IsOnMap(map=source.ids.of(Table.MAP_INFOS, number))


def characters(source: ListSource, number: int) -> list[MeantCharacter]:
    """A common event means the event with that number on whichever map it runs. Raises NoEffectError."""
    place = source.place
    if place.troop:
        raise NoEffectError("nobody on the map can be reached from a battle")
    if number < 0:
        return [MeantCharacter(THE_PARTY, place.map)]
    if number in (0, place.event):
        return [MeantCharacter(None, place.map)]
    survey = source.conversion.shared(MapSurvey)
    homes = [each for each in maps_of(source) if number in survey.events(each)]
    if not homes:
        raise NoEffectError(
            f"{'the map has no' if place.map else 'no map that runs this has'} event {number}"
        )
    if place.map:
        return [MeantCharacter(source.ids.event(place.map, number), place.map)]
    return [MeantCharacter(source.ids.event(each, number), each, on_map(source, each)) for each in homes]


def for_character(
    source: ListSource, number: int, commands_for: Callable[[MeantCharacter], Iterable[Command]]
) -> Iterator[Command]:
    """Raises NoEffectError if it is nobody."""
    for character in characters(source, number):
        commands = tuple(commands_for(character))
        if character.only_if is None:
            yield from commands
        elif commands:
            yield If(condition=character.only_if, then=commands)
