"""Weapons in hand, falls, overlays, what scripts do to a battle's screen, and screens of other sizes."""

from itertools import combinations

import pytest
from PIL import Image as Pixels

from engine.commands.animations import PlayAnimation
from engine.commands.atmosphere import ChangeWeather
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter, EndBattle
from engine.commands.dialogue import Say
from engine.commands.pictures import ShowPicture
from engine.commands.scenes import Fight
from engine.commands.stage import Shake, Tint
from engine.model.animations import SheetFrames
from engine.model.battle_look import BattleSounds
from engine.model.consequences import Consequence
from engine.model.geometry import Flip, OrderedPair
from engine.model.media import Picture, Sound
from engine.model.troops import Squad, TroopPage
from engine.scene.compose import Scene
from engine.scene.draw import Box, Image, Rect, Scatter, Text
from engine.storage.states import dump_state, load_state
from tests.engine.test_battle_look import at_adas_turn, drawn, images, middles, staged
from tests.engine.test_network import Visitor, hosting
from tests.kingdom import kingdom, png
from tests.worlds import Game, S, event

pytestmark = pytest.mark.slow
PARTY = Fighters(who="member")


def with_picture(project, name, sides, **fields):
    assets = project.assets.set(f"assets/{name}.png", png(Pixels.new("RGB", sides)))
    return project.evolve(assets=assets).put(
        Picture(id=name, name=name, art_path=f"assets/{name}.png", **fields)
    )


def with_look(project, **fields):
    return project.with_settings(battle_look=project.settings.battle_look.evolve(**fields))


def with_page(project, *script):
    return project.put(project.troops["slimes"].evolve(pages=(TroopPage(script=script),)))


def with_flame(project, **fields):
    flame = project.abilities["flame"]
    return project.put(flame.evolve(effect=flame.effect.evolve(**fields)))


def talking(project):
    game = Game(project).act()
    game.until(lambda: game.seat.prompt)
    return game


def pose(game):
    source = images(game, "poses")[0].source
    return source.x // 192, source.y // 64


@pytest.mark.parametrize(("way", "row"), [("thrusting", 0), ("swinging", 1), ("shooting", 2)])
def test_a_weapon_gives_its_pose_and_shows_in_hand_as_rpg_maker_lays_it_out(way, row):
    project = with_picture(staged("from_the_side"), "arms", (576, 384), origin=(288, 64), size=(288, 64))
    project = project.put(project.items["sword"].evolve(pose=way, in_hand="arms"))
    game = at_adas_turn(with_flame(project, pose="attacking", animation=None, attack_animation=True))
    assert not images(game, "arms")
    game.choose("Abilities", "Flame").wait(20)
    (weapon,), (body,) = images(game, "arms"), images(game, "poses")
    assert pose(game) == (1, row) and weapon.source == Rect(480, 64, 96, 64)
    assert weapon.target == Rect(body.target.x - 24, body.target.y, 72, 48)
    assert middles(game, "cut") == middles(game, "blob")


def test_each_repeat_plays_again_on_those_whom_it_reached():
    project = with_flame(staged(), repeats=3, formula="4")  # a slime falls at the second
    game = at_adas_turn(project).choose("Abilities", "Flame").wait(50)
    assert middles(game, "burst") == 2 * middles(game, "blob")


def test_a_script_plays_an_animation_on_a_side_mirrored_on_the_party_and_heard_once():
    play = PlayAnimation(animation="burst", on="fighters", fighter=Fighters(number=2))
    project = staged("from_the_side")
    project = project.put(
        project.animations["cut"].evolve(frames=(SheetFrames(picture="cut", offset=(9, 0)),))
    )
    game = Game(with_page(project, play, play.evolve(animation="cut", fighter=PARTY), Say(text="So"))).act()
    game.until(lambda: game.state.scenery.animations)
    game.state = load_state(dump_state(game.wait(100).state))
    assert middles(game, "burst") == middles(game, "blob")[1:] and not game.seat.prompt
    assert [cue.sound for cue in game.seat.stage.cues] == ["ding"]
    cut, body = images(game.wait(25), "cut")[0], images(game, "poses")[0]
    assert cut.flip == Flip.HORIZONTAL and cut.target.middle_cell.x == body.target.middle_cell.x - 18
    assert game.wait(40).page == "So" and not game.state.scenery.animations


def test_outside_a_battle_an_animation_on_fighters_is_not_waited_for():
    script = PlayAnimation(animation="spark", on="fighters"), Say(text="So")
    game = Game(kingdom("@.", events=(event((0, 0), "action", *script),))).act()
    assert game.page == "So" and not game.faults


def test_a_battles_pictures_and_weather_are_its_own():
    effects = ShowPicture(picture="cut", number=1, seconds=0), ChangeWeather(seconds=0), Say(text="Rain")
    script = ShowPicture(picture="burst", number=1, seconds=0), Fight(troop="slimes")
    project = with_page(staged(), *effects, EndBattle())
    here = project.maps["here"]
    game = talking(project.put(kingdom("@..", events=(event((0, 0), "action", *script),)).maps[here.id]))
    assert images(game, "cut") and not images(game, "burst")
    assert any(isinstance(each, Scatter) for each in drawn(game).items)
    game.read()
    game.until(lambda: not game.seat.battle)
    assert [each.picture for each in game.seat.stage.pictures] == ["burst"] and not game.state.scenery.weather


def test_a_tint_and_a_shake_reach_the_field_and_not_the_windows():
    project = with_page(
        staged(), Tint(colour="#804020", seconds=0), Shake(seconds=9, wait=False), Say(text="So")
    )
    game = talking(project)
    items = drawn(game).items
    tint = items.index(Box(Rect(0, 0, 320, 240), "#804020", "multiply"))
    assert items.index(images(game, "blob")[-1]) < tint < len(items) - 10
    assert len({middles(game.wait(), "blob")[0] for _ in range(6)}) > 2


@pytest.mark.parametrize("keeps", [False, True])
def test_the_maps_tint_is_kept_only_if_the_settings_say_so(keeps):
    script = Tint(colour="#804020", seconds=0), Fight(troop="slimes")
    project = with_look(kingdom("@.", events=(event((0, 0), "action", *script),)), keeps_tint=keeps)
    assert (Box(Rect(0, 0, 320, 240), "#804020", "multiply") in drawn(at_adas_turn(project)).items) == keeps


@pytest.mark.parametrize(
    ("collapse", "heights", "sound"),
    [
        ("fades", [[30], [], []], "pop"),
        ("crumbles", [[27], [19], [9]], "boom"),
        ("vanishes", [[], [], []], None),
        ("stays", [[30], [30], [30]], None),
    ],
)
def test_an_enemy_falls_in_its_own_way_and_hue(collapse, heights, sound):
    project = with_look(staged(troop="slime"), sounds=BattleSounds(enemy_falls="pop", boss_falls="boom"))
    sounds = (Sound(id=key, name=key, path="assets/ding.wav") for key in ("pop", "boom"))
    game = at_adas_turn(project.put(*sounds, project.enemies["slime"].evolve(collapse=collapse, hue=120)))
    assert images(game, "blob")[0].tone.hue == 120
    game.choose("Abilities", "Flame").until(lambda: game.seat.battle.beats[0].term == "falls")
    assert [cue.sound for cue in game.seat.stage.cues if cue.sound in ("pop", "boom")] == [sound] * bool(
        sound
    )
    assert [[each.target.height for each in images(game.wait(n), "blob")] for n in (10, 35, 45)] == heights


def test_a_status_gives_its_pose_and_its_overlay_which_never_ends():
    project = staged("from_the_side")
    project = project.put(project.statuses["poison"].evolve(pose="weak", overlay="burst"))
    inflict = ChangeFighter(fighter=Fighters(who="member", member="ada"), change="inflict", status="poison")
    game = talking(with_page(project, inflict, Say(text="So"))).wait(300)
    assert pose(game) == (2, 2) and len(images(game, "burst")) == 1
    assert "ding" not in repr(game.seat.stage) and "123456" not in repr(drawn(game).items)


def test_an_enemy_that_is_brought_in_fades_in_alone():
    project = with_page(staged(), BringIn())
    game = Game(project.put(project.troops["slimes"].evolve(hidden=(Squad(enemy="slime"),)))).act()
    game.until(lambda: len(images(game, "blob")) == 3)
    assert [each.opacity < 0.5 for each in images(game, "blob")] == [False, False, True]
    assert [each.opacity for each in images(game.wait(30), "blob")] == [1, 1, 1]


def test_a_change_of_mp_shows_as_a_number():
    game = at_adas_turn(with_flame(staged(), aim="self", does="damage_mp", formula="2", animation=None))
    game.choose("Abilities", "Flame").wait(50)
    assert "-2 MP" in {each.text for each in drawn(game).items if isinstance(each, Text)}


@pytest.mark.parametrize(("to", "art"), [("user", "poses"), ("target", "blob")])
def test_whoever_escapes_leaves_the_field(to, art):
    project = with_flame(staged("from_the_side"), does="nothing", also=(Consequence(does="escape", to=to),))
    game = at_adas_turn(project.put(project.enemies["slime"].evolve(collapse="stays")))
    places = middles(game, art)
    game.choose("Abilities", "Flame").until(lambda: game.seat.battle.beats[0].term == "escapes")
    assert len(middles(game.wait(10), art)) == len(places) and middles(game, art) != places
    assert len(middles(game.wait(35), art)) == len(places) - 1


def at_816(project, name):
    project = with_look(project, art_width=816).with_settings(screen_pixels=(816, 624))
    scene = Scene().compose(project, at_adas_turn(project).wait(20).state, OrderedPair(816, 624))
    return [each.target for each in scene.items if isinstance(each, Image) and name in each.art_path]


def test_art_for_a_finer_screen_keeps_its_own_size_there():
    project = with_picture(staged("from_the_side", "slime"), "blob", (300, 360))
    assert at_816(project, "blob")[0][2:] == (300, 360) and at_816(project, "poses")[0][2:] == (64, 64)


@pytest.mark.parametrize("view", ["from_the_front", "from_the_side"])
def test_eight_enemies_stand_on_the_screen_and_apart_within_a_rank(view):
    project = with_picture(staged(view), "blob", (200, 160))
    project = project.put(project.troops["slimes"].evolve(enemies=(Squad(enemy="slime", count=8),)))
    rects = at_816(project, "blob")
    assert len(rects) == 8 and all(each.clipped(Rect(0, 0, 816, 468)) == each for each in rects)
    assert not any(a.clipped(b) for a, b in combinations(rects, 2) if a.bottom == b.bottom)
    assert min(each.width for each in rects) > 100


def test_a_guests_battle_and_its_effects_are_theirs_alone():
    play = PlayAnimation(animation="burst", on="fighters", wait=False)
    project = with_page(staged("from_the_side"), play, ChangeWeather(wait=False), Say(text="So"))
    fight = event((0, 1), "enter", Fight(troop="slimes"))
    host = hosting(project.put(kingdom("@.", "..", events=(fight,)).maps["here"]))
    visitor = Visitor(host)
    visitor.hold(20, direction=S)
    visitor.hold(130)
    state = visitor.session.state
    assert state == host.session.state and state.seats[1].prompt and not state.seats[0].battle
    seen = [repr(Scene().compose(project, state, OrderedPair(320, 240), seat).items) for seat in (0, 1)]
    assert [("burst" in each, "Scatter" in each) for each in seen] == [(False, False), (True, True)]
    assert ["ding" in repr(seat.stage) for seat in state.seats] == [False, True]
