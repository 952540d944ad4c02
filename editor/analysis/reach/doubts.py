"""Where reachability may be too narrow, since it follows only walks and transfers to markers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from editor.analysis.memo import Memo
from editor.analysis.party_maps import home_of
from editor.analysis.reach.reached import Reachability
from editor.analysis.scripts import effects_of, effects_run
from editor.analysis.walking import has_plain_rules
from engine.commands import effects
from engine.commands.battle_fields import ChangesBattle
from engine.commands.dataflow import Dataflow
from engine.commands.graph import Node, nodes_run
from engine.commands.scenes import Fight
from engine.model.fields import THE_PARTY, Kind
from engine.model.project import Project
from engine.model.references import targets
from engine.model.routes import Gait
from engine.model.scripts import every_command
from engine.model.worlds import borders_of, is_joined
from engine.rules.events.addresses import Holder, every_holder

ANYWHERE = ""  # in place of a map's id
_WIDENS_ALL = effects.SetsTravelPower, effects.Boards, effects.Spawns
_FLIGHTS = "@flights"  # a key that no map has
_doubtful: Memo[bool] = Memo()


class _Whereabouts(NamedTuple):
    map_id: str
    strayed: bool = False  # from where walks lead
    is_through: bool = False
    is_retiled: bool = False  # its map has another tileset


def _is_unfollowed(effect: effects.CommandEffect) -> bool:
    leaps = isinstance(effect, effects.Walks) and effect.who == THE_PARTY and effect.passes_walls
    return leaps or isinstance(effect, effects.MovesPartyAnywhere | effects.Places | effects.ReplacesTiles)


def _has_unfollowed(key: str | None, holders: tuple[Holder, ...]) -> bool:
    return _doubtful.get(
        key, holders, lambda: any(map(_is_unfollowed, effects_of(holders, effects.CommandEffect)))
    )


def maps_in_doubt(reach: Reachability) -> frozenset[str]:
    """Those where the party may come further than `reach` says: by a jump, through walls, to a cell that is
    worked out in play, by a door or a vehicle that a script has put elsewhere, or over another tileset."""
    project = reach.network.project
    _doubtful.keep_only({None, _FLIGHTS, *project.maps})
    shared: tuple[Holder, ...] = (*project.events.values(), *project.troops.values())
    if _may_skip_a_victory(project, shared):
        return frozenset(project.maps)
    is_shared = _has_unfollowed(None, shared)
    found: set[str] = set()
    for key, game_map in project.maps.items():
        if is_shared or _has_unfollowed(key, game_map.paged):
            found.update(*(_strays_on(project, holder, key) for holder in game_map.paged))
    started_anywhere = _started_anywhere(project) if is_shared or found else []
    if is_shared:
        found.update(*(_strays_on(project, event, ANYWHERE) for event in started_anywhere))
    if not has_plain_rules(project):  # steps across a border are judged by the plain ones
        found.update(key for key, game_map in project.maps.items() if is_joined(game_map))
    waiting = sorted(found)
    for key in waiting:
        if key == ANYWHERE:
            return frozenset(project.maps)
        further = set(_opened_from(reach, key, started_anywhere)) - found
        found |= further
        waiting += sorted(further)
    return frozenset(found)


def _may_skip_a_victory(project: Project, shared: tuple[Holder, ...]) -> bool:
    """Whether a script or an escape may end a battle that is taken to be won, whose victory leads away."""
    changes = effects_of(shared, ChangesBattle)
    is_called_off = _doubtful.get(_FLIGHTS, shared, lambda: any(each.ends == "fled" for each in changes))
    if not (is_called_off or _members_may_escape(project)):
        return False
    scripts = (page.script for holder in every_holder(project) for page in holder.pages)
    fights = (each for script in scripts for each in every_command(script) if isinstance(each, Fight))
    nodes = (node for each in fights if not each.can_flee for _, node in nodes_run(each.won, project.events))
    return any(
        node.ends_the_game or any(isinstance(each, effects.Travels) for each in node.effects)
        for node in nodes
    )


def _members_may_escape(project: Project) -> bool:
    """Where there is no fleeing."""
    if not project.settings.battle_rules.escapes_anywhere:
        return False
    usable = (each for table in (project.items, project.abilities) for each in table.values())
    return any(more.does == "escape" for each in usable for more in each.effect.also)


def _started_anywhere(project: Project) -> list[Holder]:
    """The shared events that run without a call from a map's script, and the troops."""
    usable = (*project.items.values(), *project.abilities.values())
    used = {key for record in usable for key in targets(record, Kind.EVENT)}
    used |= {*project.events_on_tiles, *(event.id for event in project.automatic)}
    used.update(project.settings.party_menu.events)
    used.update(each.event or "" for each in effects_of(every_holder(project), effects.ChangesTimer))
    return [*(event for key, event in project.events.items() if key in used), *project.troops.values()]


def _strays_on(project: Project, holder: Holder, home: str) -> Iterator[str]:
    """The maps on which its scripts may leave the party, or a door, off the beaten track."""

    def after(node: Node, before: _Whereabouts) -> Iterable[_Whereabouts]:
        now = before
        for effect in node.effects:
            now = _after(project, effect, now)
        return [now]

    for page in holder.pages:
        for end in Dataflow(page.script, project.events, [_Whereabouts(home)], after, parallel=True).outcomes:
            if end.is_through or end.strayed or end.is_retiled:
                yield ANYWHERE if end.is_through else end.map_id
        for effect in effects_run(page.script, project.events):
            found = isinstance(effect, effects.Places) and project.find_placement(effect.who or holder.id)
            scripts = (page.script for page in found[1].pages) if found else ()
            inner = (each for script in scripts for each in effects_run(script, project.events))
            if found and any(isinstance(each, effects.Travels | effects.ChangesCell) for each in inner):
                yield ANYWHERE if isinstance(effect, effects.Relocates) else found[0].id


def _after(project: Project, effect: effects.CommandEffect, now: _Whereabouts) -> _Whereabouts:
    if isinstance(effect, effects.MovesPartyAnywhere):
        return now._replace(map_id=ANYWHERE if effect.any_map else effect.map or now.map_id, strayed=True)
    if isinstance(effect, effects.MovesParty):
        map_id = home_of(project, effect.marker) or ANYWHERE
        is_retiled = now.is_retiled and now.map_id in (map_id, ANYWHERE)
        return now._replace(map_id=map_id, strayed=False, is_retiled=is_retiled)
    if isinstance(effect, effects.ReplacesTiles):
        return now._replace(is_retiled=True)
    if isinstance(effect, effects.Walks) and effect.who == THE_PARTY:
        toggles = [step.on for step in effect.steps if step.go is Gait.THROUGH]
        strayed = now.strayed or now.is_through or effect.passes_walls
        return now._replace(strayed=strayed, is_through=toggles[-1] if toggles else now.is_through)
    return now


def _opened_from(reach: Reachability, map_id: str, started_anywhere: list[Holder]) -> Iterator[str]:
    """The maps where more may be reached, if any script of this one may be."""
    project = reach.network.project
    if map_id not in project.maps:
        return
    yield from (border.neighbour.map_id for border in borders_of(project, project.maps[map_id]))
    holders = (*project.maps[map_id].paged, *started_anywhere)
    for script in (page.script for holder in holders for page in holder.pages):
        for effect in effects_run(script, project.events):
            if isinstance(effect, _WIDENS_ALL):
                yield ANYWHERE
            elif isinstance(effect, effects.MovesParty | effects.ChangesCell):
                found = project.find_marker(effect.marker or "")
                is_known = (
                    isinstance(effect, effects.MovesParty)
                    and found
                    and reach.reaches(found[0].id, found[1].position)
                )
                if found and not is_known:
                    yield found[0].id
