use crate::wire::ToHost;
use crate::wire::from_host::Update;

/// The one request that the host has not answered. It is sent again after a reconnection.
#[derive(Default)]
pub struct Outbox {
    request: Option<ToHost>,
    is_sent: bool,
}

impl Outbox {
    pub fn put(&mut self, request: ToHost) {
        *self = Self { request: Some(request), is_sent: false };
    }

    pub fn clear(&mut self) {
        self.request = None;
    }

    pub fn holds_action(&self, prompt: u64) -> bool {
        matches!(self.request, Some(ToHost::Act { id, .. }) if id == prompt)
    }

    /// The request, if it has not been sent on this connection. It then counts as sent.
    pub fn take_unsent(&mut self) -> Option<ToHost> {
        self.request.clone().filter(|_| !std::mem::replace(&mut self.is_sent, true))
    }

    pub fn on_reconnect(&mut self) {
        self.is_sent = false;
    }

    /// Drops the request if `update` shows its effect.
    pub fn on_update(&mut self, update: &Update) {
        self.request.take_if(|request| match request {
            ToHost::Act { id, .. } => update.accepted > *id,
            _ => self.is_sent && update.forfeit.is_some(),
        });
    }
}
