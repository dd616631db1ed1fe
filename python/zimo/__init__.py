"""A reinforcement-learning environment for regional Chinese mahjong.

Importing this package loads NumPy and nothing heavier. `zimo.gym` and
`zimo.aec` need Gymnasium; `zimo.nn` and `zimo.distributed` need PyTorch.
"""

from zimo import _core
from zimo._advantages import Targets, advantages
from zimo._agents import Agent
from zimo._buffers import Buffers, Endings, Step
from zimo._evaluation import eval
from zimo._policy import Turns
from zimo._queries import encode, hint, replay, score
from zimo._states import TableState, TableStates
from zimo._suits import SuitSymmetry
from zimo._training import train
from zimo._vector import ACTIONS, VectorEnv, actions, layout

__version__: str = _core.VERSION

__all__ = [
    "ACTIONS",
    "Agent",
    "Buffers",
    "Endings",
    "Step",
    "SuitSymmetry",
    "TableState",
    "TableStates",
    "Targets",
    "Turns",
    "VectorEnv",
    "actions",
    "advantages",
    "encode",
    "eval",
    "hint",
    "layout",
    "replay",
    "score",
    "train",
]
