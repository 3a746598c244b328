//! A program in a real pseudo-terminal, with a screen that can be waited for.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{BINARY, Folder};

/// Only a hang waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Everything that the program has written.
    pub bytes: Vec<u8>,
}

impl Pty {
    /// epimotif at 80×24.
    pub fn open(folder: &Folder, args: &[&str]) -> Self {
        Self::spawn(folder, &[&[BINARY], args].concat())
    }

    pub fn spawn(folder: &Folder, words: &[&str]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let child = pair.slave.spawn_command(command(folder, words)).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (send, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = send.send(buffer[..length].to_vec());
            }
        });
        Self {
            child,
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            parser: vt100::Parser::default(),
            bytes: Vec::new(),
        }
    }

    /// Runs a program until it shows `text`, closes its terminal, and returns whether the program
    /// then ended with success.
    pub fn close_under(folder: &Folder, words: &[&str], text: &str) -> bool {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = pair.slave.spawn_command(command(folder, words)).unwrap();
        drop(pair.slave);
        let (group, text) = (child.process_id().unwrap(), text.to_owned());
        let (send, ended) = channel();
        std::thread::spawn(move || {
            let mut reader = pair.master.try_clone_reader().unwrap();
            let (mut parser, mut buffer) = (vt100::Parser::default(), [0; 1 << 14]);
            while !parser.screen().contents().contains(&text) {
                let length = reader.read(&mut buffer).unwrap();
                assert!(length > 0, "no {text:?} in\n{}", parser.screen().contents());
                parser.process(&buffer[..length]);
            }
            drop((reader, pair.master));
            send.send(child.wait().unwrap().success())
        });
        let ended = ended.recv_timeout(PATIENCE);
        if ended == Err(RecvTimeoutError::Timeout) {
            send_signal("KILL", &format!("-{group}"));
        }
        ended.unwrap_or(false)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        let size = PtySize {
            rows,
            cols,
            ..PtySize::default()
        };
        self.master.resize(size).unwrap();
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// Takes in the next output. Returns false once the program has ended.
    fn read(&mut self) -> bool {
        let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
            return false;
        };
        self.parser.process(&bytes);
        self.bytes.extend(bytes);
        true
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_for_any(&[text]);
        self
    }

    /// Returns which of `texts` came.
    #[track_caller]
    pub fn wait_for_any(&mut self, texts: &[&str]) -> usize {
        loop {
            let shown = self.screen().contents();
            if let Some(nth) = texts.iter().position(|text| shown.contains(text)) {
                return nth;
            }
            assert!(self.read(), "no {texts:?} in\n{shown}");
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            assert!(self.read(), "it ended on\n{}", self.screen().contents());
        }
    }

    /// Waits for the end, and returns whether it was a success.
    pub fn end(&mut self) -> bool {
        while self.read() {}
        let _ = self.child.kill();
        self.child.wait().unwrap().success()
    }

    /// As `kill -NAME` does. Afterwards the screen holds all that the program drew.
    pub fn signal(&mut self, name: &str) {
        send_signal(name, &self.child.process_id().unwrap().to_string());
        self.end();
    }

    /// As `signal("KILL")`, without the wait for a shell to start.
    pub fn kill(&mut self) {
        let child: &mut dyn Child = &mut *self.child;
        let process = child.downcast_mut::<std::process::Child>().unwrap();
        std::process::Child::kill(process).unwrap();
        self.end();
    }

    /// The terminal's modes, such as echo, to compare before and after.
    #[cfg(unix)]
    pub fn modes(&self) -> String {
        format!("{:?}", self.master.get_termios().unwrap().local_flags)
    }
}

fn command(folder: &Folder, words: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
    command.cwd(folder.path(""));
    command.env("TERM", "xterm-256color");
    for (name, value) in folder.environment() {
        command.env(name, value);
    }
    command
}

fn send_signal(name: &str, process: &str) {
    let sent = std::process::Command::new("sh")
        .args(["-c", &format!("kill -{name} {process}")])
        .status();
    assert!(sent.unwrap().success());
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
