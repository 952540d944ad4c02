"""What is put right when a script ends, or is stopped halfway."""

from dataclasses import replace

from engine.commands.context import report_failure
from engine.model.scripts import Trigger
from engine.rules.entities.dispatch import Phase, dispatch_pair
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
