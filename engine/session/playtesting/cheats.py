"""What a playtest grants and no player could do."""

from engine.commands.base import EventCommand
from engine.commands.context import CommandError, ScriptContext
from engine.commands.party import transfer
from engine.model.recordings import Adjust, Assume, Earn, Luck, RecordedStep, Teleport, Train
from engine.state.battle import battle_stream
from engine.state.belongings import put_member
from engine.state.copying import changed
from engine.state.members import fighting_members, with_experience
from engine.state.policy import Assumptions
from engine.state.threads import Origin
from engine.state.transaction import Transaction


def grant(transaction: Transaction, step: RecordedStep) -> None:
    """For a marked step of a recording. Raises CommandError."""
    party = transaction.party(0)
    match step:
        case Teleport():
            game_map = transaction.project.maps.get(step.map)
            if not (game_map and game_map.contains(step.cell)):
                raise CommandError("that cell is on no map")
            transfer(transaction, party, game_map, step.cell)
        case Adjust():
            origin = Origin("Debugger", party.map_id, party.current_location, step.owner)
            # A battle has the bag until it is settled.
            battle = transaction.seats[0].battle
            if battle and not battle.settled:
                transaction.change(party, items=battle.items)
            for command in step.script:
                assert isinstance(command, EventCommand)
                command.run(ScriptContext(transaction, 0, origin))
            if battle and not battle.settled:
                transaction.seats.change(0, battle=changed(battle, items=transaction.party(0).items))
        case Assume():
            transaction.globals.policy = Assumptions(wins_battles=step.wins_battles, movers=step.movers)
        case Earn():
            transaction.change(party, gold=step.gold)
        case Train():
            for member in fighting_members(transaction.project, party):
                if member.current_hp:
                    put_member(transaction, 0, with_experience(transaction.project, member, step.experience))
        case Luck():
            battle = transaction.seats[0].battle
            if battle and not battle.round and step.results and step.stream == battle_stream(battle.troop):
                transaction.seats.change(0, battle=changed(battle, dice=step.results[0]))
            else:
                transaction.dice.loaded.put(step.stream, step.results or None)
