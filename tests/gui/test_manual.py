import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument

from immanqt.gui.dialogs.manual import PAGES, Manual


def press_f1(app, language):
    app.window.menus.languages[language].trigger()
    app.settle()
    app.window.activateWindow()
    app.qtbot.waitUntil(app.window.isActiveWindow)
    app.qtbot.keyClick(app.window, Qt.Key.Key_F1)
    return app.dialog(Manual)


def title(manual):
    return manual.page.toPlainText().partition("\n")[0]


def top_line(manual):
    return manual.page.cursorForPosition(manual.page.rect().topLeft()).block().text()


def fragments(manual):
    block = manual.page.document().begin()
    while block.isValid():
        yield from (part.fragment().charFormat() for part in block)
        block = block.next()


@pytest.mark.parametrize(
    ("language", "guide", "charts"),
    [("en", "User guide", "Charts"), ("es", "Guía de uso", "Gráficos")],
)
def test_f1_follows_the_language(app, language, guide, charts):
    manual = press_f1(app, language)
    assert title(manual) == manual.contents.item(0).text() == guide
    manual.follow(QUrl("../measures.md#missing-values"))
    assert title(manual).startswith("Measures")
    assert top_line(manual) == "Missing values"
    manual.follow(QUrl("guide.md#charts"))  # as an English page has it
    assert (title(manual), top_line(manual)) == (guide, charts)


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_link_and_picture_works(app, language):
    manual = press_f1(app, language)
    anchors, links, pictures = set(), set(), []
    for row, name in enumerate(PAGES):
        manual.contents.setCurrentRow(row)
        for style in fragments(manual):
            anchors |= {(name, ""), *((name, anchor) for anchor in style.anchorNames())}
            if style.anchorHref() and not (url := QUrl(style.anchorHref())).scheme():
                links.add((url.fileName().removesuffix(".md") or name, url.fragment()))
            if style.isImageFormat():
                url = QUrl(style.toImageFormat().name())
                image = manual.page.loadResource(QTextDocument.ResourceType.ImageResource, url)
                pictures.append((url.fileName().endswith("-es.png"), image.height() > 100))
    assert len(links) > 30
    assert links <= anchors
    assert set(pictures) == {(language == "es", True)}
