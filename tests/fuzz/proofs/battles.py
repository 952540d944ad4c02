"""The battles of a random game. Each public function adds a feature to a `Designer`."""

from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter, EndBattle
from engine.commands.conditions import HasGold
from engine.commands.endings import Ending, GameOver
from engine.commands.entities import RemoveEntity
from engine.commands.members import ChangeHp, FullHeal
from engine.commands.scenes import Fight
from engine.model.battle_rules import BattleRules
from engine.model.enemies import Drop, Encounter, EncounterTable, Enemy, EnemyMove
from engine.model.items import Ability, Effect, Statistics
from engine.model.maps import EncounterZone
from engine.model.troops import Squad, Troop, TroopPage
from tests.fuzz.proofs.themes import give

_SLOWER, _QUICKER = 1, 9  # than anyone in the party, whatever the dice say
_WEAK = [(1, 0), (1, 1), (1, 1), (2, 1)]  # HP and attack
_EVEN = [(2, 1), (3, 1), (2, 2), (3, 2), (1, 3), (4, 1)]
_JUST_TOO_STRONG = [(4, 1), (4, 1), (2, 3)]
_STRONG = [(9, 9), (9, 9), (3, 3)]


def _troop(game, strengths, pages=(), hidden=False, is_repeated=False):
    hp, attack = game.pick(strengths)
    name, fields = game.new_id(), {}
    if game.happens(0.2) and not is_repeated:
        fields["drops"] = (Drop(item=game.pick(["key", "potion"]), chance=game.pick([50, 100])),)
    if game.happens(0.15):
        oddity = game.pick([{"accuracy": 50}, {"inflicts": "poison", "chance": 50}, {"does": "damage_mp"}])
        effect = Effect(**{"aim": "one_foe", "does": "damage", "formula": "a.attack", **oddity})
        game.records.append(Ability(id=name, name="Bite", cost=0, effect=effect))
        fields["moves"] = (EnemyMove(ability=name), EnemyMove())[: game.pick([1, 2])]
    enemy = Enemy(
        id=name,
        name="Foe",
        maximum_hp=hp,
        statistics=Statistics(
            attack=attack, defence=game.happens(0.15), agility=game.pick([_SLOWER, _QUICKER])
        ),
        experience=game.pick([0, 2, 2] if is_repeated else [0, 0, 0, 1, 2]),
        gold=game.pick([0, 1, 1]) if "gold" in game.themes or "most_gold" in game.settings else 0,
        **fields,
    )
    squads = (Squad(enemy=name, count=1 + (hp == 1 and game.happens(0.2))),)
    game.records += enemy, Troop(id=name, name="Troop", enemies=squads, hidden=squads * hidden, pages=pages)
    game.settings.setdefault("battle_rules", BattleRules(flight_gain=game.pick([0, 0, 0, 100])))
    if game.happens(0.15):
        game.settings["battle_order"] = "all_orders_first"
    return name


def _fight(game, troop, **fields):
    can_flee, can_lose = game.happens(0.4), game.happens(0.3)
    usual = {"can_flee": can_flee, "can_lose": can_lose, "opening": game.pick([*["even"] * 8, "ambush"])}
    usual |= {"fled": game.upshot() if can_flee else (), "lost": game.upshot() if can_lose else ()}
    return Fight(troop=troop, **(usual | fields))


def _help(game):
    """Something that may tip a battle."""
    kind = game.pick(["sword", "sword", "ring", "potion", "bomb", "flame", "member", "level", "wound", ""])
    if kind in ("sword", "ring", "potion", "bomb"):
        game.once(give(kind))
        game.menu.add("equipment" if kind in ("sword", "ring") else "items")
    elif kind == "flame":
        game.hero["abilities"] = ("flame",)
    elif kind == "wound":
        game.pick([game.person, game.once])(ChangeHp(amount=-game.pick([1, 2])))
        if game.happens(0.4):
            game.pick([game.person, game.once])(FullHeal())
    elif kind:
        game.once(game.gain(kind))


def _in_the_way(game, troop, **fields):
    if game.happens(0.3):
        game.ending = (_fight(game, troop, won=(Ending(),), **fields),)
    else:
        fight = _fight(game, troop, won=(RemoveEntity(for_good=True),), **fields)
        game.person(fight, cell=game.passage())


def boss(game):
    _in_the_way(game, _troop(game, game.pick([_EVEN, _JUST_TOO_STRONG])))
    _help(game)


def strong_boss(game):
    _in_the_way(game, _troop(game, _STRONG))
    _help(game)


def battle_to_lose(game):
    troop, leaves = _troop(game, game.pick([_STRONG, _EVEN, _WEAK])), (RemoveEntity(for_good=True),)
    fight = _fight(game, troop, can_lose=True, lost=leaves, won=game.upshot())
    game.pick([game.person, game.person, game.once])(fight, cell=game.passage())


def guarded_prize(game):
    game.once(_fight(game, _troop(game, _WEAK + _EVEN), won=(game.gain(once=True),)))
    if game.happens(0.3):
        _help(game)


def _repeated_troop(game):
    """With something in the way for which its gold or its experience may be needed."""
    kind = game.pick(["toll", "toll", "boss", "level", "nothing"])
    if kind == "toll":
        game.use("gold")
        game.lock(HasGold(at_least=game.pick([1, 2, 3])))
    elif kind == "boss":
        game.ending = (Fight(troop=_troop(game, [(4, 1)]), can_flee=False, won=(Ending(),)),)
    elif kind == "level":
        game.gate(game.condition("level"))
    return _troop(game, [(1, 0), (1, 0), (1, 1), (1, 1), (1, 2), (1, 3)], is_repeated=True)


def sparring(game):
    """A battle that can be fought again and again."""
    game.person(_fight(game, _repeated_troop(game), fled=(), lost=()))


def random_battles(game):
    troops = (Encounter(troop=_repeated_troop(game)),)
    game.records.append(
        EncounterTable(id="wilds", name="Wilds", steps=game.pick([1, 2, 3, 3]), troops=troops)
    )
    game.map_fields["encounters"] = (
        EncounterZone(table="wilds", condition=game.pick([None, game.condition()])),
    )


def battle_script(game):
    foe = Fighters(who="enemy", number=1)
    condition = game.pick([None, RoundIs(round=2), FighterIs(fighter=foe, hp=70), game.condition()])
    command = game.pick(
        [
            *[game.gain()] * 3,
            game.loss(),
            EndBattle(outcome=game.pick(["won", "won", "lost", "fled"])),
            ChangeFighter(fighter=foe, amount=-9, can_kill=True),
            ChangeFighter(fighter=foe, change="full_heal"),
            BringIn(),
            game.pick([Ending(), GameOver(), game.transfer()]),
        ]
    )
    moment = game.pick(["between_turns", "between_turns", "end_of_round", "victory", "defeat"])
    page = TroopPage(condition=condition, moment=moment, script=(command,))
    troop = _troop(game, _WEAK + _EVEN + _STRONG, (page,), hidden=isinstance(command, BringIn))
    if game.happens(0.5):
        _in_the_way(game, troop)
    else:
        game.once(_fight(game, troop))
