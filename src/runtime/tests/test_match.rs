//! A match of [`Toy`] on paused time, with players that a test controls.

use std::sync::{Arc, Weak};
use std::time::Duration;

use actix::Recipient;
use tokio::sync::mpsc;

use super::toy::Toy;
use crate::erased::{AnyAction, AnyOptions, GameSpec, erase_state};
use crate::journal::{FORMAT, Header, Hosting, Journal, MatchId, Mode, SeatRecord, Token};
use crate::model::{Forfeit, Game, Name, Rng, Seat, Seed};
use crate::runtime::*;

pub const CLOCK: Duration = Duration::from_secs(10);
pub const POLICY: MatchPolicy = MatchPolicy {
    order: Order::Arrival,
    absence: Absence::Claimable,
    pace: None,
    lockstep: Lockstep::Always,
    fill_timeout: None,
};

pub struct TestMatch<const IS_REAL_TIME: bool> {
    pub handle: MatchHandle,
    pub coordinator: Recipient<JoinMatch>,
    pub state: Weak<()>,
}

impl<const IS_REAL_TIME: bool> TestMatch<IS_REAL_TIME> {
    /// Every player has read its first update, which prompts it.
    pub async fn start<const N: usize>(
        policy: MatchPolicy,
        on_illegal: OnIllegal,
    ) -> (Self, [TestPlayer<IS_REAL_TIME>; N]) {
        Self::start_owned(policy, on_illegal, None).await
    }

    pub async fn start_owned<const N: usize>(
        policy: MatchPolicy,
        on_illegal: OnIllegal,
        owner: Option<Owner>,
    ) -> (Self, [TestPlayer<IS_REAL_TIME>; N]) {
        tokio::time::pause();
        let game = Toy::<IS_REAL_TIME>::new(&(), N, Rng::new(0)).unwrap();
        let alive = Arc::downgrade(&game.alive);
        let spec = GameSpec::of::<Toy<IS_REAL_TIME>>();
        let state = MatchState::new(spec, AnyOptions::new(()), erase_state(game), N);
        let plan = |seat| SeatPlan {
            on_illegal,
            saves_time: false,
            record: SeatRecord {
                seat,
                name: Some(Name::of_seat(seat)),
                player: "probe".into(),
                folder: None,
                sandbox: false,
                settings: Default::default(),
                clock: Some(CLOCK),
                token_hash: None,
            },
        };
        let seats = Seat::all(N).map(plan).collect();
        let header = header(N);
        let (id, journal) = (header.id.clone(), Some(Journal::in_memory(header, &[])));
        let setup = MatchSetup { id, state, seats, policy, journal, owner };
        let (handle, coordinator) = Coordinator::launch(setup);
        let test_match = Self { handle, coordinator, state: alive };
        let mut players = Vec::new();
        for seat in Seat::all(N) {
            players.push(
                test_match.join(JoinKind::FreeSeat { seat, name: None, token: token(seat) }).await,
            );
        }
        for player in &mut players {
            assert_eq!(
                player.update().await.prompt,
                Some(Prompt {
                    id: 0,
                    time_left: (policy.lockstep != Lockstep::Never).then_some(CLOCK)
                })
            );
        }
        (test_match, players.try_into().ok().unwrap())
    }

    pub async fn rejoin(&self, seat: usize) -> TestPlayer<IS_REAL_TIME> {
        self.join(JoinKind::Rejoin(token(Seat::new(seat)))).await
    }

    pub async fn join(&self, kind: JoinKind) -> TestPlayer<IS_REAL_TIME> {
        let (player, mut inbox) = channel();
        self.coordinator.do_send(JoinMatch { player, kind, subscription: Subscription::All });
        let Some(ToPlayer::Seated(seated)) = inbox.recv().await else { panic!("not seated") };
        TestPlayer { coordinator: seated.coordinator, inbox }
    }

    pub async fn report(&mut self) -> Report {
        self.handle.run_until(std::future::pending::<()>()).await.unwrap()
    }
}

fn header(seats: usize) -> Header {
    Header {
        format: FORMAT,
        id: MatchId::draw(),
        created: None,
        game: "toy".into(),
        rules: 1,
        seed: Seed(0),
        chosen_seed: false,
        seats,
        options: Default::default(),
        start: None,
        host: Hosting::offline(Mode::Play),
    }
}

fn token(seat: Seat) -> crate::journal::TokenHash {
    Token::from(seat.to_string()).hash()
}

pub struct TestPlayer<const IS_REAL_TIME: bool> {
    coordinator: CoordinatorHandle,
    inbox: mpsc::UnboundedReceiver<ToPlayer>,
}

impl<const IS_REAL_TIME: bool> TestPlayer<IS_REAL_TIME> {
    pub fn send(&self, request: Request) {
        self.coordinator.send(request);
    }

    pub fn act(&self, id: u64, action: u8) {
        self.send(Request::Act { id, action: Ok(AnyAction::new::<Toy<IS_REAL_TIME>>(action)) });
    }

    /// The next message other than `InputAccepted` and `Presence`. None once the session has ended.
    pub async fn next(&mut self) -> Option<ToPlayer> {
        loop {
            match self.inbox.recv().await {
                Some(ToPlayer::Presence { .. } | ToPlayer::InputAccepted) => {}
                other => return other,
            }
        }
    }

    pub async fn update(&mut self) -> Update {
        let Some(ToPlayer::Update(update)) = self.next().await else { panic!("no update") };
        update
    }

    pub async fn rejection(&mut self) -> RejectReason {
        let Some(ToPlayer::Rejected(Rejection::Action { reason, .. })) = self.next().await else {
            panic!("not rejected")
        };
        reason
    }

    pub async fn forfeit(&mut self) -> (usize, Forfeit) {
        let (seat, cause) = self.update().await.forfeit.expect("a forfeit");
        (seat.index(), cause)
    }
}
