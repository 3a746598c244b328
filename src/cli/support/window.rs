//! The window that Windows opens for a program that is double-clicked, or has a file dropped on it.
//! It closes when the program ends, and would take an error's message with it.

use std::io::{IsTerminal, stderr, stdin};
use std::path::Path;

/// Waits for Enter if the window is about to close on a person. A command that a scheduler runs
/// has a window of its own too, and must never wait.
pub fn keep_open(commands: &clap::Command) {
    let is_dropped = |first: std::ffi::OsString| {
        commands.find_subcommand(&first).is_none() && Path::new(&first).exists()
    };
    let is_by_hand = std::env::args_os().nth(1).is_none_or(is_dropped);
    if is_ours_alone() && is_by_hand && stdin().is_terminal() && stderr().is_terminal() {
        crate::cli::say("\nPress Enter to close this window.");
        let _ = stdin().read_line(&mut String::new());
    }
}

/// A shell that started the program would share its console.
#[cfg(windows)]
fn is_ours_alone() -> bool {
    use windows_sys::Win32::System::Console::GetConsoleProcessList;
    let mut processes = [0; 2];
    // SAFETY: the length that is given is that of the buffer.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 }
}

#[cfg(not(windows))]
fn is_ours_alone() -> bool {
    false
}
