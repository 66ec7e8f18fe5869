"""The manual, read from the pages that ship with the program."""

import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from immanqt.core.messages import _
from immanqt.gui.widgets.layouts import row

PAGES = (
    *("guide", "tutorial-qsar", "tutorial-genes", "tutorial-comparing", "choosing", "glossary"),
    *("evidence", "validation", "subsets", "models", "files", "measures", "discretization"),
    *("reducts", "projects", "scripting", "install", "performance"),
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


def _anchor(headings: Iterable[str]) -> QTextCharFormat:
    anchor = QTextCharFormat()
    anchor.setAnchor(True)
    anchor.setAnchorNames([re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings])
    return anchor


def _path(name: str, language: str) -> Path:
    """The page in this language, or else in English."""
    folder = Path(str(files("immanqt.docs")))
    translated = folder / language / f"{name}.md"
    return translated if translated.exists() else folder / f"{name}.md"


def _headings(path: Path) -> list[str]:
    return re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)


class Manual(QDialog):
    def __init__(self, parent: QWidget, language: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Manual"))
        self._paths = [_path(name, language) for name in PAGES]
        self.contents, self.page = QListWidget(), _Page()
        self.contents.addItems([_headings(path)[0] for path in self._paths])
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
        """A translation has its original's headings in order, and answers to their anchors too."""
        path = self._paths[index]
        originals = dict(zip(_headings(path), _headings(_path(PAGES[index], "en")), strict=False))
        self.page.setSource(QUrl.fromLocalFile(path))
        block = self.page.document().begin()
        while block.isValid():  # Qt gives Markdown's headings neither room above nor anchors
            if (style := block.blockFormat()).headingLevel():
                style.setTopMargin(18)
                style.setBottomMargin(6)
                cursor = QTextCursor(block)
                cursor.setBlockFormat(style)
                cursor.movePosition(QTextCursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor)
                heading = block.text()
                cursor.mergeCharFormat(_anchor([heading, originals.get(heading, heading)]))
            elif style.nonBreakableLines():  # a long command would widen the page
                style.setNonBreakableLines(False)
                QTextCursor(block).setBlockFormat(style)
            block = block.next()
