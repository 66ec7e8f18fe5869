"""The manual, read from the pages that ship with the program."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from immanqt.core.messages import _
from immanqt.gui.widgets.layouts import row

PAGES = (
    *("guide", "evidence", "files", "measures", "discretization", "reducts", "subsets"),
    *("validation", "models", "tutorial-sets", "tutorial-families", "tutorial-genes"),
    *("projects", "scripting"),
)
_IMAGE_WIDTH = 620


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource:
            return super().loadResource(kind, name)
        image = QImage(self.source().resolved(QUrl(name)).toLocalFile())
        ratio = self.devicePixelRatioF()
        smooth = Qt.TransformationMode.SmoothTransformation
        image = image.scaledToWidth(round(_IMAGE_WIDTH * ratio), smooth)
        image.setDevicePixelRatio(ratio)
        return image


def _anchor(heading: str) -> QTextCharFormat:
    anchor = QTextCharFormat()
    anchor.setAnchor(True)
    anchor.setAnchorNames([re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")])
    return anchor


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Manual"))
        self._paths = [Path(str(files("immanqt.docs")), f"{name}.md") for name in PAGES]
        self.contents, self.page = QListWidget(), _Page()
        titles = (path.read_text(encoding="utf-8").partition("\n")[0] for path in self._paths)
        self.contents.addItems([title.removeprefix("# ") for title in titles])
        self.contents.setWordWrap(True)
        self.contents.setFixedWidth(18 * self.fontInfo().pixelSize())
        self.page.setOpenLinks(False)
        self.page.document().setDocumentMargin(16)
        self.page.anchorClicked.connect(self.follow)
        self.contents.currentRowChanged.connect(self._show)
        self.contents.setCurrentRow(0)
        self.setLayout(row(self.contents, self.page, margin=8))
        self.finished.connect(self.deleteLater)
        self.resize(1000, 640)

    def follow(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
            return
        if (name := Path(link.path()).stem) in PAGES:
            self.contents.setCurrentRow(PAGES.index(name))
        self.page.scrollToAnchor(link.fragment())

    def _show(self, index: int) -> None:
        self.page.setSource(QUrl.fromLocalFile(self._paths[index]))
        block = self.page.document().begin()
        while block.isValid():  # Qt gives Markdown's headings neither room above nor anchors
            if (style := block.blockFormat()).headingLevel():
                style.setTopMargin(18)
                style.setBottomMargin(6)
                cursor = QTextCursor(block)
                cursor.setBlockFormat(style)
                cursor.movePosition(QTextCursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(_anchor(block.text()))
            block = block.next()
