//! The one task that commits: whatever is queued becomes one statement and one transaction.

use std::{collections::VecDeque, sync::Arc};

use foldhash::HashSet;
use sqlx::Row;
use tokio::sync::{mpsc, oneshot};

use super::{
    Shared,
    database::{Query, Session},
};
use crate::store::{Change, Commit, Key, Result, StoreError, encode, layer::Layer};

/// A group closes at either size, so that it never holds the other nodes up for long.
const GROUP_BYTES: usize = 256 << 10;
const GROUP_COMMITS: usize = 512;

pub struct Job {
    pub commit: Commit,
    pub reply: oneshot::Sender<Result<Verdict>>,
}

pub struct Verdict {
    pub conflict: Option<Key>,
    /// The last group at the time: the commit's own, or one that has what it lost to.
    pub head: i64,
}

/// Commits that the database can judge all at once, as none touches what an earlier one writes.
#[derive(Default)]
struct Group {
    jobs: Vec<Job>,
    encoded: Vec<Vec<u8>>,
}

pub async fn run(shared: Arc<Shared>, mut queue: mpsc::Receiver<Job>) {
    let (mut session, mut waiting) = (shared.database.session(), VecDeque::new());
    loop {
        if waiting.is_empty() {
            let Some(first) = queue.recv().await else { return };
            waiting.push_back(first);
        }
        while waiting.len() < GROUP_COMMITS
            && let Ok(job) = queue.try_recv()
        {
            waiting.push_back(job);
        }

        let group = Group::take_from(&mut waiting);
        match group.commit(&shared, &mut session).await {
            Ok(verdicts) => {
                group
                    .jobs
                    .into_iter()
                    .zip(verdicts)
                    .for_each(|(job, verdict)| _ = job.reply.send(Ok(verdict)));
            }
            // The group may have been made. If so, the reader finds it in the feed like any other.
            Err(error) => {
                group
                    .jobs
                    .into_iter()
                    .chain(waiting.drain(..))
                    .for_each(|job| _ = job.reply.send(Err(error.clone())));
            }
        }
    }
}

impl Group {
    /// What does not fit stays waiting, in its order.
    fn take_from(waiting: &mut VecDeque<Job>) -> Self {
        let (mut group, mut written, mut bytes) = (Self::default(), HashSet::default(), 0);
        for job in std::mem::take(waiting) {
            let Commit { guards, writes, lease } = &job.commit;
            let changed = || writes.iter().map(|write| write.key).chain(lease.map(|lease| lease.key));
            let mut touched = guards.iter().map(|guard| guard.key).chain(changed());
            if bytes >= GROUP_BYTES || touched.any(|key| written.contains(&key)) {
                waiting.push_back(job);
                continue;
            }
            written.extend(changed());
            bytes += group.encoded.push_mut(encode(writes)).len();
            group.jobs.push(job);
        }
        group
    }

    async fn commit(&self, shared: &Shared, session: &mut Session) -> Result<Vec<Verdict>> {
        let row = session.fetch(self.statement()?).await?;
        let (head, refused, keys): (i64, Vec<i32>, Vec<Vec<u8>>) =
            (row.try_get(0)?, row.try_get(1)?, row.try_get(2)?);
        let mut verdicts: Vec<_> = self.jobs.iter().map(|_| Verdict { conflict: None, head }).collect();
        for (number, key) in refused.into_iter().zip(keys) {
            verdicts[number as usize - 1].conflict.get_or_insert(key.as_slice().try_into()?);
        }

        let made = self.jobs.iter().zip(&verdicts).filter(|(_, verdict)| verdict.conflict.is_none());
        let mut made = made.map(|(job, _)| &job.commit.writes).peekable();
        if made.peek().is_some() {
            shared.feed.offer(head, made);
        }
        Ok(verdicts)
    }

    /// The call of `recreo_commit`, which takes each of its tables as one array for each column.
    fn statement(&self) -> Result<Query> {
        let commits = || (1..).zip(self.jobs.iter().map(|job| &job.commit));
        // A statement may change a row only once.
        let merged: Vec<Layer> = commits().map(|(_, commit)| commit.writes.iter().collect()).collect();

        let mut guards: (Vec<i32>, Vec<_>, Vec<_>) = Default::default();
        let mut writes: (Vec<i32>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = Default::default();
        let mut leases: (Vec<i32>, Vec<_>, Vec<_>, Vec<_>) = Default::default();
        for ((n, commit), changes) in commits().zip(&merged) {
            guards.extend(commit.guards.iter().map(|guard| (n, &*guard.key, guard.value.as_deref())));
            leases.extend(commit.lease.iter().map(|lease| (n, &*lease.key, lease.epoch.0, lease.keep)));
            for (key, change) in changes.changes() {
                let (kept, bytes) = match change {
                    // An empty piece would take the next one's place.
                    Change::Set { kept: 1.., bytes } if bytes.is_empty() => continue,
                    Change::Set { kept, bytes } => (*kept, Some(bytes.as_slice())),
                    Change::Delete => (0, None),
                };
                let kept = i32::try_from(kept).map_err(|error| StoreError::Damaged(error.to_string()))?;
                let is_new =
                    kept > 0 || commit.guards.iter().any(|guard| guard.key == *key && guard.value.is_none());
                writes.extend([(n, &**key, kept, bytes, is_new)]);
            }
        }
        let call = sqlx::query("CALL recreo_commit($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)");
        let call = call.bind(&self.encoded).bind(guards.0).bind(guards.1).bind(guards.2);
        let call = call.bind(writes.0).bind(writes.1).bind(writes.2).bind(writes.3).bind(writes.4);
        Ok(call.bind(leases.0).bind(leases.1).bind(leases.2).bind(leases.3))
    }
}
