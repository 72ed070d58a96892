// The contract between the pages and a game's module. It holds only types, and is never served.

/**
 * What a game's `main.js` exports. Its `style.css` is loaded before it is mounted.
 * @template [View=any], [Event=any], [Options=any]
 * @typedef {object} GameModule
 * @property {(root: HTMLElement, context: BoardContext<Options>) => Board<View, Event>} mount
 *   Builds a board inside the empty `root`, for one viewer of one match.
 * @property {boolean} wantsLegal Whether frames must list the legal actions.
 * @property {[input: string, effect: string][]} controls Shown below the rules.
 * @property {string} [actionExample] An action in the notation, for the field of typed actions.
 * @property {(event: Event) => string | null} [markOf] A few words, if a replay marks the event.
 * @property {number} [replayStepMs] The time that a replay rests on a step, after its animation.
 */

/**
 * What a board may know and do.
 * @template [Options=any]
 * @typedef {object} BoardContext
 * @property {Options} options The match's complete options.
 * @property {number | null} seat The viewer's seat, or null for a spectator.
 * @property {string[]} players Their names, by seat. They are users' text.
 * @property {boolean} isReplay
 * @property {() => any} [lastView] In a replay, the view that it ends with. It may be slow.
 * @property {(action: string) => void} act Plays an action. Several are sent in order, each exactly
 *   once. In real time it sets the seat's input at once, and again after a reconnection.
 * @property {() => Promise<any>} hint The host's hint for the latest view. It rejects if the
 *   connection is down, and in a replay. After one, a win sets no record.
 * @property {() => number | null} [playedMs] In a turn-based match, the seat's time since its first
 *   action, as records count it. Null if this browser has not seen all of it. Absent in a replay.
 * @property {((isPaused: boolean) => void) | null} setPaused Only for the one person in a real-time
 *   match. The pause is kept through a reconnection.
 * @property {(() => void) | null} restart Starts a new match like this one. Only with one seat.
 * @property {(text: string) => void} notify Shows and announces a short message.
 * @property {(key: string) => any} load What `save` stored for this seat of this match, or null.
 * @property {(key: string, value: unknown) => void} save Keeps JSON through a reload.
 */

/**
 * One update, as a board shows it. Frames are shared, so a board never changes one.
 * @template [View=any], [Event=any]
 * @typedef {object} Frame
 * @property {View} view
 * @property {Event[]} events What led to this view.
 * @property {number[]} toAct
 * @property {number} actions How many actions all seats have made.
 * @property {boolean} canAct Whether the viewer has an open prompt. Never in a replay.
 * @property {string[]} legal Empty unless `canAct`, and the module `wantsLegal`.
 * @property {string} [text] The position as the console draws it, for a game with no module.
 */

/**
 * @template [View=any], [Event=any]
 * @typedef {object} Board
 * @property {(frame: Frame<View, Event>, isAnimated: boolean) => void | Promise<void>} show
 *   If `isAnimated`, the frame directly follows the last one shown, and the next waits for the
 *   promise. Otherwise it may be any frame of the match, even an earlier one or one that comes during
 *   an animation, and it is drawn at once.
 * @property {(seat: number) => string} [describeSeat] A few words on a seat in the last frame shown,
 *   for the list of players.
 * @property {() => void} [onRejected] An action was refused, and those queued after it are dropped.
 *   The page shows why.
 * @property {() => void} destroy Removes its listeners and timers outside `root`.
 */

/**
 * What the host tells every page, in `<script id="site">`.
 * @typedef {object} Site
 * @property {GameInfo[]} games
 * @property {boolean} can_create False for a host that plays one match.
 * @property {boolean} needs_password
 * @property {string | null} share_origin Where others reach the host, if this page's origin is local.
 * @property {boolean} is_local_only Whether only the host's own machine can connect.
 */

/**
 * @typedef {object} GameInfo
 * @property {string} name
 * @property {string} summary
 * @property {[min: number, max: number]} seats
 * @property {string[]} default_seats Each is `human` or an agent's name.
 * @property {{name: string, summary: string}[]} agents Those that `create` takes for this game.
 * @property {Record<string, string>} levels A word such as "Normal" for each built-in agent that has
 *   one, also where `create` does not take it.
 * @property {string | null} usual_agent The one that forms start with.
 * @property {"opponent" | "companion"} agent_role What an agent is to a person.
 * @property {{name: string, summary: string, options: any}[]} presets Forms start with the first.
 *   Each has only the options that differ from the defaults.
 * @property {boolean} has_secrets
 * @property {number | null} tick_ms For a game in real time.
 * @property {boolean} has_module Whether it has `main.js`, `style.css` and `cover.svg`.
 */

/**
 * One entry of `/games/NAME/options.json`.
 * @typedef {object} OptionInfo
 * @property {string} key Dotted, for an option inside a table.
 * @property {string} label
 * @property {string} group The label of its table, or empty.
 * @property {unknown} default Null if it has none.
 * @property {string} description
 * @property {string[]} choices All its values, if they are few.
 * @property {"integer" | "boolean" | "string" | "other"} kind
 */

/**
 * `/m/ID/replay.json`, and `<script id="replay">` in a saved replay.
 * @typedef {object} Replay
 * @property {string} match
 * @property {GameInfo} game
 * @property {any} options
 * @property {string[]} players
 * @property {string} rules
 * @property {any} outcome As in `over`. Null if the match is unfinished, or the game failed.
 * @property {string[]} summary The result in words, headline first.
 * @property {{seat: number | null, steps: ReplayStep[]}[]} tracks The spectator's and, in a game with
 *   secrets, each seat's. All have the same number of steps.
 * @property {ActionDetails[]} details In order of their steps.
 */

/**
 * The time of an agent's action, and what the replay may show of its output. All of it is users' text.
 * @typedef {object} ActionDetails
 * @property {number} step The step that shows the action, or the forfeit.
 * @property {number} seat
 * @property {number} [ms]
 * @property {string} [note]
 * @property {string} [rejected] The illegal actions that it tried first.
 * @property {string} [stderr]
 * @property {string} [forfeit] Why it forfeited.
 */

/**
 * @typedef {object} ReplayStep
 * @property {unknown} [change] From the last step's `{view, to_act, actions, text?}` to this one's,
 *   or from null. An object changes the fields or items that it names, by the same rule. `[x]`
 *   replaces the value by `x`, and a number, string, boolean or null replaces it by itself.
 * @property {any[]} [events]
 * @property {string[]} [log]
 * @property {{seat: number, cause: string}} [forfeit]
 */

export {};
