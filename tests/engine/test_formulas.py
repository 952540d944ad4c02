"""The formula language: its grammar, and what it reads of a game."""

import math
import random
from fractions import Fraction

import pytest

from engine import Input, Transaction
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.members import ChangeEquipment, ChangeHp, ChangeStatus
from engine.commands.party import ChangeGold, ChangeItems
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.model.fields import Kind
from engine.model.formulas.evaluation import Figures, evaluate, whole, work_out
from engine.model.formulas.parsing import FormulaError
from engine.model.formulas.vocabulary import FUNCTIONS, WORDS, Source
from engine.model.project import Variable
from engine.model.references import retarget, uses
from engine.state.formula_scope import FormulaScope
from engine.state.formula_words import READINGS
from engine.state.threads import Origin
from tests.kingdom import running
from tests.worlds import E, npc

WORD = Variable(id="word", name="Word", role="text", start_text="moon")


@pytest.fixture(scope="module")
def scope():
    game = running(
        SetVariable(variable="count", number=7),
        SetSwitch(switch="lever"),
        ChangeGold(amount=25),
        ChangeItems(item="potion", amount=3),
        ChangeEquipment(who="bo", item="sword"),
        ChangeStatus(who="bo", status="poison"),
        ChangeHp(who="ada", amount=-5),
        rows=("@...", "..~#"),
        actors=(npc((2, 0)),),
    ).walk(E)
    transaction = Transaction(game.project.put(WORD), game.state, [Input(direction=E, held=("action",))])
    return FormulaScope(transaction, 0, Origin("npc", "here", (2, 0), "here/npc", "here/npc"))


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("7 / 2", "3.5"),
        ("-0.001", "0"),
        ("100 × 3 ÷ 9", "33.33"),
        (
            "floor(-2.5) + ' ' + ceil(-2.5) + ' ' + round(-2.5) + ' ' + trunc(-2.5) + ' ' + round(2.5)",
            "-3 -2 -2 -2 3",
        ),
        ("-7 % 3", "2"),
        ("remainder(-7, 3)", "-1"),
        ("remainder(7, 0) + 7 % 0 + 7 / 0 + power(-8, 0.5)", "0"),
        ("power(2, 10) + sin(30) + cos(180)", "1023.5"),
        ("1 < 2 < 2 OR NOT 1 = 1", "0"),
        ("1 <> 2 && !(2 ≤ 1)", "1"),
        ('if(gold > 20, "rich", "poor")', "rich"),
        ('clock(65) + " and # " + digits(7, 3) + upper(“x”)', "1:05 and # 007X"),
        ("{variable:count} * 2 + {switch:lever}", "15"),
        ("{variable:word} + {variable:count} + length({variable:word})", "moon74"),
        ('{variable:word} = "moon" and contains({variable:word}, "oo")', "1"),
        ("{item:potion} + {item:sword} + {item:sword}.in_bag + gold + party_size + steps", "32"),
        ('"a " + {item:potion} + " for " + leader + " in " + map', "a Potion for Ada in here"),
        (
            "leader.hp + '/' + leader.max_hp + ' ' + member(2).name + member(3).name + member(3).hp",
            "15/20 Bo0",
        ),
        ("leader = {character:ada} and {character:bo} and not member(3)", "1"),
        ("{character:bo}.wears({item:sword}) and member(2).suffers({status:poison})", "1"),
        ("leader.knows({ability:flame}) and not leader.wears({item:sword})", "1"),
        (
            "party.x + ',' + party.y + party.facing + {entity:npc}.x + distance(party, {marker:spot})",
            "1,0east22",
        ),
        ("party.facing = east and party.ahead = this and party.ahead.entity = {entity:npc}", "1"),
        ("cell(2, 0).entity.name + cell(0, 0).entity.name + cell(0, 0).entity.x", "npc-1"),
        ("cell(2, 1).passability + cell(3, 1).passability + cell(-5, 9).passability", "511"),
        ("cell(0, 0).tile = party.tile != cell(2, 1).tile and party.tile_on(2) = cell(9, 9).tile = 0", "1"),
        ("map = {map:here} and map.width = 4 and this and not cell(4, 0)", "1"),
        (
            'held("action") and held("right") and not (pressed("action") or held("up"))',
            "1",
        ),
    ],
)
def test_a_formula_gives(scope, formula, shown):
    assert scope.shown(formula) == shown


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("glod", "did you mean gold"),
        ("party.facng", "did you mean party.facing"),
        ("party + 1", "a place where a number is needed; add .x"),
        ('gold = "5"', "a number cannot be compared with a text"),
        ("{variable:word} * 2", "a text where a number is needed"),
        ("{variable:gone}", "its variable no longer exists"),
        ("{Keys} + 1", "nothing is called {Keys}"),
        ('held("jump")', "one of these"),
        ("leader.knows(3)", "a number where an ability is needed"),
        ("min(1)", "two values"),
        ("a.attack", "only in a damage formula"),
        ("random(1, 6)", "only a command"),
        ('"open', "quote is not closed"),
        ("1+" * 400 + "1", "too many steps"),
        ("(" * 900 + ")" * 900, "missing|deeply"),
        ("1" * 3000, "longer than"),
        ("__import__('os')", "not known"),
        ("[1][0]", "not arithmetic"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(scope, formula, cause):
    with pytest.raises(FormulaError, match=cause):
        scope.shown(formula)


def test_every_word_of_the_game_is_read():
    unread = {word.key for word in WORDS.values() if word.source is Source.BATTLE or word in FUNCTIONS}
    assert READINGS.keys() == WORDS.keys() - unread


def random_sum(dice, depth):
    """Its text and its exact value. Divisors are powers of two, with which floats are exact too."""
    if not depth:
        number = dice.randint(-9, 9)
        return f"({number})", Fraction(number)
    (left, a), (right, b) = random_sum(dice, depth - 1), random_sum(dice, dice.randrange(depth))
    return dice.choice([
        (f"({left} + {right})", a + b), (f"({left} - {right})", a - b), (f"({left} * {right})", a * b),
        (f"({left} / 4)", a / 4), (f"({left} % {right})", a - b * math.floor(a / b) if b else 0),
        (f"remainder({left}, {right})", a - b * int(a / b) if b else 0), (f"floor({left})", math.floor(a)),
        (f"round({left})", math.floor(a + Fraction(1, 2))), (f"({left} >= {right})", int(a >= b)),
        (f"({left} and {right})", int(a != 0 != b)), (f"({left} or not {right})", int(a != 0 or b == 0)),
        (f"if({left}, {right}, 3)", b if a else 3), (f"max({left}, {right}, 0)", max(a, b, 0)),
    ])  # fmt: skip


@pytest.mark.slow
def test_sums_agree_with_exact_fractions(scope):
    dice = random.Random(1)
    for _ in range(400):
        formula, value = random_sum(dice, 4)
        assert scope.fraction(formula) == value, formula


@pytest.mark.slow
def test_any_jumble_of_words_gives_a_value_or_a_cause(scope):
    pieces = [word.written for word in WORDS.values()] + [
        *"..........+-*/=<,()",
        " and ",
        "not ",
        '"x"',
        "1e9",
    ]
    pieces += ["party", "leader", "a", "{item:potion}", "{variable:word}", "{entity:npc}", "{sound:ding}"] * 6
    dice, given = random.Random(2), 0
    for _ in range(4000):
        try:
            given += isinstance(scope.shown("".join(dice.choices(pieces, k=dice.randint(1, 4)))), str)
        except FormulaError as error:
            assert str(error)
    assert given > 300


def test_a_text_shows_a_formula_and_a_bad_one_stops_nothing():
    game = running(
        SetOwnSwitch(letter="B"),
        Say(text='{= {item:potion} + 2} or {=own_switch("B")}, {= 1 +}'),
        If(condition=FormulaHolds(formula="party.x = 0"), then=(Say(text="then"),)),
    )
    assert game.read() == ["2 or 1, ?", "then"]
    assert len(game.faults) == 1 and "a number or a sign is missing" in game.faults[0]


def test_the_walker_sees_what_a_formula_names():
    condition = FormulaHolds(formula="{entity:npc}.x > {variable:count}")
    assert [use[:2] for use in uses(condition)] == [(Kind.ENTITY, "npc"), (Kind.VARIABLE, "count")]
    assert retarget(condition, Kind.ENTITY, {"npc": "cat"}).formula == "{entity:cat}.x > {variable:count}"


@pytest.mark.parametrize(
    ("sums", "amount"),
    [
        ("100 * 1.15", 115),
        ("floor(0.29 * 100)", 29),
        ("0.1 + 0.2 = 0.3", 1),
        ("1 / 3 * 1 * 3", 1),
        ("ceil(1.1 * 100)", 110),
    ],
)
def test_sums_come_out_as_on_paper(sums, amount):
    assert whole(evaluate(sums, None, "number")) == amount


def test_damage_is_worked_out_in_binary_as_recorded_battles_were():
    assert work_out("a.attack * 1.15", Figures({"attack": 100}, {}, None)) == 114
