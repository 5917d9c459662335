//! How a built program is started.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::language::MIB;
use crate::os::Invocation;

/// Runs a prelude and then a script, which sees what it would have seen if it had been run alone.
const AFTER_PRELUDE: &str = "\
def start():
    import os, sys
    del globals()['start']
    prelude = compile(sys.argv[1], '<prelude>', 'exec')
    del sys.argv[:2]
    globals()['__file__'] = path = sys.argv[0]
    sys.path[0] = os.path.dirname(path)
    exec(prelude, {'__name__': 'prelude'})
    with open(path, 'rb') as file:
        return compile(file.read(), path, 'exec')
exec(start())
";

/// A source that an interpreter runs. It is copied into the run's directory, so that paths which
/// it builds from its own lead to its data files.
#[derive(Clone, Debug)]
pub struct Script {
    /// The interpreter and its options.
    pub interpreter: Invocation,
    /// The name of the copy.
    pub name: &'static str,
    pub text: String,
    /// Python code to run before the script, with globals of its own.
    pub prelude: Option<String>,
}

/// Compiled classes, whether of Java or of Kotlin.
#[derive(Clone, Debug)]
pub struct JavaProgram {
    /// The JVM and its options.
    pub java: Invocation,
    pub class_path: OsString,
    pub main_class: String,
}

#[derive(Debug)]
pub enum Launch {
    /// A command that runs in the user's own directory.
    Command {
        invocation: Invocation,
        directory: PathBuf,
    },
    Native(Invocation),
    Python(Script),
    Node(Script),
    Java(JavaProgram),
}

impl Launch {
    pub fn script(&self) -> Option<&Script> {
        match self {
            Self::Python(script) | Self::Node(script) => Some(script),
            _ => None,
        }
    }

    /// How to start the program in `directory`, with a runtime that is sized for `memory` bytes.
    pub fn invocation(&self, directory: &Path, memory: u64) -> Invocation {
        match self {
            Self::Command { invocation, .. } | Self::Native(invocation) => invocation.clone(),
            Self::Python(script) => {
                let prelude = (script.prelude.iter()).flat_map(|text| ["-c", AFTER_PRELUDE, text]);
                (script.interpreter.clone().args(prelude)).arg(directory.join(script.name))
            }
            Self::Node(script) => {
                // Node's own bounds are a stack of 1 MiB, and a heap that follows the machine.
                let stack_kib = (memory / 2).clamp(MIB, 512 * MIB) >> 10;
                let heap_mib = (memory / MIB).clamp(32, 8192) * 2;
                (script.interpreter.clone())
                    .arg(format!("--stack-size={stack_kib}"))
                    .arg(format!("--max-old-space-size={heap_mib}"))
                    .arg(directory.join(script.name))
            }
            Self::Java(program) => {
                // The memory in use is to decide the verdict, so the heap may grow past the limit.
                // A small young generation and slow growth keep garbage from counting for much.
                let young_mib = (memory / 16 / MIB).clamp(2, 64);
                (program.java.clone())
                    .args(heap_flags(memory / 4, memory.saturating_mul(2)))
                    .arg(format!("-Xmn{young_mib}m"))
                    .args(["-XX:MinHeapFreeRatio=15", "-Xss512m", "-cp"])
                    .arg(&program.class_path)
                    .arg(&program.main_class)
            }
        }
    }
}

/// The JVM's first and largest heap sizes, kept within what it can start with.
/// Its defaults would follow the machine's memory, and so would the verdict.
pub fn heap_flags(first: u64, largest: u64) -> [String; 2] {
    [
        format!("-Xms{}m", (first / MIB).clamp(8, 1024)),
        format!("-Xmx{}m", (largest / MIB).clamp(8, 16384)),
    ]
}
