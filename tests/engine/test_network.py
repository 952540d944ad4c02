"""Hosts and guests: by lines in memory, and as real processes on loopback."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import pytest

from editor.formats.shipping.contents import stripped
from engine import Input
from engine.commands.dialogue import Say
from engine.commands.endings import GameOver
from engine.commands.scenes import Save
from engine.commands.switches import SetSwitch
from engine.model.geometry import STRAIGHT
from engine.model.openings import Opening
from engine.player.launch import main
from engine.player.qt.sockets import Joining
from engine.rules.entities.intelligences import Wander
from engine.session.network.guest import Guest
from engine.session.network.host import Host
from engine.session.network.protocol import LOOPBACK, PORT, Invitation, version
from engine.session.playtesting.playtest import Playtest
from engine.state.policy import PlaytestMarks
from engine.storage.folder import save_folder
from tests.cut_maps import cut
from tests.kingdom import kingdom
from tests.team import painted
from tests.worlds import E, S, event, npc

PROJECT = kingdom(
    "@....",
    ".....",
    "#....",
    events=(event((0, 1), "enter", SetSwitch(switch="lever"), Say(text="Click")),),
    actors=(npc((4, 2), Wander(pause=0.1, radius=1)),),
)


class Pipe:
    def __init__(self):
        self.sent, self.open = deque(), True

    def send(self, text):
        self.sent.append(text)

    def close(self):
        self.open = False


class Visitor:
    def __init__(self, host, code=None):
        self.host, self.session = host, None
        self.guest = Guest(code or host.code, lambda session: setattr(self, "session", session))
        self.call()

    def call(self):
        self.up, self.down = Pipe(), Pipe()
        self.host.opened(self.down, 0)
        self.guest.opened(self.up, 0)
        self.pump()

    def pump(self):
        while self.up.sent:
            self.host.received(self.down, self.up.sent.popleft(), 0)
        while self.down.sent:
            self.guest.received(self.down.sent.popleft(), 0)

    def hold(self, ticks, **keys):
        for _ in range(ticks):
            self.session.tick(Input(**keys))
            self.pump()
            self.host.session.tick()
            self.pump()


def hosting(project=PROJECT):
    return Host(Playtest(project, Opening()))


@pytest.fixture
def host():
    return hosting()


def test_a_guest_gets_the_project_and_a_party_and_shares_the_switches(host):
    visitor = Visitor(host, host.code.lower().replace("-", " "))
    visitor.hold(20, direction=S)
    state = visitor.session.state
    assert (visitor.session.project, state) == (stripped(PROJECT), host.session.state)
    assert (
        state.party(1).control.kind,
        state.party(1).current_location,
        state.party(0).current_location,
    ) == ("networked", (0, 1), (0, 0))
    assert ([bool(seat.prompt) for seat in state.seats], dict(state.switches)) == (
        [False, True],
        {"lever": True},
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_guests_stay_alike_through_delays_edits_seeks_and_rejoining(host, seed):
    dice, visitors, run = random.Random(seed), [Visitor(host), Visitor(host)], host.session.run
    for _ in range(400):
        for session in (*(visitor.session for visitor in visitors), host.session):
            session.tick(Input(direction=dice.choice([*STRAIGHT, None]), action=dice.random() < 0.1))
        visitor, luck = dice.choice(visitors), dice.random()
        if luck < 0.3:
            visitor.pump()
        elif luck < 0.33:
            run.edit(painted(run.project, dice.choice(".#"), (dice.randrange(5), 1)))
        elif luck < 0.34:
            run.seek(dice.randrange(run.frame))
            host.session.share()
        elif luck < 0.35:
            visitor.call()
    host.session.tick()
    for number, visitor in enumerate(visitors, 1):
        visitor.pump()
        assert (visitor.session.seat, visitor.session.project, visitor.session.state) == (
            number,
            stripped(run.project),
            run.state,
        )


def test_a_guest_that_leaves_lets_go_of_its_keys_and_finds_its_party_again(host):
    visitor = Visitor(host)
    visitor.hold(2, direction=E)
    host.closed(visitor.down)
    for _ in range(60):
        host.session.tick()
    assert (host.session.state.party(1).current_location, host.session.state.party(1).hidden) == (
        (1, 0),
        True,
    )
    again = Visitor(host)
    again.hold(1)
    assert (again.session.state.party(1).current_location, again.session.state.party(1).hidden) == (
        (1, 0),
        False,
    )


def test_a_newcomer_does_not_take_the_party_of_a_guest_who_may_be_back(host):
    def join(computer, now):
        host.opened(line := Pipe(), now, computer)
        host.received(line, json.dumps({"code": host.code, "version": version()}), now)
        host.closed(line)
        return json.loads(line.sent[0])["seat"]

    visits = ("ada", 0), ("bo", 5), ("bo", 100), ("cy", 110), ("di", 111), ("ed", 112)
    assert [join(*visit) for visit in visits] == [1, 2, 2, 1, 3, 1]


def test_a_guest_crosses_a_border_alone_and_is_rewound_over_it():
    host = hosting(cut(kingdom("@..."), ["@..."], [2]))
    visitor, run = Visitor(host), host.session.run
    visitor.hold(2)
    before = run.frame
    visitor.hold(60, direction=E)
    assert [visitor.session.state.party(seat).map_id for seat in (0, 1)] == ["at-0-0", "at-2-0"]
    run.seek(before)
    host.session.share()
    visitor.hold(2)
    assert visitor.session.state == host.session.state
    assert (visitor.session.state.party(1).map_id, visitor.session.state.running_maps) == (
        "at-0-0",
        ("at-0-0",),
    )


def test_a_guest_can_steer_only_its_own_party_and_not_through_walls():
    visitor = Visitor(hosting(kingdom("@.#.")))
    visitor.hold(60, seat=0, direction=E, marks=PlaytestMarks(through_walls=True))
    assert [visitor.session.state.party(seat).current_location for seat in (0, 1)] == [(0, 0), (1, 0)]


@pytest.mark.parametrize("command", [GameOver(), Save()])
def test_a_guest_can_neither_end_nor_save_the_hosts_game(command):
    visitor = Visitor(
        hosting(kingdom("@.", events=(event((1, 0), "enter", SetSwitch(switch="lever"), command),)))
    )
    visitor.hold(90, direction=E)
    visitor.hold(1, action=True)
    state = visitor.host.session.state
    assert ("lever" in state.switches, state.seats[0].menus, any(state.slots)) == (True, (), False)
    assert [menu.note for menu in state.seats[1].menus if "only the host" not in menu.note] == []


def keys(channel="keys/1", token=1, value=None):
    return json.dumps({"channel": channel, "message": {"token": token, "fields": {"value": value or {}}}})


@pytest.mark.parametrize(
    "texts",
    [
        ["{"],
        ["[]"],
        ["[" * 2000],
        ['{"channel": 1}'],
        [keys("moves", 0)],
        [keys("keys/0", 0)],
        [keys(token=0)],
        [keys(value={"direction": "up"})],
        [keys(value={"text": "x" * 5000})],
        ["{}"] * 700,
    ],
)
def test_a_guest_that_misbehaves_is_dropped_and_the_others_play_on(host, texts):
    rude, polite = Visitor(host), Visitor(host)
    rude.up.sent += texts
    rude.pump()
    polite.hold(15, direction=E)
    assert rude.guest.refusal.startswith("it sent") and not rude.down.open
    assert (host.session.present, polite.session.state.party(2).current_location.x > 0) == ({0, 2}, True)


def test_the_wrong_code_another_version_and_a_fifth_player_are_refused_with_the_cause(host):
    assert Visitor(host, "AAAA-AAAA").guest.refusal == "the join code is wrong"
    host.opened(line := Pipe(), 0)
    host.received(line, json.dumps({"code": host.code, "version": f"0{version()}"}), 0)
    assert "another version" in line.sent[0]
    assert [Visitor(host).guest.refusal for _ in range(4)] == [None] * 3 + [
        "the game is full, with 4 players"
    ]


def test_whoever_falls_silent_is_dropped_and_may_come_back(host):
    visitor, mute = Visitor(host), Pipe()
    host.opened(mute, 0)
    visitor.hold(1, action=True)
    host.look_after(6)
    assert (mute.open, visitor.down.open) == (False, True)
    host.look_after(11)
    visitor.pump()
    assert (visitor.down.open, visitor.guest.refusal) == (False, None)
    visitor.call()
    assert host.session.present == {0, 1}


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (" AB-CD ", (LOOPBACK, PORT, "AB-CD")),
        ("AB@localhost:5", ("localhost", 5, "AB")),
        ("AB@[::1]:5", ("::1", 5, "AB")),
    ],
)
def test_an_invitation_is_read_as_people_pass_it_on(text, read):
    assert Invitation.read(text) == read == Invitation.read(str(Invitation(*read)))


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--join", "a@b:99999"],
        ["game", "--port", "1"],
        ["--join", "A", "--host"],
        ["game", "--within", *"0099"],
    ],
)
def test_bad_usage_exits_with_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


class Relay:
    """Between a guest and the host, on loopback. It delays all, and can cut the connection."""

    def __init__(self, port):
        self._listener, self._open = socket.create_server((LOOPBACK, 0)), []
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, args=(port,), daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                pair = self._listener.accept()[0], socket.create_connection((LOOPBACK, port))
                self._open += pair
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(0.05)
                target.sendall(data)

    def cut(self, for_good=False):
        for each in (*self._open, *[self._listener] * for_good):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()


@pytest.fixture
def spawn(tmp_path):
    processes = []

    def start(*arguments):
        env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_DATA_HOME": str(tmp_path)}
        command, pipe = [sys.executable, "-m", "editor", "play", *map(str, arguments)], subprocess.PIPE
        processes.append(
            subprocess.Popen(
                command, cwd=Path(__file__).parents[2], env=env, stdout=pipe, stderr=pipe, text=True
            )
        )
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.mark.slow
def test_real_processes_play_together_through_delay_and_a_cut(spawn, tmp_path, qtbot):
    save_folder(PROJECT, tmp_path / "game")
    host = spawn(tmp_path / "game", "--host", "--port", 0)
    invitation = Invitation.read(host.stdout.readline().split()[-1])
    assert invitation.host == LOOPBACK
    refused = spawn("--join", invitation._replace(code="WRONG"))
    relay, sessions = Relay(invitation.port), []
    joining = Joining(invitation._replace(port=relay.port))
    joining.joined.connect(sessions.append)
    endings = []
    joining.ended.connect(endings.append)

    def until(done):
        qtbot.waitUntil(
            lambda: bool(
                endings or (sessions and len(sessions[-1].state.seats) > 1 and done(sessions[-1].state))
            ),
            timeout=30_000,
        )
        assert not endings

    until(lambda state: True)
    sessions[0].tick(Input(direction=E))
    until(lambda state: state.party(1).current_location == (4, 0))
    other = spawn("--join", invitation)
    until(lambda state: len(state.seats) == 3)
    relay.cut()
    until(lambda state: len(sessions) == 2 and not state.seats[1].absent)
    assert (sessions[1].seat, sessions[1].state.party(1).current_location) == (1, (4, 0))
    other.kill()
    until(lambda state: state.seats[2].absent)
    assert (refused.wait(30), "the join code is wrong" in refused.stderr.read()) == (2, True)
    with qtbot.waitSignal(joining.ended, timeout=30_000) as ended:
        host.send_signal(signal.SIGINT)
    assert (ended.args, host.wait(30)) == (["the host has ended the game"], 0)
    relay.cut(for_good=True)
