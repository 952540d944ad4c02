"""Random small games that mix quests, menu entries, bans, placing, the timer and background scripts."""

from engine.commands.conditions import Not, SwitchIs
from engine.commands.endings import GameOver
from engine.commands.entities import ShowBalloon
from engine.commands.flow import Argument, Break, Call, If, Loop, WaitUntil
from engine.commands.formulas import FormulaHolds
from engine.commands.placing import PlaceEntity, PlaceVehicle, TransferToCell
from engine.commands.quests import QuestIs, SetQuest
from engine.commands.switches import SetSwitch, SetVariable
from engine.commands.system import Allow
from engine.commands.timers import ChangeTimer, StartTimer
from engine.model.menu_entries import PartyMenuEntry
from engine.model.quests import DONE, FAILED, NOT_STARTED, UNDER_WAY, Quest, QuestStage
from engine.model.scripts import SpecialEvent
from tests.quests import goal, once, paged, quest
from tests.worlds import npc

COUNT = "{variable:count}"
ERRAND = Quest(id="errand", name="Errand", stages=(QuestStage(id="one"), QuestStage(id="two")))


def shared(key, *script, trigger="called", **fields):
    return SpecialEvent(id=key, name=key.capitalize(), trigger=trigger, script=script, **fields)


def with_an_entry(project, event, condition=None):
    menu = project.settings.party_menu
    entry = PartyMenuEntry(name="Do it", event=event, condition=condition)
    return project.with_settings(party_menu=menu.evolve(entries=(*menu.entries, entry)))


class _Designer:
    def __init__(self, dice):
        self.pick, self.themes = dice.choice, dice.sample(["quest", "lever", "count"], 2)

    def fact(self):
        stage = self.pick(["one", "two", UNDER_WAY, DONE])
        asked = {
            "quest": QuestIs(quest="errand", stage=stage, or_was=self.pick([False, True])),
            "lever": SwitchIs(switch="lever"),
            "count": FormulaHolds(formula=self.pick([f"{COUNT} >= 2", f"{COUNT} = 1"])),
        }[self.pick(self.themes)]
        return self.pick([asked, asked, asked, Not(condition=asked)])

    def change(self):
        amount = self.pick(["1", "3", f"({COUNT} + 1) % 4"])
        return {
            "quest": SetQuest(quest="errand", stage=self.pick(["one", "two", DONE, FAILED, NOT_STARTED])),
            "lever": SetSwitch(switch="lever", to=self.pick(["on", "on", "off"])),
            "count": Call(event="give", arguments=(Argument(variable="other", value=amount),)),
        }[self.pick(self.themes)]

    def deed(self):
        x = self.pick([0, 3, COUNT])
        return self.pick(
            [
                *[self.change()] * 6,
                StartTimer(time=15, event="late"),
                ChangeTimer(),
                Allow(what="menu", to=self.pick(["off", "off", "on"])),
                TransferToCell(x=x, y=0),
                PlaceEntity(who="gate", at="cell", x=x, y=self.pick([0, 1])),
                PlaceEntity(who="gate", at="swap"),
                PlaceVehicle(who="gate", at="cell", x=x, y=self.pick([0, 1])),
            ]
        )

    def piece(self, cell, name):
        deed = self.deed()
        script = self.pick([(deed,), (deed, self.deed()), (If(condition=self.fact(), then=(deed,)),)])
        return self.pick([once(cell, name, *script), npc(cell, name=name, script=script)])

    def watcher(self):
        def until():
            asked = self.fact()
            return self.pick([WaitUntil(condition=asked), Loop(body=(If(condition=asked, then=(Break(),)),))])

        ring = SetSwitch(switch="bell")
        return self.pick([(until(), ring), (until(), until(), ring), (Loop(body=(until(), ring)),)])


def random_story(dice):
    """A corridor with a gate, and things to use along its wall."""
    designer = _Designer(dice)
    pieces = [designer.piece((x, 1), f"thing{x}") for x in dice.sample([0, 1, 3], dice.randint(2, 3))]
    gate = paged((2, 0), "gate", {}, {"condition": designer.fact(), "solid": False})
    is_watched = dice.random() < 0.3
    needs = SwitchIs(switch="bell") if is_watched else dice.choice([None, designer.fact()])
    late = dice.choice([(GameOver(),), (designer.change(),), (ShowBalloon(wait=False), designer.change())])
    project = quest("@....", "#####", things=(*pieces, gate, goal((4, 0), needs))).put(
        ERRAND,
        shared("give", SetVariable(variable="count", value="variable", other="other"), parameters=("other",)),
        shared("late", *late),
        shared("wish", designer.change()),
        *[shared("watch", *designer.watcher(), trigger="parallel")] * is_watched,
    )
    has_an_entry = dice.random() < 0.4
    return with_an_entry(project, "wish", dice.choice([None, designer.fact()])) if has_an_entry else project
