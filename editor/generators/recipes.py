"""A recipe is a few answers, from which an ordinary entity is built."""

from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple, Self

from editor.document.edits.doors import plain_door_at, wide_door_at
from editor.document.edits.houses import put_new, stamped_door_at
from editor.document.edits.map_edits import unused_name
from editor.document.edits.thing_edits import is_solid
from editor.generators.house_doors import door_meant
from editor.shipped_projects import borrow, own_version
from engine.commands.sound import PlaySound
from engine.model.actors import EntityPage, Placement
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.model.references import Use
from engine.model.scripts import CellEvent, Command
from engine.rules.entities.intelligences import Idle

Pages = tuple[EntityPage, ...]


class BuildContext:
    """Where something is being built. Its project grows by what is borrowed from the starter."""

    def __init__(self, project: Project, game_map: Map, cell: OrderedPair) -> None:
        self.project, self.map, self.cell = project, game_map, cell

    def borrow(self, kind: Kind, name: str) -> str:
        """The id of the project's version of one of the starter's records, which is copied in if need be."""
        self.project, key = borrow(self.project, kind, name)
        return key

    def sound(self, name: str) -> PlaySound:
        return PlaySound(sound=self.borrow(Kind.SOUND, name))

    def page(self, sprite: str | None, *script: Command, **fields: Any) -> EntityPage:
        """A page of an entity that stands still, with one of the starter's sprites."""
        key = self.borrow(Kind.SPRITE, sprite) if sprite else None
        return EntityPage(control=Idle(), sprite=key, script=script, **fields)


class BuildResult(NamedTuple):
    project: Project
    added: Placement | CellEvent | Map


class Recipe(Record):
    """Its fields are the questions that the designer is asked."""

    noun: ClassVar[str]
    name: ClassVar[str]
    sprite: ClassVar[str]  # the name of one of the starter's
    is_door: ClassVar[bool] = False

    @classmethod
    def asks(cls) -> bool:
        return bool(cls.model_fields)

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        """The likeliest answers. `uses` are all of the project's."""
        return cls()

    @classmethod
    def cell_for(cls, project: Project, game_map: Map, clicked: OrderedPair) -> OrderedPair:
        """Where it goes. For a door, a click anywhere on a house will do."""
        return door_meant(project, game_map, clicked) if cls.is_door else clicked

    @classmethod
    def site_for(cls, project: Project, game_map: Map, cell: OrderedPair) -> BuildContext:
        """Where it goes from the cell that `cell_for` gave, which may be on another map."""
        return BuildContext(project, game_map, cell)

    @classmethod
    def preview(cls, project: Project, cell: OrderedPair) -> Placement:
        """Only to be shown under the pointer."""
        sprite = own_version(project, Kind.SPRITE, cls.sprite)
        page = EntityPage(control=Idle(), sprite=sprite.id if sprite else None)
        return Placement(id="preview", name=cls.name, position=cell, pages=(page,))

    def following(self, before: Self, project: Project) -> Self:
        """After an answer has changed: with new suggestions for those that went with the old one."""
        return self

    def unanswered(self) -> str | None:
        """What the designer must still do, if anything."""
        return None

    def remark(self, site: BuildContext) -> str:
        """What the designer should know before going ahead."""
        return ""

    def in_the_way(self, site: BuildContext) -> Placement | None:
        """Whoever it would share its cell with."""
        return next((actor for actor in site.map.actors if actor.position == site.cell), None)

    def door_beneath(self, site: BuildContext) -> CellEvent | None:
        """One that would stay on its cell."""
        stamped = stamped_door_at(site.project, site.map, site.cell)
        door = plain_door_at(site.map, site.cell) or wide_door_at(site.map, site.cell)
        return None if stamped or self.is_door else door

    def is_walled_in(self, site: BuildContext) -> bool:
        """On a wall or a roof, but not in a doorway."""
        meant = self.is_door or stamped_door_at(site.project, site.map, site.cell)
        return not meant and is_solid(site.project, site.map, site.cell)

    def hidden_by(self, site: BuildContext) -> Layer | None:
        """A layer that the game would draw over it."""
        overhead = (layer for layer in site.map.layers_in_game() if layer.depth is Depth.ABOVE_ACTORS)
        return next((layer for layer in overhead if layer.cells.get(*site.cell)), None)

    def entity_name(self, project: Project) -> str:
        return self.name

    def pages(self, site: BuildContext) -> Pages:
        raise NotImplementedError

    def make(self, site: BuildContext) -> BuildResult:
        """Builds it on the site. Only a recipe that makes more than an entity needs its own."""
        name = unused_name(self.entity_name(site.project), site.map.actors)
        entity = Placement(id=new_id(name), name=name, position=site.cell, pages=self.pages(site))
        return BuildResult(site.project.put(put_new(site.project, site.map, entity)), entity)


def build(project: Project, game_map: Map, cell: OrderedPair, recipe: Recipe) -> BuildResult:
    """Raises ValueError while an answer is missing."""
    if problem := recipe.unanswered():
        raise ValueError(problem)
    return recipe.make(BuildContext(project, game_map, cell))
