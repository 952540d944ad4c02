"""Commands that move the party as a whole, or change what it carries."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.commands import effects
from engine.commands.arrivals import arrival_facing_field, arrival_fade_field
from engine.commands.base import EventCommand, Waiting
from engine.commands.context import CommandError, ScriptContext
from engine.commands.fields import Times, amount_words, give_or_take, may_give, times_field
from engine.model.actors import Facing
from engine.model.fields import GivenItem, GivenVehicle, Hint, Kind, MarkerRef, Ref, TravelPower, only_if
from engine.model.formulas.fields import NumberOrFormula, NumberWithin
from engine.model.geometry import Compass, OrderedPair
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tagged import register
from engine.model.wording import with_times
from engine.state.belongings import add_gold, add_items, equip, put_member
from engine.state.entities import ArrivalFade, Party
from engine.state.equipment import fitted
from engine.state.rides import get_off, get_on, land, leaves_it_for
from engine.state.stage import Tween
from engine.state.transaction import Transaction
from engine.state.tuning import leave_map


@register
class Transfer(EventCommand):
    """Takes the party to a marker, on this map or another. This is how doors and stairs work."""

    kind, title, group = "transfer", "Transfer", "Movement"
    icon = "mdi6.door-open"
    also = "teleport warp door player"

    marker: MarkerRef = Field(default="", title="To", description="Where the party arrives.")
    facing: Facing | None = arrival_facing_field()
    fade: ArrivalFade = arrival_fade_field()

    def summary(self, project: Project) -> str:
        return f"Transfer to {project.name_of(Kind.MARKER, self.marker)}"

    def declared_effects(self) -> effects.Effects:
        return (effects.MovesParty(self.marker),)

    def run(self, context: ScriptContext) -> None:
        game_map, marker = context.marker(self.marker)
        facing = self.facing or marker.facing
        transfer(context.transaction, context.party, game_map, marker.position, facing, self.fade)
        count_the_visit(context)


def count_the_visit(context: ScriptContext) -> None:
    """After a transfer. Otherwise the map that was left is forgotten only at the end of the tick."""
    rules, seats = context.project.settings.event_rules, context.transaction.seats
    if rules.every_visit_counts:
        context.settle()
    if rules.every_visit_counts and not rules.parallel_scripts_finish:
        kept = (
            t for t in seats[context.seat].parallel if t.asking or t.origin.map_id == context.party.map_id
        )
        seats.change(context.seat, parallel=tuple(kept))


def transfer(
    transaction: Transaction,
    party: Party,
    game_map: Map,
    cell: OrderedPair,
    facing: Compass | None = None,
    fade: ArrivalFade = "black",
) -> None:
    """At once. The party leaves behind a vehicle that has no business there."""
    if leaves_it_for(transaction.project, game_map, party, cell):
        get_off(transaction, party)
    keeps_route = transaction.project.settings.event_rules.routes_outlast_transfers
    if keeps_route and party.options.direction_fix:
        facing = None
    transaction.population.place(party, cell, map_id=game_map.id, facing=facing or party.facing)
    route = party.forced_route if keeps_route and party.forced_route and not party.forced_route.goal else None
    transaction.change(
        party, forced_route=route, transferred_at=transaction.tick, arrival_fade=fade, trail=None
    )
    if transaction.project.settings.event_rules.battles_come_at_any_step:
        transaction.change(party, calm_steps=0)
    transaction.seats.change_stage(party.seat, pan=Tween.still(0, 0))
    if game_map.id != party.map_id:
        leave_map(transaction, party.seat, party.map_id, game_map)


def _announce(context: ScriptContext, thing: str, icon: str | None = None) -> None:
    context.open(prompt=context.voice.notice(context.voice.term("found", thing=thing), thing, icon))


def _announce_field() -> bool:
    return Field(default=False, description="Tell the player what was found.")


@register
class ChangeGold(EventCommand):
    """Gives the party gold, or takes some. It never has less than none."""

    kind, title, group = "change_gold", "Change gold", "Party"
    icon = "mdi6.cash-multiple"
    also = "money pay give take"

    amount: NumberOrFormula = Field(default=10, description="Above 0 gives; below 0 takes.")
    times: Times | None = times_field()
    announce: bool = _announce_field()

    def summary(self, project: Project) -> str:
        return f"{give_or_take(self.amount)} {amount_words(project, self.amount, self.times)} gold"

    def declared_effects(self) -> effects.Effects:
        return (effects.ChangesGold(),)

    def declared_wait(self) -> Waiting | None:
        return "player" if self.announce and may_give(self.amount) else None

    def run(self, context: ScriptContext) -> None:
        add_gold(context.transaction, context.seat, amount := context.scaled(self.amount, self.times))
        if self.announce and amount > 0:
            _announce(context, context.voice.money(amount))


@register
class ChangeItems(EventCommand):
    """Gives the party items, weapons or armour, or takes them: from the bag first, then off their backs."""

    kind, title, group = "change_items", "Change items", "Party"
    icon = "mdi6.bag-personal-outline"
    also = "give take key weapon armour weapons armors"

    item: GivenItem = Field(default="", description="Which item.")
    amount: Annotated[NumberOrFormula, NumberWithin(-MAX_OF_AN_ITEM, MAX_OF_AN_ITEM)] = Field(
        default=1, description="Above 0 gives; below 0 takes."
    )
    times: Times | None = times_field()
    announce: bool = _announce_field()
    spares_worn: Annotated[bool, Hint.RARE] = Field(
        default=False, title="Spare what is worn", description="It takes only from the bag."
    )
    leaves_points: Annotated[bool, Hint.RARE, only_if("spares_worn", False)] = Field(
        default=False,
        title="Leave HP and MP",
        description="What its wearer has above their new maximum stays until it next changes.",
    )

    def summary(self, project: Project) -> str:
        name = project.name_of(Kind.ITEM, self.item)
        if self.amount not in (1, -1) or self.times:
            name = f"{amount_words(project, self.amount, self.times)} × {name}"
        return f"{give_or_take(self.amount)} {name}{', unless worn' * self.spares_worn}"

    def declared_effects(self) -> effects.Effects:
        if isinstance(self.amount, str):
            return tuple(effects.ChangesItem(self.item, each, True, self.spares_worn) for each in (1, -1))
        return (effects.ChangesItem(self.item, self.amount, self.times is not None, self.spares_worn),)

    def declared_wait(self) -> Waiting | None:
        return "player" if self.announce and may_give(self.amount) else None

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.ITEM, self.item)
        item, amount = context.project.items[self.item], context.scaled(self.amount, self.times)
        for member in () if self.spares_worn else context.party.members:
            slots = [key for key, each in fitted(context.project, member).items() if each is item]
            for slot in reversed(slots):
                if context.party.items.get(item.id, 0) < -amount:
                    equip(context.transaction, context.seat, context.members(member.id)[0], slot, None)
            if self.leaves_points and slots:
                points = {"current_hp": member.current_hp, "current_mp": member.current_mp}
                put_member(context.transaction, context.seat, context.members(member.id)[0].swap(**points))
        add_items(context.transaction, context.seat, item.id, amount)
        if self.announce and amount > 0:
            _announce(context, with_times(context.voice.name(item), amount), item.icon)


@register
class SetTravelPower(EventCommand):
    """Sets which cells the party can enter by itself, as when it learns to swim."""

    kind, title, group = "set_travel_power", "Set travel power", "Movement"
    icon = "mdi6.swim"

    power: TravelPower = Field(
        default=1, description="The party can then enter cells of this passability or lower."
    )

    def summary(self, project: Project) -> str:
        return f"Set travel power to {project.settings.level_name(self.power)}"

    def declared_effects(self) -> effects.Effects:
        return (effects.SetsTravelPower(self.power),)

    def run(self, context: ScriptContext) -> None:
        if ride := context.party.ride:
            context.transaction.change(context.party, ride=replace(ride, walking_power=self.power))
        else:
            context.transaction.change(context.party, travel_power=self.power)


_Craft = Annotated[str, Ref(Kind.ENTITY, none_means="None", anywhere=True, alters=True)]


@register
class Board(EventCommand):
    """Puts the party on a vehicle."""

    kind, title, group = "board_vehicle", "Board a vehicle", "Movement"
    icon = "mdi6.sail-boat"
    also = "get on boat ship airship ride on/off"

    vehicle: GivenVehicle = Field(default="", description="What to ride.")
    is_this_entity: bool = Field(
        default=True,
        title="It is this entity",
        description="The party steps onto this entity and takes it along. It stays wherever they get off.",
    )
    entity: Annotated[_Craft | None, only_if("is_this_entity", False)] = Field(
        default=None,
        title="Or this one",
        description="It is taken along likewise, if it is on the party's map.",
    )

    def summary(self, project: Project) -> str:
        words = f"Board {project.name_of(Kind.VEHICLE, self.vehicle)}"
        return f"{words}, which is {project.name_of(Kind.ENTITY, self._other)}" if self._other else words

    @property
    def _other(self) -> str | None:
        return None if self.is_this_entity else self.entity

    def declared_effects(self) -> effects.Effects:
        boards = effects.Boards(self.vehicle, self.is_this_entity)
        return (boards, effects.Relocates(self._other)) if self._other else (boards,)

    def declared_wait(self) -> Waiting | None:
        return "time" if self.is_this_entity or self._other else None  # for the step aboard

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.VEHICLE, self.vehicle)
        entity = context.entity(None) if self.is_this_entity and context.origin.entity else None
        entity = context.entity(self._other) if self._other else entity
        get_on(context.transaction, context.party, context.project.vehicles[self.vehicle], entity)


@register
class Disembark(EventCommand):
    """Takes the party off its vehicle, onto the cell ahead or its own."""

    kind, title, group = "leave_vehicle", "Leave the vehicle", "Movement"
    icon = "mdi6.anchor"
    also = "get off land disembark"

    if_able: bool = Field(
        default=False, description="With no ground to stand on it stays aboard, and the script goes on."
    )

    def declared_effects(self) -> effects.Effects:
        return (effects.Disembarks(),)

    def run(self, context: ScriptContext) -> None:
        if not (land(context.transaction, context.party) or self.if_able):
            raise CommandError("there is no ground to stand on, here or ahead")
