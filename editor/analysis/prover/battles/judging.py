"""Judges one party in one battle: which ends a play shows, and which nothing rules out."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from typing import NamedTuple

from editor.analysis.battles.damage_race import cannot_be_won
from editor.analysis.battles.exhaustive import possible_ends
from editor.analysis.battles.outfits import Outfit, every_outfit, is_more_than_figures, strongest_outfit
from editor.analysis.battles.outlines import Outline
from editor.analysis.battles.parties import outdoing_every_outfit, with_outfit
from editor.analysis.battles.positions import Advantage, is_as_good
from editor.analysis.battles.running import BattleEnd, with_battle
from editor.analysis.prover.battle_footprints import Care
from editor.analysis.prover.battles.evidence import Evidence
from editor.analysis.prover.battles.ranges import HealthRange, outermost
from editor.analysis.prover.battles.stakes import Fought, Stakes, Story
from engine.commands.scenes import Fight
from engine.model.items import SLOTS
from engine.model.project import Project
from engine.state.battle import PARTY
from engine.state.copying import changed
from engine.state.game import GameState

_EFFORT = {
    Care.THRIFTY: 300,
    Care.ROUGH: 300,
    Care.EXACT: 500,
    Care.THOROUGH: 3000,
}  # in turns, for each thing looked for
_MOST_TURNS = {Care.EXACT: 6000, Care.THOROUGH: 40_000}  # of a search through all dice
_FEW_TURNS = 500  # which are worth spending on any battle
_MOST_OUTFITS, _MOST_TRIED_ON = 24, 6
_VERBS = {"won": "win against", "lost": "lose to", "fled": "flee from"}
_Parties = list[tuple[Outfit | None, GameState]]
_Ranges = dict[Story, list[Advantage]]


class TakenEnd(NamedTuple):
    end: BattleEnd
    fought: Fought
    doubt: str  # in words that can follow “since”, or none if it is real


class Wardrobe(NamedTuple):
    """What the player could do about equipment, when the party was last free."""

    state: GameState | None = None  # the game then, if they could change it
    is_known: bool = True  # else they may have changed it earlier, and have not been able to since
    is_settled: bool = False  # they could change it, but a battle has been fought since


class JudgingMemory:
    """What is kept from one battle to the next."""

    def __init__(self, project: Project, stakes: Stakes, spend: Callable[[], None]) -> None:
        self.project, self.stakes, self.spend = project, stakes, spend
        self.outline = cache(lambda troop: Outline(stakes.prospects.ingredients_of(troop)))
        self.unbounded: set[str] = set()  # the troops whose scripts may do what was not foreseen
        self.hopeless: dict[Hashable, set[str]] = {}
        self.stand_ins: set[str] = set()  # the troops that stand for others too
        self.evidence: dict[Hashable, Evidence] = {}

    def is_at_random(self, state: GameState) -> bool:
        """Whether its battle is one that luck could have avoided."""
        thread = next(each for each in state.seats[0].all_threads if each.asking)
        return not (self.stakes.has_hazards or thread.frames[0].source)


class Judge:
    """Of one battle and one party."""

    def __init__(
        self, memory: JudgingMemory, state: GameState, fight: Fight, wardrobe: Wardrobe, may_time_out: bool
    ) -> None:
        self._memory, self._project, self._spend = memory, memory.project, memory.spend
        self._stakes, self._prospects = memory.stakes, memory.stakes.prospects
        self._state, self._fight, self._wardrobe = state, fight, wardrobe
        assert state.seats[0].battle
        self._battle, self._may_time_out = state.seats[0].battle, may_time_out
        self._effort = _EFFORT[self._stakes.care]
        self._ingredients = self._prospects.ingredients_of(fight.troop)
        self._range = HealthRange(self._stakes, self._ingredients, self._battle)
        self._templates: dict[Story, BattleEnd] = {}
        self._is_bounded = self._outline()
        self._evidence: list[tuple[Outfit, Evidence]] = []
        self._is_pessimistic = self._stakes.is_rough or not wardrobe.is_known
        self._best: dict[Story, list[Advantage]] = {}  # where a search has shown them
        self._worst: dict[Story, list[Advantage]] = {}

    def _goes_on(self, end: BattleEnd) -> bool:
        if end.outcome is None:
            return end.state.ending is not None
        return end.outcome != "lost" or self._fight.can_lose

    def _outline(self) -> bool:
        state, battle = self._state, self._battle
        if self._may_time_out:
            state = with_battle(state, changed(battle, can_flee=True), state)
        deeds = partial(self._stakes.deeds, self._state)
        ends, is_complete = self._memory.outline(battle.troop).ends(state, deeds, self._spend)
        ours = {each.record: each for each in battle.fighters if each.side == PARTY}
        for end in filter(self._goes_on, ends):
            fighters = (ours.get(f.record, f) if f.side == PARTY else f for f in end.battle.fighters)
            whole = changed(end.battle, fighters=tuple(fighters))
            self._templates.setdefault(self._stakes.story(self._state, end), end._replace(battle=whole))
        return is_complete and not (self._prospects.gear_pays and self._stakes.counts_loot)

    def ends(self) -> Iterator[TakenEnd]:
        """For each story the best and the worst that is shown, and beyond those what is not ruled out."""
        stakes = self._stakes
        is_sure = self._prospects.is_sure(self._fight) and not self._may_time_out
        if is_sure and not (stakes.supplies or stakes.follows - {"fitness"}):
            for story in self._templates:
                yield self._made_up(story, self._range.best(story, self._templates[story]), "best", True)
            return
        if self._is_pessimistic:
            self._try_the_weakest()
        else:
            self._try_each_outfit()
        if stakes.is_rough:
            self._rule_out_for_any_party()
        else:
            is_settled = self._is_bounded and all(map(self._shown, self._templates))
            self._search(is_brief=is_settled and stakes.care is not Care.THOROUGH)
        if not self._is_bounded:
            self._memory.unbounded.add(self._battle.troop)
        stories = dict.fromkeys(story for _, each in self._evidence for story in each.ends)
        for story in {**stories, **self._templates}:
            yield from self._thinned(story)

    def _gathered(self, state: GameState) -> Evidence:
        """With what is already known of that party against these enemies."""
        stakes, known = self._stakes, self._memory.evidence
        battle = state.seats[0].battle
        assert battle
        is_alone = self._is_pessimistic and not (
            self._ingredients.changes_the_game or self._ingredients.reads_the_game
        )
        case = stakes.line_up(battle) if is_alone else None
        if case is None or case not in known:
            known[case] = Evidence(stakes, stakes.ingredients.of_game(state), state, self._spend)
        return known[case]

    def _shown(self, story: Story) -> bool:
        return any(evidence.has(story) for _, evidence in self._evidence)

    def _look(self, evidence: Evidence, stories: list[Story]) -> None:
        def is_enough(story: Story) -> bool:
            if self._stakes.can_train(story) and not evidence.can_be_harmless:
                return False
            return evidence.has(story, self._range.untouched(story))

        evidence.look_for(stories, self._effort, is_enough)
        for outcome in dict.fromkeys(each.outcome for each in stories if each.outcome and evidence.has(each)):
            evidence.use_up(outcome, self._stakes.supplies, self._effort // 20)

    def _try_the_weakest(self) -> None:
        """Keeps what all the worst parties show. Where strength may harm, the strongest must too."""
        stakes, state = self._stakes, self._state
        worn = [each.id for each in state.party().members if stakes.is_worn_out(each)]
        stories, found = list(filter(self._is_worth_showing, self._templates)), list[Evidence]()
        for party in self._prospects.weakest(state, worn, stakes.keeps):
            found.append(evidence := self._gathered(party))
            self._look(evidence, stories)
            stories = list(filter(evidence.has, stories))
        if not found or (self._prospects.gear_can_burden and not self._prospects.is_sure(self._fight)):
            return
        strength_may_harm = self._ingredients.has_scripts or self._ingredients.punishes_strength
        if touchy := [each for each in stories if each.outcome == "lost" or strength_may_harm]:
            strong = self._gathered(self._prospects.strongest(state))
            strong.look_for(touchy, self._effort, strong.has)
            stories = [each for each in stories if each not in touchy or strong.has(each)]
        first = found[0].copy()
        for story in list(first.ends):
            shared = (each for each in first.ends[story] if all(each in other.ends[story] for other in found))
            first.ends[story] = {key: first.ends[story][key] for key in shared if story in stories}
        first.can_be_harmless = all(each.can_be_harmless for each in found) and (
            not worn or len(state.party().members) == 1
        )
        self._evidence.append(((), first))

    def _is_worth_showing(self, story: Story) -> bool:
        """Nobody needs to flee from a battle that need not come, unless that loses them something."""
        is_avoidable = self._memory.is_at_random(self._state)
        return not is_avoidable or story.outcome != "fled" or bool(story.deeds or self._stakes.supplies)

    def _outfits_to_try(self) -> list[Outfit]:
        project, free = self._project, self._wardrobe.state
        if free is None:
            return [()]
        outfits = [strongest_outfit(project, free), (), *(every_outfit(project, free, _MOST_TRIED_ON) or ())]
        carried = (project.items[key] for key in sorted(free.party().items) if key in project.items)
        special = [item.id for item in carried if item.role in SLOTS and is_more_than_figures(item)]
        outfits += (strongest_outfit(project, free, [key]) for key in special[:_MOST_TRIED_ON])
        return list(filter(self._can_wear, dict.fromkeys(outfits)))

    def _can_wear(self, outfit: Outfit) -> bool:
        """A script may have taken something away since the party was free."""
        party, free = self._state.party(), self._wardrobe.state
        assert free
        return all(
            party.has_member(each.member)
            and party.count_of(each.item or "") >= free.party().count_of(each.item or "")
            for each in outfit
        )

    def _try_each_outfit(self) -> None:
        for number, outfit in enumerate(self._outfits_to_try()):
            evidence = self._gathered(with_outfit(self._project, self._state, outfit))
            stories = [each for each in self._templates if not (number and self._shown(each))]
            self._evidence.append((outfit, evidence))
            if stories or not self._is_bounded:
                self._look(evidence, stories or list(self._templates))
            if "hp" in self._stakes.follows and (stories or not outfit):
                for outcome in ("won", "fled"):
                    if any(each.outcome == outcome for each in evidence.ends):
                        evidence.wear_down(outcome, self._effort // 100)

    def _rule_out_for_any_party(self) -> None:
        lacking = {each.outcome for each in self._templates if not self._shown(each)}
        if self._memory.is_at_random(self._state):
            lacking &= (
                {"won"} if self._stakes.counts_loot or self._stakes.follows & {"trained", "growth"} else set()
            )
        if lacking.isdisjoint(("won", "fled")) or self._may_time_out:
            return
        if self._battle.troop in self._memory.stand_ins and self._memory.is_at_random(self._state):
            return
        battle, known = self._battle, self._memory.hopeless
        case = battle.troop, battle.can_flee, battle.opening
        if case not in known and not self._ingredients.reads_the_game:
            known[case] = set(self._prospects.beyond_any_party(self._state, self._spend))
        self._templates = {
            s: end for s, end in self._templates.items() if s.outcome not in known.get(case, ())
        }

    def _search(self, is_brief: bool) -> None:
        """Narrows the stories and the range of health down to what some fall of the dice allows."""
        parties, are_real = self._every_party()
        if not parties:
            return
        every = self._searched(parties, False, _FEW_TURNS) if are_real else None
        if every is None and not is_brief:
            every = self._search_at_length(parties, are_real)
        if every is not None:
            self._templates = {story: self._templates[story] for story in every}
            self._best = self._worst = every
            self._is_bounded = True

    def _search_at_length(self, parties: _Parties, are_real: bool) -> _Ranges | None:
        """Gives every end, if it gets so far as to look for them all and finds them."""
        stakes, turns = self._stakes, _MOST_TURNS[self._stakes.care]
        if all(cannot_be_won(stakes.ingredients.of_game(each), each) for _, each in parties):
            self._templates = {story: end for story, end in self._templates.items() if story.outcome != "won"}
            if stakes.care is not Care.THOROUGH and all(map(self._shown, self._templates)):
                return None
        if (best := self._searched(parties, True, turns)) is None:
            return None
        if not are_real:
            best |= {story: [] for story in self._templates if story.outcome == "lost"}
        self._templates = {story: self._templates[story] for story in best if story in self._templates}
        self._best = {story: each for story, each in best.items() if each and story.outcome != "lost"}
        self._is_bounded = True
        is_open = stakes.care is Care.THOROUGH or not all(map(self._shown, self._templates))
        return self._searched(parties, False, turns) if are_real and is_open else None

    def _every_party(self) -> tuple[_Parties, bool]:
        """Those to search, and whether they are just the ones that can be had, and not better ones."""
        project, state = self._project, self._state
        if self._stakes.has_reserves(state) or self._may_time_out:
            return [], False
        if self._wardrobe == Wardrobe():
            return [((), state)], True
        if outfits := every_outfit(project, state, _MOST_OUTFITS):
            return [(each, with_outfit(project, state, each)) for each in outfits], True
        ingredients = self._ingredients
        if ingredients.more_supplies_never_harm and ingredients.higher_figures_never_harm:
            return [
                (None, each) for each in outdoing_every_outfit(project, state, _MOST_OUTFITS) or ()
            ], False
        return [], False

    def _searched(self, parties: _Parties, only_the_best: bool, most_turns: int) -> _Ranges | None:
        """None if the search is not complete."""
        stakes, found = self._stakes, dict[Story, list[Advantage]]()
        turns, tried = most_turns // min(3, len(parties)), dict(self._evidence)
        for outfit, state in parties:
            ingredients = stakes.ingredients.of_game(state)
            ends, is_complete = possible_ends(ingredients, state, turns, only_the_best, self._spend)
            by_story: dict[Story, dict[Advantage, BattleEnd]] = {}
            for end in filter(self._goes_on, ends):
                story = stakes.story(state, end)
                by_story.setdefault(story, {}).setdefault(stakes.advantage(end.battle), end)
                self._templates.setdefault(story, end)
            can_try = outfit is not None and not self._is_pessimistic
            if (
                can_try
                and outfit not in tried
                and self._wardrobe.state
                and self._is_as_when_free(outfit or ())
            ):
                tried[outfit or ()] = self._gathered(state)
                self._evidence.append((outfit or (), tried[outfit or ()]))
            for story, alike in by_story.items():
                found.setdefault(story, []).extend(alike)
                if can_try and outfit in tried:
                    self._look_for_dice(tried[outfit or ()], story, alike, only_the_best)
            if not is_complete:
                return None
        return found

    def _is_as_when_free(self, outfit: Outfit) -> bool:
        free = self._wardrobe.state
        return free is not None and outfit in (every_outfit(self._project, free, _MOST_OUTFITS) or ())

    def _look_for_dice(
        self, evidence: Evidence, story: Story, ends: dict[Advantage, BattleEnd], only_the_best: bool
    ) -> None:
        def is_reached(wanted: Advantage, way: int) -> bool:
            return any(is_as_good(*(each, wanted)[::way]) for each in self._real(story))

        for way in (1,) if only_the_best else (1, -1):
            for wanted in outermost(ends, way):
                evidence.follow(ends[wanted], self._effort // 5, partial(is_reached, wanted, way))

    def _real(self, story: Story) -> dict[Advantage, tuple[Outfit, Evidence]]:
        pairs = reversed(self._evidence)
        return {key: (outfit, each) for outfit, each in pairs for key in each.ends.get(story, ())}

    def _thinned(self, story: Story) -> Iterator[TakenEnd]:
        real = self._real(story)
        best = outermost(real, 1)
        for leaning, chosen in (("best", best), ("worst", [e for e in outermost(real, -1) if e not in best])):
            for advantage in chosen:
                if self._goes_on(real[advantage][1].ends[story][advantage]):
                    yield self._taken(story, advantage, leaning, *real[advantage])
        if (template := self._templates.get(story)) is None:
            return
        highs = self._range.at_most(self._best.get(story) or [self._range.best(story, template)])
        lows = self._range.at_least(self._worst[story]) if self._worst else self._range.worst(story)
        doubted = {high: "best" for high in highs if not any(is_as_good(each, high) for each in real)}
        for low in lows:
            if not any(is_as_good(low, each) for each in real):
                doubted.setdefault(low, "worst")
        yield from (self._made_up(story, *each, is_real=False) for each in doubted.items())

    def _fought(self, story: Story, advantage: Advantage, leaning: str) -> Fought:
        supplies = self._stakes.supplies
        counts = zip(supplies, advantage[len(advantage) - len(supplies) :], strict=True)
        spent = ((key, self._battle.items.get(key, 0) - count) for key, count in counts)
        is_harmless = any(each.can_be_harmless for _, each in self._evidence)
        used = frozenset(each for each in spent if each[1] > 0)
        return Fought(self._battle.troop, story, leaning, used, can_be_harmless=is_harmless)

    def _taken(
        self, story: Story, advantage: Advantage, leaning: str, outfit: Outfit, by: Evidence
    ) -> TakenEnd:
        if self._is_pessimistic:
            return self._made_up(story, advantage, leaning, is_real=True)
        end, begun = by.ends[story][advantage], by.state.seats[0].battle
        assert begun
        worn = self._stakes.worn_in(by.state) if self._wardrobe.state else None
        fought = self._fought(story, advantage, leaning).shown_by(
            outfit, worn, end.play, self._stakes.line_up(begun)
        )
        return TakenEnd(end, fought, "")

    def _made_up(self, story: Story, advantage: Advantage, leaning: str, is_real: bool) -> TakenEnd:
        end = self._templates[story]
        if story.outcome:
            battle = self._range.put_in(end.battle, advantage, story)
            end = end._replace(battle=battle, state=with_battle(end.state, battle, self._state), play=None)
        return TakenEnd(end, self._fought(story, advantage, leaning), "" if is_real else self._doubt(story))

    def _doubt(self, story: Story) -> str:
        name = f"“{self._ingredients.troop.label}”"
        if self._shown(story):
            return f"it is not known how well or badly off the party can be after fighting {name}"
        if story.outcome and not any(
            each.outcome == story.outcome for each in self._templates if self._shown(each)
        ):
            return f"it is not known whether the party can {_VERBS[story.outcome]} {name}"
        return f"it is not known what the scripts of the battle with {name} can come to"
