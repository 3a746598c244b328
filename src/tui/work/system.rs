//! What jobs ask of the system, so that they delay no key and hold no memory longer than they need it.

use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};

/// By default glibc gives each thread a heap of its own, and keeps there even the large blocks that
/// were freed. With many short jobs, that would add a third to the memory of a large project.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these calls only set two numbers of the allocator, which locks them itself.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_ARENA_MAX, 3);
    }
}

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
