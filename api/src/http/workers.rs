//! The threads that serve connections. They are put together as `HttpServer` would, which has no
//! way to wrap a connection or to hand one over to a WebSocket.

use std::{
    future::poll_fn,
    io,
    net::{SocketAddr, TcpListener},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use actix_codec::Framed;
use actix_cors::Cors;
use actix_http::{
    ConnectionType, HttpMessage, HttpService, Request, Response,
    body::{BoxBody, MessageBody},
    error::DispatchError,
    h1,
};
use actix_service::{IntoServiceFactory, ServiceFactoryExt, apply_fn_factory, map_config};
use actix_web::{
    Error,
    dev::{AppConfig, Server, Service, ServiceFactory, fn_service},
    http::header,
};
use futures_util::{SinkExt, future::LocalBoxFuture};
use tokio::net::TcpStream;

use super::{Connection, REQUEST_ID, Router};
use crate::{
    Config, limits,
    reply::IDEMPOTENT_REPLAYED,
    state::{App, State},
};

/// How long a closing connection reads on, so that a reset does not overtake the last reply.
pub const LINGER: Duration = Duration::from_secs(1);
const PREFLIGHT_CACHE_SECONDS: usize = 7200;

/// In the extensions of a request that may be answered with a [`Takeover`].
pub struct CanBeTakenOver;

/// In a reply's extensions, this takes the connection over once the reply is sent. It is given what
/// has been read past the request.
pub struct Takeover(pub Box<dyn FnOnce(Connection, Vec<u8>) -> LocalBoxFuture<'static, ()>>);

/// A stop waits for requests under way for as long as `grace`.
pub fn start(
    state: Arc<State>,
    router: Router,
    listener: TcpListener,
    grace: Duration,
) -> io::Result<Server> {
    let (router, workers) = (Arc::new(router), limits::cores());
    let builder = Server::build()
        .workers(workers)
        .max_concurrent_connections(limits::most_connections()?.div_ceil(workers))
        .disable_signals()
        .shutdown_timeout(grace.as_secs());
    let stopping = builder.graceful_shutdown_signal();
    let worker = move || {
        let (app, stopping) = (App::new(state.clone()), stopping.clone());
        let http = HttpService::build()
            .client_request_timeout(app.config.timeouts.head)
            .keep_alive(app.config.timeouts.idle)
            .client_disconnect_timeout(LINGER)
            .graceful_shutdown_signal(move || {
                let stopping = stopping.clone();
                async move { stopping.notified().await }
            })
            .on_connect_ext(|connection: &Connection, data| {
                connection
                    .place
                    .iter()
                    .filter_map(limits::Place::excess)
                    .for_each(|mark| _ = data.insert(mark));
            })
            .upgrade(apply_fn_factory(routes(&app, &router), upgrade))
            .h1(routes(&app, &router));
        fn_service(move |stream| std::future::ready(accept(&app, stream))).and_then(http)
    };
    Ok(builder.listen("recreo", listener, worker)?.run())
}

fn accept(app: &App, stream: TcpStream) -> Result<(Connection, Option<SocketAddr>), DispatchError> {
    let peer = stream.peer_addr()?;
    let place = app.limits.admit_connection(peer.ip())?;
    stream.set_nodelay(true)?;
    Ok((Connection { stream, place }, Some(peer)))
}

fn routes(
    app: &App,
    router: &Arc<Router>,
) -> impl ServiceFactory<Request, Config = (), Response = Response<BoxBody>, Error = Error, InitError = ()> + use<>
{
    let worker = Rc::new((router.clone(), app.clone()));
    let routes = actix_web::App::new().wrap(cors(&app.config)).default_service(fn_service(move |request| {
        let worker = worker.clone();
        async move { Ok(worker.0.serve(&worker.1, request).await) }
    }));
    map_config(routes.into_factory(), |()| AppConfig::default())
        .map(|reply| reply.map_into_boxed_body().into())
}

/// Answers a request to change protocols. No other request follows it on its connection.
fn upgrade(
    (request, mut connection): (Request, Framed<Connection, h1::Codec>),
    routes: &impl Service<Request, Response = Response<BoxBody>, Error = Error, Future: 'static>,
) -> LocalBoxFuture<'static, Result<(), Error>> {
    request.extensions_mut().insert(CanBeTakenOver);
    let answer = routes.call(request);
    Box::pin(async move {
        let mut response = answer.await?;
        let takeover = response.extensions_mut().remove();
        if takeover.is_none() {
            response.head_mut().set_connection_type(ConnectionType::Close);
        }
        if let (Ok(()), Some(Takeover(take))) = (send(response, &mut connection).await, takeover) {
            // In a block, so that HTTP's buffers are freed before a conversation that may last for hours.
            let conversation = {
                let parts = connection.into_parts();
                take(parts.io, parts.read_buf.to_vec())
            };
            conversation.await;
        }
        Ok(())
    })
}

async fn send(
    response: Response<BoxBody>,
    connection: &mut Framed<Connection, h1::Codec>,
) -> Result<(), Box<dyn std::error::Error>> {
    let (head, mut body) = response.into_parts();
    connection.feed(h1::Message::Item((head, body.size()))).await?;
    while let Some(piece) = poll_fn(|cx| body.as_pin_mut().poll_next(cx)).await {
        connection.feed(h1::Message::Chunk(Some(piece?))).await?;
    }
    Ok(connection.send(h1::Message::Chunk(None)).await?)
}

/// Any origin is safe by default: there are no cookies, so a page can only use a token that it has.
fn cors(config: &Config) -> Cors {
    let exposed =
        [header::ETAG, header::RETRY_AFTER, header::CONTENT_DISPOSITION, IDEMPOTENT_REPLAYED, REQUEST_ID];
    let cors = Cors::default()
        .allow_any_method()
        .allow_any_header()
        .expose_headers(exposed)
        .max_age(PREFLIGHT_CACHE_SECONDS);
    match config.allow_origin.as_slice() {
        [] => cors.allow_any_origin().send_wildcard(),
        origins => origins.iter().fold(cors, |cors, origin| cors.allowed_origin(origin)),
    }
}
