"""Why the party cannot walk somewhere, and why a page is not active."""

import pytest

from editor.analysis.debugging.why import page_standing, why_not_walk
from editor.document.edits.subjects import OnMap, Tiles
from engine import OrderedPair, new_game
from engine.commands.conditions import AllOf, HasGold, SwitchIs
from engine.model.cells import pack_override
from engine.model.grid import Grid
from tests.kingdom import kingdom
from tests.worlds import Live, drawn_map, layer, npc, place


def ask(project, cell, map_id="here"):
    answer = why_not_walk(project, new_game(project), map_id, OrderedPair(*cell))
    return " ".join(answer.lines), answer.culprit


def test_the_stage_tile_layer_and_numbers_are_named():
    assert ask(kingdom("@.", over=(layer(" ~", name="ponds"),)), (1, 0)) == (
        "1, 0 cannot be entered. Going east from 0, 0 is refused at the stage “can enter”: "
        "its passability is Boat (1), above the travel power 0. "
        "The passability comes from the tile 2, 0 on the layer “ponds”. "
        "It takes Boat (1), and the party has Walk (0).",
        Tiles("tiles", (place("~"),)),
    )


@pytest.mark.parametrize(
    ("project", "cell", "words", "culprit"),
    [
        (kingdom("@ "), (1, 0), "“target exists”: nothing is painted there", None),
        (
            kingdom("@.", overrides=Grid.empty(2, 1).with_cells({(1, 0): pack_override(255)})),
            (1, 0),
            "painted on the cell",
            None,
        ),
        (
            kingdom(".", "v", "@"),
            (0, 1),
            "entered from the south. The edge mark comes from",
            Tiles("tiles", (place("v"),)),
        ),
        (kingdom("@.", actors=(npc((1, 0)),)), (1, 0), "npc stands there", OnMap("here", "npc")),
        (
            kingdom("@.#.."),
            (4, 0),
            "no way was found to it. Going east from 1, 0",
            Tiles("tiles", (place("#"),)),
        ),
        (kingdom("@#.", "..."), (2, 0), "can get to 2, 0, in 4 steps", None),
    ],
)
def test_each_kind_of_refusal_is_traced(project, cell, words, culprit):
    text, blamed = ask(project, cell)
    assert words in text and blamed == culprit


def test_a_cell_of_another_map_can_be_asked_about():
    project = kingdom("@").put(drawn_map(".#.", name="there"))
    assert "Solid (255)" in ask(project, (1, 0), "there")[0]


def test_a_page_names_the_parts_of_its_condition_that_fail_or_the_page_that_hides_it():
    first = npc((1, 0)).pages[0]
    wanted = AllOf(conditions=(SwitchIs(switch="lever", on=False), HasGold(at_least=5)))
    pages = (
        first,
        first.evolve(condition=SwitchIs(switch="lever", on=False)),
        first.evolve(condition=wanted),
    )
    game = Live(kingdom("@.", actors=(npc((1, 0)).evolve(pages=pages),)))
    assert [page_standing(game.project, game.state, "npc", page) for page in range(3)] == [
        "Not active in the game now: page 2 comes later, and is active too.",
        "Active in the game now.",
        "Not active in the game now: it needs “the party has 5 gold” (it has 0).",
    ]
