use tokio::time::{Instant, advance, timeout};

use super::test_match::{CLOCK, POLICY};
use super::toy::TICK;
use super::{SECOND, idle_for};
use crate::model::{Forfeit, Presence};
use crate::runtime::*;

type TestMatch = super::test_match::TestMatch<true>;

const ON_A_TIMER: MatchPolicy = MatchPolicy { lockstep: Lockstep::Never, ..POLICY };

#[actix::test]
async fn ticks_keep_their_rate_with_no_clock_and_no_burst_after_a_stall() {
    let (_match, [mut ana, _bo]) = TestMatch::start(ON_A_TIMER, OnIllegal::Reject).await;
    let start = Instant::now();
    for _ in 0..40 * 2 * CLOCK.as_secs() {
        assert!(ana.update().await.forfeit.is_none());
    }
    assert!(start.elapsed().abs_diff(2 * CLOCK) < TICK / 10);
    advance(SECOND).await;
    ana.update().await;
    let after_the_stall = Instant::now();
    ana.update().await;
    assert!(after_the_stall.elapsed() >= TICK);
}

#[actix::test]
async fn the_last_action_before_a_tick_counts_and_only_those_who_answered_are_prompted() {
    let (_match, [mut ana, mut bo]) = TestMatch::start(ON_A_TIMER, OnIllegal::Reject).await;
    // 7 would be refused.
    ana.act(99, 7);
    ana.act(0, 1);
    let update = ana.update().await;
    assert_eq!(
        (update.accepted, update.actions, update.prompt),
        (2, 1, Some(Prompt { id: 1, time_left: None }))
    );
    assert_eq!(bo.update().await.prompt, None);
    ana.act(0, 1);
    let update = ana.update().await;
    assert_eq!((update.accepted, update.actions), (3, 1), "a repeat is no change");
}

#[actix::test]
async fn lockstep_waits_for_every_seat_through_a_refusal_and_runs_its_clock() {
    let (_match, [mut ana, mut bo]) = TestMatch::start(POLICY, OnIllegal::Reject).await;
    ana.act(0, 0);
    bo.act(0, 7);
    assert_eq!(bo.rejection().await, RejectReason::Illegal);
    idle_for(SECOND).await;
    bo.act(0, 0);
    assert_eq!(ana.update().await.prompt, Some(Prompt { id: 1, time_left: Some(CLOCK) }));
    ana.act(1, 0);
    assert_eq!(ana.forfeit().await, (1, Forfeit::Timeout));
}

#[actix::test]
async fn ticks_stop_while_a_seat_is_away_or_the_match_is_paused() {
    let (test_match, [mut ana, bo]) = TestMatch::start(ON_A_TIMER, OnIllegal::Reject).await;
    bo.send(Request::Presence(Presence::Silent));
    idle_for(SECOND).await;
    bo.send(Request::Presence(Presence::Gone));
    idle_for(SECOND).await;
    ana.send(Request::Pause);
    let mut bo = test_match.rejoin(1).await;
    assert_eq!(bo.update().await.prompt.map(|prompt| prompt.id), Some(0));
    idle_for(SECOND).await;
    ana.act(0, 0);
    ana.send(Request::Resume);
    assert_eq!(ana.update().await.prompt.map(|prompt| prompt.id), Some(1));
}

#[actix::test]
async fn a_spectator_slows_a_match_of_agents_and_changes_nothing_else() {
    let policy = MatchPolicy { lockstep: Lockstep::PacedIfWatched, ..POLICY };
    let (test_match, [mut ana, bo]) = TestMatch::start(policy, OnIllegal::Forfeit).await;
    let (_spectator, start) = (test_match.join(JoinKind::Watch).await, Instant::now());
    for id in 0..41 {
        ana.act(id, 0);
        bo.act(id, 0);
        assert_eq!(ana.update().await.prompt, Some(Prompt { id: id + 1, time_left: Some(CLOCK) }));
    }
    assert!(start.elapsed().abs_diff(SECOND) <= TICK);
    ana.act(41, 0);
    let next = timeout(2 * CLOCK, ana.forfeit()).await;
    assert_eq!(next, Ok((1, Forfeit::Timeout)));
}

#[actix::test]
async fn a_host_that_always_lags_still_times_a_seat_out() {
    let (mut test_match, [ana, _bo]) = TestMatch::start(POLICY, OnIllegal::Forfeit).await;
    ana.send(Request::HoldClock);
    let lag = async {
        for _ in 0..20 {
            advance(3 * SECOND).await;
            idle_for(TICK).await;
        }
    };
    let report = test_match.handle.run_until(lag).await.unwrap();
    assert_eq!(report.forfeits.iter().map(|it| it.cause).collect::<Vec<_>>(), [Forfeit::Timeout]);
}
