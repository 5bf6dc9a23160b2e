//! Where a request comes from.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use actix_web::{HttpRequest, http::header::X_FORWARDED_FOR};
use ipnet::IpNet;

/// An IPv4 address or an IPv6 /64: what one household or school has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// The proxies whose `X-Forwarded-For` is believed.
pub struct Proxies(pub Vec<IpNet>);

impl Proxies {
    pub fn include(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }

    /// Each proxy appends its own peer to the header, so the client is the last entry that is not a
    /// proxy. Whatever stands before it, the client wrote.
    pub fn client_of(&self, request: &HttpRequest) -> Address {
        let mut client = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip());
        let lines = request.headers().get_all(X_FORWARDED_FOR).rev();
        let mut entries = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        while self.include(client)
            && let Some(previous) = entries.next().and_then(parse)
        {
            client = previous;
        }
        client.into()
    }
}

/// Some proxies add the port.
fn parse(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    entry.parse().or_else(|_| entry.parse().map(|address: SocketAddr| address.ip())).ok()
}
