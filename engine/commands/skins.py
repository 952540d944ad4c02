"""Commands that give the windows or a map other art."""

from typing import Annotated, Any

from pydantic import Field

from engine.commands.base import EventCommand, no_effects
from engine.commands.context import ScriptContext
from engine.commands.effects import Effects, ReplacesTiles
from engine.commands.tweening import change_stage
from engine.model.alterations import Alteration
from engine.model.atmosphere import NO_TONE, Tone
from engine.model.fields import Colour, Kind, NoneMeans, Ref, StartsAs, TilesetRef, unless
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.copying import changed
from engine.state.stage import SkinChange

_USUAL = "The usual"


class DrawsAnyTile:
    """Marks a tileset of which an export needs every tile, though no map has them."""


def _of(what: str) -> Any:
    return Field(default=None, description=what)


@register
class ChangeWindows(EventCommand):
    """Changes the colours or the skin of all windows. Whatever it leaves open is as the database has it."""

    kind, title, group = "change_windows", "Window colours", "Screen"
    icon = "mdi6.palette-outline"
    declared_effects = no_effects
    also = "change color skin frame tone theme"

    fill: Colour | None = _of("Inside a plain window.")
    border: Colour | None = _of("Around a plain window.")
    text: Colour | None = _of("Of ordinary text.")
    accent: Colour | None = _of("Of speakers, headings and the cursor.")
    picture: Annotated[str, Ref(Kind.PICTURE, none_means=_USUAL, roles=("window_skin",))] | None = _of(
        "Another window skin."
    )
    tone: Annotated[Tone | None, NoneMeans(_USUAL), StartsAs(NO_TONE)] = _of(
        "Shifts the colours inside a skin's frame."
    )

    def _change(self) -> SkinChange | None:
        change = SkinChange(self.picture, self.fill, self.border, self.text, self.accent, self.tone)
        return None if change == SkinChange() else change

    def summary(self, project: Project) -> str:
        if self.picture:
            return f"Change the windows to {project.name_of(Kind.PICTURE, self.picture)}"
        return "Change the windows' colours" if self._change() else "Restore the windows' colours"

    def run(self, context: ScriptContext) -> None:
        if self.picture is not None:
            context.require(Kind.PICTURE, self.picture)
        change_stage(context, skin=self._change())


@register
class ChangeTileset(EventCommand):
    """Draws this map with another tileset until the party leaves it."""

    kind, title, group = "change_tileset", "Change a tileset", "World"
    icon = "mdi6.swap-horizontal"
    also = "swap winter season ruin"

    tileset: TilesetRef = Field(default="", description="One that the map is painted with.")
    to: Annotated[str, Ref(Kind.TILESET, none_means="Itself again"), DrawsAnyTile()] | None = Field(
        default=None, description="Each tile is drawn as the one at the same place of this tileset."
    )
    changes_passability: Annotated[bool, unless("to", None)] = Field(
        default=False,
        description="Its tiles also decide who can pass, and all else that tiles do. Checks and the prover "
        "cannot follow that.",
    )

    def declared_effects(self) -> Effects:
        return (ReplacesTiles(),) if self.to is not None and self.changes_passability else ()

    def summary(self, project: Project) -> str:
        name = project.name_of(Kind.TILESET, self.tileset)
        if self.to is None:
            return f"Restore the tileset {name}"
        if self.changes_passability:
            return f"Replace the tileset {name} with {project.name_of(Kind.TILESET, self.to)}"
        return f"Draw the tileset {name} as {project.name_of(Kind.TILESET, self.to)}"

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.TILESET, self.tileset)
        scenery, map_id = context.transaction.globals.scenery, context.party.map_id
        swaps = scenery.tilesets.get(map_id, FrozenMap[str, str]()).without(self.tileset)
        if self.to is not None:
            context.require(Kind.TILESET, self.to)
            swaps = swaps if self.changes_passability else swaps.set(self.tileset, self.to)
        stand_in = self.to if self.changes_passability else None
        context.transaction.alter(
            Alteration(map=map_id, cell=ORIGIN, tileset=self.tileset, stand_in=stand_in)
        )
        table = scenery.tilesets.set(map_id, swaps) if swaps else scenery.tilesets.without(map_id)
        context.transaction.globals.scenery = changed(scenery, tilesets=table)
