"""Scripts go to text and back, and text as people type and paste it is read or pointed out."""

import random
from enum import IntEnum
from typing import Annotated, Literal, get_args, get_origin

import pytest
from hypothesis import given
from pydantic import Field, TypeAdapter, ValidationError

from editor.screenplay.cast import Cast, CastMember
from editor.screenplay.completion import completions
from editor.screenplay.names import RecordNames
from editor.screenplay.pasting import CopiedText, tidied, to_insert
from editor.screenplay.reader import read_screenplay
from editor.screenplay.writer import write_screenplay
from editor.shipped_projects import sample_folders
from engine import EventCommand, OrderedPair, Transaction, load
from engine.commands.conditions import AllOf, HasGold, HasItem, Not, SwitchIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.flow import Comment, If, Unfinished, Wait
from engine.commands.party import ChangeItems
from engine.commands.scenes import Fight
from engine.commands.stage import Tint
from engine.commands.switches import SetSwitch
from engine.model import tagged
from engine.model.actors import EntityPage
from engine.model.fields import THE_PARTY, Dialogue, Hint, ItemRef, Kind, Properties, Ref
from engine.model.frozen import FrozenMap, Record, rebuilt, within
from engine.model.items import Item
from engine.model.project import Switch
from engine.model.scripts import OptionalCondition, Page, Script, SpecialEvent, every_command
from engine.model.shapes import shapes
from engine.model.tagged import StandIn, Tagged
from engine.session.replay.replayer import replay
from engine.storage.stripping.notes import without_notes
from tests import strategies
from tests.kingdom import kingdom
from tests.worlds import Game, npc

SCRIPT = TypeAdapter(Script)
PIECES = [
    *"abAB :,()[]{}\"'\\/|#-*>?!.1",
    *(
        "\n",
        "\n\n",
        "\r",
        "\t",
        "  ",
        "\u00a0",
        "\u2028",
        "\ufeff",
        "\x00",
        "“",
        "”",
        "\u2019",
        "• ",
        "\uff1a",
    ),
    *(
        "Elder",
        "ELDER",
        "elder",
        "none",
        "The party",
        "This entity",
        "Otherwise",
        "yes",
        " /if ",
        "// ",
        "1. ",
    ),
    *("[red]", "[/]", "<b>", "&amp;", "{gold}", "{item:key}", "{item:gone}", "{item: Key}", "{switch:s0}"),
    *("\\n", "\\u0041", "Привет", "長老", "مرحبا", "😀", "ß", "İ"),
]


def text_from(dice):
    return "".join(dice.choices(PIECES, k=dice.choice([0, 1, 1, 2, 3, 6])))


@pytest.fixture(scope="module")
def game():
    project = kingdom("@..")
    face = project.pictures["face"]
    return project.put(
        face.evolve(name="Elder calm", role="portrait"),
        face.evolve(id="sad", name="Elder sad", role="portrait"),
        project.switches["lever"].evolve(name="Lever"),
        project.items["key"].evolve(name="Key"),
    )


def read(project, text, cast=None):
    return read_screenplay(text, RecordNames(project), cast or Cast())


def write(project, script, cast=None):
    return write_screenplay(script, RecordNames(project), cast or Cast())


def assert_goes_there_and_back(project, script, cast=None):
    text = write(project, script, cast)
    reading = read(project, text, cast)
    assert (reading.problems, reading.script) == ([], script), text
    assert SCRIPT.dump_python(reading.script, mode="json") == SCRIPT.dump_python(script, mode="json")
    assert len(text.splitlines()) == len(text.split("\n")) or not text


def scripts_in(project):
    holders = [*project.events.values()]
    holders += [thing for each in project.maps.values() for thing in (*each.actors, *each.events)]
    return [(holder.id, page.script) for holder in holders for page in holder.pages]


class RandomScripts:
    """Fills in any field by its type, whether or not the value makes sense."""

    def __init__(self, project, dice):
        self.project, self.dice = project, dice

    def script(self, depth=0):
        dice = self.dice
        often = [Say, Say, Choose, Comment, If]
        every = [each for each in EventCommand.kinds().values() if each is not Unfinished]
        kinds = [
            dice.choice(dice.choice([often, every])) for _ in range(dice.randrange(max(1, 7 - 2 * depth)))
        ]
        return tuple(self.member(EventCommand, depth, kind) for kind in kinds)

    def member(self, family, depth, kind=None):
        keepers = [each for each in StandIn.__subclasses__() if issubclass(each, family)]
        if keepers and self.dice.random() < 0.05:
            held = {text_from(self.dice): [text_from(self.dice), 1.0, None, {"kind": "say"}]}
            return keepers[0](tag=self.dice.choice(["gone.storm", "gone.odd, one"]), held=held)
        kinds = [each for each in family.kinds().values() if each is not Unfinished]
        return self.record(kind or self.dice.choice(kinds), depth)

    def record(self, record, depth):
        while True:
            names = [n for n, f in record.model_fields.items() if f.is_required() or self.dice.random() < 0.6]
            try:
                return record(**{name: self.value(shapes(record)[name], depth) for name in names})
            except ValidationError:
                continue

    def value(self, shape, depth):
        dice = self.dice
        if shape.optional and dice.random() < 0.3:
            return None
        if ref := shape.note(Ref):
            return dice.choice([*self.project.all_of(ref.kind), "", "gone-1", THE_PARTY, text_from(dice)])
        if shape.hinted(Hint.SCRIPT):
            return self.script(depth + 1)
        if shape.key:
            return {self.value(shape.key, depth): self.value(shape.item, depth) for _ in range(2)}
        if shape.item:
            return tuple(
                self.value(shape.item, depth + 1) for _ in range(dice.randrange(3 if depth < 4 else 2))
            )
        if shape.is_a(Tagged):
            return self.member(shape.base, depth + 1)
        if shape.is_a(Record):
            return self.record(shape.base, depth)
        if shape.hinted(Hint.COLOUR):
            return f"#{dice.getrandbits(24):06x}"
        if get_origin(shape.base) is Literal:
            return dice.choice(get_args(shape.base))
        plain = {
            str: [text_from(dice)],
            bool: [True, False],
            int: [0, 1, 2, 7, -3],
            float: [0, 1, 0.1 + 0.2, 1e-9, 12.5],
            OrderedPair: [OrderedPair(dice.randrange(9), dice.randrange(9))],
        }
        if shape.base in plain:
            return dice.choice(plain[shape.base])
        return dice.choice(list(shape.base) if isinstance(shape.base, type) else [1, 1.0, True, "1", "a, b"])


def oddly_named(project, dice):
    """Names are awkward, and many are shared."""
    names = [text_from(dice) for _ in range(4)]
    records = [Switch(id=f"s{n}", name="") for n in range(3)]
    records += [
        each for kind in (Kind.ITEM, Kind.PICTURE, Kind.CHARACTER) for each in project.all_of(kind).values()
    ]
    here = project.maps["here"]
    things = {
        n: tuple(e.evolve(name=dice.choice(names)) for e in getattr(here, n)) for n in ("actors", "markers")
    }
    return project.put(here.evolve(**things), *(each.evolve(name=dice.choice(names)) for each in records))


def try_random_scripts(game, seeds):
    for seed in seeds:
        dice = random.Random(seed)
        project = oddly_named(game, dice)
        script = RandomScripts(project, dice).script()
        assert_goes_there_and_back(project, script, dice.choice([Cast(), Cast.around(project, "", script)]))


@pytest.mark.slow
def test_any_script_goes_to_text_and_back(game):
    try_random_scripts(game, range(400))


@pytest.mark.slow
@pytest.mark.parametrize("folder", sample_folders(), ids=lambda folder: folder.name)
def test_the_samples_go_to_text_and_back(folder):
    project = load(folder)
    assert scripts_in(project)
    for source, script in scripts_in(project):
        assert_goes_there_and_back(project, script, Cast.around(project, source, script))


@pytest.mark.slow
@given(strategies.projects())
def test_the_scripts_of_randomly_edited_projects_go_to_text_and_back(project):
    for _, script in scripts_in(project):
        assert_goes_there_and_back(project, script)


class Strength(IntEnum):
    MILD = 1
    WILD = 2


class Gust(Record):
    when: OptionalCondition = None
    afterwards: Script = ()


@pytest.fixture
def plugin(monkeypatch):
    """Its titles and labels get in the way of those that are built in."""
    monkeypatch.setattr(tagged, "_MEMBERS", list(tagged._MEMBERS))

    class Odd(EventCommand):
        def run(self, context):
            return None

    class Storm(Odd):
        kind, title = "sky.storm", "Wait"
        at: OrderedPair = OrderedPair(0, 0)
        loot: FrozenMap[ItemRef, int] = FrozenMap()
        notes: Properties = FrozenMap()
        strength: Strength = Strength.MILD
        gusts: tuple[Gust, ...] = Field(default=(), title="At")
        calm: Script = ()
        stop: Script = ()

    class Linger(Odd):
        kind, title = "sky.linger", "Wait 1"
        way: Literal["none", "a_b", "a b", "A B"] | None = None
        words: Annotated[Dialogue, Field(title="Say: what?")] = ""

    class Shout(Say):
        kind, title = "sky.shout", "Shout, loudly"

    yield [tagged.register(each) for each in (Storm, Linger, Shout)]
    monkeypatch.undo()
    tagged._members_of.cache_clear()


@pytest.mark.slow
def test_a_plugins_commands_have_a_text_form_with_no_code_of_their_own(game, plugin):
    for seed in range(100):
        scripts = RandomScripts(game, random.Random(seed))
        script = (
            *(scripts.record(each, 1) for each in plugin),
            plugin[0](),
            EventCommand.kinds()["stop"](),
            Wait(),
        )
        assert_goes_there_and_back(game, script)


SCENE = """\
Elder (Elder calm): It's late. Will you help?
    - Yes
        Elder: Take this, "friend".
        /Change items Key, announce: yes
    - Pay /if Gold 50
        Old Man: Hm: no.
        | Really.
/If Item Key, at least: 2
    The door opens.
/Otherwise:
    // Not yet
    /Set switch Lever, to: off"""
ELDER = {"speaker": "Elder", "portrait": "face"}
SCENE_SCRIPT = (
    Choose(
        text="It's late. Will you help?",
        **ELDER,
        options=(
            Option(
                text="Yes",
                script=(Say(text='Take this, "friend".', **ELDER), ChangeItems(item="key", announce=True)),
            ),
            Option(
                text="Pay",
                condition=HasGold(at_least=50),
                script=(Say(text="Hm: no.\nReally.", speaker="Old Man"),),
            ),
        ),
    ),
    If(
        condition=HasItem(item="key", at_least=2),
        then=(Say(text="The door opens."),),
        otherwise=(Comment(note="Not yet"), SetSwitch(switch="lever", to="off")),
    ),
)


def test_a_scene_reads_and_is_written_as_a_writer_would(game):
    assert read(game, SCENE).script == SCENE_SCRIPT
    assert write(game, SCENE_SCRIPT) == SCENE


HABITS = [
    lambda text: text.replace("    ", "\t"),
    lambda text: text.replace("    ", "\u00a0 "),
    lambda text: text.replace("late. ", "late.\u00a0"),
    lambda text: text.replace("It's", "It\u2019s").replace('"friend"', "“friend”"),
    lambda text: text.replace("Elder:", "ELDER:").replace("Elder (", "ELDER (").replace("Old Man", "OLD MAN"),
    lambda text: text.replace("Elder: ", "Elder :\t"),
    lambda text: text.replace("Elder: ", "**Elder:** "),
    lambda text: text.replace("Elder: ", "Elder\t"),
    lambda text: text.replace("The door opens.", "“The door opens.”"),
    lambda text: text.replace("- ", "•\t"),
    lambda text: text.replace("- ", "o\t"),
    lambda text: text.replace("- Yes", "1. Yes").replace("- Pay", "2. Pay"),
    lambda text: text.replace("\n", "\n\n"),
    lambda text: text.replace("\n", " \r\n"),
    lambda text: "\ufeff" + text + "\n\n",
    lambda text: "\n".join("\t" + line for line in text.split("\n")),
]


def test_pasted_text_reads_as_clean_text_does(game):
    dice = random.Random(1)
    for habits in [*([habit] for habit in HABITS), *(dice.sample(HABITS, 5) for _ in range(100))]:
        text = SCENE
        for habit in habits:
            text = habit(text)
        assert read(game, tidied(text))[:2] == (SCENE_SCRIPT, []), text


@pytest.mark.parametrize(
    "text",
    [
        "ELDER:\n  Hello.\n\nBO:\n  Hi.",
        "        ELDER\n   Hello.\nBo: Hi.",
        "• Elder: Hello.\n• Bo: Hi.",
        "elder:Hello.\n     Bo\uff1aHi.",
    ],
)
def test_other_layouts_of_dialogue(game, text):
    script = read(game, tidied(text), Cast([CastMember("Elder", "face")])).script
    assert script == (Say(text="Hello.", **ELDER), Say(text="Hi.", speaker="Bo"))


@pytest.mark.parametrize(
    "prose",
    [
        *("Wait, don't go!", "If only…", "Stop!", "See https://a.b/c", "Thanks :)", "Oh no :( sorry"),
        *("[red]Warning: wolves[/]", "[Scene 2: The harbour]", "*whispers: come here*", "C:\\Games is it"),
        *("It is late. Warning: wolves", "Well… listen: no", "He paused — then: no", "'Look: a ship'"),
        *("«Regarde : un navire»", "— Bonjour : dit-il", "قال، ثم: مرحبا", "「見て\uff1a船だ」"),
        *("時刻は10\uff1a30だ。", "待って\uff01理由\uff1a危ない", "それで、彼は言った\uff1a行こう"),
    ],
)
def test_a_colon_within_prose_makes_no_speaker(game, prose):
    assert read(game, tidied(prose)).script == (Say(text=prose),)
    assert_goes_there_and_back(game, (Say(text=prose), Say(text="Hi", speaker=prose)))


@pytest.mark.parametrize(
    ("typed", "speaker"),
    [
        *((name, name) for name in ("Capt. Bo", "???", "Guard 2", "[Radio]", "[red]Bo[/]", "Old man")),
        *(("O'BRIEN", "O'Brien"), ("KING'S MAN", "King's Man"), ("LOUIS XIV", "Louis XIV"), ("VI", "Vi")),
    ],
)
def test_odd_names_are_speakers(game, typed, speaker):
    assert read(game, f"{typed}: (sighs) 10 gold").script == (Say(text="(sighs) 10 gold", speaker=speaker),)


def test_the_direction_marks_of_right_to_left_text_hide_no_choice_or_speaker(game):
    text = "\u200fזקן\u200f: שלום?\n\u200f    - כן\n    \u200f- לא"
    options = Option(text="כן"), Option(text="לא")
    script = read(game, tidied(text), Cast([CastMember("זקן", "face")])).script
    assert script == (Choose(text="שלום?", speaker="זקן", portrait="face", options=options),)
    assert_goes_there_and_back(game, (Say(text="\u200fa\n\u200fb", speaker="\u200fc"), Say(text="\u200f")))


def test_the_paragraph_under_a_name_is_one_line_of_dialogue(game):
    script = read(game, "BO:\n  It is\n  late.\nHe goes.\n\nBO\nBye.\n\nSilence.").script
    said = [(each.speaker, each.text) for each in script]
    assert said == [("Bo", "It is late."), ("", "He goes."), ("Bo", "Bye."), ("", "Silence.")]


def test_a_trip_through_a_word_processor_changes_no_line(game):
    script = (
        Say(text="L\u2019eau\u00a0! It's “wet”.", speaker="HAL"),
        Say(text="“Keep out”"),
        Say(text="It's"),
    )
    cast = Cast.around(game, "", script)
    text = write(game, script, cast)
    back = text.replace("'", "\u2019").replace("\u00a0", " ").replace("\n", "\r\n")
    assert read(game, tidied(back, text), cast).script == script


def test_any_part_that_is_cut_and_pasted_back_leaves_the_text_as_it_was():
    dice = random.Random(2)
    for _ in range(500):
        start, end = sorted(dice.sample(range(len(SCENE) + 1), 2))
        before, after = SCENE[:start].rpartition("\n")[2], SCENE[end:].partition("\n")[0]
        cut = CopiedText(SCENE[start:end], before)
        assert to_insert(cut, SCENE[:start] + SCENE[end:], before, after) == cut.text


@pytest.mark.parametrize(
    ("copied", "before", "after", "result"),
    [
        (CopiedText("\tA: a\r\n\t\t- b", None), "  ", "", "  A: a\n      - b"),
        (CopiedText("A: a\nB: b\n", None), "", "    C: c", "    A: a\n    B: b\n    C: c"),
        (CopiedText("A: a\nB: b\n", None), "    ", "C: c", "    A: a\n    B: b\n    C: c"),
        (CopiedText("A: a\nB: b", None), "  C: c", "", "  C: c\n  A: a\n  B: b"),
        (CopiedText("A: a\nB: b", None), "- Yes", "", "- Yes\n    A: a\n    B: b"),
        (CopiedText("  A: a\n    - b", ""), "    ", "", "    A: a\n      - b"),
        (CopiedText(" it\u2019s ", None), "A: So", "late", "A: So it's late"),
    ],
)
def test_pasted_lines_take_up_the_indentation_of_their_place(copied, before, after, result):
    assert before + to_insert(copied, "", before, after) + after == result


@pytest.mark.slow
def test_a_recorded_playtest_passes_with_every_script_retyped(sample):
    def retyped(record):
        if not isinstance(record, Page | EntityPage | SpecialEvent) or not record.script:
            return record
        return record.evolve(script=read(sample, f"// Read again\n{write(sample, record.script)}").script)

    project = sample.put(*rebuilt((*sample.maps.values(), *sample.events.values()), retyped))
    (recording,) = project.playtests.values()
    opening = recording.evolve(steps=recording.steps[:40], ending=None, expects=())
    assert project != sample and any(step.kind == "pick" for step in opening.steps)
    assert replay(project, opening).report == ()


def test_a_speaker_keeps_a_portrait_until_another_is_named(game):
    text = "Elder: a\nElder (sad): b\nBo: c\nElder: d\nElder (none): e\nElder: f"
    script = read(game, text, Cast([CastMember("Elder", "face")])).script
    assert [each.portrait for each in script] == ["face", "sad", None, "sad", None, None]


def test_a_text_names_things_and_follows_a_rename(game):
    script = read(game, "Take the {item: key}.").script
    assert script == (Say(text="Take the {item:key}."),)
    assert write(game.put(Item(id="key", name="Rod")), script) == "Take the {item: Rod}."


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("/set switch: lever, off", SetSwitch(switch="lever", to="off")),
        ("/Tint Dusk", Tint(colour="#e89c78")),
        ("/WAIT 1.5 s", Wait(seconds=1.5)),
        ("/If Not Item “Key”", If(condition=Not(condition=HasItem(item="key")))),
        (
            "/If All of [Switch Lever, Gold 5]",
            If(condition=AllOf(conditions=(SwitchIs(switch="lever"), HasGold(at_least=5)))),
        ),
        ("/Battle\n/If fled\n  /Wait", Fight(fled=(Wait(),))),
        ("Meet me at 10:30.", Say(text="Meet me at 10:30.")),
        ("Go?\n- Yes\n- No", Choose(text="Go?")),
    ],
)
def test_ways_to_type_a_command(game, text, script):
    assert read(game, text).script == (script,)


@pytest.mark.parametrize(
    ("text", "line", "marked", "saying"),
    [
        ("Hi.\n/Wiat 2", 1, "Wiat 2", "Did you mean “Wait”"),
        ("/Set switch Levre", 0, "Levre", "Did you mean “Lever”"),
        ("/Set switch Lever, to: maybe", 0, "maybe", "on, off, opposite"),
        ("/Set switch Lever, too: on", 0, "too", "switch, to"),
        ("/Set switch Door #lever", 0, "Door #lever", "is not “Door”"),
        ("/Wait 900", 0, "900", "600"),
        ("/Wait nan", 0, "nan", "For"),
        ("/Wait 1,5", 0, "5", "too many"),
        ('/Say "Hi', 0, '"Hi', "never closed"),
        ("Elder (angrily): No!", 0, "angrily", "no portrait"),
        ("Elder: A\n| {item: Rod}", 1, "{item: Rod}", "no item"),
        ("Elder: Hi /Wait 2", 0, "/Wait 2", "line of its own"),
        ("/If Gold 1\nHi.\n/Otherwise", 2, "/Otherwise", "line up"),
        ("/Wait\n- Yes", 1, "- Yes", "needs a question"),
        ("Go?\n• Yes\nGood.", 1, "• Yes", "Indent"),
        ("Go?\n  - Bo: Yes\n  - No", 1, "- Bo: Yes", "If this is a choice"),
        ("Il entra.\n\u2013 Bonjour.\n\u2013 Salut.", 1, "\u2013 Bonjour.", "Indent"),
        ("You need:\n  - a rope\n  - a lamp", 0, "You need:", "add the question"),
        ("GUARD\nHalt!", 0, "GUARD", "add a colon"),
        ("Bo:\n(angrily)\nOut!", 1, "(angrily)", "a direction"),
        ("| more", 0, "| more", "goes on with"),
    ],
)
def test_a_mistake_is_located(game, text, line, marked, saying):
    (problem,) = read(game, text).problems
    assert (problem.line, text.split("\n")[line][problem.start : problem.end]) == (line, marked)
    assert saying in problem.message


def test_a_game_says_where_it_met_unfinished_text_and_an_export_leaves_that_out(game):
    script = read(game, "/Set switch Lever\n/Wiat\n/Set switch Lever, to: off").script
    played = Game(kingdom("@.", "..", actors=(npc((0, 1), script=script),))).act()
    (fault,) = played.state.faults
    assert "has a mistake" in str(fault) and Transaction(played.project, played.state).switch("lever")
    assert without_notes(script, for_plugins=False)[1] == Unfinished()


def test_only_the_lines_with_a_mistake_are_unfinished(game):
    script = read(game, "Hi.\n/If Gold 1\n  /If Swich\n    Yes.\n  /Otherwise\n    No.\n  Bye.").script
    unfinished = Unfinished(text="/If Swich\n  Yes.\n/Otherwise\n  No.")
    assert script == (Say(text="Hi."), If(condition=HasGold(at_least=1), then=(unfinished, Say(text="Bye."))))


@pytest.mark.slow
def test_spoilt_text_loses_no_mistake_and_raises_nothing(game):
    for seed in range(400):
        dice = random.Random(seed)
        text = dice.choice([SCENE, write(game, RandomScripts(game, dice).script())])
        for _ in range(3):
            at = dice.randrange(len(text) + 1)
            text = (
                text[:at]
                + text_from(dice).replace("\r", "").replace("\u2028", "")
                + text[at + dice.randrange(4) :]
            )
        reading = read(game, text)
        assert SCRIPT.validate_json(SCRIPT.dump_json(reading.script)) == reading.script
        kept = "\n".join(each.text for each in within(reading.script) if isinstance(each, Unfinished))
        assert bool(kept) == bool(reading.problems)
        for problem in reading.problems:
            assert text.split("\n")[problem.line].replace("\ufeff", "").strip() in kept.replace("\ufeff", "")
        again = write(game, reading.script)
        assert all(line.strip() in again for line in kept.split("\n"))
        # A line that was only indented wrongly may fall into place when all is indented anew.
        if not any("a question" in each.message or "line up" in each.message for each in reading.problems):
            assert read(game, again).script == reading.script, text
        *above, typed = text[: dice.randrange(len(text) + 1)].split("\n")
        assert all(each.start <= len(typed) for each in completions(above, typed, RecordNames(game), Cast()))


@pytest.mark.parametrize(
    "text",
    [
        "".join(" " * depth + "/Loop\n" for depth in range(200)),
        "".join(" " * depth + "- a\n" for depth in range(200)),
        "/If " + "Not " * 2000 + "Gold",
        "/If " + "All of [" * 2000,
        "/gone.x " + '{"a":' * 5000,
    ],
    ids=range(5),
)
def test_too_deep_a_text_is_refused_and_kept(game, text):
    reading = read(game, text)
    assert reading.problems
    assert write(game, reading.script).split() == text.split()
    assert any(isinstance(each, Unfinished) for each in every_command(reading.script))


@pytest.mark.parametrize(
    ("text", "completed"),
    [
        ("/set sw", "/Set switch "),
        ("/teleport", "/Transfer "),
        ("/Set switch le", "/Set switch Lever"),
        ("/Set switch Lever, ", "/Set switch Lever, to: "),
        ("/Set switch Lever, to: op", "/Set switch Lever, to: opposite"),
        ("/If It", "/If Item "),
        ("/If Item Key, at", "/If Item Key, at least: "),
        ("/If Gold 1\n  Hi.\n/ot", "/Otherwise:"),
        ("/Battle\n/If won:\n  Hi.\n  /if fl", "  /If fled:"),
        ("Old Man: Hi.\nol", "Old Man: "),
        ("Bo (sa", "Bo (Elder sad): "),
        ("Bo: A {ke", "Bo: A {item: Key}"),
        ("Go?\n  - Yes /if Go", "  - Yes /if Gold "),
    ],
)
def test_completion(game, text, completed):
    *above, typed = text.split("\n")
    best = completions(above, typed, RecordNames(game), Cast())[0]
    assert typed[: best.start] + best.text == completed
