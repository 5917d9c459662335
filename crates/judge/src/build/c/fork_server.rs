//! Links the system's fork server into a static program, which can then run warm.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use bstr::BString;

use super::compiler::Compiler;
use crate::build::builder::Builder;
use crate::build::cache;
use crate::error::{Error, Result};
use crate::os::CONVENTIONS;
use crate::run::Launch;

/// An empty file beside an executable that has the server. The cache keeps the two together.
const MARK: &str = "has-fork-server";

/// The server must call no function, so it gets none of the user's flags.
const FLAGS: &str = "-O1 -fno-builtin -fno-stack-protector -foptimize-sibling-calls -c -x c";

/// The words that link the server in. There are none if this system or compiler cannot have it.
pub fn link_options(compiler: &Compiler, builder: &Builder) -> Result<Vec<OsString>> {
    let Some(text) = CONVENTIONS.fork_server else {
        return Ok(Vec::new());
    };
    let object = builder.path("fork-server.o");
    let key = compiler.key.clone().with(text);
    let entry = builder
        .cache
        .as_ref()
        .map(|cache| cache.path(&key, "object"));
    if let Some(bytes) = entry.as_deref().and_then(cache::load::<BString>) {
        fs::write(&object, bytes).map_err(Error::temporary(&object))?;
    } else {
        let call = (compiler.tool.clone().args(FLAGS.split(' ')))
            .arg(builder.write("fork-server.c", text)?)
            .args(["-o".as_ref(), object.as_os_str()]);
        if builder.tools.run(call)?.is_err() {
            return Ok(Vec::new());
        }
        if let (Some(entry), Ok(bytes)) = (entry, fs::read(&object)) {
            // If this fails, the next build compiles it again.
            let _ = cache::store(&entry, &BString::from(bytes));
        }
    }
    Ok(vec![object.into(), "-Wl,--wrap=main".into()])
}

/// Records that `executable` has the server.
pub fn mark(executable: &Path) -> Result<()> {
    let mark = executable.with_file_name(MARK);
    fs::write(&mark, "").map_err(Error::temporary(&mark))
}

pub fn is_in(launch: &Launch) -> bool {
    matches!(launch, Launch::Native(it) if Path::new(&it.program).with_file_name(MARK).exists())
}
