"""Quests that do not touch each other cost their sum, and a game with no ending is told where it sticks."""

import pytest

from benchmarks.quests import errands
from editor.analysis.prover import shortcuts
from editor.analysis.prover.extensions import EXTENSIONS
from editor.analysis.prover.model import Model
from editor.analysis.prover.proof import prove
from editor.analysis.prover.search.analysis import Analysis
from engine.commands.conditions import AllOf, AnyOf, HasGold, HasItem, OwnSwitchIs, SwitchIs, VariableIs
from engine.commands.dialogue import Say
from engine.commands.flow import ByChance, If
from engine.commands.party import ChangeGold, ChangeItems, Transfer
from engine.commands.scenes import Shop
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.model.items import Item
from engine.model.project import Switch
from engine.session.replay.replayer import replay
from tests.kingdom import with_party
from tests.quests import choice, paged
from tests.timed_games import drawn, gate, one_off, person, plate

pytestmark = pytest.mark.slow
QUESTS = range(8)
GIVERS, HELPERS = "abcdefgh", "ABCFGHIJ"


def solved(n):
    return SwitchIs(switch=f"solved{n}")


def failed(n):
    return SwitchIs(switch=f"failed{n}")


def solve(n):
    return SetSwitch(switch=f"solved{n}")


def fail(n, to="on"):
    return SetSwitch(switch=f"failed{n}", to=to)


def handing_in(n, *script):
    taking = If(condition=HasItem(item=f"lost{n}"), then=(ChangeItems(item=f"lost{n}", amount=-1), *script))
    return giver(n, taking)


def giver(n, *script):
    return lambda cell, name: paged(cell, name, {"script": script}, {"condition": solved(n)})


def appearing(n):
    pickup = {"condition": failed(n), "script": (ChangeItems(item=f"lost{n}"), SetOwnSwitch())}
    return lambda cell, name: paged(cell, name, pickup, {"condition": OwnSwitchIs()})


ALL_SOLVED = AllOf(conditions=tuple(map(solved, QUESTS)))


def town(givers, helpers=lambda _: person(Say()), needs=ALL_SOLVED, more=()):
    """What its gate needs is asked again below a ledge, unless that is something else."""
    things = {GIVERS[n]: givers(n) for n in QUESTS} | {HELPERS[n]: helpers(n) for n in QUESTS}
    rows = GIVERS + "###", "@" + "." * 8 + "##", HELPERS + "D##", "#" * 8 + "v##", "#" * 8 + ".ZE"
    switches = (Switch(id=f"{word}{n}", name=word) for word in ("solved", "failed") for n in QUESTS)
    items = (Item(id=f"lost{n}", name="Lost", role="key_item") for n in QUESTS)
    return with_party(
        drawn(
            *rows,
            D=gate(needs),
            Z=gate(needs if needs is ALL_SOLVED else None),
            more=(*switches, *items, *more),
            **things,
        ),
        gold=0,
    )


def dungeon(n):
    """Its door shuts behind the party, until its lever is pulled."""
    door = plate(If(condition=solved(n), then=(Transfer(marker="spot0"),)))
    return drawn("#" * n + "X.a.K", X=door, a=f"in{n}", K=one_off(solve(n)))(f"dungeon{n}")


def with_a_square(project):
    square = project.maps["here"]
    return project.put(square.evolve(markers=({"id": "spot0", "name": "Square", "position": (0, 1)},)))


SCORE = SetVariable(variable="count", operation="add")
TOWNS = {
    "things that appear once they are asked for": (
        "finishable",
        lambda: town(
            lambda n: giver(
                n, If(condition=HasItem(item=f"lost{n}"), then=(solve(n),), otherwise=(fail(n),))
            ),
            appearing,
        ),
    ),
    "things that are used up and grow again": (
        "finishable",
        lambda: town(
            lambda n: handing_in(n, ByChance(then=(solve(n),))),
            lambda n: person(ChangeItems(item=f"lost{n}")),
        ),
    ),
    "fees for which there is just enough": (
        "finishable",
        lambda: town(
            lambda n: giver(
                n, If(condition=HasGold(at_least=9 + n), then=(ChangeGold(amount=-9 - n), solve(n)))
            ),
            lambda n: one_off(ChangeGold(amount=9 + n)),
        ),
    ),
    "quests that can be failed and tried again": (
        "finishable",
        lambda: town(
            lambda n: giver(
                n, If(condition=failed(n), otherwise=(choice(Right=(solve(n),), Wrong=(fail(n),)),))
            ),
            lambda n: person(fail(n, "off")),
        ),
    ),
    "quests that may as well be failed": (
        "finishable",
        lambda: town(
            lambda n: one_off(choice(Right=(solve(n),), Wrong=(fail(n),))),
            needs=AllOf(conditions=tuple(AnyOf(conditions=(solved(n), failed(n))) for n in QUESTS)),
        ),
    ),
    "dungeons that shut behind the party": (
        "finishable",
        lambda: with_a_square(town(lambda n: person(Transfer(marker=f"in{n}")), more=map(dungeon, QUESTS))),
    ),
    "one quest that can be failed for good": (
        "softlock",
        lambda: town(
            lambda n: handing_in(n, ByChance(chance=50 if n == 7 else 100, then=(solve(n),))),
            lambda n: one_off(ChangeItems(item=f"lost{n}")),
        ),
    ),
    "riddles of which three have to be solved": (
        "softlock",
        lambda: town(
            lambda _: one_off(choice(Right=(SCORE,), Wrong=())), needs=VariableIs(variable="count", number=3)
        ),
    ),
}


@pytest.mark.parametrize("kind", TOWNS)
def test_eight_quests_take_a_few_chapters_and_not_thousands(kind):
    verdict, project = TOWNS[kind]
    analysis = Analysis(Model(project(), lambda: None, EXTENSIONS), lambda: None)
    assert analysis.walkthrough()
    softlock = next(analysis.softlocks(), None)
    assert (analysis.is_settled, "softlock" if softlock else "finishable") == (True, verdict)
    assert analysis.latest.size < 25


def test_a_long_walkthrough_plays_each_way_once_and_can_still_be_replayed(monkeypatch):
    project = errands(10, 6)
    whole = prove(project).walkthrough.recording
    monkeypatch.setattr(shortcuts, "_FEWEST_STEPS", 1)
    shortened = prove(project).walkthrough.recording
    uses = [[step.source for step in each.steps if step.kind == "use"] for each in (shortened, whole)]
    assert uses[0] == uses[1]
    assert replay(project, shortened).run.state.ending == ""


def lock(item):
    opening = If(condition=HasItem(item=item), then=(ChangeItems(item=item, amount=-1), SetOwnSwitch()))
    opened = {"condition": OwnSwitchIs(), "solid": False}
    return lambda cell, name: paged(cell, name, {"script": (opening,)}, opened)


SWORD, KEY = one_off(ChangeItems(item="sword")), one_off(ChangeItems(item="key"))
UNFINISHED = {
    "here (3, 2) can no longer be reached after going south from 1, 1 on here": drawn(
        "K@###", "#v###", "#.D..", K=KEY, D=lock("key")
    ),
    "here (4, 0) can no longer be reached after “s1-1” on here, picking “Sell” › “Sword”": drawn(
        "K@.D..", "#S####", K=SWORD, D=lock("sword"), S=person(Shop())
    ),
    "No way on and no way back after “p0-0” on here": drawn(
        "P@.D..",
        "#K###a",
        "######",
        K=KEY,
        D=lock("key"),
        P=plate(Transfer(marker="pit")),
        a="a",
        more=[drawn("p.", p="pit")("pit")],
    ),
}


@pytest.mark.parametrize("title", UNFINISHED)
def test_a_game_with_no_ending_is_told_how_far_one_gets_and_where_one_gets_stuck(title):
    project = UNFINISHED[title]
    proof = prove(project)
    assert (proof.verdict, proof.summary.startswith("The game has no ending yet.")) == ("unfinishable", True)
    assert [each.title for each in proof.softlocks] == [title]
    assert replay(project, proof.furthest.recording).run.state.party().current_location.x >= 3
    assert replay(project, proof.softlocks[0].recording).passed


def test_a_game_with_no_ending_and_no_trap_is_told_of_none():
    proof = prove(drawn("K@.D..", K=KEY, D=lock("key")))
    assert (proof.softlocks, proof.furthest.steps[-1]) == ([], "Walk to 4, 0 on here")
