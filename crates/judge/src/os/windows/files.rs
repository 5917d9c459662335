//! Folders, paths and executables.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, FILE_WRITE_ATTRIBUTES};

use super::raw;

/// The stack of a 64-bit program. Only the part in use counts as memory.
const STACK: u64 = 1 << 30;
/// Every thread reserves a stack, and a 32-bit program has only 2 GiB of addresses.
const STACK_OF_32_BITS: u32 = 256 << 20;

/// Gives a program that has just been linked a judge's stack, in place of one or two megabytes.
///
/// Windows takes the size from the file's header. Each linker has another option to set it, so it
/// is written there directly. The offsets are those of the PE format.
pub fn make_executable(path: &Path) -> io::Result<()> {
    const ADDRESS_OF_SIGNATURE: u64 = 0x3c;
    const OPTIONAL_HEADER: u64 = 24;
    const SIZE_OF_STACK_RESERVE: u64 = 72;

    let mut file = File::options().read(true).write(true).open(path)?;
    let mut read = |offset| {
        let mut bytes = [0; 4];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    };
    let signature = u64::from(u32::from_le_bytes(read(ADDRESS_OF_SIGNATURE)?));
    let header = signature + OPTIONAL_HEADER;
    let size = match (&read(signature)?, read(header)?) {
        (b"PE\0\0", [0x0b, 2, ..]) => STACK.to_le_bytes().to_vec(),
        (b"PE\0\0", [0x0b, 1, ..]) => STACK_OF_32_BITS.to_le_bytes().to_vec(),
        _ => return Err(io::Error::other("it is not a Windows program")),
    };
    file.seek(SeekFrom::Start(header + SIZE_OF_STACK_RESERVE))?;
    file.write_all(&size)
}

/// Creates `folder` if need be. It inherits the rights of its parent, and a user's own folders are
/// closed to other users.
pub fn create_private_folder(folder: &Path, _ours: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Opens a file or a folder.
pub fn open_to_set_times(path: &Path) -> io::Result<File> {
    (File::options().access_mode(FILE_WRITE_ATTRIBUTES))
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)
}

/// `path` as MinGW and Java can take it. They read their arguments in the system's old code page,
/// which may lack its letters, so then it is the short name that the volume keeps, if there is one.
pub fn path_for_tools(path: &Path) -> PathBuf {
    let path = dunce::simplified(path);
    let short = (!path.as_os_str().is_ascii()).then(|| raw::short_path(path));
    short.flatten().unwrap_or_else(|| path.to_owned())
}
