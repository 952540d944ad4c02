"""Traits, effects and status effects in battle. The figures are worked out by hand from the manual."""

from dataclasses import replace

import pytest

from engine import Transaction
from engine.commands.context import ScriptContext
from engine.commands.members import ChangeStatus
from engine.commands.scenes import Fight
from engine.model.characters import Character
from engine.model.enemies import Drop, Enemy, EnemyMove
from engine.model.items import Ability, Statistics, StatusEffect
from engine.model.maps import EncounterZone
from engine.model.statistics import Statistic
from engine.model.traits import Trait
from engine.model.troops import Squad, Troop
from engine.rules.battle.actions import effect_of
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.tactics import next_order
from engine.rules.battle.turns import begin, play
from engine.rules.entities.population import parties_alone
from engine.session.battles import simulate
from engine.state.battle import Order
from engine.state.threads import NOWHERE
from engine.storage.states import dump_state, load_state
from tests.engine.test_battles import fight_on
from tests.kingdom import kingdom, with_party
from tests.worlds import E, Game, W, event

ADA, BO, FOE, OTHER = range(4)
ATTACK, DEFEND, SKILL = Order("attack", target=FOE), Order("defend"), Order("ability", "skill", FOE)
TP = Statistic(id="tp", name="TP", role="resource", usual=100, gain_when_acting=7, gain_when_hurt=50)


def trait(sort, **fields):
    return Trait(sort=sort, **fields)


def skill(cost=0, other_costs=(), **effect):
    effect = {"aim": "one_foe", "does": "damage", "formula": "20"} | effect
    return Ability(id="skill", name="Skill", cost=cost, other_costs=other_costs, effect=effect)


def arena(*records, ada=(), bo=(), foe=(), moves=(), **fields):
    """Everyone has 100 HP and 10 MP, and a plain attack does 8. They act in the order of their numbers."""
    points = {"maximum_hp": 100, "maximum_mp": 10}
    heroes = (
        Character(id=key, name=key.title(), **points, traits=traits, abilities=("skill",), statistics=figures)
        for key, traits, figures in (
            ("ada", ada, Statistics(attack=20, agility=400)),
            ("bo", bo, Statistics(agility=100)),
        )
    )
    enemy = Enemy(id="imp", name="Imp", **points, traits=foe, moves=moves, drops=(Drop(item="potion"),))
    troop = Troop(id="imps", name="Imps", enemies=(Squad(enemy="imp", count=2),))
    project = kingdom("@.", **fields).put(*heroes, enemy, troop, skill()).put(*records)
    return project.with_settings(attack_formula="8")


class Bout:
    def __init__(self, project, seed=0):
        self.project, self.world = project, Transaction(project, parties_alone(project, seed=seed))
        self.battle = begin(self.world, 0, Fight(troop="imps").line_up(ScriptContext(self.world, 0, NOWHERE)))

    def set(self, who, **changes):
        fighters = list(self.battle.fighters)
        fighters[who] = replace(fighters[who], **changes)
        self.battle = replace(self.battle, fighters=tuple(fighters))
        return self

    def do(self, order, by=ADA):
        self.battle = play(self.world, 0, replace(self.battle, queue=(by, OTHER)), order)
        return self

    def of(self, figure):
        return [Combatant(self.project, each).figure(figure) for each in self.battle.fighters]

    def order_of(self, who):
        return next_order(self.world, replace(self.battle, queue=(who,)))

    @property
    def told(self):
        return [beat.text for beat in self.battle.beats]


SURE = {"share": 100}
MAGIC, BLOW = skill(nature="magical"), skill(nature="physical")


@pytest.mark.parametrize(
    ("own", "theirs", "used", "hp"),
    [
        ([], [], None, [100, 100, 92, 100]),
        ([trait("critical", **SURE)], [], None, [100, 100, 76, 100]),
        ([trait("critical", **SURE)], [trait("critical_evasion", **SURE)], None, [100, 100, 92, 100]),
        ([trait("critical", **SURE)], [], BLOW, [100, 100, 80, 100]),
        ([trait("extra_attacks", count=2)], [], None, [100, 100, 76, 100]),
        ([trait("hit_rate", rate=0)], [], None, [100] * 4),
        ([trait("hit_rate", rate=0)], [], MAGIC, [100, 100, 80, 100]),
        ([], [trait("evasion", share=60), trait("evasion", share=40)], None, [100] * 4),
        ([], [trait("evasion", **SURE)], MAGIC, [100, 100, 80, 100]),
        ([], [trait("magic_evasion", **SURE)], MAGIC, [100] * 4),
        ([trait("counter", **SURE)], [trait("counter", **SURE)], BLOW, [92, 100, 100, 100]),
        ([trait("reflect", **SURE)], [trait("reflect", **SURE)], MAGIC, [80, 100, 100, 100]),
        ([], [trait("reflect", **SURE), trait("counter", **SURE)], skill(), [100, 100, 80, 100]),
        ([], [trait("physical_damage_taken", rate=50)] * 2, BLOW, [100, 100, 95, 100]),
        ([], [trait("magical_damage_taken", rate=50)], BLOW, [100, 100, 80, 100]),
        ([], [trait("always_defends"), trait("damage_when_defending", rate=50)], BLOW, [100, 100, 95, 100]),
        ([trait("attack_element", element="fire")], [trait("element_rate", element="fire", rate=50)], None,
         [100, 100, 96, 100]),
        ([trait("statistic", plus=4, rate=150)], [], skill(formula="a.attack"), [100, 100, 64, 100]),
        ([], [trait("statistic", figure="max_hp", rate=200)], None, [100, 100, 192, 200]),
        ([trait("hp_regeneration", share=-7)], [], None, [93, 100, 92, 100]),
        ([], [], skill(aim="all_foes", repeats=2), [100, 100, 60, 60]),
        ([], [], skill(formula="60", repeats=3), [100, 100, 0, 100]),
        ([], [], skill(aim="random_foe", formula="100", repeats=3), [100, 100, 0, 0]),
        ([], [], skill(aim="all_foes", also=[{"does": "damage", "to": "user"}]), [95, 100, 80, 80]),
    ],
)  # fmt: skip
def test_what_a_blow_comes_to(own, theirs, used, hp):
    bout = Bout(arena(used or skill(), ada=own, foe=theirs))
    assert bout.do(SKILL if used else ATTACK).of("hp") == hp


def test_drain_takes_no_more_than_the_target_had():
    bout = Bout(arena(skill(drain=50))).set(ADA, hp=10).set(FOE, hp=12)
    assert bout.do(SKILL).of("hp") == [16, 100, 0, 100]
    bout = Bout(arena(skill(does="damage_mp", drain=100))).set(ADA, mp=1).set(FOE, mp=4)
    assert bout.do(SKILL).of("mp") == [5, 10, 0, 10]


def test_a_substitute_steps_in_only_for_an_ally_in_danger():
    project, blow = arena(bo=[trait("substitute", **SURE)]), Order("attack", target=ADA)
    assert Bout(project).set(ADA, hp=25).do(blow, by=FOE).of("hp")[:2] == [17, 100]
    assert Bout(project).set(ADA, hp=24).do(blow, by=FOE).of("hp")[:2] == [24, 92]


@pytest.mark.slow
def test_chances_and_target_rates_come_up_as_often_as_they_say():
    bout = Bout(arena(ada=[trait("critical", share=30), trait("target_rate", rate=300)]))
    criticals = aimed_at = 0
    for _ in range(300):
        criticals += "A critical hit!" in bout.set(FOE, hp=100).do(ATTACK).told
        aimed_at += bout.order_of(FOE).target == ADA
    assert 70 < criticals < 110 and 205 < aimed_at < 245


def test_costs_seals_and_granted_abilities():
    def can_use(bout, key="skill"):
        return effect_of(bout.project, replace(bout.battle, queue=(ADA,)), Order("ability", key)) is not None

    assert not can_use(Bout(arena(skill(cost=16))))
    assert Bout(arena(skill(cost=16), ada=[trait("mp_cost", rate=50)])).do(SKILL).of("mp")[ADA] == 2
    assert not can_use(Bout(arena(ada=[trait("seals_ability", ability="skill")])))
    assert [can_use(Bout(arena(each, ada=[trait("seals_magic")]))) for each in (MAGIC, BLOW)] == [False, True]
    trance = StatusEffect(id="trance", name="Trance", traits=[trait("grants_ability", ability="flame")])
    bout = Bout(arena(trance, skill(aim="self", does="nothing", inflicts="trance")))
    assert (can_use(bout, "flame"), can_use(bout.do(SKILL), "flame")) == (False, True)


def test_a_resource_is_earned_spent_and_read_by_formulas():
    finisher = skill(other_costs=[{"resource": "tp", "amount": 12}], formula="b.{statistic:tp} + 30")
    bout = Bout(arena(TP, finisher, ada=[trait("resource_gain", resource="tp", rate=200)]))
    assert effect_of(bout.project, bout.battle, SKILL) is None
    assert bout.do(ATTACK).of("#tp") == [14, 0, 4, 0]
    assert (bout.do(SKILL).of("#tp"), bout.of("hp")[FOE]) == ([2, 0, 21, 0], 58)
    assert Bout(arena(TP.evolve(starts_with="all"))).of("#tp") == [100] * 4
    little = [n for seed in range(5) for n in Bout(arena(TP.evolve(starts_with="a_little")), seed).of("#tp")]
    assert len(set(little)) > 5 and max(little) <= 25


def test_buffs_stack_twice_run_out_and_take_the_maximum_hp_with_them():
    more = [{"does": "strengthen", "figure": figure, "turns": 2} for figure in ("attack", "max_hp")]
    bout = Bout(arena(skill(aim="self", formula="99", does="heal_hp", also=more)))
    assert [bout.do(SKILL).of("attack")[ADA] for _ in range(3)] == [25, 30, 30]
    seen = [(bout.do(DEFEND).of("hp")[ADA], bout.of("max_hp")[ADA], bout.of("attack")[ADA]) for _ in range(2)]
    assert seen == [(150, 150, 30), (100, 100, 20)]


def test_status_rates_and_attack_statuses():
    venom, proof = (
        trait("attack_status", status="poison", **SURE),
        trait("status_rate", status="poison", rate=0),
    )
    assert "Imp A is affected by Poison." in Bout(arena(ada=[venom])).do(ATTACK).told
    assert "Imp A is affected by Poison." not in Bout(arena(ada=[venom])).do(SKILL).told
    assert not Bout(arena(ada=[venom], foe=[proof])).do(ATTACK).battle.fighters[FOE].ailments


def test_luck_sways_a_chance():
    luck, hex_ = Statistic(id="luck", name="Luck", is_luck=True), skill(inflicts="poison", chance=50)
    lucky = trait("statistic", figure="other", statistic="luck", plus=1000)
    for own, theirs, times in (([lucky], [], 10), ([], [lucky], 0)):
        bout = Bout(arena(luck, hex_, ada=own, foe=theirs))
        results = [bout.set(FOE, hp=100, ailments=()).do(SKILL).battle.fighters[FOE] for _ in range(10)]
        assert sum(bool(each.ailments) for each in results) == times


def test_the_confused_are_not_asked_and_strike_an_ally_whatever_they_were_told():
    charm = StatusEffect(id="charm", name="Charm", compels="attack_allies")
    bout = Bout(arena(charm, skill(aim="self", does="nothing", inflicts="charm")))
    assert bout.order_of(ADA) is None and bout.do(SKILL).order_of(ADA)
    assert bout.do(DEFEND).of("hp") == [100, 92, 100, 100]


def test_a_quick_skill_goes_first_where_all_orders_come_first():
    for speed, first in ((0, "Ada attacks!"), (999, "Bo uses Skill!")):
        bout = Bout(arena(skill(speed=speed)).with_settings(battle_order="all_orders_first"))
        while not bout.battle.turn:
            order = {ADA: ATTACK, BO: SKILL}.get(bout.battle.queue[0], DEFEND)
            bout.battle = play(bout.world, 0, bout.battle, order)
        assert next(line for line in bout.told if "defends" not in line) == first


def test_an_enemy_chooses_its_move_and_its_target_by_a_condition():
    moves = [EnemyMove(ability="skill", when="a.turn % 2 = 0 and b.attack = 0")]
    bout = Bout(arena(moves=moves))
    assert bout.order_of(FOE).action == "attack"
    assert bout.do(DEFEND, by=FOE).order_of(FOE) == Order("ability", "skill", BO)


def test_a_status_effect_is_walked_off():
    project = kingdom("@.", events=(event((0, 0), "action", ChangeStatus(status="poison")),))
    game = Game(project.put(project.statuses["poison"].evolve(steps=3))).act()
    assert [bool(game.walk(way).party.members[0].ailments) for way in (E, W, E)] == [True, True, False]


def started(project):
    return Game(
        project.put(project.maps["here"].evolve(events=(event((0, 0), "action", Fight(troop="imps")),)))
    ).act()


@pytest.mark.slow
def test_rewards_follow_traits_and_growth_in_battle_lasts():
    rates = [trait("gold", rate=200), trait("experience", rate=50), trait("drops", rate=400)]
    more = [
        {"does": "grow", "to": "user", "figure": "magic"},
        {"does": "teach", "to": "user", "ability": "mend"},
    ]
    game = started(arena(TP, skill(aim="all_foes", formula="100", also=more), ada=rates))
    game.choose("Abilities", "Skill")
    assert load_state(dump_state(game.state)) == game.state
    fight_on(game)
    ada, bo = game.party.members
    assert (game.party.gold, game.party.items, ada.experience, bo.experience) == (20, {"potion": 2}, 4, 8)
    assert (ada.statistics.magic, ada.abilities) == (5, ("skill", "mend"))


@pytest.mark.slow
def test_a_trait_keeps_random_battles_away():
    for rate, met in ((100, True), (0, False)):
        game = Game(
            arena(ada=[trait("random_battles", rate=rate)], encounters=(EncounterZone(table="meadow"),))
        )
        assert any(game.walk(way).seat.battle for way in (E, W) * 12) == met


@pytest.mark.slow
def test_a_battle_that_cannot_end_is_a_fault_and_the_game_goes_on():
    mirror = [trait("reflect", **SURE), trait("evasion", **SURE), trait("acts_alone")]
    project = with_party(arena(MAGIC.evolve(cost=99), ada=mirror, foe=mirror), members=("ada",))
    assert {result.outcome for result in simulate(project, "imps", 2)} == {None}
    game = started(project.put(Troop(id="imps", name="Imps", enemies=(Squad(enemy="imp"),))))
    for _ in range(8000):
        if not game.wait(action=True).seat.battle:
            break
    (fault,) = game.state.faults
    assert (fault.place, game.seat.battle) == ("The troop “Imps”", None) and "cannot end" in fault.message
