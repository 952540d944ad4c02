"""Random small games that lean on formulas, jumps, arguments, texts, questions and the timer."""

from engine.commands.dialogue import Choose, Option
from engine.commands.endings import GameOver
from engine.commands.flow import Argument, Call, If, WaitUntil
from engine.commands.formulas import FormulaHolds
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.party import ChangeItems, Transfer
from engine.commands.questions import ChooseItem
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.commands.timers import ChangeTimer, StartTimer
from engine.model.actors import Marker
from engine.model.project import Variable
from engine.model.scripts import SpecialEvent
from tests.quests import goal, once, paged, quest
from tests.worlds import npc

COUNT, KEY, WORD = "{variable:count}", "{item:key}", "{variable:word}"
_ASKED = {
    "count": [
        f"{COUNT} >= 2",
        f"{COUNT} % 2 = 1",
        f"{COUNT}",
        f"1 < {COUNT} < 3",
        f"{COUNT} * 2 > {KEY} + 1",
    ],
    "key": [KEY, f"{KEY} = 2", f"{KEY} + {{item:gem}} > 1", f"{KEY} and gold >= 500"],
    "lever": ["{switch:lever}", "{switch:lever} != {switch:bell}", "{switch:lever} and party_size = 2"],
    "word": [f'{WORD} = "sun"', f"length({WORD}) != 4", f'{WORD} = "star" or {WORD} = "Key"'],
    "timer": ["timer_running", "timer > 0", "timer_ran_out"],
}


class _Designer:
    def __init__(self, dice):
        self.dice, self.pick, self.themes = dice, dice.choice, dice.sample(sorted(_ASKED), 2)

    def fact(self):
        formula = self.pick(_ASKED[self.pick(self.themes)])
        return FormulaHolds(
            formula=self.pick([*[formula] * 5, f"not ({formula})", f'{formula} or own_switch("B")'])
        )

    def reward(self, themes=None):
        def set_to(variable, formula):
            return SetVariable(variable=variable, value="formula", formula=formula)

        amount = self.pick(["1", "2", f"min(3, {COUNT} + 1)", f"({COUNT} + 1) % 3", "random(0, 1)"])
        giving = Call(event="give", arguments=(Argument(variable="other", value=amount),))
        item, switch = self.pick(["key", "key", "gem"]), self.pick(["lever", "lever", "bell"])
        written = SetVariable(variable="word", value="text", text=self.pick(["star", "moon"]))
        starts = [StartTimer(time=15, event=event) for event in (None, "late", "late")]
        rewards = {
            "count": [set_to("count", amount), giving],
            "key": [
                ChangeItems(item=item, amount=n) for n in (f"2 - {{item:{item}}}", f"not {{item:{item}}}", -1)
            ],
            "lever": [SetSwitch(switch=switch, to=to) for to in ("on", "opposite")],
            "word": [set_to("word", '"sun"'), written],
            "timer": [*starts, ChangeTimer(change=self.pick(["stop", "pause", "resume"]))],
        }
        return self.pick(rewards[self.pick(themes or self.themes)])

    def script(self):
        reward, asked = self.reward(), self.fact()
        hidden = Option(cancel_key="only", script=(self.reward(),))
        kept = self.pick([None, "count", "word"])
        return self.pick(
            [
                *[(reward,)] * 4,
                (If(condition=asked, then=(reward,), otherwise=(SetOwnSwitch(letter="B"),)),),
                (If(condition=asked, then=(JumpToLabel(),)), self.reward(), Label(), reward),
                (JumpToLabel(), If(condition=asked, then=(Label(), reward))),
                (Choose(options=(Option(text="A", script=(reward,)), hidden)),),
                (ChooseItem(wanted=("gem",), variable=kept, right=(reward,), wrong=(self.reward(),)),),
                (WaitUntil(), reward),
            ]
        )

    def piece(self, cell, name):
        return self.pick([once(cell, name, *self.script()), npc(cell, name=name, script=self.script())])


def random_logic(dice):
    """A corridor with a gate, and things to use along its wall."""
    designer = _Designer(dice)
    pieces = [designer.piece((x, 1), f"thing{x}") for x in dice.sample([0, 1, 3], dice.randint(2, 3))]
    gate = paged((2, 0), "gate", {}, {"condition": designer.fact(), "solid": False})
    things = *pieces, gate, goal((4, 0), dice.choice([None, designer.fact()]))
    home = Marker(id="home", name="Home", position=(0, 0))
    others = [theme for theme in designer.themes if theme != "timer"]
    late = dice.choice([GameOver(), Transfer(marker="home"), designer.reward(others)])
    give = SetVariable(variable="count", value="variable", other="other")
    return quest("@....", "#####", things=things, markers=(home,)).put(
        Variable(id="word", name="Word", role="text", start_text="moon"),
        SpecialEvent(id="give", name="Give", trigger="called", parameters=("other",), script=(give,)),
        SpecialEvent(id="late", name="Late", trigger="called", script=(late,)),
    )
