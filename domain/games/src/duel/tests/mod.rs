mod actions;
mod balance;
mod live;
mod progress;
mod properties;
mod replay;
mod setup;
mod teams;

use serde_json::{Value, json};

use super::{Direction::*, dice::Dice, *};
use crate::{Perspective, Refusal as _, Status, Verdict::*, scenario::Scenario};

const ANA: Seat = 0;
const BEA: Seat = 1;
const HIT: Action = Action::Hit {};
const POTION: Action = Action::Potion {};
const CHARGE: Action = Action::CHARGE;
const REVIVE: Action = Action::Revive {};
const SPAWN: Action = Action::Spawn {};

const fn go(direction: Direction) -> Action {
    Action::Move { direction }
}

const fn cast(x: i16, y: i16) -> Action {
    Action::Cast { x, y, tick: None }
}

const fn viewer(perspective: Perspective) -> Viewer<'static> {
    Viewer { perspective, status: Status::Playing, names: &[] }
}

/// A duel, driven as the runtime drives it, and its log.
struct Match {
    scenario: Scenario<Duel>,
    inputs: Inputs,
    log: Vec<Event>,
}

impl Match {
    fn of(setup: Value) -> Self {
        Self::staged(setup, &[])
    }

    /// The first fighters stand on these tiles, facing as they would have.
    fn staged(setup: Value, tiles: &[(i16, i16)]) -> Self {
        let mut opening =
            Scenario::<Duel>::begun((), &serde_json::from_value(setup).unwrap(), 1).state.opening;
        opening.spots.iter_mut().zip(tiles).for_each(|(spot, &(x, y))| spot.tile = Tile { x, y });
        Self::opened(&opening)
    }

    fn opened(opening: &Opening) -> Self {
        let scenario = Scenario::given((), opening, []);
        let mut duel = Self { scenario, inputs: Inputs::default(), log: Vec::new() };
        duel.apply(Duel::begin);
        duel
    }

    /// Ana at (2, 7) facing right, and bea, who does only what she is told, on this tile.
    fn against_bea(clock: &str, tile: (i16, i16)) -> Self {
        Self::staged(json!({"clock": clock, "hp": 100, "opponents": [{}]}), &[(2, 7), tile]).running()
    }

    fn running(mut self) -> Self {
        self.apply(Duel::resume);
        while self.scenario.state.countdown > 0 {
            self.tick();
        }
        self
    }

    fn apply(&mut self, decide: impl FnOnce(&State, &mut Context<Duel>) -> Vec<Packed>) -> Vec<Event> {
        let events = unpack(self.scenario.apply(decide));
        self.log.extend(&events);
        events
    }

    /// The events of a `step`, without the ticks' own.
    fn step(&mut self, seat: Seat, ticks: u16, actions: &[Action]) -> Vec<Event> {
        let command = Command::Step { ticks: StepTicks::new(ticks).unwrap(), actions: actions.to_vec() };
        let mut events = self.apply(|state, context| Duel::decide(state, seat, &command, context).unwrap());
        events.retain(|event| *event != Event::Ticked);
        events
    }

    fn act(&mut self, seat: Seat, actions: &[Action]) -> Result<(), String> {
        let command = Command::Act { actions: actions.to_vec() };
        Duel::queue(&self.scenario.state, &mut self.inputs, seat, &command)
            .map_err(|refusal| refusal.code().to_owned())
    }

    fn tick(&mut self) -> Vec<Event> {
        let mut inputs = std::mem::take(&mut self.inputs);
        let events = self.apply(|state, context| Duel::tick(state, &mut inputs, context));
        self.inputs = inputs;
        events
    }

    fn leave(&mut self, seat: Seat) -> Vec<Event> {
        self.apply(|state, context| Duel::resign(state, seat, context))
    }

    fn view(&self) -> View {
        self.scenario.view(Perspective::Seat(ANA))
    }

    fn fighter(&self, id: usize) -> FighterView {
        self.view().fighters[id]
    }

    fn outcome(&self) -> Option<Vec<Verdict>> {
        Duel::outcome(&self.scenario.state)
    }

    /// Plays live ticks in which every seat mashes keys, now and then well aimed.
    fn brawl(&mut self, seed: u64, ticks: u32) {
        for _ in 0..ticks {
            let arena = self.scenario.state.arena.clone();
            for seat in 0..arena.players().count() {
                let mut dice = Dice::new(seed, arena.tick, seat as u8);
                let Tile { x, y } = arena.fighters[dice.below(arena.fighters.len() as u32) as usize].tile;
                let aimed = Action::Cast { x, y, tick: arena.tick.checked_sub(dice.below(9)) };
                let walk = go(dice.pick(Direction::ALL));
                let rare = if dice.chance(3) { SPAWN } else { REVIVE };
                let keys = [walk, walk, HIT, POTION, CHARGE, aimed, aimed, cast(-1, 400), rare];
                let actions: Vec<_> = (0..dice.below(3)).map(|_| dice.pick(keys)).collect();
                self.act(seat, &actions).ok();
            }
            self.tick();
        }
    }
}

fn unpack(events: Vec<Packed>) -> Vec<Event> {
    events.into_iter().map(|Packed(event)| event).collect()
}

fn store(opening: &Opening, log: &[Event]) -> Vec<u8> {
    minicbor::to_vec((opening, pack(log.iter().copied()))).unwrap()
}

fn load(stored: &[u8]) -> (Opening, Vec<Event>) {
    minicbor::decode(stored).map(|(opening, log)| (opening, unpack(log))).unwrap()
}

/// The replay of a log as the runtime renders it: a view and its notices for each step.
fn replay(opening: &Opening, log: &[Event], perspective: Perspective) -> Vec<(View, Vec<Notice>)> {
    let (mut state, viewer) = (Duel::open(opening), viewer(perspective));
    let (mut frames, mut notices) = (Vec::new(), Vec::new());
    for event in &pack(log.iter().copied()) {
        if Duel::begins_step(event) {
            frames.push((Duel::view(&state, &viewer), std::mem::take(&mut notices)));
        }
        Duel::evolve(&mut state, event);
        notices.extend(Duel::notice(&state, event, &viewer));
    }
    frames.push((Duel::view(&state, &viewer), notices));
    frames
}
