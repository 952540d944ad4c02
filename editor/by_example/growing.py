"""One stroke by example, from start to end.

The `style` is learnt from the example, and gives a `quilt` for any place. The stroke's `site` is cleared, the
quilt is laid over it, and `patching` and `mending` make the seams fit. Ways that this would cut are then kept
open, by `connections`. Every step is bounded by a count, never by the clock.
"""

import numpy as np
from numpy.typing import NDArray

from editor.analysis.walking import standing
from editor.by_example.anchors import Anchors, anchors_on, map_edge
from editor.by_example.connections import Connections
from editor.by_example.example import MAX_STROKE_CELLS, Example
from editor.by_example.joins import Fit
from editor.by_example.mending import Mender
from editor.by_example.patching import Patcher
from editor.by_example.quilt import quilt
from editor.by_example.site import Site
from editor.by_example.stacks import has_tiles
from editor.by_example.style import style_of
from editor.by_example.things import spans_of
from editor.document.blocks import Indices, Mask, window
from editor.painting.regions import Region
from editor.painting.surfaces import RefusedError
from engine.model.cells import EDGES_SHIFT
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.project import Project

_WIDEST_HOUSE = 15  # what is made of few pieces over and over, and is larger, is a forest
_TREE_REACH = 2  # cells of a forest that are kept around a door in it
_STEPS_TO_JOIN = 3  # ground that the example cannot reach in so many cells meets it with a plain edge
_FOR_CLEARING, _FOR_LAYING = 30, 8  # gains for a cell
_REPAIRS = ((2, 2), (4, 3))  # rounds of patches, each followed by solving squares of such a reach
_LAST_PATCHES, _MOST_ROUNDS = 4, 10
_NOTHING_FITS = "Nothing new fits here. Paint a larger area, roll again, or choose another example."


def grow(project: Project, game_map: Map, region: Region, example: Example, seed: int) -> Map:
    """The map with new ground in the region. Raises RefusedError if none fits, or the region is too large."""
    if region.area.width * region.area.height > MAX_STROKE_CELLS:
        raise RefusedError(
            f"A stroke by example can span {MAX_STROKE_CELLS:,} cells, such as 128×128. Paint it in parts."
        )
    style = style_of(project, example)
    site = Site(project, game_map, region, example, style)
    anchors = anchors_on(site)
    fits, usable = _fits_at(site)
    free = site.stroke & ~_kept_things(site, anchors)
    wanted = np.zeros(site.lattice.shape, np.intp)
    wanted[window(region.area, site.area)] = site.of_style[quilt(style, region.area, seed)]
    mender = Mender(site, fits, usable, free)
    mender.lay(np.full_like(site.old, site.plain), np.full_like(site.old, _FOR_CLEARING))
    mender.lay(np.append(wanted, 0), np.full_like(site.old, _FOR_LAYING))
    patcher = Patcher(site, style, mender, seed)
    for rounds, reach in _REPAIRS:
        patcher.patch(rounds)
        mender.smooth(reach)
    mender.make_whole()
    patcher.patch(_LAST_PATCHES)
    mender.follow_seams()
    return _connected(site, mender, anchors)


def _connected(site: Site, mender: Mender, anchors: Anchors) -> Map:
    """Mends, and keeps open what is cut, until nothing is."""
    _keep_open(site, mender, anchors.places)
    connections, opened, setbacks = Connections(site, anchors), np.zeros_like(site.stroke), 0
    for _ in range(_MOST_ROUNDS):
        mender.mend()
        if (mender.stacks == site.old).all():
            break
        painted = site.painted(mender.stacks, _seams(site, mender.stacks))
        if not (cut := connections.cut_ways(painted)).any():
            return painted
        _keep_open(site, mender, cut)
        if not (cut & mender.free & ~opened).any():
            # More than a cell's own tiles decide there: a boat's tags, or rules that look at its neighbours.
            stubborn = cut
            for _ in range(setbacks):
                stubborn = site.lattice.widened(stubborn)
            for cell in np.flatnonzero(stubborn & mender.free).tolist():
                mender.limit(cell, np.zeros(len(site.stacks), bool))
            setbacks += 1
        opened |= cut
    raise RefusedError(_NOTHING_FITS)


def _fits_at(site: Site) -> tuple[NDArray[np.uint8], Mask]:
    """How stacks fit here, and those that may be painted: the example's, and those that can lead to them."""
    fits, usable = site.joins.fits.copy(), site.in_example.copy()
    is_void = ~has_tiles(site.stacks) & ~usable
    fitting = np.asarray((fits < Fit.CLASH).any(0))
    fitting |= fitting.T
    for _ in range(_STEPS_TO_JOIN):
        usable = (usable | fitting[usable].any(0)) & ~is_void
    usable[site.of_style] = ~is_void[site.of_style]
    if not site.stacks[site.plain].any():
        fits[:, -1], fits[:, :, -1] = fits[:, site.plain], fits[:, :, site.plain]
    foreign = ~usable[:, None] | ~usable
    for axis, ends in enumerate(zip(site.joins.open_ends[:2], site.joins.open_ends[2:], strict=True)):
        fits[axis, (fits[axis] == Fit.CLASH) & foreign & ~ends[0][:, None] & ~ends[1]] = Fit.LIKELY
    return fits, usable


def _kept_things(site: Site, anchors: Anchors) -> Mask:
    """The houses and trees that reach out of the stroke, or have a door or the like in them.

    A forest of trees that overlap is not kept, but given a new edge.
    """
    old, things = site.old, site.things
    held = ~site.stroke | anchors.fixtures | (map_edge(site) & site.is_tied)
    is_single = np.bincount(things, ~site.interlocks[old]) * 2 >= np.bincount(things)
    is_small = spans_of(site.lattice, things) <= _WIDEST_HOUSE
    is_kept = (np.bincount(things, held) > 0)[things] & (is_single[things] | is_small)
    near = anchors.fixtures
    for _ in range(_TREE_REACH):
        near = site.lattice.widened(near) & np.isin(things, things[anchors.fixtures])
    kept: Mask = is_kept | near
    return kept


def _keep_open(site: Site, mender: Mender, cells: Mask) -> None:
    """From now on they let through whoever they did. Where nothing was painted, one can walk."""
    levels, edges = site.ground.astype(np.uint8), (site.ground >> EDGES_SHIFT).astype(np.uint8)
    exists = site.ground != 0
    exists[site.plain] |= site.stacks[site.plain].any()
    may_be_open = standing(site.old_ground, SOLID - 1)
    if (exists & (levels == 0) & site.in_example).any():
        may_be_open |= (site.old_ground == 0) & ~map_edge(site)
    for cell in np.flatnonzero(cells & mender.free & may_be_open).tolist():
        old = int(site.old_ground[cell])
        is_open = levels == old & 0xFF  # not lower, since a boat may need its water
        mender.limit(cell, exists & is_open & (edges & (~old >> EDGES_SHIFT & 0xFF) == 0))


def _seams(site: Site, stacks: Indices) -> Mask:
    """The new cells beside which the ground does not go on."""
    changed, seams = stacks != site.old, np.zeros_like(site.stroke)
    is_painted = has_tiles(site.stacks)
    for axis in (0, 1):
        one, other = site.lattice.pairs(axis, changed)
        first, second = stacks[one], stacks[other]
        bad = (site.joins.fits[axis, first, second] >= Fit.CLASH) & is_painted[first] & is_painted[second]
        seams[one[bad]] = seams[other[bad]] = True
    return np.asarray(seams & changed)
