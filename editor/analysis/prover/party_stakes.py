"""What the player can do from the party menu that affects progress, and what that brings into a proof."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from editor.analysis.prover.footprints import Fact, Footprint, effects_in, facts_named
from editor.analysis.prover.member_effects import HEALTH, changed_by_effect, may_fell, needed_to_use
from engine.commands import effects
from engine.commands.members import ChangeMembers
from engine.model.items import SLOTS, Ability, Item, Role
from engine.model.project import Project


class PartyStakes:
    def __init__(self, project: Project, footprints: list[Footprint]) -> None:
        """With the footprints of all that can run."""
        self._project, self._footprints = project, footprints
        commands = (each.command for each in footprints)
        self._leaving = {
            c.who for c in commands if isinstance(c, ChangeMembers) and (c.change == "leaves" or c.afresh)
        }
        self._shop_buys = any(each.buys for each in effects_in(footprints, effects.Trades))
        self.used: dict[
            str, set[Fact]
        ] = {}  # the items and abilities to try, with the facts that each goes by
        self.dressed: set[str] = set()  # the members of whom it matters what they wear
        self.put_on: set[str] = set()  # the items of which it matters who wears them
        self.carried_off: dict[str, str] = {}  # other items that matter, each with who may leave wearing it

    @cached_property
    def can_fall(self) -> bool:
        """Whether a member can be left with no HP."""
        has_encounters = any(game_map.encounters for game_map in self._project.maps.values())
        harms = (
            each.has(effects.Fights) or may_fell(self._project, each.command) for each in self._footprints
        )
        return has_encounters or any(harms)

    @cached_property
    def _taught(self) -> set[str | None]:
        project = self._project
        lessons = (
            lesson
            for table in (project.characters, project.classes)
            for each in table.values()
            for lesson in each.lessons
        )
        usable = (each.effect for table in (project.items, project.abilities) for each in table.values())
        taught: set[str | None] = {
            each.ability for effect in usable for each in effect.also if each.does == "teach"
        }
        changes = effects_in(self._footprints, effects.AltersMembers)
        return taught | {each.ability for each in lessons} | {each.ability for each in changes}

    def may_be_worn(self, fact: Fact) -> bool:
        """Whether it is an item's count that leaves out those which some members wear."""
        item = self._project.items.get(fact.key) if fact.about == "item" else None
        return bool(item and any(map(item.suits, self.dressed)))

    def needs_of(self, thing: Item | Ability) -> set[Fact]:
        """What decides whether it can be used."""
        if isinstance(thing, Item):
            return {Fact("item", thing.id)}
        needs = facts_named(needed_to_use(self._project, thing, thing.id in self._taught))
        return {fact for fact in needs if fact.about != "hp" or self.can_fall}

    def implied_by(self, facts: set[Fact], asked: set[Fact], with_events: Iterable[str]) -> set[Fact]:
        """What else matters if `facts` do. `asked` are those that scripts and battles go by.

        `with_events` are the ids of the holders that matter.
        """
        project, implied, with_events = self._project, set[Fact](), set(with_events)
        deciding = {fact.about for fact in asked}
        implied |= {Fact("item", key) for key in with_events & project.items.keys()}
        for thing in self._usable():
            abouts = changed_by_effect(thing.effect)
            is_spent = isinstance(thing, Item) and thing.used_up and Fact("item", thing.id) in facts
            wastes_mp = isinstance(thing, Ability) and thing.cost and "mp" in deciding
            is_tried = (is_spent and abouts) or (wastes_mp and (abouts or thing.effect.event))
            if abouts & deciding or is_tried or thing.id in with_events:
                changed = facts_named((about, key) for about in abouts for key in project.characters)
                self.used[thing.id] = self.needs_of(thing) | changed
                implied |= {f for f in self.used[thing.id] if f.about != "growth" or f not in changed}
                if abouts & deciding or thing.id in with_events:
                    asked |= self.needs_of(thing)
        if any(fact.about in HEALTH for fact in facts):
            implied |= {Fact("member", key) for key in project.characters}
            if any(each.acts_on_the_map for each in project.statuses.values()):
                implied |= facts_named(
                    (about, key) for about in ("hp", "status") for key in project.characters
                )
        return implied | set(self._worn(facts, asked))

    def _usable(self) -> Iterator[Item | Ability]:
        consumables = (item for item in self._project.items.values() if item.role is Role.CONSUMABLE)
        things: list[Item | Ability] = [*consumables, *self._project.abilities.values()]
        yield from (each for each in things if each.effect.works(in_battle=False))

    def _worn(self, facts: set[Fact], asked: set[Fact]) -> Iterator[Fact]:
        project = self._project
        dressing = {
            getattr(each.command, "who", "")
            for each in self._footprints
            if each.command.kind == "change_equipment"
        }
        for item in (
            each for each in project.items.values() if each.role in SLOTS and Fact("item", each.id) in facts
        ):
            is_asked = Fact("item", item.id) in asked
            for key, member in project.characters.items():
                if not item.suits(key):
                    continue
                may_wear = item.id in member.equipment or key in dressing
                if is_asked and (key in self._leaving or Fact("worn", key) in asked):
                    self.put_on.add(item.id)
                elif key in self._leaving:
                    self.carried_off[item.id] = key
                is_sold = self._shop_buys and item.sells_for is not None
                if item.id in self.put_on or (may_wear and (is_sold or key in self._leaving)):
                    yield from (Fact("worn", key), Fact("member", key))
        self.dressed = {fact.key for fact in facts if fact.about == "worn"}
