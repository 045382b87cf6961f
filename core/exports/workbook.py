"""Tables as the sheets of one Excel workbook. Text is always written as text, so no cell can be a formula or link."""

import io
import math
from collections.abc import Mapping
from numbers import Real

import pandas as pd

from core.base.lengths import tables_in
from core.exports.output import Document

WIDEST_COLUMN = 100
ROWS_MEASURED = 200


def _width(heading: str, cells: pd.Series) -> float:
    longest = max((len(cell) for cell in cells.head(ROWS_MEASURED) if isinstance(cell, str)), default=0)
    return min(max(len(heading), longest, 9) + 2, WIDEST_COLUMN)


def workbook_bytes(tables: Mapping[str, pd.DataFrame]) -> bytes:
    """A sheet for each table, with its headings frozen. A missing value is an empty cell."""
    import xlsxwriter

    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1, "bg_color": "#f1f3f5"})
        for title, table in tables.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for column, (heading, cells) in enumerate(table.items()):
                sheet.set_column(column, column, _width(str(heading), cells))
                for row, cell in enumerate([str(heading), *cells.tolist()]):
                    style = None if row else bold
                    if isinstance(cell, str):
                        # xlsxwriter takes a string of this shape for its own markup. In two runs it is escaped.
                        if cell.startswith("<r>") and cell.endswith("</r>"):
                            sheet.write_rich_string(row, column, cell[:1], book.add_format(), cell[1:])
                        elif cell:
                            sheet.write_string(row, column, cell, style)
                    elif isinstance(cell, bool):
                        sheet.write_boolean(row, column, cell)
                    elif isinstance(cell, float | Real) and not math.isnan(cell):
                        if math.isfinite(cell):
                            sheet.write_number(row, column, cell)
                        else:
                            sheet.write_string(row, column, str(cell))
    return stream.getvalue()


WORKBOOK = Document(
    name="tables",
    title="Every table",
    help="Facies, scores, the scan, statistics, VSP and settings, a sheet each.",
    file="tables.xlsx",
    label="Excel",
    make=lambda request: workbook_bytes(tables_in(request.sheets(), request.unit or "m")),
    is_document=True,
)
