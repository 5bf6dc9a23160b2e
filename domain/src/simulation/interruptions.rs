//! Jobs of many commits, cut short after each one in turn.

use std::sync::Arc;

use recreo_games::Status;

use super::{faulty::Faulty, in_virtual_time, past, run::simulate};
use crate::{
    Error, Paging,
    accounts::{FIRST_ADMINISTRATOR, Removal},
    maintenance::{Backup, BackupReader, rebuild, restore},
    matches::Filter,
    store::{
        Store, StoreError,
        memory::{Image, MemoryStore},
    },
    tables::Table,
};

/// Each state in which the job can leave the store, with the finished one last.
fn cut_short(start: &Image, job: impl AsyncFn(Arc<dyn Store>) -> bool) -> Vec<Arc<MemoryStore>> {
    let mut states = Vec::new();
    for commits in 1.. {
        let disk = MemoryStore::holding(start.clone());
        let is_done = in_virtual_time(job(Arc::new(Faulty::failing_after(commits, disk.clone()))));
        states.push(disk);
        if is_done {
            break;
        }
    }
    assert!(states.len() > 1, "the job was never cut short");
    states
}

pub async fn backup_of(image: Image) -> Vec<u8> {
    let (mut backup, mut file) =
        (Backup::of(&*MemoryStore::holding(image), past::DAWN).await.unwrap(), Vec::new());
    while let Some(piece) = backup.next().await.unwrap() {
        file.extend(piece);
    }
    file
}

#[test]
fn an_unfinished_restore_is_never_taken_for_data_and_another_replaces_it_whole() {
    let mut large = past::image();
    large.extend((0..4).map(|n| (Table::Settings.with([n]), vec![n; 200_000])));
    let [large_file, small_file] =
        [large.clone(), past::image()].map(|image| in_virtual_time(backup_of(image)));
    let restores = async |store: Arc<dyn Store>, file: &[u8]| {
        restore(&*store, &past::world(), BackupReader::open(file).unwrap()).await.is_ok()
    };

    let mut states = cut_short(&Image::new(), async |store| restores(store, &large_file).await);
    assert!(states.pop().unwrap().image() == large);
    for store in states {
        let opened = in_virtual_time(past::open(store.clone()));
        assert!(matches!(opened, Err(Error::Store(StoreError::UnfinishedRestore))));
        assert!(in_virtual_time(Backup::of(&*store, past::DAWN)).is_err());
        assert!(in_virtual_time(restores(store.clone(), &small_file)));
        assert!(store.image() == past::image());
    }
}

#[test]
fn the_next_start_finishes_a_rebuild_and_rebuilt_equals_live() {
    let live = simulate(0, None).unwrap();
    for store in cut_short(&live, async |store| rebuild(&*store, &past::world(), &|_, _| {}).await.is_ok()) {
        in_virtual_time(past::open(store.clone())).unwrap();
        assert!(store.image() == live);
    }
}

#[test]
fn the_next_start_ends_the_matches_of_a_player_whose_removal_was_cut_short() {
    let in_play = async |store| {
        let recreo = past::open(store).await.unwrap();
        let (admin, filter) = (
            past::member(&recreo, FIRST_ADMINISTRATOR),
            Filter { status: Some(Status::Playing), ..Filter::default() },
        );
        let listed = recreo.list_matches(&admin, &filter, &Paging::first(100)).await.unwrap().items;
        listed.into_iter().flat_map(|described| described.names).flatten().collect::<Vec<_>>()
    };
    let live = simulate(0, None).unwrap();
    let name = in_virtual_time(in_play(MemoryStore::holding(live.clone()))).remove(0);
    let remove = async |store| {
        let recreo = past::open(store).await.unwrap();
        recreo.remove_account(&past::admin(&recreo), &name, Removal::KeepName).await.is_ok()
    };
    for store in cut_short(&live, remove) {
        assert!(!in_virtual_time(in_play(store)).contains(&name));
    }
}
