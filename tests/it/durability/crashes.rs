//! The real program under load, killed, cut off from its power, and out of room.

use std::{
    fs,
    io::Write,
    panic::AssertUnwindSafe,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use futures_util::FutureExt;
use nix::sys::signal::Signal::{SIGCONT, SIGKILL, SIGSTOP, SIGTERM};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use recreo_tests::Process;
use tempfile::TempDir;
use tokio::time::{sleep, timeout};

use super::{
    assert_says,
    drive::{Drive, succeed},
    load::Load,
    recreo,
};

/// `ROUNDS` asks for another number than the usual one.
fn rounds(usually: u64) -> u64 {
    std::env::var("ROUNDS").map_or(usually, |asked| asked.parse().unwrap())
}

/// Kills the server again and again: every other time in a round of its archiver, and every third time
/// once more as it recovers.
async fn crash_repeatedly(server: &mut Process, load: &mut Load, rounds: u64, after_the_kill: impl Fn()) {
    for round in 0..rounds {
        let kill = async {
            sleep(Duration::from_micros(StdRng::seed_from_u64(round).random_range(0..400_000))).await;
            if round % 2 == 1 {
                timeout(Duration::from_secs(60), freeze_while_archiving(server))
                    .await
                    .expect("the archiver never ran");
            }
            server.stop(SIGKILL);
            after_the_kill();
        };
        tokio::join!(load.play_until_the_server_goes(), kill);
        if round % 3 == 2 {
            kill_while_starting(
                server,
                Duration::from_micros(StdRng::seed_from_u64(round).random_range(0..100_000)),
            )
            .await;
            after_the_kill();
        }
        server.start().await;
        load.resume().await;
    }
}

async fn kill_while_starting(server: &Process, after: Duration) {
    let mut starting = server.command().stdout(Stdio::null()).spawn().unwrap();
    sleep(after).await;
    starting.kill().unwrap();
    assert_eq!(starting.wait().unwrap().code(), None, "it stopped by itself");
}

async fn freeze_while_archiving(server: &Process) {
    let is_archiving = || {
        let threads = fs::read_dir(format!("/proc/{}/task", server.id())).unwrap().flatten();
        threads
            .flat_map(|thread| fs::read_to_string(thread.path().join("comm")))
            .any(|name| name == "store-archiver\n")
    };
    loop {
        if is_archiving() {
            server.signal(SIGSTOP);
            if is_archiving() {
                return;
            }
            server.signal(SIGCONT);
        }
        sleep(Duration::from_millis(1)).await;
    }
}

async fn nothing_is_lost_or_doubled(mut server: Process, load: &Load) {
    let requests = load.audit().await;
    assert!(server.stop(SIGTERM).success());
    println!("{requests} requests were acknowledged. {}", recreo(&server.data, &["verify"]).await.unwrap());
}

fn program_on(drive: &Drive) -> Process {
    let mut server = crate::program_on_sled();
    server.data = drive.root().join("data");
    server
}

#[tokio::test]
async fn kill_9_under_load_loses_nothing_and_doubles_nothing() {
    let mut server = crate::program_on_sled();
    let mut load = Load::on(&mut server).await;
    crash_repeatedly(&mut server, &mut load, rounds(6), || {}).await;
    nothing_is_lost_or_doubled(server, &load).await;
}

#[tokio::test]
#[ignore = "needs root and loop devices: .ci/durability runs it"]
async fn on_a_drive_power_cuts_lose_nothing_and_double_nothing() {
    let drive = Drive::of(256);
    let mut server = program_on(&drive);
    let mut load = Load::on(&mut server).await;
    crash_repeatedly(&mut server, &mut load, rounds(20), || drive.cut_the_power()).await;
    nothing_is_lost_or_doubled(server, &load).await;
}

/// The control. The program has no way to skip its sync, so the call is taken out from under it.
#[tokio::test]
#[ignore = "needs root and loop devices: .ci/durability runs it"]
async fn on_a_drive_power_cuts_do_lose_data_once_the_sync_is_taken_out() {
    let (drive, folder) = (Drive::of(256), TempDir::new().unwrap());
    let [source, library] = ["no_sync.c", "no_sync.so"].map(|name| folder.path().join(name));
    fs::write(&source, "int fdatasync(int file) { return 0; }").unwrap();
    succeed(Command::new("cc").args(["-shared", "-fPIC", "-o"]).args([&library, &source]));

    let mut server = program_on(&drive);
    let mut load = Load::on(&mut server).await;
    server.environment.push(("LD_PRELOAD", super::text(&library).to_owned()));
    server.kill_and_restart().await;
    // So that it is the missing sync that fails the test: killing alone does no harm.
    crash_repeatedly(&mut server, &mut load, 2, || {}).await;

    let cuts = crash_repeatedly(&mut server, &mut load, 20, || drive.cut_the_power());
    let failure = AssertUnwindSafe(cuts).catch_unwind().await.expect_err("nothing was lost");
    assert_says(failure.downcast_ref::<String>().unwrap(), "lost: ");
}

#[tokio::test]
#[ignore = "needs root and loop devices: .ci/durability runs it"]
async fn on_a_drive_that_fills_up_the_server_says_so_and_starts_cleanly_once_there_is_room() {
    let drive = Drive::of(128);
    let (mut server, ballast) = (program_on(&drive), drive.root().join("ballast"));
    let mut load = Load::on(&mut server).await;
    // The room differs each time, so that now the journal and now the archive is the first to run out.
    for round in 0..rounds(8) {
        fill(&ballast, StdRng::seed_from_u64(round).random_range(0..400_000));
        let said_before = server.log().len();
        load.play_until_the_server_goes().await;
        assert_eq!(server.wait().code(), Some(1));
        assert_says(server.log()[said_before..].lines().last().unwrap(), "free space");

        // An operator, or a service manager, tries again before making room.
        fill(&ballast, 0);
        if let Err(said) = recreo(&server.data, &["rebuild"]).await {
            assert_says(&said, "free space");
        }
        fs::remove_file(&ballast).unwrap();
        server.start().await;
        load.resume().await;
    }
    nothing_is_lost_or_doubled(server, &load).await;
}

/// Takes all the room on the file's drive but this many bytes.
fn fill(path: &Path, room: u64) {
    let mut file = fs::File::options().create(true).append(true).open(path).unwrap();
    while file.write_all(&[0; 4096]).is_ok() {}
    file.set_len(file.metadata().unwrap().len() - room).unwrap();
    file.sync_all().unwrap();
}
