"""Options and views as JSON, for the native module."""

import json
import os
from collections.abc import Mapping

import numpy as np


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"expected numbers, text, lists and dicts, not {type(value).__name__}")


dumps = json.JSONEncoder(default=_plain, allow_nan=False).encode
