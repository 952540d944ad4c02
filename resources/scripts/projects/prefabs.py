"""Houses, trees and props that are ready to stamp."""

from engine.commands.dialogue import Say
from engine.model.geometry import Compass
from engine.model.prefabs import Prefab
from engine.model.scripts import Trigger
from resources.scripts.art.sheet import pieces
from resources.scripts.projects.draft import OBJECTS, OVERHEAD, Draft
from resources.scripts.projects.ids import fixed_id

_HOUSES = (
    "Red house",
    "Blue house",
    "Thatched cottage",
    "Narrow house",
    "Inn",
    "Shop",
    "Flat-roofed house",
    "Terraced house",
    "Domed house",
    "Domed hall",
)
_PLAIN = ("Oak", "Cherry tree", "Pine", "Palm", "Well", "Fountain", "Street lamp")


def _draft(name: str, rows_below: int = 0) -> Draft:
    piece = pieces()[name.lower()]
    draft = Draft(name, " ".join(["." * piece.columns] * (piece.rows + rows_below)))
    draft.stamp(piece.name, (0, 0))
    return draft


def _house(name: str) -> Draft:
    house = _draft(name, rows_below=1)
    door = pieces()[name.lower()].door
    assert door
    house.block(door)  # the tile itself lets the party through, which a locked door must not
    house.event("Door", Trigger.BUMP, [door], Say(text="The door is locked."))
    house.marker("Doorstep", (door[0], door[1] + 1), Compass.SOUTH, scope=f"marker/{name}")
    return house


def _sign() -> Draft:
    sign = _draft("Sign")
    sign.notice("Sign", [(0, 0)], "Nothing is written here yet.")
    return sign


def _stall() -> Draft:
    """With room for a keeper, who is then not hidden by the awning."""
    stall = Draft("Fruit stall", "... ... ...")
    stall.stamp("stall posts", (0, 1))
    for x in range(3):
        stall.paint(OVERHEAD, "fruit stall", (x, 0), (x, 0))
        stall.paint(OBJECTS, "fruit stall", (x, 1), (x, 2))
    return stall


def _prefab(draft: Draft) -> Prefab:
    content = draft.finish()
    painted = tuple(layer for layer in content.tiles if not layer.cells.is_empty())
    return Prefab(id=fixed_id("prefab", draft.name), name=draft.name, content=content.evolve(tiles=painted))


def prefabs() -> list[Prefab]:
    return [_prefab(draft) for draft in (*map(_house, _HOUSES), *map(_draft, _PLAIN), _stall(), _sign())]
