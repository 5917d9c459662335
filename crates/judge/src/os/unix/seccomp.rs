//! The system calls by which Linux holds a process at chosen calls until we have answered.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_long};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use nix::errno::Errno;
use nix::libc::{self, sock_filter};

/// The kernel's name for the instruction set whose call numbers we know.
const ARCHITECTURE: u32 = cfg_select! { target_arch = "x86_64" => 0xc000_003e, _ => 0xc000_00b7 };

/// Asks the kernel to switch straight between a caller and us, on one core.
const SYNC_WAKE_UP: usize = 1;

/// A filter that holds the calls in `always`, and those in `by_name` unless they are relative to a
/// descriptor.
pub fn filter(always: &[c_long], by_name: &[c_long]) -> Vec<sock_filter> {
    let instruction = |code: u32, k, jt, jf| sock_filter {
        code: code as u16,
        jt,
        jf,
        k,
    };
    let load = |offset| instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset, 0, 0);
    let skip_unless = |value, count| instruction(libc::BPF_JMP | libc::BPF_JEQ, value, 0, count);
    let skip_one_if = |value| instruction(libc::BPF_JMP | libc::BPF_JEQ, value, 1, 0);
    let allow = instruction(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0, 0);
    let hold = instruction(libc::BPF_RET, libc::SECCOMP_RET_USER_NOTIF, 0, 0);
    // These are offsets into `seccomp_data`.
    let (number, architecture, first_argument) = (load(0), load(4), load(16));

    let mut filter = vec![architecture, skip_one_if(ARCHITECTURE), allow, number];
    for &call in always {
        filter.extend([skip_unless(call as u32, 1), hold]);
    }
    for &call in by_name {
        filter.extend([skip_unless(call as u32, 4), first_argument]);
        filter.extend([skip_unless(libc::AT_FDCWD as u32, 1), hold, allow]);
    }
    filter.push(allow);
    filter
}

/// Where the calls that a filter holds are read and answered. Once it is closed, they fail.
#[derive(Debug)]
pub struct Listener(OwnedFd);

/// The part of a socket's message that carries one descriptor.
#[repr(C)]
struct Enclosure {
    header: libc::cmsghdr,
    descriptor: c_int,
}

impl Listener {
    /// Puts the calling thread and its future children under `filter`. It does not allocate.
    pub fn install(filter: &[sock_filter]) -> Result<Self, Errno> {
        nix::sys::prctl::set_no_new_privs()?;
        let program = libc::sock_fprog {
            len: filter.len() as u16,
            filter: filter.as_ptr().cast_mut(),
        };
        // Without the second flag, some kernels slow a filtered program down to guard its secrets.
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: the kernel only reads `program`, and returns a descriptor that nothing else owns.
        unsafe {
            let mode = libc::SECCOMP_SET_MODE_FILTER;
            let made = libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program);
            Ok(Self(OwnedFd::from_raw_fd(Errno::result(made)? as c_int)))
        }
    }

    /// Sends a copy over a datagram socket. It does not allocate.
    pub fn send(&self, socket: BorrowedFd) -> Result<(), Errno> {
        // SAFETY: `transfer` passes a message whose pointers are live.
        let send = |message: &mut _| unsafe { libc::sendmsg(socket.as_raw_fd(), message, 0) };
        transfer(self.0.as_raw_fd(), send).map(drop)
    }

    /// Receives what [`Self::send`] has sent.
    pub fn receive(socket: BorrowedFd) -> Result<Self, Errno> {
        let flags = libc::MSG_CMSG_CLOEXEC | libc::MSG_DONTWAIT;
        // SAFETY: as in `send`.
        let receive =
            |message: &mut _| unsafe { libc::recvmsg(socket.as_raw_fd(), message, flags) };
        let descriptor = match transfer(-1, receive)? {
            -1 => return Err(Errno::EMFILE),
            descriptor => descriptor,
        };
        // SAFETY: the kernel has just made the descriptor for us. The request takes a number, and
        // a kernel that does not know it is only slower.
        unsafe {
            libc::ioctl(
                descriptor,
                libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS,
                SYNC_WAKE_UP,
            );
            Ok(Self(OwnedFd::from_raw_fd(descriptor)))
        }
    }

    /// The next call that is held. It fails if the caller has died meanwhile.
    pub fn next_call(&self) -> Result<libc::seccomp_notif, Errno> {
        // SAFETY: all zeros is a valid `seccomp_notif`, and the request writes one.
        unsafe {
            let mut call: libc::seccomp_notif = std::mem::zeroed();
            let request = libc::SECCOMP_IOCTL_NOTIF_RECV;
            Errno::result(libc::ioctl(self.0.as_raw_fd(), request, &raw mut call)).map(|_| call)
        }
    }

    /// Lets the call `id` go on, or with a `result` ends it without making it.
    pub fn answer(&self, id: u64, result: Option<Result<(), Errno>>) -> Result<(), Errno> {
        let response = libc::seccomp_notif_resp {
            id,
            val: 0,
            error: result
                .and_then(Result::err)
                .map_or(0, |errno| -(errno as i32)),
            flags: result.map_or(libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32, |_| 0),
        };
        let request = libc::SECCOMP_IOCTL_NOTIF_SEND;
        // SAFETY: the request reads one `seccomp_notif_resp`.
        Errno::result(unsafe { libc::ioctl(self.0.as_raw_fd(), request, &raw const response) })?;
        Ok(())
    }

    /// Ends the call `id`, which opens a file with `flags`, by giving it a copy of `file`.
    pub fn answer_with(&self, id: u64, file: BorrowedFd, flags: c_int) -> Result<(), Errno> {
        let addition = libc::seccomp_notif_addfd {
            id,
            flags: libc::SECCOMP_ADDFD_FLAG_SEND as u32,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: (flags & libc::O_CLOEXEC) as u32,
        };
        let request = libc::SECCOMP_IOCTL_NOTIF_ADDFD;
        // SAFETY: the request reads one `seccomp_notif_addfd`.
        Errno::result(unsafe { libc::ioctl(self.0.as_raw_fd(), request, &raw const addition) })?;
        Ok(())
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Passes `call` an empty message that encloses `descriptor`, and returns what it encloses then.
fn transfer(
    descriptor: c_int,
    call: impl FnOnce(&mut libc::msghdr) -> isize,
) -> Result<c_int, Errno> {
    // SAFETY: all zeros is valid for both of these C structures.
    let (mut header, mut message): (libc::cmsghdr, libc::msghdr) = unsafe { std::mem::zeroed() };
    header.cmsg_len = (size_of::<libc::cmsghdr>() + size_of::<c_int>()) as _;
    (header.cmsg_level, header.cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
    let mut enclosure = Enclosure { header, descriptor };
    message.msg_control = (&raw mut enclosure).cast();
    message.msg_controllen = size_of::<Enclosure>() as _;
    Errno::result(call(&mut message))?;
    Ok(enclosure.descriptor)
}
