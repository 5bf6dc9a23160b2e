use std::mem;

use recreo_games::Time;

use super::backup_file::BackupWriter;
use crate::{
    Recreo, Result,
    accounts::Administrator,
    audit::Action,
    error::retrying,
    format::require_known_format,
    store::{Commit, Key, Source, Store},
    tables::Batches,
};

/// A backup file in the making: the store as it was at one moment, at whatever pace it is read.
pub struct Backup {
    entries: Batches<Box<dyn Source>>,
    /// None once the file has ended.
    writer: Option<BackupWriter>,
}

impl Recreo {
    /// A backup gives away every secret, so the audit log tells of it.
    pub async fn back_up(&self, by: &Administrator) -> Result<Backup> {
        retrying(|| {
            let mut commit = Commit::default();
            self.core.audit(&mut commit, Some(by), Action::BackupTaken);
            self.core.commit(commit)
        })
        .await?;
        Backup::of(self.store(), self.world().now()).await
    }
}

impl Backup {
    pub async fn of(store: &dyn Store, now: Time) -> Result<Self> {
        require_known_format(store).await?;
        let entries = Batches::new(store.snapshot().await?, Key::default());
        Ok(Self { entries, writer: Some(BackupWriter::new(now)) })
    }

    /// The next bytes of the file; none after its end.
    pub async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(writer) = &mut self.writer else { return Ok(None) };
        while writer.bytes.is_empty() {
            let Some(batch) = self.entries.next().await? else {
                return Ok(self.writer.take().map(BackupWriter::finish));
            };
            batch.iter().for_each(|(key, value)| writer.add(*key, value));
        }
        Ok(Some(mem::take(&mut writer.bytes)))
    }
}
