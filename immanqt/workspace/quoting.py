"""A command as a line that the system's shell takes word for word."""

import re
import shlex
import sys
from collections.abc import Sequence

# PowerShell passes on what follows this word as it stands. cmd passes on the word too.
VERBATIM = "--%"
_PLAIN = re.compile(r"[\w:.\\/-][\w@:.\\/-]*")
_CHANGED_BY_POWERSHELL = re.compile(r'[$`"“”„]|%.*%|\\$|^$')


def command_line(words: Sequence[str]) -> str:
    """On Windows, one spelling serves at the prompts of both cmd and PowerShell."""
    if sys.platform != "win32":
        return shlex.join(["immanqt", *words])
    verbatim = [VERBATIM] if any(map(_CHANGED_BY_POWERSHELL.search, words)) else []
    return " ".join(["immanqt", *verbatim, *map(_for_windows, words)])


def _for_windows(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    pieces = word.split("%") if word.count("%") > 1 else [word]  # %"PATH"% names no variable
    return "%".join(map(_in_quotes, pieces))


def _in_quotes(text: str) -> str:
    """A quote is doubled, and so are the backslashes before one."""
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""') + '"'
