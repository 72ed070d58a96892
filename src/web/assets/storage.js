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

/** @type {(id: string, key: string) => string} A key that is forgotten with its match. */
export const matchKey = (id, key) => `match/${id}/${key}`;

/** @type {() => StoredMatch[]} This device's matches, newest first. */
export function loadMatches() {
  const all = keys("match/");
  return all
    .flatMap((key) => (key === matchKey(idOf(key), "info") && loadMatch(idOf(key), all)) || [])
    .sort((a, b) => b.updated - a.updated);
}

/** @type {(id: string, among?: string[]) => StoredMatch | undefined} */
export function loadMatch(id, among = keys("match/")) {
  const info = load(matchKey(id, "info"));
  const seats = among.filter((key) => key.startsWith(matchKey(id, "seat/"))).sort();
  return info ? { ...info, id, seats: seats.flatMap((key) => load(key) ?? []) } : undefined;
}

/**
 * Adds or changes a match, and the seats given. The match page takes those with no token.
 * @param {string} id
 * @param {Partial<StoredMatch>} changes
 */
export function saveMatch(id, { seats = [], ...changes }) {
  const key = matchKey(id, "info");
  save(key, { ...load(key), ...changes, updated: Date.now() });
  // Tabs write at the same moment and with no lock, so each seat has a key of its own.
  for (const seat of seats) save(matchKey(id, `seat/${seat.seat}`), seat);
  pruneMatches(id);
}

/** @type {(id: string, seat: number) => void} */
export const forgetSeat = (id, seat) => remove(matchKey(id, `seat/${seat}`));

/** @type {(id: string) => void} */
export const forgetMatch = (id) => keys(matchKey(id, "")).forEach(remove);

/**
 * Forgets old matches, and those that were only watched.
 * @param {string} current The match that this page shows, which is kept.
 */
export function pruneMatches(current) {
  const recent = loadMatches().filter(({ updated }) => Date.now() - updated < MAX_AGE_MS);
  const kept = [current, ...recent.slice(0, MAX_MATCHES).map(({ id }) => id)];
  for (const key of keys("match/")) if (!kept.includes(idOf(key))) remove(key);
}

/** @type {(key: string) => string} */
const idOf = (key) => key.split("/")[1];

/** @type {(start: string) => string[]} */
function keys(start) {
  const stored = STORES.flatMap((store) => attempt(() => Object.keys(window[store])) ?? []);
  const own = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...own, ...memory.keys()])].filter((key) => key.startsWith(start));
}

/** @param {string} key */
function remove(key) {
  memory.delete(key);
  for (const store of STORES) attempt(() => window[store].removeItem(PREFIX + key));
}

/** @type {<T>(run: () => T) => T | null} Null if it throws. */
export function attempt(run) {
  try {
    return run();
  } catch {
    return null;
  }
}
