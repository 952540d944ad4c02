"""A shadow is only seen: it is no cell's ground, and no cell's top tile."""

from editor.document.edits.shadows import LEFT_HALF, TILESET_ID, with_shadow_layer
from engine import OrderedPair, Transaction
from engine.commands.world import ChangeTile
from engine.model.cells import pack_tile
from engine.model.ground import ground_at
from engine.model.tiles import TileChoice
from engine.state.formula_scope import FormulaScope
from tests.kingdom import kingdom
from tests.worlds import E, Game, event, place


def test_commands_walkers_and_formulas_pass_over_a_shadow():
    opening = ChangeTile(marker="spot", tile=TileChoice(tileset="tiles", place=place(".")))
    project = kingdom("@#", "  ", events=(event((0, 0), "action", opening),))
    project, layer, _ = with_shadow_layer(project, project.maps["here"])
    shadow = pack_tile(2, LEFT_HALF)
    layer = layer.swap(cells=layer.cells.with_cells({(1, 0): shadow, (0, 1): shadow}))
    game_map = project.maps["here"]
    game_map = game_map.evolve(tiles=(game_map.tiles[0], layer), tilesets=("tiles", TILESET_ID))
    game = Game(project.put(game_map)).act().walk(E)
    now = Transaction(game.project, game.state)
    assert game.at == (1, 0) and now.project.maps["here"].tiles[1] == layer
    assert ground_at(now.project, now.project.maps["here"], OrderedPair(0, 1)) is None
    assert FormulaScope(now, 0).holds("party.tile = cell(0, 0).tile")
