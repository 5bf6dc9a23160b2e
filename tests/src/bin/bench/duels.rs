//! Live duels, each with a real socket that sends five actions a second.

use std::{
    cell::{Cell, RefCell},
    io::Cursor,
    time::{Duration, Instant},
};

use anyhow::{bail, ensure};
use futures_util::{StreamExt, stream::FuturesUnordered};
use hdrhistogram::Histogram;
use memchr::memmem;
use recreo_games::duel::Clock;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::protocol::frame::{
    Frame, FrameHeader,
    coding::{Control, Data, OpCode},
};

use crate::{
    connection::{Call, Connection, UPGRADE, field},
    fill::lasting_duel,
    load::Forever,
    scene::{Player, Scene},
    usage::Usage,
};

const TICK: Duration = Duration::from_millis(50);
const TICKS_PER_ACTION: u32 = 4;
/// Players arrive at this rate, and are measured once the last has been through the countdown.
const ARRIVALS_PER_SECOND: f64 = 1000.0;
const SETTLING: Duration = Duration::from_secs(5);
const MEASURED: Duration = Duration::from_secs(10);

pub struct Held {
    /// How long after its time a frame reached its player, in microseconds.
    pub lateness: Histogram<u64>,
    /// From sending an action to the frame that tells of it, in microseconds.
    pub action_delay: Histogram<u64>,
    pub server_cpu_micros: f64,
    pub generator_cpu_micros: f64,
    pub kibibytes_each: f64,
}

struct Observations {
    is_measuring: Cell<bool>,
    lateness: RefCell<Histogram<u64>>,
    action_delay: RefCell<Histogram<u64>>,
}

pub async fn hold(scene: &Scene, duels: usize) -> anyhow::Result<Held> {
    let process = scene.target()?.process;
    let empty = Usage::once_idle(process).await;
    let histogram = || Histogram::new(3).map(RefCell::new);
    let seen =
        Observations { is_measuring: Cell::new(false), lateness: histogram()?, action_delay: histogram()? };
    let arrival = |number: usize| Duration::from_secs_f64(number as f64 / ARRIVALS_PER_SECOND);
    let arrive = async |number| {
        tokio::time::sleep(arrival(number)).await;
        play(scene, &scene.players[number % scene.players.len()], &seen).await
    };
    let clock = async {
        tokio::time::sleep(arrival(duels) + SETTLING).await;
        let before = [Usage::of(process), Usage::own()];
        seen.is_measuring.set(true);
        tokio::time::sleep(MEASURED).await;
        (before, [Usage::of(process), Usage::own()])
    };
    let mut players: FuturesUnordered<_> = (0..duels).map(arrive).collect();
    let (before, after) = tokio::select! {
        usage = clock => usage,
        Some(Err(error)) = players.next() => return Err(error),
    };
    drop(players);

    let (lateness, action_delay) = (seen.lateness.into_inner(), seen.action_delay.into_inner());
    let each =
        |which: usize| (after[which].cpu - before[which].cpu).as_secs_f64() * 1e6 / lateness.len() as f64;
    Ok(Held {
        server_cpu_micros: each(0),
        generator_cpu_micros: each(1),
        kibibytes_each: (after[0].mebibytes() - empty.mebibytes()) * 1024.0 / duels as f64,
        lateness,
        action_delay,
    })
}

async fn play(scene: &Scene, player: &Player, seen: &Observations) -> Forever {
    let mut connection = Connection::open(scene.target()?.address).await?;
    let setup = serde_json::to_string(&lasting_duel(Clock::Live))?;
    let created = connection.call(Call::post("/v1/duel/matches", &player.token, &setup)).await?;
    let path = format!("/v1/duel/matches/{}/live", field(created, "id")?);
    connection.call(Call::get(&path, &player.token).with_headers(UPGRADE)).await?;
    connection.discard_reply();

    // A walk round a square, and a blow at the air whose frame shows the delay.
    let walk = ["up", "right", "down", "left"].map(|way| format!(r#"{{"type":"move","direction":"{way}"}}"#));
    let actions = walk.into_iter().chain([r#"{"type":"hit"}"#.to_owned()]);
    let actions = actions.map(|action| {
        masked(Frame::message(
            format!(r#"{{"type":"act","actions":[{action}]}}"#),
            OpCode::Data(Data::Text),
            true,
        ))
    });
    let actions = actions.collect::<anyhow::Result<Vec<_>>>()?;
    let blow = memmem::Finder::new(r#""fighter":0,"attack""#);

    // The fight's first tick is due no later than any frame implies, so a lost tick counts as late too.
    let (mut first_due, mut frames, mut struck_at) = (None::<Instant>, 0, None::<Instant>);
    loop {
        let Some((opcode, payload)) = next_message(&connection.buffer)? else {
            connection.fill().await?;
            continue;
        };
        let (now, message) = (Instant::now(), &connection.buffer[payload.clone()]);
        match opcode {
            OpCode::Data(_) if message.starts_with(br#"{"type":"frame""#) => {
                let implied = now - TICK * frames;
                let due = *first_due.insert(first_due.map_or(implied, |due| due.min(implied)));
                frames += 1;
                let answered = struck_at.take_if(|_| blow.find(message).is_some());
                if seen.is_measuring.get() {
                    seen.lateness.borrow_mut().record((implied - due).as_micros() as u64)?;
                    if let Some(sent) = answered {
                        seen.action_delay.borrow_mut().record((now - sent).as_micros() as u64)?;
                    }
                }
                if frames % TICKS_PER_ACTION == 0 {
                    let turn = (frames / TICKS_PER_ACTION) as usize % actions.len();
                    struck_at = if turn == actions.len() - 1 { Some(now) } else { struck_at };
                    connection.stream.write_all(&actions[turn]).await?;
                }
            }
            OpCode::Data(_) => {
                ensure!(frames == 0, "a duel was interrupted: {:.300}", String::from_utf8_lossy(message));
            }
            OpCode::Control(Control::Ping) => {
                connection.stream.write_all(&masked(Frame::pong(message.to_vec()))?).await?;
            }
            OpCode::Control(_) => bail!("the server closed a duel's socket"),
        }
        connection.buffer.drain(..payload.end);
    }
}

/// The kind of the first message and where its payload is, once it is whole.
fn next_message(buffer: &[u8]) -> anyhow::Result<Option<(OpCode, std::ops::Range<usize>)>> {
    let mut cursor = Cursor::new(buffer);
    let Some((header, length)) = FrameHeader::parse(&mut cursor)? else { return Ok(None) };
    let payload = cursor.position() as usize..(cursor.position() + length) as usize;
    Ok((payload.end <= buffer.len()).then_some((header.opcode, payload)))
}

fn masked(mut frame: Frame) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    frame.header_mut().mask = Some(rand::random());
    frame.format(&mut bytes)?;
    Ok(bytes)
}
