"""Every text has its Spanish. After changing one, run packaging/translate.py."""

import gettext
import runpy
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[1]
TOOL = runpy.run_path(str(ROOT / "packaging/translate.py"))


@pytest.fixture(scope="module")
def texts():
    return TOOL["texts"]()


def fields(template):
    return {
        (name, (spec or "").replace(",", ""))
        for _, name, spec, _ in Formatter().parse(template)
        if name
    }


def test_every_text_is_translated_and_compiled(texts):
    spanish = {message.id: message.string for message in TOOL["catalogue"]() if message.id}
    assert [text for text in texts if not spanish.get(text)] == []
    assert [text for text in spanish if text not in texts] == []
    with TOOL["SOURCE"].with_suffix(".mo").open("rb") as stream:
        compiled = gettext.GNUTranslations(stream)
    assert {text: compiled.gettext(text) for text in texts} == spanish
    assert [text for text in texts if fields(text) != fields(spanish[text])] == []
