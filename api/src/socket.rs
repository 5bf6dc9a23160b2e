//! A match's WebSocket: views and frames go out, and commands come in.

use std::convert::Infallible;

use actix_http::{Response, ws};
use actix_web::{HttpMessage, HttpResponse, http::header};
use futures_util::{SinkExt, StreamExt, stream::FuturesUnordered};
use recreo_domain::{
    accounts::Caller,
    matches::{Signal, Subscription},
};
use recreo_games::{Game, Id, RealTime};
use recreo_openapi::{LIVE_PROTOCOL, LIVE_TOKEN_PREFIX, LiveMessage, LiveMessageOf};
use tokio::{
    io::{self, AsyncWriteExt},
    time::timeout,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self, Message,
        error::ProtocolError,
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};

use crate::{
    document::Operation,
    extract::{Extract, TokenHolder, admit, parse_json},
    http::{
        Connection, Request,
        workers::{CanBeTakenOver, LINGER, Takeover},
    },
    problem::{Failure, Rejection, Result},
    reply,
    state::App,
};

/// Every socket may hold this much, so it is less than a body may have.
const MOST_MESSAGE_BYTES: usize = 32 << 10;
/// Room for any usual command.
const READ_BUFFER_BYTES: usize = 256;

/// A request for a WebSocket, and who makes it.
pub struct Upgrade {
    pub caller: Caller,
    /// Its failure is told only to a caller who may see the match.
    handshake: Option<HttpResponse>,
}

impl Extract for Upgrade {
    fn describe(operation: &mut Operation) {
        TokenHolder::describe(operation);
        operation.refuses([Rejection::WebsocketRequired]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        let offered = request.http.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL);
        let offered = offered.filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(','));
        let offered: Vec<_> = offered.map(str::trim).collect();
        let caller = match offered.iter().find_map(|protocol| protocol.strip_prefix(LIVE_TOKEN_PREFIX)) {
            Some(token) => admit(request, Ok(Some(token)))?,
            None => TokenHolder::extract(request).await?.0,
        };
        let is_upgrade = request.http.extensions().contains::<CanBeTakenOver>();
        let handshake = ws::handshake(request.http.head()).ok().filter(|_| is_upgrade).map(|mut accepted| {
            if offered.contains(&LIVE_PROTOCOL) {
                accepted.insert_header((header::SEC_WEBSOCKET_PROTOCOL, LIVE_PROTOCOL));
            }
            Response::from(accepted).map_into_boxed_body().into()
        });
        Ok(Self { caller, handshake })
    }
}

struct Socket<G: Game> {
    app: App,
    id: Id,
    subscription: Subscription<G>,
    client: WebSocketStream<Connection>,
}

/// Why a socket closes.
enum End {
    ClientGone,
    /// The client is told why.
    Refused(Failure),
}

impl<E: Into<Failure>> From<E> for End {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

impl Upgrade {
    pub async fn follow<G: Game>(self, app: App, id: Id) -> Result<HttpResponse> {
        let subscription = app.recreo.matches::<G>().subscribe(self.caller, id).await?;
        let mut response = self.handshake.ok_or(Rejection::WebsocketRequired)?;
        response.extensions_mut().insert(Takeover(Box::new(move |connection, read| {
            Box::pin(async move {
                let config = WebSocketConfig::default()
                    .read_buffer_size(READ_BUFFER_BYTES)
                    .max_frame_size(Some(MOST_MESSAGE_BYTES))
                    .max_message_size(Some(MOST_MESSAGE_BYTES));
                let client =
                    WebSocketStream::from_partially_read(connection, read, Role::Server, Some(config));
                let mut socket = Socket { app, id, subscription, client: client.await };
                socket.app.metrics.sockets.inc();
                let Err(end) = socket.converse().await;
                socket.app.metrics.sockets.dec();
                Box::pin(socket.close(end)).await;
            })
        })));
        Ok(response)
    }
}

impl<G: Game> Socket<G> {
    async fn converse(&mut self) -> Result<Infallible, End> {
        let (app, period) = (self.app.clone(), self.app.config.timeouts.socket);
        // In a set, it is polled only when it has news, and not for every frame.
        let mut pause = FuturesUnordered::new();
        let until_next_ping = || timeout(period, app.stopped());
        pause.push(until_next_ping());
        let mut has_heard = true;
        self.show_whole().await?;
        loop {
            tokio::select! {
                Some(stopped) = pause.next() => {
                    if stopped.is_ok() {
                        return Err(Rejection::ShuttingDown.into());
                    }
                    // A client that has sent nothing, not even a pong, since the last ping is gone.
                    if !std::mem::take(&mut has_heard) {
                        return Err(End::ClientGone);
                    }
                    self.deliver(Message::Ping(Default::default())).await?;
                    pause.push(until_next_ping());
                }
                signal = self.subscription.next() => match signal {
                    Signal::Frame(frame) => self.send(&LiveMessage::Frame { frame }).await?,
                    Signal::Changed => self.show_whole().await?,
                    Signal::Refused(error) => self.tell(error.into()).await?,
                },
                message = self.client.next() => {
                    has_heard = true;
                    self.hear(message.ok_or(End::ClientGone)?.map_err(unreadable)?).await?;
                }
            }
        }
    }

    async fn hear(&mut self, message: Message) -> Result<(), End> {
        let command = match message {
            Message::Text(_) | Message::Binary(_) => message.into_data(),
            // The library has queued the pong. Waiting for it to leave keeps them from piling up.
            Message::Ping(_) => return self.flush().await,
            Message::Pong(_) | Message::Frame(_) => return Ok(()),
            Message::Close(_) => return Err(End::ClientGone),
        };
        let caller = self.subscription.caller()?;
        match self.obey(&caller, &command).await {
            Ok(()) => Ok(()),
            Err(failure) => self.tell(failure).await,
        }
    }

    async fn tell(&mut self, failure: Failure) -> Result<(), End> {
        self.send(&LiveMessage::Problem { problem: *failure.problem }).await
    }

    /// A command's effect reaches this socket as it reaches every other.
    async fn obey(&mut self, caller: &Caller, command: &[u8]) -> Result<()> {
        self.app.limits.admit_message(caller.id().unwrap_or(self.id))?;
        let command = parse_json(command)?;
        if G::Clock::is_input(&command) {
            self.subscription.queue(caller, &command).await?;
        } else {
            // Boxed, so that an idle socket does not hold the room that a command needs.
            Box::pin(self.subscription.command(&command)).await?;
        }
        Ok(())
    }

    async fn show_whole(&mut self) -> Result<(), End> {
        match Box::pin(self.subscription.view()).await? {
            Some(seen) => self.send(&LiveMessage::Match { whole: reply::whole(seen) }).await,
            None => Ok(()),
        }
    }

    async fn send(&mut self, message: &LiveMessageOf<G>) -> Result<(), End> {
        self.deliver(Message::text(serde_json::to_string(message).map_err(Failure::internal)?)).await
    }

    async fn deliver(&mut self, message: Message) -> Result<(), End> {
        // Each message is flushed, so there is always room for the next.
        self.client.start_send_unpin(message).map_err(|_| End::ClientGone)?;
        self.flush().await
    }

    /// A client that takes none of a full buffer for long is gone.
    async fn flush(&mut self) -> Result<(), End> {
        let flushed = timeout(self.app.config.timeouts.socket, self.client.flush()).await;
        flushed.ok().and_then(Result::ok).ok_or(End::ClientGone)
    }

    async fn close(mut self, end: End) {
        let code = match end {
            End::ClientGone => CloseCode::Normal,
            End::Refused(Failure { problem, cause, .. }) => {
                if let Some(cause) = cause {
                    tracing::error!(game = %G::KIND, id = %self.id, cause, "a live connection failed");
                }
                let code = if problem.status >= 500 { CloseCode::Again } else { CloseCode::Policy };
                _ = self.send(&LiveMessage::Problem { problem: *problem }).await;
                code
            }
        };
        let Self { subscription, mut client, .. } = self;
        drop(subscription);
        let goodbye = async {
            // This fails if the client has closed first, and then the flush sends the library's answer.
            _ = client.close(Some(CloseFrame { code, reason: Default::default() })).await;
            _ = client.flush().await;
            client.get_mut().shutdown().await?;
            io::copy(client.get_mut(), &mut io::sink()).await
        };
        _ = timeout(LINGER, goodbye).await;
    }
}

fn unreadable(error: tungstenite::Error) -> End {
    use tungstenite::Error::{Io, Protocol};
    match error {
        Io(_) | Protocol(ProtocolError::ResetWithoutClosingHandshake) => End::ClientGone,
        error => Rejection::MalformedRequest { reason: error.to_string() }.into(),
    }
}
