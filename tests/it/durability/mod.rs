//! Nothing acknowledged is lost, and nothing applies twice.

mod backup;
#[cfg(target_os = "linux")]
mod crashes;
mod drive;
mod erasure;
mod frozen;
mod history;
mod load;

use std::{
    path::Path,
    process::{Command, Stdio},
};

/// What a maintenance command said: on standard output if it succeeded, or else on standard error.
async fn run(mut command: Command) -> Result<String, String> {
    let output =
        tokio::task::spawn_blocking(move || command.stdin(Stdio::null()).output()).await.unwrap().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// Runs the real program on a data folder.
async fn recreo(data: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut command = crate::program_on_sled().command();
    command.args(arguments).env("RECREO_DATA", data);
    run(command).await
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[track_caller]
fn assert_says(said: &str, expected: &str) {
    assert!(said.contains(expected), "expected {expected:?} in {said:?}");
}
