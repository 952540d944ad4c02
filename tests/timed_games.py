"""Small games in which time matters, or something moves by itself, by the verdict that is true of them."""

from engine.commands.conditions import HasItem, Not, OwnSwitchIs, SwitchIs, VariableIs
from engine.commands.dialogue import Say
from engine.commands.endings import GameOver
from engine.commands.entities import Face, MoveRoute, RemoveEntity
from engine.commands.flow import Break, ByChance, If, Loop, Wait, WaitUntil
from engine.commands.formulas import FormulaHolds
from engine.commands.party import ChangeItems, Transfer
from engine.commands.scenes import Fight, Shop
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.commands.timers import StartTimer
from engine.commands.world import ChangePassability
from engine.model.actors import Placement
from engine.model.event_rules import EventRules
from engine.model.project import Switch
from engine.model.scripts import CellEvent, Page, SpecialEvent
from engine.rules.entities.intelligences import Chase, Flee, OwnRoute, Patrol, Wander
from tests.kingdom import with_party
from tests.quests import chest, choice, goal, once, paged, quest
from tests.worlds import drawn_map, event

LEVER, BELL, NIGHT = (SwitchIs(switch=key) for key in ("lever", "bell", "night"))
PULL, RESET = SetSwitch(switch="lever"), SetSwitch(switch="lever", to="off")
RING = SetSwitch(switch="bell")


def drawn(*rows, shared=(), more=(), **things):
    """A letter is a function of the cell and a name, or with a text a marker. E is the goal."""
    things, found, markers = {"E": lambda cell, _: goal(cell), **things}, [], []
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if isinstance(things.get(letter), str):
                markers.append({"id": things[letter], "name": things[letter], "position": (x, y)})
            elif letter in things:
                found.append(things[letter]((x, y), f"{letter}{x}-{y}".lower()))
    ground = ["".join("." if letter in things else letter for letter in row) for row in rows]
    if "@" not in "".join(rows):
        actors = tuple(each for each in found if isinstance(each, Placement))
        events = tuple(each for each in found if each not in actors)
        return lambda name: drawn_map(*ground, name=name, actors=actors, events=events, markers=markers)
    return quest(*ground, things=found, markers=markers).put(Switch(id="night", name="Night"), *shared, *more)


def person(*script, **page):
    return lambda cell, name: paged(cell, name, {"script": script, **page})


def one_off(*script):
    return lambda cell, name: once(cell, name, *script)


def gate(condition):
    return lambda cell, name: paged(cell, name, {}, {"condition": condition, "solid": False})


def plate(*script):
    return lambda cell, name: event(cell, "enter", *script, name=name)


def automatic(trigger, *script, condition=None):
    pages = (Page(condition=condition, trigger=trigger, script=script),)
    return lambda cell, name: CellEvent(id=name, name=name, position=cell, pages=pages)


def everywhere(*script, condition=None, name="background"):
    return SpecialEvent(id=name, name=name, trigger="parallel", condition=condition, script=script)


def route(*ways, **fields):
    return MoveRoute(steps=tuple({"go": way} if isinstance(way, str) else way for way in ways), **fields)


def holds(formula):
    return FormulaHolds(formula=formula)


def timed_gate(lever, seconds, steps=3):
    closing = automatic("parallel", Wait(seconds=seconds), RESET, condition=LEVER)
    return drawn(f"L@{'.' * steps}DE", "C" + "#" * (steps + 3), L=lever(PULL), D=gate(LEVER), C=closing)


def escape(seconds, *late, lever=person, before=()):
    """The lever opens the gate, 20 steps away, and starts the timer."""
    start = lever(PULL, StartTimer(time=seconds, event="late"), *before)
    shared = (SpecialEvent(id="late", name="Late", script=late),)
    return drawn(f"L@h{'.' * 18}DE", L=start, D=gate(LEVER), h="home", shared=shared)


def counted_down(seconds, *late, lever=person):
    """Over three maps, by a parallel event and a variable, with a key to fetch on the way."""
    tick = SetVariable(variable="count", operation="subtract")
    is_over = VariableIs(variable="count", comparison="at_most", number=0)
    countdown = everywhere(Wait(), tick, If(condition=is_over, then=(RESET, *late)), condition=LEVER)
    start = lever(Say(text="Run!"), SetVariable(variable="count", number=seconds), PULL)
    hall = drawn(
        *("." * 12, "Ba........fF", "." * 12, "." * 12, "....K......."),
        a="hall",
        f="back",
        B=plate(Transfer(marker="home")),
        F=plate(Transfer(marker="yard")),
        K=lambda cell, name: chest(cell, name=name),
    )
    yard = drawn(
        "..........###",
        "Yy.......GDE.",
        "..........###",
        y="yard",
        Y=plate(Transfer(marker="back")),
        D=gate(LEVER),
        G=plate(Say(text="Almost there.")),
        E=lambda cell, _: goal(cell, HasItem(item="key")),
    )
    more = hall("hall"), yard("yard")
    return drawn(
        "L.......",
        "@.....hT",
        "........",
        L=start,
        h="home",
        T=plate(Transfer(marker="hall")),
        shared=(countdown,),
        more=more,
    )


DAYS = everywhere(Wait(seconds=20), SetSwitch(switch="night", to="opposite"), name="days")
HOURS = everywhere(
    Wait(seconds=2),
    SetVariable(variable="count", operation="add"),
    If(condition=VariableIs(variable="count", number=24), then=(SetVariable(variable="count", number=0),)),
)
TOO_LATE = SpecialEvent(id="late", name="Late", script=(GameOver(),))
CATCH = Transfer(marker="home")


def guarded(*rows, script=(CATCH,), stop=(6, 0), **things):
    return drawn(*rows, G=person(*script, trigger="touch", control=Patrol(route=(stop,))), h="home", **things)


def riddle(**answers):
    asking = {"trigger": "autorun", "script": (choice(**answers),), "solid": False}
    return drawn("@.E", "S##", S=lambda cell, name: paged(cell, name, asking, {"condition": OwnSwitchIs()}))


def side_room(*script, **rules):
    room = drawn("aAT", a="room", A=automatic("autorun", *script), T=plate(Transfer(marker="home")))("room")
    project = drawn("Th@.E", T=plate(Transfer(marker="room")), h="home", more=(room,))
    return project.with_settings(event_rules=EventRules(**rules))


def boulder(**fields):
    return person(Face(way="away_from"), route("forward", **fields), trigger="bump")


def wanderer(radius=3, *script, **page):
    return person(*script, control=Wander(radius=radius), **page)


def bridge(condition):
    up, down = ({"solid": False, "options": {"passability": passability}} for passability in (255, 0))
    return lambda cell, name: paged(cell, name, up, {"condition": condition, **down})


def two_gates(first, second):
    """Each lever opens a gate for a time, and both must be open."""
    closings = [
        everywhere(
            Wait(seconds=seconds), SetSwitch(switch=key, to="off"), condition=SwitchIs(switch=key), name=key
        )
        for key, seconds in (("lever", first), ("bell", second))
    ]
    rows = ("A@.........B.........CDE",)
    return drawn(
        "." * 21 + "###", *rows, A=person(PULL), B=person(RING), C=gate(LEVER), D=gate(BELL), shared=closings
    )


FINISHABLE = {
    "a gate that can be opened again": timed_gate(person, 10),
    "a timer that ends the game": escape(10, GameOver()),
    "a timer that sends the party back": escape(10, RESET, CATCH),
    "a countdown that ends the game": counted_down(30, GameOver()),
    "a countdown that starts over": counted_down(30, CATCH),
    "a gate that opens at night": drawn("@.D.E", D=gate(NIGHT), shared=(DAYS,)),
    "a gate for the day and one for the night": drawn(
        "@D.NE", D=gate(Not(condition=NIGHT)), N=gate(NIGHT), shared=(DAYS,)
    ),
    "a ghost at three o'clock": drawn(
        "G@DE",
        D=gate(LEVER),
        shared=(HOURS,),
        G=person(If(condition=VariableIs(variable="count", comparison="exactly", number=3), then=(PULL,))),
    ),
    "a gate that opens in some weather": drawn(
        "@DE",
        D=gate(LEVER),
        shared=(everywhere(Wait(seconds=3), ByChance(chance=10, then=(PULL,), otherwise=(RESET,))),),
    ),
    "a gate that flickers": drawn(
        "@DE", D=gate(LEVER), shared=(everywhere(SetSwitch(switch="lever", to="opposite")),)
    ),
    "a script with two loops": drawn(
        "L@DE",
        "B###",
        L=person(SetSwitch(switch="lever", to="opposite")),
        D=gate(BELL),
        B=automatic("parallel", WaitUntil(condition=LEVER), WaitUntil(condition=Not(condition=LEVER)), RING),
    ),
    "a gate that opens after a minute": drawn("@DE", D=gate(holds("play_time >= 60"))),
    "a gate that opens every other ten seconds": drawn("@DE", D=gate(holds("play_time % 20 >= 10"))),
    "a gate for the timer's last seconds": drawn(
        "L@DE", L=person(StartTimer(time=10)), D=gate(holds("timer > 0 and timer < 3"))
    ),
    "a guard and a niche": guarded("h@....G..E", "####.#####", stop=(3, 0)),
    "a wanderer at a corridor's mouth": drawn("@..###", "..N..E", "...###", N=wanderer()),
    "a wanderer who can step aside": drawn("@..N...E", "####.###", N=wanderer(2)),
    "a wanderer whom the party can let by": drawn("@..N.E", "##.###", N=wanderer(2)),
    "a boulder that can be put back": drawn(
        "T@.B.###", "h....#E#", "#......#", B=boulder(), T=plate(CATCH), h="home"
    ),
    "a riddle that is asked until it is right": riddle(Wrong=(Say(text="No."),), Right=(SetOwnSwitch(),)),
    "an endless autorun that the engine stops": side_room(Say(text="Again.")),
    "a chicken to catch": drawn(
        "E#...", "D@.C.", C=person(PULL, RemoveEntity(), control=Flee()), D=gate(LEVER)
    ),
    "a watcher of the party's cell": drawn(
        "@..DE",
        "W.###",
        D=gate(LEVER),
        W=automatic("parallel", If(condition=holds("party.x == 1 and party.y == 1"), then=(PULL,))),
    ),
    "a route that opens the gate": drawn(
        "@.DE",
        "####",
        "N..#",
        D=gate(LEVER),
        N=person(
            control=OwnRoute(
                steps=({"go": "east", "times": 2}, {"go": "switch", "switch": "lever"}), repeat=False
            )
        ),
    ),
    "a boulder that fills a hole": drawn(
        "@B.DE",
        D=gate(LEVER),
        B=person(
            route("east"), If(condition=holds("this.x == 2"), then=(PULL, RemoveEntity())), trigger="bump"
        ),
    ),
    "a boulder on a plate": drawn(
        "@B..#",
        "D####",
        "E####",
        B=boulder(),
        D=gate(LEVER),
        shared=(everywhere(If(condition=holds("{entity:b1-0}.x == 3"), then=(PULL,))),),
    ),
    "a mole who digs where he comes to": drawn(
        "@M.#", "#.E#", M=one_off(route("east"), ChangePassability(passability=255))
    ),
    "a bridge that a lever lets down": drawn("L@BE", L=person(PULL), B=bridge(LEVER)),
    "a ticket to buy against the timer": with_party(
        drawn(
            "L@.D.E",
            "##S###",
            L=person(StartTimer(time=5, event="late"), PULL),
            D=gate(LEVER),
            S=person(If(condition=LEVER, then=(Shop(goods=("potion",)),))),
            E=lambda cell, _: goal(cell, HasItem(item="potion")),
            shared=(TOO_LATE,),
        ),
        gold=60,
    ),
    "a wanderer who settles down in the open": drawn(
        "@...........DE",
        *["............##"] * 3,
        ".....N......##",
        *["............##"] * 2,
        D=gate(LEVER),
        N=lambda cell, name: paged(
            cell, name, {"script": (PULL,), "control": Wander(radius=2)}, {"condition": LEVER}
        ),
    ),
    "a battle against the timer": drawn(
        "L@.D.E",
        "##S###",
        L=one_off(StartTimer(time=40, event="late"), PULL),
        D=gate(BELL),
        S=person(If(condition=LEVER, then=(Fight(troop="slimes", can_flee=False), RING))),
        shared=(TOO_LATE,),
    ),
    "a gate that opens on the third day": drawn(
        "@DE",
        D=gate(VariableIs(variable="count", number=3)),
        shared=(everywhere(Wait(seconds=60), SetVariable(variable="count", operation="add")),),
    ),
    "two gates with time enough": two_gates(5, 5),
    "a timed gate, and a ghost at night": drawn(
        "L@.DGE",
        L=person(PULL),
        D=gate(LEVER),
        G=gate(NIGHT),
        shared=(DAYS, everywhere(Wait(seconds=3), RESET, condition=LEVER)),
    ),
}

SOFTLOCKS = {
    "a gate that opens only once": timed_gate(one_off, 10),
    "a timer that shuts the gate for good": escape(10, RESET, lever=one_off),
    "a countdown that shuts the gate for good": counted_down(30, lever=one_off),
    "a timer that cannot be stopped": drawn(
        "P@.DE",
        P=one_off(StartTimer(time=60, event="late"), RING),
        D=gate(Not(condition=BELL)),
        shared=(TOO_LATE,),
    ),
    "a cupboard that shuts on a quick player": drawn(
        "L@.D.",
        "CE###",
        L=person(PULL),
        D=gate(LEVER),
        C=automatic("parallel", Wait(seconds=5), RESET, condition=LEVER),
    ),
    "a gate that shuts after a minute": drawn("@DE", D=gate(holds("play_time < 60"))),
    "a guard who takes the key": guarded(
        "K@....G..DE",
        "h###.######",
        stop=(3, 0),
        script=(ChangeItems(item="key", amount=-1), CATCH),
        K=lambda cell, name: chest(cell, name=name),
        D=gate(HasItem(item="key")),
    ),
    "a wanderer who may stop in the door": drawn(
        "L@.###",
        "..N..E",
        "...###",
        L=person(PULL),
        N=lambda cell, name: paged(cell, name, {"control": Wander(radius=2)}, {"condition": LEVER}),
    ),
    "a drunk who may stumble into the corridor": drawn(
        "@..###", "..N..E", "...###", N=one_off(route("at_random", skip_blocked=True))
    ),
    "a boulder that is pushed past its plate": drawn(
        "@B..#", "D####", "E####", B=boulder(), D=gate(holds("{entity:b1-0}.x == 2"))
    ),
    "a boulder that is not waited for": drawn("@..###", "..B..E", "...###", B=boulder(wait=False)),
    "a riddle with no right answer": side_room(choice(Yes=(), No=())),
    "an endless autorun": side_room(Say(text="Again."), stops_endless_scripts=False),
    "a loop behind one answer": drawn(
        "N@E",
        N=person(
            choice(Leave=(), Stay=(Loop(body=(choice(Yes=(), No=()), If(condition=BELL, then=(Break(),)))),))
        ),
    ),
    "a ledge down to a guard": guarded(
        "@h.E...",
        "v######",
        "...G...",
        stop=(6, 2),
        script=(Say(text="Halt."), PULL),
    ),
    "a man who walks into the corridor": drawn(
        "@....###",
        ".......E",
        "N....###",
        N=person(control=OwnRoute(steps=({"go": "north"}, {"go": "east", "times": 5}), repeat=False)),
    ),
}

UNFINISHABLE = {
    "a gate that shuts too soon": timed_gate(person, 1, steps=20),
    "a timer that is too short": escape(1, GameOver()),
    "a scene that eats the time": escape(5, GameOver(), before=(Wait(seconds=4),)),
    "a countdown that is too short": counted_down(2, CATCH),
    "a night that never comes": drawn("@DE", D=gate(holds("play_time % 20 >= 20"))),
    "a guard in a corridor": guarded("h@....G..E", stop=(3, 0)),
    "a wanderer in a corridor": drawn("@..N...E", N=wanderer(2)),
    "a wanderer in a long corridor of a large map": drawn(
        *["." * 20 + "#" * 10] * 8, "@" + "." * 24 + "N...E", *["." * 20 + "#" * 10] * 8, N=wanderer(2)
    ),
    "a hound in a corridor": drawn("h@...H.E", H=person(CATCH, trigger="touch", control=Chase()), h="home"),
    "a riddle that only has wrong answers": riddle(Wrong=(), Worse=()),
    "two gates, one of them too quick": two_gates(1, 5),
    "a loop that only a game over ends": riddle(Wrong=(), Die=(GameOver(),)),
}

# These take a second or more each, so the tests leave them out.
LONG = (
    "a countdown that starts over",
    "a countdown that shuts the gate for good",
    "a ticket to buy against the timer",
    "a gate that opens on the third day",
    "a timed gate, and a ghost at night",
    "a wanderer who may stop in the door",
    "a boulder that is not waited for",
    "a gate for the day and one for the night",
    "two gates with time enough",
)
