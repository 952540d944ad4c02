import random

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.finding.usage import find_uses
from editor.document.document import Document
from editor.document.edits import template_edits
from editor.document.edits.copies import add_copies, shifted
from editor.document.edits.map_edits import put_part
from editor.document.edits.record_edits import delete_record
from editor.document.edits.subjects import InTable, OnMap, edit
from editor.document.edits.template_edits import OfTemplate
from editor.document.edits.template_links import with_all_in_step
from engine.commands.dialogue import Say
from engine.model.fields import Kind
from engine.rules.entities.intelligences import Patrol
from tests.customs import box, guard, project_with, thing


class Studio:
    """A template made of one thing, and two copies that were stamped from it."""

    def __init__(self, first):
        self.document = Document(project_with(first))
        self.do(template_edits.make_template(self.project, self.map, first, "Pattern"))
        (self.key,) = self.project.prefabs
        pattern = self.project.prefabs[self.key].pattern
        self.do(self.project.put(add_copies(self.map, [shifted(pattern, 3, 3)])))
        self.do(self.project.put(add_copies(self.map, [shifted(pattern, 5, 2)])))

    project = property(lambda self: self.document.project)
    map = property(lambda self: self.project.maps["yard"])
    things = property(lambda self: (*self.map.objects, *self.map.actors))

    def do(self, project):
        self.document.commit("Edit", project)

    def change(self, number, change):
        subject = OfTemplate(self.key) if number is None else OnMap("yard", self.things[number].id)
        self.do(edit(self.project, subject, change))

    def set(self, number, **fields):
        self.change(number, lambda old: old.evolve(**fields))

    def set_page(self, number, **fields):
        self.change(number, lambda old: old.evolve(pages=(old.pages[0].evolve(**fields), *old.pages[1:])))


@pytest.mark.parametrize("seed", range(5))
def test_a_value_is_the_templates_unless_it_was_set_to_another(seed):
    rng, studio = random.Random(seed), Studio(box("a", properties={"gold": 16}))
    shared, own = {"width": 16, "rotation": 0, "gold": 16}, [{}, {}, {}]
    for _ in range(25):
        number, name, value = rng.choice([None, 0, 1, 2]), rng.choice(list(shared)), rng.choice([8, 16, 24])
        if number is None:
            shared[name] = value
        elif value != (shared | own[number])[name]:
            own[number][name] = value
            if value == shared[name]:
                del own[number][name]
        studio.set(number, **({"properties": {"gold": value}} if name == "gold" else {name: value}))
        seen = [{"width": each.width, "rotation": each.rotation, **each.properties} for each in studio.things]
        assert seen == [shared | each for each in own]


def test_an_entity_keeps_its_own_script_and_follows_in_all_else_in_one_undo_step():
    studio = Studio(guard("a"))
    studio.set_page(1, script=(Say(text="Pass"),))
    before = studio.project
    studio.set_page(None, speed=6, script=(Say(text="Stop"),))
    pages = [each.pages[0] for each in studio.things]
    assert [(page.speed, page.script[0].text) for page in pages] == [(6, "Stop"), (6, "Pass"), (6, "Stop")]
    assert template_edits.overrides_of(studio.things[1]) == {"pages.0.script": "Script"}
    studio.document.undo()
    assert studio.project is before


def test_an_override_stays_with_its_page_when_the_template_gains_or_loses_one():
    studio = Studio(guard("a"))
    studio.set_page(1, speed=1)
    studio.change(None, lambda old: old.evolve(pages=(old.pages[0].evolve(solid=False), old.pages[0])))
    assert [page.speed for page in studio.things[1].pages] == [3, 1]
    studio.change(None, lambda old: old.evolve(pages=old.pages[:1]))
    assert [len(each.pages) for each in studio.things] == [1, 2, 1]
    assert studio.things[1].overridden == ("pages",)


def test_a_route_lies_beside_each_entity_and_goes_along_with_it():
    studio = Studio(guard("a"))
    studio.set_page(0, control=Patrol(route=((2, 1),)))
    studio.do(template_edits.apply_to_template(studio.project, studio.map, studio.things[0]))
    studio.set(2, position=(7, 7))
    assert [each.pages[0].control.route for each in studio.things] == [((2, 1),), ((4, 3),), ((8, 7),)]
    assert [each.overridden for each in studio.things] == [(), (), ()]


def test_a_route_that_is_drawn_for_the_template_counts_from_where_that_is_shown():
    studio = Studio(guard("a"))
    page = studio.things[0].pages[0].evolve(control=Patrol(route=((4, 3),)))
    studio.do(
        edit(
            studio.project,
            OfTemplate(studio.key, studio.things[1].position),
            lambda old: old.evolve(pages=(page,)),
        )
    )
    assert [each.pages[0].control.route for each in studio.things] == [((2, 1),), ((4, 3),), ((6, 2),)]


def test_a_tile_object_stays_on_its_foot_when_its_template_grows():
    studio = Studio(box("a", tile={"tileset": "set", "place": (0, 0)}))
    studio.set(None, height=32)
    assert [each.position for each in studio.things] == [(1, 0), (3, 2), (5, 1)]


def test_reset_detach_and_delete():
    studio = Studio(box("a", properties={"gold": 1}))
    studio.set(0, width=40, properties={"gold": 2, "more": 3})
    studio.do(template_edits.reset(studio.project, studio.map, studio.things[0], ["size", "properties.more"]))
    assert (studio.things[0].width, studio.things[0].properties) == (16, {"gold": 2})
    studio.do(template_edits.detach(studio.project, studio.map, studio.things[1]))
    studio.set(None, width=8)
    assert len(find_uses(studio.project, InTable(Kind.PREFAB, studio.key))) == 2
    studio.do(delete_record(studio.project, Kind.PREFAB, studio.key))
    assert [(each.template, each.width) for each in studio.things] == [(None, 8), (None, 16), (None, 8)]


def test_what_a_merge_has_left_behind_is_reported_and_mended():
    studio = Studio(box("a"))
    teammates = studio.things[0].evolve(id="theirs")
    studio.set(None, width=8)
    project = studio.project.put(put_part(studio.map, teammates))
    assert [p.place.subject.id for p in find_problems(project) if p.code == "stale-template"] == ["theirs"]
    assert thing(with_all_in_step(project), "theirs").width == 8
