"""Features of a random game that go on by themselves. Each public function adds one to a `Designer`."""

from engine.commands.conditions import Not, SwitchIs, VariableIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.endings import GameOver
from engine.commands.entities import MoveRoute
from engine.commands.flow import Break, If, Loop, Wait, WaitUntil
from engine.commands.switches import SetSwitch, SetVariable
from engine.commands.timers import ChangeTimer, StartTimer
from engine.model.entity_options import EntityOptions
from engine.model.fields import THE_PARTY
from engine.rules.entities.intelligences import Chase, Flee, OwnRoute, Patrol, Wander
from engine.state.entities import TICKS_PER_SECOND
from tests.fuzz.proofs.designer import ROW
from tests.fuzz.proofs.themes import holds

NIGHT = SwitchIs(switch="night")
_DUSK, _DAWN = SetSwitch(switch="night"), SetSwitch(switch="night", to="off")


def _wait(ticks):
    return Wait(seconds=ticks / TICKS_PER_SECOND)


def _setback(game):
    return game.pick([(game.loss(),), (game.transfer(game.start),), (GameOver(),), (game.change(),), ()])


def _starter(game, *script):
    """Something that sets a clock going, once or as often as the player likes."""
    if game.happens(0.15):
        game.event(game.passage(), "enter", *script)
    else:
        game.pick([game.once, game.person])(*script)


def timer(game):
    """It counts whole seconds, so its script waits for most of the one."""
    event = game.shared(*_setback(game), _DAWN) if game.happens(0.7) else None
    _starter(game, _DUSK, StartTimer(time=1, event=event), _wait(TICKS_PER_SECOND - game.pick([2, 4, 6, 9])))
    game.gate(game.pick([NIGHT, NIGHT, holds("timer_running"), holds("timer > 0"), holds("timer_ran_out")]))
    if game.happens(0.15):
        game.person(ChangeTimer(change=game.pick(["stop", "pause"])))


def timed_gate(game):
    _starter(game, _DUSK)
    after = _setback(game) if game.happens(0.3) else ()
    game.automatic("parallel", _wait(game.pick([1, 2, 3, 5, 8])), *after, _DAWN, condition=NIGHT)
    game.gate(NIGHT)


def countdown(game):
    left = VariableIs(variable="left")
    _starter(game, SetVariable(variable="left", number=game.pick([2, 3])))
    at_zero = If(condition=left, otherwise=_setback(game))
    less = SetVariable(variable="left", operation="subtract")
    game.automatic("parallel", _wait(game.pick([1, 2, 3])), less, at_zero, condition=left)
    game.gate(game.pick([left, left, VariableIs(variable="left", comparison="exactly")]))


def day_and_night(game):
    day, night = _wait(game.pick([1, 2, 4])), _wait(game.pick([1, 2, 3]))
    flip = SetSwitch(switch="night", to="opposite")
    cycle = game.pick([(day, flip), (day, _DUSK, night, _DAWN), (Loop(body=(day, _DUSK, night, _DAWN)),)])
    game.automatic("parallel", *cycle, condition=game.condition() if game.happens(0.35) else None)
    kind = game.pick(["gate", "gate", "visitor", "danger"])
    if kind == "gate":
        game.gate(NIGHT)
    elif kind == "visitor":
        game.once(If(condition=NIGHT, then=(game.gain(once=True),)))
    else:
        game.event(game.passage(), "enter", If(condition=NIGHT, then=_setback(game)))


def parallel_event(game):
    condition, result = game.condition(), game.pick([_DUSK, _DUSK, game.gain(), game.loss()])
    if getattr(result, "asks", False):
        result = _DUSK
    script = game.pick(
        [
            (If(condition=condition, then=(result,)),),
            (If(condition=condition, then=(result,), otherwise=(_DAWN,)), _wait(game.pick([1, 3]))),
            (WaitUntil(condition=condition), result, WaitUntil(condition=Not(condition=condition)), _DAWN),
            (If(condition=holds(f"party.x = {game.dice.randrange(game.length - 1)}"), then=(result,)),),
        ]
    )
    game.automatic("parallel", *script)
    if result is _DUSK:
        game.gate(game.pick([NIGHT, NIGHT, Not(condition=NIGHT)]))


def talk_in_the_background(game):
    """A parallel event that speaks or asks, once or again and again."""
    question = Choose(options=(Option(text="A", script=_setback(game)), Option(text="B", script=(_DUSK,))))
    words = game.pick([(Say(text="A"), _DUSK), (Say(text="A"), *_setback(game)), (question,)])
    after = game.pick([(), (_wait(3),), (SetSwitch(switch="bell", to="off"),)])
    _starter(game, SetSwitch(switch="bell"))
    game.automatic("parallel", _wait(game.pick([1, 3])), *words, *after, condition=SwitchIs(switch="bell"))
    game.gate(game.pick([NIGHT, NIGHT, SwitchIs(switch="bell")]))
    if game.happens(0.3):
        game.rules["parallel_scripts_interrupt"] = True


def _walker(game, cell, control):
    options = EntityOptions(direction_fix=game.happens(0.9))  # each way that it faces is another state
    page = {"control": control, "speed": game.pick([30, 30, 30, 20]), "options": options}
    kind = game.pick(["mute", "mute", "touch", "giver"])
    if kind == "touch":
        game.rules["gives_a_head_start"] = False
        page |= {"trigger": "touch", "script": _setback(game)}
    elif kind == "giver":
        page["script"] = (game.gain(),)
    game.entity(cell, page | ({"condition": game.condition()} if game.happens(0.2) else {}))


def patrol(game):
    x, _ = cell = game.passage()
    if game.happens(0.7):
        game.ground[x, 0] = "."
        steps, stop = [{"go": "north"}, {"go": "south"}], (x, 0)
    else:
        steps, stop = [{"go": "east"}, {"go": "west"}], (x + 1, ROW)
    route = OwnRoute(steps=steps, skip_blocked=game.happens(0.7), repeat=game.happens(0.85))
    _walker(game, cell, Patrol(route=(stop,)) if game.happens(0.1) else route)


def wanderer(game):
    x, _ = cell = game.passage()
    if game.happens(0.6):
        game.ground[x + game.pick([-1, 0, 0]), 0] = "."
    _walker(game, cell, Wander(radius=1, pause=0))


def chaser(game):
    x, _ = cell = game.passage()
    if game.happens(0.6):
        game.ground[x, 0] = "."
    _walker(game, cell, game.pick([Chase(sight=2, finds_the_way=False), Flee(sight=1)]))


def random_step(game):
    x, _ = cell = game.passage()
    game.ground[x, game.pick([0, 2])] = "."
    route = MoveRoute(steps=({"go": "at_random"},), skip_blocked=True, wait=game.happens(0.7))
    if game.happens(0.25):
        game.event(cell, "enter", route.evolve(who=THE_PARTY))
    else:
        game.pick([game.once, game.person])(route, cell=cell)


def endless_script(game):
    """The watchdog would take ten seconds over most, so mostly it is off."""
    game.rules["stops_endless_scripts"] = game.happens(0.25)
    way_out = game.pick([(Break(),), (), (If(condition=game.condition(), then=(Break(),)),), (GameOver(),)])
    riddle = Loop(body=(Choose(options=(Option(text="A"), Option(text="B", script=way_out))),))
    kind = game.pick(["autorun", "autorun", "riddle", "wait"])
    if kind == "riddle":
        game.person(riddle)
    elif kind == "wait" and not game.rules["stops_endless_scripts"]:
        game.person(WaitUntil(condition=game.condition()))
    else:
        script = game.pick([(Say(text="A"),), (game.loss(),), (game.gain(),), (game.transfer(),)])
        game.automatic("autorun", *script, condition=game.condition())
