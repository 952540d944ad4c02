"""Games in turns: the rules, and playing hot-seat, against the computer and over the network."""

from dataclasses import replace

import pytest

from editor.analysis.checks import examine
from editor.analysis.prover.proof import prove
from editor.shipped_projects import sample_folders
from engine import Input, load, move, step
from engine.board_game.commands import ChangeSteps, EndTurn
from engine.board_game.panel import PANEL
from engine.board_game.shared_turn import SharedTurn
from engine.commands.conditions import HasItem, OwnSwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import If
from engine.commands.party import ChangeItems
from engine.commands.switches import SetOwnSwitch, SetSwitch
from engine.model.actors import EntityPage, Marker, Placement
from engine.model.board_game import BOARD_GAME, BoardGame, Piece
from engine.model.geometry import Compass, OrderedPair
from engine.model.items import Item
from engine.player.keypad import Keypad
from engine.rules.entities.intelligences import Idle
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.scene.draw import Art, Text
from engine.session.replay.replayer import replay
from engine.state.shared import TokenError
from engine.state.transaction import Transaction
from engine.storage.states import dump_state, load_state
from tests.engine.test_network import Visitor, hosting
from tests.worlds import E, Game, Live, N, S, W, drawn_map, event, world

SE = Compass.SOUTH_EAST
ADA = Piece(character="ada", played_by="a_person", sides=1)
BO = ADA.evolve(character="bo")
COMPUTER = BO.evolve(played_by="the_computer")
GOAL = event((4, 0), "enter", Ending(), name="goal")


def board(*rows, pieces=(ADA, BO), **fields):
    """Every roll is 3."""
    return world(*rows, **fields).with_settings(move_rules=BOARD_GAME, board=BoardGame(dice=3, pieces=pieces))


def door(cell):
    shut = EntityPage(control=Idle(), trigger="bump", script=(SetOwnSwitch(),))
    opened = EntityPage(control=Idle(), condition=OwnSwitchIs(), solid=False)
    return Placement(id="door", name="Door", position=cell, pages=(shut, opened))


def shown_to(project, state, player=0):
    drawn = Scene().compose(project, state, OrderedPair(320, 240), player=player)
    return {item.text for item in drawn.items if isinstance(item, Text)}


class Table(Live):
    turn = property(lambda self: self.state.turn)
    cells = property(lambda self: [self.state.party(n).current_location for n in range(len(self.turn.cast))])

    def reach(self, phase):
        return self.until(lambda: self.turn and self.turn.phase == phase)

    def roll(self):
        return self.reach("roll").act().reach("move")

    def roll_for(self, piece):
        while self.roll().turn.piece != piece:
            self.act()
        return self

    def refusal(self, piece, direction):
        refusal = move(self.project, self.state, self.state.party(piece), direction)[1]
        return refusal and refusal.reason

    def shown(self):
        return shown_to(self.project, self.state)


def with_a_key(project):
    """It lies under the second piece, which is one cell below the first."""
    here = project.maps["here"]
    find = event((0, 1), "action", ChangeItems(item="key"), name="find")
    pieces = ADA, BO.evolve(start="below")
    here = here.evolve(
        events=(*here.events, find), markers=(Marker(id="below", name="Below", position=(0, 1)),)
    )
    return project.put(here, Item(id="key", name="Key")).with_settings(board=BoardGame(dice=3, pieces=pieces))


def test_a_page_asks_about_the_piece_whose_turn_it_is():
    shut = EntityPage(control=Idle())
    gate = Placement(
        id="gate",
        name="Gate",
        position=(2, 1),
        pages=(shut, shut.evolve(condition=HasItem(item="key"), solid=False)),
    )
    table = Table(with_a_key(board("@...", "....", actors=(gate,)))).roll_for(1).act()
    assert table.walk(E, E, E).cells[1] == (3, 1)
    assert table.roll().walk(S, E, E).cells[0] == (1, 1)


def test_an_autorun_runs_for_the_piece_whose_turn_it_is():
    page = EntityPage(control=Idle(), condition=HasItem(item="key"), trigger="autorun", script=(Ending(),))
    judge = Placement(id="judge", name="Judge", position=(3, 0), pages=(page,))
    table = Table(with_a_key(board("@...", "....", actors=(judge,)))).roll_for(1).act().wait(5)
    assert (table.turn.phase, table.turn.piece) == ("won", 1)


def test_a_map_is_alive_for_a_piece_that_is_there_alone():
    clock = event((1, 0), "parallel", SetSwitch(switch="lever"))
    cellar = drawn_map(
        "..", name="cellar", markers=(Marker(id="down", name="Down", position=(0, 0)),), events=(clock,)
    )
    project = board("@..", pieces=(ADA, BO.evolve(start="down"))).put(cellar)
    assert "lever" in Table(project).wait(5).state.switches


@pytest.mark.slow
@pytest.mark.parametrize(
    ("row", "piece", "codes"),
    [
        ("@.#..", BO, ["unreachable-event"]),
        ("@.#..", BO.evolve(start="far"), []),
        ("@.#..", BO.evolve(passes_walls=True), []),
        ("@.##.", BO.evolve(start="far"), ["blocked-arrival"]),
    ],
)
def test_the_checks_follow_every_piece(row, piece, codes):
    far = Marker(id="far", name="Far", position=(3, 0))
    project = board(row, pieces=(ADA, piece), events=(GOAL,), markers=(far,))
    assert [problem.code for problem in examine(project).problems] == codes


@pytest.mark.slow
def test_the_coin_falls_either_way_and_a_die_shows_each_of_its_sides():
    project = board("@..").with_settings(board=BoardGame(pieces=(ADA.evolve(sides=4),) * 2))
    turns = [Table(project, seed=seed).roll().turn for seed in range(24)]
    assert {turn.piece for turn in turns} == {0, 1}
    assert {(turn.dice, turn.points) for turn in turns} == {((n,), n) for n in (1, 2, 3, 4)}


def test_two_people_take_turns_at_one_keyboard_until_one_wins():
    table = Table(board("@....", events=(GOAL,))).roll_for(1)
    assert {"Bo's turn", "Steps left: 3"} <= table.shown()
    table.walk(W, E, E, E, E)
    assert (table.cells, table.turn.piece, table.turn.phase) == ([(0, 0), (3, 0)], 0, "roll")
    table.roll().walk(E).act().roll().walk(E).reach("won")
    assert table.cells == [(1, 0), (4, 0)] and "Bo wins!" in table.shown()
    table.wait(60).act()
    assert (table.seat.menus[0].name, table.cells, table.state.seats[1].absent) == (
        "title",
        [(0, 0)] * 2,
        True,
    )


def test_only_the_holder_of_the_token_moves_or_writes():
    table = Table(board("@..")).reach("roll")
    holder = table.turn.piece
    assert table.refusal(holder, E) == "the dice have not been rolled"
    assert (table.roll().refusal(holder, E), table.refusal(1 - holder, E)) == (None, "it is not its turn")
    with pytest.raises(TokenError):
        SharedTurn(Transaction(table.project, table.state), 1 - holder).add_points(5)


def test_diagonals_cut_no_corners_and_can_be_forbidden():
    table = Table(board("@..", "..#", "...")).roll_for(0).walk(SE)
    assert (table.at, table.turn.points, table.refusal(0, SE)) == ((1, 1), 2, "it would cut a corner")
    settings = table.project.settings
    table.edit(settings=settings.evolve(board=settings.board.evolve(diagonal_steps=False)))
    assert table.refusal(0, Compass.NORTH_WEST) == "this game has no diagonal steps"


def test_a_ghost_passes_walls_but_no_door_and_is_loaded_where_it_was_saved():
    table = Table(board("@# ", "##.", pieces=(ADA, BO.evolve(passes_walls=True)), actors=(door((2, 1)),)))
    assert "Solid" in table.roll_for(0).refusal(0, E)
    table.act().roll().walk(E)
    assert (table.refusal(1, E), table.refusal(1, SE)) == ("nothing is painted there", "Door stands there")
    loaded = reconciled(table.project, load_state(dump_state(table.state)))
    assert (loaded.party(1).current_location, loaded.turn) == ((1, 0), table.turn)


def test_traps_and_boons_change_the_turn():
    events = (
        event((1, 0), "enter", ChangeSteps(amount=2)),
        event((2, 0), "enter", EndTurn(misses=1), name="trap"),
    )
    table = Table(board("@...", events=events)).roll_for(0)
    assert table.walk(E).turn.points == 4
    table.walk(E)
    assert [table.roll().turn.piece, table.act().roll().turn.piece, table.act().roll().turn.piece] == [
        1,
        1,
        0,
    ]


def test_another_kind_of_game_skips_the_turn_commands():
    game = Game(world("@..", events=(event((1, 0), "enter", EndTurn(), ChangeSteps()),))).walk(E, E)
    assert (game.at, game.state.turn, game.faults) == ((2, 0), None, [])


def test_game_over_puts_one_piece_out_and_the_last_ends_the_game():
    table = Table(board("@.", events=(event((1, 0), "enter", GameOver()),))).roll_for(0).walk(E).roll()
    assert (table.party.hidden, table.turn.piece, table.act().roll().turn.piece) == (True, 1, 1)
    assert table.walk(E).reach("lost").seat.menus[0].name == "game_over"


def test_the_computer_opens_a_door_avoids_a_trap_fetches_the_key_and_wins():
    events = (
        event((0, 2), "enter", If(condition=HasItem(item="key"), then=(Ending(),)), name="goal"),
        event((1, 0), "enter", GameOver(), name="trap"),
        event((5, 1), "action", ChangeItems(item="key"), Say(text="A key"), name="key"),
    )
    pieces = (ADA.evolve(played_by="the_computer"),)
    project = board("@..#..", ".....#", "...###", pieces=pieces, events=events, actors=(door((3, 1)),))
    table = Table(project.put(Item(id="key", name="Key"))).reach("won")
    assert (table.at, dict(table.party.items), table.faults) == ((0, 2), {"key": 1}, [])


def test_the_computer_thinks_over_several_ticks_and_goes_on_alike_from_a_saved_game():
    rows, goal = ["@" + "." * 19, *["." * 20] * 19], event((19, 19), "enter", Ending(), name="goal")
    table = Table(board(*rows, pieces=(COMPUTER,), events=(goal,))).reach("move").wait(3)
    assert 0 < len(table.turn.search.seen) < 200 and table.at == (0, 0)
    loaded = load_state(dump_state(table.state))
    table.until(lambda: table.turn.phase == "roll")
    while loaded.tick < table.state.tick:
        loaded = step(table.project, loaded)
    assert (loaded, table.at, table.turn.search) == (table.state, (3, 3), None)


def test_the_host_is_asked_who_plays_and_has_no_say_in_the_computers_turn():
    table = Table(board("@....", ".....", pieces=(ADA, BO.evolve(played_by="ask")), events=(GOAL,))).wait()
    assert table.edit(Item(id="new", name="New")).wait().page == "Who plays Bo?"
    table.choose("The computer").until(lambda: table.turn.phase == "roll")
    if table.turn.piece == 0:
        table.roll().act()
    while table.turn.piece == 1:
        table.wait(direction=S, action=True)
    assert table.cells[1][0] == 3 and table.roll().act().reach("won").turn.piece == 1


@pytest.mark.slow
def test_a_guest_takes_a_piece_and_each_player_moves_only_their_own():
    host = hosting(board("@....", ".....", pieces=(ADA, BO.evolve(played_by="ask")), events=(GOAL,)))
    host.session.tick()
    visitor, session = Visitor(host), host.session
    for tick in range(2000):
        rolls = session.state.turn.phase == "roll"
        visitor.session.tick(Input(direction=E, action=rolls))
        visitor.pump()
        session.tick(Input(direction=(S, N)[tick % 2], action=rolls))
        visitor.pump()
        assert visitor.session.state == session.state
        if session.state.turn.over:
            break
    state = session.state
    assert (state.turn.piece, state.party(1).current_location, state.party().current_location.x) == (
        1,
        (4, 0),
        0,
    )
    assert state.party().steps_taken in (3, 6) and not state.faults


def test_only_the_player_whose_turn_it_is_is_told_what_to_press():
    host = hosting(board("@....", pieces=(ADA.evolve(played_by="the_computer"), BO)))
    Visitor(host).hold(500)
    project, state = host.session.project, host.session.state
    assert shown_to(project, state, 0) == {"Bo's turn", "Player 2", "?"}
    assert shown_to(project, state, 1) == {"Bo's turn", "You", "?", "Space: roll"}
    seating = replace(state, turn=replace(state.turn, phase="seating"))
    assert [shown_to(project, seating, n) for n in (0, 1)] == [set(), {"Waiting for the host…"}]


def test_the_computer_plays_on_for_a_guest_who_has_left():
    host = hosting(board("@....", pieces=(ADA.evolve(played_by="the_computer"), COMPUTER)))
    visitor = Visitor(host)
    visitor.hold(500)
    assert (host.session.state.turn.piece, host.session.state.turn.phase) == (1, "roll")
    host.session.let_go(1)
    for _ in range(3):
        host.session.tick()
    assert host.session.state.turn.phase == "rolling" and not host.session.state.party(1).hidden


def test_pieces_and_rules_are_edited_in_mid_game_and_turns_are_rewound():
    table = Table(board("@....")).roll_for(1)
    frame, before, settings = table.run.frame, table.state, table.project.settings
    table.walk(E).edit(settings=settings.evolve(board=BoardGame(pieces=(ADA,)))).wait(2)
    assert (table.turn.piece, table.state.party(1).hidden) == (0, True)
    table.edit(settings=settings.evolve(board=BoardGame(pieces=(ADA, BO, BO)))).wait()
    assert [party.hidden for party in map(table.state.party, range(3))] == [False] * 3
    table.edit(settings=settings.evolve(move_rules="walking")).walk(E, E, E, E)
    assert (table.turn, table.at, table.faults) == (None, (4, 0), [])
    table.run.seek(frame)
    assert table.state == before


@pytest.mark.parametrize(("gap", "steps"), [(0, [SE]), (3, [SE]), (8, [S, E])])
def test_two_arrows_at_once_are_one_diagonal_step(gap, steps):
    keypad, seen = Keypad(), []
    for act, ticks in (
        (keypad.release_all, 1),
        (lambda: keypad.press(S), gap),
        (lambda: keypad.press(E), 6),
        (lambda: keypad.release(S), 2),
    ):
        act()
        seen += [keypad.sample(listening=True, diagonals=True).direction for _ in range(ticks)]
    assert list(dict.fromkeys(filter(None, seen))) == steps


@pytest.mark.slow
def test_the_sample_has_no_problems_a_recording_that_passes_and_no_false_proof():
    project = load(next(folder for folder in sample_folders() if folder.name == "tomb_race"))
    (recording,) = project.playtests.values()
    result, proof = replay(project, recording), prove(project)
    assert (list(examine(project)[0]), result.report, result.run.state.ending) == ([], (), "Daylight")
    assert proof.verdict == "unknown" and "played in turns" in proof.summary


@pytest.mark.parametrize("row", [0, 1, 2, 3, 7])
def test_a_piece_and_its_balloon_stay_clear_of_the_panel(row):
    table = Game(board(*("@.." if y == row else "..." for y in range(15))))
    table.wait().until(lambda: any(table.wait(action=True).state.party(n).balloon for n in (0, 1)))
    drawn = Scene().compose(table.project, table.state, OrderedPair(640, 480)).items
    (top,) = {item.y for item in drawn if isinstance(item, Text) and item.text == "!"}
    assert top >= PANEL.bottom * 2
    (piece,) = {item.y for item in drawn if isinstance(item, Art) and item.batch.bounds.width == 16}
    assert piece == max(row * 32, PANEL.bottom * 2)
    assert (top < piece) == (row == 7)
