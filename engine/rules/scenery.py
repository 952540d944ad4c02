"""Keeps the look of the maps in step with time and with the parties."""

from engine.model.frozen import FrozenMap
from engine.state.copying import changed
from engine.state.entities import Party, ticks_in
from engine.state.stage import ShownBanner
from engine.state.transaction import Transaction


def arrive(transaction: Transaction, party: Party) -> None:
    """Names the map that a party has come to. Maps that all have left get their own parallaxes again."""
    stage, scenery = transaction.seats[party.seat].stage, transaction.globals.scenery
    if transaction.project.maps[party.map_id].atmosphere.shows_name and stage.names_maps:
        transaction.seats.change_stage(party.seat, banner=ShownBanner(transaction.tick))
    elif stage.banner and not stage.banner.text:
        transaction.seats.change_stage(party.seat, banner=None)
    if scenery.parallaxes:
        visited = {each.map_id for each in transaction.parties()}
        kept = FrozenMap({key: each for key, each in scenery.parallaxes.items() if key in visited})
        transaction.globals.scenery = changed(scenery, parallaxes=kept)


def advance_animations(transaction: Transaction) -> None:
    """Plays the sounds that are due, for all who are on that map, and drops the animations that are over."""
    scenery, unfinished = transaction.globals.scenery, []
    for running in scenery.animations:
        animation, age = (
            transaction.project.animations.get(running.animation),
            transaction.tick - running.began,
        )
        if animation is None:
            continue
        for part in animation.sounds:
            if ticks_in(part.starts) == age:
                for party in transaction.parties():
                    if party.map_id == running.map_id:
                        transaction.seats.play_sound(party.seat, part.sound)
        if age < ticks_in(animation.seconds):
            unfinished.append(running)
    if len(unfinished) < len(scenery.animations):
        transaction.globals.scenery = changed(scenery, animations=tuple(unfinished))
