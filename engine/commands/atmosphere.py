"""Commands for darkness, light, weather, parallaxes, battle backgrounds and banners."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next, no_effects, waits_if_told
from engine.commands.context import ScriptContext
from engine.commands.fields import wait_field
from engine.commands.tweening import change_stage, pause_for, takes_field
from engine.model.atmosphere import (
    NIGHT,
    PLAIN_ATMOSPHERE,
    Parallaxes,
    WeatherKind,
    ambient_light,
    weather_strengths,
)
from engine.model.fields import Chance, Colour, Kind, Ref, Seconds, Words, only_if, unless
from engine.model.frozen import FrozenMap
from engine.model.lights import Light
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.copying import changed
from engine.state.entities import ticks_in
from engine.state.scenery import OUTDOORS, LookChange, Numbers
from engine.state.stage import ShownBanner

_Change = Literal["set", "as_the_map_has_it"]
_Where = Literal["this_map", "all_outdoors"]
_SET = only_if("change", "set")


def _where_field(default: _Where) -> Any:
    return Field(
        default=default,
        description="It lasts until it is changed again. Outdoors is every map that is not marked Indoors.",
    )


def _begin(
    context: ScriptContext,
    command: "ChangeDarkness | ChangeWeather",
    table_name: str,
    value_on: Callable[[Map, int], Numbers],
    end: Numbers | None,
) -> Next:
    """Starts a transition from what is seen now. For all outdoors, it also ends this map's own change."""
    transaction, game_map = context.transaction, context.project.maps[context.party.map_id]
    scenery, tick = transaction.globals.scenery, transaction.tick
    table: FrozenMap[str, LookChange] = getattr(scenery, table_name)
    key, start = game_map.id, value_on(game_map, tick)
    if command.where == "all_outdoors":
        key = OUTDOORS
        if game_map.atmosphere.indoors:
            start = value_on(game_map.swap(id="@outside", atmosphere=PLAIN_ATMOSPHERE), tick)
        else:
            table = table.without(game_map.id)
    table = table.set(key, LookChange(start, end, tick, ticks_in(command.seconds)))
    transaction.globals.scenery = changed(scenery, **{table_name: table})
    return pause_for(command.seconds, command.wait)


def _where_words(where: _Where) -> str:
    return "here" if where == "this_map" else "outdoors"


@register
class ChangeDarkness(EventCommand):
    """Makes the map darker or lighter. Lights on tiles, entities and the party shine through the dark."""

    kind, title, group = "change_darkness", "Darkness", "Screen"
    icon = "mdi6.weather-night"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "night day light lamps"

    change: _Change = Field(default="set", description="What to do.")
    darkness: Annotated[Chance, _SET] = Field(default=75, description="0 is day, and about 75 is night.")
    colour: Annotated[Colour, _SET] = Field(
        default=NIGHT, description="Blue for a night, or black for a cave."
    )
    where: _Where = _where_field("this_map")
    seconds: Seconds = takes_field(1)
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        if self.change != "set":
            return f"Restore the darkness {_where_words(self.where)}"
        return f"Set the darkness {_where_words(self.where)} to {self.darkness}%"

    def run(self, context: ScriptContext) -> Next:
        end = ambient_light(self.darkness, self.colour) if self.change == "set" else None
        return _begin(context, self, "darkness", context.transaction.globals.scenery.ambient_on, end)


@register
class ChangeWeather(EventCommand):
    """Starts or ends rain, a storm or snow. In a battle, it does so for that battle alone."""

    kind, title, group = "change_weather", "Weather", "Screen"
    icon = "mdi6.weather-pouring"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "rain storm snow set effect"

    change: _Change = Field(default="set", description="What to do.")
    weather: Annotated[WeatherKind, _SET] = Field(default="rain", description="What falls.")
    strength: Annotated[Chance, _SET, unless("weather", "none")] = Field(
        default=50, description="How much of it falls."
    )
    where: _Where = _where_field("all_outdoors")
    seconds: Seconds = takes_field(1)
    wait: bool = wait_field()

    def summary(self, project: Project) -> str:
        where = _where_words(self.where)
        if self.change != "set":
            return f"Restore the weather {where}"
        if self.weather == "none":
            return f"Clear the weather {where}"
        return f"Set the weather {where} to {self.weather}, {self.strength}%"

    def run(self, context: ScriptContext) -> Next:
        end = weather_strengths(self.weather, self.strength) if self.change == "set" else None
        if battle := context.transaction.seats[context.seat].battle:
            tick = context.transaction.tick
            weather = LookChange(battle.weather_at(tick), end, tick, ticks_in(self.seconds))
            context.transaction.seats.change(context.seat, battle=changed(battle, weather=weather))
            return pause_for(self.seconds, self.wait)
        return _begin(context, self, "weather", context.transaction.globals.scenery.weather_on, end)


@register
class ChangeParallaxes(EventCommand):
    """Changes the pictures behind and over this map, until the party leaves it."""

    kind, title, group = "change_parallaxes", "Parallaxes", "Screen"
    icon = "mdi6.image-filter-hdr"
    declared_effects = no_effects
    also = "background sky fog panorama change"

    change: _Change = Field(default="set", description="What to do.")
    parallaxes: Annotated[Parallaxes, _SET] = Field(
        default=(), description="They take the place of the map's."
    )

    def summary(self, project: Project) -> str:
        if self.change != "set":
            return "Restore the map's parallaxes"
        names = ", ".join(project.name_of(Kind.PICTURE, each.picture) for each in self.parallaxes)
        return f"Change the parallaxes to {names}" if names else "Remove the parallaxes"

    def run(self, context: ScriptContext) -> None:
        scenery, map_id = context.transaction.globals.scenery, context.party.map_id
        table = scenery.parallaxes.without(map_id)
        if self.change == "set":
            for parallax in self.parallaxes:
                context.require(Kind.PICTURE, parallax.picture)
            table = table.set(map_id, self.parallaxes)
        context.transaction.globals.scenery = changed(scenery, parallaxes=table)


@register
class ChangeBattleBackground(EventCommand):
    """Changes what shows behind the battle under way, or else behind all until the party leaves the map."""

    kind, title, group = "change_battle_background", "Battle background", "Screen"
    icon = "mdi6.image-area"
    declared_effects = no_effects
    also = "battleback backdrop change"

    picture: Annotated[str, Ref(Kind.PICTURE, none_means="The map's", roles=("background",))] | None = Field(
        default=None, description="Which."
    )

    def summary(self, project: Project) -> str:
        if self.picture is None:
            return "Restore the map's battle background"
        return f"Change the battle background to {project.name_of(Kind.PICTURE, self.picture)}"

    def run(self, context: ScriptContext) -> None:
        scenery, map_id = context.transaction.globals.scenery, context.party.map_id
        table = scenery.battle_backgrounds.without(map_id)
        if self.picture is not None:
            context.require(Kind.PICTURE, self.picture)
            table = table.set(map_id, self.picture)
        scenery = changed(scenery, battle_backgrounds=table)
        if not context.parallel and (battle := context.transaction.seats[context.seat].battle):
            picture = scenery.battle_background_on(context.project.maps[map_id])
            context.transaction.seats.change(context.seat, battle=changed(battle, background=picture))
        else:
            context.transaction.globals.scenery = scenery


@register
class CarryLight(EventCommand):
    """Gives the party a light to carry on dark maps, such as a lantern. A radius of 0 puts it out."""

    kind, title, group = "carry_light", "The party's light", "Screen"
    icon = "mdi6.lamp-outline"
    declared_effects = no_effects
    also = "lantern torch dark"

    light: Light = Field(
        default=Light.model_construct(radius=4.0, flicker=15), description="In place of the one that it has."
    )

    def summary(self, project: Project) -> str:
        if self.light.radius:
            return f"Have the party's light shine {self.light.radius:g} cells far"
        return "Put the party's light out"

    def run(self, context: ScriptContext) -> None:
        change_stage(context, light=self.light)


@register
class ShowBanner(EventCommand):
    """Shows a line at the top of the screen for a moment, or turns off the banners that name maps."""

    kind, title, group = "show_banner", "Banner", "Screen"
    icon = "mdi6.sign-real-estate"
    declared_effects = no_effects
    also = "map name display place title change"

    change: Literal["show", "stop_naming_maps", "name_maps_again"] = Field(
        default="show", description="A map is named on arrival if its properties say so."
    )
    text: Annotated[Words, only_if("change", "show")] = Field(
        default="", description="If this is empty, it is the name of the map."
    )

    def summary(self, project: Project) -> str:
        if self.change == "show":
            return f"Show the banner “{self.text}”" if self.text else "Show the map's name"
        return self.change.replace("_", " ").capitalize()

    def run(self, context: ScriptContext) -> None:
        if self.change == "show":
            text = context.voice.line(context.source, self.text)
            change_stage(context, banner=ShownBanner(context.transaction.tick, text))
        elif self.change == "stop_naming_maps":
            change_stage(context, names_maps=False, banner=None)
        else:
            change_stage(context, names_maps=True)
