//! Temporary folders that are removed even if the run is interrupted.
//!
//! While such a folder exists, Ctrl-C and SIGTERM are put off. Its owner sees [`Scratch::is_interrupted`], stops the
//! program that writes there, and drops it. When the last folder is gone, the signal ends this process as it would have.

use std::ffi::c_int;
use std::io;
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use tempfile::TempDir;

static FOLDERS: AtomicUsize = AtomicUsize::new(0);
/// The signal that was put off, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
#[cfg(windows)]
const SIGNALS: [c_int; 1] = [libc::SIGINT];

/// A fresh, empty folder. After an interruption, dropping it never returns, so no result comes of unfinished work.
pub(super) struct Scratch {
    // Fields are dropped in this order.
    folder: TempDir,
    _delay: Delay,
}

impl Scratch {
    pub(super) fn new() -> io::Result<Self> {
        let _delay = Delay::new();
        Ok(Self { folder: tempfile::Builder::new().prefix("driftlab-").tempdir()?, _delay })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Returns whether this process is only waiting for its folders to be dropped.
    pub(super) fn is_interrupted() -> bool {
        SIGNAL.load(SeqCst) != 0
    }
}

/// Puts off the signals for as long as it lives.
struct Delay;

impl Delay {
    fn new() -> Self {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| SIGNALS.into_iter().for_each(catch));
        FOLDERS.fetch_add(1, SeqCst);
        if Scratch::is_interrupted() {
            drop(Self);
        }
        Self
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        let was_last = FOLDERS.fetch_sub(1, SeqCst) == 1;
        while Scratch::is_interrupted() {
            if was_last {
                end_by(SIGNAL.load(SeqCst));
            }
            std::thread::park();
        }
    }
}

/// Catches `signal`, unless it is ignored, as under `nohup`, or the user's own program handles it.
#[expect(unsafe_code, reason = "std cannot catch a signal")]
fn catch(signal: c_int) {
    extern "C" fn put_off(signal: c_int) {
        SIGNAL.store(signal, SeqCst);
        if FOLDERS.load(SeqCst) == 0 {
            end_by(signal);
        }
        // If an owner is stuck, the alarm ends this process. On Windows, a second Ctrl-C does.
        #[cfg(unix)]
        // SAFETY: it takes no pointers, and is allowed in a handler.
        unsafe {
            libc::alarm(5)
        };
    }
    // SAFETY: the handler only uses atomics, and calls that are allowed in a handler.
    unsafe {
        let before = libc::signal(signal, put_off as extern "C" fn(c_int) as libc::sighandler_t);
        if before != libc::SIG_DFL {
            libc::signal(signal, before);
        }
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "std cannot raise a signal")]
fn end_by(signal: c_int) -> ! {
    // SAFETY: each call is allowed in a handler, and the set outlives the calls that use it.
    unsafe {
        // A signal is blocked while its handler runs.
        let mut all = std::mem::zeroed();
        libc::sigfillset(&mut all);
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &all, std::ptr::null_mut());
        // The first process of a container survives its own signal.
        libc::_exit(128 + signal)
    }
}

/// Raising the signal would give the exit code 3, which means drift.
#[cfg(windows)]
fn end_by(_: c_int) -> ! {
    std::process::exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT)
}
