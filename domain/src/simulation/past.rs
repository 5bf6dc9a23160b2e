//! Where every run starts: a store with a few accounts, all signed in. Hashing is slow, so it is made once.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
    thread,
};

use recreo_games::Time;

use crate::{
    Recreo, World,
    accounts::{Administrator, FIRST_ADMINISTRATOR, Grant, Member, Role},
    store::{
        Store,
        memory::{Image, MemoryStore},
    },
};

pub const NAMES: [&str; 3] = ["ana", "bea", "carla"];
/// 2030-01-01, at midnight.
pub const DAWN: Time = Time::from_unix_millis(1_893_456_000_000);

static PAST: LazyLock<(Image, BTreeMap<&str, Grant>)> = LazyLock::new(|| {
    // On a thread of its own, as the first to ask may be inside a runtime.
    thread::spawn(|| super::in_virtual_time(sign_everyone_in())).join().unwrap()
});

async fn sign_everyone_in() -> (Image, BTreeMap<&'static str, Grant>) {
    const PASSWORD: &str = "caballo-verde-7";
    let store = Arc::new(MemoryStore::default());
    let (accounts, password) = (open(store.clone()).await.unwrap().accounts, PASSWORD.parse().unwrap());
    accounts.reset_first_administrator(&password).await.unwrap();
    let grant = accounts.sign_in(FIRST_ADMINISTRATOR, PASSWORD).await.unwrap();
    let admin = accounts.member(grant.account, grant.sign_in).unwrap().administrator().unwrap();
    let mut grants = BTreeMap::from([(FIRST_ADMINISTRATOR, grant)]);
    for name in NAMES {
        accounts.add(&admin, &name.parse().unwrap(), &password, Role::Player).await.unwrap();
        grants.insert(name, accounts.sign_in(name, PASSWORD).await.unwrap());
    }
    (store.image(), grants)
}

pub fn image() -> Image {
    PAST.0.clone()
}

pub fn world() -> World {
    World::simulated(0, DAWN)
}

pub async fn open(store: Arc<dyn Store>) -> crate::Result<Recreo> {
    Recreo::open(store, Arc::new(world())).await
}

pub fn signed_in(recreo: &Recreo, name: &str) -> crate::Result<Member> {
    let grant = &PAST.1[name];
    recreo.accounts.member(grant.account, grant.sign_in)
}

pub fn member(recreo: &Recreo, name: &str) -> Member {
    signed_in(recreo, name).unwrap()
}

pub fn admin(recreo: &Recreo) -> Administrator {
    member(recreo, FIRST_ADMINISTRATOR).administrator().unwrap()
}
