import itertools
import random
import secrets

import pytest

from editor.analysis.finding.hits import HitRole
from editor.analysis.finding.text_search import search_texts
from editor.analysis.finding.usage import find_uses, left_dangling, stand_ins
from editor.document.edits.cell_replacing import TileReplacement, count_in, replace_in
from editor.document.edits.copies import duplicate_map
from editor.document.edits.record_edits import duplicate_of
from editor.document.edits.script_edits import ScriptLine, command_at
from editor.document.edits.subjects import InTable, OnMap, Tiles
from editor.document.edits.substitution import Substitution
from editor.shipped_projects import sample_folders
from engine import load
from engine.commands.conditions import HasItem, SwitchIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.entities import Face
from engine.commands.flow import Call, Comment
from engine.commands.members import ChangeHp
from engine.commands.party import ChangeItems
from engine.commands.scenes import Shop
from engine.commands.switches import SetSwitch
from engine.commands.world import ChangeTile
from engine.model import alterations
from engine.model.actors import Stock
from engine.model.fields import Kind
from engine.model.frozen import rebuilt, within
from engine.model.ids import Named
from engine.model.items import Effect, Item
from engine.model.languages import Language, Translation
from engine.model.openings import StartingState, Tally
from engine.model.project import TABLES, Switch, Variable
from engine.model.recordings import Recording, SetOff
from engine.model.references import uses
from engine.model.scripts import CellEvent, Page, SpecialEvent
from engine.model.tiles import TileChoice
from engine.model.troops import Squad, Troop
from engine.rules.events.addresses import scripts_of
from engine.session.replay.replayer import replay
from engine.state.entities import entity_id
from engine.state.threads import Address, own_switch
from tests.kingdom import kingdom, with_party
from tests.worlds import as_text, event, npc, place


def scripted(*script, **fields):
    return kingdom("@..", events=(event((1, 0), "action", *script),), **fields)


def script_of(project):
    return project.maps["here"].events[0].pages[0].script


def roles(project, kind, key):
    return [(hit.role, hit.place.words) for hit in find_uses(project, InTable(kind, key))]


def replaced(project, kind, old, new):
    return Substitution(project, kind, old, new).result()


def failures(project):
    assert project.playtests
    return [line for recording in project.playtests.values() for line in replay(project, recording).report]


def test_a_use_has_the_address_of_its_very_command_even_if_that_was_pasted_twice():
    flip = SetSwitch(switch="lever")
    pages = (
        Page(script=(flip,)),
        Page(
            condition=SwitchIs(switch="lever"),
            script=(Say(), Choose(options=(Option(), Option(script=(flip, Say(), flip))))),
        ),
    )
    project = kingdom("@..", events=(CellEvent(id="gate", name="Gate", position=(1, 0), pages=pages),))
    assert [(h.role, h.page, h.command) for h in find_uses(project, InTable(Kind.SWITCH, "lever"))] == [
        (HitRole.WRITES, 0, Address("gate", 0, (), 0)),
        (HitRole.WRITES, 1, Address("gate", 1, ((1, "1"),), 0)),
        (HitRole.WRITES, 1, Address("gate", 1, ((1, "1"),), 2)),
        (HitRole.READS, 1, None),
    ]


def test_texts_and_formulas_read_and_whatever_gives_or_alters_writes():
    project = scripted(
        Say(text="{variable:count} for {character:ada}"),
        ChangeHp(who="ada"),
        Face(who="bob", way="towards", other="cy"),
        actors=(npc((2, 0), name="bob"), npc((1, 0), name="cy")),
    ).put(Item(id="bomb", name="Bomb", effect=Effect(formula="{variable:count} * 2")))
    assert roles(project, Kind.VARIABLE, "count") == [
        (HitRole.READS, "Bomb"),
        (HitRole.READS, "here › event"),
    ]
    assert roles(project, Kind.CHARACTER, "ada") == [
        (HitRole.WRITES, "here › event"),
        (HitRole.WRITES, "The party"),
        (HitRole.READS, "here › event"),
    ]
    assert [roles(project, Kind.ENTITY, key)[0][0] for key in ("bob", "cy")] == [
        HitRole.WRITES,
        HitRole.READS,
    ]
    assert roles(project, Kind.ITEM, "potion") == [(HitRole.WRITES, "Slime")]
    assert [words for _, words in roles(project, Kind.ASSET, "assets/ding.wav")] == ["Ding", "Tune"]


@pytest.mark.slow
def test_every_reference_of_the_sample_is_listed_and_every_address_holds_it(sample):
    addressed = 0
    for kind, key in {(use.kind, use.target) for use in uses(sample)}:
        hits = find_uses(sample, InTable(kind, key))
        assert hits and all(hit.what and hit.place.subject.read(sample) for hit in hits), key
        for at in (hit.command for hit in hits if hit.command and kind is not Kind.MAP):
            command = command_at(scripts_of(sample, at.source)[at.page], ScriptLine(at.path, at.number))
            assert key in {use.target for use in uses(command)}
            addressed += 1
    assert addressed > 30


def test_the_tiles_that_name_an_event_are_one_line():
    project = kingdom("@..").put(SpecialEvent(id="burn", name="Burn"))
    tileset = project.tilesets["tiles"]
    project = project.put(tileset.evolve(tiles=[tile.evolve(specials=("burn",)) for tile in tileset.tiles]))
    (hit,) = find_uses(project, InTable(Kind.EVENT, "burn"))
    assert hit.what.startswith(f"{len(tileset.tiles)} tiles")
    assert len(hit.place.subject.places) == len(tileset.tiles) > 1


def test_a_tile_is_found_and_replaced_on_layers_and_in_commands():
    put = ChangeTile(tile=alterations.TileChoice(tileset="tiles", place=place("~")))
    project = kingdom("@.~", "~.~", events=(event((1, 0), "action", put),))
    project = project.put(SpecialEvent(id="flood", name="Flood", script=(put,)))
    hits = find_uses(project, Tiles("tiles", (place("~"),)))
    assert [hit.role for hit in hits] == [HitRole.READS, HitRole.READS, HitRole.PAINTED]
    assert (hits[2].what, hits[2].place.cell) == ("3 cells", (2, 0))
    swap = TileReplacement(*(TileChoice(tileset="tiles", place=place(symbol)) for symbol in "~."))
    holders = [project.maps["here"], project.events["flood"]]
    assert [count for _, count in count_in(holders, swap)] == [4, 1]
    assert not find_uses(replace_in(project, holders, swap), Tiles("tiles", (place("~"),)))


def test_a_cell_event_is_used_by_the_tests_that_name_it():
    project = scripted(Say())
    key = project.maps["here"].events[0].id
    project = project.put(
        Recording(id="run", name="Run", steps=(SetOff(map="here", cell=(1, 0), cell_event=key),)),
        StartingState(id="late", name="Late", own_switches=(own_switch(entity_id("here", key), "A"),)),
    )
    assert [hit.place.words for hit in left_dangling(project, [OnMap("here", key)])] == ["Late", "Run"]


def test_a_search_finds_texts_names_in_them_comments_and_commands_and_follows_a_rename():
    project = scripted(
        Say(text="Un [red]café[/] for {character:ada}"), Comment(note="todo"), ChangeItems(item="key")
    )

    def found(query):
        return [(hit.role, hit.command.number) for hit in search_texts(project, query) if hit.command]

    assert found("ADA cafe") == [(HitRole.TEXT, 0)]
    assert found("todo") == [(HitRole.TEXT, 1)]
    assert found("key") == [(HitRole.COMMAND, 2)]
    assert found("red") == found(" ") == []
    project = project.put(project.items["key"].evolve(name="Pass"))
    assert (found("key"), found("pass")) == ([], [(HitRole.COMMAND, 2)])


def test_replacing_leaves_no_doubles_in_lists_but_keeps_repeated_commands():
    give = ChangeItems(item="key")
    project = scripted(Shop(goods=("key", "sword", "potion")), give, ChangeItems(item="potion"))
    project = with_party(project, items=(Stock(item="potion", count=2), Stock(item="key", count=3)))
    project = project.put(Recording(id="r", name="R", expects=(HasItem(item="key"), HasItem(item="potion"))))
    after = replaced(project, Kind.ITEM, "key", "potion")
    assert script_of(after) == (Shop(goods=("potion", "sword")), *[ChangeItems(item="potion")] * 2)
    assert after.settings.party.items == (Stock(item="potion", count=5),)
    assert after.playtests["r"].expects == (HasItem(item="potion"),)
    assert after.tilesets is project.tilesets
    troop = Troop(id="mix", name="Mix", enemies=(Squad(enemy="ogre"), Squad(enemy="slime", count=2)))
    after = replaced(project.put(troop), Kind.ENEMY, "ogre", "slime")
    assert after.troops["mix"].enemies == (Squad(enemy="slime", count=3),)


def test_replacing_reaches_translations_and_starting_states():
    project = scripted(Say(text="{variable:count} left"))
    context = project.maps["here"].events[0].id
    line = Translation(context=context, source="{variable:count} left", text="Il en reste {variable:count}")
    tallies = Tally(variable="count", value=1), Tally(variable="score", value=2)
    project = project.put(
        Variable(id="score", name="Score"),
        Switch(id="other", name="Other"),
        Language(id="fr", name="Français", lines=(line,)),
        StartingState(id="late", name="Late", variables=tallies, switches=("lever", "other")),
    )
    after = replaced(replaced(project, Kind.VARIABLE, "count", "score"), Kind.SWITCH, "lever", "other")
    assert (
        after.languages["fr"].translate(context, script_of(after)[0].text) == "Il en reste {variable:score}"
    )
    state = after.starting_states["late"]
    assert (state.variables, state.switches) == (tallies[1:], ("other",))


def test_own_switches_go_to_the_replacement_of_their_entity_or_map():
    def owned(*ids):
        return (own_switch(entity_id(*ids), "A"),)

    project = kingdom("@..", actors=(npc((2, 0), name="bob"),))
    copy = duplicate_map(project, project.maps["here"])
    project = project.put(copy, StartingState(id="late", name="Late", own_switches=owned("here", "bob")))
    for change in ((Kind.ENTITY, "bob", copy.actors[0].id), (Kind.MAP, "here", copy.id)):
        state = replaced(project, *change).starting_states["late"]
        assert state.own_switches == owned(copy.id, copy.actors[0].id)


def test_an_event_that_calls_the_one_it_replaces_does_not_come_to_call_itself():
    wrapper = SpecialEvent(id="new", name="New", script=(Call(event="old"),))
    project = scripted(Call(event="old")).put(SpecialEvent(id="old", name="Old"), wrapper)
    after = replaced(project, Kind.EVENT, "old", "new")
    assert (script_of(after), after.events["new"]) == ((Call(event="new"),), wrapper)


def test_a_map_with_both_tilesets_keeps_its_cells_in_one_slot():
    project = kingdom("@.~")
    project = project.put(project.tilesets["tiles"].evolve(id="copy"))
    project = project.put(project.maps["here"].evolve(tilesets=("tiles", "copy")))
    after = replaced(project, Kind.TILESET, "tiles", "copy").maps["here"]
    assert (after.tilesets, as_text(after)) == (("copy",), as_text(project.maps["here"]))


def test_only_what_fits_every_use_is_offered():
    project = kingdom("@..").put(Item(id="axe", name="Axe", role="weapon"))
    assert set(stand_ins(project, InTable(Kind.ITEM, "sword"))) == {"axe", "key", "potion"}
    project = project.put(project.characters["ada"].evolve(equipment=("sword",)))
    assert stand_ins(project, InTable(Kind.ITEM, "sword")) == ["axe"]
    assert stand_ins(project, InTable(Kind.ASSET, "assets/ding.wav")) == []


@pytest.mark.slow
@pytest.mark.parametrize("folder", sample_folders(), ids=lambda folder: folder.name)
def test_the_recordings_pass_once_everything_is_renamed(folder):
    project, numbers = load(folder), itertools.count()

    def renamed(record):
        return record.evolve(name=f"Thing {next(numbers)}") if isinstance(record, Named) else record

    roots = [root for kind in TABLES for root in project.all_of(kind).values()]
    after = project.put(*(rebuilt(root, renamed) for root in roots))
    assert next(numbers) == sum(isinstance(record, Named) for record in within(tuple(roots))) > 100
    assert failures(after) == []


@pytest.mark.slow
def test_the_recordings_pass_once_every_record_and_map_is_replaced_by_a_copy(sample, monkeypatch):
    monkeypatch.setattr(secrets, "choice", random.Random(2).choice)  # a battle's luck goes by its troop's id
    project = sample
    story = (Kind.SWITCH, Kind.VARIABLE, Kind.ITEM, Kind.CHARACTER, Kind.ABILITY, Kind.EVENT, Kind.ENEMY)
    for kind in (*story, Kind.TROOP, Kind.VEHICLE, Kind.TILESET, Kind.MAP):
        for old in sorted(sample.all_of(kind)):
            record = project.all_of(kind)[old]
            copy = duplicate_map(project, record) if kind is Kind.MAP else duplicate_of(project, record)
            project = replaced(project.put(copy), kind, old, copy.id)
            assert not left_dangling(project, [InTable(kind, old)])
            project = project.evolve(**{TABLES[kind][0]: getattr(project, TABLES[kind][0]).without(old)})
    assert failures(project) == []
