"""Screens of the game, drawn by its own code, that show a record in use."""

from editor.document.edits.trial_battles import TRIAL_TROOP, starting_party, trial
from engine.commands.dialogue import Say
from engine.model.dialogue_style import USUAL_LINES
from engine.model.enemies import Enemy
from engine.model.project import Project
from engine.model.quests import UNDER_WAY, Quest
from engine.model.troops import Troop
from engine.rules.entities.population import at_the_title, parties_alone
from engine.scene.battle import draw_battle
from engine.scene.battle_foes import foe_rects
from engine.scene.battle_moment import BattleMoment
from engine.scene.draw import DrawList, Rect
from engine.scene.hud import HEIGHT, LINE_STEP, WIDTH, Hud
from engine.scene.interface import draw_interface
from engine.scene.rehearsal import rehearse
from engine.state.battle import Battle
from engine.state.fighters import member_as_fighter
from engine.state.game import Seat
from engine.state.line_ups import foes_by_place
from engine.state.quests import put_at
from engine.state.screens import Menu
from engine.state.transaction import Transaction

SAMPLE = "The quick brown fox jumps over the [yellow]lazy dog[/], and finds 1,234,567,890 gold coins!"
_LONG_AGO = -1000  # so that the battle's opening flash is over
_DIALOGUE_HEIGHT = 88


def _hud(project: Project, scale: int) -> Hud:
    transaction = Transaction(project, at_the_title(parties_alone(project)))
    return Hud(transaction, 0, Rect(0, 0, WIDTH * scale, HEIGHT * scale))


def _opening(project: Project, foes: Troop | Enemy, scale: int) -> tuple[Hud, Battle]:
    project = trial(project, foes, starting_party(project))
    hud, troop = _hud(project, scale), project.troops[TRIAL_TROOP]
    party = (member_as_fighter(project, hud.voice, member) for member in hud.party.members)
    by_place = foes_by_place(project, hud.voice, troop)
    return hud, Battle(
        troop=troop.id,
        fighters=(*party, *by_place.values()),
        places=tuple(by_place),
        dice=0,
        background=troop.background,
        began=_LONG_AGO,
    )


def battle_scene(project: Project, foes: Troop | Enemy, scale: int) -> DrawList:
    """The starting party against these foes, the hidden ones too, before the first turn."""
    hud, battle = _opening(project, foes, scale)
    draw_battle(hud, battle, None, 0)
    return DrawList(hud.screen, hud.items)


def troop_rects(project: Project, troop: Troop) -> dict[int, Rect]:
    """Where `battle_scene` has each enemy, by its index in the line-up. The foremost is the last."""
    hud, battle = _opening(project, troop, 1)
    rects = foe_rects(hud, BattleMoment(battle, None, 0, None, None))
    return {battle.place_of(number): rect for number, rect in rects.items()}


def title_scene(project: Project, scale: int) -> DrawList:
    hud = _hud(project, scale)
    draw_interface(hud, hud.transaction.seats[0])
    return DrawList(hud.screen, hud.items)


def party_menu_scene(project: Project, scale: int) -> DrawList:
    """As a new game has it."""
    hud = _hud(project, scale)
    draw_interface(hud, Seat(menus=(Menu("party"),)))
    return DrawList(hud.screen, hud.items)


def quest_scene(project: Project, quest: Quest, scale: int) -> DrawList:
    """Its page of the log, once it has come to its last stage."""
    transaction = Transaction(project, parties_alone(project))
    for stage in quest.labels or (UNDER_WAY,):
        put_at(transaction, quest, stage)
    hud = Hud(transaction, 0, Rect(0, 0, WIDTH * scale, HEIGHT * scale))
    draw_interface(hud, Seat(menus=(Menu("quests"),)))
    return DrawList(hud.screen, hud.items)


def dialogue_scene(project: Project, text: str, scale: int, portrait: str | None = None) -> DrawList:
    """Only the foot of the screen."""
    leader = next((project.characters[each.character] for each in starting_party(project)), None)
    say = Say(text=text.strip() or SAMPLE, speaker=leader.name if leader else "", portrait=portrait)
    page = rehearse(project, say, scale)[0]
    height = (_DIALOGUE_HEIGHT + (project.settings.dialogue.lines - USUAL_LINES) * LINE_STEP) * scale
    return page._replace(screen=Rect(0, page.screen.height - height, page.screen.width, height))
