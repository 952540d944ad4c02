"""`fields.txt` says what format 1 takes. Fields and values may be added, and bounds widened, but no more."""

import json

import pytest
from pydantic import TypeAdapter

from engine import GameState
from engine.model.tagged import FAMILY_KEY
from engine.rules.menus.listing import MENUS
from engine.storage.schema import SchemaGenerator, project_schema
from tests.frozen import FROZEN

FAMILIES = {
    "Command": "command",
    "Condition": "condition",
    "Intelligence": "intelligence",
    "RecordedStep": "deed",
}
LOWER, UPPER = ("minimum", "minItems"), ("maximum", "exclusiveMaximum", "maxItems", "maxLength")
MIGRATED = {"maps.objects[].group", "prefabs.content.objects[].group"}  # they become object layers
NEVER_SAVED = {"slots", "faults", "playtest", "policy", "loaded_dice", "held", "held_since"}
NEVER_SAVED |= {"request", "cues", "search", "exchanges_files", "language_chosen", "options"}


def facts_of(node, definitions, path):
    """Pairs of a path in a file and a word about it. Class names are left out, since they may change."""
    if name := node.get(FAMILY_KEY) or node.get("$ref", "").rpartition("/")[2]:
        if name in FAMILIES:
            yield path, f"is={FAMILIES[name]}"
            return
        node = definitions[name] | node
    if isinstance(node.get("type"), str):
        yield path, f"is={node['type']}"
        if node["type"] == "number":  # which takes whole ones too
            yield path, "is=integer"
    yield from ((path, f"takes={value}") for value in node.get("enum", ()))
    yield from ((path, f"{bound}={node[bound]}") for bound in (*LOWER, *UPPER, "pattern") if bound in node)
    if "default" in node:
        yield from defaults_of(node["default"], path)
    for name, field in node.get("properties", {}).items():
        if not (path.startswith("save") and name in NEVER_SAVED):
            if name in node.get("required", ()):
                yield f"{path}.{name}", "required"
            yield from facts_of(field, definitions, f"{path}.{name}")
    for each in (*node.get("anyOf", ()), *node.get("oneOf", ())):
        yield from facts_of(each, definitions, path)
    for each in (node.get("items"), node.get("additionalProperties"), *node.get("prefixItems", ())):
        if isinstance(each, dict):
            yield from facts_of(each, definitions, f"{path}[]")


def plain(word):
    """A file means the same by 1.0 and 1."""
    return word.removesuffix(".0") if word.startswith("default=") else word


def defaults_of(value, path):
    """One fact for each leaf, so that a field which is added to a default record changes none."""
    nested = isinstance(value, dict) or (isinstance(value, list) and value and isinstance(value[0], dict))
    if not nested:
        yield path, plain(f"default={json.dumps(value, ensure_ascii=False)}")
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield from defaults_of(inner, f"{path}/{key}")


def todays_facts():
    schema = project_schema()
    definitions = schema["$defs"]
    roots = {path.removesuffix("/*.json"): link for path, link in schema["x-files"].items()}
    for family in FAMILIES:
        for link in definitions[family]["oneOf"]:
            kind = definitions[link["$ref"].rpartition("/")[2]]["properties"]["kind"]["const"]
            roots[f"{FAMILIES[family]}:{kind}"] = link
    saved = TypeAdapter(GameState).json_schema(schema_generator=SchemaGenerator)
    return {
        *(fact for path, link in roots.items() for fact in facts_of(link, definitions, path)),
        *facts_of(saved, saved["$defs"], "save"),
        *(("save.seats[].menus[].name", f"takes={name}") for name in MENUS),
    }


def breaches(promised, today):
    paths, bounds = {path for path, _ in promised}, (*LOWER, *UPPER)

    def limits(facts):
        told = ((path, *word.split("=", 1)) for path, word in facts if word.startswith(bounds))
        return {(path, bound): float(number) * (-1 if bound in LOWER else 1) for path, bound, number in told}

    was = limits(promised)
    lost = {fact for fact in promised - today if not fact[1].startswith((*bounds, "required"))}
    narrowed = {key for key, n in limits(today).items() if key[0] in paths and n < was.get(key, float("inf"))}
    demanded = {
        (path, word)
        for path, word in today - promised
        if word == "required" and path.rpartition(".")[0] in paths
    }
    return sorted(lost | narrowed | demanded)


@pytest.fixture(scope="module")
def promised():
    lines = (line.split("\t") for line in (FROZEN / "fields.txt").read_text("utf-8").splitlines())
    return {(path, plain(word)) for path, *words in lines for word in words}


@pytest.mark.slow
def test_no_field_tag_or_default_of_format_1_is_gone_or_changed(promised):
    assert {path for path, _ in breaches(promised, todays_facts())} == MIGRATED


@pytest.mark.parametrize(
    ("path", "old", "new", "breaks"),
    [
        ("command:say.text", 'default=""', 'default="Hello"', True),
        ("maps.wraps", "takes=across", "takes=sideways", True),
        ("command:shake.strength", "maximum=24", "maximum=20", True),
        ("command:shake.strength", "maximum=24", "maximum=99", False),
        ("command:shake.strength", "minimum=1", "minimum=2", True),
        ("maps.weather", None, "required", True),
        ("maps.weather", None, "maximum=3", False),
    ],
)
def test_what_counts_as_a_break(promised, path, old, new, breaks):
    assert bool(breaches(promised, promised - {(path, old)} | {(path, new)})) == breaks
