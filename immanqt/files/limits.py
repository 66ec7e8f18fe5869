"""The largest tables that are read, and that a workbook can hold."""

from immanqt.core.messages import InputError

MAX_CELLS = 1_000_000_000
MAX_BYTES = 16 * 2**30
MAX_INFLATION = 500  # an archive may unpack to this many times its size,
FREE_INFLATION = 256 * 2**20  # or to this many bytes if that is more
EXCEL_COLUMNS = 16_384
EXCEL_ROWS = 1_048_576
EXCEL_TEXT = 32_767

# The cells that are read, and written, between two reports of progress.
CHUNK_CELLS = 100_000
WRITTEN_CELLS = 10_000


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            "The table has {rows:,} rows and {columns:,} columns; the limit is {limit:,} cells.",
            rows=rows,
            columns=columns,
            limit=MAX_CELLS,
        )


def check_bytes(size: int, packed: int) -> None:
    """Refuse `size` bytes of content that come from a file of `packed` bytes."""
    if size > MAX_BYTES:
        raise InputError("The file holds more than the limit of {limit} GB.", limit=MAX_BYTES >> 30)
    if size > max(FREE_INFLATION, packed * MAX_INFLATION):
        raise InputError(
            "The archive unpacks to over {times} times its size; if it is a real table, "
            "open it as plain text.",
            times=MAX_INFLATION,
        )
