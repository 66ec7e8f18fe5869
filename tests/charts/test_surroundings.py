"""Charts and the user's own matplotlib leave each other alone. Each case is a new process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

START = """
import hashlib, io, os, sys
from immanqt.charts.bars import Bars
from immanqt.charts.render import FORMATS, save

def saved(name="a", format="png"):
    chart = Bars([name, "$b$"], [1, -2], [0, 1], [0, 1], title="T", x_label="x")
    save(chart, stream := io.BytesIO(), format, dpi=60)
    return stream.getvalue()
"""
HOSTILE = """
backend: module://nowhere
axes.formatter.use_mathtext: True
axes.linewidth: 5
figure.autolayout: True
font.family: serif
font.size: 30
font.weight: bold
legend.shadow: True
patch.force_edgecolor: True
path.sketch: 2, 10, 2
pdf.use14corefonts: True
savefig.bbox: tight
savefig.transparent: True
svg.fonttype: none
text.antialiased: False
text.usetex: True
xtick.minor.visible: True
"""
RARE = "\U00011ac0"  # of the Pau Cin Hau script


def run(code, **variables):
    command = [sys.executable, "-W", "error", "-c", code]
    root, environment = Path(__file__).parents[2], os.environ | variables
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_importing_loads_neither_matplotlib_nor_qt():
    code = """
import importlib, pkgutil, sys, immanqt.charts
for module in pkgutil.iter_modules(immanqt.charts.__path__, "immanqt.charts."):
    importlib.import_module(module.name)
print(*{"matplotlib", "PySide6"} & set(sys.modules))
"""
    assert run(code) == []


@pytest.mark.parametrize("backend", ["module://matplotlib_inline.backend_inline", "nonsense"])
def test_a_backend_that_is_not_installed_does_no_harm(backend):
    code = "saved(); print(os.environ['MPLBACKEND'], 'matplotlib.pyplot' in sys.modules)"
    assert run(START + code, MPLBACKEND=backend) == [backend, "False"]


def test_later_plots_get_the_user_s_backend():
    code = "saved(); from matplotlib import pyplot; print(type(pyplot.figure().canvas).__name__)"
    assert run(START + code, MPLBACKEND="svg") == ["FigureCanvasSVG"]


def test_a_matplotlibrc_changes_no_byte_and_stays_in_force(tmp_path):
    code = """
import matplotlib
before = dict(dict.items(matplotlib.rcParams))
print(before["font.size"], *(hashlib.sha256(saved(format=f)).hexdigest() for f in FORMATS))
assert dict(dict.items(matplotlib.rcParams)) == before
"""
    (tmp_path / "hostile").write_text(HOSTILE)
    (tmp_path / "empty").write_text("")
    hostile = run(START + code, MATPLOTLIBRC=str(tmp_path / "hostile"))
    plain = run(START + code, MATPLOTLIBRC=str(tmp_path / "empty"))
    assert (hostile[0], plain[0]) == ("30.0", "10.0")
    assert hostile[1:] == plain[1:]


def build_font(path):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 900))
    pen.lineTo((1000, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "triangle"], pen.glyph())
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(RARE): "triangle"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "0 Sans", "styleName": "Regular", "psName": "Triangles"})
    font.setupOS2()
    font.setupPost()
    font.save(path)


@pytest.mark.skipif(sys.platform != "linux", reason="installs a font as Linux does")
def test_a_font_installed_after_matplotlib_s_first_run_is_used_for_what_dejavu_lacks(tmp_path):
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts" / "damaged.ttf").write_text("not a font")
    build_font(tmp_path / "triangles.ttf")
    code = f"""
import matplotlib.font_manager
os.rename({str(tmp_path / "triangles.ttf")!r}, {str(tmp_path / "fonts" / "triangles.ttf")!r})
name = {"x" + RARE!a}
print(saved(name) != saved("x\\ufffd"), *(b"Triangles" in saved(name, f) for f in ("svg", "pdf")))
"""
    folders = {"XDG_DATA_HOME": str(tmp_path), "MPLCONFIGDIR": str(tmp_path)}
    assert run(START + code, **folders) == ["True"] * 3
