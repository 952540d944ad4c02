"""The designer's own title and party menu: in play, in checks, in replays and in proofs."""

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.prover.proof import prove
from editor.analysis.texts import player_texts
from editor.formats.shipping.contents import stripped
from engine.commands.conditions import AnyOf, HasItem, SwitchIs, VariableIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending, ToTitle
from engine.commands.flow import Stop
from engine.commands.formulas import FormulaHolds
from engine.commands.party import Transfer
from engine.commands.switches import SetSwitch, SetVariable
from engine.model.menu_entries import PartyMenu, TitleMenu
from engine.model.scripts import SpecialEvent
from engine.rules.entities.population import at_the_title
from engine.scene.interface import covers_the_map
from engine.session.replay.replayer import replay
from tests.editor.test_reach import shown
from tests.kingdom import kingdom
from tests.quests import chest, goal, quest
from tests.sittings import Sitting
from tests.worlds import E, Game, Live, event

LEVER, PULL, NEVER = SwitchIs(switch="lever"), SetSwitch(switch="lever"), AnyOf()
WISH = {"name": "Wish", "event": "wish"}


def with_menu(project, *entries, script=(PULL,), title=False):
    project = project.put(SpecialEvent(id="wish", name="A wish", trigger="called", script=script))
    if title:
        return project.with_settings(title_menu=TitleMenu(entries=entries))
    return project.with_settings(party_menu=PartyMenu(entries=entries))


def at_its_title(project, folder):
    game = Sitting(project, folder)
    game.session.run.state = at_the_title(game.state)
    return game.wait()


def test_entries_are_ordered_renamed_hidden_and_run_events_also_in_an_export():
    entries = {"does": "status", "name": "Us"}, WISH, {"does": "items", "condition": LEVER}
    project = with_menu(kingdom("@"), *entries)
    game = Game(stripped(project)).cancel()
    assert (game.menu, game.choose("Wish").wait().cancel().menu) == (["Us", "Wish"], ["Us", "Wish", "Items"])
    assert {"Us", "Wish"} <= {text.source for text in player_texts(project)}
    assert Game(with_menu(kingdom("@"))).cancel().act().cancel().seat.menus == ()


@pytest.mark.parametrize(
    "entries",
    [
        (),
        ({"does": "quit"},),
        ({"does": "quit"}, {"does": "new_game", "condition": NEVER}),
        ({"does": "load"}, WISH),
    ],
)
def test_the_first_press_starts_a_game_whatever_the_title_holds(entries, tmp_path):
    game = at_its_title(with_menu(kingdom("@."), *entries, title=True), tmp_path)
    assert game.act().walk(E).at == (1, 0)


def test_a_condition_that_fails_is_a_fault_and_hides_nothing(tmp_path):
    broken = WISH | {"condition": FormulaHolds(formula="gold +")}
    game = at_its_title(with_menu(kingdom("@"), broken, title=True), tmp_path)
    assert (game.menu, game.act().seat.menus) == (["New game", "Wish"], ())
    assert "The menu entry “Wish”" in game.faults[0]


def test_the_title_opens_on_continue_wherever_that_is(tmp_path):
    project = with_menu(kingdom("@"), {"does": "new_game"}, {"does": "quit"}, {"does": "load"}, title=True)
    Sitting(project, tmp_path).cancel().choose("Save").pick("1.")
    assert at_its_title(project, tmp_path).act().seat.top_menu == "load"


@pytest.mark.parametrize("last", [Stop(), Transfer(marker="spot"), Transfer(marker="gone"), ToTitle()])
def test_a_titles_event_keeps_nothing_however_it_ends(last, tmp_path):
    opening = event((1, 0), "map_entry", Say(text="Once"))
    script = PULL, Say(text="By us"), last
    game = at_its_title(
        with_menu(kingdom("@..", events=(opening,)), WISH, script=script, title=True), tmp_path
    )
    game.choose("Wish").until(lambda: game.page)
    game.session.run.leave()
    assert (covers_the_map(game.seat), game.read(), list(tmp_path.glob("*.json"))) == (True, ["By us"], [])
    game.choose("New game").until(lambda: game.page)
    assert (game.page, dict(game.state.switches), game.at) == ("Once", {}, (0, 0))


def test_a_recording_follows_an_entry_that_is_moved_and_renamed_and_misses_one_that_is_gone():
    game = Live(with_menu(kingdom("@"), {"does": "items"}, WISH)).cancel().choose("Wish").wait(3)
    recording = game.recording(expects=(LEVER,))
    assert replay(with_menu(game.project, WISH | {"name": "Pray"}), recording).passed
    assert "is not offered" in replay(with_menu(game.project, {"does": "items"}), recording).report[-1]


def test_checks_tell_what_a_menu_lacks():
    def problems(project):
        return [
            each.message for each in find_problems(project) if each.code in ("menu-entry", "text-overflow")
        ]

    project = quest("@.", things=(chest((1, 0)),))
    project = project.put(project.items["key"].evolve(event="wish"))
    assert problems(with_menu(project, {"does": "items"}, WISH)) == []
    no_name, no_items = problems(with_menu(project, {"event": "wish"}))
    assert "A wish is called nothing" in no_name and "Key cannot be used" in no_items
    no_start, no_load = problems(with_menu(project, title=True))
    assert "no New game" in no_start and "no entry to load" in no_load
    assert "does not fit" in problems(with_menu(kingdom("@"), WISH | {"name": "Wish " * 9}))[0]


def test_reach_follows_an_entry_that_moves_the_party():
    project = kingdom("@#.")
    assert shown(with_menu(project, WISH, script=(Transfer(marker="spot"),)))[0][2] != shown(project)[0][2]


def corridor(*things):
    project = quest("@....", ".....", things=(*things, goal((4, 0), LEVER)))
    return project.put(project.items["gem"].evolve(event="wish"))


COUNTER = event((2, 1), "action", SetVariable(variable="count", operation="add", number=1), name="counter")
THRICE = VariableIs(variable="count", comparison="at_least", number=3)
GEM, KEY = chest((1, 1), "gem", "gems"), chest((3, 1))
HAS_KEY = HasItem(item="key")
PROOFS = [
    ("finishable", with_menu(corridor(), WISH)),
    ("finishable", with_menu(corridor(), WISH, script=(Ending(),))),
    ("unfinishable", with_menu(corridor(), WISH, script=(PULL, ToTitle()))),
    ("unfinishable", with_menu(corridor(), WISH, title=True)),
    ("unfinishable", with_menu(corridor(), WISH | {"condition": HAS_KEY})),
    ("finishable", with_menu(corridor(KEY), WISH | {"condition": HAS_KEY})),
    ("finishable", with_menu(corridor(COUNTER), WISH | {"condition": THRICE})),
    ("finishable", with_menu(corridor(GEM), {"does": "items"})),
    ("unfinishable", with_menu(corridor(GEM), {"does": "status"})),
    ("unfinishable", with_menu(corridor(GEM), {"does": "items", "condition": HAS_KEY})),
    ("finishable", with_menu(corridor(GEM, COUNTER), {"does": "items", "condition": THRICE})),
    ("unknown", with_menu(corridor(), WISH | {"condition": FormulaHolds(formula="party.x = 3")})),
]


@pytest.mark.slow
@pytest.mark.parametrize(("verdict", "project"), PROOFS, ids=range(len(PROOFS)))
def test_the_prover_goes_by_the_menu(verdict, project):
    proof = prove(project)
    assert proof.verdict == verdict, proof.summary
