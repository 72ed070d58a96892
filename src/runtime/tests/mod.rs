mod test_match;
mod ticks;
mod toy;

use std::time::Duration;

use test_match::{CLOCK, POLICY};
use tokio::time::{Instant, advance};
use toy::{BOOM, Toy, WIN, WIN_IN_MID_TURN};

use super::*;
use crate::model::{Forfeit, Presence, Verdict};

type TestMatch = test_match::TestMatch<false>;

const SECOND: Duration = Duration::from_secs(1);

/// Lets every actor run until all are idle. Time is paused, so this takes none.
async fn idle_for(time: Duration) {
    tokio::time::sleep(time).await;
}

#[actix::test]
async fn an_action_applies_once_and_others_keep_their_prompts() {
    let (_match, [mut ana, mut bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    ana.act(0, 1);
    ana.act(0, 1);
    let update = ana.update().await;
    assert_eq!((update.accepted, update.prompt.map(|prompt| prompt.id)), (1, Some(1)));
    assert_eq!(ana.rejection().await, RejectReason::Stale);
    let update = bo.update().await;
    assert_eq!((update.actions, update.accepted, update.prompt), (1, 0, None));
}

#[actix::test]
async fn only_a_slow_step_is_offloaded_and_later_requests_wait_for_it() {
    let ((sender, offloaded), (events, _inbox)) = (std::sync::mpsc::channel(), channel());
    let owner = Owner {
        events,
        action_counter: ActionCounter::default(),
        metrics: Metrics::default(),
        offload: std::sync::Arc::new(move |work| sender.send(work).unwrap()),
    };
    let (_match, [mut ana, bo, cy]) =
        TestMatch::start_owned(POLICY, OnIllegal::Reject, Some(owner)).await;
    cy.send(Request::Resign);
    assert!(ana.update().await.is_slow && offloaded.try_recv().is_err());

    ana.act(0, 1);
    bo.act(0, 0);
    for actions in [1, 2] {
        idle_for(SECOND).await;
        let [work] = Vec::from_iter(offloaded.try_iter()).try_into().ok().unwrap();
        work();
        assert_eq!(ana.update().await.actions, actions);
    }
}

#[actix::test]
async fn a_hold_on_the_clock_ends_with_its_session() {
    let (test_match, [ana, mut bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    for player in [&ana, &bo] {
        player.send(Request::HoldClock);
    }
    let _ana = test_match.rejoin(0).await;
    let forfeit = tokio::time::timeout(2 * CLOCK, bo.forfeit()).await;
    assert_eq!(forfeit, Ok((0, Forfeit::Timeout)));
}

#[actix::test]
async fn the_journal_has_the_time_of_an_action_without_holds_and_pauses_and_one_hint() {
    let (mut test_match, [mut ana, _bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    for request in [Request::HoldClock, Request::RunClock, Request::Pause, Request::Resume] {
        ana.send(request);
        ana.send(Request::UsedHint);
        idle_for(SECOND).await;
    }
    ana.act(0, 7);
    assert_eq!(ana.rejection().await, RejectReason::Illegal);
    idle_for(SECOND).await;
    ana.act(0, WIN);
    let journal = test_match.report().await.transcript.unwrap();
    let act = journal.lines().find(|line| line.contains(r#""act""#)).unwrap();
    let ms = serde_json::from_str::<serde_json::Value>(act).unwrap()["ms"].as_u64().unwrap();
    assert_eq!((ms / 100, journal.matches(r#"{"type":"hint","seat":0}"#).count()), (30, 1));
}

#[actix::test]
async fn a_clock_runs_on_through_a_rejection() {
    let (_match, [mut ana, bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    let start = Instant::now();
    bo.send(Request::HoldClock);
    idle_for(6 * SECOND).await;
    ana.act(0, 7);
    assert_eq!(ana.rejection().await, RejectReason::Illegal);
    assert_eq!(ana.forfeit().await, (0, Forfeit::Timeout));
    assert_eq!(start.elapsed().as_secs(), CLOCK.as_secs());
}

#[actix::test]
async fn an_answer_that_waited_while_the_host_was_stopped_counts() {
    let (_match, [mut ana, bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    bo.send(Request::HoldClock);
    idle_for(SECOND).await;
    advance(3 * CLOCK).await;
    idle_for(SECOND / 10).await;
    ana.act(0, 0);
    assert_eq!(ana.update().await.accepted, 1);
}

#[actix::test]
async fn each_action_gets_a_whole_clock() {
    let (_match, [mut ana, bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    bo.send(Request::HoldClock);
    for id in 0..3 {
        idle_for(CLOCK - SECOND).await;
        ana.act(id, 0);
        assert_eq!(ana.update().await.accepted, id + 1);
    }
}

#[actix::test]
async fn a_held_clock_runs_only_once_it_is_released() {
    let (_match, [mut ana, bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    ana.send(Request::HoldClock);
    bo.send(Request::HoldClock);
    idle_for(5 * CLOCK).await;
    let start = Instant::now();
    bo.send(Request::RunClock);
    assert_eq!(ana.forfeit().await, (1, Forfeit::Timeout));
    assert_eq!(start.elapsed().as_secs(), CLOCK.as_secs());
}

#[actix::test]
async fn an_absent_seat_keeps_its_time_and_forfeits_only_when_claimed() {
    let (test_match, [mut ana, bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    ana.send(Request::HoldClock);
    ana.send(Request::Claim);
    assert!(matches!(ana.next().await, Some(ToPlayer::Rejected(_))));
    advance(4 * SECOND).await;
    bo.send(Request::Presence(Presence::Gone));
    idle_for(100 * CLOCK).await;

    let mut bo = test_match.rejoin(1).await;
    assert_eq!(bo.update().await.prompt, Some(Prompt { id: 0, time_left: Some(6 * SECOND) }));
    bo.send(Request::Presence(Presence::Gone));
    ana.send(Request::Claim);
    assert_eq!(ana.forfeit().await, (1, Forfeit::Disconnected));
}

#[actix::test]
async fn a_replaced_player_is_removed_and_then_ignored() {
    let (test_match, [_ana, mut old]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    let mut new = test_match.rejoin(1).await;
    assert!(matches!(old.next().await, Some(ToPlayer::Removed(LeaveReason::Replaced))));
    assert!(new.update().await.prompt.is_some());
    old.send(Request::Resign);
    new.act(0, 0);
    assert_eq!(new.update().await.accepted, 1);
}

#[actix::test]
async fn answers_given_at_once_apply_in_seat_order_and_stop_their_clocks() {
    let policy = MatchPolicy { order: Order::Seat, ..POLICY };
    let (_match, [mut ana, bo, cy]) = TestMatch::start(policy, OnIllegal::Forfeit).await;
    ana.send(Request::HoldClock);
    cy.act(0, 0);
    bo.act(0, 0);
    idle_for(2 * CLOCK).await;
    ana.act(0, 0);
    for seat in 0..3 {
        assert_eq!(ana.update().await.observation.events::<Toy<false>>()[0].by.index(), seat);
    }
}

#[actix::test]
async fn a_pace_spaces_the_actions() {
    let policy = MatchPolicy { pace: Some(SECOND), ..POLICY };
    let (_match, [mut ana, _bo]) = TestMatch::start(policy, OnIllegal::Reject).await;
    let start = Instant::now();
    for id in 0..3 {
        ana.act(id, 0);
        ana.update().await;
        assert_eq!(start.elapsed().as_secs(), id);
    }
}

#[actix::test]
async fn an_action_that_a_forfeit_made_illegal_is_stale_and_prompted_again() {
    let (_match, [mut ana, _bo, cy]) = TestMatch::start(POLICY, OnIllegal::Forfeit).await;
    cy.send(Request::Resign);
    assert_eq!(ana.forfeit().await, (2, Forfeit::Resigned));
    ana.act(0, 2);
    assert_eq!(ana.rejection().await, RejectReason::Stale);
    assert_eq!(ana.update().await.prompt.map(|prompt| prompt.id), Some(0));
    ana.act(0, 2);
    assert_eq!(ana.forfeit().await, (0, Forfeit::Illegal));
}

#[actix::test]
async fn a_crash_forfeits_only_that_seat() {
    let (mut test_match, [ana, _bo]) = TestMatch::start(POLICY, OnIllegal::Forfeit).await;
    ana.send(Request::Forfeit(Forfeit::Crash, Box::default()));
    let report = test_match.report().await;
    let seats = report.end.outcome().unwrap().seats();
    let results: Vec<_> = seats.map(|(_, seat)| (seat.standing.result, seat.forfeit)).collect();
    assert_eq!(results, [(Verdict::Loss, Some(Forfeit::Crash)), (Verdict::Win, None)]);
}

#[actix::test]
async fn a_deciding_step_that_forgets_to_end_the_turn_still_ends_the_match() {
    let (mut test_match, [ana, _bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    ana.act(0, WIN_IN_MID_TURN);
    let report = test_match.handle.run_until(idle_for(SECOND)).await.unwrap();
    assert!(matches!(report.end, End::Decided(_)), "{:?}", report.end);
}

#[actix::test]
async fn a_panic_in_the_game_ends_the_match_with_no_outcome() {
    let (mut test_match, [ana, mut bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    ana.act(0, BOOM);
    assert!(matches!(bo.next().await, Some(ToPlayer::Over(Over { outcome: None, actions: 0 }))));
    assert!(matches!(test_match.report().await.end, End::Failed(why) if why.contains("boom")));
    assert!(matches!(test_match.rejoin(1).await.next().await, Some(ToPlayer::Over(_))));
}

#[actix::test]
async fn a_finished_match_is_shown_to_whoever_returns_and_frees_everything_once_closed() {
    let (test_match, [mut ana, _bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    ana.act(0, WIN);
    let last = ana.update().await;
    assert!(matches!(ana.next().await, Some(ToPlayer::Over(Over { outcome: Some(_), .. }))));
    assert!(ana.next().await.is_none());

    let mut bo = test_match.rejoin(1).await;
    assert_eq!(
        bo.update().await.observation.events::<Toy<false>>(),
        last.observation.events::<Toy<false>>()
    );
    assert!(matches!(bo.next().await, Some(ToPlayer::Over(_))));

    drop(test_match.handle);
    idle_for(SECOND).await;
    assert!(!test_match.coordinator.connected() && test_match.state.upgrade().is_none());
}
