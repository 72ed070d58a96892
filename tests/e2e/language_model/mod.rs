//! The agent that asks a language model, against a mock endpoint.

mod mock;

use std::fs;
use std::time::Duration;

use mock::{Mock, Request, Response};
use serde_json::{Value, json};

use crate::support::{Home, Process};

const KEY: &str = "sk-test-4fJ9/qL2xV8mZ1cB7nR5tY3w";
/// Target practice, where every cell is a legal shot.
const PRACTICE: Game = Game::alone("battleship");
const BATTLESHIP: Game = Game { opponents: 1, ..PRACTICE };
const MINESWEEPER: Game = Game::alone("minesweeper");
const NAVAL_WAR: Game = Game { name: "naval-war", opponents: 2, flags: "--set max_rounds=3" };

struct Game {
    name: &'static str,
    opponents: usize,
    flags: &'static str,
}

impl Game {
    const fn alone(name: &'static str) -> Self {
        Self { name, opponents: 0, flags: "" }
    }
}

/// A finished match of the model, which has seat 0.
struct Played {
    home: Home,
    /// The journal, and all that the command printed.
    everything: String,
}

impl Played {
    fn acts(&self) -> Vec<Value> {
        self.home.records("act").into_iter().filter(|act| act["seat"] == 0).collect()
    }

    fn note(&self, index: usize) -> String {
        self.acts()[index]["note"].as_str().unwrap().into()
    }

    #[track_caller]
    fn forfeits(&self, cause: &str, saying: &[&str]) {
        let [forfeit] = self.home.records("forfeit").try_into().unwrap();
        assert_eq!(forfeit["cause"], cause, "{forfeit}");
        for words in saying {
            assert!(forfeit.to_string().contains(words), "no {words:?} in {forfeit}");
        }
        assert!(!self.everything.contains("Traceback"), "{}", self.everything);
    }
}

/// `settings` are lines of TOML.
fn play_with(game: Game, settings: &str, environment: &[(&str, &str)]) -> Played {
    let (home, Game { name, opponents, flags }) = (Home::new(), game);
    home.run("new llm --template llm").ok();
    home.write(
        "match.toml",
        format!(
            "game = '{name}'\nseed = 1\n[[seats]]\nname = 'Model'\nplayer = './llm'\n\
             [seats.settings]\n{settings}\n{}",
            "[[seats]]\nplayer = 'greedy'\n".repeat(opponents)
        ),
    );
    let mut command = home.command(&format!("play match.toml {flags}"));
    command.envs(environment.iter().copied());
    let done = Process::start(command).finish().ok();
    let everything = fs::read_to_string(home.journal()).unwrap() + &done.out + &done.err;
    Played { home, everything }
}

fn settings(mock: &Mock, more: &str) -> String {
    format!("url = '{}'\nmodel = 'tiny'\n{more}", mock.url())
}

fn play(game: Game, mock: &Mock, more_settings: &str) -> Played {
    play_with(game, &settings(mock, more_settings), &[("OPENAI_API_KEY", KEY)])
}

fn first_listed(request: &Request) -> Response {
    Response::says(&format!("It comes first.\nAction: {}", request.listed()[0]))
}

#[test]
fn it_plays_each_turn_based_game_as_the_model_says() {
    for (game, rules, notation, position) in [
        (BATTLESHIP, "A turn is one shot", "fire CELL", "Model's fleet"),
        (MINESWEEPER, "Reveal every cell", "# is hidden", "Mines left"),
        (NAVAL_WAR, "last team", "move SHIP ROW,COL", "Model (A) to play"),
    ] {
        let mock = Mock::new(first_listed);
        let played = play(game, &mock, "");
        let requests = mock.requests();
        assert!(played.home.records("forfeit").is_empty(), "{}", played.everything);
        let chosen: Vec<_> = requests.iter().map(|request| request.listed()[0]).collect();
        assert_eq!(played.home.actions_of(0), chosen);
        let (system, question) = (requests[1].message(0), requests[1].message(1));
        assert!(["\"Model\"", rules, notation].iter().all(|it| system.contains(it)), "{system}");
        let history = format!("oldest first: {}\n", chosen[0]);
        assert!(question.contains(position) && question.contains(&history), "{question}");
    }
}

#[test]
fn it_plays_a_game_that_it_has_never_heard_of() {
    let (home, mock) = (Home::with_example("connect_four"), Mock::new(first_listed));
    home.run("new llm --template llm").ok();
    let seats = "[[seats]]\nplayer = 'random'\n[[seats]]\nplayer = './llm'\n[seats.settings]";
    home.write("match.toml", format!("game = 'connect-four'\n{seats}\n{}", settings(&mock, "")));
    assert!(home.run("play match.toml --json").json()["outcome"][1]["forfeit"].is_null());
    assert_eq!(home.actions_of(1).len(), mock.requests().len());
}

#[test]
fn the_settings_and_the_environment_make_the_request() {
    let mock = Mock::scripted([]);
    let more = "instructions = 'Be bold.'\nparameters = { temperature = 0.5 }";
    play(PRACTICE, &mock, more);
    let environment = [("OPENAI_API_KEY", KEY), ("OTHER", " another-key\r\n")];
    play_with(PRACTICE, &settings(&mock, "key_variable = 'OTHER'"), &environment);
    let whole = format!("{}/chat/completions/?api-version=1", mock.url());
    play_with(PRACTICE, &format!("url = '{whole}'\nmodel = 'm'\nkey_variable = ''"), &environment);

    let [usual, other, keyless] = &mock.requests()[..] else { panic!("not three requests") };
    assert_eq!(usual.path, "/v1/chat/completions");
    assert_eq!((&usual.body["model"], &usual.body["temperature"]), (&json!("tiny"), &json!(0.5)));
    assert!(usual.message(0).ends_with("Be bold."));
    assert_eq!(usual.authorization, Some(format!("Bearer {KEY}")));
    assert_eq!(other.authorization.as_deref(), Some("Bearer another-key"));
    assert_eq!(keyless.authorization, None);
    assert_eq!(keyless.path, "/v1/chat/completions?api-version=1");
}

#[test]
fn a_long_list_is_cut_to_examples_of_each_kind() {
    let mock = Mock::scripted([]);
    play(BATTLESHIP, &mock, "");
    play(Game { flags: "--set rows=100 --set cols=100", ..MINESWEEPER }, &mock, "");
    play(PRACTICE, &mock, "");
    play(PRACTICE, &mock, "max_listed = 3");

    let [placing, huge, firing, few] = &mock.requests()[..] else { panic!("not four requests") };
    for kind in ["place auto", "place carrier", "place escort"] {
        assert!(placing.listed().iter().any(|it| it.starts_with(kind)), "{}", placing.message(1));
    }
    assert!(huge.message(1).contains("There are 20000 legal actions"));
    let marks = huge.listed().iter().filter(|it| it.starts_with("mark ")).count();
    assert_eq!((huge.listed().len(), marks), (24, 12));
    assert_eq!((firing.listed().len(), few.listed().len()), (64, 3));
}

#[test]
fn the_action_is_read_through_markup_and_thinking() {
    let answers = [
        "fire A1",
        "Not fire H8.\r\n\r\n**Action:** `fire A2`.\r\n",
        "<think>\nAction: fire H8\n</think>\nACTION: Fire a3",
        "Final action:\n```text\nfire A4\n```",
        "Action: fire A5\nThat is better than\nfire H8",
    ];
    let in_parts = json!({"message": {"content": [{"type": "text", "text": "Action: fire A6"}]}});
    let mock =
        Mock::scripted(answers.map(Response::says).into_iter().chain([Response::choice(in_parts)]));
    let played = play(PRACTICE, &mock, "");
    assert_eq!(
        played.home.actions_of(0),
        Vec::from_iter((1..=6).map(|row| format!("fire A{row}")))
    );
    assert_eq!(mock.requests().len(), 7);
}

#[test]
fn the_note_has_the_reasoning_and_the_tokens_within_its_limit() {
    let thought = |thinking: &str, content: &str| {
        Response::choice(json!({"message": {"reasoning_content": thinking, "content": content}}))
    };
    let half_a_pair = r#"{"choices": [{"message": {"content": "\ud83d\nAction: fire A3"}}]}"#;
    let mock = Mock::scripted([
        thought("Corners first.", "So:\nAction: fire A1"),
        thought(&format!("Well, {} then.", "🚢\u{1}".repeat(30_000)), "Action: fire A2"),
        Response::http("200 OK", half_a_pair),
    ]);
    let played = play(PRACTICE, &mock, "");
    assert_eq!(
        played.note(0),
        "Tokens: 300 in, 20 out (5 reasoning). In this match: 300 in, 20 out (5 reasoning).\n\
         Corners first.\nSo:\nAction: fire A1"
    );
    let long = played.note(1);
    assert!(long.len() <= 4096 && long.contains("match: 600 in, 40 out (10 reasoning).\nWell, 🚢"));
    assert!(long.contains("[... cut ...]") && long.ends_with(" then.\nAction: fire A2"), "{long}");
    assert!(played.note(2).starts_with("Tokens: not reported."));
}

#[test]
fn each_prompt_gets_one_retry_with_the_reason() {
    let answers =
        ["fire Z9", "fire A1", "fire A1", "fire B1", "fire B1", "Surely.\nfire A1", "fire C1"];
    let mock = Mock::scripted(answers.map(Response::says));
    let played = play(PRACTICE, &mock, "");
    assert_eq!(played.home.actions_of(0), ["fire A1", "fire B1"]);
    played.forfeits("illegal", &["A1 has already been shot", "Surely."]);

    let requests = mock.requests();
    assert_eq!(requests.len(), 6);
    assert_eq!(requests[1].message(2), "fire Z9");
    assert!(requests[1].message(3).contains("Z9 is off the grid"), "{}", requests[1].message(3));
    assert!(requests[2].body["messages"][2].is_null());
    let note = played.note(0);
    assert!(note.starts_with("Tokens: 600 in") && note.contains("Refused: fire Z9: "), "{note}");
}

#[test]
fn no_action_is_chosen_for_the_model() {
    let cut_off = json!({"message": {"content": "Action: fire A1"}, "finish_reason": "length"});
    for (response, reason) in [
        (Response::says("I would fire A1 here"), "That was refused: "),
        (Response::says("Action: fier A1"), "That was refused: "),
        (Response::says("Action: fire A1\nAction: fire A2"), "more than one action"),
        (Response::says("<think>Maybe\nfire A1"), "was empty"),
        (Response::says(&"fire A1 ".repeat(10_000)), "does not end with an action"),
        (Response::choice(json!({"message": {"content": null}})), "was empty"),
        (Response::choice(cut_off), "cut off"),
    ] {
        let mock = Mock::scripted([response.clone(), response]);
        let played = play(PRACTICE, &mock, "");
        played.forfeits("illegal", &[]);
        assert_eq!(played.acts(), [] as [Value; 0]);
        let told = mock.requests()[1].message(3).to_owned();
        assert!(told.contains(reason), "{told}");
    }
}

#[test]
fn it_backs_off_and_waits_as_long_as_it_is_told() {
    let mock = Mock::scripted([
        Response::error(
            "429 Too Many Requests\r\nRetry-After: 1",
            "rate_limit_exceeded",
            "Slow down",
        ),
        Response::http("502 Bad Gateway", "<html>"),
        Response::says("fire A1"),
    ]);
    let played = play(PRACTICE, &mock, "");
    assert_eq!(played.home.actions_of(0), ["fire A1"]);
    let requests = mock.requests();
    // The first wait would be half a second without the header, and the second is twice that.
    for pair in requests[..3].windows(2) {
        assert!(pair[1].arrived - pair[0].arrived >= Duration::from_secs(1));
        assert_eq!(pair[0].body, pair[1].body);
    }
    assert!(played.everything.contains("(HTTP 429: Slow down). Trying again in 1."));
}

#[test]
fn backing_off_ends_with_the_attempts_or_the_clock() {
    let failing = Mock::new(|_| Response::error("503 Unavailable", "", "Overloaded"));
    let saying = ["is failing (HTTP 503: Overloaded)", "Gave up after attempt 2"];
    play(PRACTICE, &failing, "attempts = 2").forfeits("crash", &saying);
    assert_eq!(failing.requests().len(), 2);

    for header in
        ["Retry-After: 400", "retry-after-ms: 400000", "Retry-After: Fri, 31 Dec 2100 23:59:59 GMT"]
    {
        let mock = Mock::scripted([Response::http(&format!("429 Too Many\r\n{header}"), "")]);
        play(PRACTICE, &mock, "").forfeits("crash", &["limiting the rate", "the clock has 29"]);
        assert_eq!(mock.requests().len(), 1);
    }
}

#[test]
fn a_slow_model_loses_on_time() {
    let played =
        play(Game { flags: "--clock 1s", ..PRACTICE }, &Mock::scripted([Response::Never]), "");
    played.forfeits("timeout", &[]);
}

#[test]
fn an_error_that_waiting_cannot_fix_is_named_at_once() {
    let quota =
        json!({"error": {"type": "insufficient_quota", "code": "credit_balance_exhausted"}});
    let ollama = json!({"error": "model 'tiny' not found"});
    for (response, saying) in [
        (
            Response::error("401 No", "invalid_api_key", "Incorrect"),
            "Check the key in OPENAI_API_KEY",
        ),
        (
            Response::error("403 No", "", "Not in your region"),
            "denied access (HTTP 403: Not in your",
        ),
        (Response::error("404 No", "model_not_found", "No"), "does not have the model `tiny`"),
        (Response::http("404 No", ollama), "does not have the model `tiny`"),
        (Response::error("429 No", "insufficient_quota", "See billing"), "quota is used up"),
        (Response::http("429 No", quota), "quota is used up"),
        (Response::http("200 OK", json!({"error": {"code": 402}})), "quota is used up"),
        (Response::error("400 No", "", "Too long"), "refused the request (HTTP 400: Too long)"),
        (Response::http("404 No", "404 page not found"), "usually ends in /v1"),
        (Response::http("200 OK", "<html>".repeat(1000)), "gave no chat completion"),
        (Response::http("200 OK", " ".repeat(9 << 20)), "over 8 MiB"),
    ] {
        let mock = Mock::scripted([response]);
        play(PRACTICE, &mock, "").forfeits("crash", &[saying, &mock.url()]);
        assert_eq!(mock.requests().len(), 1);
    }
    let mock = Mock::scripted([Response::http("401 No", "")]);
    let saying = ["needs a key", "OPENAI_API_KEY is not set"];
    play_with(PRACTICE, &settings(&mock, ""), &[]).forfeits("crash", &saying);
}

#[test]
fn an_endpoint_that_is_down_is_reported_as_that() {
    // It holds the port, and does not listen.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}/v1", socket.local_addr().unwrap());
    let played = play_with(PRACTICE, &format!("url = '{url}'\nmodel = 'tiny'"), &[]);
    played.forfeits("crash", &[&url, "is down or cannot be reached", "after attempt 3"]);

    let half = Response::Raw("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{".into());
    let mock = Mock::scripted([half, Response::says("fire A1")]);
    assert_eq!(play(PRACTICE, &mock, "").home.actions_of(0), ["fire A1"]);
}

#[test]
fn the_key_reaches_no_journal_when_the_server_repeats_it() {
    let (start, end) = (&KEY[..12], &KEY[KEY.len() - 10..]);
    let echo = format!("Got {KEY}, {start}***{}, {}", &end[6..], KEY.replace('/', "%2F"));
    for responses in [
        vec![Response::error("401 No", "invalid_api_key", &echo)],
        vec![Response::http("500 No", format!("{}{KEY}", "x ".repeat(190)))],
        vec![Response::http(&format!("302 Found\r\nLocation: /login?key={KEY}"), "")],
        vec![Response::Raw(format!("{KEY}\r\n"))],
        vec![Response::says(&format!("{echo}\nfire A1")), Response::says(KEY), Response::says(KEY)],
    ] {
        let everything = play(PRACTICE, &Mock::scripted(responses), "attempts = 1").everything;
        assert!(everything.contains("[key]"), "{everything}");
        assert!(!everything.contains(start) && !everything.contains(end), "{everything}");
    }

    let mock = Mock::scripted([]);
    let broken = format!("{KEY}\nmore");
    let played = play_with(PRACTICE, &settings(&mock, ""), &[("OPENAI_API_KEY", &broken)]);
    played.forfeits("crash", &["a line break"]);
    assert!(!played.everything.contains(start));
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Mock::new(first_listed);
    for status in [302, 307] {
        let moved = format!("{status} Moved\r\nLocation: {}", elsewhere.url());
        let played = play(PRACTICE, &Mock::scripted([Response::http(&moved, "")]), "");
        played.forfeits("crash", &[&format!("redirects to {}", elsewhere.url())]);
    }
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn wrong_settings_and_real_time_are_refused_before_any_request() {
    let mock = Mock::new(first_listed);
    let with_url = |url: String| format!("url = '{url}'\nmodel = 'tiny'");
    for (settings, saying) in [
        (format!("url = '{}'", mock.url()), "Set `url` and `model`"),
        (with_url(mock.url().replace("http://", "")), "must start with http://"),
        (with_url(mock.url().replace("//", "//me:hunter2@")), "holds a password or a key"),
        (with_url(format!("{}?api_key=hunter2", mock.url())), "holds a password or a key"),
        (settings(&mock, "api_key = 'hunter2'"), "`api_key` looks like a key"),
        (settings(&mock, "key_variable = 'sk-hunter2'"), "name of an environment variable"),
        (settings(&mock, "attempts = '3'"), "`attempts` must be a whole number"),
        (settings(&mock, "max_listed = 0"), "`max_listed` must be from 1"),
        (settings(&mock, "parameters = { stream = true }"), "Remove `stream`"),
    ] {
        let played = play_with(PRACTICE, &settings, &[]);
        played.forfeits("crash", &[saying]);
        assert!(!played.home.records("forfeit")[0].to_string().contains("hunter2"));
    }
    play(Game::alone("dungeon"), &mock, "").forfeits("crash", &["dungeon runs in real time"]);
    assert!(mock.requests().is_empty());
}
