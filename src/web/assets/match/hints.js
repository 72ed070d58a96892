/** @typedef {{resolve: (hint: any) => void, reject: (error: Error) => void}} Caller */

/** Requests for hints. Those made while one is being worked out share the next. */
export class Hints {
  #send;
  /** @type {Caller[]} */
  #asked = [];
  /** @type {Caller[]} */
  #next = [];

  /** @param {() => boolean} send False if it cannot. */
  constructor(send) {
    this.#send = send;
  }

  /** @returns {Promise<any>} */
  request() {
    return new Promise((resolve, reject) => {
      this.#next.push({ resolve, reject });
      if (this.#asked.length === 0) this.#ask();
    });
  }

  /** @param {any} hint */
  onAnswer(hint) {
    for (const { resolve } of this.#asked.splice(0)) resolve(hint);
    if (this.#next.length > 0) this.#ask();
  }

  fail() {
    const callers = [...this.#asked.splice(0), ...this.#next.splice(0)];
    for (const { reject } of callers) reject(new Error("the host has no hint now"));
  }

  #ask() {
    this.#asked = this.#next.splice(0);
    if (!this.#send()) this.fail();
  }
}
