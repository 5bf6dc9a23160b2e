use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Context, Game, Seat, Viewer, Wire};

/// What a game adds so that the runtime can tick it against the wall clock.
///
/// The runtime resumes a match when one of its players connects and pauses it when the last one
/// goes, or when it finds it running with nobody ticking it, as after a crash. A tick's events are
/// shown at once and stored in batches.
pub trait RealTime<G: Game>: 'static {
    /// The length of a tick; none for a game that never ticks.
    const TICK: Option<Duration>;

    /// What the players have asked for and no tick has used yet. It is bounded, and never stored.
    type Inputs: Default + Send + Sync;
    /// What changed in a tick: small, as one goes to every socket.
    type Frame: Wire;

    /// Whether this match is on the wall clock at all.
    fn is_live(state: &G::State) -> bool;

    /// Whether it is due ticks: live, and neither paused nor over.
    fn is_running(state: &G::State) -> bool;

    /// Whether the command only queues input. Such a command goes to [`queue`](Self::queue), not
    /// to [`Game::decide`].
    fn is_input(command: &G::Command) -> bool;

    fn queue(
        state: &G::State,
        inputs: &mut Self::Inputs,
        seat: Seat,
        command: &G::Command,
    ) -> Result<(), G::Refusal>;

    fn tick(state: &G::State, inputs: &mut Self::Inputs, context: &mut Context<G>) -> Vec<G::Event>;

    fn pause(state: &G::State, context: &mut Context<G>) -> Vec<G::Event>;

    fn resume(state: &G::State, context: &mut Context<G>) -> Vec<G::Event>;

    /// `state` includes the tick, and `events` is what the viewer may know of it.
    fn frame(state: &G::State, events: Vec<G::Notice>, viewer: &Viewer) -> Self::Frame;
}

/// The clock of a game that moves only by commands and deadlines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TurnBased;

impl<G: Game> RealTime<G> for TurnBased {
    const TICK: Option<Duration> = None;

    type Inputs = ();
    type Frame = Self;

    fn is_live(_: &G::State) -> bool {
        false
    }

    fn is_running(_: &G::State) -> bool {
        false
    }

    fn is_input(_: &G::Command) -> bool {
        false
    }

    fn queue(_: &G::State, (): &mut (), _: Seat, _: &G::Command) -> Result<(), G::Refusal> {
        Ok(())
    }

    fn tick(_: &G::State, (): &mut (), _: &mut Context<G>) -> Vec<G::Event> {
        Vec::new()
    }

    fn pause(_: &G::State, _: &mut Context<G>) -> Vec<G::Event> {
        Vec::new()
    }

    fn resume(_: &G::State, _: &mut Context<G>) -> Vec<G::Event> {
        Vec::new()
    }

    fn frame(_: &G::State, _: Vec<G::Notice>, _: &Viewer) -> Self {
        Self
    }
}
