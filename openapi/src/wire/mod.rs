mod accounts;
mod admin;
mod auth;
mod games;
mod matches;
mod page;
mod players;
mod problem;

pub use accounts::*;
pub use admin::*;
pub use auth::*;
pub use games::*;
pub use matches::*;
pub use page::*;
pub use players::*;
pub use problem::*;
