//! Files that another program holds open. On Windows, editors, spreadsheets and virus scanners do so in a way that
//! keeps others from reading, replacing or removing the file.

use std::io;
use std::path::Path;
use std::time::Duration;

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;
const USER_MAPPED_FILE: i32 = 1224;

/// Does something to a file, and tries again for about two seconds while another program may be holding that file.
pub(crate) fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for doublings in 0..11 {
        match attempt() {
            Err(error) if may_be_held(&error) => std::thread::sleep(Duration::from_millis(1 << doublings)),
            result => return result,
        }
    }
    attempt()
}

fn may_be_held(error: &io::Error) -> bool {
    let codes = [ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION, USER_MAPPED_FILE];
    cfg!(windows) && error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Returns whether the cause of `error` is that another program holds `path` open.
pub(super) fn is_held(path: &Path, error: &io::Error) -> bool {
    // Replacing an open file is "denied", as it is without permission. Asking for the file alone tells the two apart.
    may_be_held(error) && (error.raw_os_error() != Some(ACCESS_DENIED) || is_open_elsewhere(path))
}

#[cfg(windows)]
fn is_open_elsewhere(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    let alone = std::fs::File::options().read(true).share_mode(0).open(path);
    alone.is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION))
}

#[cfg(not(windows))]
fn is_open_elsewhere(_: &Path) -> bool {
    false
}
