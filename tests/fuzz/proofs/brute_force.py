"""The true verdict on a small game, by every key in every state, with every fall of the dice.

It plays the engine's own `step` as any game is played, and shares nothing with the prover.
"""

import math
from collections import defaultdict
from dataclasses import replace

from engine import Input, Transaction, new_game
from engine.model.frozen import FrozenMap
from engine.model.geometry import STRAIGHT
from engine.model.played import played
from engine.rules.entities.population import settle
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND
from tests.fuzz.proofs.dice import Dice, TooLargeError
from tests.fuzz.proofs.state_keys import FOR_EVER, StateKeys

ENDING, GAME_OVER = "ending", "game over"
_NOTHING, _ACTION, _CANCEL = Input(), Input(action=True), Input(cancel=True)
_IDLE_ENTRIES = ("status", "quests", "save", "language", "options", "to_title", "category")
_UNWATCHED = 120  # ticks of a hold, after which the watchdog looks at each one
_BEFORE_A_LOOP_IS_SUSPECTED = 6


class _KeyUp:
    """Stands for a key that is not pressed, and notes whether the game asked."""

    was_asked = False

    def __bool__(self):
        self.was_asked = True
        return False


class BruteForce:
    """Raises TooLargeError past `most_ticks`. `enough` is as for `StateKeys`.

    Without `shortcuts` it plays idle ticks, a battle's lines, and each menu and battle wherever it opens.
    """

    def __init__(self, project, enough=None, most_ticks=20_000, shortcuts=True):
        self._project, self._most_ticks, self._shortcuts = played(project), most_ticks, shortcuts
        self._keys, self._dice = StateKeys(self._project, enough or {}), Dice()
        self._stops_loops = project.settings.event_rules.stops_endless_scripts
        setup = project.settings.party
        self._running = [Input(direction=way, run=True) for way in STRAIGHT]
        self._walking = [Input(direction=way) for way in STRAIGHT if setup.speed != setup.running_speed]
        self._screens_read_facts = _screens_read_facts(project)
        self.ticks, self.faults = 0, set()
        self._came_from, self._waiting = defaultdict(set), []
        self._free, self._in_a_menu, self._seen = set(), set(), {ENDING, GAME_OVER}
        self._at_a_question = set()
        self._by_arrows, self._by_waiting, self._screens_left = {}, {}, {}
        self._explore(new_game(self._project))
        self.verdicts = self._judged()

    def can_finish(self, state):
        """From any state of the game, such as one in which a playtest has ended."""
        self._most_ticks = math.inf
        first = self._explore(changed(state, playtest=False, loaded_dice=FrozenMap()))
        return not self._leading_to({ENDING}).isdisjoint(first)

    def _judged(self):
        """One, or two where the only hopeless states are those in which a game over is already on its way."""
        winning = self._leading_to({ENDING})
        held = self._seen - self._leading_to({ENDING, GAME_OVER, *self._free})
        if self._stops_loops and held - self._leading_to(self._in_a_menu):
            raise TooLargeError("a loop that the watchdog would stop")
        if ENDING not in self._came_from:
            return ("unfinishable",)
        lost = self._free - winning
        unanswerable = self._at_a_question - self._leading_to({ENDING, *self._free})
        if held or self._lasting(lost) or self._lasting(unanswerable):
            return ("softlock",)
        return ("finishable", "softlock") if lost else ("finishable",)

    def _lasting(self, keys):
        """Those from which play can keep coming back to some of them."""
        while keys and not keys <= (before := self._leading_to(self._just_before(keys))):
            keys = keys & before
        return keys

    def _just_before(self, keys):
        return {earlier for key in keys for earlier in self._came_from.get(key, ())}

    def _leading_to(self, keys):
        found = last = set(keys)
        while last := self._just_before(last) - found:
            found |= last
        return found

    def _explore(self, start):
        with self._dice.in_charge():
            first = self._noted([start])
            for key in first:
                self._came_from.setdefault(key, set())
            while self._waiting:
                key, state = self._waiting.pop()
                for following in self._following(key, state):
                    self._came_from[following].add(key)
        return first

    def _noted(self, states):
        """The keys of where they next have a choice. Those that are new are put on the list."""
        keys = []
        for state in map(self._at_the_next_choice, states):
            if end := _end_of(state):
                keys.append(end)
                continue
            keys.append(key := self._keys.of(state))
            if key not in self._seen:
                self._seen.add(key)
                self._waiting.append((key, state))
        return keys

    def _ticked(self, state, keys):
        found = []
        for following in self._dice.every_tick(self._project, state, keys):
            found.append(following)
            self.ticks += 1
            if following.faults is not state.faults:
                self.faults.update(map(str, following.faults))
            if self.ticks > self._most_ticks:
                raise TooLargeError("too many ticks")
        return found

    def _waited(self, state):
        """The states after a tick with no key, and whether a key would have counted."""
        action = _KeyUp()
        return self._ticked(state, Input(action=action)), action.was_asked

    def _at_the_next_choice(self, state):
        """Plays on for as long as neither the player nor chance has a say."""
        ticks = 0
        while not (_end_of(state) or state.seats[0].menus or _is_free(state)):
            seat, is_still = state.seats[0], self._shortcuts and _is_still(state)
            if not is_still and (seat.occupied or self._may_open_the_menu(state)):
                break
            if (ticks := ticks + 1) > _BEFORE_A_LOOP_IS_SUSPECTED and not self._stops_loops:
                break
            if seat.battle and not seat.prompt:
                state = _without_lines(state)
                if not (seat.battle.round or seat.battle.settled):
                    break
            following, was_asked = (
                (self._ticked(state, _ACTION), False) if seat.prompt else self._waited(state)
            )
            if len(following) > 1 or (was_asked and not seat.battle and not _is_calm(state, following[0])):
                break
            is_idle = self._shortcuts and _is_unchanged(state, following[0])
            state = _after_idle_ticks(following[0]) if is_idle else following[0]
        return state

    def _may_open_the_menu(self, state):
        return not (state.seats[0].busy or state.party().forced_route or "menu" in state.turned_off)

    def _following(self, key, state):
        seat = state.seats[0]
        is_still = self._shortcuts and _is_still(state)
        if seat.first_menu not in (None, "party"):
            self._in_a_menu.add(key)
        if seat.first_menu not in (None, "party") and not seat.battle:
            self._at_a_question.add(key)
        has_opened = (
            not (seat.battle.round or seat.battle.settled) if seat.battle else seat.top_menu == "shop"
        )
        if is_still and has_opened and (left := self._after_the_screen(state)):
            return self._noted(left)
        if seat.occupied:
            return self._noted(self._on_a_screen(state, is_still))
        return self._on_the_map(key, state, is_still)

    def _on_the_map(self, key, state, is_still):
        """What the party faces bears only on the action key, so the other keys are played for one facing."""
        anyhow, facing = key
        is_alike = self._shortcuts and _is_free(state) and not state.party().options.direction_fix
        if is_alike and anyhow in self._by_waiting:
            found, was_asked = [(each, facing) for each in self._by_waiting[anyhow]], True
        else:
            waited, was_asked = self._waited(state)
            is_same = self._shortcuts and len(waited) == 1 and _is_unchanged(state, waited[0])
            found = [key] if is_same and is_still and _is_free(state) else self._noted(waited)
            if is_alike and was_asked and all(map(_is_free, waited)) and all(k[1] is facing for k in found):
                self._by_waiting[anyhow] = [each for each, _ in found]
        stays = is_still and found == [key]
        if was_asked:
            if _is_free(state):
                self._free.add(key)
            acted = self._ticked(state, _ACTION)
            found += self._noted(each for each in acted if not (stays and _is_unchanged(state, each)))
            if not is_alike or anyhow not in self._by_arrows:
                arrows = self._running if is_still else self._running + self._walking
                moved = (each for keys in arrows for each in self._ticked(state, keys))
                self._by_arrows[anyhow] = self._noted(moved)
            found += self._by_arrows[anyhow]
        if self._may_open_the_menu(state):
            left = self._after_the_screen(state) if stays else None
            found += self._noted(self._ticked(state, _CANCEL) if left is None else left)
        return found

    def _on_a_screen(self, state, is_still):
        """The states after each key."""
        return [
            each for before, keys in self._presses(state, is_still) for each in self._ticked(before, keys)
        ]

    def _presses(self, state, is_still):
        """Each is a state with the cursor on some entry, where a pointer would put it, and a key."""
        seat, waits = state.seats[0], [] if is_still else [(state, _NOTHING)]
        if not seat.menus:
            return [(_without_lines(state) if is_still else state, _ACTION), *waits]
        *under, menu = seat.menus
        listing = listing_of(Screen(Transaction(self._project, state), 0, menu))[0]
        if menu.name != "number":
            useful = (n for n, e in enumerate(listing.entries) if e.choose and e.key not in _IDLE_ENTRIES)
            menus = [replace(menu, cursor=number) for number in useful]
        elif len(menu.words[0]) == 1:
            menus = [replace(menu, words=(digit,)) for digit in "0123456789"]
        else:
            raise TooLargeError("a number of several digits")
        presses = [(_with_seat(state, menus=(*under, each)), _ACTION) for each in menus]
        return presses + [(state, _CANCEL)] * bool(listing.cancel) + waits

    def _after_the_screen(self, state):
        """What its new battle or its shop can lead to, or else the party menu, which is not yet open.

        The way through a screen is found once for all places. None if it may never be left.
        """
        party = state.party()
        case = self._keys.belongings(party), self._keys.screens(state), state.turned_off
        if self._screens_read_facts:
            case += state.switches, state.variables
        if case not in self._screens_left:
            self._screens_left[case] = self._ways_out_of_the_screen(state)
        if (ways := self._screens_left[case]) is None:
            return None
        found = []
        for there, keys in ways:
            now, seat = there.party(), there.seats[0]
            game = Transaction(self._project, state)
            game.change(party, members=now.members, items=now.items, gold=now.gold)
            settle(game)  # pages turn, as they did where the screen was played
            here = game.commit()
            here = _with_seat(here, battle=seat.battle, menus=seat.menus)
            found += self._ticked(here, keys) if keys else [here]
        return found

    def _ways_out_of_the_screen(self, start):
        """Each is a state, and any key that has still to be played in it since it lets a script run."""
        first, own = start.seats[0], self._keys.belongings(start.party())
        ways_out, came_from = {}, {None: set()}
        waiting = [(None, start if first.occupied else self._ticked(start, _CANCEL)[0])]
        for key, state in waiting:
            for number, (before, keys) in enumerate(self._presses(state, is_still=True)):
                for after in map(_without_lines, self._ticked(before, keys)):
                    seat, belongings = after.seats[0], self._keys.belongings(after.party())
                    following = belongings, self._keys.screens(after)
                    has_closed = not seat.occupied and (first.occupied or keys is not _CANCEL)
                    if has_closed or not _is_all_else_equal(start, after):
                        ways_out[following := (key, number)] = before, keys
                    elif seat.battle and seat.battle.settled:
                        ways_out[following := (belongings, seat.battle.outcome)] = after, None
                    elif not seat.battle and (belongings != own or not seat.menus):
                        ways_out[following := belongings] = _with_seat(after, menus=first.menus), None
                    elif following not in came_from:
                        waiting.append((following, after))
                    came_from.setdefault(following, set()).add(key)
        leaving = last = set(ways_out)
        while last := {earlier for key in last for earlier in came_from[key]} - leaving:
            leaving |= last
        if leaving < came_from.keys():
            return None
        return [way for key, way in ways_out.items() if key != own]


def _is_all_else_equal(before, after):
    """Whether a tick on a screen has left alone all but the screen and the party's belongings."""
    is_same = (before.switches, before.variables, before.ending) == (after.switches, after.variables, None)
    one, other = before.seats[0], after.seats[0]
    is_untouched = len(one.threads) == len(other.threads) and not other.prompt and _is_still(after)
    return is_same and is_untouched and not (other.battle and (other.battle.pages_run or other.battle.calls))


def _without_lines(state):
    """A battle's lines only tell what has already happened."""
    battle = state.seats[0].battle
    return _with_seat(state, battle=changed(battle, beats=())) if battle and battle.beats else state


def true_verdict(project, most_ticks=20_000):
    """None if the game is too large. A game over that is on its way counts as no softlock."""
    try:
        return BruteForce(project, most_ticks=most_ticks).verdicts[0]
    except TooLargeError:
        return None


def _screens_read_facts(project):
    """Whether a battle or a menu may go by a switch or a variable, or by anything that a page asks."""
    tables = project.enemies, project.items, project.abilities
    records = project.settings, *(each for table in tables for each in table.values())
    text = "".join(each.model_dump_json(exclude_defaults=True) for each in records)
    return any(troop.pages for troop in project.troops.values()) or "switch" in text or "variable" in text


def _end_of(state):
    if state.ending is not None:
        return ENDING
    return GAME_OVER if state.seats[0].first_menu == "game_over" else None


def _with_seat(state, **changes):
    return changed(state, seats=(changed(state.seats[0], **changes),))


def _is_free(state):
    party = state.party()
    return party.ready_at <= state.tick and not (state.seats[0].busy or party.forced_route)


def _is_still(state):
    """Whether nothing goes on by itself, so that it is all the same when a key is pressed."""
    seat = state.seats[0]
    if (state.timer and state.timer.is_running) or (seat.parallel and not seat.away):
        return False
    for entity in state.entities.values():
        is_moving = entity.forced_route or (entity.control.roams and entity.page is not None)
        if entity.placement and is_moving and (entity.ready_at > state.tick or not seat.away):
            return False
    return True


def _is_calm(before, after):
    """Whether a key that the tick would have taken can as well be pressed in the next one."""
    is_due = after.timer and after.timer.ran_out and after.timer.event
    return _is_free(after) and _is_still(before) and _is_still(after) and not is_due


def _is_unchanged(before, after):
    return after.entities is before.entities and changed(after, tick=before.tick) == before


def _after_idle_ticks(state):
    """After a tick in which nothing changed, none will until some wait is over."""
    seat, timer = state.seats[0], state.timer
    if seat.occupied:
        return state
    ends = [thread.waits_until for thread in seat.all_threads]
    ends += (tick for each in state.entities.values() for tick in (each.ready_at, each.arrives_at))
    if timer and timer.is_running:  # formulas see its seconds go by
        ends.append(state.tick + timer.ticks_left(state.tick) % TICKS_PER_SECOND)
    if seat.hold:
        ends += seat.hold.until, seat.hold.since + _UNWATCHED, seat.hold.commands.excused_until
    ahead = (tick for tick in ends if state.tick <= tick < state.tick + FOR_EVER)
    return changed(state, tick=min(ahead, default=state.tick))
