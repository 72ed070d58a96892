// A real host, on loopback ports and in a temporary folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "./client.js";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const PLAYHOUSE = resolve(ROOT, process.env.PLAYHOUSE ?? "target/debug/playhouse");
export const CONNECT_FOUR = resolve(
  ROOT,
  process.env.CONNECT_FOUR ?? "target/debug/examples/connect_four",
);

/** Even a script that crashes leaves no host running. */
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

export class Host {
  /** Its working folder, which `dispose` deletes. */
  folder = mkdtempSync(join(tmpdir(), "playhouse-"));
  logDir = join(this.folder, "logs");
  /** Such as `http://127.0.0.1:7879/`. */
  url = "";
  /** Where terminals join, such as `127.0.0.1:7878`. */
  address = "127.0.0.1:0";
  /** All that it has printed. */
  output = "";
  #command;
  #binary;
  #password;
  #process;
  #clients = [];

  /** `config` is the text of a config file. */
  constructor(command, { args = [], binary = PLAYHOUSE, password, config } = {}) {
    this.#binary = binary;
    this.#password = password;
    this.#command = [...command, ...args];
    if (password) this.#command.push("--password", password);
    if (config) {
      writeFileSync(join(this.folder, "config.toml"), config);
      this.#command.push("config.toml");
    }
  }

  /** Resolves once it serves pages. Every later start has the same ports and log folder. */
  async start(command = this.#command) {
    const web = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const args = [...command, "--listen", this.address, "--web-listen", web];
    if (!command.includes("--no-log")) args.push("--log-dir", this.logDir);
    const child = spawn(this.#binary, args, {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.#process = child;
    running.add(child.on("close", () => running.delete(child)));
    const from = this.output.length;
    await new Promise((resolve, reject) => {
      const read = (text) => {
        this.output += text;
        const url = /web on (http\S+)\s/.exec(this.output.slice(from))?.[1];
        const address = /listening on ([\d.]+:\d+)\D/.exec(this.output.slice(from))?.[1];
        if (!url || !address) return;
        Object.assign(this, { url, address });
        resolve();
      };
      child.stdout.setEncoding("utf8").on("data", read);
      child.stderr.setEncoding("utf8").on("data", read);
      child.on("error", (error) => reject(new Error(`${error.message}: build it with cargo`)));
      child.on("close", () => reject(new Error(`the host did not start:\n${this.output}`)));
    });
    return this;
  }

  /** Has it suspend its matches and exit. */
  async stop(signal = "SIGTERM") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  /** Ends it as a crash would. */
  kill() {
    return this.stop("SIGKILL");
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  async dispose() {
    for (const client of this.#clients) client.close();
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }

  async connect(hello = {}) {
    const client = await Client.connect(this.url, { password: this.#password, ...hello });
    this.#clients.push(client);
    return client;
  }

  /** Creates a match with nobody in its remote seats, and gives its `id` and `url`. */
  async create(game, seats, options = {}, fields = {}) {
    const request = { type: "create", game, seats, options, ...fields };
    return this.#located((await this.#ask(request, "created")).match);
  }

  /** The unfinished public matches, oldest first, each with its `id` and `url`. */
  async list() {
    const { matches } = await this.#ask({ type: "list" }, "matches");
    return matches.map((entry) => ({ ...entry, ...this.#located(entry.match) }));
  }

  async #ask(request, answer) {
    const client = await this.connect();
    return client.request(request, answer).finally(() => client.close());
  }

  #located(id) {
    return { id, url: `${this.url}m/${id}` };
  }
}
