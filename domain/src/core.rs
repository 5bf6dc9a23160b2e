use std::sync::{Arc, atomic::AtomicU64};

use crate::{
    Result, World,
    error::retrying,
    format,
    maintenance::finish_rebuild,
    meters::Meters,
    mirror::Mirror,
    relay::Credentials,
    signing::SigningKey,
    store::{Cluster, Commit, Epoch, Store},
};

/// What every part of the domain works with.
pub(crate) struct Core {
    pub store: Arc<dyn Store>,
    pub world: Arc<World>,
    pub mirror: Arc<Mirror>,
    pub signing_key: SigningKey,
    /// None where there are no other nodes.
    pub relay: Option<Credentials>,
    pub meters: Meters,
    /// How many commands this process has accepted.
    pub commands: AtomicU64,
}

impl Core {
    pub async fn open(store: Arc<dyn Store>, world: Arc<World>) -> Result<Self> {
        retrying(|| format::stamp(&*store)).await?;
        finish_rebuild(&*store, &world).await?;
        let signing_key = SigningKey::open(&*store, &world).await?;
        let mirror = Arc::new(Mirror::default());
        store.watch(mirror.clone()).await?;
        let (relay, meters) = (store.cluster().map(|_| Credentials::of(&signing_key)), Meters::new());
        Ok(Self { store, world, mirror, signing_key, relay, meters, commands: AtomicU64::default() })
    }

    pub async fn catch_up(&self) -> Result<()> {
        let Some(cluster) = self.store.cluster() else { return Ok(()) };
        Ok(cluster.catch_up().await?)
    }

    pub fn epoch(&self) -> Option<Epoch> {
        self.store.cluster().map(Cluster::epoch)
    }

    pub async fn commit(&self, commit: Commit) -> Result<()> {
        let _waiting = self.meters.commit();
        Ok(self.store.commit(commit).await?)
    }
}
