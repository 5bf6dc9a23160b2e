//! Starting and stopping the server. The binary and the tests take this same path.

use std::{
    io,
    net::{IpAddr, SocketAddr, TcpListener},
    sync::Arc,
    time::Duration,
};

use ipnet::IpNet;
use recreo_domain::{Recreo, Relay, accounts::Password, store::StoreError};

use crate::{
    http::workers,
    limits::{DEFAULT_RATE_LIMIT, Timeouts},
    routes,
    state::State,
};

pub const DEFAULT_LISTEN: &str = "127.0.0.1:8080";
/// How long a stop waits for live matches to be saved, and then for requests to be answered.
const GRACE: Duration = Duration::from_secs(5);

/// How the server meets the network.
#[derive(Clone, Debug, clap::Args)]
pub struct Config {
    /// The address to listen on. `0.0.0.0:8080` lets other computers in
    #[arg(long, env = "RECREO_LISTEN", default_value = DEFAULT_LISTEN, value_name = "ADDR")]
    pub listen: String,
    /// With --database-url: where this node listens to the others [default: the IP address of --listen, on any free port]
    #[arg(long, env = "RECREO_RELAY_LISTEN", value_name = "IP:PORT")]
    pub relay_listen: Option<SocketAddr>,
    /// The address that players use, for the links that the server hands out
    #[arg(long, env = "RECREO_PUBLIC_URL", value_name = "URL", value_parser = base_url)]
    pub public_url: Option<String>,
    /// Lets only pages from these origins call the API from a browser [default: any]
    #[arg(long, env = "RECREO_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub allow_origin: Vec<String>,
    /// The requests a second that one caller may make. 0 lifts every limit on rate, for benchmarks
    #[arg(long, env = "RECREO_RATE_LIMIT", default_value_t = DEFAULT_RATE_LIMIT, value_name = "N")]
    pub rate_limit: u32,
    /// The address or network of a reverse proxy, whose X-Forwarded-For is then believed
    #[arg(long, env = "RECREO_TRUSTED_PROXY", value_name = "ADDR", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,
    /// A bearer token that reads /metrics and nothing else. Prefer the variable: others can read a command line
    #[arg(long, env = "RECREO_METRICS_TOKEN", hide_env_values = true, value_name = "TOKEN", value_parser = token)]
    pub metrics_token: Option<String>,
    #[arg(skip)]
    pub timeouts: Timeouts,
}

impl Config {
    /// For tests: on a port that the system picks, and with no limits on rate.
    pub fn on_any_port() -> Self {
        Self {
            listen: "127.0.0.1:0".to_owned(),
            relay_listen: None,
            public_url: None,
            allow_origin: Vec::new(),
            rate_limit: 0,
            trusted_proxy: Vec::new(),
            metrics_token: None,
            timeouts: Timeouts::default(),
        }
    }

    /// Takes the port. That comes before opening the store, so that a start that fails changes nothing.
    pub fn bind(&self) -> Result<TcpListener, StartError> {
        let address = self.listen.clone();
        let listener = TcpListener::bind(&address).map_err(|cause| match cause.kind() {
            io::ErrorKind::AddrInUse => StartError::PortBusy { address: address.clone() },
            _ => StartError::CannotListen { address: address.clone(), cause },
        })?;
        self.tune(&socket2::SockRef::from(&listener))
            .map_err(|cause| StartError::CannotListen { address, cause })?;
        Ok(listener)
    }

    fn tune(&self, listener: &socket2::Socket) -> io::Result<()> {
        // Connections inherit this: one whose client takes nothing of a reply for so long is dropped.
        #[cfg(target_os = "linux")]
        listener.set_tcp_user_timeout(Some(self.timeouts.unread))?;
        // The standard library's queue of 128 would turn a crowd of clients away.
        listener.listen(4096)
    }
}

fn web_url(text: &str) -> Result<url::Url, &'static str> {
    let url = url::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("it must be a web address, such as https://games.example.org")
}

fn base_url(text: &str) -> Result<String, &'static str> {
    Ok(web_url(text)?.as_str().trim_end_matches('/').to_owned())
}

fn origin(text: &str) -> Result<String, &'static str> {
    Ok(web_url(text)?.origin().ascii_serialization())
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "it must be an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

fn token(text: &str) -> Result<String, &'static str> {
    let is_fit = text.len() >= 16 && text.bytes().all(|byte| byte.is_ascii_graphic());
    is_fit.then(|| text.to_owned()).ok_or("it needs 16 or more ASCII characters, and no spaces")
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("Another program is using {address}: stop it, or choose another port with --listen.")]
    PortBusy { address: String },
    #[error(
        "Cannot listen on {address} ({cause}): give --listen an address of this computer, such as 127.0.0.1:8080."
    )]
    CannotListen { address: String, cause: io::Error },
    #[error(
        "Cannot listen to other nodes on {address} ({cause}): choose another address with --relay-listen."
    )]
    CannotRelay { address: SocketAddr, cause: io::Error },
    #[error(transparent)]
    Domain(#[from] recreo_domain::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct Server {
    state: Arc<State>,
    listener: TcpListener,
    relay: Relay,
    /// The password that this start generated for `admin`. It is stored nowhere.
    pub generated_password: Option<Password>,
}

impl Server {
    /// On the first start, creates `admin` with `admin_password`, or else with a random one.
    pub async fn new(
        config: Config,
        listener: TcpListener,
        recreo: Recreo,
        admin_password: Option<&Password>,
    ) -> Result<Self, StartError> {
        let accounts = &recreo.accounts;
        let address = config.relay_listen.unwrap_or((listener.local_addr()?.ip(), 0).into());
        let relay =
            recreo.open_relay(address).await.map_err(|cause| StartError::CannotRelay { address, cause })?;
        let mut generated_password = None;
        if !accounts.has_administrator() {
            let password =
                admin_password.unwrap_or_else(|| generated_password.insert(accounts.generate_password()));
            if !accounts.create_first_administrator(password).await? {
                generated_password = None;
            }
        }
        Ok(Self { state: Arc::new(State::new(recreo, config)), listener, relay, generated_password })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until `stop` is ready or the store fails. Live matches are paused and saved first.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), StartError> {
        let Self { state, listener, relay, .. } = self;
        let http = workers::start(state.clone(), routes::api().into_router(), listener, GRACE)?;
        let handle = http.handle();
        let supervise = async {
            let failure = until_stopped(&state, relay, stop).await;
            handle.stop(true).await;
            Ok(failure)
        };
        let ((), failure) = tokio::try_join!(http, supervise)?;
        failure.map_or(Ok(()), |failure| Err(recreo_domain::Error::Store(failure).into()))
    }
}

async fn until_stopped(state: &State, relay: Relay, stop: impl Future<Output = ()>) -> Option<StoreError> {
    let recreo = &state.recreo;
    let failure = tokio::select! {
        () = stop => None,
        failure = recreo.store().failure() => Some(failure),
        never = recreo.keep_house() => match never {},
        never = recreo.keep_relay(relay) => match never {},
        never = state.limits.keep_tidy() => match never {},
    };
    // That closes the sockets, and a live match with none saves itself on its next tick.
    state.stopping.send_replace(true);
    let saved = async {
        while recreo.activity().iter().any(|game| game.ticking > 0) {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    _ = tokio::time::timeout(GRACE, saved).await;
    failure
}
