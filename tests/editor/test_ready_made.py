"""Each ready-made event is built, and then played."""

import pytest

from editor.analysis.checks import find_problems
from editor.generators import ready_made
from editor.generators.recipes import BuildContext, build
from editor.shipped_projects import borrow, starter_project
from engine.model.actors import Marker, Vehicle
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.items import Item
from engine.model.references import uses
from engine.state.screens import Menu
from tests.worlds import E, Game, W, world

KEY = Item(id="key", name="Brass key", role="key_item")
TONIC = Item(id="tonic", name="Tonic", price=7)


def made(project, cell, recipe):
    project, entity = build(project, project.maps["here"], OrderedPair(*cell), recipe)
    # The items that a test brings along may still have to be placed.
    assert {problem.code for problem in find_problems(project)} <= {"item-unobtainable"}
    return project, entity.id


def suggestion(project, kind, cell=(0, 0)):
    return kind.suggested(
        site := BuildContext(project, project.maps["here"], OrderedPair(*cell)), uses(project)
    ), site


def with_party(project, **changes):
    return project.with_settings(party=project.settings.party.evolve(**changes))


@pytest.mark.parametrize(
    ("recipe", "items", "gold"),
    [
        (ready_made.ChestRecipe(item="tonic", count=3), {"tonic": 3}, 0),
        (ready_made.ChestRecipe(holds="gold"), {}, 50),
    ],
)
def test_a_chest_gives_once_and_stays_open(recipe, items, gold):
    project, chest = made(world("@..").put(TONIC), (1, 0), recipe)
    game = Game(project).walk(E)
    assert project.sprites[game.npc(chest).sprite].name == "Chest"
    assert len(game.act().read()) == 1
    assert game.act().read() == []
    assert (game.party.items, game.party.gold, game.faults) == (items, gold, [])
    assert project.sprites[game.npc(chest).sprite].name == "Open chest"
    assert game.walk(E).at == (0, 0)


def test_a_sign_is_read():
    project, _ = made(world("@."), (1, 0), ready_made.SignRecipe(text="Keep out"))
    assert Game(project).walk(E).act().read() == ["Keep out"]


@pytest.mark.parametrize("row", [".@..", ".@#.", ".@ ."])
@pytest.mark.parametrize("uses_up", [False, True])
def test_a_locked_door_opens_only_to_its_key_also_in_a_wall(row, uses_up):
    project, _ = made(
        world(row).put(KEY, TONIC), (2, 0), ready_made.LockedDoorRecipe(key="key", uses_up=uses_up)
    )
    chest, _ = suggestion(project, ready_made.ChestRecipe)
    project, _ = made(project, (0, 0), chest)
    assert (chest.item, suggestion(project, ready_made.ChestRecipe)[0].item) == ("key", "tonic")
    game = Game(project)
    assert game.walk(E).read() == ["It is locked."]
    assert game.at == (1, 0)
    game.walk(W).act().read()
    assert game.walk(E).read() == ["Unlocked with the Brass key."]
    assert game.walk(E, E).at == (3, 0)
    assert (game.party.items.get("key", 0), game.faults) == (0 if uses_up else 1, [])


def test_a_locked_door_that_leads_somewhere_stays_unlocked():
    project = world("..@#", markers=(Marker(id="far", name="Far", position=(0, 0)),)).put(KEY)
    project = with_party(project, items=({"item": "key"},))
    project, _ = made(project, (3, 0), ready_made.LockedDoorRecipe(key="key", uses_up=True, leads_to="far"))
    game = Game(project)
    game.walk(E).read()
    assert game.wait(30).at == (0, 0)
    assert game.walk(E, E).at == (2, 0)
    assert game.walk(E).wait(30).at == (0, 0)


def test_a_shop_sells_its_goods():
    project = with_party(world("@.").put(TONIC, KEY), gold=10)
    project, _ = made(project, (1, 0), suggestion(project, ready_made.ShopRecipe)[0])
    game = Game(project).walk(E).act()
    game.read()
    game.choose("Buy")
    assert game.menu == ["Tonic"]
    game.choose("Tonic").act()
    assert (game.party.items, game.party.gold) == ({"tonic": 1}, 3)


def test_a_shop_does_not_suggest_the_prize_of_a_chest():
    project = world("@..").put(TONIC, Item(id="pearl", name="Pearl"))
    project, _ = made(project, (1, 0), ready_made.ChestRecipe(item="pearl"))
    assert suggestion(project, ready_made.ShopRecipe)[0].goods == ("tonic",)


@pytest.mark.parametrize(
    ("role", "other", "codes"),
    [
        ("consumable", ready_made.SavePointRecipe(), ["losable-item"]),
        ("key_item", ready_made.SavePointRecipe(), []),
        ("consumable", ready_made.ShopRecipe(goods=("key",)), []),
        ("consumable", ready_made.ChestRecipe(item="key"), []),
    ],
)
def test_the_only_key_to_a_door_should_not_be_edible(role, other, codes):
    project = world("@...").put(KEY.evolve(role=role))
    for x, recipe in enumerate(
        [ready_made.ChestRecipe(item="key"), ready_made.LockedDoorRecipe(key="key"), other], 1
    ):
        project, _ = build(project, project.maps["here"], OrderedPair(x, 0), recipe)
    assert [problem.code for problem in find_problems(project)] == codes


def test_an_inn_heals_for_its_price():
    project, _ = made(with_party(world("@L."), gold=20), (2, 0), ready_made.InnRecipe(price=15))
    game = Game(project).walk(E).wait(30)
    assert game.hp == [17, 7]
    game.act().wait(120).choose("Yes").until(lambda: not game.seat.busy)
    assert (game.hp, game.party.gold) == ([20, 10], 5)


def test_a_save_point_offers_the_slots():
    project, _ = made(world("@."), (1, 0), ready_made.SavePointRecipe())
    assert Game(project).walk(E).act().seat.menus == (Menu("save"),)


def test_a_boat_carries_the_party_over_and_waits_there():
    project = world("@~~.").put(Vehicle(id="raft", name="Raft"), Vehicle(id="a", name="A", tags=("lava",)))
    recipe, site = suggestion(project, ready_made.VehicleRecipe, (1, 0))
    assert (recipe.vehicle, recipe.remark(site)) == ("raft", "")
    project, raft = made(project, (1, 0), recipe)
    game = Game(project).walk(E).wait(30).walk(E, E)
    assert (game.at, game.party.ride, game.npc(raft).current_location) == ((3, 0), None, (2, 0))


def test_a_vehicle_that_could_not_move_is_remarked_on():
    recipe, site = suggestion(world("@~~."), ready_made.VehicleRecipe, (1, 0))
    assert "a tile tagged “water”" in recipe.remark(site)


def test_the_starters_boat_waits_without_the_hero_in_it():
    project = starter_project("Game")
    site = BuildContext(project, next(iter(project.maps.values())), OrderedPair(15, 9))
    project, boat = build(project, site.map, site.cell, ready_made.VehicleRecipe.suggested(site, ()))
    assert (boat.name, project.sprites[boat.pages[0].sprite].name) == ("Boat", "Empty boat")


def test_borrowing_copies_once_and_overwrites_no_file():
    starter = starter_project("Game")
    assert borrow(starter, Kind.SPRITE, "Chest")[0] is starter
    project = world("@")
    project = project.evolve(assets=project.assets.set("assets/sprites/chest.png", b"mine"))
    project, key = borrow(project, Kind.SPRITE, "Chest")
    assert project.assets["assets/sprites/chest.png"] == b"mine"
    assert project.assets[project.sprites[key].art_path] == starter.assets["assets/sprites/chest.png"]
    renamed = project.put(project.sprites[key].evolve(name="Coffer"))
    assert borrow(renamed, Kind.SPRITE, "Chest") == (renamed, key)


def test_a_recipe_with_an_answer_missing_is_refused():
    with pytest.raises(ValueError, match="Choose a key"):
        made(world("@."), (1, 0), ready_made.LockedDoorRecipe())
