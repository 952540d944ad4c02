"""The forms of classes, enemies, troops and weapons, where they go by the rest of the game."""

from PIL import Image as Pixels

from editor.ui.database.troop_stage import TroopStage
from editor.ui.forms.record_icons import record_icon
from engine.model.media import Picture
from engine.model.statistics import StatisticValue
from engine.model.troops import Squad
from tests.kingdom import kingdom, png
from tests.media import write
from tests.window.test_battle_look import shown
from tests.window.test_database import clerk  # noqa: F401


def test_a_drawn_curve_starts_as_its_figure_grows_until_it_is_drawn_on(clerk):  # noqa: F811
    clerk.go("Classes", "Knight")
    growth = clerk.field("growth").form
    clerk.click(growth.rare.button)
    assert growth.rare.button.text() == "Less"
    curves = growth.editors["tables"]
    clerk.click(curves.add)
    clerk.click(curves.add)
    clerk.choose(curves.editors[1].form.editors["figure"].box, "Max HP")
    ends = [(each.figure, each.at(1), each.at(99)) for each in clerk.record.growth.tables]
    assert ends == [("attack", 6, 6 + 147), ("max_hp", 50, 50 + 6 * 98)]
    firsts = clerk.field("statistics").form.editors
    replaced = firsts["attack"], growth.editors["attack"], clerk.field("maximum_hp"), growth.editors["hp"]
    assert not any(each.isEnabled() for each in replaced)
    assert firsts["magic"].isEnabled() and clerk.field("maximum_mp").isEnabled()
    clerk.replace_text(curves.editors[0].form.editors["values"].line, "3 9")
    clerk.choose(curves.editors[0].form.editors["figure"].box, "Magic")
    assert clerk.record.growth.tables[0].values == (3, 9)
    assert firsts["attack"].isEnabled() and not firsts["magic"].isEnabled()


def test_the_games_own_statistics_are_in_sight_on_an_enemy(clerk):  # noqa: F811
    clerk.go("Enemies", "Ogre")
    others = clerk.field("other_statistics")
    assert others.isVisible()
    clerk.click(others.add)
    assert clerk.record.other_statistics == (StatisticValue(statistic="luck", value=10),)


def test_a_troops_page_offers_its_enemies_by_name(clerk):  # noqa: F811
    clerk.go("Troops", "Ogre")
    clerk.field("pages").session.put("Hide", clerk.record.evolve(hidden=(Squad(enemy="slime", count=2),)))
    clerk.click(clerk.field("pages").add)
    clerk.add_command("Transform an enemy", clerk.field("pages", "script"))
    box = clerk.field("pages", "script").card.form.editors["number"].box
    offered = [box.itemText(n) for n in range(box.count())]
    assert offered == ["All", "1: Ogre", "2: Slime (hidden)", "3: Slime (hidden)"]
    clerk.choose(box, "3")
    assert clerk.record.pages[0].script[0].number == 3
    assert shown(TroopStage).view.captions() == {0: "1", 1: "2, hidden", 2: "3, hidden"}
    assert clerk.field("pages", "script").tree.rows[0].text.startswith("Transform Slime (3) into")
    clerk.click(clerk.field("enemies").add)
    assert clerk.record.pages[0].script[0].number == 4
    assert clerk.field("pages", "script").tree.rows[0].text.startswith("Transform Slime (4) into")


def test_a_dropped_strip_is_in_a_weapons_hand_and_a_sheet_gives_it_twelve_to_choose_from(clerk, tmp_path):  # noqa: F811
    for name, size in (("axe", (288, 64)), ("Weapons1", (576, 384))):
        clerk.go("Weapons", "Sword")
        file = write(tmp_path / f"{name}.png", png(Pixels.linear_gradient("L").resize(size)))
        with clerk.answering(clerk.clicking("Add")):
            clerk.drop_on(clerk.window.inspector, file)
        assert clerk.project.pictures[clerk.project.items["sword"].in_hand].name == "axe"
    clerk.go("Weapons", "Sword")
    clerk.choose(clerk.field("in_hand").box, "Weapons1 12")
    held = clerk.project.pictures[clerk.record.in_hand]
    assert (held.origin, held.size) == ((288, 320), (288, 64))


def test_an_icon_has_its_enemys_hue_and_is_one_frame_of_a_sheet(qapp):
    strip = Pixels.new("RGB", (160, 32), "blue")
    strip.paste("red", (64, 0, 96, 32))
    project = kingdom("@.")
    picture = Picture(id="strip", name="Strip", role="animation", art_path="assets/strip.png")
    project = project.evolve(assets=project.assets.set(picture.art_path, png(strip)))
    project = project.put(picture, project.enemies["slime"].evolve(picture="strip", hue=120))

    def corner(record):
        return record_icon(project, record).pixmap(32).toImage().pixelColor(2, 2).name()

    records = picture, project.enemies["slime"], project.troops["slimes"]
    assert [corner(each) for each in records] == ["#ff0000", "#00ff00", "#00ff00"]
