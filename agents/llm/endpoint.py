"""A client of OpenAI's chat completions, which many other servers offer too.

All text that it returns or raises has the key taken out.
"""

import json
import random
import re
import ssl
import sys
import time
from dataclasses import dataclass
from datetime import timezone
from email.message import Message
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import URLError
from urllib.request import HTTPErrorProcessor, Request, build_opener

from key import Key
from settings import Json, Settings

FIRST_WAIT = 0.5  # seconds; it doubles with each attempt
LONGEST_WAIT = 60.0
CONNECTION_ATTEMPTS = 3
MAX_RESPONSE_BYTES = 8 << 20
MAX_QUOTED_CHARS = 400
# Only OpenAI has a code for it.
UNKNOWN_MODEL = re.compile(
    r"\bmodel\b.*\b(not found|not exist)|(unknown|invalid|valid|no such) model\b", re.IGNORECASE
)


class EndpointError(Exception):
    """The endpoint gave no reply, through no fault of the model's."""


class TemporaryError(EndpointError):
    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class ConnectionFailed(TemporaryError):
    pass


class OutOfTime(Exception):
    """The endpoint took the request, and the model did not finish in time."""


@dataclass(frozen=True)
class Tokens:
    prompt: int = 0
    completion: int = 0
    reasoning: int = 0  # a part of `completion`

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(
            self.prompt + other.prompt,
            self.completion + other.completion,
            self.reasoning + other.reasoning,
        )

    def __str__(self) -> str:
        counts = f"{self.prompt} in, {self.completion} out"
        if self.reasoning:
            return f"{counts} ({self.reasoning} reasoning)"
        return counts if self.prompt or self.completion else "not reported"


@dataclass(frozen=True)
class Reply:
    thinking: str
    answer: str
    is_cut_off: bool
    tokens: Tokens


@dataclass(frozen=True)
class Response:
    status: int
    headers: Message
    body: str


class AnyStatus(HTTPErrorProcessor):
    """Returns every response as it is. urllib would follow a redirect, and take the key along."""

    def http_response(self, request: Request, response: HTTPResponse) -> HTTPResponse:
        return response

    https_response = http_response


class Endpoint:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._key = Key(settings.key_variable)
        self._opener = build_opener(AnyStatus)
        self._name = f"The endpoint {settings.url}"

    def complete(self, messages: list[Json], deadline: float) -> Reply:
        """Asks the model, until `deadline` on the clock of `time.monotonic`."""
        attempt = 1
        while True:
            try:
                return self._read_reply(self._post(messages, deadline))
            except TemporaryError as error:
                most = self._settings.attempts
                if isinstance(error, ConnectionFailed):
                    most = min(most, CONNECTION_ATTEMPTS)
                if attempt >= most:
                    raise EndpointError(f"{error}\nGave up after attempt {attempt}.") from None
                wait, left = backoff(attempt, error.retry_after), deadline - time.monotonic()
                if wait >= left:
                    raise EndpointError(
                        f"{error}\nThe next attempt is due in {wait:.1f} s, but the clock has "
                        f"{max(left, 0):.1f} s left."
                    ) from None
                summary = str(error).splitlines()[0]
                print(f"{summary} Trying again in {wait:.1f} s.", file=sys.stderr, flush=True)
                time.sleep(wait)
                attempt += 1

    def _post(self, messages: list[Json], deadline: float) -> Response:
        body = {"model": self._settings.model, "messages": messages, **self._settings.parameters}
        headers = {"Content-Type": "application/json", "User-Agent": "playhouse-llm"}
        request = Request(
            self._settings.url, json.dumps(body).encode(), headers | self._key.headers()
        )
        try:
            with self._opener.open(request, timeout=time_left(deadline)) as response:
                received = bytearray()
                # In pieces, since some servers send spaces for as long as the model takes.
                while piece := response.read1(1 << 16):
                    received += piece
                    time_left(deadline)
                    if len(received) > MAX_RESPONSE_BYTES:
                        raise EndpointError(f"{self._name} sent over 8 MiB. Check `url`.")
                if response.length:
                    raise ConnectionError("the response stopped halfway")
                return Response(
                    response.status, response.headers, received.decode(errors="replace")
                )
        except TimeoutError:
            # urllib wraps a timeout while connecting in a URLError, so this one came later.
            raise OutOfTime from None
        except (OSError, HTTPException, UnicodeError) as error:
            raise self._connection_error(error) from None

    def _connection_error(self, error: Exception) -> EndpointError:
        cause = error.reason if isinstance(error, URLError) else error
        reason = self._quote(getattr(cause, "strerror", None) or str(cause))
        if isinstance(cause, ssl.SSLCertVerificationError):
            return EndpointError(
                f"{self._name} has a certificate that is not trusted: {reason}\n"
                "Check `url`, or name the certificate of its authority in SSL_CERT_FILE."
            )
        return ConnectionFailed(
            f"{self._name} is down or cannot be reached: {reason}.\n"
            "Start it, or check `url`. With --sandbox, only an agent that is named in --trust has "
            "a network."
        )

    def _read_reply(self, response: Response) -> Reply:
        try:
            body = json.loads(response.body)
        except (ValueError, RecursionError):
            body = None
        choice = pick(body, "choices", 0)
        message = pick(choice, "message")
        if response.status != 200 or not isinstance(message, dict) or pick(choice, "error"):
            raise self._response_error(response, body)

        def text(value: Any) -> str:
            parts = [pick(part, "text") for part in value] if isinstance(value, list) else [value]
            return self._key.redact("".join(part for part in parts if isinstance(part, str)))

        def count(*path: str) -> int:
            value = pick(body, "usage", *path)
            return value if isinstance(value, int) and 0 <= value < 1 << 40 else 0

        thinking, answer = split_thinking(text(message.get("content") or message.get("refusal")))
        return Reply(
            thinking=text(message.get("reasoning_content") or message.get("reasoning")) + thinking,
            answer=answer,
            is_cut_off=pick(choice, "finish_reason") == "length",
            tokens=Tokens(
                count("prompt_tokens"),
                count("completion_tokens"),
                count("completion_tokens_details", "reasoning_tokens"),
            ),
        )

    def _response_error(self, response: Response, body: Any) -> EndpointError:
        error = pick(body, "error") or pick(body, 0, "error") or pick(body, "choices", 0, "error")
        error = error or body
        status, code = response.status, pick(error, "code")
        # A gateway that has begun its response reports a failure in the body.
        if status == 200 and isinstance(code, int) and 400 <= code < 600:
            status = code
        said = pick(error, "message") or pick(error, "detail") or error
        said = self._quote(said if isinstance(said, str) else response.body)
        detail = f"(HTTP {status}: {said})" if said else f"(HTTP {status})"

        def fatal(what: str, advice: str) -> EndpointError:
            return EndpointError(f"{self._name} {what} {detail}.\n{advice}")

        if 300 <= status < 400:
            target = self._quote(response.headers.get("Location", "nowhere"))
            return EndpointError(
                f"{self._name} redirects to {target} (HTTP {status}).\n"
                "Redirects are not followed, so that the key goes nowhere else. Correct `url`."
            )
        if status == 402 or "insufficient_quota" in (code, pick(error, "type")):
            return fatal("says that the quota is used up", "Add credit, or raise the limit.")
        if status in (408, 429) or status >= 500:
            what = "is limiting the rate of requests" if status == 429 else "is failing"
            return TemporaryError(f"{self._name} {what} {detail}.", retry_after(response.headers))
        if code == "model_not_found" or (status in (400, 404) and UNKNOWN_MODEL.search(said)):
            return fatal(f"does not have the model `{self._settings.model}`", "Check `model`.")
        if status == 401:
            what = "refused the key" if self._key.headers() else "needs a key"
            return fatal(what, self._key.advice())
        if status == 403:
            return fatal("denied access", self._key.advice())
        if status in (404, 405) or status < 300:
            return fatal("gave no chat completion", "Check `url`, which usually ends in /v1.")
        return fatal(
            "refused the request",
            "Check `model` and `parameters`. If the prompt is too long, lower `max_listed`.",
        )

    def _quote(self, text: str) -> str:
        """A server's words, on one short line."""
        line = " ".join(self._key.redact(text).split()).rstrip(".")
        return line if len(line) <= MAX_QUOTED_CHARS else f"{line[:MAX_QUOTED_CHARS]}..."


def time_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise OutOfTime
    return left


def backoff(attempt: int, at_least: float | None) -> float:
    """The seconds to wait after this attempt. Jitter keeps parallel matches out of step."""
    wait = min(FIRST_WAIT * 2.0 ** (attempt - 1), LONGEST_WAIT)
    return max(wait, at_least or 0) + random.uniform(0, wait / 4)


def retry_after(headers: Message) -> float | None:
    """The seconds that a server asks to be left alone, if it says."""
    for name, unit in [("Retry-After-Ms", 0.001), ("Retry-After", 1)]:
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value := headers.get(name, "").strip()):
            return float(value) * unit
    try:
        date = parsedate_to_datetime(headers.get("Retry-After", ""))
    except (ValueError, OverflowError):
        return None
    return date.replace(tzinfo=date.tzinfo or timezone.utc).timestamp() - time.time()


def split_thinking(content: str) -> tuple[str, str]:
    """Separates the thinking that some models write in tags from their answer."""
    thinking, _, rest = content.rpartition("</think>")
    answer, _, unfinished = rest.partition("<think>")
    return (thinking.replace("<think>", "") + unfinished).strip(), answer.strip()


def pick(value: Any, *path: str | int) -> Any:
    """What is at this path in a piece of JSON, or None."""
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value
