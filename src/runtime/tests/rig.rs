//! A match of [`Toy`] on paused time, with players that a test speaks for.

use std::sync::{Arc, Weak};
use std::time::Duration;

use actix::Addr;
use tokio::sync::{mpsc, oneshot};

use super::toy::Toy;
use crate::journal::{MatchId, SeatRecord, Token};
use crate::model::{Forfeit, Name, Seat, Seed};
use crate::runtime::*;

pub const CLOCK: Duration = Duration::from_secs(10);
pub const POLICY: MatchPolicy = MatchPolicy {
    order: Order::Arrival,
    absence: Absence::Claimable,
    pace: None,
    lockstep: Lockstep::Always,
    patience: None,
};

pub struct Rig<const IS_REAL_TIME: bool> {
    pub coordinator: Addr<Coordinator<Toy<IS_REAL_TIME>>>,
    pub state: Weak<()>,
}

impl<const IS_REAL_TIME: bool> Rig<IS_REAL_TIME> {
    /// Every player has read its first update, which prompts it.
    pub async fn start<const N: usize>(
        policy: MatchPolicy,
        on_illegal: OnIllegal,
    ) -> (Self, [Probe<IS_REAL_TIME>; N]) {
        tokio::time::pause();
        let position = MatchState::<Toy<IS_REAL_TIME>>::new((), N, Seed(0)).unwrap();
        let state = Arc::downgrade(&position.game.alive);
        let plan = |seat| SeatPlan {
            on_illegal,
            record: SeatRecord {
                seat,
                name: Some(Name::of_seat(seat)),
                player: "probe".into(),
                folder: None,
                settings: Default::default(),
                clock: Some(CLOCK),
                token_hash: None,
            },
        };
        let seats = Seat::all(N).map(plan).collect();
        let setup =
            Setup { id: MatchId::draw(), position, seats, policy, journal: None, owner: None };
        let rig = Self { coordinator: Coordinator::launch(setup), state };
        let mut players = Vec::new();
        for seat in Seat::all(N) {
            players.push(rig.arrive(JoinKind::Join { seat, name: None, token: token(seat) }).await);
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
        (rig, players.try_into().ok().unwrap())
    }

    pub async fn come_back(&self, seat: usize) -> Probe<IS_REAL_TIME> {
        self.arrive(JoinKind::Return(token(Seat::new(seat)))).await
    }

    pub async fn arrive(&self, arrival: JoinKind) -> Probe<IS_REAL_TIME> {
        let (player, mut heard) = mailbox();
        self.coordinator.do_send(JoinMatch { player, arrival, subscription: Subscription::All });
        let Some(ToPlayer::Seated(seated)) = heard.recv().await else { panic!("not seated") };
        Probe { coordinator: seated.coordinator, heard }
    }

    pub async fn report(&self) -> Report {
        let (asker, report) = oneshot::channel();
        self.coordinator.do_send(Control::AwaitEnd(asker));
        report.await.unwrap()
    }
}

fn token(seat: Seat) -> crate::journal::TokenHash {
    Token::from(seat.to_string()).hash()
}

pub struct Probe<const IS_REAL_TIME: bool> {
    coordinator: CoordinatorHandle<Toy<IS_REAL_TIME>>,
    heard: mpsc::UnboundedReceiver<ToPlayer<Toy<IS_REAL_TIME>>>,
}

impl<const IS_REAL_TIME: bool> Probe<IS_REAL_TIME> {
    pub fn say(&self, request: Request<Toy<IS_REAL_TIME>>) {
        self.coordinator.say(request);
    }

    pub fn act(&self, id: u64, action: u8) {
        self.say(Request::Act { id, action: Ok(action) });
    }

    /// The next message that is no receipt and not about presence. None once the coordinator has let go.
    pub async fn next(&mut self) -> Option<ToPlayer<Toy<IS_REAL_TIME>>> {
        loop {
            match self.heard.recv().await {
                Some(ToPlayer::Presence { .. } | ToPlayer::InputAccepted) => {}
                other => return other,
            }
        }
    }

    pub async fn update(&mut self) -> Update<Toy<IS_REAL_TIME>> {
        let Some(ToPlayer::Update(update)) = self.next().await else { panic!("no update") };
        update
    }

    pub async fn refusal(&mut self) -> RejectReason {
        let Some(ToPlayer::Rejected(rejected)) = self.next().await else { panic!("not rejected") };
        rejected.refusal
    }

    pub async fn forfeit(&mut self) -> (usize, Forfeit) {
        let (seat, cause) = self.update().await.forfeit.expect("a forfeit");
        (seat.index(), cause)
    }
}
