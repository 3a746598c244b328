//! The parts of the manual that are made from the product. `UPDATE=1 cargo test manual` renews them.

mod picture;
mod tutorials;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{assert_current, demo};
use picture::{Frame, animation};

#[test]
fn the_page_of_keys_is_current() {
    assert_current("docs/keys.md", &epimotif::tui::manual_page());
}

#[test]
fn the_picture_of_the_workbench_is_the_real_screen() {
    let frame = Frame::of(&mut demo(), (124, 30));
    assert_current("docs/images/workbench.svg", &frame.picture());
}

#[test]
fn the_readmes_animation_is_a_real_run() {
    const SIZE: (u16, u16) = (124, 30);
    #[rustfmt::skip]
    let steps = [
        ("", "Flagged", "Articles in any language come likeliest first, with the evidence marked."),
        ("y", "Disease", "y says that it reports an outbreak. The form is already filled in."),
        ("<Enter><Tab>", "precision", "Curves shows what the threshold θ trades."),
        ("<Tab>lAll<Enter>", "missed", "Errors says why each article was missed, and previews a fix."),
        ("<Tab><Tab><Tab>", "Inbox", "Events joins the reports across languages, and says what has changed."),
    ];
    let mut workbench = demo();
    workbench.resize(SIZE.0, SIZE.1);
    let frames = steps.map(|(keys, shown, caption)| {
        (Frame::of(workbench.press(keys).shows(shown), SIZE), caption)
    });
    assert_current("docs/images/tour.svg", &animation(&frames));
}

/// Each page of the manual, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "docs", "docs/tutorials", "docs/figures"];
    let files = folders.map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths = files.into_iter().flatten().map(|it| it.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let mut anchor = heading.trim().to_lowercase().replace(' ', "-");
        anchor.retain(|c| c.is_alphanumeric() || c == '-');
        anchor
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|it| it.split_once(')'));
        for (link, _) in links.filter(|it| !it.0.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let has_heading = |text: String| {
                let mut headings = text.lines().filter(|it| it.starts_with('#'));
                headings.any(|it| anchor(it.trim_start_matches('#')) == heading)
            };
            let is_sound = match heading {
                "" => target.exists(),
                _ => fs::read_to_string(target).is_ok_and(has_heading),
            };
            broken.extend((!is_sound).then(|| format!("{}: {link}", page.display())));
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
