//! Which administrator did what, and when. An entry is part of the commit that it tells of.

use minicbor::{Decode, Encode};
use recreo_games::{GameKind, Id, Time};

use crate::{
    Page, Paging, Recreo, Result,
    accounts::{AccountId, Administrator},
    core::Core,
    store::{Commit, KeyRange, encode},
    tables::{Descending, Table, decode},
};

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Entry {
    #[n(0)]
    pub id: Id,
    #[n(1)]
    pub at: Time,
    /// None for the server's owner, at the command line.
    #[n(2)]
    pub by: Option<AccountId>,
    #[n(3)]
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Action {
    #[n(0)]
    UserAdded(#[n(0)] AccountId),
    #[n(1)]
    UsersImported(#[n(0)] usize),
    #[n(2)]
    PasswordReset(#[n(0)] AccountId),
    #[n(3)]
    UserSuspended(#[n(0)] AccountId),
    #[n(4)]
    UserReinstated(#[n(0)] AccountId),
    #[n(5)]
    UserPromoted(#[n(0)] AccountId),
    #[n(6)]
    UserDemoted(#[n(0)] AccountId),
    #[n(7)]
    UserRemoved(#[n(0)] AccountId),
    #[n(8)]
    SettingsChanged(#[n(0)] GameKind),
    #[n(9)]
    FileLoaded(#[n(0)] GameKind),
    #[n(10)]
    MatchCancelled(#[n(0)] GameKind, #[n(1)] Id),
    #[n(11)]
    UserErased(#[n(0)] AccountId),
    #[n(12)]
    BackupTaken,
}

impl Core {
    pub(crate) fn audit(&self, commit: &mut Commit, by: Option<&Administrator>, action: Action) {
        let entry =
            Entry { id: self.world.id(), at: self.world.now(), by: by.map(Administrator::id), action };
        let key = Table::Audit.with(Descending(entry.id.0));
        commit.expect(key, None);
        commit.put(key, encode(&entry));
    }
}

impl Recreo {
    /// Newest first.
    pub async fn audit(&self, _: &Administrator, paging: &Paging) -> Result<Page<Entry>> {
        let after = paging.after()?.map(|Id(id)| Table::Audit.with(Descending(id)));
        let found =
            self.core.store.scan(KeyRange { prefix: Table::Audit.key(), after }, paging.wanted()).await?;
        let entries = found.iter().map(|(_, entry)| decode(entry)).collect::<Result<Vec<Entry>>>()?;
        Ok(paging.page(entries, |entry| entry.id))
    }
}
