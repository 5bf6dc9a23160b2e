use anyhow::{Result, bail};
use clap::Subcommand;
use itertools::Itertools;
use ratatui::{
    buffer::{Buffer, Cell},
    layout::Rect,
};
use recreo_openapi::{
    Client, MatchFilter, MatchSummary,
    games::{GameKind, Id, Status},
};
use recreo_tui_kit::{
    boards::{Board, Scene},
    format, with_game,
};
use strum::VariantArray;

use super::Output;

/// Room for the small board of any match, however many words it has.
const PAPER: Rect = Rect::new(0, 0, 80, 200);

#[derive(Subcommand)]
pub enum Command {
    /// List matches, newest first: id, game, status, when each was created, and its players
    List {
        /// `lingo`, `race` or `duel`
        #[arg(long, env = "RECREO_GAME")]
        game: Option<GameKind>,
        /// `waiting`, `playing`, `finished` or `cancelled`
        #[arg(long, env = "RECREO_STATUS")]
        status: Option<Status>,
        /// Only the matches of this user
        #[arg(long, env = "RECREO_PLAYER")]
        player: Option<String>,
        /// At most this many [default: all]
        #[arg(long, env = "RECREO_LIMIT")]
        limit: Option<usize>,
    },
    /// Show a match as it stands
    Show { id: Id },
}

impl Command {
    pub async fn run(self, client: &Client, output: Output) -> Result<()> {
        match self {
            Self::List { game, status, player, limit } => {
                let filter = MatchFilter { game, status, player };
                output.list(limit, async |page| client.matches(&filter, page).await, cells).await
            }
            Self::Show { id } => {
                for game in GameKind::VARIANTS {
                    if with_game!(game, G => show::<G>(client, id, output).await)? {
                        return Ok(());
                    }
                }
                bail!("There is no match {id}.")
            }
        }
    }
}

fn cells(summary: &MatchSummary) -> [String; 5] {
    let MatchSummary { id, game, status, created_at, .. } = summary;
    [id.to_string(), game.to_string(), status.to_string(), created_at.to_string(), format::players(summary)]
}

/// Whether this game has such a match.
async fn show<G: Board>(client: &Client, id: Id, output: Output) -> Result<bool> {
    let whole = match client.view::<G>(id).await {
        Err(error) if error.code() == Some("match_not_found") => return Ok(false),
        outcome => outcome?,
    };
    let mut paper = Buffer::empty(PAPER);
    G::draw(&Scene { summary: &whole, view: &whole.state, events: &[] }, &mut 0, PAPER, &mut paper);
    let rows = paper.content.chunks(PAPER.width.into()).map(|row| row.iter().map(Cell::symbol).join(""));
    let mut board = rows.map(|row| row.trim_end().to_owned()).filter(|row| !row.is_empty());
    output.print(&whole, format!("{}\n{}", cells(&whole).join("  "), board.join("\n")))?;
    Ok(true)
}
