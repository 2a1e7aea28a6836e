//! Starts the real server in a sandbox, and talks to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::sandbox::Sandbox;

/// Killed when dropped.
pub(crate) struct Server {
    child: Child,
    client: Client,
}

#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) host: String,
    pub(crate) key: String,
}

pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Server {
    pub(crate) fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::of(sandbox.command(arguments))
    }

    pub(crate) fn of(mut command: Command) -> Self {
        command.args(["--port", "0", "--no-open"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, key) = address.strip_prefix("http://").unwrap().split_once("/?key=").unwrap();
        Self { child, client: Client { host: host.to_owned(), key: key.to_owned() } }
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn status(&self) -> String {
        std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap()
    }

    /// A client that can outlive the server.
    pub(crate) fn client(&self) -> Client {
        self.client.clone()
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Client {
    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[], b"")
    }

    pub(crate) fn post(&self, path: &str, body: &Value) -> Answer {
        self.try_post(path, body).expect("the server did not answer")
    }

    pub(crate) fn try_post(&self, path: &str, body: &Value) -> Option<Answer> {
        let kind = [("Content-Type", "application/json")];
        self.try_send(&format!("POST {path}"), &kind, body.to_string().as_bytes())
    }

    pub(crate) fn delete(&self, path: &str) -> Answer {
        self.send(&format!("DELETE {path}"), &[], b"")
    }

    /// Drops a file on the page, and gives its id, fit for an address.
    #[track_caller]
    pub(crate) fn drop_file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let request = format!("POST /api/books?name={}", encoded(name));
        encoded(self.send(&request, &[], content.as_ref()).json()["id"].as_str().unwrap())
    }

    /// The titles and ids of the books that are not bundled.
    #[track_caller]
    pub(crate) fn shelf(&self) -> Vec<(String, String)> {
        let shelf = self.get("/api/books").json();
        let own = shelf["books"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["row"] == "opened" || it["row"] == "own");
        own.map(|it| (it["title"].as_str().unwrap().into(), encoded(it["id"].as_str().unwrap())))
            .collect()
    }

    /// A book as PGN or PDN.
    #[track_caller]
    pub(crate) fn text_of(&self, id: &str) -> String {
        self.get(&format!("/api/books/{id}/file")).json()["text"].as_str().unwrap().to_owned()
    }

    pub(crate) fn send(&self, request: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
        self.try_send(request, headers, body).expect("the server did not answer")
    }

    /// A header that is given without a value is left out.
    pub(crate) fn try_send(
        &self,
        request: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Option<Answer> {
        let (mut head, length) = (format!("{request} HTTP/1.0\r\n"), body.len().to_string());
        let bearer = format!("Bearer {}", self.key);
        let usual =
            [("Host", self.host.as_str()), ("Content-Length", &length), ("Authorization", &bearer)];
        let is_missing = |usual: &&(&str, &str)| headers.iter().all(|given| given.0 != usual.0);
        for (name, value) in
            headers.iter().chain(usual.iter().filter(is_missing)).filter(|it| !it.1.is_empty())
        {
            head += &format!("{name}: {value}\r\n");
        }
        let mut stream = TcpStream::connect(&self.host).ok()?;
        // The server may refuse before it has read everything.
        stream.write_all(&[head.as_bytes(), b"\r\n", body].concat()).ok();
        let mut text = Vec::new();
        stream.read_to_end(&mut text).ok();
        let text = String::from_utf8_lossy(&text);
        let (head, body) = text.split_once("\r\n\r\n")?;
        Some(Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() })
    }
}

fn encoded(text: &str) -> String {
    let spell = |it: u8| {
        if it.is_ascii_graphic() { char::from(it).to_string() } else { format!("%{it:02X}") }
    };
    text.bytes().map(spell).collect()
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Answer {
    /// The body of a successful answer.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}
