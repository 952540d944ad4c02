"""Commands that change a map's cells for the rest of the game."""

from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand
from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import Effects, SetsPassability, SetsTile
from engine.commands.fields import THIS_CELL
from engine.model.alterations import TileLevel
from engine.model.fields import Hint, Kind, NoneMeans, Passability, Ref, only_if, unless
from engine.model.project import Project
from engine.model.tagged import register
from engine.model.tiles import TileChoice

Where = Annotated[str, Ref(Kind.MARKER, none_means=THIS_CELL, alters=True)]
_At = Annotated[Where | None, Field(title="At", description="The cell, on any map.")]


def _where_words(project: Project, marker: str | None) -> str:
    return "here" if marker is None else f"at {project.name_of(Kind.MARKER, marker)}"


@register
class ChangeTile(EventCommand):
    """Puts a tile on a cell or takes one off, as when a bridge is lowered. Its passability counts."""

    kind, title, group = "change_tile", "Change a tile", "World"
    icon = "mdi6.view-grid-plus-outline"
    also = "replace erase gate bridge"

    marker: _At = None
    change: Literal["put", "erase", "as_it_was_drawn"] = Field(
        default="put", description="It takes the place of any earlier change to the cell."
    )
    tile: Annotated[TileChoice | None, Hint.TILE, only_if("change", "put")] = Field(
        default=None, description="The tile to put there."
    )
    level: Annotated[TileLevel, unless("change", "as_it_was_drawn")] = Field(
        default="the_top_tile", title="Where", description="Layers above the actors are left alone."
    )

    def summary(self, project: Project) -> str:
        tileset = project.tilesets.get(self.tile.tileset) if self.tile else None
        tile = (tileset.tile(self.tile.place).description if tileset and self.tile else "") or "a tile"
        doing = {"put": f"Put {tile}", "erase": "Erase a tile"}.get(self.change, "Restore the tiles")
        return f"{doing} {_where_words(project, self.marker)}"

    def declared_effects(self) -> Effects:
        return (SetsTile(self.marker, self.change, self.tile, self.level),)

    def run(self, context: ScriptContext) -> None:
        game_map, cell = context.place(self.marker)
        tile = self.tile if self.change == "put" else None
        if self.change == "put":
            if tile is None:
                raise CommandError("no tile is chosen")
            context.require(Kind.TILESET, tile.tileset)
        level = None if self.change == "as_it_was_drawn" else self.level
        now = context.transaction.alteration(game_map.id, cell)
        context.transaction.alter(now.swap(level=level, tile=tile))


@register
class ChangePassability(EventCommand):
    """Sets who can enter a cell, whatever its tiles say."""

    kind, title, group = "change_passability", "Change passability", "World"
    icon = "mdi6.walk"
    also = "block open solid cell"

    marker: _At = None
    passability: Annotated[Passability | None, NoneMeans("As it was drawn")] = Field(
        default=0, description="The travel power needed to enter."
    )

    def summary(self, project: Project) -> str:
        where = _where_words(project, self.marker)
        if self.passability is None:
            return f"Restore the passability {where}"
        return f"Set the passability {where} to {project.settings.level_name(self.passability)}"

    def declared_effects(self) -> Effects:
        return (SetsPassability(self.marker, self.passability),)

    def run(self, context: ScriptContext) -> None:
        game_map, cell = context.place(self.marker)
        transaction = context.transaction
        transaction.alter(transaction.alteration(game_map.id, cell).swap(passability=self.passability))
