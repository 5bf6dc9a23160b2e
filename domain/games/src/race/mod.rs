//! The obstacle race: build a track on which your Pokémon finishes together with a rival.

mod command;
mod difficulty;
mod event;
mod pace;
mod pokemon;
mod records;
mod refusal;
mod rival;
mod roster;
mod roster_file;
mod rules;
mod score;
mod state;
#[cfg(test)]
mod tests;
mod track;
mod view;

pub use command::{Command, Setup};
pub use difficulty::{Difficulty, Level};
pub use event::{Ending, Event, Opening, Run};
pub use pace::Pace;
pub use pokemon::{Attribute, Pokemon};
pub use records::{Record, Records};
pub use refusal::Refusal;
pub use rival::Rival;
pub use roster::{Info, Roster};
pub use score::Score;
pub use state::State;
pub use track::{Obstacle, Track};
pub use view::{Lane, Notice, PlayerView, RivalObstacle, RivalView, View};

use crate::{Context, Example, Examples, Game, GameKind, Seat, Seating, Start, TurnBased, Verdict, Viewer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Race;

impl Game for Race {
    const KIND: GameKind = GameKind::Race;

    type Settings = Roster;
    type Info = Info;
    type Setup = Setup;
    type Command = Command;
    type Refusal = Refusal;
    type Opening = Opening;
    type Event = Event;
    type State = State;
    type View = View;
    type Notice = Notice;
    type Career = Records;
    type Sheet = ();
    type Clock = TurnBased;

    fn shipped_settings() -> Roster {
        roster_file::shipped()
    }

    fn info(roster: &Roster) -> Info {
        roster.info()
    }

    fn examples() -> Examples<Self> {
        use Obstacle::{Dexterity, Intelligence, Strength};
        let setup = |difficulty| Setup { difficulty };
        // The edited track takes 1 unit. No shipped rival is that quick, so the run never ends the game.
        let set = Command::SetTrack { track: vec![Strength, Dexterity, Intelligence] };
        let add = Command::AddObstacle { obstacle: Dexterity, position: Some(1) };
        let remove = Command::RemoveObstacle { position: 0 };
        Examples {
            setups: vec![
                Example::new("easy", "Nearly all of the rival's track shows", setup(Difficulty::Easy)),
                Example::new("impossible", "Nearly all of it is hidden", setup(Difficulty::Impossible)),
            ],
            commands: vec![
                Example::new("choose_pokemon", "Choose your Pokémon", Command::choose(rival::MASCOT)),
                Example::new("set_track", "Set your whole track", set),
                Example::new("add_obstacle", "Insert an obstacle after the first", add),
                Example::new("remove_obstacle", "Remove the first obstacle", remove),
                Example::new("run", "Run against the rival", Command::Run {}),
                Example::new("clear_track", "Remove every obstacle", Command::ClearTrack {}),
                Example::new("finish", "End the game and see the hidden obstacles", Command::Finish {}),
            ],
        }
    }

    fn start(setup: &Setup, context: &mut Context<Self>) -> Result<Start<Self>, Refusal> {
        let level = setup.difficulty.level();
        let rival = Rival::draw(context.settings, level, &mut context.rng);
        let opening = Opening { difficulty: level.difficulty, retries: level.retries, rival };
        Ok(Start { seating: Seating::Solo, opening })
    }

    /// The opening has drawn the rival, and the rest is up to the player.
    fn begin(_: &State, _: &mut Context<Self>) -> Vec<Event> {
        Vec::new()
    }

    fn decide(
        state: &State,
        _: Seat,
        command: &Command,
        context: &mut Context<Self>,
    ) -> Result<Vec<Event>, Refusal> {
        rules::decide(state, command, context.settings)
    }

    fn resign(_: &State, _: Seat, _: &mut Context<Self>) -> Vec<Event> {
        vec![Event::Ended(Ending::Finished)]
    }

    fn open(opening: &Opening) -> State {
        State::new(opening.clone())
    }

    fn evolve(state: &mut State, event: &Event) {
        state.evolve(event);
    }

    fn begins_step(event: &Event) -> bool {
        event.is_move()
    }

    fn view(state: &State, viewer: &Viewer) -> View {
        View::of(state, viewer)
    }

    fn notice(_: &State, event: &Event, _: &Viewer) -> Option<Notice> {
        Some(Notice::of(event))
    }

    /// A race has a score, and no winner.
    fn outcome(state: &State) -> Option<Vec<Verdict>> {
        state.ending.map(|_| Vec::new())
    }

    fn credit(records: &mut Records, state: &State, _: Seat) {
        records.add(state.opening.difficulty, &state.runs);
    }
}
