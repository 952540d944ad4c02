"""The two passes over a game's events."""

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.events.common_events import add_blank_common_events, add_common_events
from editor.formats.rpgmaker.events.drafts import DraftEvents
from editor.formats.rpgmaker.events.placing import EventPlacer
from engine.model.event_rules import EventRules


def convert_events(conversion: Conversion) -> None:
    """Converts their scripts. The maps must be in."""
    conversion.settings["event_rules"] = EventRules(
        fire_by_depth=True,
        routes_fire_events=True,
        map_events_first=True,
        parallel_scripts_finish=False,
        stops_endless_scripts=False,
        skips_absent_entities=True,
        entities_block_each_other=True,
        away_entities_take_routes=True,
        every_visit_counts=True,
        routes_outlast_transfers=True,
        vehicles_outlast_transfers=True,
        defeat_comes_at_a_pause=True,
        pages_end_routes=not conversion.game.is_mz,
        entities_leave_the_map=True,
        distant_entities_rest=True,
        gives_a_head_start=False,
        parallel_scripts_interrupt=True,
        calls_abroad_own_nothing=True,
        battles_come_at_any_step=True,
    )
    add_common_events(conversion)
    for done, number in enumerate(conversion.maps):
        conversion.progress("Events", done, len(conversion.maps))
        conversion.shared(DraftEvents).read(number)


def place_events(conversion: Conversion) -> None:
    """Puts them on their maps, with the markers. Every other script must be in."""
    add_blank_common_events(conversion)
    placer = EventPlacer(conversion)
    for done, number in enumerate(conversion.maps):
        conversion.progress("Entities", done, len(conversion.maps))
        conversion.maps[number] = placer.filled(number)
