"""The placeholders that could matter to progress, and which of them the trials have come to."""

from collections.abc import Iterable, Iterator
from functools import cache

from editor.analysis.finding.places import Place, place_at, place_in
from editor.analysis.prover.branch import Branch, anything_after
from editor.analysis.prover.footprints import Footprint, answer_of, effects_in
from editor.analysis.prover.relevance import Holder, Relevance
from editor.analysis.scripts import own_parts
from engine.commands.effects import ChangesTimer
from engine.commands.graph import graph_of
from engine.commands.placeholders import (
    AnyPlaceholder,
    Placeholder,
    is_unsettled,
    may_do_anything,
    on_one_line,
)
from engine.model.items import Ability, Item, Role
from engine.model.scripts import Trigger
from engine.rules.events.addresses import every_holder
from engine.state.game import GameState
from engine.state.notes import Running
from engine.state.threads import Address

Whither = Place | Address  # where a click leads
_LONGEST_SOURCE = 60


class PlaceholderWatch:
    """Trials pass over placeholders, as play does, unless it `is_wary`: then anything may come of one."""

    def __init__(self, relevance: Relevance) -> None:
        self._relevance, self._project = relevance, relevance.project
        self.is_wary = False
        self.met: dict[str, None] = {}  # in order, each in words that can follow “since”
        self.places: dict[str, Whither] = {}  # by those words
        self.that_may_do_anything: list[str] = []  # met or not
        self.that_end_no_game: list[str] = []  # they only ask, or set a variable
        self._in_this_trial: list[str] = []
        self._by_command: dict[int, str] = {}
        self._by_map: dict[str, str] = {}
        self._of_a_battle = cache(self._in_a_battle_with)
        mattering = {
            id(each.command): placeholder
            for holder in relevance.holders.values()
            for each in holder.prints
            if (placeholder := self._that_matters(holder, each))
        }
        if mattering:
            self._locate(mattering)
        self._note_own_routes()
        # What time alone brings about is worked out apart from the trials, and so counts for its whole map.
        self._in_the_background = {
            holder.home.id
            if holder.home and not effects_in(holder.prints, ChangesTimer)
            else None: self._by_command[id(each.command)]
            for holder in (relevance.holders.values() if mattering else ())
            if Trigger.PARALLEL in holder.triggers or effects_in(holder.prints, ChangesTimer)
            for each in holder.prints
            if id(each.command) in self._by_command
        }

    def _that_matters(self, holder: Holder, footprint: Footprint) -> AnyPlaceholder | None:
        for part in filter(is_unsettled, own_parts(footprint.command)):
            if may_do_anything(part):
                return part
            if isinstance(part, Placeholder):
                if self._relevance.counts(holder, footprint):
                    return part
            elif self._relevance.has(answer_of(footprint.command)):
                return part
        return None

    def _locate(self, mattering: dict[int, AnyPlaceholder]) -> None:
        for holder in every_holder(self._project):
            for number, script in enumerate(page.script for page in holder.pages):
                for node in graph_of(script).nodes:
                    if placeholder := mattering.get(id(node.command)):
                        place = place_at(self._project, holder.id) or Place(holder.label)
                        address = Address(holder.id, number, node.path, node.number)
                        words = self._words(f"{place.words} comes to", placeholder.source, address)
                        self._by_command[id(node.command)] = words
                        kind = (
                            self.that_may_do_anything
                            if may_do_anything(placeholder)
                            else self.that_end_no_game
                        )
                        kind.append(words)

    def _note_own_routes(self) -> None:
        for game_map in self._project.maps.values():
            for actor in game_map.actors:
                steps = (part for page in actor.pages for part in own_parts(page))
                if step := next(
                    (each for each in steps if may_do_anything(each) and hasattr(each, "go")), None
                ):
                    place = place_in((game_map, actor))
                    words = self._words(f"the route of {place.words} has", step.source, place)
                    self._by_map.setdefault(game_map.id, words)
                    self.that_may_do_anything.append(words)

    def _words(self, subject: str, source: str, whither: Whither) -> str:
        words = f"{subject} the placeholder “{on_one_line(source, _LONGEST_SOURCE)}”"
        self.places.setdefault(words, whither)
        return words

    def _of_a_formula(self, thing: Item | Ability) -> str:
        subject = f"“{thing.label}” can be used, whose formula is"
        return self._words(subject, thing.effect.formula_to_rewrite, place_in((thing,)))

    def _in_a_battle_with(self, troop: str) -> str | None:
        ingredients = self._relevance.prints.prospects.ingredients_of(troop)
        for command in ingredients.commands:
            if id(command) in self._by_command:
                return self._by_command[id(command)]
        scripted = {id(effect) for effect in ingredients.effects if effect.formula_to_rewrite}
        things: list[Item | Ability] = [*self._project.abilities.values(), *self._project.items.values()]
        return next((self._of_a_formula(each) for each in things if id(each.effect) in scripted), None)

    def after_a_tick(self, branch: Branch, running: list[Running]) -> Branch:
        """The branch, in which these commands have just run."""
        if self._by_command:
            for note in running:
                branch = self._meeting(branch, self._by_command.get(id(note.command)))
        return (
            self._meeting(branch, self._by_map.get(branch.state.party().map_id)) if self._by_map else branch
        )

    def before_a_battle(self, branch: Branch) -> Branch:
        """The branch, in which one has just opened."""
        battle = branch.state.seats[0].battle
        assert battle
        return self._meeting(branch, self._of_a_battle(battle.troop))

    def _meeting(self, branch: Branch, words: str | None) -> Branch:
        if words is None:
            return branch
        self.met[words] = None
        if not self.is_wary:
            return branch
        self._in_this_trial.append(words)
        return branch._replace(doubt=words)

    def covering(self, start: GameState, ends: Iterable[Branch]) -> Iterator[Branch]:
        """A trial's ends, with the best and the worst in place of all that have come past a placeholder."""
        ends = list(ends)
        met = [*self._in_this_trial[:1], *(end.doubt for end in ends if end.doubt in self.met)]
        self._in_this_trial.clear()
        met += filter(None, map(self._in_the_background.get, (start.party().map_id, None)))
        yield from (end for end in ends if end.doubt not in self.met)
        if met:
            yield from anything_after(Branch(start), met[0])

    def formulas_in_the_menu(self) -> Iterator[str]:
        """Of what the party may come by and use there, wherever it is."""
        project = self._project
        things: list[Item | Ability] = [*project.abilities.values(), *project.items.values()]
        scripted = [each for each in things if each.effect.formula_to_rewrite]
        scripted = [each for each in scripted if each.effect.works(in_battle=False)]
        if not scripted:
            return
        prospects = self._relevance.prints.prospects
        items = {item.id for item in prospects.items if item.role is Role.CONSUMABLE}
        for thing in scripted:
            if thing.id in (items if isinstance(thing, Item) else prospects.abilities):
                yield self._of_a_formula(thing)
