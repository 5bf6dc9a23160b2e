use recreo_games::{GameKind, Id, Time};
use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct AuditEntry {
    pub id: Id,
    pub at: Time,
    /// Null for the server's owner, at the command line.
    #[schema(required)]
    pub admin: Option<String>,
    pub action: AuditAction,
    /// What it was done to: a username, a game, a game and a match's id, or the number of users imported.
    /// Empty for a backup.
    pub target: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AuditAction {
    UserAdded,
    UsersImported,
    PasswordReset,
    UserSuspended,
    UserReinstated,
    UserPromoted,
    UserDemoted,
    UserRemoved,
    SettingsChanged,
    FileLoaded,
    MatchCancelled,
    UserErased,
    BackupTaken,
}

/// The server at a glance. The totals count from its start: subtract two readings for a rate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Stats {
    pub version: String,
    pub uptime_ms: u64,
    pub players: usize,
    pub admins: usize,
    pub games: Vec<GameStats>,
    pub storage_bytes: u64,
    pub commands_total: u64,
    pub requests_total: u64,
    /// The time that those requests took.
    pub request_micros_total: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct GameStats {
    pub game: GameKind,
    pub waiting: usize,
    pub playing: usize,
    /// Those in play that the server is ticking at this moment.
    pub ticking: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Health {
    /// Always `ok`: anything else is a problem reply.
    pub status: String,
}
