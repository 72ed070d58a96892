use insta::assert_snapshot;

use super::*;

#[test]
fn a_host_and_its_guest_play_and_play_again() {
    let (_home, mut host) = start("");
    host.click_on("Host a match").click_on("Game").click_on("Port").press("0\r");
    let waiting = host.see("waiting for a player");
    let address = waiting.split("listening on ").nth(1).unwrap().split(' ').next().unwrap();
    let (_guest_home, mut guest) = start(&format!("join {address} --name Bo"));
    guest.see("Place the carrier");
    guest.press("a");
    assert_snapshot!("network", host.see("Bo: link up, answering, fleet ready"));

    guest.see("Player 1 to play");
    guest.press("Ry").see("Player 1 wins!");
    guest.press("n").see("Waiting for the host");
    host.see("n play again");
    host.press("n");
    guest.see("Place the carrier");
    assert_eq!(guest.press("q").exit_code(), 0);
    host.see("press C to make them forfeit");
    host.press("C").see("Player 1 wins!");
}
