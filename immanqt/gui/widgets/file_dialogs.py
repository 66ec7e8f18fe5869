"""Ask for files to open or to write, starting in the folder last used."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from immanqt.core.messages import _


def files_to_open(
    parent: QWidget, preferences: QSettings, title: str, extensions: Sequence[str]
) -> list[Path]:
    patterns = " ".join(f"*{extension}" for extension in extensions)
    filters = f"{_('Usable files')} ({patterns});;{_('All files')} (*)"
    names = QFileDialog.getOpenFileNames(parent, title, _folder(preferences), filters)[0]
    return [_remembered(preferences, name) for name in names]


def file_to_write(
    parent: QWidget, preferences: QSettings, title: str, stem: str, extensions: Sequence[str]
) -> Path | None:
    """A name without an extension gets the chosen format's, before Qt asks about overwriting."""
    dialog = QFileDialog(parent, title, _folder(preferences))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    formats = {f"{extension[1:].upper()} (*{extension})": extension for extension in extensions}
    dialog.setNameFilters(list(formats))
    dialog.setDefaultSuffix(extensions[0])
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(formats[name]))
    dialog.selectFile(re.sub(r'[<>:"/\\|?*.]', "_", stem) + extensions[0])
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    return as_typed(_remembered(preferences, dialog.selectedFiles()[0]), extensions)


def as_typed(path: Path, extensions: Sequence[str]) -> Path:
    """Windows makes `a.arff.xlsx` of `a.arff`. It asked nothing about overwriting the latter."""
    typed = path.with_suffix("")
    return typed if typed.suffix.lower() in extensions and not typed.exists() else path


def _folder(preferences: QSettings) -> str:
    return str(preferences.value("folder", ""))


def _remembered(preferences: QSettings, name: str) -> Path:
    preferences.setValue("folder", str(Path(name).parent))
    return Path(name)
