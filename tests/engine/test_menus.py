"""The party menu, shops, inns, saved games, and the text that they show."""

import os
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.members import ChangeHp
from engine.commands.party import ChangeItems
from engine.commands.scenes import Inn, Save, Shop
from engine.commands.switches import SetSwitch
from engine.model.font import text_width, wrap
from engine.model.languages import Language, Translation
from engine.model.media import Font
from engine.player.qt import speaker
from engine.scene.sounds import Sounding, Soundtrack
from tests.kingdom import kingdom, running
from tests.sittings import Sitting
from tests.worlds import E, Game, N, W, drawn_map, event, npc


def test_an_item_heals_and_is_not_wasted():
    game = running(ChangeHp(amount=-9, who="ada"), ChangeItems(item="potion", amount=2))
    game.cancel().choose("Items", "Potion", "Bo")
    assert (game.seat.menus[-1].note, game.party.items) == ("It would do nothing.", {"potion": 2})
    assert (game.choose("Ada").hp, game.party.items) == ([19, 10], {"potion": 1})


def test_only_abilities_that_work_on_the_map_can_be_used_there():
    game = running(ChangeHp(amount=-9, who="bo")).cancel().choose("Abilities", "Ada")
    assert game.menu == ["(Flame)", "Mend"]
    assert (game.choose("Mend", "Bo").hp, game.party.members[0].current_mp) == ([20, 5], 6)


def test_equipment_shows_what_it_would_change_and_status_what_it_did():
    game = running(ChangeItems(item="sword")).cancel().choose("Equipment", "Bo", "Weapon")
    assert game.listing.entries[0].facts[0][:3] == ("Attack", "6 > 11", 5)
    facts = game.choose("Sword").cancel().cancel().choose("Status").wait(direction=E).listing.entries[0].facts
    assert {("Attack", "11"), ("Weapon", "Sword")} <= {fact[:2] for fact in facts} and game.party.items == {}


def test_a_shop_sells_what_can_be_paid_for_and_buys_all_but_key_items():
    party = {"gold": 35, "items": ({"item": "key"},)}
    game = running(Shop(goods=("potion", "sword")), Say(text="bye"), party=party).choose("Buy")
    assert game.menu == ["Potion", "(Sword)"]
    for _ in range(5):
        game.wait(direction=E).wait()
    assert (game.act().party.gold, game.party.items["potion"]) == (5, 3)
    assert game.cancel().choose("Sell").menu == ["< All >", "Potion", "(Key)"]
    assert (game.choose("Potion").cancel().choose("Leave").page, game.party.gold) == ("bye", 10)


@pytest.mark.parametrize(("gold", "left", "hp"), [(12, 2, [20, 10]), (9, 9, [15, 5])])
def test_an_inn_heals_those_who_can_pay(gold, left, hp):
    game = running(ChangeHp(amount=-5), Inn(), party={"gold": gold}).choose("Yes").wait(200)
    assert (game.party.gold, game.hp) == (left, hp)


def test_an_ending_goes_back_to_the_title_with_a_new_game_behind_it():
    game = running(SetSwitch(switch="lever"), Ending(name="Dawn"))
    assert (game.act().listing.heading, game.state.ending) == ("Dawn", "Dawn")
    assert game.wait(60).act().menu == ["New game", "(Continue)", "Options", "Quit"]
    assert (game.state.switches, game.state.ending) == ({}, None)


@pytest.fixture
def saved(tmp_path):
    """The project of a game that was saved at (2, 0), in the middle of a script."""
    script = (
        SetSwitch(switch="lever"),
        ChangeItems(item="key"),
        ChangeItems(item="potion"),
        Save(),
        Say(text="on"),
    )
    project = kingdom("@...", events=(event((2, 0), "enter", *script),), actors=(npc((3, 0)),))
    game = Sitting(project, tmp_path).walk(E, E).pick("1.")
    assert game.seat.menus[-1].note == "The game is saved."
    return project


def test_a_saved_game_goes_on_where_it_was(saved, tmp_path):
    game = Sitting(saved, tmp_path).resume()
    assert (game.at, game.state.switches, game.page) == ((2, 0), {"lever": True}, "on")


def test_a_saved_game_loads_after_things_are_renamed_changed_and_deleted(saved, tmp_path):
    project = saved.put(
        drawn_map("@.#.", actors=(npc((0, 0), name="new"),)).evolve(name="Renamed"),
        saved.characters["ada"].evolve(name="Ida", maximum_hp=12),
    )
    project = project.evolve(
        items=project.items.without("potion"), characters=project.characters.without("bo")
    )
    game = Sitting(project, tmp_path).resume()
    assert [(member.name, member.current_hp) for member in game.party.members] == [("Ida", 12)]
    assert game.at in ((1, 0), (3, 0)) and game.party.items == {"key": 1}
    assert (sorted(game.state.entities), game.faults) == (["here/new", "party/0"], [])


def test_a_saved_game_whose_map_is_gone_goes_on_from_the_start(saved, tmp_path):
    project = saved.put(drawn_map("..", name="other")).with_settings(
        start={"map": "other", "position": (1, 0)}
    )
    game = Sitting(project.evolve(maps=project.maps.without("here")), tmp_path).resume()
    assert (game.party.map_id, game.at, game.state.switches) == ("other", (1, 0), {"lever": True})


def test_a_damaged_slot_says_so_and_the_title_stays(saved, tmp_path):
    (tmp_path / "slot-1.json").write_text("{")
    game = Sitting(saved, tmp_path).resume()
    assert game.menu[0] == "1. Cannot be read" and "slot 1" in game.seat.menus[-1].note


def test_a_save_that_fails_keeps_the_old_one(saved, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = (tmp_path / "slot-1.json").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    game = Sitting(saved, tmp_path).cancel().choose("Save").pick("1.").choose("Yes")
    assert "could not be saved" in game.seat.menus[-1].note
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_text_is_filled_in_coloured_and_paged_narrower_beside_a_portrait():
    text = "[red]{leader}[/] has {gold}. " + "word " * 30
    plain, beside = (running(Say(text=text, portrait=face)).seat.prompt for face in (None, "face"))
    assert plain.pages[0][0].startswith("Ada has 0. word") and plain.inks == ((0, "#ff8073"), (3, ""))
    assert len(beside.pages[0][0]) < len(plain.pages[0][0]) and len(beside.pages) == 2


def test_the_language_is_switched_in_the_menu_and_unconfirmed_lines_stay_original():
    lines = (
        Translation(context="event", source="Hi {item:key}", text="Salut {item:key}"),
        Translation(context="key", source="Key", text="Clé"),
        Translation(context="event", source="Bye", text="Adieu", fuzzy=True),
    )
    project = kingdom("@", events=(event((0, 0), "action", Say(text="Hi {item:key}"), Say(text="Bye")),))
    game = Game(project.put(Language(id="fr", name="Français", lines=lines)))
    assert game.cancel().choose("Language", "Français").cancel().act().read() == ["Salut Clé", "Bye"]


WIDE_FONT = Font(id="wide", name="Wide", path="assets/wide.ttf", widths=(32, 0x24F, 90))


@pytest.mark.slow
@given(st.text("ab W,。漢字かなשלוםสวัสดี́", max_size=200), st.sampled_from([None, WIDE_FONT]))
def test_wrapping_loses_nothing_and_every_line_fits(text, font):
    lines = wrap(text, 80, font)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(text_width(line.strip(), font) <= 80 for line in lines)


def test_lines_break_between_ideographs_but_not_before_a_stop_or_an_accent():
    assert wrap("漢字漢字。漢字", 48) == ["漢字漢", "字。漢字"]
    assert not any(unicodedata.combining(line[0]) for line in wrap("e\u0301" * 40, 30))


def test_without_sound_libraries_the_game_says_so_once(qtbot, monkeypatch):
    monkeypatch.setattr(speaker, "missing_for_sound", lambda: {"libpulse.so.0": "libpulse0"})
    project, notices, quiet = kingdom("@"), [], speaker.Speaker()
    quiet.noticed.connect(notices.append)
    quiet.follow(project, Soundtrack({("music", ""): Sounding(project.sounds["tune"])}, ()), 0)
    quiet.play(Sounding(project.sounds["ding"]), project.assets)
    assert len(notices) == 1 and "apt install libpulse0" in notices[0]


def test_goods_are_sold_by_category():
    stock = (ChangeItems(item=key, amount=3, announce=False) for key in ("potion", "sword"))
    game = running(*stock, Shop(goods=("potion",))).choose("Sell")
    assert game.menu == ["< All >", "Potion", "Sword"]
    assert game.wait(direction=N).wait().wait(direction=W).wait().menu == ["< Weapons >", "Sword"]
    game.act().wait(direction=E).wait().act()
    assert (dict(game.party.items), game.party.gold) == ({"potion": 3, "sword": 1}, 40)
