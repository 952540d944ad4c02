"""A bar with a Cancel button, which shows while an analysis runs and fetches its results."""

from PyQt6.QtWidgets import QProgressBar, QWidget

from editor.ui.prover.running import BackgroundAnalysis
from editor.ui.widgets.controls import push_button
from editor.ui.widgets.layouts import row
from editor.ui.widgets.pyqt import single_shot

_POLL_MS = 50


class ProgressStrip(QWidget):
    """It goes on fetching while its panel is closed."""

    def __init__(self, analysis: BackgroundAnalysis) -> None:
        super().__init__()
        self._analysis = analysis
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Time used")
        self.setLayout(row(self.bar, push_button("Cancel", analysis.cancel)))
        self._timer = single_shot(self, self._poll)
        self.hide()
        analysis.session.watch(self._refresh, type(analysis))

    def _poll(self) -> None:
        if not self._analysis.session.drag:  # an answer may open the game, which must not cut a stroke short
            self._analysis.poll()
        self._refresh()

    def _refresh(self) -> None:
        process = self._analysis.process
        self.setVisible(process is not None)
        if process:
            doing, done, total = process.latest
            self.bar.setMaximum(max(1, total))
            self.bar.setValue(done)
            time = f" {done // 10} of at most {total // 10} s" if total >= 100 else ""
            self.bar.setFormat(f"{doing.replace('%', ' per cent')}…{time}")
            if not self._timer.isActive():
                self._timer.start(_POLL_MS)
