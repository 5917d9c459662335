//! Turns a panic into a value, without the noise that thousands of them would print.

use std::any::Any;
use std::cell::{Cell, RefCell};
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

/// For a panic that the hook did not see: it began on another thread, or the hook was replaced.
fn describe(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let text = owned.or_else(|| payload.downcast_ref::<&str>().copied());
    format!("panicked:\n{}", text.unwrap_or("(no message)"))
}
