"""A game's own choices about when events fire, and how long scripts and routes last."""

from pydantic import Field

from engine.model.frozen import Record


class EventRules(Record):
    fire_by_depth: bool = Field(
        default=False,
        description="An entity among the actors fires only from beside it, and one below or above them only "
        "underfoot. The action key also fires what is to be walked into, and all on a cell fire in turn.",
    )
    routes_fire_events: bool = Field(
        default=False, description="A route's steps fire events while no script is running, as on ice."
    )
    map_events_first: bool = Field(
        default=False, description="A map's autoruns and parallel pages come before the shared ones."
    )
    parallel_scripts_finish: bool = Field(
        default=True,
        description="One that turns off its own page, or takes the party to another map, gets to its end. "
        "Otherwise it stops at its next wait, or at that transfer.",
    )
    stops_endless_scripts: bool = Field(
        default=True, description="Otherwise a script may hold the player for good, as on a last screen."
    )
    skips_absent_entities: bool = Field(
        default=False,
        description="A command for an entity that is removed or on another map, or that would put it "
        "outside its map, is passed over quietly.",
    )
    entities_block_each_other: bool = Field(
        default=False,
        description="No entity steps onto another, solid or not, or onto a cell event. Through still passes.",
    )
    away_entities_take_routes: bool = Field(
        default=False,
        description="One that is removed or has no active page takes a Move route, unseen and through walls.",
    )
    every_visit_counts: bool = Field(
        default=False, description="A map starts afresh even if a script leaves it and comes straight back."
    )
    routes_outlast_transfers: bool = Field(
        default=False,
        description="The party goes on with its route where it arrives. Direction fix holds, also for an "
        "entity that is placed.",
    )
    vehicles_outlast_transfers: bool = Field(
        default=False, description="The party stays in a vehicle that is left by a key, even on dry land."
    )
    defeat_comes_at_a_pause: bool = Field(
        default=False,
        description="A script that leaves nobody standing goes on until it next waits or speaks. "
        "The game is over then, unless it has raised or added someone.",
    )
    pages_end_routes: bool = Field(
        default=False, description="An entity gives up its Move route when another page becomes active."
    )
    entities_leave_the_map: bool = Field(
        default=False,
        description="A jump that lands anywhere, or Place an entity, may go past the map's edge.",
    )
    distant_entities_rest: bool = Field(
        default=False,
        description="One that is over half a screen out of sight does not move of its own accord.",
    )
    gives_a_head_start: bool = Field(
        default=True,
        description="An entity that has caught the party waits 2 seconds, and otherwise only its own Rests.",
    )
    parallel_scripts_interrupt: bool = Field(
        default=False,
        description="One may speak or open a menu while another script is running, if the screen is free.",
    )
    calls_abroad_own_nothing: bool = Field(
        default=False,
        description="A shared event that is called after a transfer to another map has no own switches.",
    )
    battles_come_at_any_step: bool = Field(
        default=False,
        description="A random battle comes after anything from 1 step to twice its table's steps. "
        "A transfer starts the count again.",
    )


USUAL_EVENT_RULES = EventRules.model_construct()
