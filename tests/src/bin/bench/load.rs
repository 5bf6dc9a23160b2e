//! A closed loop: each connection sends its next request when it has the reply to the last.

use std::{
    cell::RefCell,
    convert::Infallible,
    net::SocketAddr,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, stream::FuturesUnordered};
use hdrhistogram::Histogram;
use rand::{SeedableRng, rngs::SmallRng};
use tokio::sync::Barrier;

use crate::{
    connection::{Call, Connection},
    usage::Usage,
};

pub const CONNECTIONS: usize = 64;

/// A visitor goes on until it is dropped, or a reply is wrong.
pub type Forever = anyhow::Result<Infallible>;

#[derive(Clone, Copy)]
pub struct Target {
    pub address: SocketAddr,
    pub process: u32,
}

pub struct Visitor<'a> {
    /// Which of the visitors this is.
    pub number: usize,
    pub rng: SmallRng,
    /// For the requests that only set the scene. They take time, and are not counted.
    pub connection: Connection,
    start: &'a Barrier,
    nanos: &'a RefCell<Histogram<u64>>,
}

impl Visitor<'_> {
    /// The clock starts when every visitor has called this.
    pub async fn ready(&self) {
        self.start.wait().await;
    }

    pub async fn timed(&mut self, call: Call<'_>) -> anyhow::Result<&[u8]> {
        let started = Instant::now();
        let reply = self.connection.call(call).await?;
        self.nanos.borrow_mut().record(started.elapsed().as_nanos() as u64)?;
        Ok(reply)
    }
}

#[derive(Clone, Copy)]
pub struct Measurement {
    pub per_second: f64,
    pub p50_micros: f64,
    pub p99_micros: f64,
    /// For each request, the background work that they cause included.
    pub server_cpu_micros: f64,
    pub generator_cpu_micros: f64,
    pub server_mebibytes: f64,
}

pub async fn measure(
    target: Target,
    connections: usize,
    duration: Duration,
    script: impl AsyncFn(&mut Visitor<'_>) -> Forever,
) -> anyhow::Result<Measurement> {
    let (start, nanos) = (Barrier::new(connections + 1), RefCell::new(Histogram::new(3)?));
    let visit = async |number| {
        let (connection, rng) =
            (Connection::open(target.address).await?, SmallRng::from_rng(&mut rand::rng()));
        script(&mut Visitor { number, rng, connection, start: &start, nanos: &nanos }).await
    };
    let clock = async {
        start.wait().await;
        let before = (Usage::of(target.process), Usage::own(), Instant::now());
        tokio::time::sleep(duration).await;
        before
    };
    let mut visitors: FuturesUnordered<_> = (0..connections).map(visit).collect();
    let (server, generator, started) = tokio::select! {
        before = clock => before,
        Some(Err(error)) = visitors.next() => return Err(error),
    };
    let (seconds, generator_cpu) = (started.elapsed().as_secs_f64(), Usage::own().cpu - generator.cpu);
    let server_mebibytes = Usage::of(target.process).mebibytes();
    drop(visitors);
    let server_cpu = Usage::once_idle(target.process).await.cpu - server.cpu;

    let nanos = nanos.into_inner();
    let each = |cpu: Duration| cpu.as_secs_f64() * 1e6 / nanos.len() as f64;
    Ok(Measurement {
        per_second: nanos.len() as f64 / seconds,
        p50_micros: nanos.value_at_quantile(0.5) as f64 / 1e3,
        p99_micros: nanos.value_at_quantile(0.99) as f64 / 1e3,
        server_cpu_micros: each(server_cpu),
        generator_cpu_micros: each(generator_cpu),
        server_mebibytes,
    })
}
