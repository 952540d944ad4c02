"""What could yet end a script that holds the player. The watchdog is patient only while something could."""

from engine.commands.fact_changes import ANY_FACT, FactChange, changes_by, to_make
from engine.commands.flow import WaitUntil
from engine.commands.graph import nodes_run
from engine.model.project import Project
from engine.model.scripts import Condition, Trigger
from engine.rules.entities.switching_routes import switching_walkers
from engine.rules.events import addresses, triggers
from engine.rules.events.changing_pages import turns_by_itself
from engine.rules.frames import is_in_an_endless_round
from engine.rules.watchdog import has_other_players
from engine.state.threads import Thread
from engine.state.transaction import Transaction


def may_be_ended_by_others(transaction: Transaction, seat: int) -> bool:
    """Whether a player, a route, the timer's event or a background script may yet turn an autorun's page."""
    timer = transaction.globals.timer
    if timer and timer.event is not None and timer.paused_at is None:
        return True
    if has_other_players(transaction) or switching_walkers(transaction.entities()):
        return True
    return not all(map(triggers.is_scenery, transaction.seats[seat].parallel))


def page_turns_by_itself(project: Project, thread: Thread) -> bool:
    """Whether its event may come to another page though no script has run."""
    found = addresses.find_holder(project, thread.frames[0].source)
    return bool(found and turns_by_itself(found[1]))


def has_no_way_out(transaction: Transaction, seat: int, thread: Thread) -> bool:
    """Whether it would hold the player for ever, whatever it waits for."""
    if is_in_an_endless_round(thread.frames):
        return True
    if thread.trigger is not Trigger.AUTORUN or not triggers.is_scenery(thread):
        return False
    return not (
        may_be_ended_by_others(transaction, seat) or page_turns_by_itself(transaction.project, thread)
    )


def may_end(project: Project, background: Thread, holding: Thread) -> bool:
    """Whether the script in the background changes anything that the one which holds the player goes by."""
    nodes = [node for _, node in nodes_run(background.frames[0].block, project.events)]
    changes = {change for node in nodes for effect in node.effects for change in changes_by(effect)}
    wanted: set[FactChange] = set()
    for condition in _conditions_of(project, holding):
        wanted |= to_make(condition, True) | to_make(condition, False)
    return bool(wanted and changes) and (ANY_FACT in wanted | changes or not wanted.isdisjoint(changes))


def _conditions_of(project: Project, thread: Thread) -> list[Condition | None]:
    nodes = [node for _, node in nodes_run(thread.frames[0].block, project.events)]
    conditions = [edge.by.condition for node in nodes for edge in node.edges]
    conditions += (node.command.condition for node in nodes if isinstance(node.command, WaitUntil))
    if thread.trigger is Trigger.AUTORUN and (
        found := addresses.find_holder(project, thread.frames[0].source)
    ):
        conditions += (page.condition for page in found[1].pages)
    return conditions
