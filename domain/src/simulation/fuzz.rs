//! Seeded mutation of all that the project's own parsers read: uploaded files, stored records and
//! backups. Any input may be refused, and none may panic.

use std::{
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use recreo_games::{
    Game, GameKind, Id,
    duel::Duel,
    files::{self, SettingsFile},
    lingo::Lingo,
    race::Race,
};

use super::{in_virtual_time, interruptions::backup_of, past, seeds};
use crate::{
    Paging, Recreo, Result,
    accounts::{Caller, FIRST_ADMINISTRATOR},
    maintenance::{BackupError, BackupReader, rebuild, restore},
    matches::{Conditions, Filter},
    standings::Order,
    store::memory::{Image, MemoryStore},
    tables::{KeyPart, Table},
};

/// Pieces that mean something to a parser of text or of CBOR.
const TOKENS: [&[u8]; 20] = [
    b"\n",
    b"\r",
    b"\"",
    b";",
    b",",
    b"\t",
    b" ",
    b"\0",
    b"6\n",
    b"sep=",
    b"-1",
    b"99999999999999999999",
    b"\xef\xbb\xbf",
    b"\xff\xfe",
    b"\xcc\x83",
    b"\x18\xff",
    b"\x19\xff\xff",
    b"\x1a\xff\xff\xff\xff",
    b"\x1b\xff\xff\xff\xff\xff\xff\xff\xff",
    b"\x9b\x7f\xff\xff\xff\xff\xff\xff\xff",
];

fn mutated(original: &[u8], rng: &mut StdRng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..[1, 1, 1, 2, 6][rng.random_range(..5usize)] {
        let [at, other] = [(); 2].map(|()| rng.random_range(..=bytes.len()));
        let (one, few) = (at..bytes.len().min(at + 1), at..bytes.len().min(at + rng.random_range(..12usize)));
        let (place, new) = match rng.random_range(0..9) {
            0 => (one, vec![rng.random()]),
            // In CBOR these are whole numbers, so the record still decodes and says something else.
            1..=3 => (one, vec![rng.random_range(0..24)]),
            4 | 5 => (one, TOKENS.choose(rng).unwrap().to_vec()),
            6 => (few, Vec::new()),
            7 => (other..other, bytes[few].to_vec()),
            _ => (at..bytes.len(), Vec::new()),
        };
        bytes.splice(place, new);
    }
    bytes
}

fn fuzz(usually: u64, mut attempt: impl FnMut(&mut StdRng)) {
    let mut panics =
        |&seed: &u64| catch_unwind(AssertUnwindSafe(|| attempt(&mut StdRng::seed_from_u64(seed)))).is_err();
    let failed: Vec<_> = seeds(usually).filter(&mut panics).take(200).collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

fn what_loads_exports_and_loads_alike<G: SettingsFile>(rng: &mut StdRng) {
    if let Ok(loaded) = G::read(&files::decode(&mutated(G::EXAMPLE.as_bytes(), rng))) {
        let exported = G::write(&loaded.value);
        assert_eq!(G::read(&files::decode(exported.as_bytes())).unwrap().value, loaded.value);
    }
}

#[test]
fn a_mutated_file_is_refused_or_loads_as_something_valid() {
    let recreo = in_virtual_time(past::open(MemoryStore::holding(past::image()))).unwrap();
    let class_lists =
        ["Clase 3B\r\nUsuario;Contraseña\r\nÍñigo;\"tigre;blanco\"\r\nana;\r\n", "noa\nleo,caballo-verde\n"];
    fuzz(3000, |rng| {
        what_loads_exports_and_loads_alike::<Lingo>(rng);
        what_loads_exports_and_loads_alike::<Race>(rng);
        let file = mutated(class_lists.choose(rng).unwrap().as_bytes(), rng);
        if let Ok(import) = in_virtual_time(recreo.accounts.preview_import(&past::admin(&recreo), &file)) {
            assert!(import.created.iter().map(|entry| entry.username.order()).all_unique());
        }
    });
}

#[test]
fn a_mutated_backup_is_refused_and_one_with_forged_checksums_does_no_harm() {
    const HEADING: usize = 26;
    let file = in_virtual_time(backup_of(past::image()));
    let entries = &file[HEADING + 4..file.len() - 32 - 36];
    let forged = |entries: &[u8]| {
        let (mut file, mut hasher) = (file[..HEADING].to_vec(), blake3::Hasher::new());
        hasher.update(&file);
        for block in [entries, &[]] {
            let block = [&(block.len() as u32).to_be_bytes(), block].concat();
            file.extend([&block[..], hasher.update(&block).finalize().as_bytes()].concat());
        }
        file
    };
    assert!(forged(entries) == file);

    let restored = |file: &[u8]| -> std::result::Result<_, BackupError> {
        let store = Arc::new(MemoryStore::default());
        in_virtual_time(restore(&*store, &past::world(), BackupReader::open(file)?)).map(|()| store)
    };
    fuzz(2000, |rng| {
        let damaged = mutated(&file, rng);
        assert_eq!(restored(&damaged).is_ok(), damaged == file);
        if let Ok(store) = restored(&forged(&mutated(entries, rng))) {
            _ = in_virtual_time(past::open(store));
        }
    });
}

#[test]
fn a_mutated_record_gives_an_error_or_a_wrong_answer_and_never_a_panic() {
    let whole = in_virtual_time(one_match_of_each_kind());
    // Logs have by far the most in them, so they come up more often.
    let weight = |key| if Table::of(key) == Some(Table::Log) { 20 } else { 1 };
    let keys: Vec<_> = whole.keys().flat_map(|key| vec![*key; weight(key)]).collect();
    fuzz(1500, |rng| {
        let (mut image, key) = (whole.clone(), *keys.choose(rng).unwrap());
        image.insert(key, mutated(&whole[&key], rng));
        let logs = whole.keys().filter(|log| Table::of(log) == Some(Table::Log));
        let touched = logs.filter(|log| Table::of(&key) != Some(Table::Log) || **log == key);
        let matches: Vec<_> = touched.map(|log| <(GameKind, Id)>::parse(log).unwrap()).collect();

        let store = MemoryStore::holding(image);
        in_virtual_time(async {
            _ = use_everything(store.clone(), &matches).await;
            _ = rebuild(&*store, &past::world(), &|_, _| {}).await;
        });
    });
}

/// Each of the document's set-ups, played with the document's commands, and then once more to its end.
async fn one_match_of_each_kind() -> Image {
    async fn play<G: Game>(recreo: &Recreo) {
        let (matches, bea) = (recreo.matches::<G>(), past::member(recreo, "bea"));
        let ana = Caller::Member(past::member(recreo, "ana"));
        for (setup, to_the_end) in G::examples().setups.iter().take(2).cartesian_product([false, true]) {
            let created = matches.create(&ana, &setup.value, None).await.unwrap().described.summary;
            let player = if created.is_guests() { &Caller::Guest(created.id) } else { &ana };
            _ = matches.join(&bea, created.id, &Conditions::default()).await;
            let commands = G::examples().commands;
            for command in &commands[..commands.len() - usize::from(!to_the_end)] {
                _ = matches.command(player, created.id, &command.value, &Conditions::default()).await;
            }
            if to_the_end {
                _ = matches.leave(player, created.id, &Conditions::default()).await;
            }
        }
    }

    let store = MemoryStore::holding(past::image());
    let recreo = Recreo::open(store.clone(), Arc::new(crate::World::simulated(1, past::DAWN))).await.unwrap();
    recreo
        .matches::<Lingo>()
        .settings()
        .load_file(&past::admin(&recreo), Lingo::EXAMPLE.as_bytes())
        .await
        .unwrap();
    recreo
        .matches::<Race>()
        .settings()
        .load_file(&past::admin(&recreo), Race::EXAMPLE.as_bytes())
        .await
        .unwrap();
    play::<Lingo>(&recreo).await;
    play::<Race>(&recreo).await;
    play::<Duel>(&recreo).await;
    store.image()
}

async fn use_everything(store: Arc<MemoryStore>, matches: &[(GameKind, Id)]) -> Result<()> {
    let recreo = past::open(store).await?;
    let (admin, ana) = (past::signed_in(&recreo, FIRST_ADMINISTRATOR)?, past::signed_in(&recreo, "ana")?);
    let paging = Paging::first(50);
    _ = recreo.list_matches(&admin, &Filter::default(), &paging).await;
    _ = recreo.standings.ranking(Order::Wins, &paging);
    _ = recreo.standings.sheets::<Duel>(ana.id(), None, 50).await;
    _ = recreo.audit(&admin.clone().administrator()?, &paging).await;
    for &(game, id) in matches {
        let callers = [Caller::Member(admin.clone()), Caller::Member(ana.clone()), Caller::Guest(id)];
        match game {
            GameKind::Lingo => use_match::<Lingo>(&recreo, &callers, id).await,
            GameKind::Race => use_match::<Race>(&recreo, &callers, id).await,
            GameKind::Duel => use_match::<Duel>(&recreo, &callers, id).await,
        }
    }
    Ok(())
}

async fn use_match<G: Game>(recreo: &Recreo, callers: &[Caller], id: Id) {
    let matches = recreo.matches::<G>();
    for caller in callers {
        _ = matches.get(caller, id).await;
        _ = matches.replay(caller, id).await.map(|replay| replay.frames(0, |_| ControlFlow::Continue(())));
        for command in G::examples().commands {
            _ = matches.command(caller, id, &command.value, &Conditions::default()).await;
        }
        _ = matches.leave(caller, id, &Conditions::default()).await;
    }
}
