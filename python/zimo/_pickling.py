"""The stored form that environments, agents and clones share."""

import json
import zlib
from typing import Any, ClassVar

from zimo._arguments import to_json

FORMAT_VERSION = 2


class Stored:
    """Pickles and copies through a versioned, checksummed description.

    A subclass describes itself as JSON fields and some bytes. The attributes
    that it does not list in `_DESCRIBED` are pickled in the ordinary way.
    """

    _DESCRIBED: ClassVar[tuple[str, ...]]

    def _describe(self) -> tuple[dict[str, Any], bytes]:
        raise NotImplementedError

    def _rebuild(self, fields: dict[str, Any], data: bytes) -> None:
        raise NotImplementedError

    def _migrate(
        self, fields: dict[str, Any], data: bytes
    ) -> tuple[dict[str, Any], bytes]:
        """Turns a description of format 1 into today's."""
        return fields, data

    def __getstate__(self) -> dict[str, Any]:
        fields, data = self._describe()
        # The zlib format carries a checksum.
        sealed = zlib.compress(to_json(fields).encode() + b"\n" + data, 1)
        return {
            "format_version": FORMAT_VERSION,
            "sealed": sealed,
            "attributes": {
                name: value
                for name, value in vars(self).items()
                if name not in self._DESCRIBED
            },
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        refusal = f"cannot load the pickled {type(self).__name__}"
        try:
            if state["format_version"] > FORMAT_VERSION:
                raise ValueError(
                    f"it has format version {state['format_version']}, which "
                    f"needs a newer Zimo; this one reads up to {FORMAT_VERSION}"
                )
            text, _, data = zlib.decompress(state["sealed"]).partition(b"\n")
            fields = json.loads(text)
            vars(self).update(state["attributes"])
            if state["format_version"] == 1:
                fields, data = self._migrate(fields, data)
            self._rebuild(fields, data)
        except (KeyError, TypeError, zlib.error) as error:
            raise ValueError(f"{refusal}: it is damaged ({error})") from error
        except ValueError as error:
            raise ValueError(f"{refusal}: {error}") from error
