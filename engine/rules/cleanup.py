"""What is put right when a script ends, or is stopped halfway."""

from dataclasses import replace

from engine.commands.context import report_failure
from engine.model.scripts import Trigger
from engine.rules.entities.dispatch import Phase, dispatch_pair
from engine.rules.events.lookahead import FROM_BESIDE
from engine.state.entities import party_id
from engine.state.stage import Stage
from engine.state.threads import Thread
from engine.state.transaction import Transaction


def end_interaction(transaction: Transaction, seat: int, thread: Thread) -> None:
    """Lets the entity whose script it was go about its business again."""
    origin = thread.origin
    if origin.entity and thread.trigger is not Trigger.PARALLEL:
        pair = origin.entity, party_id(seat)
        if error := transaction.attempt(dispatch_pair, transaction, Phase.END_INTERACTION, *pair):
            report_failure(transaction, origin.place(transaction.project), error)


def drop_outdated_scripts(transaction: Transaction, seat: int) -> None:
    """Those of entities that were fired together with another, whose script has since turned their page."""
    for thread in transaction.seats[seat].threads:
        entity, has_begun = transaction.entity(thread.origin.entity or ""), thread.frames[0].index > 0
        was_fired = thread.origin.entity and thread.trigger in FROM_BESIDE and thread.frames[0].source
        is_its_own = was_fired and thread.frames[0].source not in transaction.project.events
        if is_its_own and not has_begun and not (entity and entity.page == thread.page):
            others = tuple(each for each in transaction.seats[seat].threads if each is not thread)
            transaction.seats.change(seat, threads=others)
            end_interaction(transaction, seat, thread)


def give_up_battle_script(transaction: Transaction, seat: int, thread: Thread) -> None:
    """A troop's page that has failed does not run again in this battle."""
    if (battle := transaction.seats[seat].battle) and thread.origin.owner == battle.troop:
        runs = tuple(
            replace(run, failed=True) if run.page == thread.page else run for run in battle.pages_run
        )
        transaction.seats.change(seat, battle=replace(battle, pages_run=runs))


def restore_view(transaction: Transaction, seat: int) -> None:
    """Fades the map in and brings the camera back, which a script that was stopped can no longer do."""
    plain = Stage()
    transaction.seats.change_stage(seat, fade=plain.fade, pan=plain.pan)
