"""A small game with something optional, something that can be missed, and a line that nobody sees."""

from engine.commands.conditions import HasItem, SwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.commands.switches import SetSwitch
from engine.state.threads import Address
from tests.quests import chest, door, goal, paged, quest

LEVER, BELL = SwitchIs(switch="lever"), SwitchIs(switch="bell")
SAGE_ON_THE_GEM = Address("sage", 0, ((1, "then"),))
SAGE_ON_THE_LEVER = Address("sage", 0, ((2, "then"),))
_WORDS = (
    Say(text="Good day."),
    If(condition=HasItem(item="gem"), then=(Say(text="What a gem!"),)),
    If(condition=LEVER, then=(Say(text="You pulled the lever."),)),
)
_CASKET = chest((3, 1), "gem", "casket")
_SHUT = _CASKET.pages[1].evolve(condition=BELL)
_THINGS = (
    chest((0, 1)),
    paged((1, 1), "sage", {"script": _WORDS}),
    door((2, 0)),
    _CASKET.evolve(pages=(*_CASKET.pages, _SHUT)),
    paged((4, 1), "trap", {"script": (SetSwitch(switch="bell"),)}),
    goal((5, 0)),
)
SECRETS = quest("@.....", "..#..#", things=_THINGS)
