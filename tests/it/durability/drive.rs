//! An ext4 file system in a file, on a loop device. The file has only what reached the "disk".

use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

use tempfile::TempDir;

pub struct Drive(TempDir);

impl Drive {
    pub fn of(megabytes: u64) -> Self {
        let drive = Self(TempDir::new().unwrap());
        File::create(drive.image()).unwrap().set_len(megabytes << 20).unwrap();
        // Initialised at once, so that the kernel writes nothing of its own accord later.
        succeed(
            Command::new("mkfs.ext4")
                .args(["-q", "-m0", "-Elazy_itable_init=0,lazy_journal_init=0"])
                .arg(drive.image()),
        );
        fs::create_dir(drive.root()).unwrap();
        drive.mount();
        drive
    }

    pub fn root(&self) -> PathBuf {
        self.0.path().join("root")
    }

    /// Loses all that is only in the kernel's memory, by going on from a copy of the mounted image.
    pub fn cut_the_power(&self) {
        let copy = self.0.path().join("copy");
        succeed(Command::new("cp").arg("--sparse=always").args([&self.image(), &copy]));
        succeed(Command::new("umount").arg(self.root()));
        fs::rename(copy, self.image()).unwrap();
        self.mount();
    }

    fn image(&self) -> PathBuf {
        self.0.path().join("image")
    }

    fn mount(&self) {
        // ext4 would otherwise commit every five seconds, and so make up for a missing sync.
        succeed(Command::new("mount").args(["-o", "loop,commit=600"]).args([self.image(), self.root()]));
    }
}

impl Drop for Drive {
    fn drop(&mut self) {
        _ = Command::new("umount").arg("--lazy").arg(self.root()).status();
    }
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?} failed");
}
