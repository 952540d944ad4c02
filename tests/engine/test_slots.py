"""Saved games: nothing is saved over unasked, and a slot has its own play time and the player's language."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest

from engine import Input, Transaction
from engine.model.languages import Language
from engine.rules.entities.population import at_the_title
from engine.session.links import MemoryHub
from engine.session.replay.replayer import replay
from engine.state.formula_scope import FormulaScope
from engine.storage.save_stores import FolderSaveStore
from engine.storage.states import load_state
from tests.kingdom import kingdom
from tests.sittings import Sitting
from tests.worlds import E, Live, session_of

PROJECT = kingdom("@...").put(Language(id="es", name="Español"))
FILLED = "1. here"


def in_the_save_menu(folder, *walk):
    return Sitting(PROJECT, folder).walk(*walk).cancel().choose("Save")


def on_the_title(folder):
    game = Sitting(PROJECT, folder)
    game.session.run.state = at_the_title(game.state)
    return game


def saved_at(folder):
    return load_state((folder / "slot-1.json").read_bytes()).party().current_location


def top(game):
    return game.seat.menus[-1].name


def test_a_game_saved_elsewhere_shows_when_a_menu_opens_and_while_it_is_open(tmp_path):
    walking, saving, waiting = Sitting(PROJECT, tmp_path), in_the_save_menu(tmp_path), on_the_title(tmp_path)
    assert "(Continue)" in waiting.menu
    in_the_save_menu(tmp_path).pick("1.")
    assert walking.cancel().choose("Save").menu[0] == saving.wait(30).menu[0] == FILLED
    assert "Continue" in waiting.wait(30).menu


@pytest.mark.parametrize(("answer", "kept"), [("No", (1, 0)), ("Yes", (0, 0))])
def test_a_slot_that_is_filled_just_before_the_choice_is_asked_about(tmp_path, answer, kept):
    late = in_the_save_menu(tmp_path)
    in_the_save_menu(tmp_path, E).pick("1.")
    assert late.menu[0] == "1. Empty"
    late.wait(action=True)
    assert (top(late), late.listing.entries[0].help[:13], saved_at(tmp_path)) == (
        "overwrite",
        f"{FILLED}  0:00",
        (1, 0),
    )
    assert (top(late.choose(answer)), saved_at(tmp_path)) == ("save", kept)


@pytest.mark.parametrize("attempt", range(5))
def test_of_those_who_save_at_the_same_instant_one_saves_and_the_others_are_asked(tmp_path, attempt):
    games, start = [in_the_save_menu(tmp_path / "saves", *[E] * steps) for steps in range(4)], Barrier(4)

    def save(game):
        start.wait()
        return top(game.wait(action=True))

    with ThreadPoolExecutor(4) as pool:
        menus = list(pool.map(save, games))
    assert sorted(menus) == ["overwrite"] * 3 + ["save"]
    assert saved_at(tmp_path / "saves") == games[menus.index("save")].at


def test_a_yes_counts_only_for_the_game_that_was_asked_about(tmp_path):
    in_the_save_menu(tmp_path, E).pick("1.")
    asked = in_the_save_menu(tmp_path).pick("1.")
    in_the_save_menu(tmp_path, E, E).pick("1.").choose("Yes")
    assert (top(asked.wait(60).choose("Yes")), saved_at(tmp_path)) == ("overwrite", (2, 0))
    assert (top(asked.choose("Yes")), saved_at(tmp_path)) == ("save", (0, 0))


def test_a_damaged_slot_is_asked_about_and_can_be_saved_over(tmp_path):
    game = in_the_save_menu(tmp_path)
    (tmp_path / "slot-1.json").write_bytes(b"")
    assert "Cannot be read" in game.pick("1.").listing.entries[0].help
    assert (top(game.choose("Yes")), saved_at(tmp_path)) == ("save", (0, 0))


def test_a_guest_stays_alike_when_a_slot_changes_under_the_host(tmp_path):
    host, guest = (session_of(PROJECT, link, FolderSaveStore(tmp_path)) for link in MemoryHub(2).links)
    host.run.state = at_the_title(host.state)
    in_the_save_menu(tmp_path).pick("1.")
    for _ in range(40):
        host.tick(Input())
        assert guest.state == host.state
    assert guest.state.slots[0]


def test_going_back_shows_the_slots_as_they_were_and_playing_on_as_they_are():
    game = Live(PROJECT).cancel().choose("Save")
    before = game.run.frame
    states = [game.wait(action=number == 0).state for number in range(40)]
    for number, state in enumerate(states, before + 1):
        game.run.seek(number)
        assert game.state == state
    game.run.seek(before)
    assert game.menu[0] == "1. Empty"
    assert top(game.act()) == "overwrite"


def test_a_recording_that_saved_over_an_earlier_runs_game_replays():
    game = Live(PROJECT).cancel().choose("Save").act()
    game.run.seek(0)
    game.cancel().choose("Save").act().choose("Yes").cancel().cancel().walk(E)
    assert replay(PROJECT, game.recording()).report == ()


def an_hour_later(game):
    game.session.run.state = replace(game.state, tick=game.state.tick + 60**3)
    return game


def play_time(game):
    return game.cancel().choose("Save").pick("1.").listing.entries[0].detail


def test_play_time_counts_from_new_game_and_goes_on_after_loading(tmp_path):
    game = an_hour_later(Sitting(PROJECT, tmp_path)).cancel().choose("To the title", "Yes")
    assert play_time(an_hour_later(an_hour_later(game).choose("New game"))) == "1:00"
    later = an_hour_later(an_hour_later(on_the_title(tmp_path)).choose("Continue").pick("1."))
    assert later.cancel().choose("Save").pick("2.").listing.entries[1].detail == "2:00"


@pytest.mark.parametrize(
    ("saved_in", "chosen", "spoken"),
    [
        ("Español", "English", None),
        ("English", "Español", "es"),
        ("Español", None, "es"),
        ("English", None, None),
    ],
)
def test_a_saved_game_goes_on_in_the_chosen_language_or_else_its_own(tmp_path, saved_in, chosen, spoken):
    Sitting(PROJECT, tmp_path).cancel().choose("Language", saved_in, "Save").pick("1.")
    game = on_the_title(tmp_path)
    if chosen:
        game.choose("Language", chosen, "New game").cancel().choose("To the title", "Yes")
    assert game.choose("Continue").pick("1.").state.language == spoken


def test_saves_are_counted_in_the_game_and_in_its_file(tmp_path):
    game = in_the_save_menu(tmp_path).pick("1.").pick("2.")
    counts = [load_state((tmp_path / f"slot-{n}.json").read_bytes()).times_saved for n in (1, 2)]
    assert (counts, FormulaScope(Transaction(PROJECT, game.state), 0).number("saves")) == ([1, 2], 2)


@pytest.mark.parametrize(("answer", "left"), [("No", [0, 1]), ("Yes", [1])])
def test_a_saved_game_is_deleted_once_the_player_agrees(tmp_path, answer, left):
    assert "Delete…" not in in_the_save_menu(tmp_path).menu
    in_the_save_menu(tmp_path).pick("1.").pick("2.")
    game = on_the_title(tmp_path).choose("Continue", "Delete…").pick("1.").choose(answer)
    assert (top(game), FolderSaveStore(tmp_path).taken()) == ("delete_save", left)


def test_a_game_saved_during_the_question_is_not_deleted_unasked(tmp_path):
    asked = in_the_save_menu(tmp_path).pick("1.").choose("Delete…").pick("1.")
    in_the_save_menu(tmp_path, E).pick("1.").choose("Yes")
    assert (top(asked.choose("Yes")), saved_at(tmp_path)) == ("confirm_delete", (1, 0))
