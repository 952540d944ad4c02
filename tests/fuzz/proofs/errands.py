"""Features of a random game in which time plays no part. Each function adds one to a `Designer`."""

from engine.commands.conditions import (
    AllOf,
    HasGold,
    HasItem,
    HasTravelPower,
    Not,
    OwnSwitchIs,
    Rides,
    SwitchIs,
)
from engine.commands.dialogue import Say
from engine.commands.entities import Face, MoveRoute, RemoveEntity, ShowEntity
from engine.commands.flow import If
from engine.commands.members import ChangeHp
from engine.commands.party import Board, ChangeGold, SetTravelPower
from engine.commands.placing import PlaceEntity
from engine.commands.scenes import Shop
from engine.commands.switches import SetSwitch
from engine.commands.world import ChangePassability
from engine.model.geometry import STRAIGHT, Edges
from engine.model.items import Ability, Effect, Item
from engine.model.menu_entries import PartyMenuEntry
from engine.model.scripts import SpecialEvent
from tests.fuzz.proofs.designer import DONE, IS_DONE, ROW
from tests.fuzz.proofs.themes import give


def source(game):
    theme = game.themes[0] if game.happens(0.9) else None
    if game.happens(0.65):
        game.once(*game.dressed(game.gain(theme, once=True)))
    else:
        game.person(*game.dressed(game.gain(theme)))


def barrier(game, theme=None):
    theme = theme or game.themes[0]
    kind = game.pick(["gate", "lock", "lock", "toll", "toll", "guard", "bouncer"])
    condition = game.condition(theme if game.happens(0.9) else None)
    if kind == "gate":
        game.gate(condition)
    elif kind == "guard":
        leaves = RemoveEntity(for_good=game.happens(0.5))
        game.person(If(condition=condition, then=(leaves,)), cell=game.passage())
    elif kind == "bouncer":
        game.event(game.passage(), "enter", If(condition=condition, otherwise=(game.transfer(game.start),)))
    else:
        game.lock(condition, *[game.loss(theme)] * (kind == "toll"))


def sink(game):
    if game.happens(0.5):
        game.person(*game.dressed(game.loss()))
    else:
        game.once(*game.dressed(game.loss()))


def trade(game):
    theme = game.pick(game.themes)
    game.person(If(condition=game.condition(theme), then=game.dressed(game.loss(theme), game.gain())))


def errand(game):
    """It is handed in once."""
    theme = game.pick(game.themes)
    script = (If(condition=game.condition(theme), then=(DONE, game.loss(theme), game.gain(once=True))),)
    game.entity(game.niche(), {"script": script}, {"condition": IS_DONE})


def _first_time(game):
    return If(condition=OwnSwitchIs(on=False), then=(DONE, game.change(once=True)))


def trap(game):
    script = game.pick([(_first_time(game),), game.dressed(game.change())])
    cell = game.pick([game.passage(1), (game.start, ROW)])
    game.event(cell, game.pick(["enter", "enter", "leave", "action"]), *script)


def area_event(game):
    corner = game.dice.randrange(game.length - 1), game.pick([0, ROW])
    trigger = game.pick(["enter", "enter", "leave", "action", "bump"])
    game.event(corner, trigger, game.pick([_first_time(game), game.change(), game.change()]), size=(2, 2))


def directed_event(game):
    script = game.pick([game.change(), game.change(), game.transfer()])
    trigger = game.pick(["enter", "enter", "leave", "action"])
    game.event(game.passage(), trigger, script, direction=game.pick([*STRAIGHT, STRAIGHT[1], STRAIGHT[3]]))


def scene(game):
    """It starts by itself, once."""
    condition = AllOf(conditions=(game.condition(), OwnSwitchIs(on=False)))
    script = game.pick([game.dressed(game.change(once=True)), (game.transfer(),)])
    game.automatic(game.pick(["autorun", "autorun", "map_entry"]), DONE, *script, condition=condition)


def overlap(game):
    """An event on the cell of something else, or beside it, so that one may answer in place of the other."""
    x, y = game.pick([each.position for each in game.things] or [(0, ROW)])
    cell, trigger = (
        game.pick([(x, y), (x, ROW), (max(0, x - 1), ROW)]),
        game.pick(["action", "bump", "enter"]),
    )
    script = game.pick([(Say(text="A"),), (game.change(),), (_first_time(game),)])
    if game.happens(0.6):
        game.event(cell, trigger, *script, direction=game.pick([None, None, None, *STRAIGHT]))
    else:
        game.once(*script, cell=cell, solid=False, trigger=game.pick(["action", "touch"]))


def ledge(game):
    game.ledges[game.dice.randrange(game.length - 2), ROW] = Edges.NO_ENTER_EAST


def door_that_shuts(game):
    """Behind the party, who may not yet have what the next one asks for."""
    rung = SwitchIs(switch="night")
    game.gate(Not(condition=rung), cell=game.passage(1))
    game.once(game.gain(game.themes[0], once=True), cell=game.niche(0, 0))
    ring = SetSwitch(switch="night", to=game.pick(["on", "on", "opposite"]))
    game.pick([game.once, game.person])(ring, cell=game.niche(2, 2))
    game.gate(game.pick([game.condition(), AllOf(conditions=(rung, game.condition()))]), cell=game.passage(3))


def warp(game):
    game.person(*game.dressed(game.transfer()), cell=game.niche(game.pick([0, game.length - 2])))


def several_sides(game):
    """A thing in the corridor, with a way round it that may be one-way."""
    x, _ = cell = game.passage()
    for beside in (x - 1, x, x + 1):
        game.ground[beside, ROW - 1] = "."
    if game.happens(0.6):
        game.ledges[x, ROW - 1] = game.pick([Edges.NO_ENTER_EAST, Edges.NO_ENTER_WEST])
    script = game.pick([(game.gain(once=True),), (game.loss(),), (Face(way="away_from"), _step("forward"))])
    game.once(*script, cell=cell)


def _step(way, **fields):
    return MoveRoute(steps=({"go": way},), skip_blocked=True, **fields)


def boulder(game):
    x, _ = cell = game.passage()
    side = game.pick([0, 2])
    for each in game.dice.sample([(x, 0), (x, 2), (x - 1, side)], game.pick([2, 3, 3, 3])):
        game.ground[each] = "."
    game.person(Face(way="away_from"), _step("forward"), cell=cell, trigger=game.pick(["bump", "action"]))


def moved_entity(game):
    x, _ = cell = game.passage()
    game.ground[x, 0] = "."
    who = game.entity(cell, {})
    commands = [
        _step("north", who=who),
        _step(game.pick(["east", "west", "south"]), who=who),
        ShowEntity(who=who),
        ShowEntity(who=who, change="show"),
        PlaceEntity(who=who, at="cell", x=x, y=game.pick([0, ROW])),
    ]
    for command in (game.pick(commands[::2]), game.pick(commands))[: game.pick([1, 2])]:
        game.person(game.pick([command, If(condition=game.condition(), then=(command,))]))


def changed_ground(game):
    x, _ = cell = game.passage()
    game.ground[cell] = game.pick("#~.")
    marker = game.transfer(x).marker
    for _ in range(game.pick([1, 2])):
        command = game.pick(
            [
                ChangePassability(marker=marker, passability=game.pick([0, 0, 255])),
                SetTravelPower(power=game.pick([0, 1, 1])),
            ]
        )
        game.pick([game.once, game.person])(command)
    if game.happens(0.2):
        game.gate(HasTravelPower())


def vehicle(game):
    x, _ = cell = game.passage()
    game.ground[cell] = "~"
    mooring = game.pick([cell, cell, (x - 1, 0)])
    for each in (mooring, (x, 0))[: 1 + (mooring != cell)]:
        game.ground[each] = "~"
    board = Board(vehicle=game.pick(["boat", "boat", "ship", "airship"]))
    game.person(
        game.pick([board, board, If(condition=game.condition(), then=(board,))]), cell=mooring, trigger="bump"
    )
    if game.happens(0.3):
        game.person(If(condition=Rides(), then=(game.change(),)), cell=(x, 2))
    if game.happens(0.5):
        game.person(game.transfer(game.start), cell=game.niche(x + 1, x + 1))


def shop(game):
    """What is needed can be bought with the little gold that there is, and sold."""
    wares = game.pick(["potion", "ring", "sword"])
    game.use(wares)
    game.use("gold")
    game.party["gold"] = game.pick([0, 1, 2, 2, 3])
    game.person(Shop(goods=(wares, "bomb")[: game.pick([1, 1, 1, 2])], buys=game.happens(0.6)))
    barrier(game, game.pick([wares, wares, "gold"]))


def selling(game):
    wares = game.pick(["potion", "ring", "sword"])
    game.use(wares)
    if wares != "potion" and game.happens(0.5):
        game.hero["equipment"] = (wares,)
        game.menu.add("equipment")
    else:
        game.once(give(wares))
    game.person(Shop())
    game.lock(game.pick([HasGold(at_least=1), HasItem(item=wares)]))


def toll(game):
    """Gold with no limit on what the party can carry."""
    game.settings["most_gold"] = None
    price = game.pick([1, 2, 3])
    game.lock(HasGold(at_least=price), ChangeGold(amount=-price))
    game.pick([game.once, game.once, game.person])(ChangeGold(amount=game.pick([1, 2])))
    if game.happens(0.6):
        game.once(If(condition=HasGold(at_least=1), then=(ChangeGold(amount=-1), game.gain())))


def spell(game):
    """An ability that costs MP, and calls an event."""
    game.use("mp")
    effect = Effect(does="nothing", event=game.shared(game.gain(game.themes[0])), usable="on_the_map")
    game.records.append(Ability(id="charm", name="Charm", cost=game.pick([1, 2, 2, 3]), effect=effect))
    game.hero["abilities"] = ("charm", "mend")[: game.pick([1, 1, 2])]
    game.menu.add("abilities")


def used_item(game):
    event = game.shared(game.pick([game.gain(), game.change(), game.transfer()]))
    fields = game.pick(
        [{"role": "key_item", "event": event}, {"effect": Effect(does="nothing", event=event)}]
    )
    game.records.append(Item(id="flute", name="Flute", price=0, **fields))
    game.once(give("flute"))
    game.menu.add("items")


def menu_event(game):
    event = game.shared(game.pick([game.change(), game.transfer()]))
    condition = game.pick([None, game.condition()])
    game.menu.add(PartyMenuEntry(name="Call", event=event, condition=condition))


def damage_floor(game):
    game.use("hp")
    hurt = ChangeHp(amount=-game.pick([1, 1, 2, 3]), can_kill=game.happens(0.8))
    game.records.append(SpecialEvent(id="lava", name=game.feature, script=(hurt,)))
    for _ in range(game.pick([1, 2])):
        game.ground[game.passage()] = "L"
