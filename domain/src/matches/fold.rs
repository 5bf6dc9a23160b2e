//! A match is the fold of its log. Play, loading, replay and rebuilding all fold with this code.

use recreo_games::{Game, Id, Status, Time};

use super::{
    Summary,
    log::{Happening, Header, Holder, Reader},
};
use crate::Result;

#[derive(Clone, Debug, PartialEq)]
pub struct Match<G: Game> {
    pub summary: Summary,
    pub state: G::State,
    /// The version of the game's settings that the match keeps.
    pub settings: Id,
}

impl<G: Game> Match<G> {
    /// The match before its first record.
    pub(super) fn open(id: Id, header: &Header<G::Opening>) -> Self {
        let summary = Summary {
            game: G::KIND,
            id,
            version: 0,
            log_bytes: 0,
            steps: 0,
            status: status_of(&header.seats),
            seats: header.seats.clone(),
            verdicts: Vec::new(),
            created_at: header.created_at,
            updated_at: header.created_at,
            ended_at: None,
            alarm: None,
            shared_since: None,
        };
        Self { summary, state: G::open(&header.opening), settings: header.settings }
    }

    /// The match as it was at a version, or at the end of the log if that comes first.
    pub(crate) fn fold(id: Id, log: &[u8], version: u64) -> Result<Self> {
        let (header, mut records) = Reader::open::<G>(log)?;
        let mut folded = Self::open(id, &header);
        while folded.summary.version < version
            && let Some(record) = records.next::<G>()?
        {
            record.events.iter().for_each(|event| folded.evolve(event));
            folded.undergo(record.happening);
            folded.close_record(record.at, records.position());
        }
        Ok(folded)
    }

    pub(super) fn undergo(&mut self, happening: Option<Happening>) {
        let summary = &mut self.summary;
        let (seat, holder) = match happening {
            Some(Happening::Joined(seat, account)) if summary.seats.get(seat) == Some(&Holder::Open) => {
                (seat, Holder::Volunteer(account))
            }
            Some(Happening::Joined(seat, account)) => (seat, Holder::Player(account)),
            Some(Happening::Vacated(seat)) => (seat, Holder::Open),
            Some(Happening::Cancelled) => return summary.status = Status::Cancelled,
            Some(Happening::Shared) => return summary.shared_since = Some(summary.version),
            Some(Happening::Unshared) => return summary.shared_since = None,
            None => return,
        };
        if let Some(place) = summary.seats.get_mut(seat) {
            *place = holder;
        }
        summary.status = status_of(&summary.seats);
    }

    pub(super) fn evolve(&mut self, event: &G::Event) {
        G::evolve(&mut self.state, event);
        self.summary.steps += u64::from(G::begins_step(event));
        if let Some(verdicts) = G::outcome(&self.state) {
            self.summary.status = Status::Finished;
            self.summary.verdicts = verdicts;
        }
    }

    /// What was applied since the last record has become one, which ends at this byte of the log.
    pub(super) fn close_record(&mut self, at: Time, log_bytes: usize) {
        let summary = &mut self.summary;
        summary.version += 1;
        summary.log_bytes = log_bytes;
        summary.updated_at = at;
        if !summary.status.is_open() {
            summary.ended_at.get_or_insert(at);
        }
        self.summary.alarm = self.alarm();
    }
}

/// Play begins when every seat is taken.
fn status_of(seats: &[Holder]) -> Status {
    if seats.iter().all(|holder| holder.is_taken()) { Status::Playing } else { Status::Waiting }
}
