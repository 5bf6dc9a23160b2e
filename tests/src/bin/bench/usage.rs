//! What a process has used of the machine.

use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
}

impl Usage {
    pub fn of(process: u32) -> Self {
        let (mut system, id) =
            (System::new().expect("the system reports on its processes"), Pid::from_u32(process));
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
        system.process(id).map_or_else(Self::default, |process| Self {
            cpu: Duration::from_millis(process.accumulated_cpu_time()),
            resident_bytes: process.memory(),
        })
    }

    pub fn own() -> Self {
        Self::of(std::process::id())
    }

    /// Waits until the process has finished its background work, which belongs to the load before.
    pub async fn once_idle(process: u32) -> Self {
        let mut before = Self::of(process);
        loop {
            tokio::time::sleep(Duration::from_millis(100)).await;
            let now = Self::of(process);
            if now.cpu == std::mem::replace(&mut before, now).cpu {
                return now;
            }
        }
    }

    pub fn mebibytes(self) -> f64 {
        self.resident_bytes as f64 / f64::from(1 << 20)
    }
}

pub fn allow_many_sockets() -> nix::Result<()> {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
    let (_, most) = getrlimit(RLIMIT_NOFILE)?;
    setrlimit(RLIMIT_NOFILE, most, most)
}
