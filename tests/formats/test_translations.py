import random
from dataclasses import replace

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.analysis.checks import errors_in
from editor.analysis.rewording import reworded
from editor.analysis.texts import TranslationStatus, player_texts, standings
from editor.cli.main import main
from editor.formats.gettext.languages import language_for
from editor.formats.gettext.placeholders import Placeholders
from editor.formats.gettext.read import read_catalogue
from editor.formats.gettext.take import take_catalogue
from editor.formats.gettext.write import po_file
from engine import FileError, Transaction, load
from engine.commands.dialogue import AskName, AskNumber, Choose, Option, Say
from engine.commands.endings import Ending
from engine.commands.flow import Call
from engine.commands.party import ChangeItems
from engine.commands.scenes import Fight, Inn, Shop
from engine.model.enemies import Drop, Enemy
from engine.model.items import Item
from engine.model.languages import Language, Translation
from engine.model.project import Variable
from engine.model.scripts import SpecialEvent
from engine.model.troops import Squad, Troop
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.state.screens import Menu
from engine.state.voice import Voice
from engine.storage.folder import save_folder
from tests.worlds import E, Game, event, npc, world

GREETING = "Take this [red]{item:potion-3k9x2a}[/], {leader}."
POTION = Item(id="potion-3k9x2a", name="Potion", description="Heals a little.")


def village(greeting=GREETING, *more):
    script = (Say(text=greeting, speaker="Elder"), Say(text="Mind the wolves."), *more)
    return world("@.", actors=(npc((1, 0), script=script),)).put(POTION)


@pytest.fixture
def translate(tmp_path):
    """Exports, lets a translator at each entry, and imports."""

    def round_trip(project, translator, into=None, language=None):
        catalogue = polib.pofile(po_file(project, language).decode())
        for entry in catalogue:
            entry.msgstr, entry.flags = translator(entry.msgid) or "", []
        catalogue.save(str(tmp_path / "fr.po"))
        read, project = read_catalogue(tmp_path / "fr.po"), into or project
        taken = take_catalogue(project, read, language_for(project, read))
        return project.put(taken.language), taken

    return round_trip


def pseudo(text):
    return f"«{text}»"


def entry_for(project, language, start):
    return next(e for e in polib.pofile(po_file(project, language).decode()) if e.msgid.startswith(start))


def test_all_that_the_game_looks_up_is_exported_under_the_context_it_uses(translate, monkeypatch):
    script = (
        Choose(text="Well?", speaker="Elder", options=(Option(text="Go", script=(Call(event="tale"),)),)),
        AskNumber(text="How many?", variable="count"),
        AskName(text="Who are you?", who="ada"),
        ChangeItems(item=POTION.id),
        Fight(troop="pack"),
        Inn(price=0, speaker="Host"),
        Shop(goods=(POTION.id,)),
    )
    project = world(
        "@..",
        actors=(
            npc(
                (2, 0),
                script=(Say(text=GREETING), Ending(name="Dawn", text="All is well.")),
            ),
        ),
        events=(event((1, 0), "enter", *script),),
    ).put(
        POTION,
        Variable(id="count", name="Count"),
        SpecialEvent(id="tale", name="Tale", script=(Say(text="Pull the {switch:lever} on {map:here}."),)),
        Enemy(id="wolf", name="Wolf", maximum_hp=1, drops=(Drop(item=POTION.id, chance=100),)),
        Troop(id="pack", name="Pack", enemies=(Squad(enemy="wolf"),)),
    )
    project, taken = translate(project, pseudo)
    assert taken.summary() == f"{len(player_texts(project))} translated, 0 stale, 0 untranslated, 0 unknown"
    looked_up, translated = set(), Language.translate
    monkeypatch.setattr(
        Language, "translate", lambda language, *key: looked_up.add(key[:2]) or translated(language, *key)
    )
    game = Game(project)
    game.state = replace(game.state, language=taken.language.id)
    assert listing_of(Screen(Transaction(project, game.state), 0, Menu("title")))[0].heading == "«Test»"
    game.walk(E)
    for _ in range(200):
        if game.wait(30).seat.menus and game.seat.menus[0].name == "shop":
            break
        game.act()
    game.choose("«Buy»")
    assert game.menu == ["(«Potion»)"]
    game.cancel().cancel().wait(5).act()
    assert game.read() == ["«Take this «Potion», «Ada».»"]
    assert (game.seat.menus[0].words[:2], game.faults) == (("«Dawn»", "«All is well.»"), [])
    # The inn passes on terms that are translated already.
    looked_up = {key for key in looked_up if key[1] and not key[1].startswith("«")}
    assert looked_up <= {(line.context, line.source) for line in taken.language.lines}
    assert {context for context, _ in looked_up} >= {
        "event",
        "npc",
        "tale",
        "lever",
        "here",
        "wolf",
        "settings",
    }


def test_a_translator_is_told_where_a_line_is_who_says_it_and_what_to_keep():
    entry = entry_for(village(), None, "Take")
    assert (entry.msgctxt, entry.msgid) == ("npc", "Take this [red]{item:potion}[/], {leader}.")
    assert entry.comment.splitlines() == [
        "here › npc › Say: text",
        "Said by Elder.",
        "Keep {item:potion}: it becomes the name of the item “Potion”.",
        "Keep {leader}: it becomes the name of the party's leader.",
        "Keep [red] and [/]: they colour the words between them.",
    ]


def test_renames_and_new_lines_while_the_file_is_out_lose_nothing(translate):
    later = village(GREETING, Say(text="Farewell.")).put(
        POTION.evolve(name="Tonic"), Item(id="potion-aaaaaa", name="")
    )
    _, taken = translate(village(), pseudo, into=later)
    assert taken.language.translate("npc", GREETING) == pseudo(GREETING)
    assert (
        taken.counts[TranslationStatus.UNTRANSLATED],
        taken.counts[TranslationStatus.STALE],
        taken.unknown,
    ) == (1, 1, 0)


def test_a_reworded_line_is_stale_until_it_is_translated_again(translate):
    language = translate(village("Good day to you."), pseudo)[1].language
    project = village("Good evening to you.", Say(text="1234")).put(language)
    entry = entry_for(project, language, "Good")
    assert (entry.fuzzy, entry.previous_msgid, entry.msgstr) == (
        True,
        "Good day to you.",
        "«Good day to you.»",
    )
    assert [
        (line.text.source, line.standing)
        for line in standings(player_texts(project), language)
        if line.standing != "translated"
    ] == [
        ("Good evening to you.", TranslationStatus.STALE),
        ("1234", TranslationStatus.UNTRANSLATED),
    ]
    project, taken = translate(project, {"Good evening to you.": "Bonsoir."}.get, language=language)
    assert (len(project.languages), taken.counts[TranslationStatus.STALE]) == (1, 0)
    assert [line.text for line in taken.language.lines if line.context == "npc"] == [
        "«Elder»",
        "«Mind the wolves.»",
        "Bonsoir.",
    ]


def test_lines_that_the_game_has_lost_are_unknown_on_import_and_obsolete_on_export(translate):
    empty = world("@.").put(POTION)
    _, taken = translate(village(), pseudo, into=empty)
    assert (taken.unknown, "“Elder”: the game has no such text" in "".join(taken.report.lines())) == (3, True)
    language = translate(village(), pseudo)[1].language
    assert entry_for(empty, language, "Take").obsolete


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        (
            "Prends [red]{objet:potion}[/], {leader}.",
            "lacks {item:potion} and should not have {objet:potion}",
        ),
        ("Prends [rouge]{item:potion}[/], {leader}.", "lacks [red]"),
    ],
)
def test_a_translation_that_breaks_a_mark_is_kept_from_players(translate, translation, fault):
    project, taken = translate(village(), lambda text: text.startswith("Take") and translation)
    assert (taken.language.translate("npc", GREETING), fault in taken.report.lines()[1]) == (GREETING, True)
    entry = entry_for(project, taken.language, "Take")
    assert (entry.fuzzy, entry.msgstr) == (True, translation)


@pytest.mark.slow
@given(st.text('"\\\n\r\t\0\x04\u2028 #%an語', min_size=1, max_size=10))
def test_any_text_can_be_written_and_read(text):
    project = world("@.", actors=(npc((1, 0), script=(Say(text=text, speaker=text),)).evolve(name=text),))
    written = polib.pofile(po_file(project.with_settings(name=text), Language(id="x", name=text)).decode())
    assert [e.msgid for e in written if e.msgctxt == "npc"] == list(
        filter(None, [Placeholders(project).shown(text)])
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'msgid "Yes"\nmsgstr "Oui\n', "line 2: its text does not stand between two quotation marks"),
        (b'msgid "Yes"\nmsgstr "O"u"i"\n', "line 2: .*unescaped double quote"),
        (b'msgid "Yes"\nmsgstr "Oui\\"\n', "line 2: its text does not stand between"),
        (b"Name,Price\n", "line 1: this is not how a PO file is written"),
        (b'msgid "Yes"\nmsgstr "\xe9"\n', "line 2: .*save the file as UTF-8"),
        (b"\xde\x12\x04\x95\0\0", "a compiled .mo file"),
        (b'msgid "Yes"\nmsgstr ""\n', "no line in it is translated"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "fr.po").write_bytes(content)
    with pytest.raises(FileError, match=message):
        read_catalogue(tmp_path / "fr.po")


def test_the_command_makes_a_language_once_and_another_from_a_copy(tmp_path, capsys):
    save_folder(village(), game := tmp_path / "game")
    (file := tmp_path / "fr.po").write_bytes(b'\xef\xbb\xbfmsgid "Elder"\r\nmsgstr "Doyen"\r\n')
    assert [main(["import", str(file), "--into", str(game)]) for _ in range(2)] == [0, 0]
    assert "1 translated, 0 stale" in capsys.readouterr().out
    (french,) = load(game).languages.values()
    assert (french.code, french.translate("npc", "Elder")) == ("fr", "Doyen")
    file.write_bytes(po_file(load(game), french).replace(b'"Language: fr', b'"Language: de'))
    assert main(["import", str(file), "--into", str(game)]) == 0
    assert sorted(language.code for language in load(game).languages.values()) == ["de", "fr"]


BATS = village("Bat").put(Enemy(id="animal", name="Bat"), Item(id="club", name="Bat", role="weapon"))


def entry(context, msgid, msgstr, fuzzy=False):
    return (
        "#, fuzzy\n" * fuzzy
        + f'msgctxt "{context}"\n' * bool(context)
        + f'msgid "{msgid}"\nmsgstr "{msgstr}"\n\n'
    )


def header(code, charset="UTF-8"):
    return f'msgid ""\nmsgstr "Language: {code}\\nContent-Type: text/plain; charset={charset}\\n"\n\n'


@pytest.fixture
def take(tmp_path):
    def taking(project, *entries, name="fr.po", encoding="utf-8"):
        (tmp_path / name).write_bytes("".join(entries).encode(encoding))
        read = read_catalogue(tmp_path / name)
        taken = take_catalogue(project, read, language_for(project, read))
        return project.put(taken.language), taken

    return taking


def names_of_the_bats(project):
    voice = Voice(Transaction(project, replace(Game(project).state, language="fr")), 0)
    return voice.name(project.enemies["animal"]), voice.name(project.items["club"])


@pytest.mark.parametrize(
    ("weapon", "seen", "standing"),
    [
        (entry("club", "Bat", "Batte"), "Batte", "translated"),
        (entry("club", "Bat", "Batte", fuzzy=True), "Bat", "stale"),
        (entry("club", "Bat", "Batte {x}"), "Bat", "stale"),
        (entry("club", "Bat", ""), "Bat", "untranslated"),
        (entry("deleted", "Bat", "Batte"), "Bat", "stale"),
        ("", "Bat", "untranslated"),
    ],
)
def test_a_name_never_gets_the_translation_of_a_namesake(take, weapon, seen, standing):
    project, taken = take(BATS, entry("animal", "Bat", "Chauve-souris"), weapon)
    assert names_of_the_bats(project) == ("Chauve-souris", seen)
    (line,) = (
        line for line in standings(player_texts(project), taken.language) if line.text.context == "club"
    )
    assert (line.standing, "Chauve" in line.translation) == (standing, False)


def test_a_line_takes_that_of_the_same_words_only_if_it_has_none_and_all_agree(take):
    project, taken = take(BATS, entry("animal", "Bat", "Chauve-souris"))
    assert taken.language.translate("npc", "Bat") == "Chauve-souris"
    assert "Check that it fits here" in po_file(project, taken.language).decode()
    for more in (entry("club", "Bat", "Batte"), entry("npc", "Bat", "Frappe", fuzzy=True)):
        assert take(project, more)[1].language.translate("npc", "Bat") == "Bat"


def test_lines_that_differ_about_one_text_are_left_out_and_counted(take):
    for context in ("", "club"):
        project, taken = take(BATS, entry(context, "Bat", "Chauve-souris"), entry(context, "Bat", "Batte"))
        assert (names_of_the_bats(project), taken.unknown) == (("Bat", "Bat"), 2)


@pytest.mark.parametrize(
    "later",
    [
        entry("club", "Bat", "Chat", fuzzy=True),
        entry("club", "Bat", "Chat {gold}"),
        entry("", "Bat", "Chat", fuzzy=True),
        entry("deleted", "Bat", "Chat"),
    ],
)
def test_a_guess_replaces_no_confirmed_line(take, later):
    project, _ = take(BATS, entry("animal", "Bat", "Chauve-souris"), entry("club", "Bat", "Batte"))
    assert names_of_the_bats(take(project, later)[0]) == ("Chauve-souris", "Batte")
    project, taken = take(project, entry("club", "Bat", "Gourdin"))
    assert (names_of_the_bats(project)[1], "replaces with others: 1" in taken.report.lines()[1]) == (
        "Gourdin",
        True,
    )


def test_plural_entries_are_counted_and_named(take):
    _, taken = take(
        village(), 'msgid "Elder"\nmsgid_plural "Elders"\nmsgstr[0] "Doyen"\nmsgstr[1] "Doyens"\n'
    )
    assert (taken.unknown, "“Elder”: it has plural forms" in taken.report.lines()[1]) == (1, True)


@pytest.mark.parametrize(
    ("charset", "encoding"),
    [("ISO-8859-2", "iso8859-2"), ("ISO-8859-1", "utf-8"), ("CHARSET", "utf-8-sig"), ("UTF-8", "utf-16")],
)
def test_a_file_is_read_as_unicode_if_it_is_that_and_else_as_its_header_says(take, charset, encoding):
    _, taken = take(BATS, header("pl", charset), entry("club", "Bat", "Pałka"), encoding=encoding)
    assert (taken.language.code, taken.language.translate("club", "Bat")) == ("pl", "Pałka")


@pytest.mark.slow
def test_each_of_many_reworded_lines_finds_its_own_old_wording():
    dice = random.Random(1)
    words = [
        "the",
        "a",
        "king",
        "wolf",
        "road",
        "north",
        "gate",
        "is",
        "was",
        "must",
        "never",
        "bring",
        "find",
        "old",
        "dark",
        "you",
        "we",
        "key",
        "to",
        "of",
    ]
    old = [dice.choices(words, k=dice.randint(8, 20)) for _ in range(400)]
    new = [[*line[:place], "indeed", *line[place + 1 :]] for line in old for place in [dice.randrange(8)]]
    expected = {" ".join(after): " ".join(before) for after, before in zip(new, old, strict=True)}
    unrelated = "Something else entirely!"
    assert reworded([*sorted(expected), unrelated], [*expected.values(), "Quite forgotten."]) == expected


def test_two_branches_that_import_one_language_add_the_same_file(take):
    ours = take(BATS, header("pt_BR"), entry("club", "Bat", "Taco"), name="ours.po")[1].language
    theirs = take(BATS, entry("animal", "Bat", "Morcego"), name="pt-br.po")[1].language
    assert (
        ours.evolve(lines=()) == theirs.evolve(lines=()) == Language(id="pt-br", name="pt_BR", code="pt_BR")
    )


@pytest.mark.parametrize("code", ["fr", "FR", "fr_FR", "fr-fr", "fr_FR.UTF-8"])
def test_any_spelling_of_a_code_finds_the_language_that_has_it(take, code):
    project = BATS.put(Language(id="francais-3k9x2a", name="Français", code="fr"))
    assert len(take(project, header(code), entry("club", "Bat", "Batte"))[0].languages) == 1
    assert len(take(project, header("fr_CA"), entry("club", "Bat", "Bâton"))[0].languages) == 2


def test_a_new_language_does_not_replace_one_whose_code_was_changed(take):
    german = Language(
        id="fr", name="Deutsch", code="de", lines=(Translation(context="a", source="b", text="c"),)
    )
    project, taken = take(BATS.put(german), entry("club", "Bat", "Batte"))
    assert (project.languages["fr"], taken.language.id) == (german, "fr-2")


def test_a_renamed_copy_of_a_languages_file_does_not_overwrite_it(take):
    project, _ = take(BATS, entry("club", "Bat", "Batte"))
    with pytest.raises(FileError, match="it is named “de”, but its header says"):
        take(project, header("fr"), entry("club", "Bat", "Schläger"), name="de.po")


@pytest.mark.parametrize("name", ["my-game.po", "ui.po", "en-FR.po", "en_fr.po"])
def test_a_file_whose_name_is_no_other_languages_goes_by_its_header(take, name):
    project, _ = take(BATS, entry("club", "Bat", "Batte"))
    project, _ = take(project, header("fr"), entry("club", "Bat", "Gourdin"), name=name)
    assert names_of_the_bats(project)[1] == "Gourdin"


@pytest.mark.parametrize(("name", "code"), [("French", "fr_FR"), ("français", "")])
def test_two_languages_that_are_one_are_an_error(take, name, code):
    project = BATS.put(Language(id="a", name="Français", code="fr"), Language(id="b", name=name, code=code))
    assert [problem.code for problem in errors_in(project)] == ["duplicate-language"]
    if code:
        with pytest.raises(FileError, match="it fits both Français and French"):
            take(project, entry("club", "Bat", "Batte"))


KEYS = st.tuples(st.sampled_from("abc"), st.sampled_from(["Bat", "Yes"]))


@given(st.dictionaries(KEYS, st.tuples(st.sampled_from(["Un", "Deux"]), st.booleans())), st.sets(KEYS))
def test_a_language_cut_to_some_texts_shows_them_as_before(lines, texts):
    made = (
        Translation(context=c, source=s, text=text, fuzzy=fuzzy) for (c, s), (text, fuzzy) in lines.items()
    )
    language = Language(id="fr", name="fr", lines=tuple(made))
    cut = language.cut_to(texts)
    shown = {(key, is_name): language.translate(*key, is_name) for key in texts for is_name in (False, True)}
    assert {(key, is_name): cut.translate(*key, is_name) for key, is_name in shown} == shown
    assert {line.text for line in cut.lines} <= set(shown.values())
