"""The modes in which every environment renders."""

from typing import Any

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 4}


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f"unknown render_mode {mode!r}; the choices are 'ansi' and 'human'")
    return mode
