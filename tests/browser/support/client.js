// A client of protocol 1 outside the browser, to set up matches and to play the other seats.

import { on, once } from "node:events";
import WebSocket from "ws";

export class Client {
  #socket;
  #frames;

  /** Resolves once the host at `url` has answered `hello`. */
  static async connect(url, hello = {}) {
    const client = new Client(new WebSocket(new URL("/ws", url.replace(/^http/, "ws"))));
    await once(client.#socket, "open");
    await client.request({ type: "hello", protocol: 1, name: "Script", ...hello }, "welcome");
    return client;
  }

  constructor(socket) {
    this.#socket = socket;
    this.#frames = on(socket, "message", { close: ["close"] });
    socket.on("message", (frame) => {
      if (JSON.parse(frame).type === "ping") this.send({ type: "pong" });
    });
  }

  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  /** Skips to the next message that has this type, or passes this test. Throws on an `error`. */
  async next(wanted) {
    const isWanted = typeof wanted === "string" ? ({ type }) => type === wanted : wanted;
    for (;;) {
      const { value, done } = await this.#frames.next();
      if (done) throw new Error(`the link closed while waiting for ${wanted}`);
      const message = JSON.parse(value[0]);
      if (isWanted(message)) return message;
      if (message.type === "error") throw new Error(`${message.code}: ${message.message}`);
    }
  }

  request(message, wanted) {
    this.send(message);
    return this.next(wanted);
  }

  /** Answers every prompt with `choose(update)`, and resolves with `over`. */
  async playOut(choose = ({ prompt }) => prompt.legal[0]) {
    for (;;) {
      const message = await this.next(({ type, prompt }) => type === "over" || prompt);
      if (message.type === "over") return message;
      this.send({ type: "act", id: message.prompt.id, action: choose(message) });
    }
  }

  close() {
    this.#socket.terminate();
  }
}
