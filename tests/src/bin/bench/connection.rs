//! A minimal HTTP client. The generator shares the machine with the server, and a full client would
//! cost more for each request than the server does.

use std::{io::Write, net::SocketAddr};

use anyhow::{Context, ensure};
use memchr::memmem;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

pub const UPGRADE: &str = "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\nsec-websocket-key: cmVjcmVvIGJlbmNobWFyaw==\r\n";
const LAST_CHUNK: &[u8] = b"\r\n0\r\n\r\n";

/// A request, and what its reply must contain.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    method: &'static str,
    path: &'a str,
    token: &'a str,
    /// Whole lines, each with its ending.
    headers: &'a str,
    body: &'a str,
    expected: &'a str,
}

impl<'a> Call<'a> {
    /// An empty token is none.
    pub fn new(method: &'static str, path: &'a str, token: &'a str, body: &'a str) -> Self {
        Self { method, path, token, headers: "", body, expected: "" }
    }

    pub fn get(path: &'a str, token: &'a str) -> Self {
        Self::new("GET", path, token, "")
    }

    pub fn post(path: &'a str, token: &'a str, body: &'a str) -> Self {
        Self::new("POST", path, token, body)
    }

    pub fn with_headers(self, headers: &'a str) -> Self {
        Self { headers, ..self }
    }

    pub fn expecting(self, expected: &'a str) -> Self {
        Self { expected, ..self }
    }
}

pub struct Connection {
    pub stream: TcpStream,
    /// What has been read and not used.
    pub buffer: Vec<u8>,
    request: Vec<u8>,
    /// The bytes at the front of the buffer that the last reply took.
    used: usize,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> anyhow::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, buffer: Vec::with_capacity(4096), request: Vec::new(), used: 0 })
    }

    /// The body of a reply that is a success and has what was expected.
    pub async fn call(&mut self, call: Call<'_>) -> anyhow::Result<&[u8]> {
        let Call { method, path, token, headers, body, expected } = call;
        self.discard_reply();
        self.request.clear();
        write!(self.request, "{method} {path} HTTP/1.1\r\nhost: bench\r\n{headers}")?;
        if !token.is_empty() {
            write!(self.request, "authorization: Bearer {token}\r\n")?;
        }
        if method != "GET" {
            write!(self.request, "content-length: {}\r\n", body.len())?;
        }
        write!(self.request, "\r\n{body}")?;
        self.stream.write_all(&self.request).await?;

        let (status, start, length) = loop {
            self.fill().await?;
            if let Some(head) = parse_head(&self.buffer)? {
                break head;
            }
        };
        self.buffer.reserve(length.unwrap_or(0));
        // A body with no length comes in chunks, which are left as they are.
        while !length.map_or(self.buffer.ends_with(LAST_CHUNK), |length| self.buffer.len() >= start + length)
        {
            self.fill().await?;
        }
        self.used = length.map_or(self.buffer.len(), |length| start + length);
        let reply = &self.buffer[start..self.used];
        let is_right = status < 300 && memmem::find(reply, expected.as_bytes()).is_some();
        ensure!(is_right, "{method} {path} gave {status}: {:.400}", String::from_utf8_lossy(reply));
        Ok(reply)
    }

    pub fn discard_reply(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.used));
    }

    pub async fn fill(&mut self) -> anyhow::Result<()> {
        ensure!(self.stream.read_buf(&mut self.buffer).await? > 0, "the server closed a connection");
        Ok(())
    }
}

/// The status, and where the body starts and how long it is; none until the head is whole.
fn parse_head(bytes: &[u8]) -> anyhow::Result<Option<(u16, usize, Option<usize>)>> {
    let mut headers = [httparse::EMPTY_HEADER; 24];
    let mut head = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(start) = head.parse(bytes)? else { return Ok(None) };
    let header = |name| head.headers.iter().find(|header| header.name == name);
    let length = header("content-length").map_or(Ok("0"), |header| str::from_utf8(header.value))?.parse()?;
    Ok(Some((head.code.unwrap_or_default(), start, header("transfer-encoding").is_none().then_some(length))))
}

/// The first string in a JSON text that has this name.
pub fn field<'a>(json: &'a [u8], name: &str) -> anyhow::Result<&'a str> {
    let opening = format!("\"{name}\":\"");
    let value = memmem::find(json, opening.as_bytes()).map(|at| &json[at + opening.len()..]);
    let value = value.and_then(|value| value.split(|&byte| byte == b'"').next());
    Ok(str::from_utf8(value.with_context(|| format!("a reply has no {name}"))?)?)
}
