"""What a module may return: logits, and beside them some heads."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

# As in agents/network/graph.h.
OUTPUTS = ("logits", "points", "waits", "tiles")
BY_SEAT_AND_KIND = (3, 34)


def named_outputs(result: Any) -> dict[str, Any]:
    """Gives a module's result by name, with the logits first."""
    if hasattr(result, "_asdict"):
        result = result._asdict()
    if isinstance(result, tuple | list):
        raise ValueError(
            f"the module gives a {type(result).__name__}, whose parts have no "
            'names; return a dict, such as {"logits": ..., "points": ...}'
        )
    if not isinstance(result, Mapping):
        return {"logits": result}
    if "logits" not in result or not result.keys() <= {*OUTPUTS}:
        raise ValueError(
            f"the module gives {', '.join(map(repr, result))}, where it must "
            f"give 'logits', and may add {', '.join(map(repr, OUTPUTS[1:]))}"
        )
    return {name: result[name] for name in OUTPUTS if name in result}


def _shapes_for(name: str, actions: int) -> list[tuple[int, ...]]:
    if name == "logits":
        return [(actions,)]
    if name == "points":
        return [(), (1,), (actions,)]
    seats, kinds = BY_SEAT_AND_KIND
    return [(seats, kinds), (seats * kinds,)]


def joined_outputs(result: Any, rows: int, actions: int) -> Tensor:
    """Gives each row's logits and then its heads' numbers, side by side."""
    parts = []
    for name, output in named_outputs(result).items():
        if not isinstance(output, Tensor):
            raise ValueError(
                f"the module's {name} must be a tensor, "
                f"not a {type(output).__name__}"
            )
        shapes = _shapes_for(name, actions)
        wanted = [[rows, *shape] for shape in shapes]
        # A bare `squeeze()` drops the batch axis of a single row.
        is_squeezed = rows == 1 and output.shape in shapes
        if list(output.shape) not in wanted and not is_squeezed:
            raise ValueError(
                f"the module gives {name} of shape {list(output.shape)}, where "
                f"{rows} rows under these rules need "
                + " or ".join(map(str, wanted))
            )
        parts.append(output.reshape(rows, -1).float())
    return torch.cat(parts, dim=1)
