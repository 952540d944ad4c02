"""What a seat hears, tick by tick."""

import random
from dataclasses import replace

import pytest

from engine.commands.endings import GameOver, ToTitle
from engine.commands.flow import Wait
from engine.commands.party import Board, Disembark, Transfer
from engine.commands.scenes import Fight
from engine.commands.sound import PlayAmbience, PlayMusic, PlaySound, ReplaceMusic, StopSounds
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker
from engine.model.media import Sound, SystemSounds
from engine.player.mixer import Mixer
from engine.rules.reconcile import reconciled
from engine.scene.sounds import soundtrack
from engine.state.options import Options
from engine.storage.states import dump_state, load_state
from tests.kingdom import kingdom
from tests.media import silence
from tests.worlds import Live, drawn_map

ROLES = dict.fromkeys("abc", "music") | {"rain": "ambience", "tada": "fanfare", "sad": "fanfare"}
FANFARE_TICKS = 60
MAPS = {
    "town": {"music": "a", "ambience": "rain"},
    "house": {"music": "a", "music_volume": 50},
    "cave": {"music": "b"},
    "hall": {"keeps_music": True, "keeps_ambience": True, "music": "c"},
    "crypt": {},
}


def isle(**system):
    project = kingdom("@.", music="a", ambience="rain")
    for name, fields in MAPS.items():
        project = project.put(
            drawn_map(
                "..", name=name, markers=(Marker(id=f"to-{name}", name=name, position=(0, 0)),), **fields
            )
        )
    sounds = [
        Sound(id=key, name=key, role=role, path=f"assets/{key}.wav", volume=100)
        for key, role in ROLES.items()
    ]
    project = project.put(*sounds).evolve(
        assets=project.assets.merged({each.path: silence(1) for each in sounds})
    )
    return project.with_settings(battle_music="b", sounds=SystemSounds(**system))


class Listener(Live):
    def __init__(self, project=None):
        super().__init__(project or isle())
        self.wait()

    def do(self, *commands):
        """At once, and then one tick passes."""
        self.run.adjust(*commands)
        return self.wait()

    def go(self, name):
        return self.do(Transfer(marker=f"to-{name}"))

    def sounding(self, **options):
        tracks = soundtrack(self.project, self.state, 0, Options(**options)).tracks
        return {each.sound.id: each for each in tracks.values()}

    @property
    def heard(self):
        """How many ticks into its file each is."""
        return {key: round(each.position * 60) for key, each in self.sounding().items()}

    @property
    def gains(self):
        return {key: round(each.gain, 2) for key, each in self.sounding().items()}


def test_a_map_may_keep_what_plays_or_play_it_on_more_quietly():
    game = Listener().wait(9)
    assert game.go("hall").heard == {"a": 10, "rain": 10}
    assert (game.go("house").heard, game.gains) == ({"a": 11}, {"a": 0.25})
    assert game.go("crypt").go("hall").heard == {}


def test_a_commands_music_ends_with_its_map_unless_it_is_for_every_map():
    game = Listener().do(PlayMusic(music="c"), PlayAmbience(change="silence"))
    assert (game.go("hall").heard, game.go("cave").heard) == ({"c": 1}, {"b": 0})
    assert game.do(PlayMusic(music="c", lasts=True)).go("town").heard == {"c": 1, "rain": 0}
    assert "a" in game.do(PlayMusic(change="as_the_map_has_it")).heard


def test_the_old_fades_out_while_the_new_fades_in():
    game = Listener().go("cave").do(PlayMusic(music="c", seconds=1))
    assert (game.gains, game.wait(15).gains) == ({"b": 1, "c": 0}, {"b": 0.75, "c": 0.25})
    assert game.wait(45).gains == {"c": 1}
    game = Listener(isle(music_fade=1)).go("cave").wait(30)
    assert game.gains == {"a": 0.5, "b": 0.5, "rain": 0.5}
    assert game.go("house").heard["a"] == 32  # it comes back up from where it has got to


def test_volume_pitch_and_pan_are_the_sounds_the_commands_and_the_players_together():
    project = isle()
    game = Listener(project.put(project.sounds["c"].evolve(volume=50, pitch=150, pan=-20)))
    music = (
        game.do(PlayMusic(music="c", volume=80, pitch=120, pan=-90)).wait(60).sounding(music_volume=50)["c"]
    )
    assert (music.gain, music.speed, music.pan, music.position) == pytest.approx((0.2**2, 1.8, -1, 1.8))
    assert game.sounding(music_volume=0)["rain"].gain == 1


@pytest.mark.parametrize(("resumes", "position"), [(False, 0), (True, 21)])
def test_a_battle_breaks_the_music_off_and_commands_replace_its_own(resumes, position):
    game = Listener(isle(music_resumes=resumes)).wait(19)
    game.do(ReplaceMusic(sound="c", pitch=50), ReplaceMusic(occasion="victory", sound="tada"))
    game.edit(game.project.events["lava"].evolve(trigger="autorun", script=(Fight(troop="slime"),)))
    game.wait(2).edit(game.project.events["lava"].evolve(trigger="called"))
    assert [(key, each.speed) for key, each in game.sounding().items()] == [("c", 0.5)]
    while not game.seat.battle.settled:
        game.act()
    assert list(game.heard) == ["tada"]
    game.until(lambda: "a" in game.heard)
    assert (game.heard["a"] - resumes, "rain" in game.heard) == (position, True)


def test_a_vehicle_has_its_music_and_a_game_over_its_fanfare():
    game = Listener(isle(game_over="sad")).do(ReplaceMusic(occasion="vehicle", vehicle="boat", sound="c"))
    assert set(game.do(Board(vehicle="boat")).heard) == {"c", "rain"}
    game.edit(game.project.events["lava"].evolve(trigger="autorun", script=(GameOver(),)))
    assert list(game.wait(3).heard) == ["sad"]


@pytest.mark.parametrize(("music", "heard"), [("a", {"a": 13}), ("b", {"b": 0})])
def test_the_title_has_its_own_music_and_lets_it_play_on(music, heard):
    game = Listener(isle().with_settings(title_music=music)).wait(10)
    game.edit(game.project.events["lava"].evolve(trigger="autorun", script=(ToTitle(),)))
    assert game.until(lambda: game.seat.menus).wait().heard == heard


def test_a_script_can_wait_for_a_sound():
    script = PlaySound(sound="tada", pitch=200, wait=True), SetSwitch(switch="lever"), Wait(seconds=9)
    project = isle()
    game = Listener(project.put(project.events["lava"].evolve(trigger="map_entry", script=script)))
    assert game.until(lambda: game.state.switches).state.tick in range(30, 34)


def test_an_edit_is_heard_at_once():
    game = Listener().wait(5).remap(music="b").wait()
    assert game.heard == {"b": 0, "rain": 6}
    assert game.edit(sounds=game.project.sounds.without("b")).wait().heard == {"rain": 7}


class Deck:
    """A tape deck that someone works by hand."""

    def __init__(self):
        self.tape, self.at, self.waits, self.note = "a", 0, 0, None

    def put_on(self, tape, at=0):
        if tape != self.tape:
            self.tape, self.at = tape, at

    def roll(self):
        heard = {self.tape: self.at} if self.tape and not self.waits else {}
        self.at += not self.waits
        self.waits = max(0, self.waits - 1)
        return heard


def _random_deed(chance, game, deck):
    match chance.choice(("play", "silence", "remember", "resume", "fanfare", "stop", "go")):
        case "play":
            deck.put_on(tape := chance.choice("abc"))
            return PlayMusic(music=tape, volume=chance.choice((40, 100)))
        case "silence":
            deck.put_on(None)
            return PlayMusic(change="silence")
        case "remember":
            deck.note = deck.tape, deck.at
            return PlayMusic(change="remember")
        case "resume":
            deck.put_on(*deck.note or (deck.tape,))
            return PlayMusic(change="resume")
        case "fanfare":
            deck.waits = FANFARE_TICKS
            return PlaySound(sound="tada")
        case "stop":
            deck.waits = 0
            return StopSounds()
    name = chance.choice(sorted(MAPS.keys() - {game.party.map_id}))
    if name != "hall":
        deck.put_on(MAPS[name].get("music"))
    return Transfer(marker=f"to-{name}")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_the_music_is_where_a_tape_deck_would_have_it_also_after_a_load_or_a_rewind(seed):
    chance, game, deck, history = random.Random(seed), Listener(), Deck(), {}
    deck.roll()
    for _ in range(25):
        game.run.adjust(_random_deed(chance, game, deck))
        for _ in range(chance.choice((31, 45, 70))):  # by which time what Resume fades out is silent
            expected, heard = deck.roll(), game.wait().heard
            if game.seat.sound.music.fading is None:
                assert {key: at for key, at in heard.items() if key in "abc"} == expected
        assert {key: at for key, at in heard.items() if key in "abc"} == expected
        history[game.run.frame] = game.sounding()
    loaded = reconciled(game.project, load_state(dump_state(game.state)))
    assert soundtrack(game.project, loaded).tracks == soundtrack(game.project, game.state).tracks
    for frame in chance.sample(sorted(history), 4):
        game.run.seek(frame)
        assert game.sounding() == history[frame]


def test_the_mixer_starts_a_track_again_only_when_it_has_moved():
    game, mixer = Listener().go("cave"), Mixer()

    def news(state=None):
        state = state or game.state
        changes = mixer.news(game.project, soundtrack(game.project, state), state.tick)
        return [(each.sounding and each.sounding.sound.id, each.starts) for each in changes]

    early = game.state
    assert news() == [("b", True)]
    assert [change for _ in range(90) for change in game.wait() and news()] == []
    assert game.do(PlayMusic(music="b", volume=50), PlaySound(sound="ding")) and news() == [
        ("b", False),
        ("ding", True),
    ]
    assert game.do(PlaySound(sound="tada")) and news() == [(None, False), ("tada", True)]
    stopped = game.do(StopSounds()) and news()
    assert [each for each in stopped if each[0]] == [("b", True)] and len(stopped) == 10
    assert news(early) == [("b", True)]
    assert news(replace(early, tick=early.tick + 5)) == []


@pytest.mark.parametrize(
    ("interrupts", "heard"), [(False, ["b", "b", "a", "a", "a"]), (True, ["b", "c", "a", "b", "c"])]
)
def test_a_vehicle_may_interrupt_the_music_of_a_command(interrupts, heard):
    game = Listener(isle(vehicles_interrupt=interrupts))
    game.do(ReplaceMusic(occasion="vehicle", vehicle="boat", sound="c"))
    board = Board(vehicle="boat")
    steps = PlayMusic(music="b"), board, PlayMusic(music="a"), Disembark(), board
    assert [*(each for step in steps for each in set(game.do(step).heard) - {"rain"})] == heard
