use std::time::Duration;

/// How long the server waits for a client. These timers are the network's, which a simulated clock
/// does not move, so tests shorten them.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// For a request's line and headers to arrive.
    pub head: Duration,
    /// For a body to arrive, which has longer for as long as it keeps up the slowest pace.
    pub body: Duration,
    /// For the next request.
    pub idle: Duration,
    /// For a client to take any of a reply. Only Linux has this one.
    pub unread: Duration,
    /// From one ping on a socket to the next, and for a full socket to take a message.
    pub socket: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        Self {
            head: seconds(5),
            body: seconds(10),
            idle: seconds(75),
            unread: seconds(60),
            socket: seconds(20),
        }
    }
}
