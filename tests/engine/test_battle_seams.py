"""Where a battle's rule meets another, a script, an edit or a replay. Figures are worked out by hand."""

from dataclasses import replace

import pytest

from engine import Transaction
from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter, Transform
from engine.commands.context import ScriptContext
from engine.commands.dialogue import Say
from engine.commands.members import ChangeEquipment, ChangeMembers, ChangeStatus, FullHeal
from engine.model.battle_rules import BattleRules, FigureLimits
from engine.model.enemies import EnemyMove
from engine.model.equipment import EquipmentSlot, EquipmentType
from engine.model.items import Item, Statistics
from engine.model.scripts import SpecialEvent
from engine.rules.battle.actions import OrderError
from engine.rules.entities.population import parties_alone
from engine.session.battles import simulate
from engine.session.replay.replayer import replay
from engine.session.simulation import Simulation
from engine.state.battle import Order
from engine.state.equipment import slots_for
from engine.state.threads import NOWHERE
from engine.storage.states import dump_state, load_state
from tests.engine.test_battle_rules import DEATH, HEX, PAIR, RUN, also, attacks, lair, with_script
from tests.engine.test_traits import ADA, ATTACK, BO, DEFEND, FOE, SKILL, Bout, arena, skill, trait
from tests.kingdom import with_party
from tests.scripted_battles import BOSS, COUNT, DRAGON, FIGHT, Fought, page
from tests.worlds import Game, Live

slow = pytest.mark.slow
ROUNDS = "all_orders_first"


def with_pages(project, *pages):
    return project.put(project.troops["boss"].evolve(pages=pages))


def ruled(project, **rules):
    return project.with_settings(battle_rules=BattleRules(**rules))


def with_ada(project, **fields):
    return project.put(project.characters["ada"].evolve(**fields))


@slow
@pytest.mark.parametrize("when", ["enemy(1).hp < 900", "leader.hp < 500", "last_user.attack > 0"])
def test_an_enemy_reads_the_battle_as_it_stands_in_play_and_in_simulate(when):
    project = lair().put(skill(formula="9999"))
    moves = EnemyMove(weight=1), EnemyMove(ability="skill", weight=9, when=when)
    project = project.put(project.enemies["boss"].evolve(moves=moves, weight_gap=1))
    game = Fought(project).give("Attack")
    if game.battle:
        game.give("Attack")
    assert game.lines[-1] == "lost"
    assert all(result.outcome == "lost" and result.rounds <= 2 for result in simulate(project, "boss", 3))


def test_each_blow_reads_what_the_last_has_done():
    bout = Bout(arena(skill(formula="enemy(1).hp / 2", repeats=2)))
    assert bout.do(SKILL).of("hp")[FOE] == 25


@pytest.mark.parametrize(
    ("formula", "damage"),
    [
        ('b.trait("evasion")', 30),
        ('a.trait("hit_chance")', 95),
        ('b.trait("mp_cost") * 4 - 200', 89),
        ('a.trait("mp_cost") - 1', 99),
        ("b.status_rate({status:hex})", 40),
    ],
)
def test_a_formula_reads_traits(formula, damage):
    theirs = trait("evasion"), trait("evasion", share=20), trait("status_rate", status="hex", rate=40)
    theirs += (trait("mp_cost", rate=85),) * 2
    project = arena(HEX, skill(formula=formula), ada=(trait("hit_chance", share=-5),), foe=theirs)
    assert Bout(project).do(SKILL).of("hp")[FOE] == 100 - damage


@pytest.mark.parametrize(
    ("bare", "rate", "does", "expected"),
    [(5, 150, "strengthen", 9), (900, 140, "weaken", 945), (900, 200, "weaken", 999)],
)
def test_a_buff_starts_from_the_figure_before_rounding_and_limits(bare, rate, does, expected):
    project = arena(also(does, "everyone"), ada=(trait("statistic", rate=rate),))
    ada = project.characters["ada"].evolve(statistics=Statistics(attack=bare))
    imp = project.enemies["imp"].evolve(statistics=ada.statistics, traits=ada.traits)
    bout = Bout(ruled(project.put(ada, imp), exact_amounts=True, limits=FigureLimits(most=999)))
    assert bout.do(SKILL).of("attack")[ADA::FOE] == [expected] * 2


def test_attack_and_defend_cost_what_their_abilities_do():
    project = ruled(arena(skill(cost=6)), attack_ability="skill")
    bout = Bout(project).do(ATTACK)
    assert (bout.of("mp")[ADA], bout.of("hp")[FOE]) == (4, 80)
    with pytest.raises(OrderError):
        bout.do(ATTACK)
    assert bout.set(FOE, mp=5).order_of(FOE) == DEFEND
    bout = Bout(ruled(arena(skill(cost=6, aim="self", does="heal_hp")), defend_ability="skill")).set(
        ADA, hp=1
    )
    assert bout.do(DEFEND).do(DEFEND).of("hp")[ADA] == 21


@slow
@pytest.mark.parametrize(("once", "gold"), [(False, 28), (True, 14)])
def test_equal_traits_of_a_party_can_count_once(once, gold):
    project = lair(members=PAIR, party_traits_count_once=once).put(BOSS.evolve(maximum_hp=1))
    project = project.put(
        *(project.characters[key].evolve(traits=(trait("gold", rate=200),)) for key in PAIR)
    )
    game = Fought(project)
    before = game.party.gold
    assert game.give("Attack").party.gold - before == gold


@slow
def test_a_rule_lets_members_escape_where_there_is_no_fleeing():
    project = with_ada(lair(escapes_anywhere=True).put(RUN), abilities=("skill",))
    game = Fought(with_script(project, FIGHT.evolve(can_flee=False))).give("Abilities", "Skill")
    assert dict(game.seat.battles_fought) == {"fled": 1}


@slow
def test_a_party_that_escapes_hears_no_page_of_defeat():
    project = with_ada(lair().put(RUN), abilities=("skill",))
    game = Fought(with_pages(project, page(COUNT, moment="defeat"))).give("Abilities", "Skill")
    assert (game.count, dict(game.seat.battles_fought)) == (0, {"fled": 1})


@pytest.mark.parametrize("who", ["b", "member(2)", "last_target"])
def test_the_fallen_have_the_status_effect_that_is_falling(who):
    life = skill(aim="ally_even_fallen", does="heal_hp", formula=f"1 + 9 * {who}.suffers({{status:death}})")
    bout, order = Bout(arena(DEATH, life)).set(BO, hp=5), Order("ability", "skill", BO)
    assert bout.do(order).of("hp")[BO] == 6
    assert bout.set(BO, hp=0).do(order).of("hp")[BO] == 10


@slow
def test_a_page_can_wait_for_the_orders_of_its_round():
    pages = page(Say(text="Now!"), moment="after_orders", condition=RoundIs(round=2))
    game = Fought(with_pages(lair(ROUNDS), pages)).give("Attack")
    assert game.battle.round == 2 and "Now!" not in game.lines
    told = len(game.lines)
    assert game.give("Attack").lines[told] == "Now!"


@slow
def test_an_enemy_that_transforms_makes_a_move_of_its_new_form():
    project = lair(ROUNDS).put(skill(), DRAGON.evolve(moves=(EnemyMove(ability="skill"),)))
    game = Fought(with_pages(project, page(Transform(into="dragon"), condition=FighterIs(hp=99))))
    game.give("Attack")
    assert game.battle.fighters[1].record == "dragon" and game.battle.fighters[ADA].hp == 480


@slow
def test_whoever_comes_before_the_orders_is_given_one():
    game = Fought(with_pages(lair(ROUNDS), page(ChangeMembers(who="bo"), BringIn(number=2))))
    game.give("Defend")
    assert (game.battle.round, game.battle.actor.record) == (1, "bo")
    assert sorted(attacks(game.give("Defend"))) == ["Boss", "Slime"]


@slow
def test_a_rounds_poison_comes_before_its_last_pages_though_its_last_turn_calls_an_event():
    sick = ChangeFighter(fighter=Fighters(number=1), change="inflict", status="hex")
    pages = page(sick), page(Say(text="Ow"), moment="end_of_round", condition=FighterIs(hp=90))
    project = lair(counts_rounds=True).put(
        HEX.evolve(hp_each_turn=-10),
        SpecialEvent(id="note", name="Note", trigger="called", script=(COUNT,)),
        skill(does="nothing", event="note"),
        BOSS.evolve(moves=(EnemyMove(ability="skill"),)),
    )
    game = Fought(with_pages(project, *pages)).give("Defend")
    assert game.count == 1 and "Ow" in game.lines


@slow
def test_an_item_that_lasts_can_be_ordered_twice_in_a_round():
    project = lair(ROUNDS, members=PAIR).put(
        Item(id="bell", name="Bell", used_up=False, effect=skill().effect)
    )
    game = Fought(with_party(project, members=PAIR, items=({"item": "bell"},)))
    assert game.give("Items", "Bell").give("Items", "Bell").battle.fighters[2].hp == 860


@slow
def test_one_who_is_moved_out_of_the_fight_loses_its_status_effects():
    script = ChangeStatus(status="hex"), ChangeMembers(who="bo", change="leads")
    project = with_pages(lair(most_fighters=1), page(*script)).put(HEX.evolve(outlasts_battle=False))
    assert [(each.id, each.ailments) for each in Fought(project).on().party.members] == [
        ("bo", ()),
        ("ada", ()),
    ]


def test_a_battle_in_which_nobody_can_act_is_a_fault():
    bout = Bout(
        arena(HEX.evolve(prevents="acting", ends_when_hit=True), also("inflict", "everyone", status="hex"))
    )
    assert bout.do(SKILL).battle.outcome == "lost"
    assert [str(each) for each in bout.world.globals.faults] == [
        "The troop “Imps”: its battle cannot end: nobody can act"
    ]


@slow
def test_a_page_that_takes_every_turn_from_the_party_is_a_fault():
    stun = ChangeFighter(fighter=Fighters(who="member"), change="inflict", status="hex")
    project = lair(boss=(trait("hit_rate", rate=0),)).put(HEX.evolve(prevents="acting", turns=1))
    project = with_pages(project, page(stun, runs="once_a_round"))
    start = parties_alone(project)
    battle = FIGHT.line_up(ScriptContext(Transaction(project, start), 0, NOWHERE))
    battle = Simulation(project, start).fight(replace(battle, least_hp=(500, 900), futile_turns=195))
    assert (battle.outcome, battle.is_futile, battle.round) == ("fled", True, 6)


def armed(project):
    sword = project.items["sword"].evolve(bonus=Statistics(attack=50))
    return with_ada(project.put(sword), equipment=("sword",), statistics=Statistics(attack=3, agility=99))


@slow
def test_a_status_effect_that_seals_a_slot_puts_what_was_there_in_the_bag():
    disarm = HEX.evolve(traits=(trait("seals_slot", slot="weapon"),), outlasts_battle=False)
    project = armed(lair()).put(disarm, also("inflict", status="hex"))
    project = project.put(BOSS.evolve(maximum_hp=1, moves=(EnemyMove(ability="skill"),)))
    game = Fought(project).give("Defend")
    assert (game.battle.fighters[ADA].statistics.attack, game.battle.items["sword"]) == (3, 1)
    game.state = load_state(dump_state(game.state))
    party = game.give("Attack").party
    assert (game.battle, party.members[0].equipment, party.items["sword"]) == (None, (), 1)
    party = Game(with_script(project, ChangeStatus(status="hex"))).act().party
    assert (party.members[0].equipment, party.items["sword"]) == ((), 1)


@slow
def test_a_second_weapon_goes_in_the_bag_when_its_status_effect_ends():
    project = armed(lair()).put(HEX.evolve(traits=(trait("two_weapons"),)))
    script = ChangeStatus(status="hex"), ChangeEquipment(who="ada", item="sword")
    assert Game(with_script(project, *script)).act().party.members[0].equipment == ("sword", "sword")
    party = Game(with_script(project, *script, FullHeal())).act().party
    assert (party.members[0].equipment, party.items["sword"]) == (("sword",), 1)


@slow
def test_what_an_edit_takes_off_in_a_battle_is_in_the_bag_after_it():
    game = Live(armed(lair()).put(BOSS.evolve(maximum_hp=1))).act()
    game.until(lambda: game.seat.menus)
    game.edit(game.project.characters["ada"].evolve(traits=(trait("seals_slot", slot="weapon"),)))
    game.choose("Attack")
    while game.seat.busy:
        game.wait(action=True)
    assert (game.party.members[0].equipment, game.party.items["sword"]) == ((), 1)


@pytest.mark.parametrize(("kept_for", "open_to"), [(None, ["boots"]), ("boots", ["ring"])])
def test_a_slot_that_is_kept_for_a_type_is_sealed_apart(kept_for, open_to):
    slots = EquipmentSlot(takes="accessory"), EquipmentSlot(takes="accessory", only="boots")
    ring = Item(id="ring", name="Ring", role="accessory")
    boots = ring.evolve(id="boots_item", name="Boots", equipment_type="boots")
    own = (trait("seals_slot", slot="accessory", slot_type=kept_for),)
    project = arena(EquipmentType(id="boots", name="Boots"), ring, boots, ada=own).with_settings(slots=slots)
    ada = project.characters["ada"]
    assert [each.name.lower() for each in (ring, boots) if slots_for(project, ada, each)] == open_to


@slow
@pytest.mark.parametrize("orders", [1, 3])
def test_a_replay_lets_gauges_run_for_as_long_as_the_player_did(orders):
    project = lair("gauges", agility=30).with_settings(gauges_wait=False, attack_formula="40")
    project = with_ada(
        project.put(project.enemies["boss"].evolve(maximum_hp=100)), statistics={"agility": 30}
    )
    game = Live(project).act()
    for _ in range(orders):
        game.until(lambda: game.seat.menus)
        game.wait(150)
        game.until(lambda: game.seat.menus)
        game.choose("Attack")
    while game.seat.busy:
        game.wait(action=not game.seat.menus)
    result = replay(project, game.recording())
    assert result.passed and game.seat.battles_fought == {"won" if orders == 3 else "lost": 1}
    assert result.run.state.party().members == game.party.members
