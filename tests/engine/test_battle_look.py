"""What a battle shows: animations, the two views, and the victory screen."""

from pathlib import Path

import pytest
from PIL import Image as Pixels

from engine import OrderedPair, Transaction
from engine.commands.scenes import Fight
from engine.model.ability_types import AbilityType
from engine.model.animations import Animation, AnimationFlash, AnimationSound, Particles, SheetFrames
from engine.model.battle_look import BattleLook
from engine.model.media import Picture
from engine.scene.draw import Box, DrawList, Image, Rect, Text
from engine.scene.hud import Hud
from engine.scene.interface import draw_interface
from engine.scene.particles import particle_items
from engine.storage.folder import load_folder
from tests.clicker import Clicker
from tests.kingdom import kingdom, png
from tests.worlds import Game, event

pytestmark = pytest.mark.slow
SHEETS = {"burst": (32, 32), "cut": (32, 32), "poses": (576, 384), "blob": (40, 30)}


def staged(view="from_the_front", troop="slimes"):
    project = kingdom("@..", events=(event((0, 0), "action", Fight(troop=troop)),))
    art = {f"assets/{name}.png": png(Pixels.new("RGB", size)) for name, size in SHEETS.items()}
    flame = project.abilities["flame"]
    project = project.evolve(assets=project.assets.merged(art)).put(
        *(Picture(id=name, name=name, art_path=f"assets/{name}.png") for name in SHEETS),
        Animation(id="cut", name="Cut", frames=(SheetFrames(picture="cut"),)),
        Animation(
            id="burst",
            name="Burst",
            frames=(SheetFrames(picture="burst", seconds=2),),
            flashes=(AnimationFlash(covers="the_screen", colour="#123456", seconds=2),),
            sounds=(AnimationSound(sound="ding", starts=1),),
        ),
        flame.evolve(effect=flame.effect.evolve(animation="burst", aim="all_foes")),
        project.items["sword"].evolve(animation="cut"),
        project.enemies["slime"].evolve(picture="blob"),
        project.characters["ada"].evolve(poses="poses", equipment=("sword",)),
    )
    return project.with_settings(battle_look=BattleLook(view=view))


def at_adas_turn(project):
    game = Game(project).act()
    game.until(lambda: game.seat.menus)
    while game.seat.battle.actor.name != "Ada":
        game.choose("Defend").until(lambda: game.seat.menus)
    return game


def drawn(game):
    hud = Hud(Transaction(game.project, game.state), 0, Rect(0, 0, 320, 240))
    draw_interface(hud, game.seat)
    return DrawList(hud.screen, hud.items)


def images(game, name):
    items = drawn(game).items
    return [each for each in items if isinstance(each, Image) and each.art_path == f"assets/{name}.png"]


def middles(game, name):
    return [each.target.middle_cell for each in images(game, name)]


def test_an_ability_plays_its_whole_animation_on_each_target_before_the_damage():
    game = at_adas_turn(staged()).choose("Abilities", "Flame").wait(100)
    assert len(middles(game, "blob")) == 2 and middles(game, "burst") == middles(game, "blob")
    assert sum(isinstance(each, Box) and each.colour.endswith("123456") for each in drawn(game).items) == 1
    assert "ding" in repr(game.seat.stage)
    assert game.wait(25).seat.battle.beats[0].text == "Ada uses Flame!"
    assert game.wait(15).seat.battle.beats[0].change == -14 and not images(game, "burst")


def test_an_attack_takes_the_weapons_animation_or_else_the_usual_one():
    project = staged().with_settings(battle_look=BattleLook(attack_animation="burst"))
    game = at_adas_turn(project).choose("Attack", "Slime B").wait(20)
    assert middles(game, "cut") == middles(game, "blob")[1:]
    game.project = project.evolve(animations=project.animations.without("cut"))
    assert middles(game, "burst") == middles(game, "blob")[1:]


def test_the_look_changes_no_die():
    def fought(project):
        game = at_adas_turn(project).choose("Abilities", "Flame")
        game.until(lambda: game.seat.battle.spoils)
        return game.seat.battle.dice, game.hp

    side = staged("from_the_side")
    bare = staged().evolve(animations={})
    assert fought(side) == fought(bare)


def test_from_the_side_a_sheet_is_read_as_rpg_maker_lays_it_out():
    def pose():
        source = images(game, "poses")[0].source
        assert source[2:] == (64, 64)
        return source.x // 192, source.y // 64

    assert not images(at_adas_turn(staged()), "poses")
    game = at_adas_turn(staged("from_the_side"))
    assert pose() == (0, 1) and middles(game, "poses")[0].x > max(x for x, _ in middles(game, "blob"))
    game.choose("Abilities", "Flame")
    assert pose() == (1, 4)
    game.until(lambda: game.seat.battle.spoils)
    assert pose() == (2, 1)


@pytest.mark.parametrize("view", ["from_the_front", "from_the_side"])
def test_an_enemy_is_clicked_where_it_was_placed(view):
    project = staged(view)
    project = project.put(project.troops["slimes"].with_feet_at(1, OrderedPair(30, 70)))
    game = at_adas_turn(project)
    assert images(game, "blob")[0].target == Rect(10, 40, 40, 30)
    player = Clicker.of(game).click("Attack")
    blobs = [each for each in player.drawn.items if isinstance(each, Image) and "blob" in each.art_path]
    player.click(blobs[0].target.middle_cell)
    assert player.seat.battle.beats[1].text.startswith("Slime B takes")


def test_one_screen_tells_all_that_a_victory_brought_and_one_key_dismisses_it():
    game = at_adas_turn(staged(troop="slime")).choose("Abilities", "Flame")
    game.until(lambda: game.seat.battle.spoils)
    game.wait(35, action=True).wait(10)
    texts = {each.text for each in drawn(game).items if isinstance(each, Text)}
    assert {"Victory!", "+12", "5 G", "Potion", "×1", "Ada reaches level 2!", "Bo reaches level 2!"} <= texts
    assert "Ada learns Lull!" in texts and any(text.startswith("HP +6, MP +2, ") for text in texts)
    assert game.act().seat.battle is None


def test_particles_fly_the_way_they_are_sent_and_gather_from_there():
    def places(done, **fields):
        part = Particles(count=20, direction=90, fan=0, **fields)
        return [each.rect[:2] for each in particle_items(part, 0, done, (100, 50), 1)]

    assert set(places(0, distance=40)) == {(100, 50)}
    assert all(120 < x <= 140 and y == 60 for x, y in places(0.999, distance=40, fall=10))
    assert all(x < 80 for x, _ in places(0, distance=-40))
    assert set(places(0.999, distance=-40)) == {(100, 50)}
    assert [len(places(done, stream=50)) for done in (0, 0.49, 0.96)] == [1, 20, 1]


@pytest.mark.parametrize("folder", ["resources/starter", "sample_projects/lantern_isle"])
def test_every_shipped_ability_and_weapon_has_an_animation(folder):
    project = load_folder(Path(__file__).parents[2] / folder)
    weapons = [item for item in project.items.values() if item.role == "weapon"]
    users = [*weapons, *(ability.effect for ability in project.abilities.values())]
    assert len(project.animations) >= 16 and all(each.animation in project.animations for each in users)
    assert all(each.poses in project.pictures for each in project.characters.values())


def test_the_orders_widen_for_a_long_ability_type_and_leave_out_abilities_for_one_who_has_none():
    project = staged().put(AbilityType(id="arts", name="Weapon skills"))
    typed = project.put(*(each.evolve(ability_type="arts") for each in project.abilities.values()))
    assert "Weapon skills" in [
        each.text for each in drawn(at_adas_turn(typed)).items if isinstance(each, Text)
    ]
    unskilled = typed.put(typed.characters["ada"].evolve(abilities=()))
    words = {each.text for each in drawn(at_adas_turn(unskilled)).items if isinstance(each, Text)}
    terms = project.settings.terms
    assert terms.fight in words and not words & {terms.abilities, "Weapon skills"}
