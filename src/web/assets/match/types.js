// The match page's own types.

/**
 * The host's `seated`.
 * @typedef {object} Seated
 * @property {string} match
 * @property {any} options
 * @property {number | null} seat
 * @property {string | null} token
 * @property {(string | null)[]} players
 * @property {string} rules
 * @property {number[]} agents
 * @property {boolean} can_claim
 * @property {boolean} can_pause
 * @property {string} level
 * @property {boolean} sets_records
 */

/**
 * The host's `over`.
 * @typedef {object} Over
 * @property {{result: "win" | "draw" | "loss", forfeit: string | null}[] | null} outcome
 * @property {string[]} summary
 */

/** @typedef {{id: number, legal?: string[]}} Prompt */

/**
 * The host's `update`, with what earlier ones tell about it.
 * @typedef {object} Update
 * @property {any} view
 * @property {any[]} events
 * @property {number[]} toAct
 * @property {number} actions
 * @property {number} accepted
 * @property {string} [text]
 * @property {string[]} log
 * @property {Prompt | null} prompt The open one, whichever update brought it.
 * @property {boolean} isOwn Whether it answers this seat's action.
 * @property {boolean} isResync Whether updates may be missing before it.
 */

/**
 * @typedef {object} ClientListener
 * @property {() => void} onChange After every message, and when the link is lost.
 * @property {(update: Update) => void} onUpdate
 * @property {(message: string) => void} onRejected
 * @property {(message: string) => void} onError
 * @property {(code: string) => void} onEnd The client has closed, because of this error.
 */

export {};
