"""The recipes for chests, signs, locked doors, shops, inns, save points and vehicles."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import Field

from editor.document.edits.doors import destination_of, plain_door_at, wide_door_at
from editor.document.edits.houses import stamped_door_at
from editor.document.edits.map_edits import put_part, remove_part
from editor.generators.house_doors import door_meant, place_inside
from editor.generators.recipes import BuildContext, BuildResult, Pages, Recipe
from editor.generators.treasures import Treasure, items_with, lacking, spare, treasures
from editor.shipped_projects import of_starter
from engine.commands import scenes
from engine.commands.conditions import HasItem, OwnSwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.commands.party import Board, ChangeGold, ChangeItems, Transfer
from engine.commands.switches import SetOwnSwitch
from engine.commands.world import ChangePassability
from engine.model.actors import Placement, Vehicle
from engine.model.fields import Count, Dialogue, Hint, ItemRef, Kind, Ref, VehicleRef, only_if
from engine.model.frozen import within
from engine.model.geometry import STRAIGHT, OrderedPair
from engine.model.ground import ground_allows, ground_at
from engine.model.items import Role
from engine.model.limits import MAX_NUMBER, MAX_OF_AN_ITEM, SOLID
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.references import Use
from engine.model.scripts import CellEvent, Command, Page, Trigger
from engine.state.rides import keeps_to_its_tiles


class ChestRecipe(Recipe):
    noun, name, sprite = "a chest", "Chest", "Chest"

    holds: Literal["an_item", "gold"] = Field(default="an_item", description="What the party finds, once.")
    item: Annotated[Treasure, only_if("holds", "an_item")] = Field(default="", description="Which item.")
    count: Annotated[int, only_if("holds", "an_item")] = Field(
        default=1, ge=1, le=MAX_OF_AN_ITEM, description="How many."
    )
    gold: Annotated[int, only_if("holds", "gold")] = Field(
        default=50, ge=1, le=MAX_NUMBER, description="How much."
    )

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        """A key that is asked for and that nothing gives yet comes first."""
        keys = lacking(site, uses)
        carried = [each.item for each in site.project.settings.party.items if each.item in site.project.items]
        return cls(item=next(chain(keys, carried, items_with(site.project, Role.CONSUMABLE)), ""))

    def unanswered(self) -> str | None:
        return "Choose an item, or make a new one." if self.holds == "an_item" and not self.item else None

    def pages(self, site: BuildContext) -> Pages:
        if self.holds == "gold":
            prize: Command = ChangeGold(amount=self.gold, announce=True)
        else:
            prize = ChangeItems(item=self.item, amount=self.count, announce=True)
        return (
            site.page(self.sprite, site.sound("Chest"), SetOwnSwitch(), prize),
            site.page("Open chest", condition=OwnSwitchIs()),
        )


class SignRecipe(Recipe):
    noun, name, sprite = "a sign", "Sign", "Sign"

    text: Dialogue = Field(default="", description="What the sign says.")

    def unanswered(self) -> str | None:
        return None if self.text.strip() else "Write what the sign says."

    def pages(self, site: BuildContext) -> Pages:
        return (site.page(self.sprite, Say(text=self.text)),)


class LockedDoorRecipe(Recipe):
    noun, name, sprite = "a locked door", "Locked door", "Door"
    is_door = True

    key: Annotated[str, Ref(Kind.ITEM, roles=(Role.KEY_ITEM,))] = Field(
        default="", description="The key item that opens it."
    )
    uses_up: bool = Field(default=False, title="Uses it up", description="The key is gone afterwards.")
    leads_to: Annotated[str, Ref(Kind.MARKER, none_means="Nowhere: it just opens")] | None = Field(
        default=None, description="Where the party arrives."
    )

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        """On a door that is there already, it leads where that does."""
        door = plain_door_at(site.map, site.cell) or wide_door_at(site.map, site.cell)
        # By its name, since a spare ring or letter is more likely meant for a quest.
        waiting = [item.id for item in spare(site.project, uses) if "key" in item.name.lower().split()]
        key = next(chain(waiting, items_with(site.project, Role.KEY_ITEM)), "")
        return cls(key=key, leads_to=destination_of(door) if door else None)

    @classmethod
    def found_at(cls, site: BuildContext) -> tuple[Self, Placement] | None:
        """One that leads nowhere and has not been edited since it was made, with its answers."""
        for entity in (actor for actor in site.map.actors if actor.position == site.cell):
            for asked in (each for each in within(entity) if isinstance(each, HasItem)):
                for recipe in (cls(key=asked.item, uses_up=uses_up) for uses_up in (False, True)):
                    if recipe.pages(BuildContext(site.project, site.map, site.cell)) == entity.pages:
                        return recipe, entity
        return None

    def unanswered(self) -> str | None:
        return None if self.key else "Choose a key, or make a new one."

    def remark(self, site: BuildContext) -> str:
        door = plain_door_at(site.map, site.cell)
        if door and not (self.leads_to or destination_of(door)):
            return "Nothing is behind this door yet. Add an interior to it next, and it keeps this lock."
        return "A new chest, quest or enemy will offer this key, unless something gives it already."

    def make(self, site: BuildContext) -> BuildResult:
        door = plain_door_at(site.map, site.cell)
        if door and (self.leads_to or not destination_of(door)):
            site.map = remove_part(site.map, door)
        if not door and (wide := wide_door_at(site.map, site.cell)):
            return self._lock(site, wide)
        return super().make(site)

    def _lock(self, site: BuildContext, wide: CellEvent) -> BuildResult:
        """The door itself asks for the key, since an entity would bar only one of its cells."""
        trigger = wide.pages[0].trigger
        pages = self.evolve(leads_to=self.leads_to or destination_of(wide)).pages(site)
        own = tuple(Page(condition=page.condition, trigger=trigger, script=page.script) for page in pages)
        locked = wide.evolve(pages=own)
        return BuildResult(site.project.put(put_part(site.map, locked)), locked)

    def pages(self, site: BuildContext) -> Pages:
        ground, creak = ground_at(site.project, site.map, site.cell), site.sound("Door")
        unlock: list[Command] = [Say(text=f"Unlocked with the {{item:{self.key}}}."), creak, SetOwnSwitch()]
        if self.uses_up:
            unlock.append(ChangeItems(item=self.key, amount=-1))
        if self.leads_to:
            unlock.append(onward := Transfer(marker=self.leads_to))
            opened = site.page(self.sprite, creak, onward, condition=OwnSwitchIs(), trigger=Trigger.BUMP)
        else:
            if ground is None or ground.passability == SOLID:
                unlock.append(ChangePassability())  # a door in a wall has to open the wall too
            opened = site.page(None, condition=OwnSwitchIs(), solid=False)
        ask = If(condition=HasItem(item=self.key), then=tuple(unlock), otherwise=(Say(text="It is locked."),))
        return site.page(self.sprite, ask, trigger=Trigger.BUMP), opened


class KeeperRecipe(Recipe):
    @classmethod
    def cell_for(cls, project: Project, game_map: Map, clicked: OrderedPair) -> OrderedPair:
        """A click on a house means its door, but the doorstep is a place of its own."""
        door = door_meant(project, game_map, clicked)
        fits = stamped_door_at(project, game_map, door) or place_inside(project, game_map, door)
        return door if fits and door.y >= clicked.y else clicked

    @classmethod
    def site_for(cls, project: Project, game_map: Map, cell: OrderedPair) -> BuildContext:
        """Inside the house, if it has an inside."""
        if inside := place_inside(project, game_map, cell):
            return BuildContext(project, project.maps[inside.map_id], inside.cell)
        return BuildContext(project, game_map, cell)


class ShopRecipe(KeeperRecipe):
    noun, name, sprite = "a shop", "Shopkeeper", "Merchant"

    goods: Annotated[tuple[ItemRef, ...], Hint.HIDDEN] = ()  # ticked in a list that shows their prices

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        priced = (key for key in items_with(site.project, Role.CONSUMABLE) if site.project.items[key].price)
        unique = treasures(uses)
        return cls(goods=tuple(key for key in priced if key not in unique)[:4])

    def unanswered(self) -> str | None:
        return None if self.goods else "Tick something to sell."

    def pages(self, site: BuildContext) -> Pages:
        greeting = Say(text="Welcome! Have a look around.")
        return (site.page(self.sprite, greeting, scenes.Shop(goods=self.goods)),)


class InnRecipe(KeeperRecipe):
    noun, name, sprite = "an inn", "Innkeeper", "Innkeeper"

    price: Count = Field(default=10, description="Gold for a night, which heals the whole party.")

    def pages(self, site: BuildContext) -> Pages:
        return (site.page(self.sprite, scenes.Inn(price=self.price)),)


class SavePointRecipe(Recipe):
    noun, name, sprite = "a save point", "Save point", "Save crystal"

    def pages(self, site: BuildContext) -> Pages:
        return (site.page(self.sprite, scenes.Save()),)


class VehicleRecipe(Recipe):
    noun, name, sprite = "a vehicle", "Vehicle", "Empty boat"

    vehicle: VehicleRef = Field(default="", description="The party boards it by walking into it.")

    @classmethod
    def suggested(cls, site: BuildContext, uses: Iterable[Use]) -> Self:
        """The one with the least travel power that can get away from the cell."""
        if not site.project.vehicles:
            site.borrow(Kind.VEHICLE, "Boat")
        vehicles = site.project.vehicles.values()
        return cls(vehicle=min(vehicles, key=lambda v: (not _can_leave(site, v), v.travel_power, v.name)).id)

    def unanswered(self) -> str | None:
        return None if self.vehicle else "Choose a vehicle, or make a new one."

    def remark(self, site: BuildContext) -> str:
        vehicle = site.project.vehicles.get(self.vehicle)
        if vehicle is None or _can_leave(site, vehicle):
            return ""
        level = site.project.settings.level_name(vehicle.travel_power)
        needed = f"a cell beside it with passability up to {level}"
        if vehicle.tags:
            needed += f" and a tile tagged “{'” or “'.join(vehicle.tags)}”"
        return f"{vehicle.label} could not move from here. It needs {needed}."

    def entity_name(self, project: Project) -> str:
        return project.vehicles[self.vehicle].label

    def pages(self, site: BuildContext) -> Pages:
        own = site.project.vehicles[self.vehicle].sprite
        board = Board(vehicle=self.vehicle)
        if own and own != of_starter(Kind.SPRITE, "Boat").id:  # that one has the hero in it
            return (site.page(None, board, trigger=Trigger.BUMP).evolve(sprite=own),)
        return (site.page(self.sprite, board, trigger=Trigger.BUMP),)


def _can_leave(site: BuildContext, vehicle: Vehicle) -> bool:
    return any(
        ground_allows(site.project, site.map, site.cell, way, vehicle.travel_power) is None
        and keeps_to_its_tiles(site.project, site.map, vehicle, site.map.beside(site.cell, way))
        for way in STRAIGHT
    )
