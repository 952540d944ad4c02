"""RPG Maker's database comes in. The figures are worked out by hand from its rules."""

import random

import pytest

from benchmarks.rpgmaker.damage import damage_of
from editor.analysis.checks.codes import placeholders
from editor.analysis.checks.survey import Survey
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.notes import properties_of
from engine.model.formulas.parsing import parse
from engine.rules.entities.population import parties_alone
from engine.state.equipment import slots_named, slots_of
from engine.state.members import joined
from engine.state.transaction import Transaction
from tests.formats.rpgmaker.games import blank_map, imported

pytestmark = pytest.mark.slow
SYSTEM = {"equipTypes": ["", "Weapon", "Shield"], "elements": ["", "Blunt", "Fire"]}
CURVES = [[first + level for level in range(100)] for first in (199, 19, 29, 9, 19, 14, 11, 4)]


def trait(code, data_id, value=0):
    return {"code": code, "dataId": data_id, "value": value}


def skill(formula, kind=1, element=0, **fields):
    return {
        "name": "Skill",
        "scope": 1,
        "damage": {"type": kind, "formula": formula, "elementId": element},
    } | fields


def game(root, hero=None, foe=None, system=None, **tables):
    """The hero has 30 attack, and the enemy 80 HP and 7 defence."""
    usual = {
        "actors": [{"name": "Ada", "classId": 1} | (hero or {})],
        "classes": [{"name": "Knight", "params": CURVES, "traits": [trait(51, 1), trait(52, 1)]}],
        "enemies": [{"name": "Imp", "params": [80, 0, 12, 7, 5, 3, 9, 2]} | (foe or {})],
    }
    return imported(root, system=SYSTEM | (system or {}), **usual | tables)


def amounts(result, count, by_the_enemy=False):
    world = Transaction(result.project, parties_alone(result.project))
    return [damage_of(result, world, 1, 1, number + 1, by_the_enemy) for number in range(count)]


def record(result, table, number):
    key = result.ids.of(table, number)
    project = result.project
    tables = project.abilities, project.items, project.enemies, project.troops, project.statuses
    return next(each[key] for each in (*tables, project.characters) if key in each)


FORMULAS = {
    "a.atk * 4 - b.def * 2;": 106,
    "a.atk / 4": 8,
    "40 / a.pdr + 7 * b.grd + 100 * b.eva": 47,
    "b.def - a.atk": 0,
    "Math.max(1, 2, a.mdf) + Math.pow(2, 3) + 2 ** 2 // twelve more": 27,
    "b.hp < b.mhp / 2 ? 999 : b.hpRate() * 50": 50,
    "if (b.isStateAffected(2)) { 70; } else if (!b.isDead()) a.luk; else 1": 5,
    "-7 % 3 + 10": 9,
    "(a.mp && 6) + (b.mp || 3) + (3 > 2 > 1)": 9,
    "a.level * 11": 11,
    "b.level + 11": 0,
    "v[3] + 11": 0,
    "v[4] + 11": 0,
    "$gameVariables.value(3) + 11": 11,
    "(a.atk).clamp(1, 20) + .5e1": 25,
    "99999999999999999": 999_999_999,
    "": 0,
}


def test_formulas_give_what_javascript_would(tmp_path):
    zeroing = {"code": 122, "indent": 0, "parameters": [4, 4, 0, 0, 0]}
    events = [None, {"id": 1, "x": 0, "y": 0, "pages": [{"list": [zeroing]}]}]
    skills, states = [skill(text) for text in FORMULAS], [{"name": "Dead"}, {"name": "Wet"}]
    result = game(tmp_path, skills=skills, states=states, maps={1: blank_map(events=events)})
    assert dict(zip(FORMULAS, amounts(result, len(FORMULAS)), strict=True)) == FORMULAS
    assert not any(each.effect.formula_to_rewrite for each in result.project.abilities.values())


def test_random_sums_keep_their_order_of_working(tmp_path):
    dice = random.Random(1)

    def made(depth):
        if not depth:
            return dice.choice([("a.atk", 30), ("b.def", 7), ("3", 3), ("1.5", 1.5)])
        (left, x), (right, y) = made(dice.randrange(depth)), made(depth - 1)
        options = [("+", x + y), ("-", x - y), ("*", x * y), ("/", x / y if y else None), ("<", float(x < y))]
        sign, value = dice.choice([option for option in options if option[1] is not None])
        return (
            (f"-(({left}) {sign} ({right}))", -value)
            if dice.random() < 0.2
            else (f"({left}) {sign} ({right})", value)
        )

    sums = [made(4) for _ in range(80)]
    result = game(tmp_path, skills=[skill(text) for text, _ in sums])
    assert amounts(result, len(sums)) == [int(max(0, value) + 0.5) for _, value in sums]


@pytest.mark.parametrize("source", ["b.addState(4); 5", "Own.magic(a, b)", "a.hp = 1", "(" * 500, "a.atk++"])
def test_a_script_keeps_its_source_and_is_a_problem(tmp_path, source):
    result = game(tmp_path, skills=[skill(source)])
    effect = record(result, Table.SKILLS, 1).effect
    assert (effect.formula, effect.formula_to_rewrite) == ("0", source)
    assert any("Skill 1 (Skill): its formula is a script" in line for line in result.report.lines())
    assert len(placeholders.check(Survey(result.project))) == 1


def test_rates_count_before_the_one_rounding(tmp_path):
    rates = [trait(11, 1, 2), trait(11, 2, 0.5), trait(23, 7, 1.5), trait(23, 2, 0.5)]
    skills = [skill("9", element=-1), skill("9", element=2, hitType=2), skill("5", kind=3), skill("9", 2, 2)]
    assert amounts(game(tmp_path, foe={"traits": rates}, skills=skills), 4) == [18, 7, -2, 5]


@pytest.mark.parametrize(("system", "attack"), [({}, 999), ({"advanced": {}}, 1545)])
def test_only_mv_caps_a_figure(tmp_path, system, attack):
    sword = {"name": "Sword", "wtypeId": 1, "params": [0, 0, 1000], "traits": [trait(21, 2, 1.5)]}
    result = game(tmp_path, {"equips": [1]}, system=system, weapons=[sword], skills=[skill("a.atk")])
    assert amounts(result, 1) == [attack]


@pytest.mark.parametrize(
    ("own", "of_the_weapon", "worn"),
    [([], [], ["Sword", "Lid"]), ([trait(55, 1)], [], ["Sword", "Sword"]), ([], [trait(54, 2)], ["Sword"])],
)
def test_an_actor_wears_what_the_original_lets_them(tmp_path, own, of_the_weapon, worn):
    weapons = [{"name": "Sword", "wtypeId": 1, "traits": of_the_weapon}]
    armors = [{"name": "Lid", "atypeId": 1, "etypeId": 2}]
    result = game(
        tmp_path, {"equips": [1, 1], "traits": own, "initialLevel": 10}, weapons=weapons, armors=armors
    )
    member = joined(result.project, record(result, Table.ACTORS, 1))
    assert [result.project.items[key].name for key in member.equipment] == worn
    assert (member.maximum_hp, member.experience) == (209, 5296)


@pytest.mark.parametrize(
    ("system", "when"), [({}, "a.turn >= 3 and a.turn % 2 = 1"), ({"advanced": {}}, "a.turn % 2 = 0")]
)
def test_an_enemy_keeps_its_ratings_conditions_and_drops(tmp_path, system, when):
    actions = [{"skillId": 1, "rating": 5}, {"skillId": 9}]
    actions += [{"skillId": 2, "rating": 7, "conditionType": n, "conditionParam2": 2} for n in range(1, 7)]
    drops = [{"kind": 1, "dataId": 1, "denominator": n} for n in (4, 256)] + [{"kind": 2, "dataId": 1}]
    foe = {"actions": actions, "dropItems": drops}
    result = game(tmp_path, None, foe, system, skills=[skill("1")] * 2, items=[{"name": "Herb"}])
    enemy = record(result, Table.ENEMIES, 1)
    assert [(move.ability is None, move.weight) for move in enemy.moves] == [(True, 5)] + [(False, 7)] * 6
    assert (enemy.moves[1].when, enemy.weight_gap) == (when, 3)
    assert all(parse(move.when, "condition") for move in enemy.moves)
    assert [(drop.chance, drop.one_in) for drop in enemy.drops] == [(25, 1), (100, 256)]


def test_a_troops_pages_follow_its_hidden_enemies_to_the_end(tmp_path):
    members = [{"enemyId": 1, "hidden": True}, {"enemyId": 7}, {"enemyId": 1, "x": 408, "y": 312}]
    appear = [{"code": 335, "indent": 0, "parameters": [0]}]
    conditions = {"enemyValid": True, "enemyIndex": 1, "enemyHp": 0, "turnEnding": True}
    pages = [{"list": []}, {"span": "x"}, {"conditions": conditions, "span": 1, "list": appear}]
    result = game(tmp_path, troops=[{"members": members, "pages": pages}])
    troop = record(result, Table.TROOPS, 1)
    (page,) = troop.pages
    assert (len(troop.enemies), len(troop.hidden), troop.feet[0]) == (1, 1, (160, 108))
    assert (page.moment, page.runs, page.condition.fighter.number) == ("end_of_round", "once_a_round", 1)
    assert page.script[0].number == 2
    assert any("troop 1, page 2" in str(error) for error in result.report.refused)


def test_a_page_for_a_turn_waits_for_its_orders(tmp_path):
    heal = [{"code": 334, "indent": 0, "parameters": [0]}]
    pages = [{"conditions": {"turnValid": True, "turnA": turn}, "list": heal} for turn in (0, 2)]
    troop = record(game(tmp_path, troops=[{"members": [{"enemyId": 1}], "pages": pages}]), Table.TROOPS, 1)
    made = [(page.moment, page.condition.round) for page in troop.pages]
    assert made == [("between_turns", 1), ("after_orders", 2)]


def test_a_slot_past_the_fifth_is_locked_alone(tmp_path):
    types = {"equipTypes": ["", "Weapon", "Shield", "Head", "Body", "Ring", "Boots"]}
    result = game(tmp_path, {"traits": [trait(53, 6)]}, system=types)
    ada = record(result, Table.ACTORS, 1)
    locked = slots_named(slots_of(result.project, ada), ada.traits, "locks_equipment")
    assert [slot.label for slot in locked] == ["Boots"]


def test_every_trait_and_effect_code_comes_in_whatever_its_values(tmp_path):
    codes = (
        11,
        12,
        13,
        14,
        21,
        22,
        23,
        31,
        32,
        33,
        34,
        35,
        41,
        42,
        43,
        44,
        51,
        52,
        53,
        54,
        55,
        61,
        62,
        63,
        64,
    )
    values = (None, -3, "0.5", 40)
    states = [
        {"name": "State", "traits": [trait(code, n, v) for n in range(-1, 11) for v in values]}
        for code in codes
    ]
    items = [
        {
            "name": "Item",
            "scope": 7,
            "effects": [{"code": code, "dataId": n, "value1": v} for n in range(9) for v in values],
        }
        for code in (11, 12, 13, 21, 22, 31, 32, 33, 34, 41, 42, 43, 44)
    ]
    tables = {"skills": [skill("1")] * 3, "common_events": [{"name": "Bell", "list": []}] * 9}
    result = game(
        tmp_path, system={"optDisplayTp": True}, states=[{"name": "Dead"}, *states], items=items, **tables
    )
    assert not [error for error in result.report.refused if "States" in str(error) or "Items" in str(error)]
    assert [code for n, code in enumerate(codes, 2) if not record(result, Table.STATES, n).traits] == [63]
    effects = [record(result, Table.ITEMS, n + 1).effect for n in range(len(items))]
    assert all(effect.also or effect.event for effect in effects)


def test_a_potion_is_written_as_a_designer_would(tmp_path):
    potion = {
        "name": "Potion",
        "scope": 7,
        "note": "<rare>",
        "effects": [{"code": 11, "value1": 0.5, "value2": 9}],
    }
    item = record(game(tmp_path, items=[potion]), Table.ITEMS, 1)
    assert (item.effect.does, item.effect.formula) == ("heal_hp", "floor(b.max_hp * 50 / 100) + 9")
    assert (item.effect.also, item.properties) == ((), {"rare": True})


def test_a_blank_row_comes_in_only_if_it_is_used_and_a_bad_one_costs_only_itself(tmp_path):
    foe = {"dropItems": [{"kind": 1, "dataId": 2}]}
    result = game(tmp_path, foe=foe, items=[{"name": ""}, {"name": None}, {"name": "Bad", "price": []}])
    assert [item.name for item in result.project.items.values()] == ["Item 2"]
    assert sum("item 3" in str(error) for error in result.report.refused) == 1


def test_notes_become_properties():
    note = "Sells well.\n<price:1><price: 20><kind:a:b><code:007><boss>"
    assert properties_of(note) == {
        "price": 20,
        "kind": "a:b",
        "code": "007",
        "boss": True,
        "note": "Sells well.",
    }


def test_a_learnt_skill_with_no_type_is_in_no_menu(tmp_path):
    result = game(tmp_path, {"traits": [trait(43, 2)]}, skills=[skill("1")] * 2)
    types = [result.project.ability_types.get(record(result, Table.SKILLS, n).ability_type) for n in (1, 2)]
    assert (types[0], types[1].name, types[1].needs_granting) == (None, "Unlisted", True)
