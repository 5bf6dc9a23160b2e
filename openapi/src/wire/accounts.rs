use recreo_games::Time;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::{IntoParams, ToSchema};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct User {
    pub username: String,
    pub role: Role,
    pub suspended: bool,
    pub created_at: Time,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    #[default]
    Player,
    Admin,
}

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewUser {
    /// Letters of any alphabet, digits, `.`, `-` and `_`. Unique, ignoring case.
    #[schema(min_length = 1, max_length = 32)]
    pub username: String,
    /// Without one, the server generates it and returns it once.
    #[schema(format = Password, min_length = 8, max_length = 128)]
    pub password: Option<String>,
    /// `player` by default.
    pub role: Option<Role>,
}

/// What to change; whatever is left out stays as it is.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UserChange {
    /// A new password ends all the user's sign-ins.
    #[schema(format = Password, min_length = 8, max_length = 128)]
    pub password: Option<String>,
    /// Instead of `password`: the server generates one and returns it once.
    pub generate_password: Option<bool>,
    /// Suspending ends all the user's sign-ins and takes them off the ranking.
    pub suspended: Option<bool>,
    pub role: Option<Role>,
}

/// A user who has just been added or changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SavedUser {
    #[serde(flatten)]
    pub user: User,
    /// Only if the server generated it. It cannot be read again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub password: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
pub struct Search {
    /// Only the names that begin with this. Case and accents do not count.
    pub search: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
pub struct ImportQuery {
    /// Shows what the import would do, and changes nothing.
    pub dry_run: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
pub struct RemovalQuery {
    /// Also erases the name, for good: matches and the audit log show `(erased)` in its place.
    pub erase: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Import {
    pub dry_run: bool,
    /// The accounts that were made, or would be.
    pub created: Vec<ImportedUser>,
    /// The names that exist already. Their accounts are untouched.
    pub skipped: Vec<String>,
    /// What was passed over, such as a title.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ImportedUser {
    pub username: String,
    /// Whether the file gave no password.
    pub generated: bool,
    /// The generated password, which cannot be read again. Null in a dry run, and if the file gave one.
    #[schema(required)]
    pub password: Option<String>,
}
