"""Interiors, quests, enemies and endings are built, and then played."""

import pytest

from editor.analysis.checks import find_problems
from editor.document.edits.doors import DoorEnd, plain_door_at
from editor.document.edits.thing_edits import is_solid
from editor.generators import ready_made, story
from editor.generators.interiors import InteriorRecipe
from editor.generators.passages import join
from editor.generators.recipes import BuildContext, build
from editor.generators.story import QuestRecipe
from editor.shipped_projects import starter_project
from engine.commands.dialogue import Say
from engine.commands.party import Transfer
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.items import Item
from engine.model.references import uses
from engine.model.scripts import CellEvent, Page, Trigger
from engine.rules.entities.intelligences import Patrol
from tests.editor.test_ready_made import KEY, made, suggestion, with_party
from tests.engine.test_quests import on_screen
from tests.worlds import E, Game, N, S, W, world

DOOR = OrderedPair(1, 0)
LOCKET = Item(id="locket", name="Locket", role="key_item")


def street(*script):
    """A house front whose door only says that it is shut, and the party before it."""
    page = Page(trigger=Trigger.BUMP, script=script or (Say(text="Shut."),))
    door = CellEvent(id="door", name="Door", position=DOOR, pages=(page,))
    return world("###", ".@.", "...", events=(door,)).put(KEY, LOCKET)


def suggested(project, kind, cell, **answers):
    recipe, site = suggestion(project, kind, cell)
    answered = recipe.evolve(**answers).following(recipe, site.project)
    return build(site.project, site.map, site.cell, answered).project


def place(game):
    return game.project.maps[game.wait(40).party.map_id].name


@pytest.mark.slow
@pytest.mark.parametrize("answers", [{}, {"width": 7, "height": 7}, {"width": 20, "furnished": False}])
def test_an_interior_is_entered_and_left_by_the_door_that_was_shut(answers):
    project = suggested(street(), InteriorRecipe, DOOR, **answers)
    assert {problem.code for problem in find_problems(project)} <= {"item-unobtainable"}  # the two keys
    game = Game(project).walk(N)
    assert place(game) == "House"
    assert project.pictures[project.maps[game.party.map_id].battle_background].name == "Room"
    assert game.walk(*[N] * 9).at[1] == 3  # up to the far wall
    for _ in range(9):
        if place(game.walk(S)) != "House":
            break
    assert (game.party.map_id, game.at, game.read(), game.faults) == ("here", (1, 1), [], [])


def _interior(project, **answers):
    return suggested(project, InteriorRecipe, DOOR, **answers)


def _lock(project):
    return suggested(project, ready_made.LockedDoorRecipe, DOOR, key="key")


def _two_way(project):
    project = project.put(project.maps["here"].evolve(id="house", name="House", events=(), actors=()))
    return join(project, DoorEnd("here", DOOR), DoorEnd("house", OrderedPair(1, 2)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "steps",
    [
        [lambda project: _interior(project, key="key")],
        [_interior, _lock],
        [_lock, _interior],
        [_two_way, _lock],
        [_lock, _two_way],
    ],
)
def test_a_house_is_locked_in_whichever_order_it_is_made(steps):
    project = street()
    for step in steps:
        project = step(project)
    assert (len(project.maps["here"].actors), project.maps["here"].events) == (1, ())
    game = Game(project).walk(N)
    assert (game.read(), game.party.map_id) == (["It is locked."], "here")
    game = Game(with_party(project, items=({"item": "key"},))).walk(N)
    assert (game.read(), place(game)) == (["Unlocked with the Brass key."], "House")


@pytest.mark.slow
def test_a_door_takes_the_place_of_nothing_that_the_designer_has_scripted():
    project = street(Say(text="Who is there?"), *story.Reward(gives="gold").script())
    assert plain_door_at(project.maps["here"], DOOR) is None
    assert project.maps["here"].events[0] in _interior(project).maps["here"].events
    here = (project := _lock(street())).maps["here"]
    edited = here.actors[0].evolve(pages=here.actors[0].pages[:1])
    assert edited in _interior(project.put(here.evolve(actors=(edited,)))).maps["here"].actors


@pytest.mark.slow
def test_a_key_is_not_suggested_for_a_chest_behind_its_own_door():
    project = _interior(street(), key="key")
    sites = (BuildContext(project, game_map, OrderedPair(2, 2)) for game_map in project.maps.values())
    found = {site.map.name: ready_made.ChestRecipe.suggested(site, uses(project)).item for site in sites}
    assert found == {"here": "key", "House": ""}


@pytest.mark.slow
def test_chests_offer_what_a_quest_wants_until_there_is_enough():
    project = suggested(world("@...", "....").put(LOCKET), QuestRecipe, (3, 1), wants=LOCKET.id, count=2)
    offered = []
    for x in (1, 2, 3):
        site = BuildContext(project, project.maps["here"], OrderedPair(x, 0))
        offered.append(ready_made.ChestRecipe.suggested(site, uses(project)).item)
        project = suggested(project, ready_made.ChestRecipe, (x, 0), item=LOCKET.id)
    assert offered == [LOCKET.id, LOCKET.id, ""]


def test_an_interior_on_a_roof_is_remarked_on():
    recipe, site = suggestion(world("###", "###", ".@."), InteriorRecipe, DOOR)
    assert "click its door" in recipe.remark(site)


def test_a_quest_asks_takes_and_rewards_once_with_the_key_that_is_lacking():
    project, _ = made(world(".@.", "...").put(KEY, LOCKET), (2, 1), ready_made.LockedDoorRecipe(key="key"))
    project = suggested(project, story.QuestRecipe, (2, 0), wants="locket")
    game = Game(suggested(project, ready_made.ChestRecipe, (0, 0)))
    assert game.walk(E).act().read() == ["I have lost my Locket. Will you find it for me?"]
    game.walk(W).act().read()
    assert game.walk(E).act().read()[0] == "You found it! Thank you."
    assert game.act().read() == ["Thank you again."]
    assert (game.party.items, game.faults) == ({"key": 1}, [])


def test_a_quest_is_kept_in_the_log_with_a_counter():
    project = suggested(world(".@.", "...").put(LOCKET), story.QuestRecipe, (2, 0), wants="locket", count=2)
    for cell in ((0, 0), (1, 1)):
        project, _ = made(project, cell, ready_made.ChestRecipe(item="locket"))
    game, logged = Game(project), []
    for way in (E, W, S, E):
        game.walk(way).act().read()
        logged.append(on_screen(game.cancel().choose("Quests")))
        game.cancel().cancel()
    assert all(map(list.__contains__, logged, ["Locket 0/2", "Locket 1/2", "Locket 2/2", "Done"]))
    assert (game.party.items, game.faults) == ({}, [])


def test_a_quest_suggests_the_prize_of_a_chest_and_keeps_words_that_were_written():
    project, _ = made(world("@..").put(KEY, LOCKET), (1, 0), ready_made.ChestRecipe(item="locket"))
    quest, site = suggestion(project, story.QuestRecipe)
    assert quest.wants == "locket"
    written = quest.evolve(request="Bring it.")
    assert written.evolve(wants="key").following(written, site.project).request == "Bring it."


def test_an_enemy_looks_like_its_troop_and_is_fought_once():
    project = starter_project("Game")
    here = world("@..")
    project = project.put(*here.maps.values(), *here.tilesets.values()).with_settings(
        start=here.settings.start
    )
    foe, site = suggestion(project, story.EnemyRecipe, (1, 0))
    assert project.troops[foe.troop].name == "Slime"
    for troop, sprite in (("Two slimes", "Slime"), ("Two bats", "Bat")):
        foe = foe.evolve(troop=site.borrow(Kind.TROOP, troop)).following(foe, project)
        assert project.sprites[foe.looks].name == sprite
    game = Game(
        suggested(project, story.EnemyRecipe, (1, 0), reward={"gives": "an_item", "item": "key"}).put(KEY)
    )
    assert game.walk(E).until(lambda: game.seat.battle).at == (0, 0)
    for _ in range(500):
        if not game.act().seat.busy:
            break
    assert (game.walk(E, E).at, game.party.items["key"], game.faults) == ((2, 0), 1, [])


@pytest.mark.parametrize("answers", [{}, {"looks": None}])
def test_walking_into_an_ending_wins(answers):
    game = Game(suggested(world("@.."), story.EndingRecipe, (1, 0), heading="Home", **answers))
    assert game.walk(E).wait(30).state.ending == "Home"


@pytest.mark.parametrize(
    ("script", "clicked", "meant"),
    [
        (Say(text="Shut."), (0, 1), (1, 1)),
        (Say(text="Shut."), (4, 1), (4, 1)),  # another building
        (Say(text="Shut."), (1, 2), (1, 1)),  # its doorstep
        (Say(text="Shut."), (2, 2), (2, 2)),
        (Transfer(marker="inside"), (1, 2), (1, 2)),
        (Transfer(marker="inside"), (0, 0), (1, 1)),
        (Transfer(marker="inside"), (0, 1), (0, 1)),  # a second door in the same wall
    ],
)
def test_which_door_a_click_on_a_building_means(script, clicked, meant):
    page = Page(trigger=Trigger.BUMP, script=(script,))
    door = CellEvent(id="door", name="Door", position=(1, 1), pages=(page,))
    project = world("###.#", "###.#", ".@...", events=(door,))
    (here,) = project.maps.values()
    assert InteriorRecipe.cell_for(project, here, OrderedPair(*clicked)) == meant


@pytest.mark.parametrize(
    ("rows", "meant"), [(("###", "#.#", ".@."), (1, 1)), (("#.#", "#.#", ".@."), (0, 0))]
)
def test_a_house_of_plain_tiles_has_its_door_in_the_gap_but_an_alley_is_none(rows, meant):
    project = world(*rows)
    (here,) = project.maps.values()
    assert ready_made.LockedDoorRecipe.cell_for(project, here, OrderedPair(0, 0)) == meant


@pytest.mark.parametrize(("name", "wanted"), [("Tower key", "prize"), ("Monkey", "key")])
def test_a_locked_door_suggests_the_key_that_is_given_and_opens_nothing_yet(name, wanted):
    prize = Item(id="prize", name=name, role="key_item", price=KEY.price + 1)
    project, _ = made(world("@..").put(KEY, prize), (1, 0), ready_made.ChestRecipe(item="prize"))
    assert suggestion(project, ready_made.LockedDoorRecipe)[0].key == wanted


def test_every_tile_of_every_starter_house_means_its_door():
    project = starter_project("Game")
    houses = [each.content for each in project.prefabs.values() if each.content.markers]
    assert len(houses) > 2
    for house in houses:
        cells = (OrderedPair(x, y) for x in range(house.width) for y in range(house.height))
        built = (cell for cell in cells if any(layer.cells.get(*cell) for layer in house.tiles))
        assert {InteriorRecipe.cell_for(project, house, cell) for cell in built} == {house.events[0].position}


@pytest.mark.parametrize(
    ("troop", "members", "said"),
    [
        ("Slime", 1, "The starting party wins 10 of 10 trial fights."),
        ("Ember drake", 1, "The starting party wins 0 of 10 trial fights, so the heroes must grow first."),
        ("Slime", 0, "It cannot be fought yet: the party has no members to fight."),
    ],
)
def test_an_enemy_says_how_the_starting_party_would_fare(troop, members, said):
    project = starter_project("Odds")
    project = with_party(project, members=project.settings.party.members[:members])
    (here,) = project.maps.values()
    foe = story.EnemyRecipe(troop=next(each.id for each in project.troops.values() if each.name == troop))
    assert foe.remark(BuildContext(project, here, DOOR)).endswith(said)


@pytest.mark.slow
@pytest.mark.parametrize("key", [None, "key"])
@pytest.mark.parametrize("size", [{}, {"width": 7, "height": 7}])
def test_every_starter_house_takes_its_keeper_in_even_one_with_a_route(key, size):
    starter = starter_project("Game").put(KEY)
    for house in (each.content for each in starter.prefabs.values() if each.content.markers):
        door = house.events[0].position
        project, keeper = build(starter.put(house), house, door, ready_made.InnRecipe())
        keeper = keeper.evolve(pages=(keeper.pages[0].evolve(control=Patrol(route=((20, 12), (1, 1)))),))
        house = project.maps[house.id].evolve(actors=(keeper,))
        project, room = build(project.put(house), house, door, InteriorRecipe(key=key, **size))
        assert [each.id for each in room.actors] == [keeper.id]
        assert keeper.id not in [each.id for each in project.maps[house.id].actors]
        assert not is_solid(project, room, room.actors[0].position)
