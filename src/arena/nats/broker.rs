//! The connection to NATS, which reconnects by itself.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use async_nats::jetstream::response::Response;
use async_nats::jetstream::{self, Context};
use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, Event, ServerAddr};
use percent_encoding::percent_decode_str;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::sync::watch;

use crate::arena::{ArenaError, ArenaEvent, EventSink};
use crate::config::{ConfigError, NatsConfig};

const RECONNECT_DELAY: Duration = Duration::from_millis(500);
/// A connection that has gone silent is noticed after three of these.
const PING_INTERVAL: Duration = Duration::from_secs(5);
const START_ONE: &str = "start one with `nats-server --jetstream`";

#[derive(Clone)]
pub struct Broker {
    pub client: Client,
    pub jetstream: Context,
    /// Without a user or a password.
    pub url: String,
    is_connected: watch::Receiver<bool>,
}

impl Broker {
    /// Fails unless the broker can be reached now, and has JetStream.
    pub async fn connect(config: &NatsConfig, on_event: &EventSink) -> Result<Self, ArenaError> {
        let address = parse_url(config.url.as_deref().unwrap_or_default())?;
        let url = public_url(&address);
        let (state, is_connected) = watch::channel(true);
        let (on_event, shown) = (on_event.clone(), url.clone());
        let options = with_login(&address, config)?
            .name("playhouse")
            .ping_interval(PING_INTERVAL)
            .reconnect_delay_callback(|attempt| RECONNECT_DELAY * u32::from(attempt > 1))
            .event_callback(move |event| {
                if let Some(line) = describe(&event, &shown, &state) {
                    on_event(ArenaEvent::Notice(&line));
                }
                std::future::ready(())
            });
        let client = with_tls(options, config)?.connect(address).await;
        let client = client.map_err(|error| ArenaError::Broker(explain(&error, &url)))?;
        let jetstream = jetstream::new(client.clone());
        check_jetstream(&jetstream).await.map_err(|error| {
            ArenaError::Broker(format!(
                "cannot use JetStream at {url}: {error}; start the broker with --jetstream, \
                 and let this user publish to $JS.API.>"
            ))
        })?;
        Ok(Self { client, jetstream, url, is_connected })
    }

    pub fn is_connected(&self) -> bool {
        *self.is_connected.borrow()
    }

    /// Resolves while the connection is down.
    pub async fn disconnected(&self) {
        self.is_connected.clone().wait_for(|is_connected| !is_connected).await.ok();
    }
}

/// `query_account` would do, but it cannot read the answer of NATS 2.9.
async fn check_jetstream(jetstream: &Context) -> Result<(), async_nats::Error> {
    match jetstream.request("INFO", &json!({})).await? {
        Response::Ok(IgnoredAny) => Ok(()),
        Response::Err { error } => Err(error.into()),
    }
}

/// The error does not quote `url`, which may hold a password.
fn parse_url(url: &str) -> Result<ServerAddr, ConfigError> {
    let address = url.trim().parse::<ServerAddr>().ok();
    address.filter(|it| !it.host().is_empty() && !it.is_websocket()).ok_or_else(|| {
        ConfigError::new("the broker's URL is not valid").help(
            "write nats://HOST:PORT or tls://HOST:PORT, with USER:PASSWORD@ or TOKEN@ before \
             HOST if it needs them; percent-encode `/`, `#` and `?` in those",
        )
    })
}

fn public_url(address: &ServerAddr) -> String {
    let url = address.clone().into_inner();
    format!("{}://{}:{}", url.scheme(), url.host_str().unwrap_or_default(), address.port())
}

fn with_login(address: &ServerAddr, config: &NatsConfig) -> Result<ConnectOptions, ConfigError> {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let mut options = match (address.username().map(decoded), address.password().map(decoded)) {
        (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user, password),
        (Some(token), None) => ConnectOptions::with_token(token),
        (None, _) => ConnectOptions::new(),
    };
    if let Some(path) = &config.creds {
        options = options.credentials(&read(path)?).map_err(|error| {
            ConfigError::new(format!("{} holds no NATS credentials: {error}", path.display()))
                .help("give a .creds file, with a user's JWT and seed")
        })?;
    }
    if let Some(path) = &config.nkey {
        options = options.nkey(read(path)?.trim().into());
    }
    Ok(options)
}

fn with_tls(
    mut options: ConnectOptions,
    config: &NatsConfig,
) -> Result<ConnectOptions, ConfigError> {
    // The library would not say which file it cannot read.
    let readable = |path: &PathBuf| read(path).map(|_| path.clone());
    if let Some(ca) = &config.ca {
        options = options.add_root_certificates(readable(ca)?);
    }
    match (&config.cert, &config.key) {
        (Some(cert), Some(key)) => {
            Ok(options.add_client_certificate(readable(cert)?, readable(key)?))
        }
        (None, None) => Ok(options),
        _ => Err(ConfigError::new("a client's certificate and its key go together")
            .help("give both --nats-cert and --nats-key")),
    }
}

fn read(path: &Path) -> Result<String, ConfigError> {
    fs::read_to_string(path).map_err(|error| {
        ConfigError::new(format!("cannot read {}: {error}", path.display()))
            .help("give the path of a text file that you may read")
    })
}

fn explain(error: &ConnectError, url: &str) -> String {
    let fix = match error.kind() {
        ConnectErrorKind::Authentication | ConnectErrorKind::AuthorizationViolation => {
            "check the USER:PASSWORD@ or TOKEN@ in the URL, or give --nats-creds or --nats-nkey"
                .into()
        }
        ConnectErrorKind::Dns => "check the host's name".into(),
        ConnectErrorKind::Tls if error.to_string().contains("does not offer") => {
            // The library's words name its own functions.
            return format!(
                "the broker at {url} does not offer TLS; turn it on there, or use nats:// without \
                 --nats-ca and --nats-cert, or their variables"
            );
        }
        kind if kind == ConnectErrorKind::Tls || error.to_string().contains("ertificate") => {
            "give the broker's authority with --nats-ca, and --nats-cert and --nats-key if it \
             verifies clients"
                .into()
        }
        _ => format!("check the address, or {START_ONE}"),
    };
    format!("cannot connect to the broker at {url}: {error}; {fix}")
}

/// Updates `is_connected`, and gives a line if a person should know of `event`.
fn describe(event: &Event, url: &str, is_connected: &watch::Sender<bool>) -> Option<String> {
    match event {
        Event::Disconnected => is_connected
            .send_replace(false)
            .then(|| format!("Lost the connection to {url}. Reconnecting.")),
        Event::Connected => {
            (!is_connected.send_replace(true)).then(|| format!("Reconnected to {url}."))
        }
        Event::ServerError(error) => Some(format!("warning: the broker says: {error}")),
        _ => None,
    }
}
