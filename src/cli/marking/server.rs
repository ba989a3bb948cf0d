//! The routes of the marking page. Only one person uses them, so they are answered one at a time.

use super::{
    changes::{self, Edit, Gift, Refusal, find_student},
    desk::Desk,
    guard::{Token, guard},
};
use crate::model::{Error, Result};
use crate::report::say;
use axum::{
    Json, Router,
    extract::{Query, State},
    http::StatusCode,
    middleware::from_fn_with_state,
    response::{Html, IntoResponse, Response},
    routing::{get, post},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::{net::Ipv4Addr, sync::Arc, thread};
use tokio::{net::TcpListener, runtime};

type SharedDesk = State<Arc<Desk>>;

pub struct Server {
    pub url: String,
}

#[derive(Deserialize)]
struct StudentKey {
    key: String,
}

impl Server {
    /// Serves on a thread of its own until the process ends. Port 0 is any free one.
    pub fn start(desk: Arc<Desk>, port: u16) -> Result<Server> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(Error::machine)?;
        let listener = runtime
            .block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))
            .map_err(|error| Error::usage(format!("cannot listen on port {port}: {error}")))?;
        let address = listener.local_addr().map_err(Error::machine)?;
        let token = Token::new()?;
        let url = format!("http://{address}/?token={}", token.token);
        let routes = Router::new()
            .route("/", get(page))
            .route("/class", get(class))
            .route("/student", get(student))
            .route("/version", get(version))
            .route("/save", post(save))
            .route("/give", post(give))
            .layer(from_fn_with_state(token, guard))
            .with_state(desk);
        thread::spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()));
        Ok(Server { url })
    }
}

async fn page(State(desk): SharedDesk) -> Response {
    let state = desk.current();
    match state.page(&desk.view).document(state.version) {
        Ok(html) => Html(html).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, desk.plain(&error)).into_response(),
    }
}

async fn class(State(desk): SharedDesk) -> Response {
    let state = desk.current();
    let class = state.page(&desk.view).class();
    let reply = class.map(|class| json!({ "version": state.version, "class": class }));
    answer(&desk, reply.map_err(Refusal::Failed))
}

async fn student(
    State(desk): SharedDesk,
    Query(StudentKey { key }): Query<StudentKey>,
) -> Response {
    answer(&desk, desk_of(&desk, &key))
}

fn desk_of(desk: &Desk, key: &str) -> Result<Value, Refusal> {
    let state = desk.current();
    let page = state.page(&desk.view);
    let student = find_student(&state, key, desk.view.words)?;
    Ok(json!({ "desk": page.desk(student, state.entries()?[student])? }))
}

async fn version(State(desk): SharedDesk) -> Json<Value> {
    let state = desk.current();
    let trouble = state.trouble.as_ref().or(state.output_trouble.as_ref());
    let trouble = trouble.map_or(state.notice.clone(), |error| desk.plain(error));
    Json(json!({ "version": state.version, "trouble": trouble }))
}

async fn save(State(desk): SharedDesk, Json(edit): Json<Edit>) -> Response {
    answer(&desk, changes::save(&desk, edit))
}

async fn give(State(desk): SharedDesk, Json(gift): Json<Gift>) -> Response {
    answer(&desk, changes::give(&desk, gift))
}

fn answer(desk: &Desk, result: Result<impl Serialize, Refusal>) -> Response {
    let refusal = match result {
        Ok(reply) => return Json(reply).into_response(),
        Err(Refusal::Failed(error)) => json!({ "error": desk.plain(&error) }),
        Err(Refusal::Impossible(sentence)) => json!({ "error": sentence, "is_final": true }),
        Err(Refusal::Said(sentence)) => json!({ "error": sentence }),
        Err(Refusal::Clash(current)) => json!({
            "error": say!(desk.view.words, "changed-elsewhere", value = current),
            "current": current,
        }),
    };
    (StatusCode::CONFLICT, Json(refusal)).into_response()
}
