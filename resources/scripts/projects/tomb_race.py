"""The second sample: a board game, in which a knight and a ghost race for a tomb's treasure."""

from engine.board_game.commands import ChangeSteps, EndTurn
from engine.commands.conditions import HasItem, OwnSwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.flow import Call
from engine.commands.party import ChangeItems
from engine.commands.stage import Shake
from engine.commands.switches import SetOwnSwitch
from engine.commands.world import ChangeTile
from engine.model.actors import EntityPage, PartySetup, Sprite, Start
from engine.model.board_game import BOARD_GAME, BoardGame, Piece
from engine.model.characters import Character
from engine.model.geometry import Compass, OrderedPair
from engine.model.items import Item, Role
from engine.model.maps import Map
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.recordings import Pick, Recording, SetOff
from engine.model.scripts import SpecialEvent, Trigger
from engine.rules.entities.intelligences import Idle
from engine.session.replay.replayer import replay
from resources.scripts.art.sprites import ghost_sheet
from resources.scripts.projects.common import project_with_art
from resources.scripts.projects.database import fighter
from resources.scripts.projects.draft import DARK, Draft
from resources.scripts.projects.icons import icon_of
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.legends import DUNGEON_FLOORS, UNDERGROUND
from resources.scripts.projects.scripting import only_once, sound, transfer_to, when

# The panel covers the two top rows.
_PLAN = """
    ####################
    ####################
    ##t#####t#t####t#t##
    #....#..x...#.....T#
    #.@..#......#..x...#
    #.w..D...x..D....x.#
    #n...#+.....#a.....#
    ##D######D######D###
    #.....#.......#....#
    #.x.I.#.LL..x.#..+.#
    #.....#.LL....#.x..#
    #..x..D...p...D....#
    #.....#.x...LL#..p.#
    #U...a#....+LL#n..c#
    ####################
"""
_FURNISHINGS = UNDERGROUND | {"p": "stairs down", "+": "toadstools"}
_RULES = """Take some [yellow]treasure[/] from the chest, and be the first up the [yellow]white stairs[/].

Space rolls. Arrows step; two at once, or the number pad, go diagonally. Opening a door takes two steps.

Rowan's die has six sides. Wisp's has four, but Wisp drifts through walls."""
_TREASURE = Item(
    id=fixed_id("item", "Treasure"),
    name="Treasure",
    role=Role.KEY_ITEM,
    icon=icon_of("Treasure"),
    description="Carry it up the stairs to win.",
    price=0,
)
_GHOST = Sprite(id=fixed_id("sprite", "Ghost"), name="Ghost", art_path="assets/sprites/ghost.png")
_HAZARDS = {
    letter: SpecialEvent(id=fixed_id("event", name), name=name, trigger=Trigger.CALLED, script=script)
    for letter, name, script in (
        (
            "x",
            "Spikes",
            (sound("Hit"), Shake(), Say(text="Spikes! {leader} misses a turn."), EndTurn(misses=1)),
        ),
        ("p", "Trapdoor", (Say(text="{leader} tumbles back to the start."), transfer_to("Start"), EndTurn())),
        (
            "+",
            "Toadstools",
            (sound("Heal"), Say(text="{leader} feels light. Two more steps!"), ChangeSteps()),
        ),
    )
}


def _tomb(draft: Draft) -> Map:
    draft.cover(DUNGEON_FLOORS)
    draft.terrain_plan({"#t": "Dungeon wall", "L": "Lava"})
    draft.stamp_plan(_FURNISHINGS)
    draft.stamp("cobweb", (1, 3), (6, 3), (13, 3), (7, 8), (15, 8))
    draft.block(*draft.where("x+"), passability=0)
    for letter in "xp":
        draft.event(
            _HAZARDS[letter].name, Trigger.ENTER, draft.where(letter), Call(event=_HAZARDS[letter].id)
        )
    eaten = only_once(Call(event=_HAZARDS["+"].id), ChangeTile(change="erase"))
    draft.event("Toadstools", Trigger.ENTER, draft.where("+"), eaten)
    opened = (EntityPage(control=Idle(), condition=OwnSwitchIs(), solid=False),)
    for number, cell in enumerate(draft.where("D"), 1):
        script = sound("Door"), SetOwnSwitch(), ChangeSteps(amount=-2)
        draft.actor(f"Door {number}", "Door", cell, *script, later=opened, trigger=Trigger.BUMP)
    laden = HasItem(item=_TREASURE.id)
    found = (
        sound("Chest"),
        ChangeItems(item=_TREASURE.id),
        Say(text="{leader} has the treasure. To the stairs!"),
    )
    take = when(laden, Say(text="{leader} can carry no more."), otherwise=found)
    draft.actor("Chest", "Chest", draft.at("T"), take, trigger=Trigger.BUMP)
    ending = Ending(name="Daylight", text="{leader} climbs out of the tomb with the treasure.")
    leave = when(laden, sound("Victory"), ending, otherwise=(Say(text="Not without the treasure!"),))
    draft.event("Stairs", Trigger.ENTER, draft.where("U"), leave)
    draft.event("The rules", Trigger.MAP_ENTRY, [(1, 3)], Say(text=_RULES))
    draft.marker("Start", draft.where("w")[0], Compass.SOUTH)
    return draft.finish(background=DARK, music="Dungeon")


def _with_a_race(project: Project, tomb: Map) -> Project:
    """Rowan beats the computer, with the first dice that allow it."""
    actors = {actor.name: actor for actor in tomb.actors}
    met = (actors[name] for name in ("Door 1", "Door 2", "Chest", "Door 5", "Door 7", "Door 6"))
    stairs = next(event for event in tomb.events if event.name == "Stairs")
    plan = (
        Pick(menu="who_plays", key="by_computer"),
        *(SetOff(map=tomb.id, cell=actor.position, entity=actor.id) for actor in met),
        SetOff(map=tomb.id, cell=stairs.position, cell_event=stairs.id),
    )
    name = "Rowan beats the computer"
    race = Recording(
        id=fixed_id("playtest", name), name=name, ending="Daylight", expects=(HasItem(item=_TREASURE.id),)
    )
    tries = (replay(project, race.swap(steps=plan, opening=Opening(seed=seed))) for seed in range(20))
    run = next(result.run for result in tries if result.passed)
    assert run
    return project.put(race.swap(opening=run.opening, steps=run.recorder.steps(run.frame, run.state)))


def tomb_race() -> Project:
    draft = Draft("Tomb", _PLAN)
    tomb, rowan = _tomb(draft), fighter("Rowan")
    wisp = Character(id=fixed_id("character", "Wisp"), name="Wisp", sprite=_GHOST.id, maximum_hp=20)
    pieces = (
        Piece(character=rowan.id, played_by="a_person"),
        Piece(character=wisp.id, start=fixed_id("marker", "Start"), sides=4, passes_walls=True),
    )
    project = project_with_art("Tomb Race")
    project = (
        project.evolve(assets=project.assets.set(_GHOST.art_path, ghost_sheet().png()))
        .put(tomb, rowan, wisp, _GHOST, _TREASURE, *_HAZARDS.values())
        .with_settings(
            id="tomb-race",
            start=Start(map=tomb.id, position=OrderedPair(*draft.where("@")[0])),
            party=PartySetup(members=(rowan.id,)),
            move_rules=BOARD_GAME,
            board=BoardGame(pieces=pieces),
            title_picture=fixed_id("background", "Cave"),
            title_music=fixed_id("music", "Dungeon"),
        )
    )
    return _with_a_race(project, tomb)
