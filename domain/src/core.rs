use std::sync::{Arc, atomic::AtomicU64};

use crate::{
    Result, World,
    error::retrying,
    format,
    maintenance::finish_rebuild,
    meters::Meters,
    mirror::Mirror,
    signing::SigningKey,
    store::{Commit, Store},
};

/// What every part of the domain works with.
pub(crate) struct Core {
    pub store: Arc<dyn Store>,
    pub world: Arc<World>,
    pub mirror: Arc<Mirror>,
    pub signing_key: SigningKey,
    pub meters: Meters,
    /// How many commands this process has accepted.
    pub commands: AtomicU64,
}

impl Core {
    pub async fn open(store: Arc<dyn Store>, world: Arc<World>) -> Result<Self> {
        retrying(|| format::stamp(&*store)).await?;
        finish_rebuild(&*store, &world).await?;
        let signing_key = SigningKey::open(&*store, &world).await?;
        let mirror = Arc::new(Mirror::load(&*store).await?);
        store.watch(mirror.clone());
        Ok(Self { store, world, mirror, signing_key, meters: Meters::new(), commands: AtomicU64::default() })
    }

    pub async fn commit(&self, commit: Commit) -> Result<()> {
        let _waiting = self.meters.commit();
        Ok(self.store.commit(commit).await?)
    }
}
