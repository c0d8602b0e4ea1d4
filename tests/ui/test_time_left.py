from PySide6.QtWidgets import QWidget

from crusade_manager.ui import background


def test_a_timed_strip_tells_the_time_left_and_starts_afresh_with_new_work(qtbot, monkeypatch):
    qtbot.addWidget(owner := QWidget())
    work = background.Background(owner)
    qtbot.addWidget(strip := background.ProgressStrip(work, "Searching", timed=True))
    told = []
    for now, done in ((0, 0), (30, 1), (40, 11), (210, 181), (300, 0)):
        monkeypatch.setattr(background, "monotonic", lambda now=now: now)
        work.progressed.emit(done, 200)
        told.append(strip.caption.text())
    assert told[1:] == ["Searching", "About 3 minutes left", "Under a minute left", "Searching"]
