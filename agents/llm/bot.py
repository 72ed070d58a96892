"""An agent that has a language model choose each action, in any turn-based game.

It never chooses for the model. What the model names goes to the host, legal or not, and if the
endpoint fails, the agent exits with the reason. To change what the model is told, edit prompts.py.
"""

import json
import sys
import time
from collections import deque
from dataclasses import dataclass, field

import prompts
from endpoint import Endpoint, EndpointError, OutOfTime, Reply, Tokens
from settings import Json, Settings, SettingsError

REAL_TIME_GAMES = {"dungeon"}
MAX_NOTE_BYTES = 4096
RECENT_ACTIONS = 6
UNCLOCKED_SECONDS = 3600.0  # the time for an action that has no clock
SPARE_SECONDS = 0.25  # to say why there is no action, before the clock runs out
NO_ACTION = "(no action)"  # for the host to refuse, so that it counts every attempt


class CannotPlay(Exception):
    pass


@dataclass
class Turn:
    """One prompt from the host, through all the attempts at it."""

    id: int
    legal: list[str]
    deadline: float
    messages: list[Json]
    tokens: Tokens = field(default_factory=Tokens)
    action: str = NO_ACTION
    why_no_action: str | None = None
    refusals: list[str] = field(default_factory=list)


class Player:
    """The model's seat in one match."""

    def __init__(self, seated: Json) -> None:
        self.game: str = seated["game"]
        if self.game in REAL_TIME_GAMES:
            raise self.real_time_error()
        self.settings = Settings.read(seated["settings"])
        self.endpoint = Endpoint(self.settings)
        self.system_prompt = prompts.system(seated, self.settings.instructions)
        self.recent: deque[str] = deque(maxlen=RECENT_ACTIONS)
        self.tokens = Tokens()
        self.turn: Turn | None = None

    def real_time_error(self) -> CannotPlay:
        return CannotPlay(f"{self.game} runs in real time. This agent plays only turn-based games.")

    def on_prompt(self, update: Json) -> None:
        prompt = update["prompt"]
        # In real time the id is the tick, which does not wait for an action.
        if prompt["id"] != update["accepted"]:
            raise self.real_time_error()
        if self.turn and self.turn.id < prompt["id"]:
            self.recent.append(self.turn.action)
        seconds = UNCLOCKED_SECONDS if prompt.get("ms") is None else prompt["ms"] / 1000
        question = prompts.turn(
            update["text"], list(self.recent), prompt["legal"], self.settings.max_listed
        )
        self.turn = Turn(
            id=prompt["id"],
            legal=prompt["legal"],
            deadline=time.monotonic() + seconds - min(SPARE_SECONDS, seconds / 4),
            messages=[
                {"role": "system", "content": self.system_prompt},
                {"role": "user", "content": question},
            ],
        )
        self.ask(self.turn)

    def on_rejected(self, rejected: Json) -> None:
        turn = self.turn
        # After any other code, a new prompt follows if there is still something to do.
        if turn and rejected["code"] == "illegal" and rejected["id"] == turn.id:
            reason = turn.why_no_action or rejected["message"]
            turn.refusals.append(f"Refused: {turn.action}: {reason}")
            turn.messages.append({"role": "user", "content": prompts.retry(reason)})
            self.ask(turn)

    def ask(self, turn: Turn) -> None:
        try:
            reply = self.endpoint.complete(turn.messages, turn.deadline)
        except OutOfTime:
            # The host ends the match as a timeout, which is not the same result as a crash.
            advice = "Allow more with --clock, or limit its tokens in `parameters`."
            print(f"The model did not reply in time. {advice}", file=sys.stderr, flush=True)
            return
        turn.messages.append({"role": "assistant", "content": reply.answer or NO_ACTION})
        turn.tokens += reply.tokens
        self.tokens += reply.tokens
        try:
            if reply.is_cut_off:
                raise prompts.NoAction("the answer was cut off at the limit on tokens")
            turn.action, turn.why_no_action = prompts.read_action(reply.answer, turn.legal), None
        except prompts.NoAction as why:
            turn.action, turn.why_no_action = NO_ACTION, str(why)
        send({"type": "act", "id": turn.id, "action": turn.action, "note": self.note(turn, reply)})

    def note(self, turn: Turn, reply: Reply) -> str:
        lines = [
            f"Tokens: {turn.tokens}. In this match: {self.tokens}.",
            *turn.refusals,
            reply.thinking,
            reply.answer,
            f"No action: {turn.why_no_action}" if turn.why_no_action else "",
        ]
        return shorten("\n".join(filter(None, lines)), MAX_NOTE_BYTES)


def shorten(text: str, max_bytes: int) -> str:
    """Cuts the middle out, since the end has the conclusion."""
    data, gap = text.encode(errors="replace"), b"\n[... cut ...]\n"
    if len(data) > max_bytes:
        half = (max_bytes - len(gap)) // 2
        data = data[:half] + gap + data[-half:]
    return data.decode(errors="ignore")


def send(message: Json) -> None:
    # A model can write half of a surrogate pair, which has no UTF-8.
    line = json.dumps(message, ensure_ascii=False).encode(errors="replace")
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def main() -> None:
    player = None
    send({"type": "hello", "protocol": 1, "text": True})
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "seated":
            player = Player(message)
        elif player and message.get("prompt"):
            player.on_prompt(message)
        elif player and message["type"] == "rejected":
            player.on_rejected(message)


if __name__ == "__main__":
    try:
        main()
    except (CannotPlay, EndpointError, SettingsError) as error:
        # An arena's summary quotes only the last line.
        sys.exit(" ".join(str(error).splitlines()))
