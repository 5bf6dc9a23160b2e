//! What the machine allows: a bare actix-web handler, and a bare write to the disk.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use actix_web::{App, HttpServer, web};

use crate::{
    ROLE,
    load::{self, Measurement, Target},
    report::median,
};

pub fn serve() -> io::Result<()> {
    actix_web::rt::System::new().block_on(async {
        let app = || App::new().route("/", web::get().to(async || web::Json(Health { status: "ok" })));
        let server = HttpServer::new(app).bind("127.0.0.1:0")?;
        println!("{}", server.addrs()[0]);
        server.run().await
    })
}

#[derive(serde::Serialize)]
struct Health {
    status: &'static str,
}

pub struct Yardstick {
    child: Child,
    target: Target,
}

impl Yardstick {
    pub fn start() -> anyhow::Result<Self> {
        let mut child =
            Command::new(std::env::current_exe()?).env(ROLE, "yardstick").stdout(Stdio::piped()).spawn()?;
        let line =
            child.stdout.take().and_then(|output| BufReader::new(output).lines().next()).transpose()?;
        let target = Target { address: line.unwrap_or_default().parse()?, process: child.id() };
        Ok(Self { child, target })
    }

    pub async fn measure(&self, duration: Duration) -> anyhow::Result<Measurement> {
        load::measure(self.target, load::CONNECTIONS, duration, async |visitor| {
            visitor.ready().await;
            loop {
                visitor.timed(crate::connection::Call::get("/", "").expecting("ok")).await?;
            }
        })
        .await
    }
}

impl Drop for Yardstick {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// The median time to append a command's worth of bytes and `fdatasync` them, in microseconds.
pub fn write_and_sync_micros() -> io::Result<f64> {
    let mut file = tempfile::tempfile()?;
    let times = (0..500).map(|_| {
        let started = Instant::now();
        file.write_all(&[7; 200])?;
        file.sync_data()?;
        Ok(started.elapsed().as_secs_f64() * 1e6)
    });
    Ok(median(times.collect::<io::Result<Vec<_>>>()?))
}
