"""Autosaves, leaving a game, long lists of slots, and saved games as files."""

import json
import os
import random
import time
from dataclasses import replace

import pytest

from engine import Compass, OrderedPair, Transaction, load
from engine.commands.autosave import Autosave
from engine.commands.dialogue import Say
from engine.commands.endings import GameOver
from engine.commands.flow import Comment
from engine.commands.party import ChangeGold, Transfer
from engine.commands.quests import SetQuest
from engine.commands.scenes import Fight, Shop
from engine.model.actors import Marker
from engine.rules.entities.population import at_the_title
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.scene.compose import Scene
from engine.scene.draw import Art
from engine.session.network.guest_game import GuestGame
from engine.session.save_exchange import MAX_SAVE_BYTES, FileAnswer
from engine.state.game import Request
from engine.state.threads import Origin
from engine.state.timer import Timer
from engine.storage.states import load_state
from tests.frozen import FROZEN
from tests.kingdom import kingdom
from tests.sittings import Sitting
from tests.worlds import E, Live, W, drawn_map, event

TRAVEL = Transfer(marker="arrival")
ORIGIN = Origin("Clock", "here", OrderedPair(0, 0), "here/clock")


def land(*script, **settings):
    """The first step east runs the script."""
    there = drawn_map(
        "~.~", "~~~", name="there", markers=(Marker(id="arrival", name="Arrival", position=(1, 0)),)
    )
    project = kingdom("@...", events=(event((1, 0), "enter", *script),)).put(there)
    return project.with_settings(**{"id": "ours", **settings})


def files_in(folder):
    return {file.name: file.read_bytes() for file in sorted(folder.glob("*.json"))}


def change(game, **changes):
    game.session.run.state = replace(game.state, **changes)
    return game


def reopened(project, folder):
    game = Sitting(project, folder)
    game.session.run.state = at_the_title(game.state)
    return game


def continued(project, folder):
    """By pressing Enter twice."""
    return reopened(project, folder).act().wait(action=True)


def under_the_cursor(game):
    listing, cursor = listing_of(Screen(Transaction(game.project, game.state), 0, game.seat.menus[-1]))
    return listing.entries[cursor]


@pytest.mark.parametrize(
    "command", [TRAVEL, SetQuest(quest="errand"), Fight(troop="slime")], ids=lambda c: c.kind
)
def test_it_autosaves_after_progress_once_the_player_is_free_and_spares_their_slots(tmp_path, command):
    project = land(command, Say(text="Well."), ChangeGold(amount=7))
    game = Sitting(project, tmp_path).cancel().choose("Save").act().cancel().cancel()
    own = files_in(tmp_path)
    game.walk(E)
    while game.seat.busy:
        assert files_in(tmp_path) == own
        game.act()
    game.wait(3)
    assert (
        files_in(tmp_path).keys() == {"slot-1.json", "autosave-1.json"}
        and files_in(tmp_path).items() >= own.items()
    )
    later = continued(project, tmp_path)
    assert (later.party.map_id, later.party.gold, later.seat.busy) == (
        game.party.map_id,
        game.party.gold,
        False,
    )


@pytest.mark.parametrize("settings", [{"autosave": False}, {"save_anywhere": False}], ids=str)
def test_the_designer_can_rule_it_out_and_still_order_it(tmp_path, settings):
    Sitting(land(TRAVEL, **settings), tmp_path).walk(E).wait(90)
    assert not files_in(tmp_path)
    project = land(ChangeGold(amount=1), Autosave(), ChangeGold(amount=10), **settings)
    Sitting(project, tmp_path).walk(E).wait(5)
    assert load_state(files_in(tmp_path)["autosave-1.json"]).party().gold == 1
    assert continued(project, tmp_path).wait(5).party.gold == 11


@pytest.mark.parametrize(
    ("name", "held", "freed"),
    [("turned_off", ("saving",), ()), ("timer", Timer(ends_at=9999, origin=ORIGIN), None)],
)
def test_it_waits_while_saving_is_turned_off_or_a_timer_runs(tmp_path, name, held, freed):
    game = change(Sitting(land(TRAVEL), tmp_path), **{name: held}).walk(E).wait(90)
    assert not files_in(tmp_path)
    change(game, **{name: freed}).wait()
    assert list(files_in(tmp_path)) == ["autosave-1.json"]


def test_a_playtest_never_autosaves():
    game = Live(land(TRAVEL, Autosave())).walk(E).wait(90)
    assert game.cancel().choose("Save").state.slots == ()


def test_a_playthrough_keeps_to_one_autosave_and_spares_the_two_before(tmp_path):
    project = land(TRAVEL)
    for seed in (1, 2, 3, 4):
        change(Sitting(project, tmp_path), seed=seed).walk(E).wait(3)
        time.sleep(0.002)  # dates are in milliseconds
    game = continued(project, tmp_path).wait()
    for _ in range(2):
        change(game, seats=(replace(game.seat, request=Request("autosave")),)).wait(70)
    saved = sorted(map(load_state, files_in(tmp_path).values()), key=lambda each: each.seed)
    assert [each.seed for each in saved] == [2, 3, 4] and saved[-1].tick > 70


def test_a_window_that_is_closed_later_spares_what_another_has_made_of_the_same_game(tmp_path):
    project = land()
    old = Sitting(project, tmp_path).walk(E)
    old.session.run.leave()  # as a tab that is hidden
    continued(project, tmp_path).walk(E, E).session.run.leave()
    old.session.run.leave()
    assert continued(project, tmp_path).at == (3, 0)
    old.wait().session.run.leave()
    assert sorted(load_state(each).party().current_location.x for each in files_in(tmp_path).values()) == [
        1,
        3,
    ]


def test_an_autosave_that_fails_is_told_of_and_the_game_goes_on(tmp_path):
    (tmp_path / "file").touch()
    game = Sitting(land(TRAVEL), tmp_path / "file").walk(E).wait(3)
    assert (
        game.seat.notices[0].text.startswith("The game could not be saved") and game.party.map_id == "there"
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_game_that_is_left_at_any_tick_goes_on_as_if_it_had_not_been(tmp_path, seed):
    chance = random.Random(seed)
    project = land(
        Say(text="One.\n\nTwo."), Shop(goods=("potion",)), Fight(troop="slimes"), TRAVEL, autosave=False
    )
    keys = [chance.choice([{"action": True}, {}, {}]) for _ in range(160)]
    game, left_at = Sitting(project, tmp_path).walk(E), chance.randrange(60)
    for each in keys[:left_at]:
        game.wait(**each)
    game.session.run.leave()
    later = continued(project, tmp_path)
    for each in keys[left_at:]:
        game.wait(**each)
        later.wait(**each)
        assert (later.party, later.seat.battle, later.page, later.menu) == (
            game.party,
            game.seat.battle,
            game.page,
            game.menu,
        )


def test_leaving_the_title_or_a_lost_game_keeps_what_was_left_before(tmp_path):
    project = land(GameOver())
    Sitting(project, tmp_path).session.run.leave()
    kept = files_in(tmp_path)
    reopened(project, tmp_path).session.run.leave()
    Sitting(project, tmp_path).walk(E).wait(5).session.run.leave()
    assert files_in(tmp_path) == kept != {}


@pytest.mark.parametrize("anywhere", [True, False])
def test_leaving_gives_no_save_point_that_the_designer_has_not(tmp_path, anywhere):
    project = land(save_anywhere=anywhere)
    game = Sitting(project, tmp_path).walk(E, E)
    game.session.run.leave()
    assert continued(project, tmp_path).at == (2, 0) and bool(files_in(tmp_path)) == anywhere
    game.session.run.leave()
    game.wait()  # as when a hidden tab is shown again
    assert bool(files_in(tmp_path)) == anywhere


@pytest.mark.slow
def test_there_is_always_another_slot_and_continue_starts_on_the_newest(tmp_path):
    game = Sitting(land(), tmp_path).cancel().choose("Save")
    for _ in range(11):
        game.choose(next(label for label in game.menu if label.endswith("Empty")))
    assert game.menu[-3:] == ["11. here", "12. Empty", "Delete…"]
    game.cancel().cancel().walk(E, E).cancel().choose("Save")
    assert under_the_cursor(game).label == "11. here"
    game.pick("10.").choose("Yes")
    later = reopened(land(), tmp_path).act()
    place, level, play_time, date = under_the_cursor(later).facts
    assert (place[0], level[1], play_time[1]) == ("here", "1", "0:00")
    assert abs(time.mktime(time.strptime(date[0], "%Y-%m-%d %H:%M")) - time.time()) < 3700
    assert later.act().at == (2, 0)


def test_the_list_shows_the_map_of_the_saved_game_under_the_cursor(tmp_path):
    def art_on_screen():
        items = Scene().compose(project, game.state, OrderedPair(640, 480)).items
        return {
            blit.source.x
            for item in items
            if isinstance(item, Art)
            for blit in item.batch.blits
            if "tiles" in blit.art_path
        }

    project = land(TRAVEL)
    Sitting(project, tmp_path).cancel().choose("Save").act().cancel().cancel().walk(E).wait(3)
    game, seen = reopened(project, tmp_path).act(), []
    for _ in range(2):
        seen.append(art_on_screen())
        game.wait().wait(direction=Compass.SOUTH)
    assert seen == [{0, 32}, {0}]  # water is the third tile of the sheet


@pytest.mark.slow
def test_saved_games_of_format_1_are_listed_by_their_files_dates_and_can_be_imported(tmp_path):
    project, names = load(FROZEN / "project"), ("talking", "fighting", "cutscene")
    for number, name in enumerate(names):
        (file := tmp_path / f"slot-{number + 1}.json").write_bytes((FROZEN / f"{name}.json").read_bytes())
        os.utime(file, (0, 1_700_000_000 + 86400 * (name == "fighting")))
    game = reopened(project, tmp_path).act()
    assert under_the_cursor(game).facts[-1][0].startswith("2023-11-1")
    assert Scene().compose(project, game.state, OrderedPair(320, 240)).items
    assert game.wait(action=True).seat.battle
    assert importing(project, tmp_path, (FROZEN / "talking.json").read_bytes()).wait(action=True).page


def test_guests_are_not_sent_the_saved_game_that_the_host_looks_at(tmp_path):
    game = Sitting(land(Autosave(), Comment(note="secret")), tmp_path).walk(E).wait(5)
    state = reopened(game.project, tmp_path).act().state
    assert "secret" in state.slots[0].picture
    assert "secret" not in repr(GuestGame().whole(game.project, state))


class Chooser:
    def __init__(self, content=b""):
        self.answers, self.content = [], content

    def offer(self, name, content):
        self.name, self.content = name, content

    def ask(self):
        self.answers.append(FileAnswer("import", "mine.twsave", self.content))


def importing(project, folder, content):
    game = reopened(project, folder)
    game.session.run.exchange_by(Chooser(content))
    return game.choose("Continue", "Import…")


def exported(folder):
    game, chooser = Sitting(land(), folder).walk(E, E, E, W), Chooser()
    game.session.run.exchange_by(chooser)
    game.cancel().choose("Save").act().choose("Export…").act()
    assert chooser.name == "test-slot-1.twsave"
    return chooser.content


def test_an_exported_game_is_imported_into_an_empty_slot_elsewhere(tmp_path):
    content = exported(tmp_path / "home")
    assert importing(land(), tmp_path / "new", content).act().at == (2, 0)
    game = importing(land(name="Renamed"), tmp_path / "home", content)
    assert game.seat.menus[-1].note == "It is now in slot 2."
    assert files_in(tmp_path / "home") == {"slot-1.json": content, "slot-2.json": content}


def test_with_no_saved_game_the_title_starts_on_new_game_and_continue_leads_to_import(tmp_path):
    game = reopened(land(), tmp_path)
    game.session.run.exchange_by(Chooser())
    assert under_the_cursor(game).label == "New game"
    assert under_the_cursor(game.choose("Continue")).label == "Import…"


def edited(**changes):
    return lambda content: json.dumps(json.loads(content) | changes).encode()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[:-40], "the file is damaged, or is no saved game"),
        (lambda _: b"\x89PNG", "the file is damaged, or is no saved game"),
        (lambda _: b"", "the file is damaged, or is no saved game"),
        (lambda _: b" " * (MAX_SAVE_BYTES + 1), "the file is too large to be a saved game"),
        (edited(format=99), "it is from a newer version of the game"),
        (edited(saved_from="game-theirs"), "it was saved in another game"),
        (lambda _: (FROZEN / "talking.json").read_bytes(), "it was saved in another game"),
    ],
)
def test_a_bad_or_foreign_file_is_refused_and_changes_nothing(tmp_path, spoil, cause):
    content = exported(tmp_path)
    game = importing(
        land()
        .evolve(maps={"x": drawn_map(".", name="x")})
        .with_settings(start={"map": "x", "position": (0, 0)}),
        tmp_path,
        spoil(content),
    )
    assert game.seat.menus[-1].note == f"It could not be imported: {cause}."
    assert files_in(tmp_path) == {"slot-1.json": content}
