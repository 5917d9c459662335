//! Decides whether a Java or Kotlin program can run warm, and adapts its classes to the harness.
//!
//! A new class loader resets the program's own statics, but not the JDK's. So a program may use
//! only parts of the JDK that are known to keep nothing from one case to the next.

use twincheck_text::printable;

use crate::classfile::{Class, Main, Member};
use crate::os;
use crate::text::lists;

/// The members that the harness replaces with its own of the same name and type.
const REPLACED: [(&str, &str); 4] = [
    ("java/lang/System", "exit"),
    ("java/io/FileDescriptor", "in"),
    ("java/io/FileDescriptor", "out"),
    ("java/io/FileDescriptor", "err"),
];

/// Packages whose classes are allowed, apart from the exceptions below.
const PACKAGES: &str = "java/io java/lang java/lang/runtime java/math java/nio java/nio/charset \
    java/text java/time java/util java/util/concurrent/atomic java/util/concurrent/locks \
    java/util/function java/util/regex java/util/stream \
    kotlin kotlin/collections kotlin/comparisons kotlin/enums kotlin/internal kotlin/io kotlin/jvm \
    kotlin/jvm/functions kotlin/jvm/internal kotlin/math kotlin/random kotlin/ranges \
    kotlin/sequences kotlin/text kotlin/coroutines/intrinsics kotlin/coroutines/jvm/internal";

/// Allowed classes in other packages. The first three are what javac uses for lambdas and `+`.
const CLASSES: &str = "java/lang/invoke/LambdaMetafactory java/lang/invoke/StringConcatFactory \
    java/lang/invoke/ConstantBootstraps java/awt/Point java/nio/file/Files java/nio/file/Path \
    java/nio/file/Paths java/util/concurrent/ArrayBlockingQueue java/util/concurrent/BlockingQueue \
    java/util/concurrent/ConcurrentHashMap java/util/concurrent/ConcurrentLinkedDeque \
    java/util/concurrent/ConcurrentLinkedQueue java/util/concurrent/CopyOnWriteArrayList \
    java/util/concurrent/LinkedBlockingDeque java/util/concurrent/LinkedBlockingQueue \
    java/util/concurrent/ThreadLocalRandom java/util/concurrent/TimeUnit \
    kotlin/concurrent/ThreadsKt kotlin/coroutines/Continuation";

/// Classes in allowed packages that reach beyond one case.
const BARRED_CLASSES: &str = "java/io/Console java/io/ObjectInputStream java/lang/ClassLoader \
    java/lang/IO java/lang/Module java/lang/ModuleLayer java/lang/Process java/lang/ProcessBuilder \
    java/lang/ProcessHandle java/lang/SecurityManager java/lang/StackWalker java/lang/ThreadGroup \
    java/util/ResourceBundle java/util/ServiceLoader java/util/Timer";

/// Classes of which only the listed members are allowed.
const RESTRICTED_CLASSES: [(&str, &str); 3] = [
    (
        "java/lang/System",
        "in out err setIn setOut setErr exit arraycopy currentTimeMillis nanoTime lineSeparator \
         getProperty getenv identityHashCode gc",
    ),
    ("java/lang/Runtime", "getRuntime availableProcessors gc"),
    (
        "java/lang/Class",
        "desiredAssertionStatus getName getSimpleName isInstance cast",
    ),
];

/// Members that are barred under any owner, since a subclass inherits them under its own name.
const BARRED_MEMBERS: &str = "activeCount deleteOnExit enumerate getAllStackTraces getStackTrace \
    getThreadGroup ofPlatform ofVirtual parallel parallelPrefix parallelSetAll parallelSort \
    parallelStream setDefault setDefaultUncaughtExceptionHandler setUncaughtExceptionHandler \
    startVirtualThread";

/// The classes as the harness reads them, or the reason why the program has to run fresh.
/// Each is its name and then its adapted bytes, both preceded by four bytes of length.
pub fn bundle(classes: &[Class], main: &Class) -> Result<Vec<u8>, String> {
    if main.main != Some(Main::Classic) {
        return Err("its main is not `public static void main(String[])`".to_owned());
    }
    let is_own =
        |owner: &str| owner.starts_with('[') || classes.iter().any(|class| class.name == owner);
    let is_allowed = |member: &Member| {
        !lists(BARRED_MEMBERS, &member.name) && (is_own(&member.owner) || is_stateless(member))
    };
    let mut bundle = Vec::new();
    for class in classes {
        if let Some(member) = class.members().find(|member| !is_allowed(member)) {
            let name = format!("{}.{}", member.owner.replace('/', "."), member.name);
            let name = printable(name.trim_end_matches(".<init>").as_bytes());
            return Err(format!("it uses {name}"));
        }
        // The JVM's real stdin and stdout carry our conversation with the harness.
        let devices = os::CONVENTIONS.device_folders;
        if (class.strings()).any(|string| devices.iter().any(|folder| string.contains(folder))) {
            let folders = devices.iter().map(|folder| folder.trim_end_matches('/'));
            return Err(format!(
                "it names a file in {}",
                Vec::from_iter(folders).join(" or ")
            ));
        }
        // A warm JVM has smaller stacks, so a program that survives an overflow could tell.
        if class.mentions("java/lang/StackOverflowError") {
            return Err("it handles StackOverflowError".to_owned());
        }
        let is_replaced = |member: &Member| REPLACED.contains(&(&member.owner, &member.name));
        let bytes = class
            .redirect(is_replaced, "twincheck/Harness")
            .ok_or("one of its classes is too large")?;
        for field in [class.name.replace('/', ".").into_bytes(), bytes] {
            bundle.extend((field.len() as u32).to_be_bytes());
            bundle.extend(field);
        }
    }
    Ok(bundle)
}

fn is_stateless(member: &Member) -> bool {
    let outer = member.owner.split('$').next().unwrap_or_default();
    let package = outer.rsplit_once('/').map_or("", |(package, _)| package);
    match RESTRICTED_CLASSES.iter().find(|(class, _)| *class == outer) {
        Some((_, members)) => lists(members, &member.name),
        None => {
            lists(CLASSES, outer) || (lists(PACKAGES, package) && !lists(BARRED_CLASSES, outer))
        }
    }
}
