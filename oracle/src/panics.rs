//! Turns a panic into a value, without the noise that thousands of them would print.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::{self, Debug};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Panics outside [`catch`] still reach the hook that was there before.
pub(crate) fn install_hook() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // Where a panic aborts, nobody is left to report it.
            if cfg!(panic = "unwind") && CATCHING.get() {
                MESSAGE.set(Some(info.to_string()));
            } else {
                earlier(info);
            }
        }));
    });
}

/// Runs `body`, and returns the place and message of its panic, if any.
pub(crate) fn catch<T>(body: impl FnOnce() -> T) -> Result<T, String> {
    install_hook();
    let outer = CATCHING.replace(true);
    // Both states are dropped after a panic, so nothing half-changed is seen again.
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    CATCHING.set(outer);
    // Taken even on success: `body` may have caught a panic of its own.
    let message = MESSAGE.take();
    result.map_err(|payload| message.unwrap_or_else(|| describe(&*payload)))
}

/// Runs `body`, and returns its panic as an error without printing it. Wrap both sides in this where
/// a panic is part of the contract: then either both must panic, or neither.
///
/// ```
/// use twincheck_oracle::{Inputs, Test, Twins, catch_panic};
///
/// let twins = Twins::functions(
///     |&n: &u32| catch_panic(|| 100 / n),
///     |&n: &u32| catch_panic(|| 100_u32.checked_div(n).expect("no divisor")),
/// );
/// Test::new(&twins).check(Inputs::each([0, 1, 7])).unwrap();
/// ```
pub fn catch_panic<T>(body: impl FnOnce() -> T) -> Result<T, Panicked> {
    catch(body).map_err(Panicked)
}

/// A panic that [`catch_panic`] has caught. Any two are equal. `Debug` gives its place and message.
#[derive(Clone)]
pub struct Panicked(String);

impl PartialEq for Panicked {
    fn eq(&self, _: &Panicked) -> bool {
        true
    }
}

impl Debug for Panicked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.replace('\n', " "))
    }
}

/// For a panic that the hook did not see: it began on another thread, or the hook was replaced.
fn describe(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let text = owned.or_else(|| payload.downcast_ref::<&str>().copied());
    format!("panicked:\n{}", text.unwrap_or("(no message)"))
}
