//! How a call tells C that it failed.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use sparkloom_core::Problem;

/// How a call ended. Later releases may add cases.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It succeeded.
    Ok,
    /// A handle is null, or the object that it referred to is gone.
    Stale,
    /// A pointer is null, a number is out of range, or a name is unknown.
    BadArgument,
    /// An effect or an image could not be read, or files cannot be watched.
    BadFile,
    /// There is a bug in Sparkloom. The world in which it happened can only be freed.
    Bug,
}

#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    /// Fixed for stale handles, which a game may meet in every frame.
    message: Cow<'static, CStr>,
}

pub(crate) type Outcome<T> = Result<T, Failure>;

thread_local! {
    static LATEST: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

impl Failure {
    pub(crate) const fn stale(message: &'static CStr) -> Self {
        Self { status: Status::Stale, message: Cow::Borrowed(message) }
    }

    pub(crate) fn argument(message: impl Display) -> Self {
        Self::new(Status::BadArgument, message)
    }

    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: c_string(message).into() }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::new(Status::BadFile, problem)
    }
}

pub(crate) fn c_string(text: impl Display) -> CString {
    CString::new(text.to_string().replace('\0', "\\0")).unwrap_or_default()
}

/// Runs the body of a call and notes how it ended. A failure or a panic gives the default value.
pub(crate) fn guarded<T: Default>(body: impl FnOnce() -> Outcome<T>) -> T {
    // What a panic leaves half done is behind a lock, which it poisons.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref().map(String::as_str));
        Err(Failure::new(Status::Bug, format_args!("a bug in Sparkloom: {}", cause.unwrap_or("no message"))))
    });
    let (value, failure) =
        outcome.map_or_else(|failure| (T::default(), Some(failure)), |value| (value, None));
    // A thread that is ending may still make calls, but has nowhere to keep the note.
    LATEST.try_with(|latest| latest.replace(failure)).ok();
    value
}

fn latest<T>(part: impl FnOnce(&Failure) -> T) -> Option<T> {
    LATEST.try_with(|latest| latest.borrow().as_ref().map(part)).ok().flatten()
}

/// How this thread's latest call ended.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_status() -> Status {
    latest(|failure| failure.status).unwrap_or(Status::Ok)
}

/// Why this thread's latest call failed; empty if it did not. It lasts until the thread's next
/// call, other than this and `sparkloom_status`.
#[unsafe(no_mangle)]
pub extern "C" fn sparkloom_error() -> *const c_char {
    latest(|failure| failure.message.as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{sparkloom_update, sparkloom_world_free, sparkloom_world_new};

    #[test]
    fn a_panic_is_an_error_that_ends_only_its_own_world() {
        let (struck, other) = (sparkloom_world_new(), sparkloom_world_new());
        assert!(!struck.with::<bool>(|_| panic!("index {} is wrong", struck.id)));
        assert_eq!(sparkloom_status(), Status::Bug);
        let message = latest(|failure| failure.message.to_string_lossy().into_owned());
        assert_eq!(message, Some(format!("a bug in Sparkloom: index {} is wrong", struck.id)));

        assert!(!sparkloom_update(struck, 0.1) && sparkloom_status() == Status::Bug);
        assert!(sparkloom_update(other, 0.1) && sparkloom_status() == Status::Ok);
        assert!(sparkloom_world_free(struck) && sparkloom_world_free(other));
    }
}
