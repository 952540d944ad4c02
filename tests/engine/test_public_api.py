import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

# In a process of its own, since what is registered stays registered.
EXTENDING = """
from engine import *

@register
class Halve(EventCommand):
    kind, title = "halve", "Halve"
    def run(self, context):
        members = tuple(m.evolve(current_hp=m.current_hp // 2) for m in context.party.members)
        context.transaction.change(context.party, members=members)

@register
class Eastward(Mind):
    kind, title = "eastward", "Eastward"
    def decide(self, world, me):
        return Intent(Compass.EAST)

from tests.worlds import Game, event, npc, world
halving = event((0, 0), "action", {"kind": "halve"})
game = Game(world("@...", events=(halving,), actors=(npc((1, 0), {"kind": "eastward"}),))).act().wait(60)
print(game.hp, *game.npc().current_location)
"""


def output_of(program):
    return subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip()


def test_the_example_in_the_docs_runs():
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL
    )
    assert output_of(example) == "OrderedPair(x=12, y=12)"  # two steps, to the lamp post


def test_a_command_and_an_intelligence_are_added_with_public_names_alone():
    assert output_of(EXTENDING) == "[10, 5] 3 0"
