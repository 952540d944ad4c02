"""Seeded fights that use only what format 1 had, and their checksums.

The release's own code gave `CHECKSUMS`: this file, run as a program in a checkout of it,
with the names that `next_order` and `line_up` had there.
"""

import hashlib
from random import Random

from engine import Transaction
from engine.commands.context import ScriptContext
from engine.commands.scenes import Fight
from engine.model.characters import Character
from engine.model.enemies import Enemy
from engine.model.fields import Kind
from engine.model.items import Ability, Element, Item, StatusEffect
from engine.model.project import TABLES
from engine.rules.battle.actions import OrderError
from engine.rules.battle.tactics import COMPUTER, next_order
from engine.rules.battle.turns import begin, play
from engine.rules.entities.population import parties_alone
from engine.state.battle import PARTY, Order
from engine.state.threads import NOWHERE
from tests.worlds import world

_PRINTED = """
7be6bf1e 41bdc2de ce3319ae a6eb7e65 900d47eb 75de3bc5 32f967e5 abf142fd dafec77c 365546f5
725b8955 e04003d6 675516bd d93c653f e88e7bc6 f4048226 9c1cf5a7 2d11019c 2c426a16 d55ec699
00f7c30e bca49190 6b79519f 4779a24e 03cb74b2 aedd7301 3545694b e2b39b80 8dce2ae3 ffd26174
a6ec7695 9863cf2c a26ac2af 666ac791 099b456b 345ebc49 503a5637 4bb278ef f7426184 bfc2d7dd
"""
CHECKSUMS = _PRINTED.split()
_STATISTICS = ("attack", "defence", "magic", "agility")
_ELEMENTS, _STATUSES = ["fire", "ice"], ["status0", "status1", "status2", "status3"]
_ABILITIES = [f"ability{n}" for n in range(7)]
_FORMULAS = ("9", "a.magic * 2 + 6 - b.magic", "b.max_hp / 4 + a.level", "(a.attack + a.mp) / 2", "0")


def _figures(dice, least, most):
    return {name: dice.randint(least, most) for name in _STATISTICS}


def _affinities(dice):
    pools = {"weak_to": _ELEMENTS, "resists": _ELEMENTS, "immune_to": _STATUSES}
    return {name: dice.sample(pool, dice.choice((0, 0, 1))) for name, pool in pools.items()}


def _effect(dice):
    return {
        "aim": dice.choice(
            ("one_foe", "one_foe", "all_foes", "all_foes", "one_ally", "all_allies", "fallen_ally", "self")
        ),
        "does": dice.choice(("damage", "damage", "damage", "heal_hp", "heal_mp", "nothing")),
        "formula": dice.choice(_FORMULAS),
        "spread": dice.choice((0, 10, 40)),
        "element": dice.choice((None, *_ELEMENTS)),
        "accuracy": dice.choice((100, 70)),
        "inflicts": dice.choice((None, None, None, *_STATUSES)),
        "chance": dice.choice((100, 50)),
        "cures": dice.sample(_STATUSES, dice.choice((0, 0, 2))),
    }


def _records(dice):
    yield from (Element(id=key, name=key, weak=dice.choice((150, 200))) for key in _ELEMENTS)
    for key in _STATUSES:
        yield StatusEffect(
            id=key,
            name=key,
            turns=dice.choice((0, 1, 2, 4)),
            hp_each_turn=dice.choice((0, -10, 5)),
            prevents=dice.choice(("nothing", "nothing", "abilities", "acting")),
            change=_figures(dice, -50, 50),
            ends_when_hit=dice.random() < 0.4,
        )
    yield from (
        Ability(id=key, name=key, cost=dice.randint(0, 4), effect=_effect(dice)) for key in _ABILITIES
    )
    yield from (Item(id=key, name=key, effect=_effect(dice)) for key in ("herb", "bomb"))
    yield Item(id="sword", name="Sword", role="weapon", bonus=_figures(dice, -2, 5), element="fire")
    yield Item(
        id="mail", name="Mail", role="armour", bonus=_figures(dice, -2, 4), affinities=_affinities(dice)
    )
    for n in range(3):
        yield Character(
            id=f"hero{n}",
            name=f"Hero {n}",
            level=dice.randint(1, 6),
            statistics=_figures(dice, 3, 9),
            growth={"curve": dice.choice(("steady", "early", "late")), "attack": dice.choice((0.7, 1.5))},
            equipment=dice.sample(["sword", "mail"], dice.randint(0, 2)),
            abilities=dice.sample(_ABILITIES, 3),
            lessons=[{"ability": dice.choice(_ABILITIES), "level": 4}],
            affinities=_affinities(dice),
        )
    for n, mind in enumerate(("random", "picks_on_the_weak", "goes_for_the_strong", "cunning")):
        moves = [
            {"ability": key, "weight": dice.randint(0, 3), "below_hp": dice.choice((100, 100, 50))}
            for key in dice.sample([None, *_ABILITIES], 3)
        ]
        yield Enemy(
            id=f"foe{n}",
            name=f"Foe {n}",
            maximum_hp=dice.randint(15, 60),
            maximum_mp=dice.randint(0, 12),
            statistics=_figures(dice, 3, 13),
            intelligence=mind,
            moves=moves,
            affinities=_affinities(dice),
        )
    squads = [{"enemy": f"foe{n}", "count": dice.randint(1, 2)} for n in dice.sample(range(4), 3)]
    yield TABLES[Kind.TROOP][1](id="troop", name="Troop", enemies=squads)


def _whim(dice, battle):
    """What a player might order, which may be something that cannot be done."""
    action = dice.choice(("attack", "attack", "ability", "ability", "item", "defend", "defend", "flee"))
    what = {"ability": dice.choice(_ABILITIES), "item": dice.choice(("herb", "bomb"))}.get(action)
    return Order(action, what, dice.randrange(len(battle.fighters)))


def _seen(battle):
    fighters = [
        (each.hp, each.mp, each.defending, [(one.status, one.turns) for one in each.ailments])
        for each in battle.fighters
    ]
    beats = [(beat.text, beat.about, beat.change) for beat in battle.beats]
    return (
        battle.outcome,
        battle.dice,
        battle.round,
        battle.queue,
        sorted(battle.items.items()),
        fighters,
        beats,
    )


def checksum(seed):
    """Of all that happens in four fights of one project: two by the computer, two by a careless player."""
    dice, digest = Random(seed), hashlib.sha256()
    project = world("@").put(*_records(dice))
    items = [{"item": "herb", "count": 2}, {"item": "bomb", "count": 1}]
    party = project.settings.party.evolve(members=("hero0", "hero1", "hero2"), items=items)
    project = project.with_settings(party=party)
    game = Transaction(project, parties_alone(project, seed=seed))
    for fight in range(4):
        battle = begin(game, 0, Fight(troop="troop").line_up(ScriptContext(game, 0, NOWHERE)))
        for _ in range(80):
            digest.update(repr(_seen(battle)).encode())
            if battle.outcome:
                break
            by_hand = fight % 2 and battle.actor.side == PARTY
            order = _whim(dice, battle) if by_hand else next_order(game, battle, COMPUTER)
            try:
                battle = play(game, 0, battle, order)
            except OrderError:
                digest.update(b"refused")
    return digest.hexdigest()[:8]


if __name__ == "__main__":
    print(*map(checksum, range(40)))
