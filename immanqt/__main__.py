"""The `immanqt` command: a subcommand, or else the window."""

import sys
from collections.abc import Sequence

from immanqt.cli import arguments, commands, streams
from immanqt.core.messages import InputError


def main(argv: Sequence[str] | None = None) -> int:
    streams.set_up()
    try:
        given = arguments.parse(sys.argv[1:] if argv is None else argv)
        if given.command:
            commands.execute(given)
            return 0
        from immanqt.gui.app.start import open_window

        paths, options = arguments.paths(given), arguments.read_options(given)
        return open_window(paths, options, streams.complain, run=bool(given.example))
    except InputError as error:
        streams.complain(error)
    except MemoryError:
        streams.complain("There is not enough memory for this table.")
    except KeyboardInterrupt:
        return 130
    return 2


if __name__ == "__main__":
    sys.exit(main())
