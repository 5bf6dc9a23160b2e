//! Files that administrators send.

use recreo_games::files::{self, BadLines, Loaded};

use crate::{Denial, Result};

/// Off the HTTP workers: the largest file takes long enough for a live duel to stutter.
pub async fn read<T: Send + 'static>(
    file: &[u8],
    parse: fn(&str) -> std::result::Result<Loaded<T>, BadLines>,
) -> Result<Loaded<T>> {
    let file = file.to_vec();
    let loaded = tokio::task::spawn_blocking(move || parse(&files::decode(&file))).await;
    Ok(loaded.map_err(|_| Denial::Busy)?.map_err(Denial::BadFile)?)
}
