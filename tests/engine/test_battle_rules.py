"""Extra actions, surprises, escapes and the rarer traits. The figures are worked out by hand."""

import pytest

from engine.commands.battle_conditions import FighterIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter
from engine.commands.members import ChangeEquipment, ChangeHp, ChangeMp, ChangeStatus, FullHeal
from engine.commands.switches import SetVariable
from engine.model.ability_types import AbilityType
from engine.model.battle_rules import BattleRules
from engine.model.characters import Growth
from engine.model.enemies import EnemyMove
from engine.model.equipment import EquipmentType
from engine.model.geometry import OrderedPair
from engine.model.items import Element, Item, Statistics, StatusEffect
from engine.model.troops import Squad, Troop
from engine.rules.battle.actions import effect_of
from engine.session.battles import simulate
from engine.session.replay.replayer import replay
from engine.state.battle import Buff, Order
from engine.state.members import joined, with_experience
from engine.storage.states import dump_state, load_state
from tests import scripted_battles as scripted
from tests.engine.test_traits import ADA, ATTACK, BO, DEFEND, FOE, OTHER, SKILL, TP, Bout, arena, skill, trait
from tests.kingdom import kingdom, with_party
from tests.scripted_battles import BOSS, FIGHT, ORDERS, Fought, page
from tests.worlds import Game, Live, event

slow = pytest.mark.slow
PAIR = ("ada", "bo")
AGAIN = trait("extra_action", share=100)
HEX = StatusEffect(id="hex", name="Hex", turns=0)
DEATH = StatusEffect(id="death", name="Death", fells=True)
MAGIC = AbilityType(id="magic", name="Magic")
RUN = skill(aim="self", does="nothing", also=({"does": "escape"},))


def also(does, aim="one_foe", **fields):
    return skill(aim=aim, does="nothing", also=({"does": does, **fields},))


def lair(order="at_once", ada=(), boss=(), agility=1, members=("ada",), **rules):
    project = scripted.arena(order=order, members=members)
    foe = BOSS.evolve(maximum_hp=900, traits=boss, statistics=Statistics(agility=agility))
    hero = project.characters["ada"].evolve(traits=ada, maximum_hp=500)
    return project.put(foe, hero).with_settings(battle_rules=BattleRules(**rules))


def with_script(project, *script):
    return project.put(
        project.maps[project.settings.start.map].evolve(events=(event((0, 0), "action", *script),))
    )


def attacks(game):
    return [line.split()[0] for line in game.lines if line.endswith("attacks!")]


def ailments(bout, who):
    return [each.status for each in bout.battle.fighters[who].ailments]


@slow
@pytest.mark.parametrize("order", ORDERS)
def test_extra_actions_are_one_turn(order):
    game = Fought(lair(order, ada=(AGAIN, AGAIN), boss=(AGAIN,), agility=4)).give("Defend").give("Attack")
    assert game.battle.fighters[ADA].turns == 0
    game.give("Attack")
    assert game.battle.fighters[ADA].turns == 1 and attacks(game).count("Ada") == 2
    assert attacks(game).count("Boss") == 2 * game.battle.fighters[1].turns


@slow
@pytest.mark.parametrize("order", ORDERS)
def test_the_surprised_side_waits(order):
    ambushed = Fought(with_script(lair(order), FIGHT.evolve(opening="ambush"))).on()
    assert ambushed.lines[:3] == ["Boss appears!", "The party is ambushed!", "Boss attacks!"]
    first = Fought(with_script(lair(order, agility=999), FIGHT.evolve(opening="first_strike"))).give("Flee")
    assert first.lines == ["Boss appears!", "The party strikes first!", "The party gets away."]


@slow
@pytest.mark.parametrize(
    ("agility", "traits", "opening"),
    [
        (1, (trait("first_strikes", rate=400),), "first_strike"),
        (999, (trait("ambushes", rate=400),), "ambush"),
        (999, (trait("ambushes", rate=0), trait("first_strikes", rate=400)), "even"),
    ],
)
def test_traits_multiply_the_chance_of_a_surprise(agility, traits, opening):
    project = lair(ada=traits, agility=agility, surprise_by_quicker=25)
    assert Fought(with_script(project, FIGHT.evolve(opening="by_chance"))).on().battle.opening == opening


@slow
def test_an_enemy_that_runs_away_leaves_nothing():
    project = lair().put(RUN, BOSS.evolve(moves=(EnemyMove(ability="skill"),)))
    game = Fought(project)
    gold = game.party.gold
    game.give("Defend")
    assert "Boss runs away." in game.lines and game.lines[-1] == "won" and game.party.gold == gold


@slow
@pytest.mark.parametrize("can_flee", [True, False])
def test_a_party_escapes_unharmed_only_where_it_may_flee(can_flee):
    project = lair().put(RUN)
    project = project.put(project.characters["ada"].evolve(abilities=("skill",)))
    game = Fought(with_script(project, FIGHT.evolve(can_flee=can_flee))).give("Abilities", "Skill")
    assert (game.battle is None) == can_flee and game.party.members[0].current_hp == 500
    assert dict(game.seat.battles_fought) == ({"fled": 1} if can_flee else {})


def test_nothing_raises_one_who_has_escaped():
    bout = Bout(arena(skill(aim="all_fallen", does="heal_hp"))).set(BO, hp=0, escaped_with=70)
    assert bout.do(SKILL).of("hp")[BO] == 0


@slow
def test_types_are_orders_of_their_own_that_traits_grant_and_seal():
    def menu(*traits):
        project = lair(ada=traits).put(
            MAGIC.evolve(needs_granting=True), skill().evolve(ability_type="magic")
        )
        game = Fought(project.put(project.characters["ada"].evolve(abilities=("skill",), lessons=()))).on()
        return game.menu[1], game.give("Magic").menu if "Magic" in game.menu else None

    granted, sealed = (trait(f"{does}_ability_type", ability_type="magic") for does in ("grants", "seals"))
    assert menu() == ("(Items)", None)
    assert menu(granted) == ("Magic", ["Skill"])
    assert menu(granted, sealed) == ("Magic", ["(Skill)"])


def test_an_ability_needs_its_type_of_weapon():
    blade = Item(id="blade", name="Blade", role="weapon", equipment_type="blades")
    project = arena(EquipmentType(id="blades", name="Blades"), blade, skill().evolve(needs=("blades",)))
    armed = project.put(project.characters["ada"].evolve(equipment=("blade",)))
    assert [bool(effect_of(each, Bout(each).battle, SKILL)) for each in (project, armed)] == [False, True]


def test_an_item_heals_at_its_users_rate_and_may_be_kept():
    salve = Item(id="salve", name="Salve", used_up=False, effect={"formula": "5 + 5"})
    project = with_party(arena(salve, ada=(trait("item_healing", rate=250),)), items=({"item": "salve"},))
    bout = Bout(project).set(BO, hp=1).do(Order("item", "salve", BO))
    assert bout.of("hp")[BO] == 26 and bout.battle.items == {"salve": 1}


@pytest.mark.parametrize(("rate", "expected"), [(0, []), (100, ["hex"])])
def test_a_reflected_status_goes_by_the_rate_of_the_one_it_lands_on(rate, expected):
    curse = skill(does="nothing", nature="magical", inflicts="hex")
    own = trait("status_rate", status="hex", rate=rate)
    assert (
        ailments(Bout(arena(HEX, curse, ada=(own,), foe=(trait("reflect", share=100),))).do(SKILL), ADA)
        == expected
    )


def test_a_reflected_drain_feeds_the_reflector():
    bout = Bout(arena(skill(nature="magical", drain=100), foe=(trait("reflect", share=100),))).set(FOE, hp=50)
    assert bout.do(SKILL).of("hp") == [80, 100, 70, 100]


def test_falling_as_a_status_effect():
    doom, life = also("inflict", status="death"), also("cure", "fallen_ally", status="death")
    assert Bout(arena(DEATH, doom)).do(SKILL).of("hp")[FOE] == 0
    assert Bout(arena(DEATH, doom, foe=(trait("immune", status="death"),))).do(SKILL).of("hp")[FOE] == 100
    assert Bout(arena(DEATH, life)).set(BO, hp=0).do(SKILL).of("hp")[BO] == 1
    assert Bout(arena(skill(formula="500"), foe=(trait("cannot_fall"),))).do(SKILL).of("hp")[FOE] == 1


def test_a_status_ends_those_that_it_keeps_off_in_their_own_words():
    stun = StatusEffect(id="stun", name="Stun", prevents="acting", when_it_begins="{name} reels!")
    both = skill(does="nothing", inflicts="hex", also=({"status": "stun"}, {"status": "hex"}))
    hexed = HEX.evolve(ends_when_restricted=True, when_it_ends="{thing} lifts.")
    bout = Bout(arena(stun, hexed, both.evolve(announcement="{name} hums."))).do(SKILL)
    assert ailments(bout, FOE) == ["stun"]
    assert bout.told == ["Ada hums.", "Imp A is affected by Hex.", "Imp A reels!", "Hex lifts."]


def test_buffs_are_ended_and_resisted_figure_by_figure():
    buffs = Buff("attack", 2, 5), Buff("defence", 1, 5), Buff("magic", -1, 5)
    assert (
        Bout(arena(also("end_strengthening"))).set(FOE, buffs=buffs).do(SKILL).battle.fighters[FOE].buffs
        == buffs[1:]
    )
    assert (
        Bout(arena(also("end_weakening"))).set(FOE, buffs=buffs).do(SKILL).battle.fighters[FOE].buffs == buffs
    )
    firm = (trait("weakening_rate", figure="magic", rate=0),)
    for figure, count in ("magic", 0), ("attack", 1):
        assert (
            len(Bout(arena(also("weaken", figure=figure), foe=firm)).do(SKILL).battle.fighters[FOE].buffs)
            == count
        )


def test_an_ability_can_stand_in_for_the_attack_and_take_its_best_element():
    elements = [Element(id=key, name=key) for key in ("hot", "cold")]
    own = [trait("attack_element", element=each.id) for each in elements]
    own += [trait("attacks_with", ability="skill"), trait("extra_attacks")]
    soft = (trait("element_rate", element="hot", rate=150),)
    bout = Bout(arena(*elements, skill(weapon_element=True), ada=tuple(own), foe=soft))
    assert bout.do(ATTACK).of("hp")[FOE] == 40


def test_defending_can_do_more_and_a_sealed_attack_leaves_only_that():
    rest = skill(aim="self", does="heal_hp")
    bout = Bout(arena(rest, ada=(trait("defends_with", ability="skill"),), foe=(trait("seals_attack"),)))
    assert bout.set(ADA, hp=5).do(DEFEND).of("hp")[ADA] == 25 and bout.order_of(FOE) == DEFEND


@pytest.mark.parametrize(
    ("effect", "hp"),
    [
        ({"aim": "everyone"}, [30, 0, 80, 80]),
        ({"aim": "allies_even_fallen", "does": "heal_hp"}, [70, 20, 100, 100]),
    ],
)
def test_wider_aims(effect, hp):
    assert Bout(arena(skill(**effect))).set(ADA, hp=50).set(BO, hp=0).do(SKILL).of("hp") == hp


def test_a_weight_gap_passes_over_light_moves():
    project = arena(moves=(EnemyMove(weight=5), EnemyMove(ability="skill", weight=2)))
    project = project.put(project.enemies["imp"].evolve(weight_gap=3))
    assert {Bout(project, seed).order_of(OTHER).action for seed in range(20)} == {"attack"}


def test_poison_may_leave_one_hp_and_a_formula_decides_flight():
    project = arena(ada=(trait("hp_regeneration", share=-100),))
    bout = Bout(project.with_settings(battle_rules=BattleRules(poison_can_kill=False)))
    assert bout.do(DEFEND).of("hp")[ADA] == 1
    for formula, outcome in ("(a.agility = 250) * 100", "fled"), ("0", None):
        bout = Bout(arena().with_settings(battle_rules=BattleRules(flight_chance=formula)))
        assert bout.do(Order("flee")).battle.outcome == outcome


@slow
def test_those_beyond_the_fighting_members_wait_and_get_their_share():
    project = lair(members=PAIR, most_fighters=1, waiting_share=50).put(
        BOSS.evolve(maximum_hp=1, experience=8)
    )
    game = Fought(project).on()
    before = [each.experience for each in game.party.members]
    assert [each.name for each in game.battle.fighters] == ["Ada", "Boss"]
    assert [
        each.experience - was for each, was in zip(game.give("Attack").party.members, before, strict=True)
    ] == [8, 4]


def test_experience_goes_by_its_steps_up_to_the_highest_level():
    project = arena()
    ada = project.characters["ada"].evolve(growth=Growth(experience_steps=(5, 20)), highest_level=4)
    project = project.put(ada)
    levels = [with_experience(project, joined(project, ada), n).level for n in (4, 5, 24, 25, 44, 45, 999)]
    assert levels == [1, 2, 2, 3, 3, 4, 4]


@slow
@pytest.mark.parametrize(
    ("script", "points"),
    [
        ((ChangeHp(amount=300), ChangeHp(amount=-50), ChangeMp(amount=99)), (750, 20)),
        ((ChangeHp(amount=9999), ChangeHp(amount=-700), ChangeMp(amount=99), ChangeMp(amount=-15)), (300, 5)),
    ],
)
def test_commands_in_battle_count_from_the_raised_maximum(script, points):
    giant = HEX.evolve(traits=tuple(trait("statistic", figure=key, rate=200) for key in ("max_hp", "max_mp")))
    project = scripted.arena(page(ChangeStatus(status="hex"), *script)).put(giant)
    project = project.put(project.characters["ada"].evolve(maximum_hp=500, maximum_mp=10, level=1))
    ada = Fought(project).on().battle.fighters[ADA]
    assert (ada.hp, ada.mp) == points


@slow
def test_a_full_heal_in_battle_fills_a_strengthened_maximum():
    grow = also("strengthen", "self", figure="max_hp")
    project = scripted.arena(page(FullHeal(), runs="whenever")).put(grow, BOSS.evolve(maximum_hp=900))
    project = project.put(project.characters["ada"].evolve(maximum_hp=400, level=1, abilities=("skill",)))
    assert Fought(project).give("Abilities", "Skill").battle.fighters[ADA].hp == 500


@slow
def test_an_enemy_that_is_brought_in_starts_with_its_resources():
    project = scripted.arena(page(BringIn())).put(TP.evolve(usual=99_999, starts_with="a_little"))
    held = [each.resources["tp"] for each in Fought(project).on().battle.fighters]
    assert len(held) == 4 and all(0 < amount < 25_000 for amount in held)


def hurried():
    return lair("gauges", members=PAIR, agility=5).with_settings(gauges_wait=False)


@slow
def test_enemies_act_while_the_player_chooses_and_the_menu_comes_back():
    game = Fought(hurried()).on()
    chooser, turns = game.battle.actor.record, game.battle.fighters[2].turns
    game.give("Abilities")
    menus = game.seat.menus
    for _ in range(600):
        game.wait()
        if game.battle.set_aside and game.battle.beats:
            game.state = load_state(dump_state(game.state))
            game.on()
    assert game.battle.fighters[2].turns >= turns + 3 and game.battle.round > 3
    assert (game.on().seat.menus, game.battle.actor.record, game.faults) == (menus, chooser, [])
    calm = Fought(hurried().with_settings(gauges_wait=True)).on()
    assert calm.battle == calm.wait(300).battle


@slow
def test_simulate_plays_all_of_it():
    project = lair("all_orders_first", ada=(AGAIN,), boss=(AGAIN,)).put(BOSS.evolve(traits=(AGAIN,)))
    assert {each.outcome for each in simulate(project, "boss", 5)} == {"won"}


def run(*script, members=PAIR, records=(), **settings):
    project = kingdom("@.", events=(event((0, 0), "action", *script),)).put(*records)
    project = project.put(*(project.characters[key].evolve(number=n) for n, key in enumerate(PAIR, 1)))
    game = Game(with_party(project, members=members, items=()).with_settings(**settings)).act().wait(3)
    assert game.faults == []
    return game.party


def test_a_variable_names_a_member_by_number():
    hurt = ChangeHp(amount=-5, numbered="{variable:count}")
    party = run(SetVariable(variable="count", number=2), hurt, SetVariable(variable="count", number=7), hurt)
    assert [each.maximum_hp - each.current_hp for each in party.members] == [0, 5]


def test_the_ground_hurts_by_each_members_rate_and_a_status_fells():
    boots = HEX.evolve(traits=(trait("ground_damage", rate=30),))
    script = ChangeStatus(status="hex", who="bo"), ChangeHp(amount=-10, from_the_ground=True)
    assert [each.maximum_hp - each.current_hp for each in run(*script, records=(boots,)).members] == [10, 3]
    falls = ChangeStatus(status="death", who="bo")
    assert run(falls, records=(DEATH,)).members[1].current_hp == 0
    assert run(falls, falls.evolve(change="cure"), records=(DEATH,)).members[1].current_hp == 1


def test_a_place_on_the_screen_follows_its_enemy():
    troop = Troop(id="t", name="T", enemies=(Squad(enemy="bat", count=2), Squad(enemy="imp")))
    here = OrderedPair(10, 20)
    bats, imp = troop.with_feet_at(2, here).enemies
    assert troop.evolve(enemies=(imp, bats)).feet == (here, None, None)
    assert troop.evolve(enemies=(bats.evolve(count=3), imp)).feet == (None, None, None, here)
    assert troop.with_feet_at(2, here).in_a_row() == troop


def test_a_sealed_slot_is_emptied_into_the_bag_also_for_one_who_is_away():
    axe = Item(id="axe", name="Axe", role="weapon", traits=(trait("seals_slot", slot="shield"),))
    targe = Item(id="targe", name="Targe", role="shield")
    script = [ChangeEquipment(who="bo", item=key) for key in ("targe", "axe")]
    party = run(*script, members=("ada",), records=(axe, targe), absent_members_change=True)
    assert "axe" in party.reserve[0].equipment and "targe" not in party.reserve[0].equipment
    assert party.items["targe"] == 1


@slow
@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("enemy(1).max_hp - enemy(1).hp", 20),
        ("enemy(1).agility", 75),
        ("enemy(1).{statistic:tp}", 30 + 1),
        ("enemy(2).max_hp + enemy(9).number", 0),
        ("last_user.number * 100 + last_target.number * 10 + last_target.is_enemy", 711),
        ("{ability:skill}.was_just_used * 10 + {item:potion}.was_just_used", 10),
    ],
)
def test_a_script_reads_and_changes_the_fighters(formula, value):
    gives = ChangeFighter(fighter=Fighters(number=1), change="resource", resource="tp", amount=30)
    reads = page(
        gives, SetVariable(variable="count", value="formula", formula=formula), condition=FighterIs(hp=98)
    )
    project = scripted.arena(reads).put(TP, skill(also=({"does": "weaken", "figure": "agility"},)))
    boss = BOSS.evolve(maximum_hp=900, statistics=Statistics(agility=100))
    project = project.put(
        boss, project.characters["ada"].evolve(abilities=("skill",), number=7, maximum_hp=500)
    )
    game = Fought(project.put(TP.evolve(gain_when_acting=0))).give("Abilities", "Skill")
    assert (game.count, game.faults) == (value, [])


@slow
def test_a_command_names_a_member_by_their_place():
    hurts = ChangeFighter(fighter=Fighters(who="member", place=2), amount=-3)
    fighters = Fought(scripted.arena(page(hurts), members=PAIR)).on().battle.fighters
    assert [each.max_hp - each.hp for each in fighters] == [0, 3, 0]


@slow
def test_a_replay_finds_an_ability_under_its_type_and_is_not_hurried():
    project = hurried().put(MAGIC, skill(formula="500").evolve(ability_type="magic"))
    project = with_party(project, members=("ada",)).put(
        project.characters["ada"].evolve(abilities=("skill",))
    )
    game = Live(project).act()
    for _ in range(2):
        game.choose("Magic").choose("Skill")
    while game.seat.busy:
        game.wait(action=True)
    result = replay(project, game.recording())
    assert result.passed and dict(result.run.state.seats[0].battles_fought) == {"won": 1}
