use std::sync::Arc;
use std::time::Duration;

use super::game::RemoteMatch;
use crate::erased::{GameSpec, Observation};
use crate::journal::Token;
use crate::model::{Name, Seat};
use crate::runtime::{Over, Seated, Update};
use crate::text::{Narrator, Text};
use crate::wire::from_host::{self, AgentSetup, DisplaySetup};
use crate::wire::{Codec, Format, Wants};

/// Makes one client's `seated`, `update` and `over`, with the parts that its `hello` asked for.
pub struct Encoder {
    shared: Arc<RemoteMatch>,
    format: Format,
    wants: Wants,
    /// Present from `seated` on, if the client wants any words.
    narrator: Option<Box<Narrator>>,
}

/// What only this client is told in `seated`.
#[derive(Default)]
pub struct ForSeated {
    pub token: Option<Token>,
    pub agent_setup: Option<AgentSetup>,
}

impl Encoder {
    pub fn new(shared: Arc<RemoteMatch>, format: Format, wants: Wants) -> Self {
        Self { shared, format, wants, narrator: None }
    }

    pub fn spec(&self) -> &'static GameSpec {
        self.shared.game.spec()
    }

    /// Whether the match can be paused from a seat.
    pub fn can_pause(&self) -> bool {
        self.shared.setup.can_pause
    }

    pub fn seated(&mut self, seated: Seated, own: ForSeated, can_pause: bool) -> from_host::Seated {
        let Seated { id, options, viewer, names, .. } = seated;
        let (game, wants_words) = (&self.shared.game, self.wants.text || self.wants.display);
        if wants_words {
            let narrator = self.narrator.insert(Box::new(game.wording().narrator()));
            (narrator.viewer, narrator.names) = (viewer, names.clone());
        }
        from_host::Seated {
            id: id.to_string(),
            game: game.spec().name.into(),
            options: options.to_json(),
            seat: viewer.seat(),
            token: own.token.map(|token| token.as_str().into()),
            rules: wants_words.then(|| self.shared.rules(&options, &names)),
            level: self.wants.display.then(|| game.level(&options)),
            players: names,
            agent_setup: own.agent_setup,
            display: self.wants.display.then_some(DisplaySetup { can_pause, ..self.shared.setup }),
        }
    }

    pub fn set_name(&mut self, seat: Seat, name: &Name) {
        if let Some(narrator) = &mut self.narrator {
            narrator.names.set(seat, Some(name.clone()));
        }
    }

    /// Whether the update has a list of legal actions that is better made on another thread. Never
    /// in real time, where updates would queue up behind that thread without a limit.
    pub fn is_slow(&self, update: &Update) -> bool {
        update.is_slow && self.wants.legal && update.prompt.is_some() && !self.spec().is_real_time()
    }

    pub fn update(&mut self, update: &Update) -> Vec<u8> {
        let log = self.narrate(update);
        let (codec, Wants { legal, text, display }) = (self.shared.game.codec(), self.wants);
        let frame =
            || encode(codec, self.format, legal, &update.observation, self.compose(update, log));
        match &update.encoding {
            Some(shared) => shared.get_or_encode((self.format.name(), [text, display]), frame),
            None => frame(),
        }
    }

    /// As [`update`](Self::update), but the slow part is done by the result, on any thread.
    pub fn update_later(&mut self, update: &Update) -> impl FnOnce() -> Vec<u8> + Send + use<> {
        let log = self.narrate(update);
        let (observation, message) = (update.observation.clone(), self.compose(update, log));
        let (codec, format, legal) = (self.shared.game.codec(), self.format, self.wants.legal);
        move || encode(codec, format, legal, &observation, message)
    }

    pub fn over(&self, Over { outcome, actions }: Over) -> from_host::Over {
        let narrator = self.narrator.as_ref().filter(|_| self.wants.display);
        let summary = narrator.map(|narrator| match &outcome {
            Some(outcome) => self.shared.game.wording().summary(outcome, &narrator.names),
            None => vec!["The game itself failed, so nobody won.".into()],
        });
        from_host::Over { outcome, actions, summary }
    }

    /// The narrator must follow every update, also one whose frame another client has made.
    fn narrate(&mut self, update: &Update) -> Option<Text> {
        let narrator = self.narrator.as_mut()?;
        if update.actions > 0 {
            narrator.skip_introduction();
        }
        Some(narrator.narrate(update.observation.clone(), update.forfeit, update.to_act).lines)
    }

    /// All but the view, the events and the legal actions.
    fn compose(&self, update: &Update, log: Option<Text>) -> from_host::Update<(), ()> {
        let Update { forfeit, to_act, actions, accepted, prompt, .. } = *update;
        let Wants { text, display, .. } = self.wants;
        let drawn = self.narrator.as_ref().filter(|_| text && (display || prompt.is_some()));
        let clocks = update.clocks.as_ref().filter(|_| display);
        from_host::Update {
            forfeit: forfeit.map(|(seat, cause)| from_host::Forfeited { seat, cause }),
            prompt: prompt.map(|prompt| from_host::Prompt {
                id: prompt.id,
                legal: None,
                ms: prompt.time_left.map(milliseconds),
            }),
            text: drawn.map(|narrator| narrator.draw().to_string()),
            log: log.filter(|log| display && !log.is_empty()).map(|log| log.to_lines()),
            clocks: clocks.map(|all| all.iter().map(|left| left.map(milliseconds)).collect()),
            ..from_host::Update::bare(to_act, actions, accepted)
        }
    }
}

fn encode(
    codec: Codec,
    format: Format,
    wants_legal: bool,
    observation: &Observation,
    mut message: from_host::Update<(), ()>,
) -> Vec<u8> {
    if let Some(prompt) = message.prompt.as_mut().filter(|_| wants_legal) {
        prompt.legal = Some(observation.legal());
    }
    codec.encode_update(format, observation, message)
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis() as u64
}
