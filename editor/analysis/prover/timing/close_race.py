"""Follows the party key by key, for as long as it bears on those who move."""

from functools import partial

from editor.analysis.prover.background.cues import TimedMove
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.situations import Whereabouts
from editor.analysis.prover.timing.race_graph import RaceLeg, RaceNode
from editor.analysis.prover.timing.race_moves import RaceMoves
from editor.analysis.prover.timing.schedule import Stated
from engine.model.geometry import Compass
from engine.rules.entities.crossing import running_map_of
from engine.rules.entities.intelligences import Chase, Follow
from engine.rules.events.lookahead import by_stepping
from engine.state.copying import changed
from engine.state.game import GameState
from engine.state.transaction import Transaction

_NEAR = 2  # steps to a walker, within which it matters whether the party moves just before or just after it


class CloseRace(RaceMoves):
    def _come_close(
        self, branch: Branch, facts: Stated, source: RaceNode, leg: RaceLeg | None, time: int, idly: bool
    ) -> None:
        """Of two that get to a cell between the same two happenings, the later can do nothing more."""
        state, party = branch.state, branch.state.party()
        where, last = self.schedule.scene(state)[0], self.schedule.last_quiet_tick(state)
        facing = (
            party.facing
            if self._clocks.is_facing_watched(state) or self._answers(state, party.facing)
            else None
        )
        marks = self._clocks.marks(state, state.tick if last is None else last)
        key = "close", tuple(facts.values()), where, marks, party.current_location, facing, branch.doubt
        spare = 2 * (0 if last is None else last - state.tick) + self._can_be_sooner(branch)
        if self._graph.link(source, node := self._graph.node(key), branch.doubt, idly).improves(spare):
            node.note(branch, leg, time)
            self._waiting.push(time, partial(self._step, branch, where, node, leg, time, last, spare))

    def _step(
        self,
        branch: Branch,
        where: Whereabouts,
        node: RaceNode,
        leg: RaceLeg | None,
        time: int,
        last: int | None,
        spare: int,
    ) -> None:
        if node.best != spare:
            return
        state, party = branch.state, branch.state.party()
        course, cell = self.rules.course(where, frozenset()), party.current_location
        pushes = (
            course.gesture(cell, way, False) for way in course.ways if self._is_worth_pushing(state, way)
        )
        for aim in (*pushes, course.gesture(cell, party.facing, True)):
            for early in (False, True) if spare % 2 else (False,):
                self._press(branch, aim, node, leg, time, early)
        for other in self._standing_actions(cell, state):
            self._press(branch, other, node, leg, time, False)
        if last is None:
            self._graph.link(node, node, branch.doubt, idly=True)
            return
        waited, until = Branch(changed(state, tick=last), doubt=branch.doubt), time + last - state.tick
        walkers = (course.map.nearest_image(e.current_location, cell) for e in self._clocks.bustling(state))
        if last > state.tick and any(each.distance(cell) <= _NEAR for each in walkers):
            self._arrive(waited, node, leg, until, idly=True)
            return
        for end in self._played(waited):
            is_eventful = end.state.ending is not None or end.held or end.state.tick > last + 1
            following = (
                RaceLeg(leg, TimedMove(until + 1, answers=end.answers)) if is_eventful or end.answers else leg
            )
            end = end._replace(had_a_turn=end.had_a_turn and is_eventful)
            self._arrive(end, node, following, until + end.state.tick - last, idly=True)

    def _is_worth_pushing(self, state: GameState, way: Compass) -> bool:
        """Not where it only turns the party to what does not answer."""
        game, party = Transaction(self.model.project, state), state.party()
        world, cell = running_map_of(game, party), party.current_location
        if self._clocks.is_facing_watched(state) or not world.check(party, way):
            return True
        there = world.map.beside(cell, way)
        if any(isinstance(each.control, Chase | Follow) for each in game.entities_at(party.map_id, there)):
            return True  # it may give way
        is_new = way is not party.facing and self._answers(state, way)
        return is_new or bool(by_stepping(game, party, cell, there, refused=True))
