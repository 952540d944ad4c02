"""Transfers, routes, and what else happens to those on the map."""

from collections.abc import Iterator

from editor.formats.rpgmaker.art import Animations
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.markers import DIRECTIONS, Markers
from editor.formats.rpgmaker.routes import route
from editor.formats.rpgmaker.scripts import lookups, vehicles
from editor.formats.rpgmaker.scripts.characters import MeantCharacter, characters, for_character
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.source import Handler, ListSource, NoEffectError
from engine.commands.animations import PlayAnimation
from engine.commands.entities import RemoveEntity, ShowBalloon, ShowEntity
from engine.commands.party import Transfer
from engine.commands.placing import PlaceEntity, TransferToCell
from engine.commands.walkers import ChangeFollowers
from engine.model.fields import THE_PARTY
from engine.model.geometry import OrderedPair
from engine.model.scripts import Command
from engine.state.entities import ArrivalFade

_FADES: dict[int, ArrivalFade] = {0: "black", 1: "white"}
_SIGNS = "surprise question music heart anger sweat muddle silence idea sleep own_1 own_2 own_3 own_4 own_5"
_BALLOONS = dict(enumerate(_SIGNS.split(), 1))
_EXCHANGE = 2


def _transfer(source: ListSource, line: ListLine) -> Iterator[Command]:
    source.require_the_map()
    source.may_have_transferred, fade = True, _FADES.get(line.number(5), "none")
    if line.number(0) == 0:
        marker = source.conversion.shared(Markers).at(*(line.number(place) for place in (1, 2, 3, 4)))
        yield Transfer(marker=marker, fade=fade)
    else:
        call, formula = lookups.find_map(source, source.operand(line, 1, True))
        x, y, facing = (
            source.operand(line, 2, True),
            source.operand(line, 3, True),
            DIRECTIONS.get(line.number(4)),
        )
        yield from (call, TransferToCell(x=x, y=y, map_formula=formula, facing=facing, fade=fade))


def _event_location(source: ListSource, line: ListLine) -> Iterator[Command]:
    facing, how = DIRECTIONS.get(line.number(4)), line.number(1)

    def placing(character: MeantCharacter) -> Iterator[Command]:
        if how >= _EXCHANGE:
            others = characters(source, line.number(2))
            for other in (each for each in others if character.map in (0, each.map) or not each.map):
                yield PlaceEntity(who=character.who, at="swap", other=other.who, facing=facing)
            return
        x, y = source.operand(line, 2, how != 0), source.operand(line, 3, how != 0)
        home = source.conversion.maps.get(character.map)
        if character.who == THE_PARTY:
            yield TransferToCell(x=x, y=y, facing=facing, fade="none")
        elif isinstance(x, int) and isinstance(y, int) and home and home.contains(OrderedPair(x, y)):
            marker = source.conversion.shared(Markers).at(character.map, x, y)
            yield PlaceEntity(who=character.who, marker=marker, facing=facing)
        else:
            yield PlaceEntity(who=character.who, at="cell", x=x, y=y, facing=facing)

    return for_character(source, line.number(0), placing)


def _route(source: ListSource, line: ListLine) -> Iterator[Command]:
    return for_character(
        source,
        line.number(0),
        lambda each: [route(source.conversion, line.raw(1), each.who, each.map or None)],
    )


def _transparency(source: ListSource, line: ListLine) -> Iterator[Command]:
    yield ShowEntity(who=THE_PARTY, change="show" if line.number(0) else "hide", only_its_look=True)


def _animation(source: ListSource, line: ListLine) -> Iterator[Command]:
    if not (animation := source.conversion.shared(Animations).animation(line.number(1))):
        raise NoEffectError(f"{Table.ANIMATIONS} {line.number(1)} shows nothing")
    return for_character(
        source,
        line.number(0),
        lambda each: [PlayAnimation(animation=animation, who=each.who, wait=line.flag(2))],
    )


def _balloon(source: ListSource, line: ListLine) -> Iterator[Command]:
    if line.number(1) not in _BALLOONS:
        raise NoEffectError(f"there is no balloon {line.number(1)}")
    fields = {"sign": _BALLOONS[line.number(1)], "wait": line.flag(2)}
    return for_character(
        source, line.number(0), lambda each: [ShowBalloon.model_validate(fields | {"who": each.who})]
    )


def _erase(source: ListSource, line: ListLine) -> Iterator[Command]:
    source.require_the_map()
    yield RemoveEntity()


def _gather(source: ListSource, line: ListLine) -> Iterator[Command]:
    source.require_the_map()
    yield ChangeFollowers(change="gather")


HANDLERS: dict[int, Handler] = {
    201: _transfer,
    202: vehicles.set_location,
    203: _event_location,
    205: _route,
    206: vehicles.get_on_or_off,
    211: _transparency,
    212: _animation,
    213: _balloon,
    214: _erase,
    216: lambda source, line: [ChangeFollowers(change="hide" if line.number(0) else "show")],
    217: _gather,
    323: vehicles.change_image,
}
