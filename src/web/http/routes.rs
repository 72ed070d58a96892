//! Which path gives what.

use std::net::IpAddr;

use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};
use hyper::body::Incoming;
use hyper::{Request, StatusCode};
use percent_encoding::percent_decode;
use tungstenite::handshake::server::create_response_with_body;

use super::response::{self, Encoding, Response, SVG, error};
use super::site::Site;

const PASSWORD_HEADER: &str = "playhouse-password";
const MAX_QR_BYTES: usize = 400;

pub async fn respond(site: &Site, address: IpAddr, request: Request<Incoming>) -> Response {
    let path: Vec<_> = request.uri().path().splitn(4, '/').skip(1).collect();
    let response = match path[..] {
        [""] => Some(site.lobby_page()),
        ["m", _] | ["m", _, ""] => Some(site.match_page()),
        ["m", id, "replay.json"] => Some(replay(site, address, id, &request).await),
        ["ws"] => Some(upgrade(&request)),
        ["assets", version, specifier] => {
            site.asset(version, specifier, Encoding::accepted_by(request.headers()))
        }
        ["games", game, "options.json"] => site.options(game),
        ["qr.svg"] => Some(qr_code(site, address, request.uri().query().unwrap_or("")).await),
        _ => None,
    };
    response.unwrap_or_else(|| {
        error(StatusCode::NOT_FOUND, "There is no such page. The lobby is at /.")
    })
}

fn upgrade(request: &Request<Incoming>) -> Response {
    create_response_with_body(request, Default::default).unwrap_or_else(|why| {
        error(StatusCode::BAD_REQUEST, format!("/ws takes a WebSocket. {why}."))
    })
}

async fn replay(site: &Site, address: IpAddr, id: &str, request: &Request<Incoming>) -> Response {
    let server = site.gateway.state();
    let given = request.headers().get(PASSWORD_HEADER);
    let given = given.map(|it| percent_decode(it.as_bytes()).decode_utf8_lossy().into_owned());
    match server.check_password(address, given).await {
        Ok(()) => {
            let encoding = Encoding::accepted_by(request.headers());
            site.replays.respond(&site.gateway, address, id.to_owned().into(), encoding).await
        }
        Err(why) => error(StatusCode::UNAUTHORIZED, format!("No replay: {why}.")),
    }
}

async fn qr_code(site: &Site, address: IpAddr, query: &str) -> Response {
    let text: Vec<u8> =
        percent_decode(query.strip_prefix("text=").unwrap_or("").as_bytes()).collect();
    let draw = move || {
        let text = Some(text).filter(|text| (1..=MAX_QR_BYTES).contains(&text.len()))?;
        Some(SvgBuilder::default().to_str(&QRBuilder::new(text).ecl(ECL::M).build().ok()?))
    };
    match site.gateway.state().pool_for(address).compute(draw).await.flatten() {
        Some(image) => response::ok(SVG, image),
        None => {
            error(StatusCode::BAD_REQUEST, format!("Give `text` of 1 to {MAX_QR_BYTES} bytes."))
        }
    }
}
