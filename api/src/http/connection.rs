//! A client's TCP connection.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll, ready},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};

use crate::{
    limits::Place,
    problem::{Failure, Rejection},
};

pub struct Connection {
    pub stream: TcpStream,
    /// Its place among those of its address, if they are counted.
    pub place: Option<Place>,
}

/// actix-web answers a request head that it cannot read by itself, with no body and no hook. This
/// gives the problem to send in place of that. Every other error reply has a body.
fn problem_in_place_of(reply: &[u8]) -> Option<Vec<u8>> {
    let (status_line, headers) = reply.strip_prefix(b"HTTP/1.")?.split_at_checked(5)?;
    let rejection = match &status_line[2..] {
        b"400" => Rejection::MalformedRequest { reason: "it is not valid HTTP/1.1".into() },
        b"408" => Rejection::HeadTooSlow,
        b"431" => Rejection::HeadTooLarge,
        _ => return None,
    };
    let is_bare = headers.split(|&byte| byte == b'\n').nth(1)? == b"content-length: 0\r";
    is_bare.then(|| Failure::from(rejection).last_reply())
}

impl AsyncWrite for Connection {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let stream = Pin::new(&mut self.stream);
        let Some(problem) = problem_in_place_of(bytes) else { return stream.poll_write(cx, bytes) };
        // It is cut short only for a client that has stopped reading, and the connection closes next.
        ready!(stream.poll_write(cx, &problem))?;
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        pieces: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(cx, pieces)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}
