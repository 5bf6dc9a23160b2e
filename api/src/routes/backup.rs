//! The backup of a running server.

use std::{io, time::Duration};

use actix_web::{
    HttpResponse,
    http::header::{self, ContentDisposition},
    web::Bytes,
};
use futures_util::stream;
use recreo_domain::{accounts::Administrator, maintenance::Backup};
use tokio::sync::mpsc;
use utoipa::openapi::{KnownFormat, ObjectBuilder, SchemaFormat, Type};

use crate::{
    document::Operation,
    http::Api,
    problem::{Failure, Result},
    reply::Reply,
    state::App,
};

const MEDIA_TYPE: &str = "application/octet-stream";
/// A download that takes nothing for this long is given up, which frees its snapshot.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn register(api: &mut Api) {
    api.route("GET /v1/admin/backup", backup)
        .listed("admin", "get_backup", "Download a backup")
        .explained("All the data as it was at one moment, for `recreo restore`. Play goes on meanwhile. The file holds password hashes and the signing key: keep it as you would a password. `recreo backup --url` downloads it and checks that it is whole.");
}

/// The pieces of a backup, and then a `None` to say that there are no more.
struct BackupFile(mpsc::Receiver<Option<Bytes>>);

async fn backup(app: App, by: Administrator) -> Result<BackupFile> {
    let turn = app.backups.clone().acquire_owned().await.map_err(Failure::internal)?;
    let backup = app.recreo.back_up(&by).await?;
    let (pieces, file) = mpsc::channel(2);
    tokio::spawn(async move {
        if let Err(error) = send(backup, pieces).await {
            tracing::warn!(%error, "a backup was not downloaded whole");
        }
        drop(turn);
    });
    Ok(BackupFile(file))
}

async fn send(mut backup: Backup, pieces: mpsc::Sender<Option<Bytes>>) -> anyhow::Result<()> {
    while let Some(piece) = backup.next().await? {
        pieces.send_timeout(Some(piece.into()), PATIENCE).await?;
    }
    Ok(pieces.send_timeout(None, PATIENCE).await?)
}

impl Reply for BackupFile {
    fn describe(operation: &mut Operation) {
        let binary = Some(SchemaFormat::KnownFormat(KnownFormat::Binary));
        operation.gives(MEDIA_TYPE, ObjectBuilder::new().schema_type(Type::String).format(binary).into());
    }

    fn respond(self) -> Result<HttpResponse> {
        // An error breaks the connection, so that no client takes part of a file for all of it.
        let body = stream::try_unfold(self.0, async |mut pieces| {
            let piece = pieces.recv().await.ok_or(io::Error::from(io::ErrorKind::UnexpectedEof))?;
            Ok::<_, io::Error>(piece.map(|piece| (piece, pieces)))
        });
        Ok(HttpResponse::Ok()
            .content_type(MEDIA_TYPE)
            .insert_header((header::CACHE_CONTROL, "no-store"))
            .insert_header(ContentDisposition::attachment("recreo.backup"))
            .streaming(body))
    }
}
