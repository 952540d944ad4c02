"""A troop's pages go on naming the same enemies when the troop is edited."""

import pytest

from editor.document.edits.subjects import InTable, edit
from editor.ui.forms.enemy_names import with_enemies_named
from engine.commands.battle_conditions import FighterIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.model.fields import Kind
from engine.model.troops import Squad
from tests.scripted_battles import arena, page
from tests.worlds import Live

BOSS, OGRE, SLIMES = Squad(enemy="boss"), Squad(enemy="ogre"), Squad(enemy="slime", count=2)


def pages_about(boss, ogre, slime):
    heal = ChangeFighter(fighter=Fighters(number=ogre), amount=f"enemy({boss}).hp + 2")
    talk = Say(text=f'enemy(1) {{= enemy({slime}).hp + length("enemy(1)")}}')
    asked = If(condition=FighterIs(fighter=Fighters(number=boss)), then=(heal, talk))
    return (
        page(asked, BringIn(number=slime), BringIn(), condition=FighterIs(fighter=Fighters(number=ogre))),
    )


def lair():
    project = arena(*pages_about(1, 2, 4))
    return project.put(project.troops["boss"].evolve(enemies=(BOSS, OGRE), hidden=(SLIMES,)))


def edited(project, **changes):
    return edit(project, InTable(Kind.TROOP, "boss"), lambda troop: troop.evolve(**changes))


@pytest.mark.parametrize(
    ("changes", "numbers"),
    [
        ({"enemies": (OGRE, BOSS)}, (2, 1, 4)),
        ({"enemies": (BOSS, OGRE, Squad(enemy="ogre"))}, (1, 2, 5)),
        ({"enemies": (Squad(enemy="boss", count=3), OGRE)}, (1, 4, 6)),
        ({"enemies": (Squad(enemy="dragon"), OGRE)}, (1, 2, 4)),
        ({"enemies": (OGRE,)}, (8, 1, 3)),
        ({"enemies": (OGRE,), "hidden": (SLIMES, BOSS)}, (4, 1, 3)),
        ({"hidden": ()}, (1, 2, 4)),
    ],
)
def test_pages_follow_their_enemies(changes, numbers):
    assert edited(lair(), **changes).troops["boss"].pages == pages_about(*numbers)


def test_summaries_name_the_enemies_and_leave_dialogue_alone():
    project = lair()

    def shown(command, source="boss"):
        return with_enemies_named(command.summary(project), command, project, source)

    assert shown(BringIn(number=2)) == "Bring in Ogre (2)"
    assert shown(BringIn(number=2), "elsewhere") == "Bring in enemy 2"
    assert shown(BringIn(number=8)) == "Bring in an enemy that the troop lacks"
    assert shown(Say(text="enemy 1")) == Say(text="enemy 1").summary(project)


@pytest.mark.slow
def test_a_battle_under_way_follows_too():
    game = Live(lair()).act()
    game.edit(edited(game.project, enemies=(OGRE, BOSS)).troops["boss"])
    battle = game.seat.battle
    assert [battle.fighters[n].record for n in Fighters(number=1).among(battle)] == ["ogre"]
    game.edit(edited(game.project, enemies=(BOSS,)).troops["boss"])
    battle = game.seat.battle
    assert [Fighters(number=number).among(battle) for number in (1, 2)] == [[1], []]
