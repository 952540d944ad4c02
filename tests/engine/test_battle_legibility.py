"""What a player must be able to tell in a battle: whose bar it is, who has left, and who has changed."""

import pytest

from engine.commands.battles import Transform
from engine.model.consequences import Consequence
from engine.model.geometry import OrderedPair
from engine.scene.draw import Box, Text
from engine.scene.hud import GREY, RED
from tests.engine.test_battle_effects import with_flame, with_page, with_picture
from tests.engine.test_battle_look import at_adas_turn, drawn, images, staged
from tests.worlds import Game

pytestmark = pytest.mark.slow


def texts(game):
    return {each.text: each for each in drawn(game).items if isinstance(each, Text)}


@pytest.mark.parametrize(("behind", "bar_top"), [((160, 110), 24), ((40, 110), 112)])
def test_a_bar_that_would_lie_on_an_enemy_in_front_goes_over_its_owners_head(behind, bar_top):
    project = with_picture(staged(), "blob", (40, 80))
    troop = project.troops["slimes"].with_feet_at(0, OrderedPair(*behind))
    game = at_adas_turn(project.put(troop.with_feet_at(1, OrderedPair(160, 150))))
    bars = [each.rect for each in drawn(game).items if isinstance(each, Box) and each.colour == RED]
    assert [bar.y for bar in bars] == [bar_top, 152]


def test_a_member_who_has_escaped_does_not_look_fallen():
    project = with_flame(staged(), does="nothing", also=(Consequence(does="escape", to="user"),))
    game = at_adas_turn(project.put(project.characters["ada"].evolve(portrait="face")))
    faces = len(images(game, "face"))
    game.choose("Abilities", "Flame").until(lambda: game.seat.menus)
    assert texts(game)["Ada"].colour != GREY and len(images(game, "face")) == faces - 1


def test_a_long_name_takes_room_from_the_gauges_and_their_numbers_stay_whole():
    project = staged()
    bo = project.characters["bo"].evolve(name="Bartholomew the Bold", portrait="face")
    game = at_adas_turn(project.put(bo.evolve(maximum_hp=999, maximum_mp=888)))
    shown = texts(game)
    assert {"Bartholomew the Bold", "888"} <= set(shown) and not any("…" in text for text in shown)


def test_no_bar_lies_on_a_member_who_stands_in_front():
    project = staged("from_the_side", "slime")
    game = at_adas_turn(project.put(project.troops["slime"].with_feet_at(0, OrderedPair(245, 100))))
    assert [each.rect.y for each in drawn(game).items if isinstance(each, Box) and each.colour == RED] == [64]


def test_a_new_form_comes_out_of_a_glare():
    project = with_page(staged(), Transform(into="ogre"))
    game = Game(project.put(project.enemies["ogre"].evolve(picture="cut"))).act()
    game.until(lambda: images(game, "cut"))
    glares = [images(game.wait(ticks), "cut")[0].flash for ticks in (0, 12, 14)]
    assert glares[0] > 0.9 > glares[1] > glares[2] == 0 and images(game, "blob")[0].flash == 0
