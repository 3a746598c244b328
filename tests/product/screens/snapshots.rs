//! Every screen of the demo, whole, at two sizes. `UPDATE=1 cargo test snapshots` renews them.

use crate::support::assert_current;
use crate::support::demo;

const SCREENS: [&str; 9] = [
    "read", "curves", "errors", "lexicon", "team", "events", "patterns", "guidance", "feeds",
];

#[test]
fn every_screen_looks_as_it_did() {
    let mut workbench = demo();
    for screen in SCREENS {
        let mut drawn = String::new();
        for (width, height) in [(80, 24), (140, 40)] {
            drawn += &workbench.resize(width, height).settle().text();
        }
        assert_current(&format!("tests/fixtures/screens/{screen}.txt"), &drawn);
        workbench.press("<Tab>");
    }
    assert!(
        workbench.text().contains("Articles: likeliest"),
        "a screen has no snapshot"
    );
}
