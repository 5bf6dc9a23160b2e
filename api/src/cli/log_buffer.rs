//! Gathers log lines and writes them in batches. Waking a thread for each line, as the usual
//! non-blocking writer does, costs a busy server a tenth of its time.

use std::{
    io::{self, Write},
    mem,
    sync::Arc,
    thread,
    time::Duration,
};

use parking_lot::{Condvar, Mutex};

const GATHER_FOR: Duration = Duration::from_millis(20);
/// If the log's reader falls this far behind, lines are dropped rather than requests held up.
const MOST_WAITING_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct LogBuffer {
    waiting: Mutex<Vec<u8>>,
    has_lines: Condvar,
}

/// Writes out what is waiting when it is dropped.
pub struct Flusher(Arc<LogBuffer>);

impl LogBuffer {
    /// Starts the thread that writes to standard error.
    pub fn start() -> (Arc<Self>, Flusher) {
        let buffer = Arc::<Self>::default();
        let own = buffer.clone();
        thread::spawn(move || {
            loop {
                own.has_lines.wait_while(&mut own.waiting.lock(), |lines| lines.is_empty());
                thread::sleep(GATHER_FOR);
                own.write_out();
            }
        });
        (buffer.clone(), Flusher(buffer))
    }

    fn write_out(&self) {
        let mut output = io::stderr().lock();
        let lines = mem::take(&mut *self.waiting.lock());
        // There is nowhere left to report this to.
        _ = output.write_all(&lines);
    }
}

impl Write for &LogBuffer {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut waiting = self.waiting.lock();
        if waiting.len() < MOST_WAITING_BYTES {
            waiting.extend_from_slice(line);
            self.has_lines.notify_one();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Flusher {
    fn drop(&mut self) {
        self.0.write_out();
    }
}
