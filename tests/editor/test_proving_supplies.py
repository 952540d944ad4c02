"""The prover with gold, health, what is worn, places and texts. Each finding is replayed by `prove`."""

import pytest

from editor.analysis.prover.proof import prove
from engine.commands.conditions import Comparison, HasGold, HasItem, OwnSwitchIs, VariableIs
from engine.commands.dialogue import AskName
from engine.commands.flow import If
from engine.commands.members import ChangeHp, ChangeMembers, ChangeMp, ChangeStatus, FullHeal
from engine.commands.party import Board, ChangeGold, ChangeItems, Transfer
from engine.commands.placing import TransferToCell
from engine.commands.questions import AskText
from engine.commands.scenes import Inn, Shop
from engine.commands.switches import SetOwnSwitch, SetVariable
from engine.commands.system import ShowPartyMenu
from engine.model.items import Ability, Effect, Item, StatusEffect
from engine.model.menu_entries import PartyMenuEntry
from engine.model.scripts import SpecialEvent
from engine.session.replay.replayer import replay
from tests.engine.test_logic import WORD, formula
from tests.kingdom import with_party
from tests.quests import paged
from tests.timed_games import LEVER, PULL, drawn, gate, one_off, person, plate

pytestmark = pytest.mark.slow
COUNT_UP, LAVA = SetVariable(variable="count", operation="add"), plate(ChangeHp(amount=-10, can_kill=True))
JEWEL = Item(id="jewel", name="Jewel", role="accessory", price=200)
BLANK = WORD.evolve(start_text="")
FIND_IT = one_off(ChangeItems(item="jewel"))


def lock(condition, *cost, before=()):
    opening = *before, If(condition=condition, then=(*cost, SetOwnSwitch()))
    opened = {"condition": OwnSwitchIs(), "solid": False}
    return lambda cell, name: paged(cell, name, {"script": opening}, opened)


def toll(price):
    return lock(HasGold(at_least=price), ChangeGold(amount=-price))


def purse(gold):
    return one_off(ChangeGold(amount=gold))


def well(gold):
    return person(ChangeGold(amount=gold))


def shop(*goods):
    return person(Shop(goods=goods))


def alone(project, **party):
    return with_party(project, members=("ada",), gold=0, **party)


def road(barrier, *things, more=(JEWEL, BLANK), **party):
    """The things stand beside a road, and the barrier before its end."""
    letters = "ABC"[: len(things)]
    rows = "@..D.E", letters.ljust(6, "#")
    return alone(drawn(*rows, D=barrier, more=more, **dict(zip(letters, things, strict=True))), **party)


def counted(number, comparison=Comparison.AT_LEAST):
    return gate(VariableIs(variable="count", number=number, comparison=comparison))


def with_a_spell(project):
    """Ada's 8 MP are enough to cast it twice."""
    effect = Effect(aim="self", does="nothing", event="knock", usable="on_the_map")
    spell = Ability(id="knock", name="Knock", cost=3, effect=effect)
    event = SpecialEvent(id="knock", name="Knock", trigger="called", script=(COUNT_UP,))
    return project.put(spell, event, project.characters["ada"].evolve(abilities=("knock",)))


def with_a_flute(project, *script):
    tune = SpecialEvent(id="tune", name="Tune", trigger="called", script=script)
    return alone(project.put(tune, project.items["key"].evolve(event="tune")), items=({"item": "key"},))


def with_bo(project):
    return with_party(project, members=("ada", "bo"))


def with_formation(project):
    menu = project.settings.party_menu.evolve(entries=(PartyMenuEntry(does="formation"),))
    unseen = project.characters["ada"].evolve(sprite=None)  # or Bo, who has no sprite, could not lead
    return with_bo(project).put(unseen).with_settings(party_menu=menu)


def adding(text, operation="add"):
    return person(SetVariable(variable="word", value="text", text=text, operation=operation))


def setting(variable, text):
    return SetVariable(variable=variable, value="formula", formula=text)


ABBA, SUN = gate(formula('{variable:word} = "abba"')), gate(formula('lower({variable:word}) = "sun"'))
VENOM = StatusEffect(id="venom", name="Venom", hp_each_turn=-50, outlasts_battle=True, acts_every=2)
WEAK = gate(formula("leader.hp < 5"))
GAMES = {
    "just the toll": ("finishable", lambda: road(toll(500), purse(500))),
    "too little for the toll": ("unfinishable", lambda: road(toll(500), purse(499))),
    "a shop beside the toll": ("softlock", lambda: road(toll(500), purse(500), shop("potion"))),
    "a fortune to waste": ("softlock", lambda: road(toll(50), purse(1000), shop("potion", "jewel"))),
    "a shop and a well": ("finishable", lambda: road(toll(500), well(70), shop("potion"))),
    "an inn beside the toll": ("softlock", lambda: road(toll(50), purse(60), person(Inn()))),
    "a jewel that pays the toll": ("finishable", lambda: road(toll(100), FIND_IT, shop())),
    "a jewel that does not": ("unfinishable", lambda: road(toll(101), FIND_IT, shop("jewel"))),
    "a key to save up for": (
        "finishable",
        lambda: road(lock(HasItem(item="jewel")), well(30), shop("jewel")),
    ),
    "a beggar who helps only the poor": (
        "finishable",
        lambda: road(
            gate(LEVER), purse(30), person(Inn()), person(If(condition=HasGold(), otherwise=(PULL,)))
        ),
    ),
    "a well above a ledge": (
        "softlock",
        lambda: alone(drawn("W@###", "#v###", "#.T.E", W=well(7), T=toll(50))),
    ),
    "a guard above the ledge who asks for the toll": (
        "finishable",
        lambda: alone(
            drawn("W@###", "#G###", "#v###", "#.T.E", W=well(7), G=gate(HasGold(at_least=50)), T=toll(50))
        ),
    ),
    "gold that is counted into a variable": (
        "finishable",
        lambda: road(
            lock(
                VariableIs(variable="count", number=90), before=[SetVariable(variable="count", value="gold")]
            ),
            well(9),
        ),
    ),
    "too much lava": ("unfinishable", lambda: alone(drawn("@XXXXE", X=LAVA))),
    "lava to walk back over": ("softlock", lambda: alone(drawn("@XX.E", X=LAVA))),
    "lava and a spring": ("finishable", lambda: alone(drawn("H@X.E", X=LAVA, H=person(FullHeal())))),
    "poison that leaves the party weak": (
        "finishable",
        lambda: road(WEAK, one_off(ChangeStatus(status="venom")), more=[VENOM]),
    ),
    "too few MP": ("unfinishable", lambda: with_a_spell(road(counted(3)))),
    "MP and a spring": ("finishable", lambda: with_a_spell(road(counted(3), person(FullHeal())))),
    "MP and a drain": ("softlock", lambda: with_a_spell(road(counted(1), person(ChangeMp(amount=-2))))),
    "a dial that turns both ways for ever": (
        "finishable",
        lambda: road(counted(3, Comparison.EXACTLY), person(COUNT_UP), person(COUNT_UP.evolve(number=-1))),
    ),
    "a jewel to be worn": (
        "finishable",
        lambda: road(gate(formula("{character:ada}.wears({item:jewel})")), FIND_IT),
    ),
    "a jewel that leaves with its wearer": (
        "softlock",
        lambda: with_bo(
            road(gate(HasItem(item="jewel")), FIND_IT, person(ChangeMembers(who="bo", change="leaves")))
        ),
    ),
    "a leader to be chosen": (
        "finishable",
        lambda: with_formation(road(gate(formula("leader = {character:bo}")))),
    ),
    "a potion to be drunk in a script's menu": (
        "softlock",
        lambda: road(
            gate(HasItem(item="potion")),
            one_off(ChangeHp(), ShowPartyMenu(), FullHeal()),
            items=({"item": "potion"},),
        ),
    ),
    "a statue to be met from the east": (
        "finishable",
        lambda: drawn(
            "...###",
            "@N.D.E",
            N=person(If(condition=formula("party.facing = west"), then=(PULL,))),
            D=gate(LEVER),
        ),
    ),
    "a statue that cannot be": (
        "unfinishable",
        lambda: road(gate(LEVER), person(If(condition=formula("party.facing = west"), then=(PULL,)))),
    ),
    "a cell to dig on": (
        "finishable",
        lambda: with_a_flute(road(gate(LEVER)), If(condition=formula("party.x = 2"), then=(PULL,))),
    ),
    "a leap into a pit": (
        "softlock",
        lambda: with_a_flute(drawn("@.E#.#", "...###"), TransferToCell(x="party.x + 2", y="party.y")),
    ),
    "a boat out of the bag": (
        "finishable",
        lambda: with_a_flute(drawn("@.~.E"), Board(vehicle="boat", is_this_entity=False)),
    ),
    "a way back that is kept in variables": (
        "finishable",
        lambda: road(
            gate(LEVER),
            person(setting("word", "map.id"), Transfer(marker="cave")),
            more=[
                WORD,
                drawn(
                    "Ka.X", K=person(PULL), a="cave", X=plate(TransferToCell(map_formula="{variable:word}"))
                )("cavern"),
            ],
        ),
    ),
    "a password": ("finishable", lambda: road(SUN, person(AskText(variable="word")))),
    "a password that is asked once": ("softlock", lambda: road(SUN, one_off(AskText(variable="word")))),
    "a password that is too long": (
        "unfinishable",
        lambda: road(SUN, person(AskText(variable="word", letters=2))),
    ),
    "a name to be given": (
        "finishable",
        lambda: road(gate(formula('{character:ada}.name = "Zed"')), person(AskName(who="ada"))),
    ),
    "bells with a way to start over": (
        "finishable",
        lambda: road(ABBA, adding("a"), adding("b"), adding("", "set_to")),
    ),
    "bells with none": ("softlock", lambda: road(ABBA, adding("a"), adding("b"))),
}


@pytest.mark.parametrize("game", GAMES)
def test_verdicts(game):
    verdict, project = GAMES[game]
    proof = prove(project())
    assert proof.verdict == verdict, proof.summary


def test_gold_in_a_walkthrough_is_earned_by_playing():
    project = GAMES["a shop and a well"][1]()
    recording = prove(project).walkthrough.recording
    assert not any(step.marked for step in recording.steps)
    assert replay(project, recording).run.state.party().gold == 8 * 70 - 500


def test_a_softlock_begins_with_the_first_purchase_that_is_one_too_many():
    project = GAMES["an inn beside the toll"][1]()
    (softlock,) = prove(project).softlocks
    assert replay(project, softlock.recording).run.state.party().gold == 40


@pytest.mark.parametrize(("spread", "verdict"), [(0, "unfinishable"), (90, "unknown")])
def test_a_verdict_never_hangs_on_one_roll_of_a_potion(spread, verdict):
    """Ada's HP, her spell and 4 from the potion are just too little for the lava."""
    project = alone(drawn("@XXXXE", X=LAVA), items=({"item": "potion"},))
    potion = project.items["potion"].evolve(effect=Effect(formula="4", spread=spread))
    assert prove(project.put(potion)).verdict == verdict
