"""The JSON Schema of a project's files, derived from the records."""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from engine.model.actors import Intelligence
from engine.model.conflicts import Conflict
from engine.model.geometry import Edges
from engine.model.json_text import JsonText
from engine.model.project import TABLES
from engine.model.recordings import RecordedStep
from engine.model.scripts import Command, Condition
from engine.model.settings import Settings
from engine.model.shapes import only_in_play
from engine.model.tagged import FAMILY_KEY, Tagged
from engine.storage import layout, line_guards, migrations

_FAMILIES: tuple[type[Tagged], ...] = (Command, Condition, Intelligence, RecordedStep)


class SchemaGenerator(GenerateJsonSchema):
    """Also writes the defaults that pydantic cannot, such as an empty `FrozenMap`."""

    def encode_default(self, dft: Any) -> Any:
        if isinstance(dft, Tagged):
            return {"kind": dft.kind, **dft.model_dump(mode="json")}
        if isinstance(dft, JsonText):
            return json.loads(dft)
        if isinstance(dft, Edges):
            return []
        return super().encode_default(dict(dft) if isinstance(dft, dict) else dft)


def project_schema() -> dict[str, Any]:
    """Any one file matches it. `x-files` tells which definition belongs to which path."""
    files: dict[str, type[BaseModel]] = {layout.SETTINGS_FILE: Settings}
    files |= {f"{folder}/*.json": TABLES[kind][1] for kind, folder in layout.FOLDERS.items()}
    members = [member for family in _FAMILIES for member in family.kinds().values()]
    models: list[type[BaseModel]] = [*files.values(), *members, Conflict]
    _, schema = models_json_schema(
        [(model, "validation") for model in models], schema_generator=SchemaGenerator
    )
    definitions = _link_families(schema["$defs"])
    for model in files.values():
        for name in only_in_play(model):
            del definitions[model.__name__]["properties"][name]
        # Under a name of its own, since a map within a prefab has no format.
        definitions[f"{model.__name__}File"] = file = dict(definitions[model.__name__])
        _require(file, "format", {"enum": list(range(1, migrations.current_format() + 1))})
        file["properties"]["conflicts"] = {"type": "array", "items": _link("Conflict")}
    for definition in definitions.values():
        if definition.get("additionalProperties") is False:
            definition["patternProperties"] = {f"^{line_guards.CHECKSUM}$": {"type": "string"}}
    for member in members:
        _require(definitions[member.__name__], "kind", {"const": member.kind})
    for family in _FAMILIES:
        definitions[family.__name__] = {"oneOf": [_link(m.__name__) for m in family.kinds().values()]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A file of a Tilewright project",
        "anyOf": [_link(f"{model.__name__}File") for model in files.values()],
        "x-files": {path: _link(f"{model.__name__}File") for path, model in files.items()},
        "$defs": definitions,
    }


def _link(name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{name}"}


def _require(definition: dict[str, Any], field: str, allowed: dict[str, Any]) -> None:
    definition["properties"] = {field: allowed, **definition["properties"]}
    definition["required"] = [field, *definition.get("required", ())]


def _link_families(node: Any) -> Any:
    if isinstance(node, list):
        return [_link_families(item) for item in node]
    if not isinstance(node, dict):
        return node
    if FAMILY_KEY in node:
        return _link(node[FAMILY_KEY]) | {key: node[key] for key in ("title", "description") if key in node}
    return {key: _link_families(value) for key, value in node.items()}
