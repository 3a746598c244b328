//! The rules between modules that `docs/architecture.md` states.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A module may use only those that stand before it.
const LAYERS: &str = "progress named command_line database folders http text output corpus calendar messages lexicon reprint \
    vectors::encoder detect \
    measure formats::csv formats::span_cell formats::read vectors store project search learn patterns guidance events \
    evaluate annotate team feeds formats::write demo tui cli";

/// Each source file, by its path under `src`, without its comments and its unit tests.
fn sources() -> BTreeMap<String, String> {
    fn walk(folder: &Path) -> Vec<PathBuf> {
        let paths = folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths
            .flat_map(|path| {
                if path.is_dir() {
                    walk(&path)
                } else {
                    vec![path]
                }
            })
            .collect()
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |path: PathBuf| {
        let name = path
            .strip_prefix(&root)
            .unwrap()
            .to_str()?
            .strip_suffix(".rs")?
            .replace('\\', "/");
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.lines().take_while(|line| *line != "mod tests {");
        let code = code.filter(|line| !line.trim_start().starts_with("//"));
        (!name.ends_with("/tests")).then(|| (name, Vec::from_iter(code).join("\n")))
    };
    walk(&root).into_iter().filter_map(source).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

#[test]
fn a_module_uses_only_those_below_it() {
    let layer = |path: &str| LAYERS.split(' ').position(|layer| path.starts_with(layer));
    let mut breaches = BTreeSet::new();
    for (file, code) in sources() {
        let Some(own) = layer(&file.replace('/', "::")) else {
            assert!(
                ["lib", "main", "build", "formats/mod"].contains(&&*file),
                "{file} is in no layer"
            );
            continue;
        };
        for path in code.split("crate::").skip(1) {
            let listed = path.strip_prefix('{').and_then(|list| list.split_once('}'));
            let used = listed.map_or(vec![path], |(list, _)| list.split(", ").collect());
            for used in used.into_iter().filter(|used| layer(used) > Some(own)) {
                breaches.insert(format!("{file} uses {}", words(used).next().unwrap()));
            }
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn each_library_and_each_back_door_stays_in_its_place() {
    let only_in = [
        ("ratatui", "tui/"),
        ("crossterm", "tui/"),
        ("clap", "cli/"),
        ("rusqlite", "store/"),
    ];
    // Screens reach answers and give verdicts through the session, and write no entry themselves.
    let never_in_screens = [
        "Unblinded",
        "record_verdict",
        "saw_detector",
        "drawn_at_random",
        "Change",
    ];
    for (file, code) in sources() {
        let words: BTreeSet<&str> = words(&code).collect();
        for (library, home) in only_in {
            assert!(
                file.starts_with(home) || file == "database" || !words.contains(library),
                "{file} uses {library}"
            );
        }
        for name in never_in_screens
            .into_iter()
            .filter(|_| file.starts_with("tui/"))
        {
            let is_used = words.contains(name) && (name != "Change" || code.contains("Change::"));
            assert!(!is_used, "{file} uses {name}");
        }
    }
}

#[test]
fn no_type_and_no_folder_is_spread_too_wide() {
    let (mut types, mut folders) = (
        BTreeMap::<_, BTreeSet<_>>::new(),
        BTreeMap::<_, usize>::new(),
    );
    let sources = sources();
    for (file, code) in &sources {
        let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
        *folders.entry(folder).or_default() += 1;
        for line in code
            .lines()
            .filter(|line| line.starts_with("impl") && !line.contains(" for "))
        {
            let name =
                words(line).find(|word| word.len() > 1 && word.starts_with(char::is_uppercase));
            types
                .entry((file.split('/').next(), name))
                .or_default()
                .insert(file);
        }
    }
    types.retain(|_, files| files.len() > 4);
    folders.retain(|_, files| *files > 20);
    assert!(
        types.is_empty() && folders.is_empty(),
        "{types:#?} {folders:#?}"
    );
}
