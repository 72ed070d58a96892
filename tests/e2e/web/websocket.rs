use serde_json::json;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use super::{WebHost, web_address};
use crate::support::{Client, Home};

#[test]
fn a_websocket_and_a_tcp_link_share_matches_on_any_thread() {
    let home = Home::new();
    let host = WebHost::serve(&home, "limits.threads = 2");
    let (mut ana, mut bo) = (Client::greet(&host.ws, "Ana"), Client::greet(&host.tcp, "Bo"));
    for id in [(); 2].map(|()| ana.create("battleship", &["remote", "remote"])) {
        ana.sit(&id);
        bo.sit(&id);
        let (for_ana, for_bo) = std::thread::scope(|scope| {
            let for_bo = scope.spawn(|| bo.play_out(2));
            (ana.play_out(1), for_bo.join().unwrap())
        });
        assert!(for_ana["actions"].as_u64() > Some(30));
        assert_eq!(for_ana, for_bo);
    }
}

#[test]
fn a_resumed_match_is_served_at_the_same_link_and_no_move_is_doubled() {
    let home = Home::new();
    home.write("match.toml", "game = 'battleship'\norigins = ['https://games.example.org']");
    let mut host = WebHost::start(&home, "play match.toml --seat remote --seat greedy --json");
    let (mut ana, seated) = Client::join(&host.ws, "Ana");
    ana.act(0, "place auto");
    ana.until(|message| message["accepted"] == 1);
    host.process.stop();
    ana.until(|message| message["type"] == "suspended");
    assert_eq!(ana.read(), None);

    host.process = home.start("resume --json");
    assert_eq!(web_address(&mut host.process), host.http);
    assert_eq!(host.get_with("/", &["Host: games.example.org"]).status, 200);
    let mut ana = Client::come_back(&host.ws, &seated["token"]);
    ana.act(0, "place auto");
    assert_eq!(ana.until(|message| message["type"] == "rejected")["code"], "stale");
}

#[test]
fn a_message_may_come_in_fragments_with_a_ping_between() {
    let home = Home::new();
    let host = WebHost::serve(&home, "");
    let mut client = Client::connect(&host.ws);
    let socket = client.websocket();
    let part = |text: &'static str, kind, is_last| {
        Message::Frame(Frame::message(text, OpCode::Data(kind), is_last))
    };
    socket.send(part(r#"{"type": "hello", "#, Data::Text, false)).unwrap();
    socket.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(socket.read().unwrap(), Message::Pong("there?".into()));
    socket.send(part(r#""protocol": 1.0}"#, Data::Continue, true)).unwrap();
    client.expect("welcome");

    client.websocket().send(Message::text("[")).unwrap();
    assert_eq!(client.expect("error")["code"], "bad_message");
    client.websocket().close(None).unwrap();
    assert!(client.websocket().read().unwrap().is_close());
}

#[test]
fn it_has_the_limits_of_a_tcp_link() {
    let home = Home::new();
    let host = WebHost::serve(&home, "limits.links = 2\npassword = 'x'");
    let greet = |address| Client::greet_with(address, json!({"password": "x"}));
    let ping = || Message::Ping("".into());
    for (messages, code) in [
        (vec![Message::binary(&b"{}"[..])], "bad_frame"),
        (vec![Message::text(" ".repeat(65 << 10))], "bad_frame"),
        (std::iter::repeat_with(ping).take(2000).collect(), "too_fast"),
    ] {
        let host = WebHost::serve(&home, "");
        let mut client = Client::greet(&host.ws, "");
        for message in messages {
            client.websocket().send(message).ok();
        }
        assert_eq!(client.expect("error")["code"], code);
        assert_eq!(client.read(), None);
    }
    let hello = |password| json!({"type": "hello", "protocol": 1, "password": password});
    assert_eq!(Client::connect(&host.ws).refused(hello("y")), "bad_password");
    let _links = [greet(&host.tcp), greet(&host.ws)];
    assert_eq!(Client::connect(&host.ws).refused(hello("x")), "busy");
}
