//! The one task that follows the feed. All the reads that are waiting go into the same statement, so
//! a read costs no round trip of its own, and is never ahead of the watcher.

use std::{sync::Arc, time::Duration};

use sqlx::Row;
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};

use super::{Shared, database::Session};
use crate::store::{Key, Result, Watcher, Write};

/// An idle node hears of another's commit within this time. `NOTIFY` would be sooner, but it needs a
/// connection and a lock of its own, and polling behind it all the same.
const POLL_EVERY: Duration = Duration::from_millis(25);
const RETRY_AFTER: Duration = Duration::from_millis(100);
/// A statement costs as much CPU as several requests do. So after one for this many, the next is given
/// time to gather more: the timer makes that up to a millisecond. A few clients never wait.
const CROWD: usize = 4;
const GATHER_FOR: Duration = Duration::from_micros(1);
const MOST_REQUESTS: usize = 1024;
const MOST_GROUPS: i64 = 256;

pub const READ: &str = "
    SELECT (SELECT max(number) FROM recreo_feed),
           ARRAY(SELECT writes FROM recreo_feed WHERE number > $1 AND number <= $2 ORDER BY number),
           ARRAY(SELECT value FROM unnest($3::bytea[]) WITH ORDINALITY AS keys (wanted, n), recreo_value(wanted) ORDER BY n)";
/// While the other nodes are quiet, this cheaper one shows that there is nothing to read.
const HEAD: &str = "SELECT number FROM recreo_feed ORDER BY number DESC LIMIT 1";

type Value = Option<Vec<u8>>;

pub struct Request {
    pub wish: Wish,
    pub reply: oneshot::Sender<Result<Value>>,
}

pub enum Wish {
    CatchUp,
    Get(Key),
    Watch(Arc<dyn Watcher>),
}

pub async fn run(shared: Arc<Shared>, mut queue: mpsc::Receiver<Request>) {
    let (mut session, mut requests, mut was_away) = (shared.database.session(), Vec::new(), false);
    let mut has_had_news = false;
    while timeout(POLL_EVERY, queue.recv_many(&mut requests, MOST_REQUESTS)).await != Ok(0) {
        let (mut keys, is_crowded) = (Vec::new(), requests.len() >= CROWD);
        for request in &requests {
            match &request.wish {
                Wish::CatchUp => {}
                Wish::Get(key) => keys.push(*key),
                Wish::Watch(watcher) => shared.feed.replace_watcher(watcher.clone()),
            }
        }
        let mut values = read(&shared, &mut session, &keys, &mut has_had_news).await.map(Vec::into_iter);
        for Request { wish, reply } in requests.drain(..) {
            let value = values.as_mut().map_err(|error| error.clone());
            _ = reply.send(value.map(|values| if let Wish::Get(_) = wish { values.next()? } else { None }));
        }

        match (&values, was_away) {
            (Err(error), false) => tracing::error!(%error, "the database is away"),
            (Ok(_), true) => tracing::info!("the database is back"),
            _ => {}
        }
        was_away = values.is_err();
        if was_away {
            shared.membership.doubt().await;
            sleep(RETRY_AFTER).await;
        } else if is_crowded {
            sleep(GATHER_FOR).await;
        }
    }
}

/// The values of the keys, once the watcher has heard of all that led to them.
async fn read(
    shared: &Shared,
    session: &mut Session,
    keys: &[Key],
    has_had_news: &mut bool,
) -> Result<Vec<Value>> {
    loop {
        let heard = match shared.feed.heard() {
            Some(heard) => heard,
            None => shared.feed.find_place(&shared.database).await?,
        };
        // So a node that wakes from a freeze learns that its epoch is over before it answers anyone.
        shared.membership.renew_if_due(session).await?;

        if keys.is_empty() && !*has_had_news {
            let head: i64 = session.fetch(sqlx::query(HEAD)).await?.try_get(0)?;
            // An earlier head is that of a database that has lost groups.
            if head >= heard && shared.feed.has_reached(head) {
                return Ok(Vec::new());
            }
        }
        let wanted = Vec::from_iter(keys.iter().map(|key| &**key));
        let row = session.fetch(sqlx::query(READ).bind(heard).bind(heard + MOST_GROUPS).bind(wanted)).await?;
        let (head, groups): (i64, Vec<Vec<u8>>) = (row.try_get(0)?, row.try_get(1)?);
        if groups.len() as i64 != (head - heard).min(MOST_GROUPS) {
            tracing::warn!("this node has lost its place in the feed, and loads everything anew");
            shared.feed.lose_place();
            continue;
        }
        *has_had_news = shared.feed.heard() < Some(head);
        for (number, group) in (heard + 1..).zip(&groups) {
            shared.feed.offer(number, commits_of(group)?.iter());
        }
        if head <= heard + MOST_GROUPS {
            let values: Vec<Value> = row.try_get(2)?;
            shared.feed.remember(head, keys, &values);
            return Ok(values);
        }
    }
}

fn commits_of(group: &[u8]) -> Result<Vec<Vec<Write>>> {
    let (mut decoder, mut commits) = (minicbor::Decoder::new(group), Vec::new());
    while decoder.position() < group.len() {
        commits.push(decoder.decode()?);
    }
    Ok(commits)
}
