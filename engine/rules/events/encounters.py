"""Random battles."""

from engine.commands.scenes import Fight
from engine.model.enemies import EncounterTable
from engine.model.ground import region_at, tiles_at
from engine.model.traits import rated
from engine.rules.events.pages import is_met
from engine.rules.events.triggers import start_for_party
from engine.state.entities import Party
from engine.state.members import party_traits
from engine.state.random import weighted
from engine.state.rides import ridden
from engine.state.threads import Origin
from engine.state.transaction import Transaction


def table_at(transaction: Transaction, party: Party) -> EncounterTable | None:
    """A painted region has only its own tables, so one with none is safe."""
    project, cell = transaction.project, party.current_location
    game_map, vehicle = project.maps[party.map_id], ridden(project, party)
    if not game_map.encounters or (vehicle and not vehicle.encounters):
        return None
    region, origin = region_at(game_map, cell), Origin("Encounters", game_map.id, cell, game_map.id)
    zones = (zone for zone in reversed(game_map.encounters) if zone.region == region)
    zone = next((zone for zone in zones if is_met(transaction, party.seat, origin, zone.condition)), None)
    return project.encounters.get(zone.table) if zone else None


def troops_at(transaction: Transaction, party: Party) -> list[str]:
    """Those that a step onto its cell may bring."""
    table = None if "encounters" in transaction.globals.turned_off else table_at(transaction, party)
    if table is None or not party.members or not _rate(transaction, party, table):
        return []
    return [each.troop for each in table.troops if each.weight]


def _rate(transaction: Transaction, party: Party, table: EncounterTable) -> int:
    """How often battles come just now, in percent of what the table says."""
    project = transaction.project
    rate = rated(100, party_traits(project, party), "random_battles")
    if vehicle := ridden(project, party):
        rate = rate * vehicle.encounter_rate // 100
    if table.in_bushes != 100:
        tiles = tiles_at(project, project.maps[party.map_id], party.current_location)
        if any(tile.bush for tile, _ in tiles):
            rate = rate * table.in_bushes // 100
    return rate


def _longer_throws(sides: int, steps: int) -> int:
    """How many throws give a calm of more steps. It is as long as two dice, less one."""
    if steps < sides:
        return sides * sides - steps * (steps + 1) // 2
    left = max(0, 2 * sides - 1 - steps)
    return left * (left + 1) // 2


def _outlasts(transaction: Transaction, sides: int, before: int, now: int) -> bool:
    """Whether a calm that has lasted `before` steps lasts `now` too."""
    throws = _longer_throws(sides, now)
    return throws > 0 and transaction.roll("encounter", _longer_throws(sides, before)) < throws


def chances_of_a_step(transaction: Transaction, party: Party) -> tuple[int | None, bool]:
    """Its calm steps if no battle comes, or None if one must; and whether one can. It has `troops_at`."""
    table = table_at(transaction, party)
    assert table
    rate, calm_steps = _rate(transaction, party, table), party.calm_steps
    if transaction.project.settings.event_rules.battles_come_at_any_step:
        before, now = (_longer_throws(table.steps, each // 100) for each in (calm_steps, calm_steps + rate))
        return calm_steps + rate if now else None, not now or now < before
    steps = max(1, table.steps * 100 // rate)
    is_safe = calm_steps < steps // 2
    return min(steps // 2, calm_steps + 1) if is_safe or steps - steps // 2 > 1 else None, not is_safe


def risk_encounter(transaction: Transaction, party: Party) -> None:
    """Counts the step that the party has just taken, and may start a battle."""
    if not transaction.globals.policy.has_random_battles(transaction.inputs[party.seat].marks):
        return
    table = None if "encounters" in transaction.globals.turned_off else table_at(transaction, party)
    total = sum(encounter.weight for encounter in table.troops) if table else 0
    if table is None or not total or not party.members:
        return
    if not (rate := _rate(transaction, party, table)):
        return
    if transaction.project.settings.event_rules.battles_come_at_any_step:
        calm_steps = party.calm_steps + rate
        is_calm = _outlasts(transaction, table.steps, party.calm_steps // 100, calm_steps // 100)
    else:  # the first half of the steps are safe, so that battles never come back to back
        calm_steps, steps = party.calm_steps + 1, max(1, table.steps * 100 // rate)
        safe = steps // 2
        is_calm = party.calm_steps < safe or transaction.roll("encounter", steps - safe) > 0
    if is_calm:
        transaction.change(party, calm_steps=calm_steps)
        return
    met = table.troops[weighted([each.weight for each in table.troops], transaction.roll("encounter", total))]
    meet(transaction, party, met.troop)


def meet(transaction: Transaction, party: Party, troop_id: str) -> None:
    """Starts a battle as if it had come at random."""
    table, troop = table_at(transaction, party), transaction.project.troops.get(troop_id)
    background = table.background if table and not (troop and troop.background) else None
    transaction.change(party, calm_steps=0)
    fight = Fight(troop=troop_id, background=background, opening="by_chance")
    start_for_party(transaction, party, table.name if table else "Random battle", (fight,))
