//! Rule tests that read: given these events, when this command, then these events.

use std::time::Duration;

use rand::{SeedableRng, rngs::StdRng};

use crate::{Context, Game, Perspective, Refusal, Seat, Status, Time, Viewer};

pub struct Scenario<G: Game> {
    pub state: G::State,
    pub settings: G::Settings,
    pub now: Time,
    rng: StdRng,
}

impl<G: Game> Scenario<G> {
    pub fn given(
        settings: G::Settings,
        opening: &G::Opening,
        events: impl IntoIterator<Item = G::Event>,
    ) -> Self {
        let mut state = G::open(opening);
        events.into_iter().for_each(|event| G::evolve(&mut state, &event));
        Self { state, settings, now: Time::default(), rng: StdRng::seed_from_u64(0) }
    }

    /// A match as the runtime begins it.
    pub fn begun(settings: G::Settings, setup: &G::Setup, seed: u64) -> Self {
        let mut context =
            Context { now: Time::default(), settings: &settings, rng: StdRng::seed_from_u64(seed) };
        let opening = G::start(setup, &mut context).expect("the set-up is valid").opening;
        let mut scenario = Self { rng: context.rng, ..Self::given(settings, &opening, []) };
        scenario.apply(G::begin);
        scenario
    }

    /// The events of an accepted command, which are then applied; or the refusal's code.
    pub fn when(&mut self, seat: Seat, command: &G::Command) -> Result<Vec<G::Event>, String> {
        let mut refusal = None;
        let events = self.apply(|state, context| {
            G::decide(state, seat, command, context)
                .map_err(|error| refusal = Some(error))
                .unwrap_or_default()
        });
        refusal.map_or(Ok(events), |refusal| Err(refusal.code().to_owned()))
    }

    pub fn when_resigns(&mut self, seat: Seat) -> Vec<G::Event> {
        self.apply(|state, context| G::resign(state, seat, context))
    }

    pub fn when_time_runs_out(&mut self) -> Vec<G::Event> {
        self.now = G::deadline(&self.state).expect("a clock is running");
        self.apply(G::expire)
    }

    pub fn wait(&mut self, duration: Duration) {
        self.now = self.now + duration;
    }

    /// The view of a match between ana, bea and so on.
    pub fn view(&self, perspective: Perspective) -> G::View {
        let names = ["ana", "bea", "ceci", "dani", "eva", "fran"].map(|name| Some(name.to_owned()));
        let status = if G::outcome(&self.state).is_some() { Status::Finished } else { Status::Playing };
        G::view(&self.state, &Viewer { perspective, status, names: &names })
    }

    pub fn apply(
        &mut self,
        decide: impl FnOnce(&G::State, &mut Context<G>) -> Vec<G::Event>,
    ) -> Vec<G::Event> {
        let mut context =
            Context { now: self.now, settings: &self.settings, rng: StdRng::from_rng(&mut self.rng) };
        let events = decide(&self.state, &mut context);
        events.iter().for_each(|event| G::evolve(&mut self.state, event));
        events
    }
}
