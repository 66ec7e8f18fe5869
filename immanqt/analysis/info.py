"""A summary of what was read."""

from typing import Any

import numpy as np

from immanqt.analysis.row_ids import row_ids
from immanqt.core.dataset import SINGLE, Dataset, Role
from immanqt.core.messages import Message, listed


def summary(data: Dataset, *, with_target: bool = False) -> list[Message]:
    """Rows, features, missing cells, labels and target, a line each."""
    features = data.features
    missing = int(data.summary.missing[features].sum())
    constant = data.summary.constant[features] & (data.summary.missing[features] < data.rows)
    lines = [
        Message("Rows: {count:,}", count=data.rows),
        Message("Features: {count:,}", count=len(features)),
    ]
    if data.id_column is not None:
        ids = [
            name.rpartition("/")[2]
            for name in row_ids(data.take_rows(np.arange(min(3, data.rows))), [])
        ]
        lines[0] = Message("{facts} ({names})", facts=lines[0], names=_first(ids))
    if features.size:
        names = _first(data.names_of(features[:3]))
        lines[1] = Message("{facts} ({names})", facts=lines[1], names=names)
    if data.from_rows:
        lines.append(Message("The file has the features in rows."))
    if nominal := int(data.nominal[features].sum()):
        lines.append(Message("Nominal features: {count:,}", count=nominal))
    if constant.any():
        lines.append(Message("Constant features: {count:,}", count=int(constant.sum())))
    share = missing / max(data.rows * len(features), 1)
    lines.append(Message("Missing cells: {count:,} ({share:.1%})", count=missing, share=share))
    if labels := data.names_of(np.flatnonzero(data.roles == Role.LABEL)):
        lines.append(Message("Labels: {names}", names=listed(labels)))
    if (column := data.holder(Role.SUBJECT)) is not None:
        lines.append(Message("Subject: {name}", name=data.names[column]))
    if (column := data.holder(Role.BATCH)) is not None:
        lines.append(Message("Batch: {name}", name=data.names[column]))
    if with_target:
        target = Message("none") if data.target is None else data.names[data.target]
        lines.append(Message("Target: {name}", name=target))
    return lines


def _first(names: list[str]) -> str:
    return listed((name if len(name) <= 16 else f"{name[:7]}…{name[-8:]}" for name in names), 2)


def _name(data: Dataset, column: int | None) -> str | None:
    return None if column is None else data.names[column]


def facts(data: Dataset, notices: list[Message]) -> dict[str, Any]:
    """The same for programs."""
    features = data.features
    return {
        "rows": data.rows,
        "features": data.names_of(features),
        "nominal": data.names_of(features[data.nominal[features]]),
        "labels": data.names_of(data.labels),
        **{role.name.lower(): _name(data, data.holder(role)) for role in SINGLE},
        "missing": int(data.summary.missing[features].sum()),
        "notices": list(map(str, notices)),
    }
