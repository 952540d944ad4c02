"""The sample's web export in headless Chromium: python -m benchmarks.web"""

import gzip
import tempfile
from contextlib import closing, nullcontext
from itertools import cycle, islice, pairwise
from pathlib import Path
from statistics import fmean, median, quantiles
from unittest.mock import patch

from playwright.sync_api import Page

from benchmarks.browser import chromium, wait_for_title
from benchmarks.measuring import Table
from editor.formats.exporting import ship
from editor.formats.shipping.preview import PreviewServer
from editor.shipped_projects import sample_folders
from engine import load

_STARTS, _LEGS, _LEG_MS = 3, 12, 800
_WATCH = """() => {
  const plain = frame;
  window.times = [];
  frame = (now) => {
    const before = performance.now();
    plain(now);
    times.push([now, performance.now() - before]);
  };
}"""


def _walk(page: Page, table: Table) -> None:
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)
    page.evaluate(_WATCH)
    for key in islice(cycle(("ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp")), _LEGS):
        page.keyboard.press(key, delay=_LEG_MS)
    times = page.evaluate("times")
    gaps = [after[0] - before[0] for before, after in pairwise(times)]
    table.add("frames a second while walking", 1000 / fmean(gaps), None, "")
    table.add("99th percentile between them", quantiles(gaps, n=100)[-1], None, "ms")
    table.add("script time in a frame, median", median(spent for _, spent in times), None, "ms")


def _measure(folder: Path, table: Table, walks: bool) -> None:
    with closing(PreviewServer(folder)) as preview:
        starts: list[float] = []
        efforts: list[float] = []
        for number in range(_STARTS):
            with chromium() as browser:
                page = browser.new_page(viewport={"width": 960, "height": 720})
                tools = page.context.new_cdp_session(page)
                tools.send("Performance.enable")
                page.goto(preview.url)
                wait_for_title(page)
                starts.append(page.evaluate("performance.now()") / 1000)
                metrics = tools.send("Performance.getMetrics")["metrics"]
                efforts += (metric["value"] for metric in metrics if metric["name"] == "ThreadTime")
                if walks and number == 0:
                    _walk(page, table)
        table.add("to the title, in a new browser", median(starts), None, "s")
        table.add("CPU time of the page's thread by then", median(efforts), None, "s")


def main() -> None:
    table, project = Table(), load(sample_folders()[0])
    for ahead in (True, False):
        as_sources = patch("editor.formats.shipping.web.compiled", lambda files, *_: files)
        with tempfile.TemporaryDirectory() as work, nullcontext() if ahead else as_sources:
            folder = ship(project, "web", Path(work, "web"))
            (folder / f"{project.settings.name}.zip").unlink()
            files = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
            table.add(
                f"download, {'compiled ahead' if ahead else 'as sources'}",
                sum(map(len, files)) / 1e6,
                None,
                "MB",
            )
            table.add(
                "from a server that gzips", sum(len(gzip.compress(f, 6)) for f in files) / 1e6, None, "MB"
            )
            _measure(folder, table, walks=ahead)


if __name__ == "__main__":
    main()
