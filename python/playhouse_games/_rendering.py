"""The modes in which every environment renders."""

from typing import Any

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 4}


class UnknownModeError(ValueError, TypeError):
    """Stable-Baselines3 asks for `rgb_array` first, and tries again without on a `TypeError`."""


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise UnknownModeError(f"unknown render_mode {mode!r}; the choices are 'ansi' and 'human'")
    return mode
