// What this browser remembers. Nothing here throws: what localStorage refuses goes to
// sessionStorage, and what that refuses lasts as long as the page.

/**
 * @typedef {object} StoredSeat
 * @property {number} seat
 * @property {string} name
 * @property {string} [token] Absent until the seat is taken.
 * @property {string} [tab] The tab that plays it.
 */

/**
 * @typedef {object} StoredMatch
 * @property {string} id
 * @property {string} game
 * @property {StoredSeat[]} seats This device's.
 * @property {(string | null)[]} [players]
 * @property {boolean} [isOver]
 * @property {number} updated As `Date.now()`.
 */

const PREFIX = "playhouse:";
const MAX_MATCHES = 24;
const MAX_AGE_MS = 30 * 24 * 3600 * 1000;
const STORES = /** @type {const} */ (["localStorage", "sessionStorage"]);

/** @type {Map<string, string>} */
const memory = new Map();

/** @type {(key: string) => any} Null if nothing is stored. */
export function load(key) {
  let text = memory.get(key);
  for (const store of STORES)
    text ??= attempt(() => window[store].getItem(PREFIX + key)) ?? undefined;
  return attempt(() => JSON.parse(text ?? "null"));
}

/** @type {(key: string, value: unknown) => void} */
export function save(key, value) {
  const text = JSON.stringify(value ?? null);
  memory.delete(key);
  for (const store of STORES) {
    if (attempt(() => window[store].setItem(PREFIX + key, text)) !== null) return;
    attempt(() => window[store].removeItem(PREFIX + key));
  }
  memory.set(key, text);
}

/** @type {() => string} Empty if there is none. */
export const loadName = () => load("name") ?? "";
/** @type {(name: string) => void} */
export const saveName = (name) => save("name", name);
/** @type {() => string} Empty if there is none. */
export const loadPassword = () => load("password") ?? "";

/** @type {() => StoredMatch[]} This device's matches, newest first. */
export function loadMatches() {
  const matches = load("matches");
  return Array.isArray(matches) ? matches : [];
}

/** @type {(id: string) => StoredMatch | undefined} */
export const loadMatch = (id) => loadMatches().find((match) => match.id === id);

/**
 * Adds or changes a match, and forgets the oldest. The match page takes the seats with no token.
 * @param {string} id
 * @param {Partial<StoredMatch>} changes
 */
export function saveMatch(id, changes) {
  const updated = Date.now();
  const match = { id, game: "", seats: [], ...loadMatch(id), ...changes, updated };
  const others = loadMatches().filter((it) => it.id !== id && updated - it.updated < MAX_AGE_MS);
  keepOnly([match, ...others].slice(0, MAX_MATCHES));
}

/** @param {string} id */
export function forgetMatch(id) {
  keepOnly(loadMatches().filter((match) => match.id !== id));
}

/** @type {(id: string, key: string) => string} A key that is forgotten with its match. */
export const matchKey = (id, key) => `match/${id}/${key}`;

/** @param {StoredMatch[]} matches */
function keepOnly(matches) {
  const kept = new Set(matches.map((match) => match.id));
  for (const store of STORES) {
    for (const key of attempt(() => Object.keys(window[store])) ?? []) {
      const isStale = key.startsWith(`${PREFIX}match/`) && !kept.has(key.split("/")[1]);
      if (isStale) window[store].removeItem(key);
    }
  }
  save("matches", matches);
}

/** @type {<T>(run: () => T) => T | null} Null if it throws. */
export function attempt(run) {
  try {
    return run();
  } catch {
    return null;
  }
}
