"""What the player can do from the party menu: use things, change what is worn, and put the party in order."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, product

from editor.analysis.prover.actions import ActionOutcome, Extension, PlayerAction, Spot
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.counters import CounterUse
from editor.analysis.prover.dependence import FactUse, PlacedHolder, counting, heeding
from editor.analysis.prover.footprints import NO_MENU, Fact
from editor.analysis.prover.healing import at_its_extremes
from editor.analysis.prover.menus import USING
from editor.analysis.prover.model import Model
from editor.analysis.prover.places import goes_by_the_cell, is_small_enough
from engine.model.fields import Kind
from engine.model.geometry import ORIGIN, STRAIGHT
from engine.model.items import SLOTS, Item
from engine.model.recordings import CANCEL
from engine.model.references import mention
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import Keys
from engine.state.belongings import add_items
from engine.state.equipment import fitted, slots_for, slots_of
from engine.state.game import Input
from engine.state.screens import Menu
from engine.state.transaction import Transaction

_Picks = tuple[str | int, ...]
ORDER, NO_FORMATION = Fact("order"), Fact("forbidden", "formation")


def _dressing(member: str, taken_off: list[Item]) -> FactUse:
    returned = (counting(Fact("item", item.id), CounterUse(rises=True)) for item in taken_off)
    return heeding([Fact("worn", member)], writes=True).plus(*returned)


class MenuActions(Extension):
    def __init__(self, model: Model) -> None:
        self._model, self._project, self._stakes = model, model.relevance.project, model.relevance.party

    @cached_property
    def _offered(self) -> list[tuple[str, str, FactUse]]:
        """The kinds of action, each with what it is done with and its needs but for those of its event."""
        relevance, stakes, offered = self._model.relevance, self._stakes, []
        with_events = {key for key, holder in relevance.holders.items() if not holder.triggers} - {USING}
        for key in sorted(with_events | stakes.used.keys()):
            needs = heeding(
                filter(relevance.has, stakes.used.get(key, set()) - {Fact("item", key)}), writes=True
            )
            if key in self._project.items:
                needs = needs.plus(counting(Fact("item", key), CounterUse(frozenset([1]), (-1,))))
            offered.append(("use", key, needs))
        gear = [
            item
            for key, item in self._project.items.items()
            if item.role in SLOTS and relevance.has(Fact("item", key))
        ]
        for key in sorted(stakes.dressed):
            suiting = [item for item in gear if item.suits(key)]
            offered.append(("take off", key, _dressing(key, suiting)))
            for item in (item for item in suiting if item.id in stakes.put_on):
                taking = counting(Fact("item", item.id), CounterUse(frozenset([1]), (-1,)))
                others = _dressing(key, [each for each in suiting if each is not item])
                offered.append(("put on", f"{key} {item.id}", others.plus(taking)))
        for key in sorted(stakes.carried_off.keys() - stakes.put_on):
            offered.append(("lose", key, counting(Fact("item", key), CounterUse(frozenset([1]), (-1,)))))
        if relevance.has(ORDER):
            offered.append(("reorder", "", heeding([ORDER, *self._model.bans(NO_FORMATION)], writes=True)))
        return offered

    def actions(self, spot: Spot) -> Iterator[PlayerAction]:
        model, where, holders = self._model, spot.where, self._model.relevance.holders
        if not self._offered:
            return
        in_the_menu, automatic = heeding(model.bans(NO_MENU)), model.automatic(spot)
        if USING in holders:
            in_the_menu = in_the_menu.plus(
                model.dependence.of(PlacedHolder(holders[USING], where.map_id, ORIGIN))
            )
        for kind, what, own in self._offered:
            needs = model.dependence.with_the_party(own.plus(in_the_menu))
            if kind == "use" and what in holders:
                site = PlacedHolder(holders[what], where.map_id, ORIGIN)
                needs = needs.plus(automatic, model.dependence.of(site))
                if goes_by_the_cell(model.relevance, site.holder) and not where.paused:
                    yield from self._on_every_cell(spot, site, needs)
                    continue
                # A vehicle stays behind where the party leaves it by a transfer.
                leaves = where.ride and any(each.impact == "party" for each in site.holder.prints)
                for cell in model.layout(where).moorings(where.cell) if leaves else [where.cell]:
                    yield PlayerAction(spot, kind, cell, needs, what=what, sites=(site,), by=self)
            elif where.paused or (needs.writes.isdisjoint(automatic.facts) and USING not in holders):
                yield PlayerAction(
                    spot, kind, where.cell, needs, what=what, by=self, portable=not where.paused
                )
            else:
                yield PlayerAction(spot, kind, where.cell, needs.plus(automatic), what=what, by=self)

    def _on_every_cell(self, spot: Spot, site: PlacedHolder, needs: FactUse) -> Iterator[PlayerAction]:
        """Each begins with a step or a turn, which leaves the party facing that way."""
        model, layout, what = self._model, self._model.layout(spot.where), site.holder.id
        cells = layout.cells_of(spot.where.cell)
        if not is_small_enough(layout.map):
            why = f"“{site.holder.thing.label}” works differently from cell to cell of a large map"
            model.blind_spots[why], cells = None, cells[:1]
        needs = needs.plus(model.dependence.surroundings(layout.map.id))
        for cell, way in product(cells, STRAIGHT):
            met = (
                other for each in (cell, layout.map.beside(cell, way)) for other in layout.sites.get(each, ())
            )
            own = needs.plus(*map(model.dependence.of, met))._replace(walks=True)
            yield PlayerAction(spot, "use", cell, own, way, what, (site,), by=self)

    def actions_in_a_menu(self, spot: Spot) -> Iterator[PlayerAction]:
        paused = spot.where.paused
        if paused and paused.seat.first_menu == "party":
            for action in self.actions(spot):
                if action.sites:  # the menu closes, and its script goes on
                    needs = action.needs.plus(self._model.needs_after[paused])
                    yield PlayerAction(
                        spot, "use", action.cell, needs, what=action.what, by=self, resumes=True
                    )
                else:
                    yield action

    def begun(self, action: PlayerAction, branch: Branch) -> Iterator[Branch]:
        if action.way is None:
            yield from self._chosen(action, branch)
            return
        model, turning = self._model, branch._replace(keys=(Input(direction=action.way),), may_pause=False)
        for turned in model.trials.play(
            turning, lambda state: tuple(model.stated(state, action.facts).values())
        ):
            if turned.state.ending is None and not turned.held:
                yield from self._chosen(action, turned._replace(may_pause=True))

    def _chosen(self, action: PlayerAction, branch: Branch) -> Iterator[Branch]:
        game = Transaction(self._model.project, branch.state)
        is_open = action.spot.where.paused is not None
        if NO_MENU.key in game.globals.turned_off and not is_open:
            return
        if action.kind == "lose":
            yield from self._lost(action.what, game, branch)
            return
        game.seats.change(0, menus=(Menu("party"),))
        branch = branch._replace(state=game.commit())
        thing = self._project.items.get(action.what) or self._project.abilities.get(action.what)
        for picks in self._ways(action, game):
            for used in self._with_each_target(self._model.trials.answers.picked(branch, *picks)):
                left = self._backed_out(used, is_open)
                is_done = action.portable or (is_open and bool(left.state.seats[0].menus))
                left = left._replace(paused=True, may_pause=False) if is_done else left
                yield left
                if thing and action.kind == "use":
                    yield from at_its_extremes(game.project, thing, branch.state, left)

    def _lost(self, item: str, game: Transaction, branch: Branch) -> Iterator[Branch]:
        if item in game.party(0).items:
            add_items(game, 0, item, -1)
            who, what = self._project.characters[self._stakes.carried_off[item]], self._project.items[item]
            doubt = f"{who.label} may leave the party wearing “{what.label}”"
            yield branch._replace(state=game.commit(), doubt=doubt, paused=True, may_pause=False)

    def _ways(self, action: PlayerAction, game: Transaction) -> Iterator[_Picks]:
        project, members = game.project, game.party(0).members
        names = [mention(Kind.CHARACTER, member.id) for member in members]
        if action.kind == "reorder":
            yield from (("formation", *pair) for pair in combinations(names, 2))
        elif action.kind != "use":
            yield from self._ways_to_dress(action, game)
        elif action.what in project.items:
            yield "items", mention(Kind.ITEM, action.what)
        elif action.what in project.abilities:
            yield from (("abilities", user, mention(Kind.ABILITY, action.what)) for user in names)
        else:
            yield (action.what,)  # an entry of the designer's own

    def _ways_to_dress(self, action: PlayerAction, game: Transaction) -> Iterator[_Picks]:
        """What nothing asks who wears is as well in the bag, so all of that comes off at once."""
        who, _, wanted = action.what.partition(" ")
        project, has = game.project, self._model.relevance.has
        for member in (each for each in game.party(0).members if each.id == who):
            slots, page = slots_of(project, member), ("equipment", mention(Kind.CHARACTER, who))
            if wanted:
                for slot in slots_for(project, member, project.items[wanted]):
                    yield *page, slots.index(slot), mention(Kind.ITEM, wanted)
                return
            worn = fitted(project, member)
            filled = {
                n: worn[slot.key].id
                for n, slot in enumerate(slots)
                if slot.key in worn and has(Fact("item", worn[slot.key].id))
            }
            answers, branch = self._model.trials.answers, Branch(game.commit())
            free = [n for n in filled if answers.picked(branch, *page, n)]
            yield from ((*page, n, "nothing") for n in free if filled[n] in self._stakes.put_on)
            if rest := [n for n in reversed(free) if filled[n] not in self._stakes.put_on]:
                yield *page, *(pick for n in rest for pick in (n, "nothing"))

    def _with_each_target(self, branch: Branch | None) -> Iterator[Branch]:
        if branch and branch.state.seats[0].top_menu == "use_on":
            places = range(len(branch.state.party().members))
            yield from filter(None, (self._model.trials.answers.picked(branch, place) for place in places))
        elif branch:
            yield branch

    def _backed_out(self, branch: Branch, is_open: bool) -> Branch:
        """A menu that a script has opened stays so."""
        while len(branch.state.seats[0].menus) > is_open:
            branch = self._model.trials.answers.picked(branch, CANCEL) or branch
        return branch

    def keys(self, action: PlayerAction, outcome: ActionOutcome, run: Playtest) -> Keys:
        if not action.spot.where.paused:
            yield Input(cancel=True)

    def words(self, action: PlayerAction) -> str:
        return "the party menu"
