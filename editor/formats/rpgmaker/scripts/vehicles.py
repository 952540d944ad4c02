"""The boat, the ship and the airship."""

from collections.abc import Iterator

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.markers import Markers
from editor.formats.rpgmaker.scripts import lookups
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.source import Commands, ListSource, NoEffectError
from editor.formats.rpgmaker.system.vehicles import AS_THE_VEHICLE_LIES, Vehicles
from engine.commands.conditions import Rides
from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.party import Board, Disembark
from engine.commands.placing import PlaceVehicle
from engine.commands.walkers import ChangeSprite
from engine.model.fields import Kind
from engine.model.references import mention
from engine.model.scripts import Command

_BOAT, _SHIP, _AIRSHIP = range(3)


def vehicle_id(source: ListSource, number: int) -> str:
    """Raises NoEffectError for no vehicle's number."""
    if number not in (_BOAT, _SHIP, _AIRSHIP):
        raise NoEffectError(f"there is no vehicle {number}")
    return source.conversion.shared(Vehicles).vehicle(number)


def _entity_id(source: ListSource, number: int) -> str:
    vehicle_id(source, number)
    return source.conversion.shared(Vehicles).entity(number)


def set_location(source: ListSource, line: ListLine) -> Iterator[Command]:
    who = _entity_id(source, line.number(0))
    if line.number(1) == 0:
        marker = source.conversion.shared(Markers).at(line.number(2), line.number(3), line.number(4))
        yield PlaceVehicle(who=who, marker=marker)
    else:
        call, formula = lookups.find_map(source, source.operand(line, 2, True))
        x, y = source.operand(line, 3, True), source.operand(line, 4, True)
        yield from (call, PlaceVehicle(who=who, at="cell", x=x, y=y, map_formula=formula))


def get_on_or_off(source: ListSource, line: ListLine) -> Iterator[Command]:
    """The airship is boarded from its own cell, and the others from beside them."""

    def script() -> Commands:
        boarding: Commands = ()
        for number in (_BOAT, _SHIP, _AIRSHIP):
            entity, cell = _entity_id(source, number), "party" if number == _AIRSHIP else "party.ahead"
            board = Board(vehicle=vehicle_id(source, number), is_this_entity=False, entity=entity)
            is_near = FormulaHolds(formula=f"{mention(Kind.ENTITY, entity)} = {cell}")
            boarding = (If(condition=is_near, then=(board, AS_THE_VEHICLE_LIES), otherwise=boarding),)
        return (If(condition=Rides(), then=(Disembark(if_able=True),), otherwise=boarding),)

    yield lookups.call_of(source, "Get on or off a vehicle", script, {})


def change_image(source: ListSource, line: ListLine) -> Iterator[Command]:
    sprite = source.conversion.shared(GameArt).sprite(line.text(1), line.number(2))
    yield ChangeSprite(
        of="vehicle", vehicle=vehicle_id(source, line.number(0)), sprite=sprite, unseen=not sprite
    )
