"""Qt's own file dialog, which stands in where the system has none."""

from PySide6.QtWidgets import QFileDialog, QToolButton


def test_its_arrows_are_a_grey_that_shows_in_the_dark(shell):
    dialog = QFileDialog(shell, options=QFileDialog.Option.DontUseNativeDialog)
    for name in ("backButton", "forwardButton", "toParentButton"):
        arrow = dialog.findChild(QToolButton, name)
        arrow.ensurePolished()
        image = arrow.icon().pixmap(16).toImage()
        pixels = [image.pixelColor(x, y) for x in range(16) for y in range(16)]
        assert min(pixel.lightness() for pixel in pixels if pixel.alpha() > 200) > 100
