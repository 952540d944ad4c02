"""The bag's categories, formation, comparisons, and what a key that is pressed on and on cannot buy."""

import pytest

from engine.commands.dialogue import Say
from engine.commands.party import ChangeItems
from engine.commands.scenes import Inn, Shop
from engine.model.geometry import OrderedPair
from engine.model.items import Item, Statistics
from engine.model.media import Picture
from engine.rules.menus.item_categories import tab_keys
from engine.scene.compose import Scene
from engine.scene.draw import Image, Text
from engine.session.replay.replayer import replay
from tests.clicker import CROSS, Clicker
from tests.kingdom import kingdom, running, with_party
from tests.worlds import E, Game, Live, W, event

BAG = tuple({"item": key} for key in ("potion", "key", "sword", "mint"))


def stocked(*script):
    project = kingdom("@..", events=(event((0, 0), "action", *script),))
    star = Picture(id="star", name="Star", role="icon", art_path="assets/face.png", size=(12, 12))
    bo = project.characters["bo"].evolve(sprite="doll")
    sword = project.items["sword"].evolve(icon="star")
    return with_party(project.put(star, bo, sword, Item(id="mint", name="Mint", category="Herbs")), items=BAG)


def drawn(game, kind):
    items = Scene().compose(game.project, game.state, OrderedPair(320, 240)).items
    return [each for each in items if isinstance(each, kind)]


def test_the_bag_has_a_tab_for_each_category_that_is_carried():
    game = Game(stocked()).cancel().choose("Items")
    assert (game.listing.tabs, len(game.menu)) == (("All", "Herbs", "Supplies", "Key items", "Weapons"), 4)
    assert game.wait(direction=E).wait().menu == ["Mint"]
    assert game.wait(direction=W).wait().wait(direction=W).menu == ["(Sword)"]
    assert game.wait(text=tab_keys(3).text).menu == ["(Key)"]
    assert not running(ChangeItems(item="potion")).cancel().choose("Items").listing.tabs


def test_the_current_one_of_many_tabs_is_in_sight():
    items = [Item(id=f"i{n}", name=f"Thing {n}", category=f"Category number {n}") for n in range(9)]
    game = Game(with_party(stocked().put(*items), items=tuple({"item": each.id} for each in items)))
    game.cancel().choose("Items")
    for item in items:
        assert item.category in [text.text for text in drawn(game.wait(direction=E).wait(), Text)]


@pytest.mark.slow
def test_tabs_and_formation_work_by_clicks():
    player = Clicker.of(Game(stocked()).cancel()).click("Items", "Weapons")
    assert "Sword" in player.texts() and "Potion" not in player.texts()
    player.click(CROSS, "Formation", "Bo", "Ada")
    assert [member.id for member in player.party.members] == ["bo", "ada"]


def test_two_members_change_places():
    game = Game(stocked(Say(text="{leader} leads"))).cancel().choose("Formation", "Ada")
    assert game.cancel().seat.top_menu == "formation"
    game.choose("Bo", "Ada").cancel().cancel()
    assert ([member.id for member in game.party.members], game.act().page) == (["bo", "ada"], "Bo leads")


def test_one_who_has_no_sprite_cannot_lead():
    assert Game(kingdom("@..")).cancel().choose("Formation", "Bo").menu == ["(Ada)", "Bo"]


@pytest.mark.slow
def test_a_recording_passes_through_tabs_formation_shops_and_inns():
    project = with_party(stocked(Shop(goods=("potion",)), Inn(price=5)), gold=20)
    game = Live(project).wait().cancel().choose("Formation", "Bo", "Ada").cancel().choose("Items")
    game.wait(direction=E).choose("Mint").cancel().cancel().cancel()
    game.act().choose("Buy", "Potion").cancel().choose("Leave", "Yes").wait(200)
    result = replay(project, game.recording())
    party = result.run.state.party()
    assert (result.report, party.gold, party.members[0].id) == ((), 5, "bo")


@pytest.mark.slow
@pytest.mark.parametrize("between", [1, 7, 45])
@pytest.mark.parametrize("trade", [Shop(goods=("potion",)), Shop(goods=("potion",), buys=False), Inn()])
def test_pressing_on_through_a_greeting_buys_nothing(trade, between):
    game, opened = running(Say(text="Welcome!"), trade, party={"gold": 99}), False
    for _ in range(30):
        opened |= bool(game.wait(action=True).wait(between).seat.menus)
    assert opened and game.party.gold == 99


def test_an_inn_shows_the_gold_unless_it_is_free():
    for price in (0, 7):
        texts = [text.text for text in drawn(running(Inn(price=price), party={"gold": 99}), Text)]
        assert ("99 G" in texts) == bool(price)


def test_a_shop_compares_every_figure_for_each_member():
    axe = Item(id="axe", name="Axe", role="weapon", bonus=Statistics(attack=9, agility=-2))
    project = stocked(Shop(goods=("axe", "sword"))).put(axe)
    game = Game(project.put(project.characters["ada"].evolve(equipment=("sword",)))).act().choose("Buy")
    changes = [(fact.label, fact.change) for fact in game.listing.entries[0].facts[1:]]
    assert changes == [("Ada", 0), ("Attack", 4), ("Agility", -2), ("Bo", 0), ("Attack", 9), ("Agility", -2)]
    assert game.choose("Sword").listing.entries[1].facts[1][:2] == ("Ada", "Worn")


@pytest.mark.parametrize(("words", "icons"), [("Hurts", 2), ("Hurts badly. " * 15, 1)])
def test_a_description_shows_its_icons_if_it_fits(words, icons):
    mint = Item(id="mint", name="Mint", description=f"{words} [icon {{item:sword}}]")
    game = Game(stocked().put(mint)).cancel().choose("Items")
    assert len(drawn(game, Image)) == icons and any("Hurts" in text.text for text in drawn(game, Text))


def test_an_icon_shows_in_the_bag_the_equipment_and_the_status_page():
    game = Game(stocked()).cancel()
    assert len(drawn(game.choose("Items"), Image)) == 1
    assert len(drawn(game.cancel().choose("Equipment", "Ada", "Weapon", "Sword"), Image)) == 1
    assert len(drawn(game.cancel().cancel().choose("Status"), Image)) == 1
