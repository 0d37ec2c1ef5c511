//! A child process and its descendants, none of which outlives the handle, or this process however it ends.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

pub(super) struct Family {
    pub child: Child,
    leash: Option<platform::Leash>,
}

impl Family {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        let (child, leash) = platform::spawn(command)?;
        Ok(Self { child, leash: Some(leash) })
    }

    /// The child's status, if it ends by `deadline`. For a child that is expected to end at any moment.
    pub(super) fn wait_until(&mut self, deadline: Instant) -> Option<ExitStatus> {
        let mut pause = Duration::from_micros(50);
        loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
            std::thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(2));
        }
    }

    pub(super) fn kill(&mut self) {
        self.leash = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The family is a process group. Its leader is a shell that kills the group when its pipe from us closes, which
/// happens even if we are killed outright.
#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    pub(super) struct Leash {
        group: i32,
        guard: Option<Child>,
    }

    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Leash)> {
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).env_clear().process_group(0);
        // Without a shell, as in a bare container, the group is still killed whenever we get to do it ourselves.
        let guard = guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
        let mut leash = Leash { group: guard.as_ref().map_or(0, |guard| guard.id() as i32), guard };
        let child = command.process_group(leash.group).spawn()?;
        if leash.group == 0 {
            leash.group = child.id() as i32;
        }
        Ok((child, leash))
    }

    impl Drop for Leash {
        #[expect(unsafe_code, reason = "std cannot signal a process group")]
        fn drop(&mut self) {
            if self.group > 0 {
                // SAFETY: takes no pointers, and the group is one that we made.
                unsafe { libc::killpg(self.group, libc::SIGKILL) };
            }
            let _ = self.guard.as_mut().map(Child::wait);
        }
    }
}

/// The family is a job object, which Windows kills when the last handle to it closes.
#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
    use std::process::{Child, Command};

    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    };

    pub(super) type Leash = OwnedHandle;

    #[expect(unsafe_code, reason = "std has no job objects")]
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Leash)> {
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(std::ptr::null(), std::ptr::null()) };
        if job.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open, and nothing else owns it.
        let leash = unsafe { OwnedHandle::from_raw_handle(job) };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let child = command.spawn()?;
        // SAFETY: both handles are open, and `limits` has the size given. If either call fails, as it does for a
        // child that has already ended, the child itself is still killed by `Family::kill`.
        unsafe {
            let (info, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
            SetInformationJobObject(job, JobObjectExtendedLimitInformation, info, size);
            AssignProcessToJobObject(job, child.as_raw_handle());
        }
        Ok((child, leash))
    }
}
