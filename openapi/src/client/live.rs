use std::marker::PhantomData;

use futures_util::{SinkExt, StreamExt};
use recreo_games::{Game, Id};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    Connector, MaybeTlsStream, WebSocketStream, connect_async_tls_with_config,
    tungstenite::{self, ClientRequestBuilder, Message, protocol::WebSocketConfig},
};

use super::{Client, Error, Result, matches::within};
use crate::LiveMessageOf;

/// Frames are small; the library's default would clear 128 KiB for each one.
const READ_BUFFER_BYTES: usize = 4096;

/// A match's WebSocket.
pub struct Live<G: Game> {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    game: PhantomData<G>,
}

impl From<tungstenite::Error> for Error {
    fn from(error: tungstenite::Error) -> Self {
        match error {
            tungstenite::Error::Http(reply) => {
                Self::of_refusal(reply.status().as_u16(), reply.body().as_deref().unwrap_or_default())
            }
            error => Self::unreachable(&error),
        }
    }
}

impl Client {
    /// Follows a match. The first message is the whole of it.
    pub async fn live<G: Game>(&self, id: Id) -> Result<Live<G>> {
        let url = self.locate(&within::<G>(&id.to_string(), "live")).as_str().replacen("http", "ws", 1);
        let request = ClientRequestBuilder::new(url.parse().map_err(|_| Error::BadUrl(url))?);
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        let connect = |token: Option<String>| {
            let authorise = |request: ClientRequestBuilder, token| {
                request.with_header("Authorization", format!("Bearer {token}"))
            };
            let request = token.into_iter().fold(request.clone(), authorise);
            let tls = Connector::Rustls(self.tls.clone());
            async move { Ok(connect_async_tls_with_config(request, Some(config), true, Some(tls)).await?.0) }
        };
        Ok(Live { socket: self.authorised(connect).await?, game: PhantomData })
    }
}

impl<G: Game> Live<G> {
    /// The next message; none once the server has closed the socket. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Result<Option<LiveMessageOf<G>>> {
        while let Some(message) = self.socket.next().await.transpose()? {
            match message {
                Message::Text(text) => return Ok(Some(serde_json::from_str(&text)?)),
                Message::Close(_) => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Its effect, or its refusal, comes as a message.
    pub async fn send(&mut self, command: &G::Command) -> Result<()> {
        Ok(self.socket.send(Message::text(serde_json::to_string(command)?)).await?)
    }

    pub async fn close(mut self) -> Result<()> {
        Ok(self.socket.close(None).await?)
    }
}
