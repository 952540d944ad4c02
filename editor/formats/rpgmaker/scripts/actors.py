"""Commands that change an actor, in the party or not."""

from collections.abc import Iterator
from typing import Any, Literal

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.parameters import DEATH_STATE, TP, figure_fields
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.source import Handler, ListSource, value_of
from editor.formats.rpgmaker.scripts.survey import dictionaries_in
from editor.formats.rpgmaker.slots import role_of
from editor.formats.rpgmaker.texts import TextConverter
from engine.commands import growth, members
from engine.commands.dialogue import AskName
from engine.commands.member_details import ChangeName
from engine.commands.walkers import ChangeSprite
from engine.model.equipment import SLOTS
from engine.model.limits import MAX_POINTS
from engine.model.scripts import Command

_WEAPON, _SHIELD, _SLOT_TYPE_TRAIT = 1, 2, 55
_DETAILS: dict[int, Literal["name", "nickname", "profile"]] = {320: "name", 324: "nickname", 325: "profile"}


def _whom(source: ListSource, line: ListLine) -> dict[str, Any]:
    """The fields for a fixed actor, the whole party, or an actor whom a variable names."""
    if line.number(0):
        return {"numbered": value_of(source.variable(line.number(1)))}
    return {"who": source.id_of(Table.ACTORS, line.number(1))} if line.number(1) else {}


def _actor(source: ListSource, line: ListLine) -> str:
    return source.id_of(Table.ACTORS, line.number(0))


def _hp(source: ListSource, line: ListLine) -> Iterator[Command]:
    """Those who have fallen stay so."""
    amount = source.scaled(line, 2)
    heals = amount["amount"] > 0
    yield members.ChangeHp(
        **_whom(source, line),
        **amount,
        can_kill=line.flag(5) and not heals,
        affects="those_standing" if heals or "times" in amount else "everyone",
    )


def _state(source: ListSource, line: ListLine) -> Iterator[Command]:
    whom, adds = _whom(source, line), line.number(2) == 0
    if line.number(3) == DEATH_STATE and adds:
        yield members.ChangeHp(**whom, amount=-MAX_POINTS, can_kill=True, affects="those_who_can_fall")
    elif line.number(3) == DEATH_STATE:
        yield members.ChangeHp(**whom, amount=1, affects="the_fallen")
    else:
        status = source.id_of(Table.STATES, line.number(3))
        yield members.ChangeStatus(
            **whom, status=status, change="inflict" if adds else "cure", can_be_resisted=adds
        )


def _experience(source: ListSource, line: ListLine) -> Iterator[Command]:
    yield members.ChangeExperience(**_whom(source, line), **source.scaled(line, 2), tells_levels=line.flag(5))


def _level(source: ListSource, line: ListLine) -> Iterator[Command]:
    yield growth.ChangeLevel(
        **_whom(source, line),
        amount=source.amount(line, 2),
        tells_levels=line.flag(5),
        restarts_the_level=True,
    )


def _parameter(source: ListSource, line: ListLine) -> Iterator[Command]:
    parameter, first = (TP, 2) if line.code == 326 else (line.number(2), 3)
    fields: dict[str, Any] = figure_fields(source.conversion, parameter)
    yield growth.ChangeStatistic(**_whom(source, line), **fields, amount=source.amount(line, first))


def _skill(source: ListSource, line: ListLine) -> Iterator[Command]:
    ability = source.id_of(Table.SKILLS, line.number(3))
    change: Literal["learns", "forgets"] = "forgets" if line.number(2) else "learns"
    yield members.ChangeAbilities(**_whom(source, line), ability=ability, change=change)


def _has_two_weapons(source: ListSource, number: int) -> bool:
    actor = source.row(Table.ACTORS, number)
    own_class = source.row(Table.CLASSES, actor["classId"]) if isinstance(actor.get("classId"), int) else {}
    traits = (trait for row in (actor, own_class) for trait in dictionaries_in(row.get("traits")))
    return any(trait.get("code") == _SLOT_TYPE_TRAIT and trait.get("dataId") == 1 for trait in traits)


def _equipment(source: ListSource, line: ListLine) -> Iterator[Command]:
    """An item that does not exist empties the slot, as None does."""
    who, slot = _actor(source, line), line.number(1)
    is_a_hand = slot in (_WEAPON, _SHIELD) and _has_two_weapons(source, line.number(0))
    has_fellows = slot >= len(SLOTS) and len(source.numbers(Table.EQUIP_TYPES)) > len(SLOTS)
    table = Table.WEAPONS if slot == _WEAPON or is_a_hand else Table.ARMORS
    number = slot if is_a_hand or has_fellows else 0
    if source.has(table, line.number(2)):
        item = source.id_of(table, line.number(2))
        yield members.ChangeEquipment(who=who, item=item, slot_number=number, if_able=True)
    else:
        yield members.ChangeEquipment(who=who, change="takes_off", slot=role_of(slot), slot_number=number)


def _class(source: ListSource, line: ListLine) -> Iterator[Command]:
    becomes = source.id_of(Table.CLASSES, line.number(1))
    yield growth.ChangeClass(
        who=_actor(source, line),
        becomes=becomes,
        keeps="experience" if line.flag(2) else "each_class_apart",
        catches_up=source.game.is_mz,
    )


def _detail(source: ListSource, line: ListLine) -> Iterator[Command]:
    """An empty text would give them their own back."""
    words = source.conversion.shared(TextConverter).words(line.text(1), source.note)
    yield ChangeName(who=_actor(source, line), what=_DETAILS[line.code], name=words or " ")


def _images(source: ListSource, line: ListLine) -> Iterator[Command]:
    who, art = _actor(source, line), source.conversion.shared(GameArt)
    sprite = art.sprite(line.text(1), line.number(2))
    yield ChangeSprite(character=who, sprite=sprite, unseen=not sprite)
    yield ChangeName(who=who, what="portrait", portrait=art.face(line.text(3), line.number(4)))
    if art.screen.opt_side_view:
        yield ChangeName(who=who, what="poses", poses=art.poses(line.text(5)))


def _name_input(source: ListSource, line: ListLine) -> Iterator[Command]:
    source.require_the_map()
    yield AskName(who=_actor(source, line), letters=within(line.number(1, 8), 1, 16))


HANDLERS: dict[int, Handler] = {
    303: _name_input,
    311: _hp,
    312: lambda source, line: [members.ChangeMp(**_whom(source, line), **source.scaled(line, 2))],
    313: _state,
    314: lambda source, line: [members.FullHeal(**_whom(source, line))],
    315: _experience,
    316: _level,
    317: _parameter,
    318: _skill,
    319: _equipment,
    321: _class,
    322: _images,
    326: _parameter,
    **dict.fromkeys(_DETAILS, _detail),
}
