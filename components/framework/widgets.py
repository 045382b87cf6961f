"""Cards, page frames and tables, so that every page looks and behaves alike."""

from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import html
from pathvalidate import sanitize_filename

from core.base.text import cell_text
from core.exports.text import delimited

SHOWN_ROWS = 300
LONG_CELL = 18
"""A column with longer text than this wraps before the table has to be scrolled sideways."""


def card(title: Any, *children: Any, hint: Any = None, grow: bool = False, **more: Any) -> html.Section:
    """A white panel with a title, and a hint or small controls at its top right. A `grow` card fills its column."""
    head = html.Header([html.H2(title), html.Div(hint, className="hint")], className="card-head") if title else None
    return html.Section([head, *children], className="card grow" if grow else "card", **more)


def with_sidebar(controls: list[Any], *content: Any) -> html.Div:
    """A page with controls down the left, and the content in a row that fills the rest of the window."""
    return html.Div([html.Aside(controls, className="card sidebar"), *content], className="row")


def column(*children: Any, flex: str = "1 1 0") -> html.Div:
    """Cards stacked top to bottom. It scrolls if they do not fit."""
    return html.Div(list(children), className="column", style={"flex": flex})


def row(*children: Any) -> html.Div:
    """Cards or columns side by side, filling the space."""
    return html.Div(list(children), className="row")


def pair(*fields: Any) -> html.Div:
    """Controls side by side."""
    return html.Div(list(fields), className="pair")


def folded(title: str, *children: Any) -> html.Details:
    """Rare settings, closed until asked for."""
    return html.Details([html.Summary(title), html.Div(list(children), className="stack")], className="folded")


def note(*text: Any) -> html.P:
    """A line of explanation in small type."""
    return html.P(list(text), className="note")


def empty(text: str, *children: Any) -> html.Div:
    """What an empty panel shows: why, and what to do next."""
    return html.Div([html.P(text), *children], className="empty")


def swatch(colour: str) -> html.Span:
    return html.Span(className="swatch", style={"background": colour})


def table_tools(frame: pd.DataFrame, name: str, caption: str = "") -> html.Div:
    """A caption, and buttons to copy a table and to download it as `name`.csv, both whole and at full precision."""
    file_name = sanitize_filename(name, replacement_text="_") + ".csv"
    tools = [
        html.Span(caption, className="note"),
        html.Button("Copy", className="link", **{"data-copy": delimited(frame, "\t").decode()}),
        html.Button(
            "Download", className="link", **{"data-download": delimited(frame).decode(), "data-name": file_name}
        ),
    ]
    return html.Div(tools, className="table-tools")


def table(frame: pd.DataFrame, name: str, *, caption: str = "") -> html.Div:
    """A table under its `table_tools`."""
    percents = [str(title).endswith("%") for title in frame.columns]
    body = [
        [cell_text(value, percent=percent) for value, percent in zip(values, percents, strict=True)]
        for values in frame.head(SHOWN_ROWS).itertuples(index=False)
    ]
    if len(frame) > SHOWN_ROWS:
        caption = f"{caption} The first {SHOWN_ROWS} of {len(frame):,} rows; copy or download for all.".strip()
    left_aligned = [f"text-{n + 1}" for n, kind in enumerate(frame.dtypes) if not pd.api.types.is_numeric_dtype(kind)]
    long = [f"long-{n + 1}" for n, cells in enumerate(zip(*body, strict=True)) if max(map(len, cells)) > LONG_CELL]
    grid = dmc.Table(data={"head": [str(title) for title in frame.columns], "body": body}, stickyHeader=True)
    scroller = html.Div(grid, className=" ".join(["table-scroll", *left_aligned, *long]), tabIndex=0)
    return html.Div([table_tools(frame, name, caption), scroller], className="table", **{"data-table": name})
