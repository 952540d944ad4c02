"""With the setting on, those who roam keep off rugs and followers, and scripts still pass."""

import pytest

from engine.commands.entities import MoveRoute
from engine.model.routes import RouteStep
from engine.rules.entities.intelligences import Wander
from tests.kingdom import kingdom, with_party
from tests.worlds import E, Game, W, npc


@pytest.mark.parametrize(("keeps_clear", "cells"), [(False, {1, 2, 3, 4}), (True, {2, 3, 4})])
@pytest.mark.parametrize("has_follower", [False, True])
def test_where_a_wanderer_goes(keeps_clear, cells, has_follower):
    rug = [] if has_follower else [npc((1, 0), name="rug", solid=False)]
    walker = npc((3, 0), Wander(), speed=30)
    project = kingdom(".@...", actors=(walker, *rug))
    project = with_party(project, followers=has_follower).with_settings(walkers_keep_clear=keeps_clear)
    assert {cell.x for cell in Game(project).walk(W).trail(4000)} == cells


def test_a_route_leads_anywhere():
    route = MoveRoute(steps=(RouteStep(go="east", times=2),))
    walker = npc((1, 0), Wander(), script=(route,))
    project = kingdom("@...", actors=(walker, npc((2, 0), name="rug", solid=False)))
    game = Game(project.with_settings(walkers_keep_clear=True)).walk(E).act()
    assert game.until(lambda: game.npc().current_location == (3, 0), 200).faults == []
