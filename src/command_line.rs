//! Programs that the user names, such as a parser or a receiver of alerts. No shell runs them.

use anyhow::{Result, ensure};

/// Splits a command into its words. Quotes hold a word together. A backslash escapes the next
/// character as in a shell, except on Windows, where it is a part of paths.
pub fn words(command: &str) -> Result<Vec<String>> {
    split(command, cfg!(windows))
}

fn split(command: &str, keeps_backslashes: bool) -> Result<Vec<String>> {
    let words = match keeps_backslashes {
        true => shlex::split(&command.replace('\\', "\0")),
        false => shlex::split(command),
    };
    let words = Vec::from_iter(
        words
            .into_iter()
            .flatten()
            .map(|word| word.replace('\0', "\\")),
    );
    ensure!(
        !words.is_empty(),
        "{command:?} is empty or has an open quote"
    );
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(
            r#"C:\Python311\python.exe "\\host\My Files\parse.py" -q"#,
            true,
        );
        assert_eq!(
            words.unwrap(),
            [
                r"C:\Python311\python.exe",
                r"\\host\My Files\parse.py",
                "-q"
            ]
        );
        assert_eq!(split(r"my\ tool -q", false).unwrap(), ["my tool", "-q"]);
    }
}
