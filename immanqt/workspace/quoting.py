"""A command as a line that the system's shell takes word for word.

No quoting keeps `$`, `%NAME%` or a quote from both cmd and every PowerShell. On Windows, such a
line therefore starts with `--escaped`, and has `~24~` for `$`: the character's number in hex.
"""

import re
import shlex
import sys
from collections.abc import Sequence

_FLAG = "--escaped"
_PLAIN = re.compile(r"[\w:.\\/-][\w@:.\\/-]*")
_UNQUOTABLE = r'[$`"“”„\r\n]|%(?=.*%)|\\$|^$'


def command_line(words: Sequence[str]) -> str:
    if sys.platform != "win32":
        return shlex.join(["immanqt", *words])
    if any(re.search(_UNQUOTABLE, word) for word in words):
        words = [_FLAG, *(re.sub(f"~|{_UNQUOTABLE}", _escape, word) for word in words)]
    return " ".join(["immanqt", *(w if _PLAIN.fullmatch(w) else f'"{w}"' for w in words)])


def unescaped(words: Sequence[str]) -> list[str]:
    """The words that `command_line` was given, from those that the shell passes on."""
    if not words or words[0] != _FLAG:
        return list(words)
    return [re.sub("~([0-9a-f]{0,4})~", _character, word) for word in words[1:]]


def _escape(found: re.Match[str]) -> str:
    return f"~{ord(found[0]):x}~" if found[0] else "~~"


def _character(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else ""
