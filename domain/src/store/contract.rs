//! What every store must do. A back end runs the suite by naming its fixture in `contract!`.

use std::{collections::BTreeMap, sync::Arc};

use futures_util::{
    FutureExt,
    future::{join_all, try_join_all},
};
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;

/// A place that holds one store's data for the length of a test.
trait Fixture: Sized {
    /// None if the test has to be skipped.
    async fn new() -> Option<Self>;

    async fn open(&self) -> Arc<dyn Store>;
}

macro_rules! contract {
    ($backend:ident: $fixture:ty $(, and $more:ident)?) => {
        contract!(@$backend: $fixture, $($more,)?
            a_failed_guard_writes_nothing,
            of_racing_commits_one_wins_and_the_others_are_unharmed,
            the_watcher_hears_each_commit_in_order_before_it_is_acknowledged,
            a_snapshot_sees_none_of_the_commits_that_follow_it,
            a_batch_has_a_few_long_values_or_many_short_ones,
            random_commits_match_a_model_across_reopenings);
    };
    (@$backend:ident: $fixture:ty, $($test:ident),+) => {
        mod $backend {
            use super::*;
            $(#[tokio::test]
            async fn $test() {
                if let Some(fixture) = <$fixture as Fixture>::new().await {
                    super::$test(fixture).await;
                }
            })+
        }
    };
}

struct Sled(tempfile::TempDir);

impl Default for Sled {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Fixture for Sled {
    async fn new() -> Option<Self> {
        Some(Self::default())
    }

    async fn open(&self) -> Arc<dyn Store> {
        // Small enough for values to be spread over the journal, both layers and the archive.
        Arc::new(SledStore::open_archiving_every(self.0.path(), 50_000).unwrap())
    }
}

impl Fixture for ScratchSchema {
    async fn new() -> Option<Self> {
        Self::for_test()
    }

    async fn open(&self) -> Arc<dyn Store> {
        Arc::new(PostgresStore::open(&self.url).await.unwrap())
    }
}

impl Fixture for Arc<memory::MemoryStore> {
    async fn new() -> Option<Self> {
        Some(Self::default())
    }

    async fn open(&self) -> Arc<dyn Store> {
        self.clone()
    }
}

contract!(in_memory: Arc<memory::MemoryStore>);
contract!(on_sled: Sled, and a_full_queue_refuses_commits_at_once_and_makes_none_of_those);
contract!(on_postgres: ScratchSchema, and a_full_queue_refuses_commits_at_once_and_makes_none_of_those);

/// What was there when it was last loaded, as if written, and every write since.
#[derive(Default)]
pub struct Heard(pub Mutex<Vec<Write>>);

#[async_trait]
impl Watcher for Heard {
    async fn load(&self, state: &dyn Source) -> Result<()> {
        let mut commit = Commit::default();
        for (key, value) in state.batch(KeyRange::under(key(""))).await? {
            commit.put(key, value);
        }
        *self.0.lock() = commit.writes;
        Ok(())
    }

    fn committed(&self, writes: &[Write]) {
        self.0.lock().extend_from_slice(writes);
    }
}

pub fn key(bytes: impl AsRef<[u8]>) -> Key {
    Key::default().and(bytes)
}

pub fn replace(name: &str, expected: Option<&str>, value: &str) -> Commit {
    let mut commit = Commit::default();
    commit.expect(key(name), expected.map(Vec::from));
    commit.put(key(name), value.into());
    commit
}

async fn a_failed_guard_writes_nothing(fixture: impl Fixture) {
    let store = fixture.open().await;
    store.commit(replace("a", None, "1")).await.unwrap();
    for stale in [None, Some("0")] {
        let mut commit = replace("b", None, "1");
        commit.extend(replace("a", stale, "2"));
        assert_eq!(store.commit(commit).await, Err(StoreError::Conflict(key("a"))));
    }
    assert_eq!(store.scan(KeyRange::under(key("")), 9).await.unwrap(), [(key("a"), b"1".to_vec())]);
}

async fn of_racing_commits_one_wins_and_the_others_are_unharmed(fixture: impl Fixture) {
    let store = fixture.open().await;
    let names = (0..50).flat_map(|n| ["contested".to_owned(), n.to_string()]);
    let outcomes = join_all(names.map(|name| store.commit(replace(&name, None, "mine")))).await;
    assert_eq!(outcomes.iter().step_by(2).filter(|outcome| outcome.is_ok()).count(), 1);
    assert!(outcomes.iter().skip(1).step_by(2).all(Result::is_ok));
}

async fn the_watcher_hears_each_commit_in_order_before_it_is_acknowledged(fixture: impl Fixture) {
    let (store, heard) = (fixture.open().await, Arc::new(Heard::default()));
    let earlier = replace("b", None, "0");
    store.commit(earlier.clone()).await.unwrap();
    store.watch(heard.clone()).await.unwrap();
    let [first, refused, second] =
        [replace("a", None, "1"), replace("a", None, "x"), replace("a", Some("1"), "2")];
    let expected = [earlier.writes, first.writes.clone(), second.writes.clone()].concat();
    for commit in [first, refused, second] {
        _ = store.commit(commit).await;
    }
    assert_eq!(*heard.0.lock(), expected);
}

async fn a_snapshot_sees_none_of_the_commits_that_follow_it(fixture: impl Fixture) {
    let (store, mut rng) = (fixture.open().await, StdRng::seed_from_u64(2));
    let everything = KeyRange::under(key(""));
    let mut scribble = async |commits| {
        for _ in 0..commits {
            let (mut commit, key) = (Commit::default(), key([rng.random_range(0..60)]));
            let (length, bytes) =
                (store.get(key).await.unwrap().unwrap_or_default().len(), vec![rng.random(); 12_500]);
            match rng.random_range(0..4) {
                0 => commit.delete(key),
                1 => commit.put(key, bytes),
                _ => commit.append(key, length, bytes),
            }
            store.commit(commit).await.unwrap();
        }
    };

    let mut snapshots = Vec::new();
    for _ in 0..3 {
        scribble(70).await;
        snapshots.push((store.snapshot().await.unwrap(), store.scan(everything, 60).await.unwrap()));
    }
    for (snapshot, expected) in snapshots {
        let (mut range, mut found) = (everything, Vec::new());
        while let batch = snapshot.batch(range).await.unwrap()
            && let Some(&(last, _)) = batch.last()
        {
            range.after = Some(last);
            found.extend(batch);
            scribble(10).await;
        }
        assert!(found == expected);
    }
}

async fn a_batch_has_a_few_long_values_or_many_short_ones(fixture: impl Fixture) {
    let (store, mut commit) = (fixture.open().await, Commit::default());
    for number in 0..300_u16 {
        commit.put(key(number.to_be_bytes()), vec![7; if number < 3 { 200_000 } else { 1 }]);
    }
    store.commit(commit).await.unwrap();
    for source in [&*store as &dyn Source, &*store.snapshot().await.unwrap()] {
        let (mut batches, mut sizes) = (crate::tables::Batches::new(source, key("")), Vec::new());
        while let Some(batch) = batches.next().await.unwrap() {
            sizes.push(batch.len());
        }
        assert_eq!(sizes, [2, 256, 42]);
    }
}

async fn random_commits_match_a_model_across_reopenings(fixture: impl Fixture) {
    let mut rng = StdRng::seed_from_u64(1);
    let random_key = |rng: &mut StdRng| -> Key {
        (0..rng.random_range(0..3)).fold(key(""), |key, _| key.and([[0, 7, 255][rng.random_range(0..3)]]))
    };
    let mut model = BTreeMap::<Vec<u8>, Vec<u8>>::new();
    for _ in 0..5 {
        let store = fixture.open().await;
        for _ in 0..120 {
            let mut commit = Commit::default();
            for _ in 0..rng.random_range(1..4) {
                let key = random_key(&mut rng).and([rng.random_range(0..2)]);
                let length = [0, 1, 90, 3999, 4000, 8000, 9001][rng.random_range(0..7)];
                let bytes = vec![rng.random(); length];
                match rng.random_range(0..5) {
                    0 => {
                        model.remove(&*key);
                        commit.delete(key);
                    }
                    1 => {
                        model.insert(key.to_vec(), bytes.clone());
                        commit.put(key, bytes);
                    }
                    _ => {
                        let value = model.entry(key.to_vec()).or_default();
                        commit.append(key, value.len(), bytes.clone());
                        value.extend(bytes);
                    }
                }
            }
            store.commit(commit).await.unwrap();

            let (prefix, probe, limit) =
                (random_key(&mut rng), random_key(&mut rng), rng.random_range(1..30));
            assert!(store.get(probe).await.unwrap().as_ref() == model.get(&*probe), "get {probe:?}");
            let after = rng.random_bool(0.5).then_some(probe);
            let in_range = |key: &[u8]| key.starts_with(&prefix) && after.is_none_or(|after| *key > *after);
            let expected = model.iter().filter(|(key, _)| in_range(key)).take(limit);
            let found = store.scan(KeyRange { prefix, after }, limit).await.unwrap();
            let found = found.iter().map(|(key, value)| (&**key, value));
            assert!(
                found.eq(expected.map(|(key, value)| (&**key, value))),
                "scan {prefix:?} after {after:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_sled_folder_is_private_and_admits_one_process() {
    let fixture = Sled::default();
    let _first = fixture.open().await;
    assert_eq!(
        SledStore::open(fixture.0.path()).err(),
        Some(StoreError::Locked(fixture.0.path().to_owned()))
    );
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fixture.0.path().metadata().unwrap()) & 0o777, 0o700);
}

#[tokio::test]
async fn a_sled_folder_opens_after_a_start_that_was_cut_short() {
    let fixture = Sled::default();
    fixture.open().await.commit(replace("a", None, "1")).await.unwrap();
    std::fs::write(fixture.0.path().join("journal/snap.00000000FFFFFFFF.generating"), "").unwrap();
    assert_eq!(fixture.open().await.get(key("a")).await.unwrap().unwrap(), b"1");
}

/// Holds the writer up for as long as a test holds the lock.
#[derive(Default)]
struct Slow(Mutex<()>);

#[async_trait]
impl Watcher for Slow {
    async fn load(&self, _: &dyn Source) -> Result<()> {
        Ok(())
    }

    fn committed(&self, _: &[Write]) {
        drop(self.0.lock());
    }
}

async fn a_full_queue_refuses_commits_at_once_and_makes_none_of_those(fixture: impl Fixture) {
    let (store, slow) = (fixture.open().await, Arc::new(Slow::default()));
    store.watch(slow.clone()).await.unwrap();
    let mut queued = Vec::new();
    let refused = {
        let _held = slow.0.lock();
        (0..100_000).map(|number| number.to_string()).find(|name| {
            let mut commit = store.commit(replace(name, None, ""));
            let outcome = (&mut commit).now_or_never();
            queued.extend(outcome.is_none().then_some(commit));
            outcome == Some(Err(StoreError::Overloaded))
        })
    };
    assert!(queued.len() >= 8192);
    try_join_all(queued).await.unwrap();
    store.commit(replace(&refused.expect("the queue has no end"), None, "")).await.unwrap();
}
