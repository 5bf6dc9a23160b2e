//! What a game is, and the words that games and the runtime share.

mod id;
mod real_time;
mod refusal;
mod seating;
mod time;
mod viewer;

use std::fmt::Debug;

pub use id::{Id, NotAnId};
use minicbor::{Decode, Encode};
use rand::rngs::StdRng;
pub use real_time::{RealTime, TurnBased};
pub use refusal::{Refusal, RefusalKind};
pub use seating::{Invitation, Seat, SeatStatus, Seating, Status, Verdict};
use serde::{Serialize, de::DeserializeOwned};
use strum::IntoEnumIterator;
pub use time::Time;
use utoipa::ToSchema;
pub use viewer::{Perspective, Viewer};

use crate::GameKind;

/// A value that is kept in the store: CBOR, with an explicit tag on every field and variant.
pub trait Stored: Encode<()> + for<'b> Decode<'b, ()> + Clone + Debug + PartialEq + Send + Sync {}
impl<T: Encode<()> + for<'b> Decode<'b, ()> + Clone + Debug + PartialEq + Send + Sync> Stored for T {}

/// A value that clients send or receive. Events are [`Stored`] and never `Wire`, so none can leak.
pub trait Wire: Serialize + DeserializeOwned + ToSchema + Clone + Debug + PartialEq + Send + Sync {}
impl<T: Serialize + DeserializeOwned + ToSchema + Clone + Debug + PartialEq + Send + Sync> Wire for T {}

/// The rules of one game.
///
/// The functions that take a [`Context`] decide: they alone may use time, chance and settings, and
/// they record what happened as events. The others only fold and read those events, so a replay
/// stays exact when the rules are tuned.
pub trait Game: Clone + Debug + PartialEq + Send + Sync + 'static {
    const KIND: GameKind;

    /// What the administrator controls. A match keeps the version that it was created with.
    type Settings: Stored;
    /// The settings, difficulties and limits, as anyone may see them.
    type Info: Wire;
    type Setup: Wire;
    type Command: Wire;
    type Refusal: Refusal + IntoEnumIterator;
    /// The first thing that happens in a match: its terms.
    type Opening: Stored;
    type Event: Stored;
    type State: Clone + Debug + PartialEq + Send + Sync;
    type View: Wire;
    /// An event, as a viewer may see it.
    type Notice: Wire;
    /// What a player's finished matches add up to.
    type Career: Stored + Default;
    /// A player's own record of one finished match, for a game that keeps a history of them.
    type Sheet: Stored;
    /// [`TurnBased`], unless the game ticks.
    type Clock: RealTime<Self>;

    fn shipped_settings() -> Self::Settings;

    fn info(settings: &Self::Settings) -> Self::Info;

    /// Set-ups and commands for the API's documentation. The tests play them as they stand.
    fn examples() -> Examples<Self>;

    fn start(setup: &Self::Setup, context: &mut Context<Self>) -> Result<Start<Self>, Self::Refusal>;

    /// Every seat is taken, and play begins.
    fn begin(state: &Self::State, context: &mut Context<Self>) -> Vec<Self::Event>;

    /// Judges a command in a match that is in play.
    fn decide(
        state: &Self::State,
        seat: Seat,
        command: &Self::Command,
        context: &mut Context<Self>,
    ) -> Result<Vec<Self::Event>, Self::Refusal>;

    /// A player leaves a match that is in play.
    fn resign(state: &Self::State, seat: Seat, context: &mut Context<Self>) -> Vec<Self::Event>;

    /// The [deadline](Self::deadline) has passed. The events must move it on or end the match.
    fn expire(_state: &Self::State, _context: &mut Context<Self>) -> Vec<Self::Event> {
        Vec::new()
    }

    fn open(opening: &Self::Opening) -> Self::State;

    fn evolve(state: &mut Self::State, event: &Self::Event);

    /// Whether the event opens a new frame of the replay. Those that follow it share its frame.
    fn begins_step(event: &Self::Event) -> bool;

    fn view(state: &Self::State, viewer: &Viewer) -> Self::View;

    /// What the viewer may know of an event. `state` already includes it.
    fn notice(state: &Self::State, event: &Self::Event, viewer: &Viewer) -> Option<Self::Notice>;

    fn deadline(_state: &Self::State) -> Option<Time> {
        None
    }

    /// Once the match is over, a verdict for each seat; an empty list where nobody wins or loses.
    fn outcome(state: &Self::State) -> Option<Vec<Verdict>>;

    /// Adds a finished match to a player's career. The order of the matches must not matter.
    fn credit(career: &mut Self::Career, state: &Self::State, seat: Seat);

    /// The seat's sheet for a finished match, if it has one.
    fn sheet(_state: &Self::State, _seat: Seat) -> Option<Self::Sheet> {
        None
    }
}

/// All that a decision may depend on, besides the match itself.
pub struct Context<'a, G: Game> {
    pub now: Time,
    pub settings: &'a G::Settings,
    /// A cryptographic generator: secrets are drawn from it.
    pub rng: StdRng,
}

/// A match that a set-up asks for.
pub struct Start<G: Game> {
    pub seating: Seating,
    pub opening: G::Opening,
}

pub struct Examples<G: Game> {
    /// The first one can be played alone and with no sign-in.
    pub setups: Vec<Example<G::Setup>>,
    /// In an order in which a match of the first set-up accepts them all.
    pub commands: Vec<Example<G::Command>>,
}

pub struct Example<T> {
    pub name: &'static str,
    pub summary: &'static str,
    pub value: T,
}

impl<T> Example<T> {
    pub fn new(name: &'static str, summary: &'static str, value: T) -> Self {
        Self { name, summary, value }
    }
}
