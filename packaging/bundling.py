"""For the bundle's spec: leave out what the program never loads."""

import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

_UNUSED = re.compile(
    r"plugins/(egldevice|generic|networkinformation|tls|xcbglintegrations|wayland-graphics)"
    r"|plugins/platforms/libq(eglfs|linuxfb|minimal|vkkhr|vnc)|libqgtk3|opengl32sw"
    r"|plugins/imageformats/(lib)?q(gif|icns|jpeg|pdf|tga|tiff|wbmp|webp)"
    r"|translations/qt(?!base_es)|mpl-data/sample_data|__pycache__"
)


def slimmed(binaries, datas):
    """Without unused Qt plugins and, on Linux, the libraries that only they needed (GTK)."""
    binaries, datas = (
        [e for e in toc if not _UNUSED.search(Path(e[0]).as_posix())] for toc in (binaries, datas)
    )
    if sys.platform != "linux":
        return binaries, datas
    optional = {Path(name).name for name, source, _ in binaries if _is_optional(Path(source))}
    roots = [source for name, source, _ in binaries if Path(name).name not in optional]
    needed = {Path(name).name for source in roots for name, _ in get_imports(source)}
    unneeded = optional - needed
    return ([e for e in toc if Path(e[0]).name not in unneeded] for toc in (binaries, datas))


def _is_optional(source):
    shared = source.name.startswith("lib") and not source.name.startswith("libpython")
    return shared and (source.parts[-3:-1] == ("Qt", "lib") or "site-packages" not in source.parts)
