import { loadName, loadPassword } from "playhouse/storage.js";

/** @typedef {{type: string, [field: string]: any}} Message */

/**
 * @typedef {object} Handlers
 * @property {(message: Message) => void} onMessage Each new link begins with `welcome`.
 *   It gets no `ping` or `pong`.
 * @property {() => void} [onDown] A link was lost, or could not be made. Another is tried.
 */

const PING_AFTER_MS = 7000;
const ANSWER_MS = 4000;
const RETRY_MS = [100, 500, 1000, 2000, 3000];
export const FINAL_ERRORS = ["bad_password", "bad_protocol", "replaced"];

/** A link to the host, made again whenever it is lost, until `close` or a final error. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #hello;
  #handlers;
  #listeners = new AbortController();
  #timer = 0;
  #failures = 0;

  /**
   * @param {object} hello Fields of `hello`. The stored name and password are the defaults.
   * @param {Handlers} handlers
   */
  constructor(hello, handlers) {
    this.#hello = hello;
    this.#handlers = handlers;
    const { signal } = this.#listeners;
    // After a device has slept, a socket may be dead although its state is open.
    const check = () => {
      if (!document.hidden) this.#socket ? this.#ping() : this.#open();
    };
    document.addEventListener("visibilitychange", check, { signal });
    addEventListener("online", check, { signal });
    this.#open();
  }

  /**
   * @param {Message} message
   * @returns {boolean} False if there is no link, and the message is dropped.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  close() {
    this.#listeners.abort();
    this.#release();
  }

  /** Closes the socket, and reconnects after a delay. */
  retry() {
    this.#release();
    this.#after(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)], () => this.#open());
    this.#handlers.onDown?.();
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.#socket = socket;
    this.#after(2 * ANSWER_MS, () => this.retry());
    socket.onopen = () => {
      const defaults = { name: loadName() || undefined, password: loadPassword() || undefined };
      this.send({ type: "hello", protocol: 1, ...defaults, ...this.#hello });
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.retry();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(PING_AFTER_MS, () => this.#ping());
    if (message.type !== "welcome" && message.type !== "error") this.#failures = 0;
    if (message.type === "error" && FINAL_ERRORS.includes(message.code)) this.close();
    if (message.type === "ping") this.send({ type: "pong" });
    else if (message.type !== "pong") this.#handlers.onMessage(message);
  }

  #ping() {
    if (this.send({ type: "ping" })) this.#after(ANSWER_MS, () => this.retry());
  }

  #release() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @type {(ms: number, run: () => void) => void} */
  #after(ms, run) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(run, ms);
  }
}

/**
 * Sends one message on a link of its own.
 * @param {Message} message
 * @returns {Promise<Message>} The answer, or an `error`, whose code is `down` if the link failed.
 */
export function request(message) {
  return new Promise((resolve) => {
    /** @param {Message} answer */
    const finish = (answer) => {
      connection.close();
      resolve(answer);
    };
    const down = "The host does not answer. Check your connection, and that it is running.";
    /** @type {Connection} */
    const connection = new Connection(
      { display: true },
      {
        onMessage: (answer) =>
          answer.type === "welcome" ? connection.send(message) : finish(answer),
        onDown: () => finish({ type: "error", code: "down", message: down }),
      },
    );
  });
}
