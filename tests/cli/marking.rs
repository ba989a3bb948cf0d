//! The server of `gabarito mark`, asked as a browser or another site would ask it.

use crate::support::*;
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

struct Server {
    process: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(desk: &Desk) -> Server {
        let mut command = desk.command("mark out --no-open");
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        let (host, token) = url.trim().split_once("/?token=").unwrap();
        Server {
            host: host.replace("http://", ""),
            token: token.into(),
            process,
        }
    }

    /// A request that comments on Ana, as the page sends it.
    fn comment(&self) -> String {
        let body = r#"{"student":"ana","field":"comment","was":"","value":"Good."}"#;
        let Server { host, token, .. } = self;
        format!(
            "POST /save?token={token} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        )
    }

    fn status_of(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn graded() -> Desk {
    let desk = Desk::product();
    desk.write("class/ana.py", PRODUCT);
    desk.run("class class --out out --lang pt").exits(0);
    desk
}

#[test]
fn only_its_own_page_with_the_token_is_answered() {
    let desk = graded();
    let server = Server::start(&desk);
    assert!(server.host.starts_with("127.0.0.1:"));
    let request = server.comment();
    for (own, other, status) in [
        (&*server.token, "0", "403"),
        ("?token=", "?t=", "403"),
        (
            "Origin: http://127.0.0.1",
            "Origin: http://site.invalid",
            "403",
        ),
        ("127.0.0.1", "site.invalid", "403"),
        ("application/json", "text/plain", "415"),
    ] {
        assert_eq!(
            server.status_of(&request.replace(own, other)),
            status,
            "{other}"
        );
    }
    let page = format!("GET / HTTP/1.1\r\nHost: {}\r\n\r\n", server.host);
    assert_eq!(server.status_of(&page), "403");
    assert!(!desk.path("out/marks.toml").exists());
    assert_eq!(server.status_of(&request), "200");
    assert!(desk.read("out/marks.toml").contains("comment = \"Good.\""));
}

#[test]
fn ctrl_c_leaves_the_outputs_current_and_in_their_own_language() {
    let desk = graded();
    let mut server = Server::start(&desk);
    assert_eq!(server.status_of(&server.comment()), "200");
    Ran::of(
        desk.program("kill")
            .args(["-INT", &server.process.id().to_string()]),
    )
    .exits(0);
    assert!(server.process.wait().unwrap().success());
    assert!(
        desk.read("out/grades.csv")
            .contains(";corrigido;1,0;0,0;Good.")
    );
    let written = desk.tree("out");
    desk.run("class class --out out --lang pt").exits(0);
    assert_eq!(desk.tree("out"), written);
}

#[test]
fn results_whose_marks_are_gone_are_not_marked_afresh() {
    let desk = graded();
    desk.write(
        "out/marks.toml",
        "[[student]]\nwho = 'ana'\ncomment = 'Good.'",
    );
    desk.run("report out/report.json --out out").exits(0);
    std::fs::remove_file(desk.path("out/marks.toml")).unwrap();
    desk.run("mark out --no-open").exits(2).says("--marks");
    desk.run("mark class --no-open")
        .exits(2)
        .says("class/report.json");
}
