//! The calls into Windows that the standard library does not wrap.
//!
//! Every handle is owned or borrowed for the length of its call, and every pointer is to a live
//! value of the size that is passed with it. Only [`PipeEnd`] lends memory for longer than a call.

#![allow(unsafe_code)]

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{NonNull, null, null_mut};
use std::time::Duration;
use std::{io, thread};

use windows_sys::Wdk::System::SystemInformation::*;
use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::Diagnostics::Debug::*;
use windows_sys::Win32::System::WindowsProgramming::*;
use windows_sys::Win32::System::{IO::*, JobObjects::*, Pipes::*, ProcessStatus::*, Threading::*};
use windows_sys::core::BOOL;

use crate::os::types::Activity;

/// Windows gives times in units of this many nanoseconds.
const TIME_UNIT: u64 = 100;

/// The most processes of one job that are listed.
const MOST_PROCESSES: usize = 256;

fn check(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Takes over a handle that has just been returned.
///
/// # Safety
/// Nothing else may own it.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is open, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn wide(text: &OsStr) -> Vec<u16> {
    text.encode_wide().chain([0]).collect()
}

/// Keeps a crash or a missing DLL from opening a window. Our children inherit this.
pub fn hide_error_dialogs() {
    // SAFETY: it takes plain flags.
    unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX)
    };
}

/// Whether one of these processes or events is signalled within `timeout`.
pub fn wait_for_any(handles: &[BorrowedHandle], timeout: Duration) -> io::Result<bool> {
    if handles.is_empty() {
        thread::sleep(timeout);
        return Ok(false);
    }
    let handles = Vec::from_iter(handles.iter().map(AsRawHandle::as_raw_handle));
    let millis = u32::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(INFINITE);
    // SAFETY: the count is that of the array.
    match unsafe { WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, millis) } {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        outcome => Ok(outcome != WAIT_TIMEOUT),
    }
}

pub fn is_on_disk(file: &File) -> bool {
    // SAFETY: the file is open.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
}

/// The 8.3 form of a path that exists.
pub fn short_path(path: &Path) -> Option<PathBuf> {
    let (long, mut short) = (wide(path.as_os_str()), [0; MAX_PATH as usize]);
    // SAFETY: `long` ends in a zero, and `short` has the length that is given.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), MAX_PATH) };
    let short = short.get(..length as usize).filter(|it| !it.is_empty())?;
    Some(OsString::from_wide(short).into())
}

/// A set of processes that are limited, measured and ended together. Dropping it ends them.
#[derive(Debug)]
pub struct JobObject(OwnedHandle);

impl JobObject {
    /// Its processes may use this much time in user mode, and commit this many bytes.
    pub fn new(cpu: Duration, memory: u64) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            JobMemoryLimit: memory.try_into().unwrap_or(usize::MAX),
            ..Default::default()
        };
        let basic = &mut limits.BasicLimitInformation;
        basic.PerJobUserTimeLimit = (cpu.as_nanos() / u128::from(TIME_UNIT)) as i64;
        basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_JOB_TIME
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        let (class, size) = (
            JobObjectExtendedLimitInformation,
            size_of_val(&limits) as u32,
        );
        // SAFETY: the handle is new, and `limits` is the structure of that class.
        unsafe {
            let job = owned(CreateJobObjectW(null(), null()))?;
            let limits = (&raw const limits).cast();
            check(SetInformationJobObject(
                job.as_raw_handle(),
                class,
                limits,
                size,
            ))?;
            Ok(Self(job))
        }
    }

    pub fn assign(&self, process: BorrowedHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()) })
    }

    /// Begins to end all its processes, with this exit code.
    pub fn terminate(&self, code: i32) -> io::Result<()> {
        // SAFETY: the handle is open.
        check(unsafe { TerminateJobObject(self.0.as_raw_handle(), code as u32) })
    }

    /// The CPU time of all the processes that it ever had, and how many it has now.
    pub fn usage(&self) -> io::Result<(Duration, u32)> {
        let mut usage = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: that is the structure of this class.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut usage)? };
        let units = (usage.TotalUserTime + usage.TotalKernelTime) as u64;
        Ok((
            Duration::from_nanos(units * TIME_UNIT),
            usage.ActiveProcesses,
        ))
    }

    pub fn process_ids(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_PROCESSES],
        }
        let mut list = List {
            assigned: 0,
            listed: 0,
            ids: [0; _],
        };
        // SAFETY: that is the structure of this class. With too many, it fails but lists the first.
        let _ = unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        let ids = list.ids.iter().take(list.listed as usize);
        ids.map(|&id| id as u32).collect()
    }

    /// # Safety
    /// `T` must be the structure of `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, value: &mut T) -> io::Result<()> {
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        let value = std::ptr::from_mut(value).cast();
        // SAFETY: the size is that of `value`.
        check(unsafe { QueryInformationJobObject(job, class, value, size, null_mut()) })
    }
}

pub fn open_process(id: u32) -> Option<OwnedHandle> {
    // SAFETY: the handle is new.
    unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)).ok() }
}

/// The bytes that a process has in memory, and the most that it ever had.
pub fn working_set(process: BorrowedHandle) -> Option<(u64, u64)> {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&memory) as u32;
    // SAFETY: the size is that of `memory`.
    check(unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut memory, size) }).ok()?;
    Some((
        memory.WorkingSetSize as u64,
        memory.PeakWorkingSetSize as u64,
    ))
}

pub fn process_time(process: BorrowedHandle) -> Option<Duration> {
    // SAFETY: the handle is open, and the four times are ours to fill.
    cpu_time(|[a, b, c, d]| unsafe { GetProcessTimes(process.as_raw_handle(), a, b, c, d) })
}

/// Has `get` fill in the times of creation, of exit, in the kernel and in user mode.
fn cpu_time(get: impl FnOnce([&mut FILETIME; 4]) -> BOOL) -> Option<Duration> {
    let mut times = [FILETIME::default(); 4];
    check(get(times.each_mut())).ok()?;
    let units =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Some(Duration::from_nanos(
        (units(times[2]) + units(times[3])) * TIME_UNIT,
    ))
}

/// A thread, as last seen.
pub struct Thread {
    id: u32,
    pub activity: Activity,
}

impl Thread {
    fn new(thread: &SYSTEM_THREAD_INFORMATION) -> Self {
        // The numbers are those of the `ThreadState` and `ThreadWaitReason` of `Win32_Thread`.
        let activity = match (thread.ThreadState, thread.WaitReason) {
            // It waits for a page of memory, or for its stack to be read back.
            (5, 1 | 2 | 8 | 9 | 18 | 19) | (6, _) => Activity::Stalled,
            // It has not begun, has ended, or waits. Wine says the first of every thread.
            (0 | 4 | 5, _) => Activity::Asleep,
            _ => Activity::Runnable,
        };
        let id = thread.ClientId.UniqueThread as u32;
        Self { id, activity }
    }

    fn open(&self, access: THREAD_ACCESS_RIGHTS) -> io::Result<OwnedHandle> {
        // SAFETY: the handle is new.
        unsafe { owned(OpenThread(access, 0, self.id)) }
    }

    pub fn resume(&self) -> io::Result<()> {
        let thread = self.open(THREAD_SUSPEND_RESUME)?;
        // SAFETY: the handle is open.
        check((unsafe { ResumeThread(thread.as_raw_handle()) } != u32::MAX).into())
    }

    pub fn cpu_time(&self) -> Option<Duration> {
        let thread = self.open(THREAD_QUERY_LIMITED_INFORMATION).ok()?;
        // SAFETY: the handle is open, and the four times are ours to fill.
        cpu_time(|[a, b, c, d]| unsafe { GetThreadTimes(thread.as_raw_handle(), a, b, c, d) })
    }
}

/// The threads of these processes. It reads a table of the whole system, which takes a while.
pub fn threads(processes: &[u32]) -> io::Result<Vec<Thread>> {
    let table = process_table()?;
    let (mut found, mut offset) = (Vec::new(), 0);
    // SAFETY: both structures hold only numbers and raw pointers, for which any bytes will do.
    while let Some(process) = unsafe { read::<SYSTEM_PROCESS_INFORMATION>(&table, offset) } {
        if processes.contains(&(process.UniqueProcessId as u32)) {
            for index in 0..process.NumberOfThreads as usize {
                let at = size_of_val(&process) + index * size_of::<SYSTEM_THREAD_INFORMATION>();
                // SAFETY: as above.
                let thread = unsafe { read(&table, offset + at) };
                found.extend(thread.as_ref().map(Thread::new));
            }
        }
        match process.NextEntryOffset {
            0 => break,
            step => offset += step as usize,
        }
    }
    Ok(found)
}

/// An entry for each process, followed by one for each of its threads.
fn process_table() -> io::Result<Vec<u64>> {
    let mut needed = 512 << 10;
    loop {
        // More processes may have started by the next try.
        let mut table = vec![0_u64; needed as usize / 8 * 5 / 4];
        let (start, size) = (table.as_mut_ptr().cast(), size_of_val(&*table) as u32);
        // SAFETY: the size is that of the table.
        match unsafe {
            NtQuerySystemInformation(SystemProcessInformation, start, size, &mut needed)
        } {
            STATUS_INFO_LENGTH_MISMATCH => needed = needed.max(size),
            0.. => return Ok(table),
            status => return Err(io::Error::other(format!("status 0x{status:08X}"))),
        }
    }
}

/// The value at this byte of `table`, if it lies within.
///
/// # Safety
/// Any bytes must be a valid `T`.
unsafe fn read<T>(table: &[u64], offset: usize) -> Option<T> {
    let fits = offset + size_of::<T>() <= size_of_val(table);
    // SAFETY: it fits.
    fits.then(|| unsafe { table.as_ptr().byte_add(offset).cast::<T>().read_unaligned() })
}

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Read,
    Write,
}

/// What has become of the last read or write.
pub enum Transfer {
    None,
    UnderWay,
    Done(Vec<u8>),
    /// The other end was closed first.
    Broken,
}

/// Our end of a named pipe, with at most one read or write under way.
///
/// Meanwhile Windows holds `overlapped` and the bytes of `buffer`. Both are on the heap, and neither
/// is touched or freed until the transfer has ended.
#[derive(Debug)]
pub struct PipeEnd {
    pipe: OwnedHandle,
    direction: Direction,
    event: OwnedHandle,
    overlapped: NonNull<OVERLAPPED>,
    buffer: Option<Vec<u8>>,
}

// SAFETY: it owns what it points to, and any thread may ask about a transfer or cancel it.
unsafe impl Send for PipeEnd {}

impl PipeEnd {
    /// Makes a pipe that one local process can open at `path`, and that holds `capacity` bytes.
    pub fn new(path: &OsStr, direction: Direction, capacity: usize) -> io::Result<Self> {
        let access = match direction {
            Direction::Read => PIPE_ACCESS_INBOUND,
            Direction::Write => PIPE_ACCESS_OUTBOUND,
        };
        let flags = access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        let (path, mode, size) = (wide(path), PIPE_REJECT_REMOTE_CLIENTS, capacity as u32);
        // SAFETY: the path ends in a zero, and both handles are new.
        let (pipe, event) = unsafe {
            let pipe = owned(CreateNamedPipeW(
                path.as_ptr(),
                flags,
                mode,
                1,
                size,
                size,
                0,
                null(),
            ))?;
            (pipe, owned(CreateEventW(null(), 1, 0, null()))?)
        };
        let overlapped = Box::leak(Box::<OVERLAPPED>::default()).into();
        Ok(Self {
            pipe,
            direction,
            event,
            overlapped,
            buffer: None,
        })
    }

    /// Begins to write `bytes`, or to read at most as many. Returns false if a transfer is under
    /// way, or if the other end is not open.
    pub fn begin(&mut self, bytes: &[u8]) -> io::Result<bool> {
        if self.buffer.is_some() {
            return Ok(false);
        }
        let (pipe, overlapped) = (self.pipe.as_raw_handle(), self.overlapped.as_ptr());
        let start = self.buffer.insert(bytes.to_vec()).as_mut_ptr();
        let (size, event) = (bytes.len() as u32, self.event.as_raw_handle());
        // SAFETY: no transfer is under way, and the type's own rule keeps the memory alive.
        let begun = check(unsafe {
            overlapped.write(OVERLAPPED {
                hEvent: event,
                ..Default::default()
            });
            match self.direction {
                Direction::Read => ReadFile(pipe, start, size, null_mut(), overlapped),
                Direction::Write => WriteFile(pipe, start, size, null_mut(), overlapped),
            }
        });
        match begun {
            Err(cause) if cause.raw_os_error() != Some(ERROR_IO_PENDING as i32) => {
                self.buffer = None;
                unless_disconnected(cause).map(|()| false)
            }
            _ => Ok(true),
        }
    }

    /// Says once how a transfer has ended, after which another may begin.
    pub fn poll(&mut self) -> io::Result<Transfer> {
        let Some(mut buffer) = self.buffer.take() else {
            return Ok(Transfer::None);
        };
        match self.result(false) {
            Ok(length) => {
                buffer.truncate(length);
                Ok(Transfer::Done(buffer))
            }
            Err(cause) if cause.raw_os_error() == Some(ERROR_IO_INCOMPLETE as i32) => {
                self.buffer = Some(buffer);
                Ok(Transfer::UnderWay)
            }
            Err(cause) => unless_disconnected(cause).map(|()| Transfer::Broken),
        }
    }

    /// What is signalled when the transfer ends, if one has begun.
    pub fn event(&self) -> Option<BorrowedHandle<'_>> {
        self.buffer.is_some().then(|| self.event.as_handle())
    }

    fn result(&self, wait: bool) -> io::Result<usize> {
        let (pipe, overlapped, mut length) =
            (self.pipe.as_raw_handle(), self.overlapped.as_ptr(), 0);
        // SAFETY: `overlapped` is that of the last transfer on this pipe.
        check(unsafe { GetOverlappedResult(pipe, overlapped, &mut length, wait.into()) })?;
        Ok(length as usize)
    }
}

impl Drop for PipeEnd {
    fn drop(&mut self) {
        if self.buffer.is_some() {
            // SAFETY: `overlapped` is that of the transfer under way.
            unsafe { CancelIoEx(self.pipe.as_raw_handle(), self.overlapped.as_ptr()) };
            let _ = self.result(true);
        }
        // SAFETY: it came from a box, and Windows is done with it.
        drop(unsafe { Box::from_raw(self.overlapped.as_ptr()) });
    }
}

/// Passes on `cause`, unless it only says that the other end is not open yet, or no longer.
fn unless_disconnected(cause: io::Error) -> io::Result<()> {
    match cause.raw_os_error().unwrap_or_default() as u32 {
        ERROR_PIPE_LISTENING | ERROR_BROKEN_PIPE | ERROR_NO_DATA | ERROR_PIPE_NOT_CONNECTED => {
            Ok(())
        }
        _ => Err(cause),
    }
}
