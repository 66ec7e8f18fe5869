"""The `immanqt` command: a subcommand, or else the window."""

import sys
from collections.abc import Sequence

from immanqt.cli import arguments, commands
from immanqt.core.messages import InputError


def main(argv: Sequence[str] | None = None) -> int:
    given = arguments.parse(sys.argv[1:] if argv is None else argv)
    try:
        if given.command:
            commands.execute(given)
            return 0
        from immanqt.gui.app.start import open_window

        return open_window(
            arguments.paths(given), arguments.read_options(given), run=bool(given.example)
        )
    except InputError as error:
        print(f"immanqt: {error}", file=sys.stderr)
    except MemoryError:
        print("immanqt: There is not enough memory for this table.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


if __name__ == "__main__":
    sys.exit(main())
