import pytest

from editor.analysis.checks import find_problems
from editor.analysis.finding.usage import find_uses
from editor.document.document import Document
from editor.document.edits.map_edits import put_part, remove_part
from editor.document.edits.reframing import MapFrame, reframe
from editor.document.edits.subjects import InTable, OnMap
from editor.document.edits.substitution import Substitution
from editor.document.edits.type_edits import with_present_names
from editor.merging.values import merged
from engine.model.custom_properties import effective_class, effective_properties
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, same
from engine.model.geometry import OrderedPair
from engine.model.mapping import MappingRow
from engine.model.tiles import MapTile, TileChoice, Tileset
from engine.model.values import ClassValue, EnumValue, ListValue, PointValue, ReferenceValue, read_value
from engine.storage.folder import load_folder, save_folder
from engine.storage.stripping.stripper import Stripper
from tests.customs import CHEST, EVERY_VALUE, LOCK, METAL, box, guard, project_with, thing


def committed(project, *records):
    document = Document(project)
    document.commit("Edit", project.put(*records))
    return document.project


def with_part(record, table, key, **changes):
    parts = (part.evolve(**changes) if part.id == key else part for part in getattr(record, table))
    return record.evolve(**{table: tuple(parts)})


def lock(**members):
    return ClassValue("Lock", FrozenMap(members))


def causes(project, code):
    return [problem.cause for problem in find_problems(project) if problem.code == code]


def test_every_type_is_saved_and_read_again(tmp_path):
    project = project_with(box("a", properties=EVERY_VALUE), box("b"))
    save_folder(project, tmp_path, None)
    again = load_folder(tmp_path)
    assert same(thing(again, "a").properties, FrozenMap(EVERY_VALUE))
    assert again.custom_classes == project.custom_classes
    assert ListValue((1,)) != ListValue((True,))


@pytest.mark.parametrize(
    "given", [None, [1], {}, {"colour": "red"}, {"point": [1]}, {"file": "a", "more": 1}, {"list": [None]}]
)
def test_what_is_no_value_is_refused(given):
    with pytest.raises(ValueError, match="it should be"):
        read_value(given)


def test_own_values_lie_over_the_tiles_and_those_over_the_classs():
    tile = MapTile(
        place=(0, 0), category="Chest", properties={"gold": 20, "lock": lock(pins=7), "heavy": True}
    )
    own = {"heavy": False, "lock": lock(metal=EnumValue("Metal", "Gold"))}
    placed = box("a", category="", tile=TileChoice(tileset="set", place=(0, 0)), properties=own)
    project = project_with(placed).put(Tileset(id="set", name="Set", tiles=(tile,)))
    assert effective_class(project, placed) == "Chest"
    assert effective_properties(project, placed) == {
        "gold": 20,
        "heavy": False,
        "lock": lock(pins=7, metal=EnumValue("Metal", "Gold")),
        "opens": ReferenceValue(),
        "patrol": ListValue(),
    }
    assert effective_properties(project, box("b"))["lock"] == lock(pins=3, metal=EnumValue("Metal", "Tin"))


def test_a_class_that_holds_itself_has_finite_defaults():
    endless = with_part(CHEST, "fields", "lock", nested="chest")
    found = effective_properties(project_with().put(endless), box("a"))
    assert found["lock"].properties["lock"] == ClassValue("Chest")


def test_renames_reach_all_that_has_the_class_and_nothing_else():
    values = {"gold": 5, "lock": lock(pins=1, metal=EnumValue("Metal", "Iron"))}
    things = box("a", properties=values), box("b", category="Sack", properties={"gold": 1})
    project = committed(
        project_with(*things, guard("c", category="Chest", properties=values)),
        with_part(CHEST, "fields", "gold", name="coins").evolve(name="Coffer"),
        with_part(LOCK, "fields", "pins", name="levers").evolve(name="Latch"),
        with_part(METAL, "choices", "iron", name="Steel").evolve(name="Alloy"),
    )
    latch = ClassValue("Latch", FrozenMap(levers=1, metal=EnumValue("Alloy", "Steel")))
    for key in "ac":
        assert (thing(project, key).category, thing(project, key).properties) == (
            "Coffer",
            {"coins": 5, "lock": latch},
        )
    assert thing(project, "b") is things[1]


def test_the_mapping_follows_a_rename():
    rows = MappingRow(category="chest", has_property="gold"), MappingRow(has_property="gold")
    project = project_with().with_settings(mapping=rows)
    renamed = committed(project, with_part(CHEST, "fields", "gold", name="coins").evolve(name="Coffer"))
    seen = [(row.category, row.has_property) for row in renamed.settings.mapping]
    assert seen == [("Coffer", "coins"), ("", "gold, coins")]


def test_a_rename_overwrites_no_value():
    project = project_with(box("a", properties={"gold": 5, "coins": 6}))
    renamed = committed(project, with_part(CHEST, "fields", "gold", name="coins"))
    assert thing(renamed, "a").properties == {"gold": 5, "coins": 6}


def test_numbered_flags_follow_their_choices_into_another_order():
    flags = METAL.evolve(flags=True, numbered=True)
    project = project_with(box("a", properties={"of": EnumValue("Metal", 0b011)})).put(flags)
    turned = committed(project, flags.evolve(choices=flags.choices[::-1]))
    assert thing(turned, "a").properties["of"] == EnumValue("Metal", 0b110)
    assert thing(committed(project, flags.evolve(numbered=False)), "a").properties["of"].value == "Tin,Iron"


def test_a_new_type_converts_what_it_can_and_the_rest_is_reported():
    as_text = with_part(CHEST, "fields", "gold", holds="text", default="12")
    project = project_with(box("a", properties={"gold": "5"}), box("b", properties={"gold": "lots"})).put(
        as_text
    )
    project = committed(project, with_part(as_text, "fields", "gold", holds="whole_number"))
    assert [thing(project, key).properties["gold"] for key in "ab"] == [5, "lots"]
    assert project.custom_classes["chest"].fields[0].default == 12
    assert causes(project, "property-type") == [
        "its “gold” is not of the type that “Chest” gives it: whole number"
    ]


def test_what_a_teammate_adds_under_former_names_is_reported_and_mended():
    base = project_with(box("a", properties={"gold": 1}))
    ours = committed(base, with_part(CHEST, "fields", "gold", name="coins").evolve(name="Coffer"))
    theirs = put_part(base.maps["yard"], box("b", properties={"gold": 2}))
    outcome = merged(base.maps["yard"], ours.maps["yard"], theirs)
    assert outcome.is_clean
    project = ours.put(outcome.ours)
    assert len(causes(project, "former-name")) == 1
    mended = with_present_names(project)
    assert (thing(mended, "b").category, thing(mended, "b").properties) == ("Coffer", {"coins": 2})
    assert causes(mended, "former-name") == []


def test_uses_of_classes_enums_and_objects_are_found():
    values = {"opens": ReferenceValue("yard", "b"), "of": ListValue((EnumValue("Metal", "Tin"),))}
    project = project_with(box("a", properties=values), box("b", category=""))

    def places(sought):
        return sorted(hit.place.words for hit in find_uses(project, sought))

    assert places(InTable(Kind.CUSTOM_CLASS, "chest")) == ["Yard › a"]
    assert places(InTable(Kind.CUSTOM_ENUM, "metal")) == ["Lock › metal", "Yard › a"]
    assert places(OnMap("yard", "b")) == ["Yard › a"]
    assert causes(project, "property-reference") == []
    broken = project.put(remove_part(project.maps["yard"], thing(project, "b")))
    assert causes(broken, "property-reference") == ["what it refers to no longer exists"]
    assert causes(broken, "broken-reference") == []


def test_one_class_replaces_another():
    project = Substitution(
        project_with(box("a", properties={"gold": 1})), Kind.CUSTOM_CLASS, "chest", "lock"
    ).result()
    assert (thing(project, "a").category, thing(project, "a").properties) == ("Lock", {"gold": 1})
    assert project.custom_classes["chest"].name == "Chest"


def test_points_move_with_a_map_that_grows():
    values = {"to": PointValue(2, 2)}
    project = project_with(box("a", properties=values))
    home = project.maps["yard"].evolve(properties=values)
    grown = reframe(project.put(home), home, MapFrame(OrderedPair(20, 20), OrderedPair(3, 1)))
    assert thing(grown, "a").properties == grown.maps["yard"].properties == {"to": PointValue(5, 3)}


def test_players_get_no_classes_or_properties():
    game = Stripper().game(project_with(guard("a", category="Chest", properties=EVERY_VALUE)))
    assert (game.custom_classes, thing(game, "a").category, thing(game, "a").properties) == ({}, "", {})


def test_a_number_past_its_fields_limit_is_reported():
    things = (box(f"a{gold}", properties={"gold": gold}) for gold in (0, 1, 99, 100))
    project = project_with(*things).put(with_part(CHEST, "fields", "gold", minimum=1, maximum=99))
    assert sorted(causes(project, "property-type")) == [
        "its “gold” is 0, which is under its minimum of 1",
        "its “gold” is 100, which is over its maximum of 99",
    ]
