"""Relabels the suits of decisions, to make more examples of each."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zimo import _core
from zimo._arguments import Observation, Rules, index_array, rules_text


class SuitSymmetry:
    """The orders of the suits under which a room plays the same.

    Each method takes rows, and in `which` a place in `orders` for each row, or
    one for all. It gives new arrays.

    Attributes:
        orders: [symmetries, 3]: what the suits m, p and s become. The first
            changes nothing, and in some rooms it is the only one.
        inverses: For each order, the place of the one that undoes it.
    """

    def __init__(self, rules: Rules) -> None:
        orders, actions = zip(
            *_core.suit_symmetries(rules_text(rules)), strict=True
        )
        self.orders = np.array(orders, np.int32)
        self.inverses = np.array(
            [orders.index(undone.tolist()) for undone in self.orders.argsort()]
        )
        self._actions = np.array(actions, np.int32)

    def __len__(self) -> int:
        return len(self.orders)

    def observations(
        self, rows: ArrayLike, observation: Observation, which: ArrayLike
    ) -> NDArray[np.uint8]:
        """Gives what the seat would see with the suits relabelled."""
        array = _rows(
            "observations", rows, _core.observation_bytes(observation)
        )
        if array.dtype != np.uint8:
            raise TypeError(f"observations must be uint8, not {array.dtype}")
        orders = self.orders[self._places(which, len(array))]
        return _core.permute_rows(observation, array, orders)

    def masks(self, masks: ArrayLike, which: ArrayLike) -> NDArray[Any]:
        """Moves each action's column, of masks, logits or probabilities."""
        array = _rows("masks", masks, self._actions.shape[1])
        sources = self._actions[self.inverses[self._places(which, len(array))]]
        return np.take_along_axis(array, sources, axis=1)

    def actions(
        self, actions: ArrayLike, which: ArrayLike
    ) -> NDArray[np.int32]:
        """Gives the same actions on the relabelled tiles."""
        ids = index_array("actions", actions, self._actions.shape[1])
        return self._actions[self._places(which, len(ids)), ids]

    def _places(self, which: ArrayLike, rows: int) -> NDArray[np.int32]:
        places = index_array("which", which, len(self))
        if len(places) not in (1, rows):
            raise ValueError(f"which has {len(places)} places for {rows} rows")
        return np.broadcast_to(places, rows)


def _rows(name: str, rows: ArrayLike, width: int) -> NDArray[Any]:
    array = np.ascontiguousarray(rows)
    if array.ndim != 2 or array.shape[1] != width:
        raise ValueError(
            f"{name} must have shape (rows, {width}), not {array.shape}"
        )
    return array
