//! Lingo: guess the hidden word.

mod command;
mod config_file;
mod event;
mod marks;
mod refusal;
mod rules;
mod settings;
mod state;
mod tally;
#[cfg(test)]
mod tests;
mod view;
mod word;

pub use command::{ClockSeconds, Command, Mode, Setup};
pub use event::{Ending, Event, Opening, WordResult};
pub use marks::{Mark, Marks};
pub use refusal::Refusal;
pub use settings::{Info, Letters, Options, Settings, WordsEach};
pub use state::State;
pub use tally::Tally;
pub use view::{Attempt, Hint, HintOffer, HintOffers, Notice, View, WordView};
pub use word::Word;

use crate::{Context, Example, Examples, Game, GameKind, Seat, Start, Time, TurnBased, Verdict, Viewer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lingo;

impl Game for Lingo {
    const KIND: GameKind = GameKind::Lingo;

    type Settings = Settings;
    type Info = Info;
    type Setup = Setup;
    type Command = Command;
    type Refusal = Refusal;
    type Opening = Opening;
    type Event = Event;
    type State = State;
    type View = View;
    type Notice = Notice;
    type Career = Tally;
    type Sheet = ();
    type Clock = TurnBased;

    fn shipped_settings() -> Settings {
        Settings::shipped()
    }

    fn info(settings: &Settings) -> Info {
        settings.info()
    }

    fn examples() -> Examples<Self> {
        let quick = Setup { clock_seconds: ClockSeconds::new(60), ..Setup::versus(Some("bea")) };
        Examples {
            setups: vec![
                Example::new("training", "Train alone, with no sign-in", Setup::training()),
                Example::new("open_challenge", "Challenge anyone (sign in first)", Setup::versus(None)),
                Example::new("challenge", "Challenge bea, a minute an attempt (sign in first)", quick),
            ],
            commands: vec![
                Example::new("guess", "Guess a word", Command::guess("árbol")),
                Example::new("word_hint", "Reveal the word, for 3 points", Command::WordHint {}),
                Example::new("letter_hint", "Reveal a letter, for 1 point", Command::LetterHint {}),
                Example::new("finish", "End a training", Command::Finish {}),
            ],
        }
    }

    fn start(setup: &Setup, context: &mut Context<Self>) -> Result<Start<Self>, Refusal> {
        rules::start(setup, context.settings.options())
    }

    fn begin(state: &State, context: &mut Context<Self>) -> Vec<Event> {
        rules::deal(state, 0, context)
    }

    fn decide(
        state: &State,
        seat: Seat,
        command: &Command,
        context: &mut Context<Self>,
    ) -> Result<Vec<Event>, Refusal> {
        rules::decide(state, seat, command, context)
    }

    fn resign(state: &State, seat: Seat, _: &mut Context<Self>) -> Vec<Event> {
        rules::leave(state, seat)
    }

    fn expire(state: &State, context: &mut Context<Self>) -> Vec<Event> {
        rules::time_out(state, context)
    }

    fn open(opening: &Opening) -> State {
        State::new(*opening)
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

    fn notice(state: &State, event: &Event, viewer: &Viewer) -> Option<Notice> {
        Notice::of(state, event, viewer)
    }

    fn deadline(state: &State) -> Option<Time> {
        state.deadline
    }

    fn outcome(state: &State) -> Option<Vec<Verdict>> {
        state.end.as_ref().map(|end| end.verdicts.clone())
    }

    fn credit(tally: &mut Tally, state: &State, seat: Seat) {
        if let Some(&verdict) = state.end.as_ref().and_then(|end| end.verdicts.get(seat)) {
            tally.add(verdict, state.player(seat).score);
        }
    }
}
