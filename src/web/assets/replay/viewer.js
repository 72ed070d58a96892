/** @import {GameModule, Replay, ReplayStep} from "playhouse/types.js" */
/** @import {Place} from "playhouse/replay/link.js" */
import { h, loadStyle } from "playhouse/dom.js";
import { loadGame } from "playhouse/games.js";
import { listenToKeys } from "playhouse/replay/keys.js";
import { Link, linkedPlace } from "playhouse/replay/link.js";
import { Playback } from "playhouse/replay/playback.js";
import { Sidebar } from "playhouse/replay/sidebar.js";
import { Stage } from "playhouse/replay/stage.js";
import { Track } from "playhouse/replay/track.js";
import { Transport } from "playhouse/replay/transport.js";

const STYLES = ["panels.css", "replay/style.css", "replay/transport.css"];
const DEFAULT_REST_MS = 700;
const NOTICE_MS = 3000;
/** The longest that making keyframes ahead of need holds up the page. */
const PREPARE_MS = 6;

/**
 * Fills an empty element with a viewer, at the step that the address names.
 * @param {HTMLElement} root
 * @param {Replay} replay
 * @returns {Promise<void>}
 */
export async function mountReplay(root, replay) {
  const styles = STYLES.map((name) => loadStyle(`playhouse/${name}`));
  const [module] = await Promise.all([loadGame(replay.game), ...styles]);
  new Viewer(root, replay, module).goTo(linkedPlace());
}

class Viewer {
  #replay;
  #module;
  #tracks;
  /** The index of the track that is shown. */
  #view = -1;
  #stage;
  #playback;
  #transport;
  #sidebar;
  #link;
  #announcer = h("p", { class: "visually-hidden", "aria-live": "polite" });
  #notice = h("p", { class: "replay-notice", role: "status" });
  #noticeTimer = 0;

  /** @param {HTMLElement} root @param {Replay} replay @param {GameModule} module */
  constructor(root, replay, module) {
    this.#replay = replay;
    this.#module = module;
    this.#tracks = replay.tracks.map(({ steps }) => new Track(steps));
    const tickMs = replay.game.tick_ms;
    const playback = new Playback(
      replay.tracks[0].steps.length - 1,
      { tickMs, restMs: module.replayStepMs ?? DEFAULT_REST_MS },
      (step, isAnimated) => this.#show(step, isAnimated),
      () => this.#transport.draw(),
    );
    const transport = new Transport(playback, tickMs);
    const viewAs = (/** @type {number | null} */ seat) => this.goTo({ step: playback.step, seat });
    const nextView = () => viewAs(replay.tracks[(this.#view + 1) % replay.tracks.length].seat);
    const copyLink = () => this.#copyLink();
    this.#playback = playback;
    this.#transport = transport;
    this.#stage = new Stage(replay, module, (text) => this.#notify(text));
    this.#sidebar = new Sidebar(replay, viewAs, copyLink);
    this.#link = new Link(
      () => ({ step: playback.step, seat: replay.tracks[this.#view].seat }),
      (place) => this.goTo(place),
    );
    listenToKeys({ playback, transport, tickMs, nextView, copyLink });
    const parts = [this.#stage, transport, this.#sidebar].map(({ element }) => element);
    root.append(h("div", { class: "replay" }, parts, this.#announcer, this.#notice));
  }

  /** A seat that has no track of its own gets the first. @param {Place} place */
  goTo({ step, seat }) {
    const { tracks } = this.#replay;
    const found = tracks.findIndex((track) => track.seat === seat);
    const view = Math.max(0, found);
    if (view !== this.#view) {
      this.#view = view;
      const { seat, steps } = tracks[view];
      this.#stage.mount(seat, () => this.#tracks[view].frame(steps.length - 1).view);
      this.#sidebar.showView(view);
      this.#transport.timeline.setMarks(this.#tracks[view].marks((it) => this.#labelOf(it)));
      setTimeout(prepare, 0, this.#tracks[view]);
    }
    this.#playback.seek(step);
  }

  /** @param {number} step @param {boolean} isAnimated */
  #show(step, isAnimated) {
    const { speed, last, isPlaying } = this.#playback;
    const track = this.#tracks[this.#view];
    const frame = track.frame(step);
    const shown = this.#stage.show(frame, isAnimated, speed);
    const showPlayers = () => {
      if (step !== this.#playback.step) return;
      const describe = (/** @type {number} */ seat) => this.#stage.describeSeat(seat);
      this.#sidebar.showPlayers(frame.toAct, step === last, describe);
    };
    if (shown && isAnimated) shown.then(showPlayers);
    else showPlayers();
    this.#sidebar.showLog(track, step);
    this.#sidebar.showOutput(step, this.#replay.tracks[this.#view].seat);
    // No screen reader keeps up with faster play.
    const isSlow = !isPlaying || (speed <= 1 && !this.#replay.game.tick_ms);
    if (isSlow) this.#announcer.textContent = track.lines(step).join(" ");
    this.#link.update();
    return shown;
  }

  /** @param {ReplayStep} step */
  #labelOf({ events = [], forfeit }) {
    const labels = events.map((event) => this.#module.markOf?.(event));
    if (forfeit) {
      const verb = forfeit.cause === "resigned" ? "resigned" : `forfeited (${forfeit.cause})`;
      labels.unshift(`${this.#replay.players[forfeit.seat]} ${verb}`);
    }
    return [...new Set(labels.filter(Boolean))].join(". ");
  }

  async #copyLink() {
    const isCopied = await this.#link.copy();
    const failure = "The browser refused to copy. Copy the address instead.";
    this.#notify(isCopied ? "Copied a link to this move." : failure);
  }

  /** @param {string} text */
  #notify(text) {
    this.#notice.textContent = text;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => this.#notice.replaceChildren(), NOTICE_MS);
  }
}

/** Makes a track's keyframes a few at a time, so that the first long jump is quick too. @param {Track} track */
function prepare(track) {
  const deadline = performance.now() + PREPARE_MS;
  while (track.prepare()) {
    if (performance.now() < deadline) continue;
    setTimeout(prepare, 0, track);
    return;
  }
}
