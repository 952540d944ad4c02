"""Commands that put the party, an entity or a vehicle on a cell at once."""

from typing import Annotated, Any, Literal

from pydantic import Field

from engine.commands.arrivals import arrival_facing_field, arrival_fade_field
from engine.commands.base import EventCommand
from engine.commands.context import AbsentEntityError, CommandError, ScriptContext
from engine.commands.effects import Effects, MovesPartyAnywhere, Places, Relocates
from engine.commands.fields import THIS_CELL, OnThePartysMap, Which, formula_words, who_words
from engine.commands.party import count_the_visit, transfer
from engine.model.actors import Facing
from engine.model.fields import Kind, MarkerRef, Ref, only_if, unless
from engine.model.formulas.fields import NumberOrFormula, TextFormula
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.entities import ArrivalFade, MapEntity, ParkedVehicle, entity_id
from engine.state.threads import GONE, own_switch


class NamesAnyMap:
    """Marks a formula that gives a map's id, so that an export leaves out no map."""


_FURTHEST = 99_999  # cells from the corner of the map, so that its place in pixels can still be drawn
_OnMap = Annotated[str, Ref(Kind.MAP, none_means="The party's map")]
_MapFormula = Annotated[TextFormula | None, NamesAnyMap(), only_if("on_map", None)]
_Coordinate = Annotated[NumberOrFormula, only_if("at", "cell")]


def _map_field() -> Any:
    return Field(default=None, title="Map", description="The map that the cell is on.")


def _map_formula_field() -> Any:
    return Field(
        default=None,
        title="Or by formula",
        description="A map's id, as in a text variable that was set to map.id. Empty is the party's map.",
    )


def _column_field() -> Any:
    return Field(default=0, title="X", description="The column, from 0: a number or a formula.")


def _row_field() -> Any:
    return Field(default=0, title="Y", description="The row, from 0: a number or a formula.")


def _map_of(context: ScriptContext, map_id: str | None, formula: str | None) -> Map:
    if map_id is None and formula:
        map_id = context.scope.text(formula)
        if map_id not in context.project.maps:
            raise CommandError(f"no map has the id “{map_id[:60]}”")
    elif map_id is None:
        map_id = context.party.map_id
    context.require(Kind.MAP, map_id)
    return context.project.maps[map_id]


def _cell_on(
    context: ScriptContext,
    game_map: Map,
    x: int | str,
    y: int | str,
    absence: type[CommandError] = CommandError,
) -> OrderedPair:
    cell = game_map.wrapped(OrderedPair(context.number(x), context.number(y)))
    if not game_map.contains(cell):
        raise absence(f"({cell.x}, {cell.y}) lies outside the map “{game_map.name}”")
    return cell


def _cell_words(project: Project, x: int | str, y: int | str) -> str:
    return f"({formula_words(project, x)}, {formula_words(project, y)})"


def _map_words(project: Project, map_id: str | None, formula: str | None) -> str:
    if map_id is not None:
        return f" on {project.name_of(Kind.MAP, map_id)}"
    return f" on the map {formula_words(project, formula)}" if formula else ""


def _put(context: ScriptContext, entity: MapEntity, cell: OrderedPair, facing: Compass | None = None) -> None:
    """One that keeps near its place keeps near the new one."""
    transaction = context.transaction
    transaction.population.place(
        entity,
        cell,
        arrives_at=min(entity.arrives_at, transaction.tick),
        memory=() if entity.control.has_a_home else entity.memory,
    )
    is_fixed = entity.options.direction_fix and context.project.settings.event_rules.routes_outlast_transfers
    if facing and not is_fixed:
        transaction.change(entity, facing=facing, resume_facing=None)


@register
class TransferToCell(EventCommand):
    """Takes the party to a cell that formulas give, such as one that was kept in variables."""

    kind, title, group = "transfer_to_cell", "Transfer to a cell", "Movement"
    icon = "mdi6.crosshairs-gps"
    also = "teleport warp return variables coordinates player"

    x: NumberOrFormula = _column_field()
    y: NumberOrFormula = _row_field()
    on_map: _OnMap | None = _map_field()
    map_formula: _MapFormula = _map_formula_field()
    facing: Facing | None = arrival_facing_field()
    fade: ArrivalFade = arrival_fade_field()

    def summary(self, project: Project) -> str:
        on_map = _map_words(project, self.on_map, self.map_formula)
        return f"Transfer to {_cell_words(project, self.x, self.y)}{on_map}"

    def declared_effects(self) -> Effects:
        is_computed = self.on_map is None and bool(self.map_formula)
        return (MovesPartyAnywhere("", self.on_map, is_computed),)

    def may_raise(self) -> bool:
        return True

    def run(self, context: ScriptContext) -> None:
        game_map = _map_of(context, self.on_map, self.map_formula)
        cell = _cell_on(context, game_map, self.x, self.y)
        transfer(context.transaction, context.party, game_map, cell, self.facing, self.fade)
        count_the_visit(context)


@register
class PlaceEntity(EventCommand):
    """Puts an entity on another cell of its map at once, or swaps two. It lasts until the map is left."""

    kind, title, group = "place_entity", "Place an entity", "Movement"
    icon = "mdi6.account-arrow-right-outline"
    also = "set event location position teleport swap exchange"

    who: Which | None = Field(default=None, description="An entity of the party's map.")
    at: Literal["marker", "cell", "swap"] = Field(
        default="marker", title="Where", description="At a marker, on a cell, or in the place of another."
    )
    marker: Annotated[
        Annotated[str, Ref(Kind.MARKER, none_means=THIS_CELL)] | None,
        OnThePartysMap(),
        only_if("at", "marker"),
    ] = Field(default=None, description="Where it is put.")
    x: _Coordinate = _column_field()
    y: _Coordinate = _row_field()
    other: Annotated[Which | None, only_if("at", "swap")] = Field(
        default=None, title="With", description="The two change places."
    )
    facing: Facing | None = Field(default=None, description="Which way it looks afterwards.")

    def summary(self, project: Project) -> str:
        who = who_words(project, self.who)
        if self.at == "swap":
            return f"Swap {who} with {who_words(project, self.other)}"
        if self.at == "cell":
            return f"Place {who} at {_cell_words(project, self.x, self.y)}"
        return f"Place {who} " + (
            "here" if self.marker is None else f"at {project.name_of(Kind.MARKER, self.marker)}"
        )

    def declared_effects(self) -> Effects:
        if self.at == "swap":
            return Places(self.who), Places(self.other)
        return (Places(self.who),)

    def may_raise(self) -> bool:
        return self.at == "cell"

    def run(self, context: ScriptContext) -> None:
        entity = context.entity(self.who)
        game_map = context.project.maps[entity.map_id]
        may_leave = entity.placement and context.project.settings.event_rules.entities_leave_the_map
        if self.at == "cell" and may_leave:
            x, y = (max(-_FURTHEST, min(_FURTHEST, context.number(each))) for each in (self.x, self.y))
            _put(context, entity, game_map.wrapped(OrderedPair(x, y)), self.facing)
        elif self.at == "cell":
            _put(context, entity, _cell_on(context, game_map, self.x, self.y, AbsentEntityError), self.facing)
        elif self.at == "swap":
            other = context.entity(self.other)
            if other.map_id != entity.map_id:
                raise CommandError("the two are on different maps")
            _put(context, other, entity.current_location)
            _put(context, entity, other.current_location, self.facing)
        else:
            its_map, cell = context.place(self.marker)
            if its_map.id != game_map.id:
                raise CommandError("its place is on another map")
            _put(context, entity, cell, self.facing)


@register
class PlaceVehicle(EventCommand):
    """Puts a vehicle's entity, or any other, on any map for good, unless it is being ridden."""

    kind, title, group = "place_vehicle", "Place a vehicle", "Movement"
    icon = "mdi6.ferry"
    also = "set vehicle location boat ship airship moor"

    who: Annotated[str, Ref(Kind.ENTITY, anywhere=True, alters=True)] = Field(
        default="", title="Entity", description="The one that the party boards."
    )
    at: Literal["marker", "cell"] = Field(
        default="marker", title="Where", description="At a marker, or on a cell."
    )
    marker: Annotated[MarkerRef, unless("at", "cell")] = Field(default="", description="Where it is put.")
    x: _Coordinate = _column_field()
    y: _Coordinate = _row_field()
    on_map: Annotated[_OnMap | None, only_if("at", "cell")] = _map_field()
    map_formula: Annotated[_MapFormula, only_if("at", "cell")] = _map_formula_field()

    def summary(self, project: Project) -> str:
        where = project.name_of(Kind.MARKER, self.marker)
        if self.at == "cell":
            where = _cell_words(project, self.x, self.y) + _map_words(project, self.on_map, self.map_formula)
        return f"Place {project.name_of(Kind.ENTITY, self.who)} for good at {where}"

    def declared_effects(self) -> Effects:
        return (Relocates(self.who),)

    def may_raise(self) -> bool:
        return self.at == "cell"

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.ENTITY, self.who)
        if self.at == "cell":
            game_map = _map_of(context, self.on_map, self.map_formula)
            cell = _cell_on(context, game_map, self.x, self.y)
        else:
            game_map, cell = context.place(self.marker)
        transaction, found = context.transaction, context.project.find_placement(self.who)
        assert found
        key = entity_id(found[0].id, self.who)
        parking = transaction.parked.rows.get(key)
        if (parking and parking.map_id is None) or transaction.switch(own_switch(key, GONE)):
            return
        facing = parking.facing if parking else found[1].pages[0].facing
        transaction.parked.put(key, ParkedVehicle(found[0].id, self.who, game_map.id, cell, facing))
        entity = transaction.entity(key)
        if entity and entity.map_id == game_map.id:
            _put(context, entity, cell)
        elif entity:
            transaction.remove(entity)
        transaction.activity.invalidate_pages()  # which brings it to life, if a party is on that map
