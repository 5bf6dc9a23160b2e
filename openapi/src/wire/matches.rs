use std::ops::Deref;

use recreo_games::{Game, GameKind, Id, RealTime, SeatStatus, Status, Time, Verdict};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Problem;

pub type MatchOf<G> = Match<<G as Game>::View>;
pub type FrameOf<G> = ReplayFrame<<G as Game>::View, <G as Game>::Notice>;
pub type ReplayOf<G> = Replay<FrameOf<G>>;
pub type LiveMessageOf<G> = LiveMessage<MatchOf<G>, <<G as Game>::Clock as RealTime<G>>::Frame>;

/// A match without its game's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct MatchSummary {
    pub id: Id,
    pub game: GameKind,
    pub status: Status,
    /// Goes up with every stored change. It is the match's `ETag`.
    pub version: u64,
    /// The names in the seats that are not `open`, in order. A guest is `(guest)`.
    pub players: Vec<String>,
    /// One for each person that the match needs. The creator has the first.
    pub seats: Vec<SeatStatus>,
    /// The seat that the caller has or is invited to, counted from 0.
    #[schema(required)]
    pub your_seat: Option<usize>,
    /// One for each seat once the match is finished, unless nobody wins or loses it.
    pub results: Vec<Verdict>,
    /// Whether its replay has a public link.
    pub shared: bool,
    pub created_at: Time,
    pub updated_at: Time,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Match<View> {
    /// Only in the reply that creates a guest's match: the bearer token for it. Keep it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub guest_token: Option<String>,
    #[serde(flatten)]
    pub summary: MatchSummary,
    /// The game as the caller may see it.
    pub state: View,
}

impl<View> Deref for Match<View> {
    type Target = MatchSummary;

    fn deref(&self) -> &MatchSummary {
        &self.summary
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
pub struct MatchFilter {
    #[param(inline)]
    pub game: Option<GameKind>,
    #[param(inline)]
    pub status: Option<Status>,
    /// Only the matches in which this user has a seat or an invitation.
    pub player: Option<String>,
}

/// A run of a replay's frames.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Replay<Frame> {
    #[serde(rename = "match")]
    pub summary: MatchSummary,
    /// How many frames there are. Their steps go from 0 to `total - 1`.
    pub total: u64,
    pub frames: Vec<Frame>,
    /// The `from` for the frames after these; null at the end.
    #[schema(required)]
    pub next: Option<u64>,
}

/// The view after a number of steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ReplayFrame<View, Event> {
    /// Moves in a turn-based game, and ticks in a duel.
    pub step: u64,
    /// When the step was made. Absent in a duel.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub at: Option<Time>,
    pub state: View,
    /// What happened in this step.
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
pub struct ReplayQuery {
    /// The step of the first frame.
    #[param(default = 0, format = "uint64")]
    pub from: Option<u64>,
    /// The most frames to return. A reply also stops once it passes 4 MiB: follow `next`.
    #[param(minimum = 1, maximum = 20000, default = 2000)]
    pub limit: Option<usize>,
}

impl ReplayQuery {
    pub const DEFAULT_LIMIT: usize = 2000;
    pub const MAX_LIMIT: usize = 20_000;
}

/// A public link to a replay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ShareLink {
    pub token: String,
    /// The replay as JSON.
    pub url: String,
    /// The replay in the browser client.
    pub page: String,
}

/// What the server sends on a match's WebSocket, as JSON text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LiveMessage<Whole, Frame> {
    /// The whole match. It comes first, and after every change that no frame tells.
    Match {
        #[serde(rename = "match")]
        whole: Whole,
    },
    /// One tick of a live duel.
    Frame { frame: Frame },
    /// A command was refused, or the socket is about to close.
    Problem { problem: Problem },
}

/// The WebSocket subprotocol. A browser, which cannot set headers, offers this one and `bearer.TOKEN`.
pub const LIVE_PROTOCOL: &str = "recreo";
pub const LIVE_TOKEN_PREFIX: &str = "bearer.";
