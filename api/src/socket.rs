//! A match's WebSocket: views and frames go out, and commands come in.

use std::{pin::pin, time::Duration};

use actix_web::{FromRequest, HttpResponse, http::header, web::Payload};
use actix_ws::{AggregatedMessage, AggregatedMessageStream, CloseCode, Session};
use recreo_domain::{
    accounts::Caller,
    matches::{Signal, Subscription},
};
use recreo_games::{Game, Id, RealTime};
use recreo_openapi::{LIVE_PROTOCOL, LIVE_TOKEN_PREFIX, LiveMessage, LiveMessageOf};
use tokio::time::{Instant, interval_at, timeout};

use crate::{
    document::Operation,
    extract::{Extract, TokenHolder, admit, parse_json},
    http::Request,
    problem::{Failure, Rejection, Result},
    reply,
    state::App,
};

/// A client that has sent nothing, not even a pong, from one ping to the next is gone.
const PING_EVERY: Duration = Duration::from_secs(20);
/// So is one that has taken none of a full buffer for this long.
const SEND_TIMEOUT: Duration = Duration::from_secs(20);
/// Every socket may hold this much, so it is less than a body may have.
const MOST_MESSAGE_BYTES: usize = 32 << 10;

/// A request for a WebSocket, and who makes it.
pub struct Upgrade {
    pub caller: Caller,
    /// Its failure is told only to a caller who may see the match.
    handshake: Option<(HttpResponse, Session, actix_ws::MessageStream)>,
}

impl Extract for Upgrade {
    fn describe(operation: &mut Operation) {
        TokenHolder::describe(operation);
        operation.refuses([Rejection::WebsocketRequired]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        let offered = request.http.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL);
        let mut offered = offered.filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(','));
        let caller = match offered.find_map(|protocol| protocol.trim().strip_prefix(LIVE_TOKEN_PREFIX)) {
            Some(token) => admit(request, Ok(Some(token)))?,
            None => TokenHolder::extract(request).await?.0,
        };
        let payload = Payload::from_request(request.http, &mut request.payload).into_inner();
        let handshake = payload
            .and_then(|payload| actix_ws::handle_with_protocols(request.http, payload, &[LIVE_PROTOCOL]));
        Ok(Self { caller, handshake: handshake.ok() })
    }
}

struct Socket<G: Game> {
    id: Id,
    subscription: Subscription<G>,
    session: Session,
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
        let (response, session, incoming) = self.handshake.ok_or(Rejection::WebsocketRequired)?;
        let incoming = incoming
            .max_frame_size(MOST_MESSAGE_BYTES)
            .aggregate_continuations()
            .max_continuation_size(MOST_MESSAGE_BYTES);
        let mut socket = Socket { id, subscription, session };
        actix_web::rt::spawn(async move {
            app.metrics.sockets.inc();
            let Err(end) = socket.converse(&app, incoming).await;
            app.metrics.sockets.dec();
            socket.close(end).await;
        });
        Ok(response)
    }
}

impl<G: Game> Socket<G> {
    async fn converse(
        &mut self,
        app: &App,
        mut incoming: AggregatedMessageStream,
    ) -> Result<std::convert::Infallible, End> {
        let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        let mut stopped = pin!(app.stopped());
        let mut has_heard = true;
        self.show_whole().await?;
        loop {
            tokio::select! {
                signal = self.subscription.next() => match signal {
                    Signal::Frame(frame) => self.send(&LiveMessage::Frame { frame }).await?,
                    Signal::Changed => self.show_whole().await?,
                    Signal::Refused(error) => self.tell(error.into()).await?,
                },
                message = incoming.recv() => {
                    has_heard = true;
                    let unreadable = |error: actix_ws::ProtocolError| Rejection::MalformedRequest { reason: error.to_string() };
                    self.hear(app, message.ok_or(End::ClientGone)?.map_err(unreadable)?).await?;
                }
                _ = pings.tick() => {
                    if !std::mem::take(&mut has_heard) {
                        return Err(End::ClientGone);
                    }
                    delivered(self.session.ping(b"")).await?;
                }
                () = &mut stopped => return Err(Rejection::ShuttingDown.into()),
            }
        }
    }

    async fn hear(&mut self, app: &App, message: AggregatedMessage) -> Result<(), End> {
        let command = match message {
            AggregatedMessage::Text(text) => text.into_bytes(),
            AggregatedMessage::Binary(bytes) => bytes,
            AggregatedMessage::Ping(bytes) => return delivered(self.session.pong(&bytes)).await,
            AggregatedMessage::Pong(_) => return Ok(()),
            AggregatedMessage::Close(_) => return Err(End::ClientGone),
        };
        let caller = self.subscription.caller()?;
        match self.obey(app, &caller, &command).await {
            Ok(()) => Ok(()),
            Err(failure) => self.tell(failure).await,
        }
    }

    async fn tell(&mut self, failure: Failure) -> Result<(), End> {
        self.send(&LiveMessage::Problem { problem: *failure.problem }).await
    }

    /// A command's effect reaches this socket as it reaches every other.
    async fn obey(&mut self, app: &App, caller: &Caller, command: &[u8]) -> Result<()> {
        app.limits.admit_message(caller.id().unwrap_or(self.id))?;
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
        delivered(self.session.text(serde_json::to_string(message).map_err(Failure::internal)?)).await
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
        drop(self.subscription);
        _ = delivered(self.session.close(Some(code.into()))).await;
    }
}

async fn delivered(sending: impl Future<Output = Result<(), actix_ws::Closed>>) -> Result<(), End> {
    timeout(SEND_TIMEOUT, sending).await.ok().and_then(Result::ok).ok_or(End::ClientGone)
}
