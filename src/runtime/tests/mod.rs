mod rig;
mod ticks;
mod toy;

use std::time::Duration;

use rig::{CLOCK, POLICY};
use tokio::time::{Instant, advance};
use toy::{BOOM, WIN};

use super::*;
use crate::model::{Forfeit, Presence, Verdict};

type Rig = rig::Rig<false>;

const SECOND: Duration = Duration::from_secs(1);

/// Lets every actor run until all are idle. Time is paused, so this takes none.
async fn idle_for(time: Duration) {
    tokio::time::sleep(time).await;
}

#[actix::test]
async fn an_action_applies_once_and_others_keep_their_prompts() {
    let (_rig, [mut ana, mut bo]) = Rig::start(POLICY, OnIllegal::Reject).await;
    ana.act(0, 1);
    ana.act(0, 1);
    let update = ana.update().await;
    assert_eq!((update.accepted, update.prompt.map(|prompt| prompt.id)), (1, Some(1)));
    assert_eq!(ana.refusal().await, RejectReason::Stale);
    let update = bo.update().await;
    assert_eq!((update.actions, update.accepted, update.prompt), (1, 0, None));
}

#[actix::test]
async fn a_clock_runs_on_through_a_rejection() {
    let (_rig, [mut ana, bo]) = Rig::start(POLICY, OnIllegal::Reject).await;
    let start = Instant::now();
    bo.say(Request::HoldClock);
    idle_for(6 * SECOND).await;
    ana.act(0, 7);
    assert_eq!(ana.refusal().await, RejectReason::Illegal);
    assert_eq!(ana.forfeit().await, (0, Forfeit::Timeout));
    assert_eq!(start.elapsed().as_secs(), CLOCK.as_secs());
}

#[actix::test]
async fn an_answer_that_waited_while_the_host_was_stopped_counts() {
    let (_rig, [mut ana, bo]) = Rig::start(POLICY, OnIllegal::Reject).await;
    bo.say(Request::HoldClock);
    idle_for(SECOND).await;
    advance(3 * CLOCK).await;
    idle_for(SECOND / 10).await;
    ana.act(0, 0);
    assert_eq!(ana.update().await.accepted, 1);
}

#[actix::test]
async fn each_action_gets_a_whole_clock() {
    let (_rig, [mut ana, bo]) = Rig::start(POLICY, OnIllegal::Reject).await;
    bo.say(Request::HoldClock);
    for id in 0..3 {
        idle_for(CLOCK - SECOND).await;
        ana.act(id, 0);
        assert_eq!(ana.update().await.accepted, id + 1);
    }
}

#[actix::test]
async fn a_held_clock_runs_only_once_it_is_let_go() {
    let (_rig, [mut ana, bo]) = Rig::start(POLICY, OnIllegal::Reject).await;
    ana.say(Request::HoldClock);
    bo.say(Request::HoldClock);
    idle_for(5 * CLOCK).await;
    let start = Instant::now();
    bo.say(Request::RunClock);
    assert_eq!(ana.forfeit().await, (1, Forfeit::Timeout));
    assert_eq!(start.elapsed().as_secs(), CLOCK.as_secs());
}

#[actix::test]
async fn an_absent_seat_keeps_its_time_and_forfeits_only_when_claimed() {
    let (rig, [mut ana, bo]) = Rig::start(POLICY, OnIllegal::Reject).await;
    ana.say(Request::HoldClock);
    ana.say(Request::Claim);
    assert!(matches!(ana.next().await, Some(ToPlayer::Declined(_))));
    advance(4 * SECOND).await;
    bo.say(Request::Presence(Presence::Gone));
    idle_for(100 * CLOCK).await;

    let mut bo = rig.come_back(1).await;
    assert_eq!(bo.update().await.prompt, Some(Prompt { id: 0, time_left: Some(6 * SECOND) }));
    bo.say(Request::Presence(Presence::Gone));
    ana.say(Request::Claim);
    assert_eq!(ana.forfeit().await, (1, Forfeit::Disconnected));
}

#[actix::test]
async fn a_replaced_player_is_dismissed_and_no_longer_heard() {
    let (rig, [_ana, mut old]) = Rig::start(POLICY, OnIllegal::Reject).await;
    let mut new = rig.come_back(1).await;
    assert!(matches!(old.next().await, Some(ToPlayer::Removed(LeaveReason::Replaced))));
    assert!(new.update().await.prompt.is_some());
    old.say(Request::Resign);
    new.act(0, 0);
    assert_eq!(new.update().await.accepted, 1);
}

#[actix::test]
async fn answers_given_at_once_apply_in_seat_order_and_stop_their_clocks() {
    let policy = MatchPolicy { order: Order::Seat, ..POLICY };
    let (_rig, [mut ana, bo, cy]) = Rig::start(policy, OnIllegal::Forfeit).await;
    ana.say(Request::HoldClock);
    cy.act(0, 0);
    bo.act(0, 0);
    idle_for(2 * CLOCK).await;
    ana.act(0, 0);
    for seat in 0..3 {
        assert_eq!(ana.update().await.events[0].by.index(), seat);
    }
}

#[actix::test]
async fn a_pace_spaces_the_actions() {
    let policy = MatchPolicy { pace: Some(SECOND), ..POLICY };
    let (_rig, [mut ana, _bo]) = Rig::start(policy, OnIllegal::Reject).await;
    let start = Instant::now();
    for id in 0..3 {
        ana.act(id, 0);
        ana.update().await;
        assert_eq!(start.elapsed().as_secs(), id);
    }
}

#[actix::test]
async fn an_action_that_a_forfeit_spoiled_is_stale_and_prompted_again() {
    let (_rig, [mut ana, _bo, cy]) = Rig::start(POLICY, OnIllegal::Forfeit).await;
    cy.say(Request::Resign);
    assert_eq!(ana.forfeit().await, (2, Forfeit::Resigned));
    ana.act(0, 2);
    assert_eq!(ana.refusal().await, RejectReason::Stale);
    assert_eq!(ana.update().await.prompt.map(|prompt| prompt.id), Some(0));
    ana.act(0, 2);
    assert_eq!(ana.forfeit().await, (0, Forfeit::Illegal));
}

#[actix::test]
async fn a_crash_forfeits_only_that_seat() {
    let (rig, [ana, _bo]) = Rig::start(POLICY, OnIllegal::Forfeit).await;
    ana.say(Request::Forfeit(Forfeit::Crash, Box::default()));
    let report = rig.report().await;
    let seats = report.end.outcome().unwrap().seats();
    let results: Vec<_> = seats.map(|(_, seat)| (seat.standing.result, seat.forfeit)).collect();
    assert_eq!(results, [(Verdict::Loss, Some(Forfeit::Crash)), (Verdict::Win, None)]);
}

#[actix::test]
async fn a_panic_in_the_game_ends_the_match_with_no_outcome() {
    let (rig, [ana, mut bo]) = Rig::start(POLICY, OnIllegal::Reject).await;
    ana.act(0, BOOM);
    assert!(matches!(bo.next().await, Some(ToPlayer::Over(Over { outcome: None, actions: 0 }))));
    assert!(matches!(rig.report().await.end, End::Failed(why) if why.contains("boom")));
    assert!(matches!(rig.come_back(1).await.next().await, Some(ToPlayer::Over(_))));
}

#[actix::test]
async fn a_finished_match_is_shown_to_whoever_returns_and_frees_everything_once_closed() {
    let (rig, [mut ana, _bo]) = Rig::start(POLICY, OnIllegal::Reject).await;
    ana.act(0, WIN);
    let last = ana.update().await;
    assert!(matches!(ana.next().await, Some(ToPlayer::Over(Over { outcome: Some(_), .. }))));
    assert!(ana.next().await.is_none());

    let mut bo = rig.come_back(1).await;
    assert_eq!(bo.update().await.events, last.events);
    assert!(matches!(bo.next().await, Some(ToPlayer::Over(_))));

    rig.coordinator.do_send(Control::Close);
    idle_for(SECOND).await;
    assert!(!rig.coordinator.connected() && rig.state.upgrade().is_none());
}
