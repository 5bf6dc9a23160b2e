//! Creating a match, and taking and leaving its seats.

use itertools::Itertools;
use recreo_games::{Game, Id, Invitation, Seat, Seating, Start, Status, text::quoted};

use super::{
    Conditions, IdempotencyKey, Match, Matches, Seen, Summary,
    log::{self, Happening, Header, Holder},
    receipt::Ticket,
    relayed::Ask,
    room::{Entry, Held},
};
use crate::{
    Denial, Error, Result,
    accounts::{Administrator, Caller, Member, Role},
    audit::Action,
    error::retrying,
    signing::Purpose,
    store::{Commit, encode},
    tables::Table,
};

const MOST_OPEN_MATCHES: usize = 200;
/// More than one account can send, so that nobody can shut out a player's other challengers.
const MOST_INVITATIONS: usize = MOST_OPEN_MATCHES + 50;
const MOST_GUEST_MATCHES: usize = 1_000_000;

impl<G: Game> Matches<G> {
    pub async fn create(
        &self,
        caller: &Caller,
        setup: &G::Setup,
        key: Option<&IdempotencyKey>,
    ) -> Result<Seen<G>> {
        // A guest token is good for its own match alone; here it names nobody.
        let caller = if let Caller::Guest(_) = caller { &Caller::Anonymous } else { caller };
        let ticket = key.map(|key| Ticket::new(caller, key, G::KIND, &("create", setup)));
        retrying(|| async {
            let mut commit = Commit::default();
            if let Some(ticket) = &ticket
                && let Some(receipt) = ticket.redeem(&self.core, &mut commit, false).await?
            {
                let first = self.match_at(receipt.id, receipt.version).await?;
                return Ok(Seen { is_repeat: true, ..self.show_to_creator(&first, caller) });
            }

            let id = self.core.world.id();
            let version = self.settings.current_version().await?;
            let settings = self.settings.version(version).await?;
            let mut context = self.context(&settings);
            let Start { seating, opening } = G::start(setup, &mut context).map_err(Error::refused)?;
            let seats = self.lay_seats(id, caller, seating, &mut commit)?;

            let header = Header { created_at: context.now, settings: version, seats, opening };
            let mut created = Match::<G>::open(id, &header);
            let header = encode(&header);
            created.summary.log_bytes = header.len();
            commit.put(log::key(G::KIND, id), header);
            ticket.iter().for_each(|ticket| ticket.stamp(&self.core, &mut commit, id, 1));

            let begins = created.summary.status == Status::Playing;
            let events = if begins { G::begin(&created.state, &mut context) } else { Vec::new() };
            let mut room = self.rooms.get(id).lock_owned().await;
            let held = room.insert(Held::new(created, settings.clone(), None, self.core.epoch()));
            self.save(held, Entry::of(events), commit).await?;
            Ok(self.show_to_creator(&held.current, caller))
        })
        .await
    }

    pub async fn join(&self, member: &Member, id: Id, conditions: &Conditions) -> Result<Seen<G>> {
        let caller = Caller::Member(member.clone());
        self.change(&caller, id, conditions, Ask::Join, |held, commit| {
            let Match { summary, state, .. } = &held.current;
            let seat = seat_for(summary, member, &caller)?;
            self.admit(member, Some(id), commit)?;
            let is_last = summary.seats.iter().filter(|holder| !holder.is_taken()).count() == 1;
            let events =
                if is_last { G::begin(state, &mut self.context(&held.settings)) } else { Vec::new() };
            Ok(Entry { happening: Some(Happening::Joined(seat, member.id())), events })
        })
        .await
    }

    /// Declines, cancels or resigns, as fits.
    pub async fn leave(&self, caller: &Caller, id: Id, conditions: &Conditions) -> Result<Seen<G>> {
        self.change(caller, id, conditions, Ask::Leave, |held, _| {
            let summary = &held.current.summary;
            let invited = caller.member().ok().and_then(|member| summary.seat_of(member.id()));
            self.leaving(held, invited.map_or_else(|| summary.seat_held_by(caller), Ok)?)
        })
        .await
    }

    /// Ends a stuck match, with no result for anyone.
    pub async fn cancel(&self, by: &Administrator, id: Id) -> Result<Seen<G>> {
        self.change(&by.caller(), id, &Conditions::default(), Ask::Cancel, |held, commit| {
            if !held.current.summary.status.is_open() {
                return Err(Denial::MatchOver.into());
            }
            self.core.audit(commit, Some(by), Action::MatchCancelled(G::KIND, id));
            Ok(Happening::Cancelled.into())
        })
        .await
    }

    pub(super) fn leaving(&self, held: &Held<G>, seat: Seat) -> Result<Entry<G>> {
        let Match { summary, state, .. } = &held.current;
        match (summary.status, summary.seats[seat]) {
            (Status::Waiting, Holder::Volunteer(_)) => Ok(Happening::Vacated(seat).into()),
            (Status::Waiting, _) => Ok(Happening::Cancelled.into()),
            (Status::Playing, _) => Ok(Entry::of(G::resign(state, seat, &mut self.context(&held.settings)))),
            (Status::Finished | Status::Cancelled, _) => Err(Denial::MatchOver.into()),
        }
    }

    fn lay_seats(
        &self,
        id: Id,
        creator: &Caller,
        seating: Seating,
        commit: &mut Commit,
    ) -> Result<Vec<Holder>> {
        let invitations = match (seating, creator) {
            (Seating::Together(invitations), _) => invitations,
            (Seating::Solo, Caller::Member(_)) => Vec::new(),
            _ if self.core.mirror.census.read().guests() >= MOST_GUEST_MATCHES => {
                return Err(Denial::TooManyGuestMatches.into());
            }
            _ => return Ok(vec![Holder::Guest]),
        };
        let creator = creator.member()?;
        self.admit(creator, (!invitations.is_empty()).then_some(id), commit)?;

        let mut seats = vec![Holder::Player(creator.id())];
        for invitation in invitations {
            seats.push(match invitation {
                Invitation::Anyone => Holder::Open,
                Invitation::Player(name) => {
                    let invited = self.core.mirror.directory.read().by_name(&name);
                    let invited = invited.filter(|account| account.is_active(Role::Player));
                    let invited = invited.ok_or_else(|| Denial::UnknownOpponent { name: quoted(&name) })?;
                    if self.core.mirror.census.read().invitations_of(invited.id) >= MOST_INVITATIONS {
                        return Err(Denial::TooManyInvitations.into());
                    }
                    Holder::Invited(invited.id)
                }
            });
        }
        if !seats.iter().filter_map(|holder| holder.account()).all_unique() {
            return Err(Denial::SeatedTwice.into());
        }
        Ok(seats)
    }

    /// Lets a member take a seat, alone or in the match `with_others`. The commit fails if the account
    /// changes first, and a promotion fails if this commit comes first.
    fn admit(&self, member: &Member, with_others: Option<Id>, commit: &mut Commit) -> Result<()> {
        let member = self.core.mirror.directory.read().member(member.id(), member.sign_in)?;
        member.row.guard(commit);
        if let Some(id) = with_others {
            if member.is_administrator() {
                return Err(Denial::AdministratorCannotPlay.into());
            }
            commit.put(Table::LastSeat.with(member.id()), encode(&id));
        }
        if self.core.mirror.census.read().open_of(member.id()) >= MOST_OPEN_MATCHES {
            return Err(Denial::TooManyOpenMatches { limit: MOST_OPEN_MATCHES }.into());
        }
        Ok(())
    }

    fn show_to_creator(&self, created: &Match<G>, caller: &Caller) -> Seen<G> {
        let id = created.summary.id;
        if !created.summary.is_guests() {
            return self.show_after_change(created, caller);
        }
        let guest_token = Some(self.core.signing_key.seal(Purpose::Guest, id));
        Seen { guest_token, ..self.show_after_change(created, &Caller::Guest(id)) }
    }
}

/// The seat that is kept for the member, or else the first open one.
fn seat_for(summary: &Summary, member: &Member, caller: &Caller) -> Result<Seat> {
    // Everyone could see an open challenge, so whoever comes too late may be told so.
    if !summary.seats.iter().any(|holder| matches!(holder, Holder::Open | Holder::Volunteer(_))) {
        summary.perspective_of(caller)?;
    }
    match summary.seat_of(member.id()) {
        _ if !summary.status.is_open() => Err(Denial::MatchOver.into()),
        Some(seat) if summary.seats[seat].is_taken() => Err(Denial::AlreadySeated.into()),
        Some(seat) => Ok(seat),
        None if member.is_administrator() => Err(Denial::AdministratorCannotPlay.into()),
        None => {
            Ok(summary.seats.iter().position(|&holder| holder == Holder::Open).ok_or(Denial::MatchFull)?)
        }
    }
}
