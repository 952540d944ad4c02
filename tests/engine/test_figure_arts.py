"""What the scene keeps of those who stand still never shows in a picture."""

import random

import pytest

from engine import OrderedPair
from engine.model.entity_options import EntityOptions
from engine.rules.entities.intelligences import Wander
from engine.scene.compose import Scene
from engine.scene.draw import Art
from tests.worlds import E, Game, npc, world


@pytest.mark.slow
def test_a_scene_that_is_kept_draws_as_a_new_one_in_any_order_of_ticks():
    flame = EntityOptions(stepping_animation=True)
    crowd = [npc((x, 1 + x % 2), Wander(), f"n{x}", sprite="doll") for x in range(0, 40, 3)]
    crowd.append(npc((9, 3), name="flame", sprite="doll", options=flame))
    game, states = Game(world("." * 9 + "@" + "." * 30, *["." * 40] * 3, actors=tuple(crowd))), []
    for tick in range(240):
        states.append(game.wait(direction=E if tick // 40 % 2 else None).state)

    def arts(scene, state):
        items = scene.compose(game.project, state, OrderedPair(640, 480)).items
        return [(art.batch.blits, *art[1:]) for art in items if isinstance(art, Art)]

    kept = Scene()
    for state in states + random.Random(1).sample(states, 60):
        assert arts(kept, state) == arts(Scene(), state)
