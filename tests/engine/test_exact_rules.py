"""The battle rules for amounts, chances, rounds and limits. The figures are worked out from the manual."""

from collections import Counter

import pytest

from engine.model.battle_rules import BattleRules, FigureLimits
from engine.model.characters import Lesson
from engine.model.consequences import Consequence
from engine.model.enemies import EnemyMove
from engine.model.items import Ability, Effect, StatusEffect
from engine.rules.battle.turns import play
from engine.state.battle import Order
from engine.state.members import joined, stands, with_experience
from tests.engine.test_traits import ADA, ATTACK, BO, DEFEND, FOE, SKILL, TP, Bout, arena, skill, trait


def ruled(project, **rules):
    return project.with_settings(battle_rules=BattleRules(**rules))


@pytest.mark.parametrize(("exact", "lost"), [(False, 2), (True, 4)])
def test_exact_amounts_keep_their_fractions_until_the_end(exact, lost):
    project = arena(skill(formula="1.9", nature="magical"), foe=[trait("magical_damage_taken", rate=190)])
    assert Bout(ruled(project, exact_amounts=exact)).do(SKILL).of("hp")[FOE] == 100 - lost


def test_an_exact_spread_is_mostly_small():
    project = ruled(arena(skill(formula="10", spread=20)), exact_amounts=True)
    lost = Counter(100 - Bout(project, seed).do(SKILL).of("hp")[FOE] for seed in range(150))
    assert set(lost) == {8, 9, 10, 11, 12}
    assert lost[10] > lost[8] + lost[12]


def test_figures_are_rounded_to_the_nearest_and_held_within_limits():
    project = arena(ada=[trait("statistic", rate=113), trait("statistic", figure="max_hp", rate=300)])
    bout = Bout(ruled(project, exact_amounts=True, limits=FigureLimits(least=1, most=300, member_hp=250)))
    assert (bout.of("attack")[:2], bout.of("agility")[ADA], bout.of("max_hp")[ADA]) == ([23, 1], 300, 250)


def test_hit_chances_add_up():
    def lost(*shares):
        return 100 - Bout(arena(ada=[trait("hit_chance", share=n) for n in shares])).do(ATTACK).of("hp")[FOE]

    assert (lost(-60, -40), lost(-100, 100)) == (0, 8)


@pytest.mark.parametrize(("nature", "ailments"), [("plain", 1), ("magical", 0)])
def test_by_nature_an_ally_resists_only_what_is_not_plain(nature, ailments):
    spell = skill(aim="one_ally", does="nothing", inflicts="ill", nature=nature)
    project = arena(
        spell, StatusEffect(id="ill", name="Ill"), bo=[trait("status_rate", status="ill", rate=0)]
    )
    bout = Bout(ruled(project, chances_by_nature=True)).do(Order("ability", "skill", BO))
    assert len(bout.battle.fighters[BO].ailments) == ailments


def fight_a_round(bout, first):
    """Ada's order is given. The others defend."""
    number = bout.battle.round
    while bout.battle.round == number:
        order = first if bout.battle.queue[0] == ADA else DEFEND
        bout.battle = play(bout.world, 0, bout.battle, order)
    return bout


@pytest.mark.parametrize(("lasts_out", "hp"), [(True, [90, 80, 80]), (False, [90, 90, 90])])
def test_a_poison_that_counts_rounds_works_as_each_ends(lasts_out, hp):
    poison = StatusEffect(id="ill", name="Ill", turns=2, hp_each_turn=-10, lasts_out_the_round=lasts_out)
    bout = Bout(ruled(arena(poison, skill(does="nothing", inflicts="ill")), counts_rounds=True))
    assert [fight_a_round(bout, order).of("hp")[FOE] for order in (SKILL, DEFEND, DEFEND)] == hp


def test_attack_and_defend_can_be_abilities_for_everyone():
    rest = Ability(id="rest", name="Rest", cost=0, announcement="{name} rests.", effect=Effect(aim="self"))
    project = ruled(arena(rest), attack_ability="skill", defend_ability="rest")
    assert Bout(project).do(ATTACK).of("hp")[FOE] == 80
    bout = Bout(project).set(ADA, hp=1).do(DEFEND)
    assert (bout.of("hp")[ADA], bout.battle.fighters[ADA].defending) == (21, False)
    assert bout.told[0] == "Ada rests."


def test_bare_hands_have_an_element():
    project = arena(foe=[trait("element_rate", element="fire", rate=200)])
    assert Bout(ruled(project, bare_hands_element="fire")).do(ATTACK).of("hp")[FOE] in (83, 84, 85)


def test_a_resource_is_earned_with_each_hit():
    earning = Consequence(does="earn_resource", to="user", resource="tp", formula="10")
    project = arena(TP.swap(gain_when_acting=0), skill(aim="all_foes", also=(earning,)))
    assert Bout(project).do(SKILL).battle.fighters[ADA].resources == {"tp": 20}


def test_a_quiet_status_effect_has_no_usual_line():
    project = arena(StatusEffect(id="ill", name="Ill", is_quiet=True), skill(does="nothing", inflicts="ill"))
    bout = Bout(project).do(SKILL)
    assert (len(bout.told), len(bout.battle.fighters[FOE].ailments)) == (1, 1)


@pytest.mark.parametrize(("intelligence", "what"), [("random", None), ("wholly_random", "skill")])
def test_a_wholly_random_enemy_may_raise_nobody(intelligence, what):
    project = arena(skill(aim="fallen_ally", does="heal_hp"), moves=(EnemyMove(ability="skill"),))
    bout = Bout(project.put(project.enemies["imp"].swap(intelligence=intelligence)))
    order = bout.order_of(FOE)
    assert order.what == what
    assert bout.do(order, by=FOE).of("hp")[FOE:] == [100, 100]


@pytest.mark.parametrize("is_on", [True, False])
def test_the_helpless_and_lost_levels_follow_their_rules(is_on):
    stone = StatusEffect(id="stone", name="Stone", turns=0, prevents="acting")
    project = arena(stone, skill(does="nothing", inflicts="stone"))
    ada = project.characters["ada"].swap(abilities=(), level=5, lessons=(Lesson(ability="skill", level=4),))
    ailments = Bout(project).do(SKILL).battle.fighters[FOE].ailments
    project = ruled(project.put(ada), lessons_stay=is_on, helpless_have_fallen=is_on)
    assert stands(project, 1, ailments) != is_on
    assert with_experience(project, joined(project, ada), -9999).abilities == ("skill",) * is_on


@pytest.mark.parametrize("is_on", [False, True])
def test_one_who_is_compelled_may_lose_the_order_for_the_round(is_on):
    rage = StatusEffect(id="rage", name="Rage", compels="attack_foes")
    project = arena(rage, skill(aim="one_ally", does="nothing", inflicts="rage"))
    bout = Bout(ruled(project, shocks_undo_orders=is_on).with_settings(battle_order="all_orders_first"))
    for order in (Order("ability", "skill", BO), ATTACK, DEFEND, DEFEND):
        bout.battle = play(bout.world, 0, bout.battle, order)
    assert (min(bout.of("hp")[FOE:]) < 100) != is_on
