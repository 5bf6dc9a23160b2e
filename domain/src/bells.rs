//! Wakes whoever waits on an account or a match when it changes.

use std::{collections::hash_map::Entry, sync::Arc};

use foldhash::HashMap;
use parking_lot::Mutex;
use recreo_games::Id;
use tokio::sync::watch;

/// A bell carries no news, and rings that nobody has heard yet merge. So a slow listener costs
/// nothing: it reads the latest state when it gets round to it.
#[derive(Clone, Default)]
pub struct Bells(Arc<Mutex<HashMap<Id, watch::Sender<()>>>>);

pub struct Listener {
    bells: Bells,
    id: Id,
    receiver: watch::Receiver<()>,
}

impl Bells {
    pub fn listen(&self, id: Id) -> Listener {
        let receiver = self.0.lock().entry(id).or_default().subscribe();
        Listener { bells: self.clone(), id, receiver }
    }

    pub fn listeners(&self, id: Id) -> usize {
        self.0.lock().get(&id).map_or(0, watch::Sender::receiver_count)
    }

    pub fn ring_all(&self) {
        self.0.lock().values().for_each(|bell| bell.send_replace(()));
    }

    pub fn ring(&self, id: Id) {
        if let Some(bell) = self.0.lock().get(&id) {
            bell.send_replace(());
        }
    }
}

impl Listener {
    pub async fn rung(&mut self) {
        // The bell stays for as long as it has a listener, so the channel cannot close.
        _ = self.receiver.changed().await;
    }

    pub fn forget_rings(&mut self) {
        self.receiver.mark_unchanged();
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let mut bells = self.bells.0.lock();
        // Let go under the lock, so that of two last listeners one sees that it is the last.
        self.receiver = watch::channel(()).1;
        if let Entry::Occupied(bell) = bells.entry(self.id)
            && bell.get().is_closed()
        {
            bell.remove();
        }
    }
}
