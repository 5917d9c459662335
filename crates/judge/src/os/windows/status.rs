//! What exit codes and error codes mean. A process that dies of an exception exits with its code.

use std::io;

use windows_sys::Win32::Foundation::*;

use crate::os::types::{SignalKind, Termination};

/// The exit code of a job that we end. Its third bit marks it as not one of Microsoft's.
pub const KILLED: NTSTATUS = 0xE000_0009_u32 as i32;

/// How a process that exited with `code` ended, or why it could not be loaded.
pub fn termination(code: i32) -> Result<Termination, String> {
    let is_exception = matches!(code as u32 >> 24, 0xC0) || code == STATUS_BREAKPOINT;
    match code {
        STATUS_DLL_NOT_FOUND
        | STATUS_ENTRYPOINT_NOT_FOUND
        | STATUS_INVALID_IMAGE_FORMAT
        | STATUS_DLL_INIT_FAILED => Err(format!(
            "a DLL that it needs is missing or does not fit (0x{code:08X}); \
             link it with -static, or put its compiler's folder first on PATH"
        )),
        _ if is_exception || code == KILLED => Ok(Termination::Signal(code)),
        _ => Ok(Termination::Code(code)),
    }
}

/// A shell passes on the code of its last command unchanged.
pub fn signal_behind(code: i32) -> i32 {
    code
}

/// The kind of exception that ended a process, if one did and its kind matters.
pub fn signal_kind(status: Termination) -> Option<SignalKind> {
    match status {
        Termination::Signal(STATUS_ACCESS_VIOLATION) => Some(SignalKind::InvalidAccess),
        Termination::Signal(STATUS_STACK_OVERFLOW) => Some(SignalKind::StackOverflow),
        Termination::Signal(STATUS_CONTROL_C_EXIT) => Some(SignalKind::Interrupt),
        Termination::Signal(KILLED) => Some(SignalKind::Kill),
        _ => None,
    }
}

/// The exception's code and usual cause, such as `0xC0000005 (access violation)`.
///
/// A `known_cause`, such as what the program said as it died, replaces the usual one.
pub fn describe_signal(code: i32, known_cause: Option<&str>) -> String {
    let usual_cause = match code {
        STATUS_ACCESS_VIOLATION => Some("access violation"),
        STATUS_STACK_OVERFLOW => Some("stack overflow"),
        STATUS_INTEGER_DIVIDE_BY_ZERO | STATUS_FLOAT_DIVIDE_BY_ZERO => Some("division by zero"),
        STATUS_INTEGER_OVERFLOW => Some("overflow in a division"),
        STATUS_ILLEGAL_INSTRUCTION | STATUS_BREAKPOINT => {
            Some("illegal instruction, often a missing return")
        }
        STATUS_HEAP_CORRUPTION => Some("heap corruption"),
        // The C runtime also ends with this code when `abort` is called.
        STATUS_STACK_BUFFER_OVERRUN => Some("aborted"),
        STATUS_NO_MEMORY => Some("out of memory"),
        STATUS_CONTROL_C_EXIT => Some("Ctrl-C"),
        KILLED => Some("killed"),
        _ => None,
    };
    match known_cause.or(usual_cause) {
        Some(cause) => format!("0x{code:08X} ({cause})"),
        None => format!("0x{code:08X}"),
    }
}

/// What to do about `cause`, if it says that the system is short of a resource.
pub fn remedy_for(cause: &io::Error) -> Option<&'static str> {
    match cause.raw_os_error()? as u32 {
        ERROR_NOT_ENOUGH_MEMORY
        | ERROR_OUTOFMEMORY
        | ERROR_COMMITMENT_LIMIT
        | ERROR_NO_SYSTEM_RESOURCES => Some("free some memory, or lower --jobs"),
        _ => None,
    }
}
