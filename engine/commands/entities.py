"""Commands that move and change the entities of the party's map."""

from typing import Annotated, Any, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next, Pause, Waiting, no_effects, waits_if_told
from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import (
    ActsOnEntity,
    Effects,
    MovesEntity,
    RemovesEntity,
    Spawns,
    Walks,
    route_effects,
)
from engine.commands.fields import THIS_CELL, OnThePartysMap, Which, Who, Whom, wait_field, who_words
from engine.model.actors import AnyIntelligence, Intelligence
from engine.model.fields import THE_PARTY, Kind, MarkerRef, Ref, only_if
from engine.model.geometry import Compass
from engine.model.project import Project
from engine.model.route_words import route_words
from engine.model.routes import RouteStep, RouteSteps
from engine.model.tagged import register
from engine.state.entities import Balloon, ForcedRoute, MapEntity, entity_id
from engine.state.threads import GONE, own_switch

BALLOON_TICKS = 70
_MOST_COPIES = 1000


def _who() -> Any:
    return Field(default=None, description="An entity of the party's map.")


def _send(context: ScriptContext, entity: MapEntity, forced_route: ForcedRoute, wait: bool) -> Next:
    is_away = entity.placement and entity.page is None
    if is_away and not context.project.settings.event_rules.away_entities_take_routes:
        return None  # it would be waited for for ever
    if getattr(entity.control, "from_a_script", False):
        _end_repeated_route(context, entity)
    ready_at = max(entity.arrives_at, context.transaction.tick)
    context.transaction.change(entity, forced_route=forced_route, ready_at=ready_at, resume_facing=None)
    return Pause(entity=entity.id) if wait else None


def _end_repeated_route(context: ScriptContext, entity: MapEntity) -> None:
    found = context.project.find_placement(entity.placement or "")
    if page := found and found[1].page(entity.page):
        context.transaction.change(entity, control=page.control, memory=())


@register
class MoveRoute(EventCommand):
    """Has an entity or the party walk, turn, jump or change its look, step by step."""

    kind, title, group = "move_route", "Move route", "Movement"
    icon = "mdi6.shoe-print"
    also = "set movement walk step jump through speed opacity image change"

    who: Who | None = _who()
    steps: RouteSteps = Field(default=(RouteStep(),), description="From top to bottom.")
    skip_blocked: bool = Field(default=False, description="Pass over a step that cannot be taken.")
    keep_trying: Annotated[bool, only_if("skip_blocked", False), only_if("repeat", False)] = Field(
        default=False, description="Wait however long the way is blocked. Otherwise it gives up after 2 s."
    )
    repeat: bool = Field(
        default=False, description="Start over for good, until its next route or page. Nothing waits for it."
    )
    wait: Annotated[bool, only_if("repeat", False)] = wait_field()

    def summary(self, project: Project) -> str:
        words = f"Move {who_words(project, self.who)}: {route_words(project, self.steps)}"
        return f"{words}, and again" if self.repeat else words

    def declared_wait(self) -> Waiting | None:
        return "time" if self.wait and not self.repeat else None

    def declared_effects(self) -> Effects:
        return route_effects(self.who, self.steps, goes_on=self.repeat, repeats=self.repeat)

    def run(self, context: ScriptContext) -> Next:
        entity = context.entity(self.who)
        if self.repeat and entity.placement:
            own = Intelligence.kinds()["route"]().swap(
                steps=self.steps, skip_blocked=self.skip_blocked, from_a_script=True
            )
            context.transaction.change(
                entity, control=own, memory=(), forced_route=None, ready_at=entity.arrives_at
            )
            return None
        forced_route = ForcedRoute(
            self.steps,
            context.place_of(self),
            skips_blocked=self.skip_blocked,
            keeps_trying=self.keep_trying or self.repeat,
            again=self.steps if self.repeat else (),
        )
        return _send(context, entity, forced_route, self.wait and not self.repeat)


@register
class WalkTo(EventCommand):
    """Has an entity or the party find its way to a place on this map."""

    kind, title, group = "walk_to", "Walk to", "Movement"
    icon = "mdi6.map-marker-path"
    declared_wait = waits_if_told
    also = "move route go path"

    who: Who | None = _who()
    marker: Annotated[MarkerRef, OnThePartysMap()] = Field(
        default="", title="To", description="Where it goes."
    )
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        return f"Walk {who_words(project, self.who)} to {project.name_of(Kind.MARKER, self.marker)}"

    def declared_effects(self) -> Effects:
        return (Walks(self.who),)

    def run(self, context: ScriptContext) -> Next:
        entity, (game_map, marker) = context.entity(self.who), context.marker(self.marker)
        if game_map.id != entity.map_id:
            raise CommandError(f"the marker “{marker.name}” is on another map")
        return _send(context, entity, ForcedRoute((), context.place_of(self), marker.position), self.wait)


@register
class Face(EventCommand):
    """Turns an entity or the party."""

    kind, title, group = "face", "Face", "Movement"
    icon = "mdi6.compass-outline"
    declared_effects = no_effects
    also = "turn look direction"

    who: Who | None = _who()
    way: Literal["north", "east", "south", "west", "towards", "away_from"] = Field(
        default="south", description="Which way it looks."
    )
    other: Annotated[Whom | None, only_if("way", "towards", "away_from")] = Field(
        default=THE_PARTY, title="Whom", description="The one to look at, or away from."
    )

    def summary(self, project: Project) -> str:
        other = f" {who_words(project, self.other)}" if self.way in ("towards", "away_from") else ""
        return f"Turn {who_words(project, self.who)} {self.way.replace('_', ' ')}{other}"

    def run(self, context: ScriptContext) -> None:
        entity = context.entity(self.who)
        if self.way in ("towards", "away_from"):
            here, game_map = entity.current_location, context.project.maps[entity.map_id]
            there = game_map.nearest_image(context.entity(self.other).current_location, here)
            facing = Compass.between(here, there)
            facing = facing if self.way == "towards" else facing.opposite
        else:
            facing = Compass(self.way)
        context.transaction.change(entity, facing=facing, resume_facing=None)


@register
class ShowEntity(EventCommand):
    """Hides an entity or the party, or shows it again. A hidden entity neither blocks nor fires."""

    kind, title, group = "change_visibility", "Show or hide", "World"
    icon = "mdi6.eye-outline"
    also = "entity invisible transparent appear change transparency"

    who: Who | None = _who()
    change: Literal["hide", "show"] = Field(default="hide", description="It lasts until the map is left.")
    only_its_look: bool = Field(
        default=False, description="It turns Invisible on or off, as a route does, and changes nothing else."
    )

    def summary(self, project: Project) -> str:
        if self.only_its_look:
            return (
                f"Make {who_words(project, self.who)} {'invisible' if self.change == 'hide' else 'visible'}"
            )
        return f"{self.change.capitalize()} {who_words(project, self.who)}"

    def declared_effects(self) -> Effects:
        return () if self.only_its_look else (ActsOnEntity(self.who),)

    def run(self, context: ScriptContext) -> None:
        entity, hides = context.entity(self.who), self.change == "hide"
        if self.only_its_look:
            context.transaction.change(entity, options=entity.options.swap(invisible=hides))
        else:
            context.transaction.change(entity, hidden=hides)


@register
class Spawn(EventCommand):
    """Puts a copy of an entity, from any map, on the party's map until it is left."""

    kind, title, group = "spawn", "Spawn an entity", "World"
    icon = "mdi6.account-plus-outline"
    also = "create summon copy"

    original: Annotated[str, Ref(Kind.ENTITY, anywhere=True)] = Field(
        default="", title="Copy of", description="It has this one's pages, and own switches of its own."
    )
    marker: Annotated[str, Ref(Kind.MARKER, none_means=THIS_CELL), OnThePartysMap()] | None = Field(
        default=None, title="At", description="Where it appears."
    )

    def summary(self, project: Project) -> str:
        where = "here" if self.marker is None else f"at {project.name_of(Kind.MARKER, self.marker)}"
        return f"Spawn {who_words(project, self.original)} {where}"

    def declared_effects(self) -> Effects:
        return (Spawns(self.original),)

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.ENTITY, self.original)
        context.settle()
        transaction, found = context.transaction, context.project.find_placement(self.original)
        game_map, cell = context.place(self.marker)
        if game_map.id != context.party.map_id:
            raise CommandError("its place is not on the party's map")
        keys = (entity_id(game_map.id, f"{self.original}+{number}") for number in range(_MOST_COPIES))
        key = next((key for key in keys if not transaction.entity(key)), None)
        if key is None:
            raise CommandError(f"there already are {_MOST_COPIES} copies")
        assert found
        for letter in ("A", "B", "C", "D", GONE):
            transaction.set_switch(own_switch(key, letter), False)
        transaction.add(MapEntity.without_page(key, found[0].id, found[1], game_map.id, cell))
        context.settle()


@register
class RemoveEntity(EventCommand):
    """Takes an entity off the map. Its script still runs to the end."""

    kind, title, group = "remove_entity", "Remove an entity", "World"
    icon = "mdi6.account-remove-outline"
    also = "erase event delete"

    who: Which | None = _who()
    for_good: bool = Field(default=False, description="Otherwise it is back when the map is next entered.")

    def summary(self, project: Project) -> str:
        words = f"Remove {who_words(project, self.who)}"
        return f"{words} for good" if self.for_good else words

    def declared_effects(self) -> Effects:
        return (RemovesEntity(self.who, self.for_good),)

    def run(self, context: ScriptContext) -> None:
        entity = context.entity(self.who)
        context.transaction.parked.put(entity.id, None)
        context.transaction.population.retire(entity)
        if self.for_good:
            context.transaction.set_switch(own_switch(entity.id, GONE), True)


@register
class SetIntelligence(EventCommand):
    """Changes what decides where an entity goes, until its page changes or the map is left."""

    kind, title, group = "set_intelligence", "Change Intelligence", "Movement"
    icon = "mdi6.head-cog-outline"
    also = "ai behaviour chase follow wander"

    who: Which | None = _who()
    control: AnyIntelligence = Field(
        default_factory=lambda: Intelligence.kinds()["idle"](),
        title="Intelligence",
        description="What decides from now on.",
    )

    def summary(self, project: Project) -> str:
        return f"Set the Intelligence of {who_words(project, self.who)} to {self.control.title}"

    def declared_effects(self) -> Effects:
        if self.control.kind == "route":
            own = vars(self.control)
            return route_effects(self.who, own["steps"], goes_on=True, repeats=own["repeat"])
        return (MovesEntity(self.who),)

    def run(self, context: ScriptContext) -> None:
        entity = context.entity(self.who)
        context.transaction.change(entity, control=self.control, memory=(), ready_at=entity.arrives_at)


@register
class ShowBalloon(EventCommand):
    """Shows a sign of feeling over someone's head."""

    kind, title, group = "show_balloon", "Balloon", "Screen"
    icon = "mdi6.chat-alert-outline"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "emote icon surprise show"

    who: Who | None = _who()
    sign: Literal[
        "surprise",
        "question",
        "heart",
        "silence",
        "anger",
        "sleep",
        "music",
        "sweat",
        "muddle",
        "idea",
        "own_1",
        "own_2",
        "own_3",
        "own_4",
        "own_5",
    ] = Field(
        default="surprise",
        description="What it shows. Your own are rows 11 to 15 of the window skin's Balloons.",
    )
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        return f"Show {self.sign.replace('_', ' ')} over {who_words(project, self.who)}"

    def run(self, context: ScriptContext) -> Next:
        balloon = Balloon(self.sign, context.transaction.tick + BALLOON_TICKS)
        context.transaction.change(context.entity(self.who), balloon=balloon)
        return Pause(BALLOON_TICKS) if self.wait else None
