"""Brute force itself, on games whose verdict is known by construction."""

import pytest

from engine.commands.conditions import HasGold, HasItem, SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import ByChance, If, Wait
from engine.commands.party import ChangeGold, Transfer
from engine.commands.scenes import Fight, Shop
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker, Start
from engine.model.enemies import Enemy
from engine.model.event_rules import EventRules
from engine.model.items import Item, Statistics
from engine.model.scripts import CellEvent, SpecialEvent
from engine.model.troops import Squad, Troop
from engine.rules.entities.intelligences import Wander
from tests.fuzz.proofs import saved
from tests.fuzz.proofs.base import base_project
from tests.fuzz.proofs.brute_force import BruteForce
from tests.fuzz.proofs.dice import TooLargeError
from tests.fuzz.proofs.games import small_game
from tests.fuzz.proofs.shrinking import shrunk
from tests.fuzz.proofs.themes import give
from tests.quests import goal, once, paged
from tests.worlds import drawn_map, event, npc

pytestmark = pytest.mark.slow
LEVER, PULL = SwitchIs(switch="lever"), SetSwitch(switch="lever")
NICHE, MIDDLE, END = (0, 0), (1, 1), (2, 1)


def corridor(*things, records=(), top="###", **settings):
    events = tuple(thing for thing in things if isinstance(thing, CellEvent))
    actors = tuple(thing for thing in things if thing not in events)
    end = Marker(id="end", name="End", position=END)
    here = drawn_map(top, "...", events=events, actors=actors, markers=(end,))
    return (
        base_project().put(here, *records).with_settings(start=Start(map="here", position=(0, 1)), **settings)
    )


def chest(*script):
    return once(NICHE, "chest", *script)


def boss(hp, *things, **fields):
    """It strikes second, for 1 of the party's 3 HP."""
    enemy = Enemy(id="boss", name="Boss", maximum_hp=hp, statistics=Statistics(attack=1, agility=1))
    troop = Troop(id="boss", name="Boss", enemies=(Squad(enemy="boss"),))
    fight = Fight(troop="boss", **{"can_flee": False, "won": (Ending(),), **fields})
    return corridor(once(END, "boss", fight), *things, records=(enemy, troop))


def timed_gate(ticks, *then):
    script = (Wait(seconds=ticks / 60), SetSwitch(switch="lever", to="off"), *then)
    clock = SpecialEvent(id="clock", name="Clock", trigger="parallel", condition=LEVER, script=script)
    return corridor(chest(PULL), goal(END, LEVER), records=(clock,))


def wanderer(top):
    return corridor(npc(MIDDLE, Wander(radius=1, pause=0), speed=30), goal(END), top=top)


def endless_autorun(**rules):
    autorun = SpecialEvent(
        id="dream", name="Dream", trigger="autorun", condition=LEVER, script=(Say(text="A"),)
    )
    return corridor(chest(PULL), goal(END), records=(autorun,), event_rules=EventRules(**rules))


def flute():
    tune = SpecialEvent(id="tune", name="Tune", script=(Transfer(marker="end"),))
    records = tune, Item(id="key", name="Flute", role="key_item", event="tune")
    return corridor(chest(give("key")), npc(MIDDLE), event(END, "action", Ending()), records=records)


GAMES = {
    "gold enough": (
        "finishable",
        lambda: corridor(chest(ChangeGold(amount=2)), goal(END, HasGold(at_least=2))),
    ),
    "too little gold": ("unfinishable", lambda: corridor(chest(ChangeGold(amount=2)), goal(END, HasGold()))),
    "a ring that is sold": (
        "softlock",
        lambda: corridor(chest(give("ring"), Shop()), goal(END, HasItem(item="ring"))),
    ),
    "one chance": ("softlock", lambda: corridor(chest(ByChance(chance=99, then=(PULL,))), goal(END, LEVER))),
    "many chances": (
        "finishable",
        lambda: corridor(npc(NICHE, script=(ByChance(chance=1, then=(PULL,)),)), goal(END, LEVER)),
    ),
    "a deadly choice": ("finishable", lambda: corridor(chest(GameOver()), goal(END))),
    "only death is left": (
        "softlock",
        lambda: corridor(
            chest(PULL), event(END, "enter", If(condition=LEVER, then=(GameOver(),), otherwise=(Ending(),)))
        ),
    ),
    "an even boss": ("finishable", lambda: boss(3)),
    "a boss to flee from": ("softlock", lambda: boss(3, can_flee=True)),
    "a boss who is too strong": ("unfinishable", lambda: boss(6)),
    "a sword to put on": ("finishable", lambda: boss(6, chest(give("sword")))),
    "a boss to lose to": ("finishable", lambda: boss(6, can_lose=True, lost=(Ending(),))),
    "time enough": ("softlock", lambda: timed_gate(6)),
    "too little time": ("unfinishable", lambda: timed_gate(2)),
    "running out of time": ("finishable or softlock", lambda: timed_gate(6, GameOver())),
    "a wanderer who can step aside": ("finishable", lambda: wanderer("#.#")),
    "a wanderer who cannot": ("unfinishable", lambda: wanderer("###")),
    "an autorun that is stopped": ("finishable", endless_autorun),
    "an autorun that is not": ("softlock", lambda: endless_autorun(stops_endless_scripts=False)),
    "an item from the menu": ("finishable", flute),
    "a gate": ("unfinishable", lambda: corridor(paged(MIDDLE, "gate", {}), goal(END))),
}


@pytest.mark.parametrize("name", GAMES)
def test_it_finds_the_known_verdict(name):
    verdict, game = GAMES[name]
    assert " or ".join(BruteForce(game()).verdicts) == verdict


def test_its_shortcuts_change_no_verdict():
    compared = 0
    for game in map(small_game, range(8)):
        try:
            thorough = BruteForce(game.project, game.enough, 600, shortcuts=False)
        except TooLargeError:
            continue
        assert BruteForce(game.project, game.enough).verdicts == thorough.verdicts
        compared += 1
    assert compared >= 3


def test_a_game_is_shrunk_to_what_matters_and_saved(tmp_path):
    def has_an_ending(game):
        return '"ending"}' in str(saved.as_data(game)).replace("'", '"')

    saved.save(shrunk(small_game(3), has_an_ending), tmp_path / "game.json")
    project = saved.load(tmp_path / "game.json").project
    things = [thing for each in project.maps.values() for thing in (*each.actors, *each.events)]
    assert [thing.pages[0].script for thing in things] == [(Ending(),)]
