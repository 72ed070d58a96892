"""Plays one match over TCP with random legal actions, and prints how it ended.

Needs `pip install msgpack`. With `playhouse serve` running:

    python3 examples/client.py 127.0.0.1:7878 --new battleship remote greedy

Without `--new` it takes a free seat, at a server or at the host of one match.
"""

import argparse
import random
import socket
import struct
import sys
from typing import Any

import msgpack

Message = dict[str, Any]
LENGTH = struct.Struct(">I")


class Link:
    """Frames in both directions: a 4-byte big-endian length, then one MessagePack map."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection = connection
        self.reader = connection.makefile("rb")

    def send(self, **message: Any) -> None:
        body = msgpack.packb(message)
        self.connection.sendall(LENGTH.pack(len(body)) + body)

    def read(self, count: int) -> bytes:
        data = self.reader.read(count)
        if len(data) < count:
            sys.exit("the host closed the link")
        return data

    def receive(self, *kinds: str) -> Message:
        """The next message of one of these types. It answers pings and skips other messages."""
        while True:
            (length,) = LENGTH.unpack(self.read(LENGTH.size))
            message: Message = msgpack.unpackb(self.read(length))
            if message["type"] in kinds:
                return message
            if message["type"] == "ping":
                self.send(type="pong")
            elif message["type"] == "error":
                sys.exit(f"{message['code']}: {message['message']}")


def play(link: Link, new: list[str] | None, password: str | None) -> None:
    link.send(type="hello", protocol=1, name="example", password=password)
    link.receive("welcome")
    match = None
    if new:
        link.send(type="create", game=new[0], seats=new[1:])
        match = link.receive("created")["match"]
    link.send(type="join", match=match)
    seated = link.receive("seated")

    while (message := link.receive("update", "over"))["type"] == "update":
        if prompt := message.get("prompt"):
            link.send(type="act", id=prompt["id"], action=random.choice(prompt["legal"]))
    if not message["outcome"]:
        sys.exit("the game itself failed")
    result = message["outcome"][seated["seat"]]["result"]
    print(f"{seated['game']}: {result} after {message['actions']} actions")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one match with random legal actions.")
    parser.add_argument("address", metavar="HOST:PORT")
    parser.add_argument("--new", nargs="+", metavar=("GAME", "PLAYER"), help="create a match first")
    parser.add_argument("--password")
    args = parser.parse_args()
    host, _, port = args.address.rpartition(":")
    try:
        connection = socket.create_connection((host, int(port)))
    except (OSError, ValueError) as error:
        sys.exit(f"cannot connect to {args.address}: {error}; give a running host's HOST:PORT")
    with connection:
        play(Link(connection), args.new, args.password)


if __name__ == "__main__":
    main()
