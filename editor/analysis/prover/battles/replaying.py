"""Fights a proof's battles in the real game, where the party is seldom just as the search had it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from editor.analysis.battles.running import BattleEnd, BattlePlay
from editor.analysis.prover.actions import ActionOutcome, Transition
from editor.analysis.prover.battle_footprints import HEALTH
from editor.analysis.prover.battles.evidence import Evidence
from editor.analysis.prover.battles.forced_encounters import Met
from editor.analysis.prover.battles.stakes import Fought, Stakes, Story, Worn
from editor.analysis.prover.footprints import Fact
from engine.model.fields import Kind
from engine.model.limits import MAX_LEVEL
from engine.model.recordings import Combat, Pick, Train
from engine.model.references import mention
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import Keys, MenuDriver, StuckError
from engine.state.equipment import slots_of
from engine.state.game import Input
from engine.state.policy import PlaytestMarks

_LEVELS = (1, 3, 5, 8, 12, 18, 30, 50, MAX_LEVEL)
_EFFORTS = (200, 1500, 12_000)  # in turns


def levels_to_try(stakes: Stakes, steps: Sequence[Transition]) -> Sequence[int]:
    """A search has the party grind to the last level. A replay has it go no further than it must."""
    trains = any(isinstance(each, Train) for step in steps for each in step.outcome.answers)
    must_match = "growth" in stakes.follows and steps[-1].outcome.spot is not None
    return _LEVELS if trains and not must_match else _LEVELS[-1:]


class BattleReplayer:
    def __init__(
        self, stakes: Stakes, run: Playtest, screens: MenuDriver, level: int, tick: Callable[[], None]
    ) -> None:
        """The party grinds no further than to that level."""
        self._stakes, self._run, self._screens, self._level, self._tick = stakes, run, screens, level, tick

    def may_differ(self, fact: Fact, is_walkthrough: bool) -> bool:
        """From what the search has. A walkthrough is right if it gets to its ending."""
        is_of_strength = fact.about in (*HEALTH, "growth") and bool(self._stakes.prospects.troops)
        return fact.about in ("fitness", "trained", "calm") or (is_of_strength and is_walkthrough)

    def before(self, outcome: ActionOutcome) -> Keys:
        """Dresses the party for its first battle."""
        fought = next((each for each in outcome.answers if isinstance(each, Fought)), None)
        if fought and fought.worn:
            for member, slot, item in self._changes(fought.worn):
                yield from self._change(member, slot, item)

    def _changes(self, wanted: Worn) -> Iterator[tuple[str, str, str | None]]:
        """What is needed elsewhere comes off first."""
        for puts_on in (False, True):
            for member in self._run.state.party().members:
                for slot in slots_of(self._run.project, member) if member.id in wanted else ():
                    now, item = (
                        self._stakes.worn_in(self._run.state)[member.id],
                        wanted[member.id].get(slot.key),
                    )
                    is_needed = any(now.get(slot.key) in each.values() for each in wanted.values())
                    if now.get(slot.key) != item and (item if puts_on else is_needed or not item):
                        yield member.id, slot.key, item if puts_on else None

    def _change(self, key: str, slot: str, item: str | None) -> Keys:
        screens = self._screens
        member = next(each for each in self._run.state.party().members if each.id == key)
        yield Input(cancel=True)
        if not screens.seat.menus:
            raise StuckError("the menu does not open")
        yield from screens.pick(Pick(menu="party", key="equipment"))
        yield from screens.pick(Pick(menu="whose", key=mention(Kind.CHARACTER, key)))
        yield from screens.choose([each.key for each in slots_of(self._run.project, member)].index(slot))
        yield from screens.pick(Pick(menu="wear", key=mention(Kind.ITEM, item) if item else "nothing"))
        while screens.seat.menus:
            yield Input(cancel=True)

    def met(self, answers: list[Any]) -> Keys:
        """Calls up the random battle that the party's step has brought, if any."""
        if answers and isinstance(answers[0], Met):
            yield Input(marks=PlaytestMarks(meet=answers.pop(0).troop))

    def after(self, outcome: ActionOutcome) -> None:
        """Has the party grind, if the search did."""
        for step in (each for each in outcome.answers if isinstance(each, Train)):
            members = self._run.state.party().members
            lacking = max(each.growth.experience_for(self._level) - each.experience for each in members)
            experience = step.experience if self._level == MAX_LEVEL else min(step.experience, lacking)
            if experience > 0:
                self._run.grant(step.swap(experience=experience))

    def fight(self, answers: list[Any]) -> Keys:
        """The battle that has just opened. It takes its own from the front of the answers."""
        battle = self._screens.seat.battle
        assert battle
        is_next = answers and isinstance(answers[0], Fought) and answers[0].troop == battle.troop
        fought: Fought | None = answers.pop(0) if is_next else None
        if fought and fought.play and fought.line_up == self._stakes.line_up(battle):
            play = fought.play
        else:
            play = self._play_for(fought)
        *luck, combat = play.steps(battle.troop)
        assert isinstance(combat, Combat)
        for each in luck:
            self._run.grant(each)
        yield from self._screens.fight(combat)

    def _play_for(self, fought: Fought | None) -> BattlePlay:
        """With None, any win will do."""
        stakes, state = self._stakes, self._run.state
        evidence = Evidence(stakes, stakes.ingredients.of_game(state), state, self._tick)
        for effort in _EFFORTS if self._level == MAX_LEVEL else _EFFORTS[:2]:
            story = fought.story if fought else Story("won")
            if fought and fought.used and story.outcome:
                evidence.use_up(story.outcome, dict(fought.used), effort // 20)
            if fought and fought.leaning == "worst" and story.outcome and "hp" in stakes.follows:
                evidence.wear_down(story.outcome, effort // 100)
            evidence.look_for([story], effort, lambda _: bool(self._fitting(evidence, fought)))
            evidence.search(effort, lambda _: bool(self._fitting(evidence, fought)), [story])
            if ends := self._fitting(evidence, fought):
                way = -1 if fought and fought.leaning == "worst" else 1
                play = max(ends, key=lambda end: way * sum(stakes.advantage(end.battle))).play
                assert play
                return play
        battle = state.seats[0].battle
        assert battle
        raise StuckError(f"the battle with “{self._run.project.troops[battle.troop].label}” went another way")

    def _fitting(self, evidence: Evidence, fought: Fought | None) -> list[BattleEnd]:
        if fought is None:
            return [
                end
                for story, ends in evidence.ends.items()
                if story.outcome == "won"
                for end in ends.values()
            ]
        bag, used = self._run.state.party().items, dict(fought.used)
        return [
            end
            for end in evidence.ends.get(fought.story, {}).values()
            if (fought.leaning != "harmless" or evidence.is_harmless(end))
            and all(
                bag.get(k, 0) - end.battle.items.get(k, 0) <= used.get(k, 0) for k in self._stakes.supplies
            )
            and all(bag.get(k, 0) - end.battle.items.get(k, 0) == count for k, count in used.items())
        ]
