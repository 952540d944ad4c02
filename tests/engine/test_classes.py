"""Classes, statistics of one's own, equipment slots, and the commands that change them."""

import pytest

from editor.formats.tables.cells import Cells
from editor.formats.tables.columns import columns_by_heading
from engine import Transaction
from engine.commands.growth import ChangeClass, ChangeLevel, ChangeStatistic
from engine.commands.party import ChangeItems
from engine.model.characters import CharacterClass, Growth
from engine.model.enemies import EnemyMove
from engine.model.equipment import EquipmentType
from engine.model.fields import Kind
from engine.model.items import Item, Statistics
from engine.model.traits import Trait
from engine.rules.reconcile import reconciled
from engine.state.formula_scope import FormulaScope
from engine.state.members import other_statistics, regrown
from engine.storage.states import dump_state, load_state
from tests.kingdom import kingdom, with_party
from tests.worlds import Game, event

_GROWTH = Growth(
    hp=10,
    others=[{"statistic": "luck", "first": 2, "last": 198}],
    tables=[{"figure": "attack", "values": (7, 30, 31)}],
)
RECORDS = (
    EquipmentType(id="blades", name="Blades"),
    EquipmentType(id="boots", name="Boots"),
    CharacterClass(id="knight", name="Knight", maximum_hp=50, growth=_GROWTH, lessons=[{"ability": "lull"}]),
    CharacterClass(id="monk", name="Monk", wears=("boots",), growth=Growth(experience=30)),
    Item(id="sword", name="Sword", role="weapon", equipment_type="blades", bonus=Statistics(attack=5)),
    Item(id="boots", name="Boots", role="armour", equipment_type="boots"),
    Item(id="mail", name="Mail", role="armour"),
    Item(id="ring", name="Ring", role="accessory", traits=[Trait(figure="max_hp", plus=10)]),
)
SLOTS = [
    {"takes": "weapon"},
    {"takes": "armour"},
    {"takes": "armour", "only": "boots", "label": "Feet"},
    {"label": "Left hand"},
    {"label": "Right hand"},
]


def after(*script, **ada):
    project = kingdom("@.", events=(event((0, 0), "action", *script),)).put(*RECORDS)
    hero = project.characters["ada"].evolve(
        **{"character_class": "knight", "abilities": (), "lessons": ()} | ada
    )
    bag = [{"item": "ring", "count": 2}, {"item": "boots"}, {"item": "mail"}]
    return Game(with_party(project.put(hero), members=("ada",), items=bag).with_settings(slots=SLOTS)).act()


def read(game, *words):
    scope = FormulaScope(Transaction(game.project, game.state), 0)
    return [scope.number(f"leader.{word}") for word in words]


@pytest.mark.parametrize(
    ("level", "figures"),
    [(1, [50, 7, 2, 0]), (2, [60, 30, 4, 1]), (50, [540, 31, 100, 1]), (500, [1030, 31, 198, 1])],
)
def test_a_class_gives_figures_and_abilities_by_level(level, figures):
    game = after(ChangeLevel(change="to", amount=level))
    assert read(game, "max_hp", "attack", "{statistic:luck}", "knows({ability:lull})") == figures


@pytest.mark.parametrize(
    ("keeps", "remembers", "expected"),
    [("level", True, [3, 105, 1]), ("experience", False, [2, 42, 0]), ("neither", True, [1, 0, 1])],
)
def test_a_new_class_puts_what_it_cannot_wear_in_the_bag(keeps, remembers, expected):
    game = after(
        ChangeClass(becomes="monk", keeps=keeps, remembers=remembers), level=3, equipment=("sword", "mail")
    )
    assert read(game, "level", "experience", "knows({ability:lull})", "is_a({class:monk})") == [*expected, 1]
    assert (game.party.members[0].equipment, game.party.items["sword"]) == (("mail",), 1)


def test_gains_outlast_levels_and_saving_and_a_deleted_class_gives_way():
    more = ChangeStatistic(amount=4), ChangeStatistic(figure="other", statistic="luck", amount="-1")
    game = after(*more, ChangeLevel())
    assert read(game, "attack", "{statistic:luck}") == [34, 3]
    assert load_state(dump_state(game.state)) == game.state
    project = game.project.evolve(classes=game.project.classes.without("knight"))
    member = regrown(project, game.party.members[0])
    assert member.statistics.attack == project.characters["ada"].statistics.attack + 1 + 4
    assert (member.character_class, other_statistics(project, member)) == (None, {"#luck": 9})


def test_the_menu_offers_the_designers_slots_and_each_takes_its_own():
    game = after()
    game.wait(cancel=True).choose("Equipment")
    if game.menu == ["Ada"]:
        game.choose("Ada")
    assert game.menu == ["Weapon", "Armour", "Feet", "Left hand", "Right hand"]
    assert game.choose("Feet").menu == ["Boots", "Nothing"]
    assert game.choose("Boots", "Armour").menu == ["Mail", "Nothing"]
    game.choose("Mail", "Left hand", "Ring", "Right hand", "Ring")
    assert (game.party.items, game.party.count_of("ring"), read(game, "max_hp")) == ({}, 2, [70])
    assert [fact.label for fact in game.listing.entries[0].facts][-1] == "Luck"
    assert (game.choose("Left hand", "Nothing").party.items, read(game, "max_hp")) == ({"ring": 1}, [60])


def test_taking_items_away_reaches_each_slot_that_has_one():
    game = after(ChangeItems(item="ring", amount=-4), equipment=("ring", "ring"))
    assert (game.party.count_of("ring"), read(game, "max_hp")) == (0, [50])


def test_what_an_edit_leaves_no_slot_for_goes_in_the_bag():
    game = after(equipment=("ring", "ring"))
    party = reconciled(game.project.with_settings(slots=()), game.state).party()
    assert (party.members[0].equipment, party.items["ring"]) == (("ring",), 3)


def test_editing_the_moves_in_a_table_keeps_their_conditions():
    project, column = kingdom("@"), columns_by_heading(Kind.ENEMY)["moves"]
    slime = project.enemies["slime"].evolve(moves=(EnemyMove(ability="flame", when="a.turn = 2"),))
    edited = column.put(slime, Cells(project).value(column.shape, "Mend | Flame (5, 100)"))
    assert edited.moves == (EnemyMove(ability="mend"), slime.moves[0].evolve(weight=5))
