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
        let host = address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        Self { child, client: Client { host } }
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

    pub(crate) fn send(&self, request: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
        self.try_send(request, headers, body).expect("the server did not answer")
    }

    fn try_send(&self, request: &str, headers: &[(&str, &str)], body: &[u8]) -> Option<Answer> {
        let (mut head, length) = (format!("{request} HTTP/1.0\r\n"), body.len().to_string());
        let usual = [("Host", self.host.as_str()), ("Content-Length", &length)];
        let is_missing = |usual: &&(&str, &str)| headers.iter().all(|given| given.0 != usual.0);
        for (name, value) in headers.iter().chain(usual.iter().filter(is_missing)) {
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
