"""Records are read on several threads at once."""

from functools import cached_property

from engine.model.frozen import FrozenMap, Record, same
from engine.model.maps import Map


def test_filling_a_cache_does_not_disturb_whoever_is_reading_the_record(sample):
    game_map = next(iter(sample.maps.values())).swap()
    reading = iter(game_map.__dict__.items())
    next(reading)
    assert game_map.placements is game_map.placements
    assert len(list(reading)) == len(Map.model_fields) - 1


def test_nor_does_dropping_the_caches(sample):
    project = sample.swap()
    assert project.known_ground == {}
    reading = iter(project.__dict__)
    next(reading)
    project.drop_caches()
    assert "known_ground" in list(reading)
    assert "known_ground" not in project.__dict__


def test_a_cache_is_filled_once_and_is_no_part_of_the_value():
    calls = []

    class Counted(Record):
        number: int = 1

        @cached_property
        def doubled(self):
            calls.append(self.number)
            return self.number * 2

    one = Counted()
    assert (one.doubled, one.doubled, one.evolve(number=4).doubled, calls) == (2, 2, 8, [1, 4])
    assert same(one, Counted())


def test_a_property_that_changes_only_its_type_has_changed(sample):
    game_map = next(iter(sample.maps.values()))
    one, true, decimal = (game_map.evolve(properties=FrozenMap({"n": n})) for n in (1, True, 1.0))
    assert [same(one, other) for other in (one.evolve(), true, decimal)] == [True, False, False]
