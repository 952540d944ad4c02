"""Keeps the look of the maps in step with time and with the parties."""

from typing import TypeVar

from engine.model.frozen import FrozenMap
from engine.state.copying import changed
from engine.state.entities import Party, ticks_in
from engine.state.missing_art import report_missing_art
from engine.state.stage import ShownBanner
from engine.state.transaction import Transaction

T = TypeVar("T")


def arrive(transaction: Transaction, party: Party) -> None:
    """Names the map that a party has come to, and ends what lasted for a visit that is over."""
    stage, scenery = transaction.seats[party.seat].stage, transaction.globals.scenery
    game_map = transaction.project.maps[party.map_id]
    if game_map.atmosphere.shows_name and stage.names_maps:
        transaction.seats.change_stage(party.seat, banner=ShownBanner(transaction.tick))
    elif stage.banner and not stage.banner.text:
        transaction.seats.change_stage(party.seat, banner=None)
    if parallaxes := game_map.atmosphere.parallaxes:
        report_missing_art(
            transaction, f"{game_map.label}, Parallaxes", (each.picture for each in parallaxes)
        )
    for each in transaction.alterations():
        if each.tileset and all(other.map_id != each.map for other in transaction.parties()):
            transaction.alter(each.swap(stand_in=None))
    if scenery.parallaxes or scenery.battle_backgrounds or scenery.tilesets:
        visited = {each.map_id for each in transaction.parties()}
        transaction.globals.scenery = changed(
            scenery,
            parallaxes=_only_for(visited, scenery.parallaxes),
            battle_backgrounds=_only_for(visited, scenery.battle_backgrounds),
            tilesets=_only_for(visited, scenery.tilesets),
        )


def _only_for(map_ids: set[str], table: FrozenMap[str, T]) -> FrozenMap[str, T]:
    return FrozenMap({key: each for key, each in table.items() if key in map_ids})


def advance_animations(transaction: Transaction) -> None:
    """Plays the sounds that are due, for all who could see it, and drops the animations that are over."""
    scenery, unfinished = transaction.globals.scenery, []
    for running in scenery.animations:
        animation, age = (
            transaction.project.animations.get(running.animation),
            transaction.tick - running.began,
        )
        if animation is None:
            continue
        if running.fighters:
            hearers = [each for each in transaction.parties() if each.seat == running.fighters.seat]
            if not (hearers and transaction.seats[running.fighters.seat].battle):
                continue
        else:
            hearers = [each for each in transaction.parties() if each.map_id == running.map_id]
        for part in animation.sounds:
            if ticks_in(part.starts) == age:
                for party in hearers:
                    transaction.seats.play_sound(party.seat, part.sound, part.mix)
        if age < ticks_in(animation.seconds):
            unfinished.append(running)
    if len(unfinished) < len(scenery.animations):
        transaction.globals.scenery = changed(scenery, animations=tuple(unfinished))
