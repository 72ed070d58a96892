"""The `[settings]` of agent.toml, checked."""

import re
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

Json = dict[str, Any]
T = TypeVar("T")

SECRET_NAME = re.compile(
    r"(key|token|secret|password|^sig|signature|^auth|authorization)$", re.IGNORECASE
)
MOVE_THE_KEY = (
    "Settings are written to journals, so remove it, replace it with a new one, and put that in "
    "the environment variable OPENAI_API_KEY."
)
KINDS = {str: "text in quotes", int: "a whole number", dict: "a table"}


class SettingsError(Exception):
    """Its message quotes no value, since a wrong one may be a key."""


@dataclass(frozen=True)
class Settings:
    url: str  # the whole address of chat completions
    model: str
    key_variable: str
    instructions: str
    parameters: Json
    max_listed: int
    attempts: int

    @staticmethod
    def read(given: Json) -> "Settings":
        def get(name: str, default: T) -> T:
            value: T = given.get(name, default)
            if type(value) is not type(default):
                raise SettingsError(f"The setting `{name}` must be {KINDS[type(default)]}.")
            return value

        def count(name: str, default: int, most: int) -> int:
            if not 1 <= (value := get(name, default)) <= most:
                raise SettingsError(f"The setting `{name}` must be from 1 to {most}.")
            return value

        parameters: Json = get("parameters", {})
        for name in [*given, *parameters]:
            if re.fullmatch(r"(.*api.?)?key|token|password|authorization", name, re.IGNORECASE):
                raise SettingsError(f"The setting `{name}` looks like a key. {MOVE_THE_KEY}")
        for name in sorted({"model", "messages", "stream"} & parameters.keys()):
            raise SettingsError(f"Remove `{name}` from `parameters`: the agent decides it.")

        url, model = get("url", "").strip(), get("model", "").strip()
        if not url or not model:
            raise SettingsError(
                "Set `url` and `model` under [settings] in this agent's agent.toml, such as "
                'url = "http://localhost:11434/v1" and model = "llama3.2".'
            )
        key_variable = get("key_variable", "OPENAI_API_KEY")
        if not re.fullmatch(r"\w*", key_variable, re.ASCII):
            raise SettingsError(
                "The setting `key_variable` must be the name of an environment variable, with no "
                "`$`. If it is the key itself, replace that key: settings are written to journals."
            )
        return Settings(
            url=completions_url(url),
            model=model,
            key_variable=key_variable,
            instructions=get("instructions", ""),
            parameters=parameters,
            max_listed=count("max_listed", 200, most=100_000),
            attempts=count("attempts", 8, most=100),
        )


def completions_url(url: str) -> str:
    """Takes an endpoint's base, such as https://host/v1, or the whole address."""
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not re.fullmatch(r"[!-~]+", url):
        raise SettingsError(
            "The setting `url` must start with http:// or https://, in ASCII with no spaces, "
            'such as "http://localhost:11434/v1".'
        )
    if "@" in parts.netloc or any(SECRET_NAME.search(name) for name, _ in parse_qsl(parts.query)):
        raise SettingsError(f"The setting `url` holds a password or a key. {MOVE_THE_KEY}")
    base = parts.path.rstrip("/").removesuffix("/chat/completions")
    return parts._replace(path=f"{base}/chat/completions", fragment="").geturl()
