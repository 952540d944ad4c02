"""What a proof cannot follow in a game with event rules of its own. Each can follow “since”."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import SELF, effects_in
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands.effects import ActsOnEntity, Walks
from engine.model.actors import Placement
from engine.model.event_rules import USUAL_EVENT_RULES
from engine.model.fields import THE_PARTY
from engine.model.scripts import CellEvent, Trigger


def rule_blind_spots(relevance: Relevance) -> Iterator[str]:
    """They are all about routes that lead somewhere."""
    rules = relevance.project.settings.event_rules
    if rules == USUAL_EVENT_RULES:
        return
    shifting = _maps_with_unfollowed_obstacles(relevance) if rules.entities_block_each_other else set()
    for holder in relevance.every.values():
        for each in holder.prints:
            for walk in effects_in([each], Walks):
                if walk.steps and not any(step.moves for step in walk.steps):
                    continue
                walker = relevance.every.get(holder.named(walk.who or SELF))
                is_unwatched = not each.command.declared_wait() or Trigger.PARALLEL in holder.triggers
                may_fire = walk.who == THE_PARTY or (walker and Trigger.TOUCH in walker.triggers)
                if rules.routes_fire_events and is_unwatched and may_fire:
                    yield f"a route in “{holder.thing.label}” may fire events on its way"
                if walker and walker.home and walker.home.id in shifting and holder.id in relevance.holders:
                    yield f"the way of “{walker.thing.label}” may be barred by an event that comes and goes"


def _maps_with_unfollowed_obstacles(relevance: Relevance) -> set[str]:
    """Those with something that bars only entities, and is not always in the same place."""
    changed = {
        holder.named(effect.who or SELF)
        for holder in relevance.every.values()
        for effect in effects_in(holder.prints, ActsOnEntity)
    }
    return {
        holder.home.id
        for holder in relevance.every.values()
        if holder.home
        and _may_bar_only_entities(holder)
        and (holder.id in changed or _comes_and_goes(holder))
    }


def _may_bar_only_entities(holder: Holder) -> bool:
    if isinstance(holder.thing, Placement):
        return any(not (page.solid or page.options.through) for page in holder.thing.pages)
    return isinstance(holder.thing, CellEvent)


def _comes_and_goes(holder: Holder) -> bool:
    assert isinstance(holder.thing, Placement | CellEvent)
    if isinstance(holder.thing, Placement) and any(page.options.through for page in holder.thing.pages):
        return True
    return all(page.condition for page in holder.thing.pages)
