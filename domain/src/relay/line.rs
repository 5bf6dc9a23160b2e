//! A connection between two nodes: JSON messages, each after its length.

use std::{io, net::SocketAddr, time::Duration};

use futures_util::{SinkExt, StreamExt};
use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    net::TcpStream,
    time::{Instant, timeout, timeout_at},
};
use tokio_rustls::TlsStream;
use tokio_util::codec::{Framed, LengthDelimitedCodec};

use super::Credentials;

const CONNECT_LIMIT: Duration = Duration::from_secs(1);
/// A node that says or takes nothing for this long is frozen or gone.
const SILENCE_LIMIT: Duration = Duration::from_secs(3);

pub struct Line {
    frames: Framed<TlsStream<TcpStream>, LengthDelimitedCodec>,
    heard_at: Instant,
    said_at: Instant,
}

impl Line {
    pub async fn dial(address: SocketAddr, credentials: &Credentials) -> io::Result<Self> {
        Self::over(async {
            let stream = TcpStream::connect(address).await?;
            Ok(credentials.connector.connect(credentials.name.clone(), stream).await?.into())
        })
        .await
    }

    pub async fn accept(stream: TcpStream, credentials: &Credentials) -> io::Result<Self> {
        Self::over(async { Ok(credentials.acceptor.accept(stream).await?.into()) }).await
    }

    async fn over(handshake: impl Future<Output = io::Result<TlsStream<TcpStream>>>) -> io::Result<Self> {
        let stream = timeout(CONNECT_LIMIT, handshake).await??;
        stream.get_ref().0.set_nodelay(true)?;
        let now = Instant::now();
        Ok(Self { frames: Framed::new(stream, LengthDelimitedCodec::new()), heard_at: now, said_at: now })
    }

    /// Whether it is time to say something, so as not to be taken for gone.
    pub fn is_quiet(&self) -> bool {
        self.said_at.elapsed() > SILENCE_LIMIT / 6
    }

    pub async fn say(&mut self, message: &(impl Serialize + Sync)) -> io::Result<()> {
        self.said_at = Instant::now();
        timeout(SILENCE_LIMIT, self.frames.send(serde_json::to_vec(message)?.as_slice())).await?
    }

    /// Dropping the future loses nothing, and does not put the limit on silence off.
    pub async fn hear<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let frame = timeout_at(self.heard_at + SILENCE_LIMIT, self.frames.next()).await?;
        self.heard_at = Instant::now();
        Ok(serde_json::from_slice(&frame.ok_or(io::ErrorKind::UnexpectedEof)??)?)
    }
}

#[cfg(test)]
mod tests {
    use tokio::net::TcpListener;

    use super::*;

    async fn is_heard(caller: Credentials, callee: Credentials) -> bool {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let call = async {
            let mut line = Line::dial(address, &caller).await?;
            line.say(&"hello").await.map(|()| line)
        };
        let answer =
            async { Line::accept(listener.accept().await?.0, &callee).await?.hear::<String>().await };
        tokio::join!(call, answer).1.is_ok()
    }

    #[tokio::test]
    async fn a_line_needs_the_same_key_at_both_ends() {
        let ours = || Credentials::from_seed([1; 32]);
        assert!(is_heard(ours(), ours()).await);
        assert!(!is_heard(ours(), Credentials::from_seed([2; 32])).await);
    }

    #[tokio::test]
    async fn a_caller_that_trusts_the_node_but_has_another_key_is_not_heard() {
        let [ours, other] = [[1; 32], [2; 32]].map(Credentials::from_seed);
        let mut config = (**ours.connector.config()).clone();
        config.client_auth_cert_resolver = other.connector.config().client_auth_cert_resolver.clone();
        assert!(
            !is_heard(Credentials { connector: std::sync::Arc::new(config).into(), ..other }, ours).await
        );
    }
}
