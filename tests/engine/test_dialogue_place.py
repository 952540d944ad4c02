"""The dialogue box and its choices leave the party in sight."""

import pytest

from engine.commands.dialogue import Choose
from engine.model.geometry import OrderedPair
from engine.scene.compose import Scene
from engine.scene.draw import Box
from tests.worlds import Game, event, world


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("row", range(15))
def test_no_window_covers_the_party(row, scale):
    rows = ["." * 20] * 15
    rows[row] = "." * 5 + "@" + "." * 14
    ask = Choose(text="Well?", speaker="Somebody with a long name", options=({"text": "Yes"}, {"text": "No"}))
    game = Game(world(*rows, events=(event((5, row), "action", ask),))).act().wait(60)
    drawn = Scene().compose(game.project, game.state, OrderedPair(320 * scale, 240 * scale))
    fill = game.project.settings.skin.fill
    windows = [item.rect for item in drawn.items if isinstance(item, Box) and item.colour == fill]
    party = drawn.screen._make(16 * scale * number for number in (5, row, 1, 1))
    assert len(windows) == 3
    assert not any(window.clipped(party) for window in windows)
    assert all(drawn.screen.clipped(window) == window for window in windows)
