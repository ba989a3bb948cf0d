//! Lets in only the teacher's own page.
//!
//! Every request needs the token of the printed address. That keeps out the machine's other users
//! and any site that the teacher visits. Should a site learn it, the request still has to name the
//! loopback host, and to come from no other origin.

use crate::model::{Digest, Error, Result};
use axum::{
    extract::{Query, Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use serde::Deserialize;

const TURNED_AWAY: &str = "Open the address that `gabarito mark` printed, with its token.\n";
const SAFE_HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
];

#[derive(Clone, Deserialize)]
pub struct Token {
    pub token: String,
}

impl Token {
    pub fn new() -> Result<Token> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(Error::machine)?;
        let token = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(Token { token })
    }

    /// Compares digests, so that the time taken says nothing of how much of a guess was right.
    fn is(&self, other: &Token) -> bool {
        Digest::default().text(&self.token).bytes() == Digest::default().text(&other.token).bytes()
    }
}

pub async fn guard(State(ours): State<Token>, request: Request, next: Next) -> Response {
    let has_the_token = Query::try_from_uri(request.uri()).is_ok_and(|Query(it)| ours.is(&it));
    if !has_the_token || !is_from_our_own_page(request.headers()) {
        return (StatusCode::FORBIDDEN, TURNED_AWAY).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in SAFE_HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

fn is_from_our_own_page(headers: &HeaderMap) -> bool {
    let host = headers
        .get(header::HOST)
        .and_then(|it| it.to_str().ok())
        .unwrap_or("");
    // The port may be another, at the near end of an SSH tunnel.
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    let origin = headers.get(header::ORIGIN);
    matches!(name, "127.0.0.1" | "localhost")
        && origin.is_none_or(|it| *it == format!("http://{host}"))
}
