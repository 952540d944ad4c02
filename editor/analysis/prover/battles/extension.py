"""Battles as a part of a proof: those that scripts begin, those that come at random, and grinding."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property

from editor.analysis.battles.parties import at_their_highest, worn_out
from editor.analysis.prover.actions import ActionOutcome, Extension, PlayerAction, Spot
from editor.analysis.prover.battle_footprints import CALM, FITNESS, ROUGH_LOWS, TRAINED, Care
from editor.analysis.prover.battles.ends import BattleEnds
from editor.analysis.prover.battles.forced_encounters import after_the_step
from editor.analysis.prover.battles.grinding import Grinding
from editor.analysis.prover.battles.judging import Wardrobe
from editor.analysis.prover.battles.stakes import Fought, Stakes, is_fresh
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.dependence import PlacedHolder
from editor.analysis.prover.footprints import NO_MENU, Fact
from editor.analysis.prover.model import Model
from engine.commands.scenes import Fight, Inn
from engine.model.ground import region_at
from engine.model.items import SLOTS
from engine.model.scripts import CellEvent, SpecialEvent, Trigger
from engine.rules.events import encounters
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import Keys
from engine.state.belongings import put_member
from engine.state.game import GameState, Input
from engine.state.policy import PlaytestMarks
from engine.state.transaction import Transaction


def _always_fires(site: PlacedHolder) -> bool:
    """On each step onto its cell, which then brings no battle."""
    thing = site.holder.thing
    if (
        not isinstance(thing, CellEvent | SpecialEvent)
        or len(site.holder.places) > 1
        or getattr(thing, "direction", None)
    ):
        return False
    return all(page.trigger is Trigger.ENTER and page.script and not page.condition for page in thing.pages)


class Battles(Extension):
    abouts = ("fitness", "trained", "calm")

    def __init__(self, model: Model) -> None:
        self._model, self._project = model, model.relevance.project
        self.open_questions: set[str] = set()  # that more care might settle

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self._model.relevance, self._model.bounds)

    @cached_property
    def _ends(self) -> BattleEnds:
        return BattleEnds(self._project, self.stakes, self._model.spend)

    @cached_property
    def _grinding(self) -> Grinding:
        return Grinding(self._model, self.stakes)

    def value(self, game: Transaction, fact: Fact) -> Hashable:
        if fact == CALM:
            return game.party(0).calm_steps
        members = game.party(0).members
        if fact == FITNESS:
            is_at_best = all(map(is_fresh, members))
        else:
            is_at_best = bool(members) and all(each.level >= each.highest_level for each in members)
        return 0 if is_at_best else ROUGH_LOWS[fact.about]

    def restore(self, game: Transaction, fact: Fact, value: Hashable) -> None:
        if fact == CALM:
            game.change(game.party(0), calm_steps=value)
            return
        project = game.project
        for member in game.party(0).members:
            if fact == FITNESS and value:
                put_member(game, 0, worn_out(project, member))
            elif fact == TRAINED and not value:
                trained = at_their_highest(project, member)
                put_member(game, 0, trained if is_fresh(member) else worn_out(project, trained))

    def _unless_all_have_fallen(self, start: GameState, end: Branch) -> Branch:
        """In doubt if someone has left a worn-out party and nobody has healed the rest."""
        before, after = start.party(), end.state.party()
        gone = [each for each in before.members if not after.has_member(each.id)]
        if end.doubt or not (gone and after.members) or any(map(is_fresh, (*gone, *after.members))):
            return end
        self.open_questions.add(
            doubt := f"it is not known whether anyone still stands when {gone[0].label} leaves"
        )
        return end._replace(doubt=doubt)

    def _with_old_wounds(self, start: GameState, end: Branch) -> Branch:
        """Nothing is kept of a member who has left, so one who may be coming back is worn out."""
        returning = self.stakes.prospects.leavers
        back = [
            m for m in end.state.party().members if m.id in returning and not start.party().has_member(m.id)
        ]
        if not back or "fitness" not in self.stakes.follows:
            return end
        game = Transaction(self._project, end.state)
        for member in back:
            put_member(game, 0, worn_out(self._project, member))
        return end._replace(state=game.commit())

    def fought(self, branch: Branch) -> Iterable[Branch]:
        seat = branch.state.seats[0]
        assert seat.battle
        fight = next(each for each in seat.all_threads if each.asking).frames[-1].last_command
        if not isinstance(fight, Fight):  # a plug-in's command has begun it
            fight = Fight(troop=seat.battle.troop, can_flee=seat.battle.can_flee, can_lose=True)
        for end, fought, doubt in self._ends.of(branch.state, fight, self._wardrobe(branch)):
            self.open_questions.update(filter(None, [doubt]))
            answers = (*branch.answers, fought)
            yield branch._replace(state=end.state, answers=answers, keys=(), doubt=branch.doubt or doubt)
        if fight.troop in self._ends.unbounded:
            name = self._project.troops[fight.troop].label
            self.open_questions.add(doubt := f"the battle with “{name}” can go in too many ways")
            self._model.blind_spots[doubt] = None

    def _wardrobe(self, branch: Branch) -> Wardrobe:
        free, entries = branch.began, self._project.settings.party_menu.entries
        offered = [each for each in entries if each.does == "equipment"]
        has_gear = any(item.role in SLOTS for item in self.stakes.prospects.items)
        if self.stakes.is_rough or not (offered and has_gear):
            return Wardrobe()
        if free is None:  # in a race
            return Wardrobe(is_settled=True)
        if free.seats[0].entered is None:  # in the game's opening
            return Wardrobe()
        if NO_MENU.key in free.turned_off or all(each.condition for each in offered):
            return Wardrobe(is_known=False)
        if any(isinstance(each, Fought) for each in branch.answers):
            return Wardrobe(is_settled=True)
        return Wardrobe(free)

    def refined(self, action: PlayerAction, start: GameState, end: Branch) -> Iterator[Branch]:
        if FITNESS in action.facts:
            end = self._with_old_wounds(start, self._unless_all_have_fallen(start, end))
        is_at_risk = self._model.relevance.hazards and action.by is not self
        for each in after_the_step(self._model, action, start, end) if is_at_risk else (end,):
            if any(isinstance(answer, Fought) for answer in each.answers):
                ends = self._grinding.ends(action, start, each)
                self.open_questions.update(other.doubt for other in ends if other.doubt != each.doubt)
                yield from ends
            else:
                yield each

    def actions(self, spot: Spot) -> Iterator[PlayerAction]:
        model, game_map = self._model, self._project.maps[spot.where.map_id]
        if not game_map.encounters or any(
            map(_always_fires, model.layout(spot.where).sites.get(spot.where.cell, ()))
        ):
            return
        vehicle = self._project.vehicles.get(spot.where.ride.vehicle) if spot.where.ride else None
        if vehicle and not (vehicle.encounters and vehicle.encounter_rate):
            return
        for cell in model.layout(spot.where).hunting_grounds(spot.where.cell):
            zones = [zone for zone in game_map.encounters if zone.region == region_at(game_map, cell)]
            tables = list(filter(None, (self._project.encounters.get(zone.table) for zone in zones)))
            is_always_there = len(zones) == 1 and not zones[0].condition and all(t.in_bushes for t in tables)
            is_always_there = is_always_there and model.layout(spot.where).has_room_to_pace(cell)
            for troop in self._ends.random_troops(game_map, tables):
                needs = model.dependence.of_meeting(game_map.id, troop).plus(model.automatic(spot))
                # Where nothing runs but the battle, one such spot of a chapter stands for all.
                is_alone = sum(len(site.holder.prints) for site in needs.sites) == 1
                portable = is_always_there and is_alone and not (model.relevance.hazards or spot.where.moment)
                yield PlayerAction(spot, "meet", cell, needs, what=troop, by=self, portable=portable)

    def begun(self, action: PlayerAction, branch: Branch) -> Iterator[Branch]:
        game = Transaction(self._model.project, branch.state)
        if action.what in encounters.troops_at(game, game.party(0)):
            if not self._model.layout(action.spot.where).has_room_to_pace(action.cell):
                doubt = "it is not known whether the party can wait for a battle where it has no room to walk"
                branch = branch._replace(doubt=branch.doubt or doubt)
            yield branch._replace(keys=(Input(marks=PlaytestMarks(meet=action.what)),))

    def keys(self, action: PlayerAction, outcome: ActionOutcome, run: Playtest) -> Keys:
        yield Input(marks=PlaytestMarks(meet=action.what))

    def words(self, action: PlayerAction) -> str:
        return f"a battle on {self._project.maps[action.spot.where.map_id].label}"


def battles_of(model: Model) -> Battles:
    return next(each for each in model.extensions if isinstance(each, Battles))


def stakes_of(model: Model) -> Stakes:
    return battles_of(model).stakes


def more_care_for(model: Model) -> Care | None:
    """For one whose search has left the verdict open. None if no more could settle it."""
    battles = battles_of(model)
    questions, care = battles.open_questions, battles.stakes.care
    if not questions or not questions.issuperset(model.blind_spots):
        return None
    commands = (each.command for each in model.relevance.every_footprint)
    if care is Care.THRIFTY and not any(isinstance(each, Inn) and each.price for each in commands):
        return Care.EXACT
    return next((each for each in Care if each > care), None)
