// Keeps a page of the live standings up to date, without losing the focus or scroll position.

const POLL_MS = 1000;
const TIMEOUT_MS = 15_000;
const OFFLINE = "The arena does not answer, so this page may be out of date. Trying again.";

/** @param {string | URL} url @returns {Promise<string>} */
async function get(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response.text();
}

async function refresh() {
  const shown = document.querySelector("main");
  const revision = await get(new URL("revision", import.meta.url));
  // A reader may be about to copy what is selected.
  if (!shown || revision === shown.dataset.revision || getSelection()?.toString()) return;
  const page = new DOMParser().parseFromString(await get(location.href), "text/html");
  const fresh = page.querySelector("main");
  if (!fresh) return;
  document.title = page.title;
  replace(shown, fresh);
}

/** Keeps the focus, and how far each table is scrolled. @param {HTMLElement} shown @param {HTMLElement} fresh */
function replace(shown, fresh) {
  const offsets = [...shown.querySelectorAll(".scroll")].map((table) => table.scrollLeft);
  const focused = shown.contains(document.activeElement) ? keyOf(document.activeElement) : null;
  shown.replaceWith(fresh);
  for (const [index, table] of [...fresh.querySelectorAll(".scroll")].entries()) {
    table.scrollLeft = offsets[index] ?? 0;
  }
  const same =
    focused && [...fresh.querySelectorAll("a, .scroll")].find((it) => keyOf(it) === focused);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/** @param {Element | null} element */
function keyOf(element) {
  return element?.getAttribute("href") ?? element?.getAttribute("aria-label");
}

async function poll() {
  const started = performance.now();
  const status = document.getElementById("connection");
  if (!document.hidden && status) {
    const text = await refresh().then(
      () => "",
      () => OFFLINE,
    );
    if (status.textContent !== text) status.textContent = text;
  }
  // A large page or a slow connection is updated less often.
  setTimeout(poll, POLL_MS + 4 * Math.min(performance.now() - started, 2 * POLL_MS));
}

setTimeout(poll, POLL_MS);
