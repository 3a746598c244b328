//! Lists the lexicons, their reports and the written names of localities for compiling in, so that a
//! new language needs no code, and digests the code behind scores and the search index, so that a
//! workspace never uses those of another build.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    list_lexicons()?;
    list_localities()?;
    print_digest("TEXT_DIGEST", &["src/text"])?;
    print_digest(
        "DETECTION_DIGEST",
        &[
            "src/text",
            "src/lexicon",
            "src/detect",
            "assets",
            "lexicons",
        ],
    )
}

fn print_digest(name: &str, folders: &[&str]) -> io::Result<()> {
    let mut digest = DefaultHasher::new();
    for folder in folders {
        println!("cargo::rerun-if-changed={folder}");
        add_to_digest(Path::new(folder), &mut digest)?;
    }
    println!("cargo::rustc-env={name}={}", digest.finish());
    Ok(())
}

fn list_lexicons() -> io::Result<()> {
    println!("cargo::rerun-if-changed=lexicons");
    let mut list = String::new();
    for path in files_in(Path::new("lexicons"))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(code) = name.strip_suffix(".toml").filter(|code| code.len() <= 3) {
            let reports = format!("lexicons/reports/{code}.txt");
            let reports = match Path::new(&reports).exists() {
                true => included(&reports),
                false => "\"\"".to_owned(),
            };
            let words = included(&format!("lexicons/{name}"));
            list += &format!("({code:?}, {words}, {reports}),\n");
        }
    }
    write_list("lexicons.rs", &list)
}

fn list_localities() -> io::Result<()> {
    const FOLDER: &str = "assets/localities/written";
    let mut list = String::new();
    for path in files_in(Path::new(FOLDER))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(code) = name.strip_suffix(".tsv") {
            list += &format!("({code:?}, {}),\n", included(&format!("{FOLDER}/{name}")));
        }
    }
    write_list("localities.rs", &list)
}

fn write_list(file: &str, list: &str) -> io::Result<()> {
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(file), format!("&[{list}]"))
}

fn included(path: &str) -> String {
    format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{path}"))"#)
}

fn add_to_digest(folder: &Path, digest: &mut DefaultHasher) -> io::Result<()> {
    for path in files_in(folder)? {
        if path.is_dir() {
            add_to_digest(&path, digest)?;
        } else {
            digest.write(&fs::read(path)?);
        }
    }
    Ok(())
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
