//! Follows the three tutorials: their commands are read from the pages, and their keys are typed here.

use std::collections::VecDeque;
use std::fs;
use std::path::Path;

use epimotif::command_line;
use epimotif::project::{Overrides, Project};
use epimotif::store::{Access, Workspace};
use epimotif::tui::Headless;

use super::picture::Frame;
use crate::commands::feed_server::Site;
use crate::support::{Folder, assert_current, workbench_on};

const PAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/tutorials");

struct Tutorial<'a> {
    folder: &'a Folder,
    /// The lines of its `sh` blocks that have not been run yet.
    commands: VecDeque<String>,
    printed: String,
}

impl<'a> Tutorial<'a> {
    fn new(page: &str, samples: &[&str], folder: &'a Folder) -> Self {
        for sample in samples {
            fs::copy(Path::new(PAGES).join(sample), folder.path(sample)).unwrap();
        }
        let text = fs::read_to_string(Path::new(PAGES).join(page)).unwrap();
        let blocks = text.split("```").filter_map(|it| it.strip_prefix("sh"));
        let lines = blocks.flat_map(str::lines).filter(|it| !it.is_empty());
        Self {
            folder,
            commands: lines.map(str::to_owned).collect(),
            printed: String::new(),
        }
    }

    /// Runs the next `count` commands, none of which opens the workbench.
    fn run(&mut self, count: usize) -> &mut Self {
        for line in self.commands.drain(..count) {
            let (command, file) = line.split_once(" > ").unwrap_or((&line, ""));
            let words = command_line::words(command).unwrap();
            assert_eq!(words[0], "epimotif");
            let ran = (self.folder).run(&Vec::from_iter(words[1..].iter().map(String::as_str)));
            assert!(ran.succeeded, "{line}: {}", ran.stderr);
            match file {
                "" => self.printed += &ran.stdout,
                _ => _ = self.folder.write(file, ran.stdout),
            }
        }
        self
    }

    /// The next command opens the workbench.
    fn open(&mut self) -> Headless {
        let line = self.commands.pop_front().unwrap();
        match Vec::from_iter(line.split(' '))[..] {
            ["epimotif", file] => opened(self.folder, file, None),
            ["epimotif", file, "--annotator", name] => opened(self.folder, file, Some(name)),
            _ => panic!("{line} opens no workbench"),
        }
    }

    /// Runs the rest, and returns all that was printed.
    fn finish(mut self) -> String {
        self.run(self.commands.len());
        self.printed
    }
}

fn opened(folder: &Folder, file: &str, annotator: Option<&str>) -> Headless {
    let workspace = Workspace::open(&folder.path(file), Access::Write).unwrap();
    let overrides = Overrides {
        annotator: annotator.map(str::to_owned),
        ..Overrides::default()
    };
    workbench_on(Project::open(workspace, overrides).unwrap())
}

fn illustrate(name: &str, workbench: &mut Headless, size: (u16, u16)) {
    let picture = Frame::of(workbench, size).picture();
    assert_current(&format!("docs/images/{name}.svg"), &picture);
}

/// Answers yes to the articles that have one of these words, and no to the others.
fn answer_all(view: &mut Headless, words: &[&str]) {
    for _ in 0..view.project().len() {
        if view.text().contains("Umejibu makala zote") {
            break;
        }
        let is_relevant = words.iter().any(|word| view.text().contains(word));
        view.press(if is_relevant { "y<Enter>" } else { "n" });
    }
    view.shows("Umejibu makala zote");
}

#[test]
fn a_coordinator_and_two_annotators_get_from_a_file_to_a_corpus_and_a_detector() {
    const REPORTS: [&str; 8] = [
        "Turkana", "Uganda", "dengue", "Nakuru", "Kagera", "Burundi", "Malawi", "Goma",
    ];
    let folder = Folder::new();
    let mut coordinator = Tutorial::new("coordinator.md", &["habari.csv"], &folder);
    (coordinator.run(5).open())
        .press("/Mwanza<Enter>y<Enter>PNWagonjwa wamethibitishwa.<Enter>")
        .shows("● relevant");
    coordinator.run(1);

    let (sent, received) = ("round-1/habari-amina.epimotif", "habari-amina.epimotif");
    fs::rename(folder.path(sent), folder.path(received)).unwrap();
    let mut annotator = Tutorial::new("annotator.md", &[], &folder);
    let mut amina = annotator.open();
    amina.press("<Enter>y").shows("Wagonjwa wamethibitishwa.");
    // The page is in English, and so are its pictures.
    amina.press("<Enter>lEnglish<Enter>").shows("0 of");
    illustrate("annotator", &mut amina, (80, 16));
    illustrate("form", amina.press("y").shows("Disease"), (80, 16));
    amina.resize(80, 24).press("<Esc>lKiswahili<Enter>");
    answer_all(&mut amina, &REPORTS);
    drop(amina);
    annotator.finish();
    fs::rename(folder.path(received), folder.path(sent)).unwrap();
    let mut baraka = opened(&folder, "round-1/habari-baraka.epimotif", None);
    answer_all(baraka.press("<Enter><Esc>"), &["Ebola", "Burundi", "Goma"]);
    drop(baraka);

    let mut team = coordinator.run(2).open();
    team.press("<Tab><Tab><Tab><Tab>").shows("tie");
    illustrate("team", &mut team, (100, 26));
    team.press("NSoma tena.<Enter>");
    for _ in 0..20 {
        if !team.text().contains("Nothing in this list is left") {
            team.press("<Enter>");
        }
    }
    team.shows("Nothing in this list is left");
    drop(team);
    let printed = coordinator.finish();

    let mut baraka = opened(&folder, "round-2/habari-baraka.epimotif", None);
    baraka.press("<Enter><Enter>o").shows("Jibu la mratibu");
    assert!(printed.contains("On the locked test set"), "{printed}");
    let rows = |split| {
        folder
            .read(&format!("corpus/{split}.jsonl"))
            .lines()
            .count()
    };
    assert_eq!([rows("train") + rows("dev"), rows("test")], [16, 4]);
    let is_found = |line: &str| line.starts_with("h1 ") && line.contains("cholera");
    assert!(printed.lines().any(is_found), "{printed}");
}

#[test]
fn an_analyst_gets_from_two_days_of_news_to_a_bulletin() {
    let (folder, site) = (Folder::new(), Site::new());
    let mut analyst = Tutorial::new("analyst.md", &["monday.csv", "tuesday.csv"], &folder);
    site.publish("/rss", &["story"]);
    for command in &mut analyst.commands {
        *command = command.replace("https://example.org/afya/rss", &site.url("/rss"));
    }

    let mut monday = analyst.run(1).open();
    monday.click("Events").shows("Inbox: 5 events");
    monday.press("/anthrax<Enter>n<Esc>/cholera<Enter>+<Esc>");
    drop(monday);

    let mut tuesday = analyst.run(1).open();
    tuesday.resize(132, 32).click("Events");
    tuesday.shows("Inbox: 2 of 6").shows("cases 118 → 342");
    tuesday.lacks("Anthrax");
    illustrate("events", &mut tuesday, (132, 32));
    tuesday.press("yNThe ministry confirms the figures.<Enter>");
    tuesday.press("<Down>MUndiagnosed<Enter>");
    tuesday.shows("now one event, Marburg");
    drop(tuesday);
    analyst.finish();

    let bulletin = folder.read("bulletin.html");
    assert!(bulletin.contains("Confirmed: Cholera in Tanzania (342 cases and 14 deaths)"));
    assert!(bulletin.contains("The ministry confirms the figures."));
    assert!(!bulletin.contains("Anthrax") && !bulletin.contains("Undiagnosed"));
    assert!(site.requests().iter().any(|it| it.starts_with("/rss")));
}
