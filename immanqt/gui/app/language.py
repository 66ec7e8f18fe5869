"""English or Spanish, for our own text and for Qt's dialogs. By default the system chooses."""

import gettext
from functools import cache
from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from immanqt.core.messages import use_catalogue

LANGUAGES = {"en": "English", "es": "Español"}


def language_of(choice: str) -> str:
    """The key of `LANGUAGES` that a choice comes to, which may be "system"."""
    wanted = [choice, *(name[:2] for name in QLocale.system().uiLanguages()), "en"]
    return next(code for code in wanted if code in LANGUAGES)


def use_language(choice: str) -> None:
    code = language_of(choice)
    QLocale.setDefault(QLocale.c())  # one decimal mark in fields, tables, charts and exports
    QCoreApplication.removeTranslator(_qt_translator())
    if code == "en":
        use_catalogue(gettext.NullTranslations())
        return
    with (files("immanqt.resources") / "translations" / f"{code}.mo").open("rb") as stream:
        use_catalogue(gettext.GNUTranslations(stream))
    _qt_translator().load(
        f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    )
    QCoreApplication.installTranslator(_qt_translator())


@cache
def _qt_translator() -> QTranslator:
    return QTranslator()
