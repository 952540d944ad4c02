"""What each layer of a rule map is for, which its name says."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.geometry import OrderedPair
from engine.model.layers import AnyLayer, Layer, ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject

RULE_OPTIONS = "rule_options"
_NAME = re.compile(r"(inputnot|input|output)([^_]*)_(.*)", re.IGNORECASE | re.DOTALL)


class RuleFault(NamedTuple):
    """Something that is wrong in a rule map."""

    code: str
    cause: str
    part: AnyLayer | MapObject | None = None
    cell: OrderedPair | None = None
    loses_rules: bool = False  # the whole map, or the rule there, is not applied


class RuleLayerName(NamedTuple):
    role: str  # input, inputnot or output
    index_name: str
    target: str


@dataclass
class InputLayers:
    """Those with one index and one target."""

    wanted: list[Layer] = field(default_factory=list)
    unwanted: list[Layer] = field(default_factory=list)


@dataclass
class RuleMapLayers:
    """All bottom first. Inputs are by index and target, and outputs by index, each with its target."""

    inputs: dict[str, dict[str, InputLayers]] = field(default_factory=dict)
    outputs: dict[str, list[tuple[str, Layer | ObjectLayer]]] = field(default_factory=dict)
    regions: dict[str, Layer] = field(default_factory=dict)  # under "input", "output", or "" for both
    options: list[ObjectLayer] = field(default_factory=list)
    faults: list[RuleFault] = field(default_factory=list)

    @property
    def is_legacy(self) -> bool:
        """Whether it follows Tiled before 1.9."""
        return "" in self.regions or "input" in self.regions

    def input_layers(self) -> list[tuple[str, Layer]]:
        """Each with its target."""
        pairs = (pair for by_target in self.inputs.values() for pair in by_target.items())
        return [(target, layer) for target, each in pairs for layer in (*each.wanted, *each.unwanted)]

    def output_layers(self) -> list[tuple[str, Layer | ObjectLayer]]:
        """Each with its target."""
        return [pair for pairs in self.outputs.values() for pair in pairs]


def parse_layer_name(name: str) -> RuleLayerName | None:
    """None unless it is that of an input or an output."""
    found = _NAME.fullmatch(name)
    return RuleLayerName(found[1].lower(), found[2], found[3]) if found else None


def sorted_layers(rule_map: Map) -> RuleMapLayers:
    """Groups and image layers mean nothing, nor does a layer whose name starts with two slashes."""
    layers = RuleMapLayers()
    for layer in rule_map.all_layers:
        if isinstance(layer, Layer | ObjectLayer) and not layer.name.startswith("//"):
            _sort_in(layers, layer)
    for kind, found in (("input", layers.inputs), ("output", layers.outputs)):
        if not found:
            layers.faults.append(_unusable(None, f"it has no layer whose name starts with “{kind}_”"))
    return layers


def _unusable(layer: AnyLayer | None, cause: str) -> RuleFault:
    return RuleFault("rule-map-layers", f"{cause}, so this rule map is not applied", layer, loses_rules=True)


def _sort_in(layers: RuleMapLayers, layer: Layer | ObjectLayer) -> None:
    folded, name = layer.name.casefold(), parse_layer_name(layer.name)
    side = next((each for each in ("input", "output") if folded.endswith(each)), "")
    if folded.startswith("regions") and (side or folded == "regions"):
        if side in layers.regions:
            layers.faults.append(_unusable(layer, "there is such a layer already"))
        elif isinstance(layer, Layer):
            layers.regions[side] = layer
        else:
            layers.faults.append(_unusable(layer, "it should be a layer of tiles"))
    elif folded == RULE_OPTIONS:
        if isinstance(layer, ObjectLayer):
            layers.options.append(layer)
        else:
            layers.faults.append(_unusable(layer, "it should be a layer of objects"))
    elif name and name.role == "output":
        layers.outputs.setdefault(name.index_name, []).append((name.target, layer))
    elif name and isinstance(layer, Layer):
        inputs = layers.inputs.setdefault(name.index_name, {}).setdefault(name.target, InputLayers())
        (inputs.wanted if name.role == "input" else inputs.unwanted).append(layer)
    elif name:
        layers.faults.append(_unusable(layer, "an input should be a layer of tiles"))
    elif "_" in folded or folded.startswith("regions"):
        cause = "it is ignored, as its name starts with neither “input” nor “output”"
        layers.faults.append(RuleFault("rule-map-layers", cause, layer))
    else:
        wanted = f"“input_{layer.name}”, “output_{layer.name}” or, for a note, “//{layer.name}”"
        layers.faults.append(_unusable(layer, f"its name should be like {wanted}"))
