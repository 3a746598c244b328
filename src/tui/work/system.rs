//! What jobs ask of the system, so that they delay no key and hold no memory longer than they need it.

use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};

/// Lowers this thread's priority and that of the threads that it starts, so that a key never waits
/// for a processor. Only on Linux is this priority a thread's own.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes and changes no memory.
    unsafe {
        libc::nice(10);
    }
}

/// Frees a value on a thread of its own. It may be the last holder of a large state, and freeing
/// that takes many milliseconds.
pub fn discard(value: impl Send + 'static) {
    static BIN: LazyLock<Sender<Box<dyn Send>>> = LazyLock::new(|| {
        let (bin, values) = channel();
        std::thread::spawn(|| {
            give_way();
            values.into_iter().for_each(drop);
        });
        bin
    });
    let _ = BIN.send(Box::new(value));
}
