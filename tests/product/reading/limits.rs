//! Past a stated limit a file is refused by the limit's name, in a gigabyte of memory.

use std::io::Write;

use super::{field, zipped};
use crate::support::Folder;

#[track_caller]
fn refused(name: &str, content: impl AsRef<[u8]>, limit: &str) {
    let folder = Folder::new();
    let mut command = folder.write(name, content).command(&["export", name]);
    #[cfg(target_os = "linux")]
    // SAFETY: setrlimit may be called between fork and exec, and is given a valid limit.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            let cap = libc::rlimit {
                rlim_cur: 1 << 30,
                rlim_max: 1 << 30,
            };
            libc::setrlimit(libc::RLIMIT_DATA, &cap);
            Ok(())
        });
    }
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{name}: {message}");
    assert!(
        message.contains("limit") && message.contains(limit),
        "{name}: {message}"
    );
}

#[test]
fn a_tag_with_too_many_attributes() {
    let attributes: String = (0..400_000).map(|nth| format!(" a{nth}=\"1\"")).collect();
    let tag = format!("<p{attributes}>Cholera</p>");
    refused("a.html", format!("<html><body>{tag}</body></html>"), "1000");
    refused(
        "a.rss",
        format!("<rss><channel><item>{tag}</item></channel></rss>"),
        "1000",
    );
    refused(
        "a.jsonl",
        serde_json::json!({ "text": tag }).to_string(),
        "1000",
    );
}

#[test]
fn a_row_of_too_many_cells() {
    refused(
        "a.csv",
        format!("id,text\n{}", ",".repeat(60 << 20)),
        "16384",
    );
    refused(
        "a.ods",
        std::fs::read(field("repeated-cell.ods")).unwrap(),
        "cells",
    );
}

#[test]
fn an_object_of_too_many_values() {
    let zeros = "0,".repeat(30 << 20);
    refused(
        "a.jsonl",
        format!("{{\"text\":\"Cholera\",\"n\":[{zeros}0]}}"),
        "2000000",
    );
    let folder = Folder::new();
    let list = folder
        .write("a.json", format!("[{zeros}0]"))
        .run(&["export", "a.json"]);
    list.fails_with("a.json, line 1");
}

#[test]
fn an_archive_that_unpacks_to_too_much_or_nests_too_deeply() {
    let spaces = vec![b' '; 65 << 20];
    let bomb = zipped(&[("word/document.xml", &spaces)]);
    refused("a.docx", &bomb, "64 MB");
    refused("a.zip", zipped(&[("inner.zip", &bomb)]), "64 MB");
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(b"text\n")
        .and_then(|()| gzip.write_all(&spaces))
        .unwrap();
    refused("a.csv.gz", gzip.finish().unwrap(), "64 MB");
    let innermost = zipped(&[("a.txt", b"Cholera")]);
    let nested = (0..3).fold(innermost, |inner, _| zipped(&[("a.zip", &inner)]));
    refused("a.zip", nested, "3 archives");
}
