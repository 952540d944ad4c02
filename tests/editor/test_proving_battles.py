"""Games whose verdict turns on how a battle can end. Each is known by construction."""

import pytest

from editor.analysis.prover.proof import prove
from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battles import BringIn, EndBattle, Transform
from engine.commands.conditions import HasGold, HasItem, SwitchIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.growth import ChangeLevel, ChangeStatistic
from engine.commands.members import ChangeAbilities, ChangeHp, ChangeMembers, FullHeal
from engine.commands.party import ChangeItems, Transfer
from engine.commands.scenes import Fight, Shop
from engine.commands.switches import SetSwitch
from engine.commands.timers import StartTimer
from engine.model.actors import Marker
from engine.model.battle_rules import BattleRules
from engine.model.characters import Character
from engine.model.enemies import Drop, Encounter, EncounterTable, Enemy
from engine.model.items import Ability, Effect, Item
from engine.model.maps import EncounterZone
from engine.model.recordings import Combat
from engine.model.scripts import SpecialEvent
from engine.model.traits import Trait
from engine.model.troops import Squad, Troop
from engine.session.replay.replayer import replay
from tests.kingdom import with_party
from tests.quests import chest, once, quest
from tests.scripted_battles import page
from tests.worlds import event, npc

pytestmark = pytest.mark.slow
FINE, SOFTLOCK, HOPELESS = "finishable", "softlock", "unfinishable"
LEVER, PULL, END = SwitchIs(switch="lever"), SetSwitch(switch="lever"), Ending()
LEDGE = ("......", "@.....", "###v##", "......", "......")  # the way down cannot be climbed
CASES = []


def case(verdict):
    def register(build):
        CASES.append(pytest.param(build, verdict, id=build.__name__))
        return build

    return register


def foe(key, hp, attack, defence=0, agility=0, pages=(), hidden=(), **fields):
    """With a troop of its own. Ada has 20 HP, attack 6, defence 4 and agility 5."""
    figures = {"attack": attack, "defence": defence, "agility": agility}
    enemy = Enemy(
        id=key, name=key, maximum_hp=hp, statistics=figures, **({"experience": 0, "gold": 0} | fields)
    )
    squads = [Squad(enemy=each) for each in hidden]
    return enemy, Troop(id=key, name=key, enemies=(Squad(enemy=key),), hidden=squads, pages=pages)


RAT, TITAN = foe("rat", 5, 1), foe("titan", 9999, 999, 999, 999)
KNIGHT = foe("knight", 60, 6, agility=9)  # Ada falls at its third blow, and needs five
BOMB = Item(id="bomb", name="Bomb", effect=Effect(aim="one_foe", does="damage", formula="99"))
BLADE = Item(id="blade", name="Blade", role="weapon", price=40, bonus={"attack": 30})


def land(*things, rows=("......", "@....."), records=(), meets=None, steps=8, **party):
    zones = (EncounterZone(table="wild"),) if meets else ()
    project = quest(*rows, things=things, encounters=zones).put(BOMB, BLADE, *RAT, *TITAN, *KNIGHT, *records)
    table = EncounterTable(id="wild", name="Wild", steps=steps, troops=(Encounter(troop=meets or "rat"),))
    project = project.put(table, project.characters["ada"].evolve(abilities=(), lessons=()))
    return with_party(project, **({"members": ("ada",)} | party))


def person(x, *script, y=0):
    return npc((x, y), name=f"person-{x}-{y}", script=script)


def boss(troop, *won, **fields):
    return Fight(troop=troop, won=won, **({"can_flee": False} | fields))


def goal(condition, x=5):
    return person(x, If(condition=condition, then=(END,)))


@case(HOPELESS)
def unbeatable_boss():
    return land(person(1, boss("titan", END)))


@case(HOPELESS)
def boss_that_is_only_a_little_too_strong():
    return land(person(1, boss("knight", END)))


def mirror(formula, hp=5):
    """It strikes first."""
    blow = Ability(
        id="glare", name="Glare", cost=0, effect=Effect(aim="one_foe", does="damage", formula=formula)
    )
    return blow, *foe("mirror", hp, 1, agility=999, moves=({"ability": "glare"},))


@case(SOFTLOCK)
def boss_whose_blows_grow_with_the_level():
    tome = once((0, 0), "tome", ChangeLevel(amount=5))
    return land(tome, person(1, boss("mirror", END)), records=mirror("(b.level - 1) * 500"))


@case(SOFTLOCK)
def boss_who_spares_only_the_wounded():
    thorn, spring = once((0, 0), "thorn", ChangeHp(amount=-15)), person(3, FullHeal())
    return land(thorn, spring, person(1, boss("mirror", END)), records=mirror("max(0, b.hp - 10) * 99"))


@case(SOFTLOCK)
def duel_that_can_no_longer_be_lost():
    seed = once((0, 0), "seed", ChangeStatistic(figure="defence", amount=900))
    duel = person(1, Fight(troop="mirror", can_lose=True, lost=(END,)))
    return land(seed, duel, records=mirror("max(0, 600 - b.defence)"))


@case(FINE)
def boss_after_grinding_that_hurts_beside_a_spring():
    wolf = foe("wolf", 15, 4, agility=9, experience=5)
    return land(person(1, boss("knight", END)), person(3, FullHeal()), meets="wolf", records=wolf)


@case(HOPELESS)
def unbeatable_boss_with_gauges():
    return unbeatable_boss().with_settings(battle_order="gauges")


@case(HOPELESS)
def unbeatable_boss_on_the_only_way():
    return land(event((1, 0), "enter", boss("titan")), event((2, 0), "enter", END, name="end"), rows=("@..",))


@case(HOPELESS)
def unbeatable_boss_whatever_is_ground_and_bought():
    shop = person(2, Shop(goods=("blade", "potion")))
    return land(
        person(1, boss("titan", END)), shop, meets="rat", records=foe("rat", 5, 1, experience=5, gold=5)
    )


@case(FINE)
def battle_meant_to_be_lost():
    return land(person(1, boss("titan", can_lose=True, lost=(END,))))


@case(SOFTLOCK)
def battle_meant_to_be_lost_that_can_be_won():
    return land(once((1, 0), "rival", boss("rat", can_lose=True, lost=(END,))))


@case(HOPELESS)
def battle_meant_to_be_lost_that_cannot_be():
    project = land(person(1, boss("rat", can_lose=True, lost=(END,))))
    return project.put(project.characters["ada"].evolve(traits=(Trait(sort="cannot_fall"),)))


@case(SOFTLOCK)
def fleeing_from_the_holder_of_the_key():
    return land(
        once((1, 0), "thief", boss("rat", ChangeItems(item="key"), can_flee=True)), goal(HasItem(item="key"))
    )


@case(FINE)
def holder_of_the_key_who_stays():
    return land(person(1, boss("rat", PULL, can_flee=True)), goal(LEVER))


@case(FINE)
def fight_that_can_only_be_fled():
    return land(person(1, boss("wall", can_flee=True, fled=(END,))), records=foe("wall", 9999, 999, 999))


@case(HOPELESS)
def fight_that_is_over_before_anyone_can_flee():
    return land(person(1, boss("titan", can_flee=True, fled=(END,))))


@case(FINE)
def boss_that_takes_the_sword():
    return land(chest((0, 0), "blade"), person(1, boss("knight", END)))


@case(SOFTLOCK)
def sword_left_above_the_ledge():
    return land(chest((0, 0), "blade"), person(1, boss("knight", END), y=4), rows=LEDGE)


@case(SOFTLOCK)
def sword_that_can_be_sold():
    return land(chest((0, 0), "blade"), person(2, Shop(goods=())), person(1, boss("knight", END)))


@case(FINE)
def sword_that_can_be_bought():
    return land(person(2, Shop(goods=("blade",), buys=False)), person(1, boss("knight", END)), gold=40)


@case(HOPELESS)
def sword_that_is_too_dear():
    return land(person(2, Shop(goods=("blade",))), person(1, boss("knight", END)), gold=39)


@case(HOPELESS)
def sword_that_is_for_someone_else():
    blade = BLADE.evolve(worn_by=("bo",))
    return land(chest((0, 0), "blade"), person(1, boss("knight", END)), records=[blade])


@case(FINE)
def boss_that_takes_the_bomb():
    return land(chest((0, 0), "bomb"), person(1, boss("knight", END)))


@case(SOFTLOCK)
def bomb_that_can_be_wasted():
    return land(
        chest((0, 0), "bomb"), person(1, boss("knight", END)), once((2, 0), "pest", boss("rat", FullHeal()))
    )


@case(SOFTLOCK)
def quest_item_that_can_be_thrown():
    return land(chest((0, 0), "bomb"), goal(HasItem(item="bomb")), meets="rat")


@case(FINE)
def boss_that_takes_a_friend():
    bo = Character(id="bo", name="Bo", statistics={"attack": 40, "agility": 20})
    return land(person(0, ChangeMembers(who="bo")), person(1, boss("knight", END)), records=[bo])


@case(FINE)
def boss_that_takes_a_spell():
    bolt = Ability(id="bolt", name="Bolt", cost=0, effect=BOMB.effect)
    return land(person(0, ChangeAbilities(ability="bolt")), person(1, boss("knight", END)), records=[bolt])


@case(SOFTLOCK)
def mp_for_the_boss_that_can_be_spent_on_the_way():
    records = (
        Ability(id="bolt", name="Bolt", cost=5, effect=BOMB.effect),
        Ability(id="light", name="Light", cost=4, effect=Effect(does="nothing", event="glow")),
        SpecialEvent(id="glow", name="Glow", trigger="called", script=(Say(text="It glows."),)),
    )
    project = land(person(1, boss("knight", END)), records=records)
    return project.put(project.characters["ada"].evolve(abilities=("bolt", "light")))


@case(SOFTLOCK)
def last_one_standing_who_has_to_leave():
    farewell = once((2, 0), "farewell", ChangeMembers(who="ada", change="leaves"), PULL)
    return land(person(1, boss("rat")), farewell, goal(LEVER), members=("ada", "bo"))


@case(FINE)
def boss_that_takes_a_blessing():
    return land(once((0, 0), "shrine", ChangeStatistic(amount=30)), person(1, boss("knight", END)))


@case(FINE)
def boss_that_takes_grinding():
    return land(person(1, boss("knight", END)), meets="rat", records=foe("rat", 5, 1, experience=3))


@case(FINE)
def grinding_with_a_partner():
    return land(
        person(0, boss("rat")), person(1, boss("knight", END)), records=foe("rat", 5, 1, experience=3)
    )


@case(SOFTLOCK)
def grinding_left_above_the_ledge():
    things = person(0, boss("rat", FullHeal())), person(1, boss("knight", END), y=4)
    return land(*things, rows=LEDGE, records=foe("rat", 5, 1, experience=3))


@case(HOPELESS)
def too_little_experience():
    things = once((0, 0), "pest", boss("rat")), person(1, boss("knight", END))
    return land(*things, records=foe("rat", 5, 1, experience=12))


@case(FINE)
def just_enough_experience():
    things = once((0, 0), "pest", boss("rat", FullHeal())), person(1, boss("knight", END))
    return land(*things, records=foe("rat", 5, 1, experience=900))


@case(FINE)
def gate_that_asks_for_a_level():
    asked = FormulaHolds(formula="{character:ada}.level >= 4")
    return land(goal(asked), meets="rat", records=foe("rat", 5, 1, experience=3))


WOLF = foe("wolf", 20, 6, agility=9)  # it takes two blows, and gives two of 8


@case(HOPELESS)
def two_battles_in_a_row():
    return land(person(1, boss("wolf"), boss("wolf"), END), records=WOLF)


@case(FINE)
def two_battles_with_a_rest_between():
    return land(person(1, boss("wolf"), FullHeal(), boss("wolf"), END), records=WOLF)


@case(SOFTLOCK)
def wounds_that_nothing_heals():
    return land(person(1, boss("wolf", END, can_flee=True)), records=WOLF)


@case(FINE)
def wounds_that_a_spring_heals():
    return land(person(0, FullHeal()), person(1, boss("wolf", END, can_flee=True)), records=WOLF)


@case(FINE)
def toll_that_battles_pay_for():
    return land(goal(HasGold(at_least=50)), meets="rat", records=foe("rat", 5, 1, gold=5))


@case(HOPELESS)
def toll_that_only_an_unbeatable_enemy_would_pay_for():
    return land(goal(HasGold(at_least=50)), meets="titan", records=foe("titan", 9999, 999, 999, 999, gold=99))


@case(SOFTLOCK)
def charm_that_doubles_the_gold_if_it_is_worn():
    charm = Item(id="charm", name="Charm", role="accessory", price=0, traits=(Trait(sort="gold", rate=200),))
    things = chest((0, 0), "charm"), once((1, 0), "pest", boss("rat")), goal(HasGold(at_least=10))
    return land(*things, records=[charm, *foe("rat", 5, 1, gold=5)])


CORRIDOR = {"rows": ("@......",)}
FAR_END = event((6, 0), "enter", END)


@case(FINE)
def deadly_encounters_that_luck_avoids():
    return land(FAR_END, meets="titan", **CORRIDOR)


@case(HOPELESS)
def deadly_encounters_at_every_step():
    return land(FAR_END, meets="titan", steps=1, **CORRIDOR)


@case(FINE)
def unwinnable_encounters_that_can_be_fled():
    return land(FAR_END, meets="wall", steps=1, records=foe("wall", 9999, 999, 999), **CORRIDOR)


@case(HOPELESS)
def unwinnable_encounters_that_cannot_be_fled():
    project = land(FAR_END, meets="wall", steps=2, records=foe("wall", 9999, 999, 999), **CORRIDOR)
    return project.with_settings(battle_rules=BattleRules(flight_chance="0", flight_gain=0))


def against_the_timer(seconds):
    start = once((0, 0), "bell", PULL, StartTimer(time=seconds, event="late"))
    duel = person(1, If(condition=LEVER, then=(boss("rat", SetSwitch(switch="bell")),)))
    late = SpecialEvent(id="late", name="Late", trigger="called", script=(GameOver(),))
    return land(start, duel, goal(SwitchIs(switch="bell"), x=2), records=[late])


def test_a_player_may_sit_a_timer_out_in_a_battle():
    in_time = If(condition=FormulaHolds(formula="timer > 0"), then=(END,))
    assert prove(land(once((0, 0), "trial", StartTimer(time=60), boss("rat"), in_time))).verdict == SOFTLOCK


def test_a_battle_takes_time_from_a_timer():
    assert prove(against_the_timer(28), softlocks=False).verdict == FINE
    assert "how long the battle with “rat” takes" in prove(against_the_timer(2), softlocks=False).summary


def scripted(*pages, hp=30, attack=1, needs=LEVER, fight=None, records=(), **fields):
    ogre = foe("giant", hp, attack, pages=pages, **fields)
    return land(once((1, 0), "guard", fight or boss("giant")), goal(needs), records=[*ogre, *records])


@case(FINE)
def switch_set_as_the_battle_opens():
    return scripted(page(Say(text="Ha"), PULL))


@case(FINE)
def switch_set_at_half_hp():
    return scripted(page(PULL, condition=FighterIs()))


@case(SOFTLOCK)
def switch_set_in_a_round_that_need_not_come():
    return scripted(page(PULL, condition=RoundIs(round=5)))


@case(HOPELESS)
def switch_set_in_a_round_that_nobody_lives_to_see():
    return scripted(page(PULL, condition=RoundIs(round=9)), attack=6)


@case(FINE)
def ending_within_a_battle():
    return scripted(page(END, moment="victory"))


@case(FINE)
def hopeless_battle_that_its_script_calls_off():
    return scripted(
        page(EndBattle(), condition=RoundIs(round=3)), hp=9999, fight=boss("giant"), needs=HasGold(at_least=0)
    )


@case(HOPELESS)
def battle_that_is_always_called_off():
    return scripted(page(EndBattle(), condition=RoundIs(round=2)), fight=boss("giant", PULL))


@case(SOFTLOCK)
def mercy_that_loses_the_key():
    spare = Choose(text="Spare me!", options=(Option(text="Yes", script=(EndBattle(),)), Option(text="No")))
    return scripted(page(spare, condition=FighterIs()), fight=boss("giant", PULL))


@case(HOPELESS)
def second_form_that_is_unbeatable():
    return scripted(page(Transform(into="titan", health="full"), moment="victory"), fight=boss("giant", PULL))


@case(FINE)
def second_form_that_drops_the_key():
    rat = foe("rat", 5, 1, drops=(Drop(item="key", chance=100),))
    turn = page(Transform(into="rat", health="full"), moment="victory")
    return scripted(turn, needs=HasItem(item="key"), records=rat)


@case(FINE)
def helper_that_drops_the_key():
    rat = foe("rat", 5, 1, drops=(Drop(item="key", chance=100),))
    return scripted(page(BringIn()), hidden=["rat"], needs=HasItem(item="key"), records=rat)


@case(FINE)
def flute_that_ends_the_battle():
    tune = Effect(aim="one_foe", does="nothing", event="tune")
    records = (
        Item(id="flute", name="Flute", price=0, used_up=False, effect=tune),
        SpecialEvent(id="tune", name="Tune", trigger="called", script=(EndBattle(outcome="won"),)),
        *foe("wall", 9999, 9, 999),
    )
    return land(chest((0, 0), "flute"), person(1, boss("wall", END)), records=records)


@case(FINE)
def spell_that_sets_a_switch_in_battle():
    records = (
        Ability(id="call", name="Call", cost=0, effect=Effect(aim="one_foe", does="nothing", event="answer")),
        SpecialEvent(id="answer", name="Answer", trigger="called", script=(PULL,)),
    )
    project = land(person(1, boss("rat", FullHeal())), goal(LEVER), records=records)
    return project.put(project.characters["ada"].evolve(abilities=("call",)))


@case(FINE)
def transfer_within_a_battle():
    giant = foe("giant", 30, 1, pages=[page(Transfer(marker="far"))])
    project = land(person(0, boss("giant")), person(5, END), rows=("..#...", "@.#..."), records=giant)
    return project.put(project.maps["here"].evolve(markers=(Marker(id="far", name="Far", position=(3, 1)),)))


@pytest.mark.parametrize(("build", "verdict"), CASES)
def test_the_verdict_is_that_of_the_real_game(build, verdict):
    project = build()
    proof = prove(project)
    assert proof.verdict == verdict, proof.summary
    for finding in proof.findings:
        assert replay(project, finding.recording).passed
        assert not any(getattr(step, "wins_battles", False) for step in finding.recording.steps)


def test_a_walkthrough_has_each_of_two_battles_in_a_row():
    steps = prove(land(person(1, boss("rat"), boss("rat"), END))).walkthrough.recording.steps
    assert [step.outcome for step in steps if isinstance(step, Combat)] == ["won", "won"]


def test_a_walkthrough_grinds_no_further_than_it_must():
    project = boss_that_takes_grinding()
    run = replay(project, prove(project).walkthrough.recording).run
    assert 1 < run.state.party().members[0].level <= 12


def test_there_is_no_grinding_without_room_to_walk():
    rat = foe("rat", 5, 1, experience=3)
    project = land(person(1, boss("knight", END)), rows=("@.",), meets="rat", records=rat)
    assert prove(project, 2).verdict != FINE
