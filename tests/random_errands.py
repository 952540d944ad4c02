"""Random small games of fetching and handing in, with things side by side that are used from any side."""

from engine.commands.conditions import AllOf, HasItem, Not, OwnSwitchIs, SwitchIs, VariableIs
from engine.commands.endings import Ending
from engine.commands.flow import If
from engine.commands.party import ChangeItems, Transfer
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.model.actors import Marker
from engine.model.scripts import CellEvent
from tests.quests import once, paged, quest
from tests.worlds import drawn_map, event, npc

DONE = {"condition": OwnSwitchIs()}


class _Token:
    """Gems in the bag, or the points of a variable."""

    def __init__(self, dice):
        self.kind = dice.choice(["gem", "gem", "count", "count that is reset"])

    def gives(self, amount):
        if self.kind == "gem":
            return ChangeItems(item="gem", amount=amount)
        if amount < 0 and self.kind == "count that is reset":
            return SetVariable(variable="count", number=0)
        return SetVariable(
            variable="count", operation="add" if amount > 0 else "subtract", number=abs(amount)
        )

    def has(self, amount):
        return (
            HasItem(item="gem", at_least=amount)
            if self.kind == "gem"
            else VariableIs(variable="count", number=amount)
        )


def _errand(name, condition, *script):
    return lambda cell: paged(
        cell, name, {"script": (If(condition=condition, then=(*script, SetOwnSwitch())),)}, DONE
    )


def _pickup(name, *script):
    return lambda cell: once(cell, name, *script)


def _person(name, *script):
    return lambda cell: npc(cell, name=name, script=script)


def _room(dice, name, pieces, marker, least_width):
    """Its first row is a corridor. The pieces stand in the second, with more or less room around them."""
    width, height = max(least_width, len(pieces)) + dice.choice([0, 1, 1, 2]), dice.choice([2, 2, 2, 3])
    first = dice.randint(0, width - len(pieces))
    columns = dice.choice([range(first, first + len(pieces)), dice.sample(range(width), len(pieces))])
    things = [piece((x, 1)) for piece, x in zip(dice.sample(pieces, len(pieces)), columns, strict=True)]
    return drawn_map(
        *["." * width] * height,
        name=name,
        events=tuple(thing for thing in things if isinstance(thing, CellEvent)),
        actors=tuple(thing for thing in things if not isinstance(thing, CellEvent)),
        markers=(Marker(id=marker, name=marker, position=(0, 0)),),
    )


def random_errands(dice):
    """A town with things to collect and hand in, and a court behind it where the game is won or spoilt."""
    pick, token, opened = dice.choice, _Token(dice), SwitchIs(switch="lever")
    amounts = [pick([1, 1, 1, 1, 2]) for _ in range(pick([1, 1, 2, 2, 3]))]
    price = pick([sum(amounts), dice.randint(1, sum(amounts))])
    town = [_pickup(f"find{number}", token.gives(amount)) for number, amount in enumerate(amounts)]
    payment = pick([(token.gives(-price),)] * 3 + [()])
    reward = pick([()] * 4 + [(token.gives(1),)])
    town.append(_errand("herbalist", token.has(price), *payment, *reward, SetSwitch(switch="lever")))
    to_court = If(condition=opened, then=(Transfer(marker="b"),))
    town.append(pick([_person("door", to_court), lambda cell: event(cell, "enter", to_court, name="door")]))

    court = [_person("back", Transfer(marker="a"))] * (dice.random() < 0.7)
    wanted = [HasItem(item="key"), HasItem(item="key"), token.has(1), Not(condition=SwitchIs(switch="bell"))]
    wish = pick(wanted)
    if isinstance(wish, HasItem) and wish.item == "key":
        pick([town, town, court]).append(_pickup("crown", ChangeItems(item="key")))
    court.append(_person("king", If(condition=wish, then=(Ending(),))))
    harm = pick([ChangeItems(item="key", amount=-1), SetSwitch(switch="bell"), Transfer(marker="pit")])
    when = pick(
        [
            opened,
            token.has(pick([1, 2])),
            Not(condition=token.has(1)),
            AllOf(conditions=(opened, token.has(pick([1, 2])))),
            token.has(sum(amounts) + 1),
        ]
    )
    pick([court, court, town]).append(_person("thief", If(condition=when, then=(harm,))))
    if dice.random() < 0.3:
        court.append(
            pick([_pickup("spare", token.gives(1)), _errand("beggar", token.has(1), token.gives(-1))])
        )

    pit = drawn_map(".", name="pit", markers=(Marker(id="pit", name="pit", position=(0, 0)),))
    return quest("@").put(_room(dice, "here", town, "a", 3), _room(dice, "court", court, "b", 2), pit)
