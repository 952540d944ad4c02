"""Finds what can be entered but not left: from there, neither the start nor an ending can be reached."""

import numpy as np

from editor.analysis.graphs import Digraph
from editor.analysis.reach.network import Network
from editor.analysis.reach.plan import START
from editor.analysis.walking import Indices
from editor.document.blocks import Mask
from engine.model.scripts import AUTOMATIC


def _homes(network: Network) -> list[int]:
    """The starts, and wherever the opening scenes take the party from them."""
    places = network.arrivals.places
    markers = [start for start in network.plan.starts if start in places]
    for marker in markers:
        scenes = (s for s in network.plan.maps[places[marker][0]].sites if s.trigger in AUTOMATIC and s.where)
        led_to = {effect.marker or START for site in scenes for effect in site.effects if not effect.passing}
        markers += sorted(led_to & places.keys() - set(markers))
    return [node for marker in markers for node in network.nodes_at(*places[marker])]


def pockets(network: Network, reached: Mask, boardings: Indices) -> Mask:
    """`boardings` are further edges, back onto vehicles that wait."""
    edges = np.concatenate([network.edges.compress(reached.take(network.edges[0]), 1), boardings], 1)
    return reached & ~Digraph(edges[::-1], network.count).flood([*_homes(network), *network.endings])
