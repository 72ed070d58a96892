use std::cell::OnceCell;
use std::collections::HashMap;
use std::net::SocketAddr;

use hyper::body::Bytes;
use hyper::header::{CONTENT_SECURITY_POLICY, HeaderValue};
use itertools::Itertools;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::WebOptions;
use super::origin::OriginCheck;
use super::replays::Replays;
use super::response::{self, Encoding, HTML, JSON, Response};
use crate::config::TrustedProxies;
use crate::server::Gateway;
use crate::web::WebGame;
use crate::web::assets::{Asset, media_type};
use crate::web::page::{Imports, Page};

/// What one host serves. All but the replays is made once, so a request costs only its sending.
pub struct Site {
    pub gateway: Gateway,
    pub origins: OriginCheck,
    pub proxies: TrustedProxies,
    pub replays: Replays,
    policy: HeaderValue,
    lobby_page: Bytes,
    match_page: Bytes,
    /// By the game's name.
    options: HashMap<&'static str, Bytes>,
    /// By specifier, each with its gzip form once that has been asked for.
    assets: HashMap<String, (Asset, OnceCell<Bytes>)>,
    /// A hash of the assets. It is in their paths, so that a browser may keep them for ever.
    version: String,
}

impl Site {
    pub fn new(options: WebOptions, address: SocketAddr, gateway: Gateway) -> Self {
        let WebOptions { mut games, origins, folder, replay_output, share_origin, proxies } =
            options;
        let server = gateway.state();
        games.retain(|game| server.games.iter().any(|name| name == game.entry.name()));
        let hash = Asset::all(&games).fold(Sha256::new(), |hash, it| hash.chain_update(it.text));
        let version = hex::encode(&hash.finalize()[..6]);
        let urls =
            ["playhouse/", "games/"].map(|prefix| (prefix, format!("/assets/{version}/{prefix}")));
        let imports = &Imports::new(Value::from_iter(urls), "'self'", "'self'");

        let info = |game: &WebGame| {
            let agents = server.served().into_iter().flat_map(|it| it.agents_of(&game.entry));
            game.info(agents.map(|(name, _)| name))
        };
        let site = json!({
            "games": Value::from_iter(games.iter().map(info)),
            "can_create": server.served().is_some(),
            "needs_password": server.password.is_some(),
            "share_origin": share_origin,
            "is_local_only": address.ip().is_loopback() && origins.is_empty(),
        });
        let data = ("site", &*site.to_string());
        let page = |folder: &str, description| {
            let specifiers = Asset::all(&[]).map(|asset| asset.specifier);
            let is_module = |it: &String| it.starts_with(folder) && it.ends_with(".js");
            let (main, preloads) =
                (&*format!("{folder}main.js"), &*specifiers.filter(is_module).collect_vec());
            Page { title: "Playhouse", description, main, preloads, data, imports }.render().into()
        };
        let options_of = |game: &WebGame| {
            let options = game.entry.options().into_iter().filter(|option| !option.is_folder());
            (game.entry.name(), json!(options.collect_vec()).to_string().into())
        };
        Self {
            policy: imports.policy.parse().expect("a policy is printable ASCII"),
            lobby_page: page("playhouse/lobby/", "Play with friends or against the computer."),
            match_page: page("playhouse/match/", "Open this link to join or watch the match."),
            options: games.iter().map(options_of).collect(),
            assets: Asset::all(&games)
                .map(|asset| (asset.specifier.clone(), (asset, OnceCell::new())))
                .collect(),
            version,
            origins: OriginCheck::new(origins),
            proxies,
            replays: Replays::new(games, folder, replay_output),
            gateway,
        }
    }

    pub fn lobby_page(&self) -> Response {
        self.page(&self.lobby_page)
    }

    /// It is the same for every match, so it tells nothing to whoever lacks the password.
    pub fn match_page(&self) -> Response {
        self.page(&self.match_page)
    }

    pub fn options(&self, game: &str) -> Option<Response> {
        Some(response::ok(JSON, self.options.get(game)?.clone()))
    }

    /// A page that was opened before an upgrade asks for another version. That answer is not kept.
    pub fn asset(&self, version: &str, specifier: &str, encoding: Encoding) -> Option<Response> {
        let (asset, compressed) = self.assets.get(specifier)?;
        let body = match encoding {
            Encoding::Plain => asset.text.into(),
            Encoding::Gzip => compressed.get_or_init(|| encoding.encode(asset.text).into()).clone(),
        };
        let mut response = encoding.ok(media_type(specifier), body);
        if version == self.version {
            response::set_immutable(&mut response);
        }
        Some(response)
    }

    fn page(&self, html: &Bytes) -> Response {
        let mut response = response::ok(HTML, html.clone());
        response.headers_mut().insert(CONTENT_SECURITY_POLICY, self.policy.clone());
        response
    }
}
