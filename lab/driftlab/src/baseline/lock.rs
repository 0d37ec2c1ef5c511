//! Lets one process at a time replace the snapshots of a folder. It leaves no file behind.

use std::fs::File;
use std::path::Path;

/// Waits for the lock, which is held until the result is dropped. Some file systems have no locks, and there the
/// writer only checks that the snapshot is unchanged.
pub(super) fn folder_of(snapshot: &Path) -> Option<File> {
    let real = snapshot.canonicalize().or_else(|_| std::path::absolute(snapshot)).ok()?;
    lock(real.parent()?)
}

#[cfg(not(windows))]
fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}

/// Windows cannot lock a folder, but it can give one process a file, and remove that when it is closed.
#[cfg(windows)]
fn lock(folder: &Path) -> Option<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    (0..1000).find_map(|_| {
        let file = options.open(folder.join(".driftlab-lock")).ok();
        if file.is_none() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        file
    })
}
