"""The sample's recorded playtest and a starting state. Both come from playing a short plan."""

from engine.commands.conditions import HasMember, SwitchIs
from engine.model.actors import Placement
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.recordings import CANCEL, Combat, Deed, OpenMenu, Pick, Recording, SetOff, Walk
from engine.model.references import mention
from engine.model.scripts import CellEvent
from engine.session.playtesting.openings import captured
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.pilot import replay
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.story import LEVER_PULLED


class _Plan:
    """Steps, by the names of things."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.steps: list[Deed] = []

    def id_of(self, kind: Kind, name: str) -> str:
        return next(key for key, record in self._project.all_of(kind).items() if record.name == name)

    def use(self, *names: str, aboard: bool = False, on: str = "") -> None:
        for name in names:
            home, thing = next(
                (game_map, thing)
                for game_map in sorted(self._project.maps.values(), key=lambda each: each.name != on)
                for thing in list[Placement | CellEvent]((*game_map.actors, *game_map.events))
                if thing.name == name
            )
            deed = SetOff(map=self.id_of(Kind.MAP, on) if on else home.id, cell=thing.position, aboard=aboard)
            self.steps.append(deed.swap(**{"entity" if thing in home.actors else "cell_event": thing.id}))

    def pick(self, menu: str, key: str = CANCEL, kind: Kind | None = None) -> None:
        self.steps.append(Pick(menu=menu, key=mention(kind, self.id_of(kind, key)) if kind else key))

    def land(self, x: int, y: int) -> None:
        self.steps.append(Walk(map=self.id_of(Kind.MAP, "World"), cell=OrderedPair(x, y)))

    def meet(self, troop: str) -> None:
        self.steps.append(Combat(troop=self.id_of(Kind.TROOP, troop), random=True))

    def played(self) -> Playtest:
        result = replay(self._project, Recording(id="plan", name="Plan", steps=tuple(self.steps)))
        assert result.run and result.passed, result.report
        return result.run


def with_playtests(project: Project) -> Project:
    plan = _Plan(project)
    plan.use("Elder", "Enter the inn", "Trader")
    plan.pick("shop", "buy")
    plan.pick("buy", "Bronze sword", Kind.ITEM)
    plan.pick("buy")
    plan.pick("shop", "leave")
    plan.steps.append(OpenMenu())
    plan.pick("party", "equipment")
    plan.pick("whose", "Rowan", Kind.CHARACTER)
    plan.steps.append(Pick(menu="equipment", key="", label="Weapon"))
    plan.pick("wear", "Bronze sword", Kind.ITEM)
    for menu in ("equipment", "whose", "party"):
        plan.pick(menu)
    plan.use("Leave the inn", "Sailor", "Boat")
    plan.use("Put to sea", aboard=True)
    plan.land(31, 18)
    plan.meet("Two crabs")
    plan.use("Enter the cave")
    in_the_cave = captured(project, plan.played().state, "In the cave")
    plan.use("Lever", "Gate", "Crystal")
    plan.pick("save")
    plan.use("Lantern", "Chest", "Leave the cave", on="Lantern Cave")
    plan.use("Boat", on="World")
    plan.land(18, 18)
    plan.use("Enter Wick Harbour", "Lighthouse door", "Elder")
    run = plan.played()
    whole_game = Recording(
        id=fixed_id("playtest", "The whole game"),
        name="The whole game",
        steps=run.recorder.steps(run.frame, run.state),
        expects=(SwitchIs(switch=LEVER_PULLED.id), HasMember(who=plan.id_of(Kind.CHARACTER, "Mira"))),
        ending="",
    )
    return project.put(whole_game, in_the_cave.swap(id=fixed_id("state", "In the cave")))
