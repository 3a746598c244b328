//! The encoder and its download, with a tiny model of random weights on a server of our own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Output;

use super::tiny_model;
use crate::support::Folder;
use crate::support::encoder::least_agreement;

#[test]
fn the_forward_pass_agrees_with_sentence_transformers() {
    let cosine = least_agreement(Path::new(&tiny_model()), "tiny.json");
    assert!(cosine > 0.999_999, "{cosine}");
}

fn download(folder: &Folder, weights: fn(&[u8]) -> Vec<u8>) -> Output {
    download_with(folder, &["--revision", "main"], weights)
}

/// Serves the tiny model, with `weights` making the whole reply for its largest file.
fn download_with(folder: &Folder, flags: &[&str], weights: fn(&[u8]) -> Vec<u8>) -> Output {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let name = request[0]
                .split(' ')
                .nth(1)
                .unwrap()
                .rsplit('/')
                .next()
                .unwrap();
            let file = fs::read(Path::new(&tiny_model()).join(name)).unwrap();
            let from = request.iter().find_map(|line| {
                line.to_lowercase()
                    .strip_prefix("range: bytes=")?
                    .trim_end_matches('-')
                    .parse()
                    .ok()
            });
            let _ = stream.write_all(&match from {
                Some(from) if from == file.len() => {
                    b"HTTP/1.1 416 Done\r\nConnection: close\r\nContent-Length: 0\r\n\r\n".to_vec()
                }
                Some(from) => [b"HTTP/1.1 206", &whole(&file[from..])[12..]].concat(),
                None if name == "model.safetensors" => weights(&file),
                None => whole(&file),
            });
        }
    });
    let mut command =
        folder.command(&[&["guidance", "download", "--model", "model"], flags].concat());
    (command
        .env("HF_ENDPOINT", endpoint)
        .env("HF_HOME", folder.path("hf"))
        .env_remove("HF_HUB_CACHE"))
    .env("NO_PROXY", "127.0.0.1")
    .output()
    .unwrap()
}

fn whole(file: &[u8]) -> Vec<u8> {
    let head = format!(
        "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
        file.len()
    );
    [head.as_bytes(), file].concat()
}

fn not_found(_: &[u8]) -> Vec<u8> {
    b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n".to_vec()
}

#[test]
fn the_model_is_fetched_once() {
    let folder = Folder::new();
    assert!(download(&folder, whole).status.success());
    assert!(least_agreement(&folder.path("model"), "tiny.json") > 0.999);
    let again = download(&folder, not_found);
    assert!(String::from_utf8_lossy(&again.stderr).contains("was already in"));
}

#[test]
fn a_download_that_fails_leaves_no_file() {
    type Reply = fn(&[u8]) -> Vec<u8>;
    let failures: [(Reply, &str); 3] = [
        (not_found, "404"),
        (|file| whole(file)[..5000].to_vec(), "cannot download"),
        (
            |_| whole(b"<html>Sign in to use the Wi-Fi</html>"),
            "is not the model",
        ),
    ];
    for (reply, cause) in failures {
        let folder = Folder::new();
        let output = download(&folder, reply);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && message.contains(cause),
            "{message}"
        );
        assert!(!folder.path("model/config.json").exists());
    }
}

#[test]
fn files_of_the_users_are_not_downloaded_over() {
    let folder = Folder::new();
    folder.write("model/config.json", "mine");
    assert!(!download(&folder, whole).status.success());
    assert_eq!(folder.read("model/config.json"), "mine");
}

#[test]
fn a_model_that_was_cut_short_is_named() {
    let folder = Folder::new();
    download(&folder, whole);
    let weights = fs::read(folder.path("model/model.safetensors")).unwrap();
    folder
        .write("model/model.safetensors", &weights[..9000])
        .write("pairs.csv", "article,guideline\na,b\n");
    let args = [
        "guidance",
        "score",
        "pairs.csv",
        "--model",
        "model",
        "--comparison",
        "encoder",
    ];
    folder
        .run(&args)
        .fails_with("holds 9000 bytes where its header says");
}

#[test]
fn a_download_goes_on_from_where_it_broke_off() {
    let folder = Folder::new();
    assert!(
        !download(&folder, |file| whole(file)[..5000].to_vec())
            .status
            .success()
    );
    assert!(download(&folder, not_found).status.success());
    assert_eq!(fs::read_dir(folder.path("model")).unwrap().count(), 3);
}

#[test]
fn the_pinned_revision_must_have_its_checksums() {
    let output = download_with(&Folder::new(), &[], whole);
    assert!(String::from_utf8_lossy(&output.stderr).contains("config.json has the wrong checksum"));
}

#[test]
fn a_file_that_hugging_face_has_cached_is_not_fetched_again() {
    let folder = Folder::new();
    let cached = "hf/hub/models--sentence-transformers--paraphrase-multilingual-MiniLM-L12-v2/snapshots/main/model.safetensors";
    folder.write(
        cached,
        fs::read(Path::new(&tiny_model()).join("model.safetensors")).unwrap(),
    );
    assert!(download(&folder, not_found).status.success());
}
