"""The API key. Notes and standard error go to journals, and servers repeat keys in their errors."""

import os
import re

from settings import SettingsError

HIDDEN = "[key]"
# A word is hidden if it has so many characters of the key in a row. That covers a key that a
# server has cut short, escaped or partly masked.
FRAGMENT = 8
# A shorter key is a placeholder, and hiding it would change actions.
SHORTEST = 4


class Key:
    def __init__(self, variable: str) -> None:
        self.variable = variable
        self._value = os.environ.get(variable, "").strip()
        if not re.fullmatch(r"[!-~]*", self._value):
            raise SettingsError(
                f"The key in {variable} has a space, a line break or a character that is not "
                "ASCII in it. Copy it again."
            )

    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._value}"} if self._value else {}

    def advice(self) -> str:
        """What to do when an endpoint refuses a request for its key."""
        if self._value:
            return f"Check the key in {self.variable}."
        if self.variable:
            return (
                f"No key was sent, since {self.variable} is not set. With --sandbox, only an agent "
                "that is named in --trust gets the environment."
            )
        return "No key was sent, since the setting `key_variable` is empty."

    def redact(self, text: str) -> str:
        key = self._value
        if len(key) < SHORTEST:
            return text
        if len(key) < FRAGMENT:
            return re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", HIDDEN, text)
        fragments = {key[at : at + FRAGMENT] for at in range(len(key) - FRAGMENT + 1)}

        def hide(match: re.Match[str]) -> str:
            word = match[0]
            is_secret = any(word[at : at + FRAGMENT] in fragments for at in range(len(word)))
            return HIDDEN if is_secret else word

        return re.sub(r"""[^\s"'<>]+""", hide, text.replace(key, HIDDEN))
