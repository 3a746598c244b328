//! `team`: what a coordinator lays down before assigning.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::say;
use crate::cli::support::opened;
use crate::cli::support::table::write_table;
use crate::corpus::Language;
use crate::messages::ENGLISH;
use crate::output::write_result;
use crate::project::{Overrides, Project};
use crate::store::Access;
use crate::team::{self, FieldKind, parse_share};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the annotation guidelines, or replace them with those in a text file
    Guidelines {
        workspace: PathBuf,
        /// Take the guidelines in this file; a line that starts with "# " is a heading
        #[arg(long, value_name = "FILE")]
        set: Option<PathBuf>,
        /// Go back to the shipped guidelines
        #[arg(long, conflicts_with = "set")]
        reset: bool,
        /// Those for annotators whose view is in this language [default: for all]
        #[arg(long, value_name = "CODE")]
        language: Option<Language>,
    },
    /// List the team's own fields on the form, or add, change or remove one
    #[command(after_help = "Example:\n  epimotif team field news.epimotif Source official,rumour")]
    Field {
        workspace: PathBuf,
        #[arg(requires = "change")]
        name: Option<String>,
        /// `number`, `text`, or choices with commas between them
        #[arg(group = "change")]
        kind: Option<FieldKind>,
        /// Take the field off the form; labels keep their answers
        #[arg(long, group = "change", requires = "name")]
        remove: bool,
    },
    /// List the examples that annotators practise on, or add articles that you have settled
    Practice {
        workspace: PathBuf,
        /// The ids of the articles
        ids: Vec<String>,
        #[arg(long, requires = "ids")]
        remove: bool,
    },
    /// Add a translation of the annotator's view, or print the English to translate
    Translation {
        #[arg(requires = "file")]
        workspace: Option<PathBuf>,
        /// A Fluent file that is named after its language, such as so.ftl
        file: Option<PathBuf>,
    },
    /// Lock a random share of a language, so that nothing is learnt from it or tuned on it
    TestSet {
        workspace: PathBuf,
        language: Language,
        #[arg(long, default_value = "20%", value_parser = parse_share)]
        share: f64,
        /// Give up the test set, and learn from its labels
        #[arg(long, conflicts_with = "share")]
        unlock: bool,
    },
}

fn open(workspace: &Path, changes: bool) -> Result<Project> {
    let access = if changes { Access::Write } else { Access::Read };
    Project::open(opened::open(workspace, access)?, Overrides::default())
}

fn print(text: &str) -> Result<()> {
    write_result(None, &[], |out| Ok(writeln!(out, "{}", text.trim_end())?))
}

fn print_table(titles: [&str; 2], rows: impl Iterator<Item = [String; 2]>) -> Result<()> {
    let rows = Vec::from_iter(rows.map(Vec::from));
    write_result(None, &[], |out| Ok(write_table(out, &titles, &rows)?))
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Guidelines {
            workspace,
            set: None,
            reset: false,
            language,
        } => {
            let project = open(&workspace, false)?;
            let messages = team::messages(&project, language.unwrap_or(Language::ENGLISH))?;
            print(&team::guidelines(&project, &messages))
        }
        Command::Guidelines {
            workspace,
            set,
            language,
            ..
        } => {
            team::set_guidelines(&mut open(&workspace, true)?, language, set.as_deref())?;
            say("The guidelines go out with the next assignment.");
            Ok(())
        }
        Command::Field {
            workspace,
            name,
            kind,
            ..
        } => {
            let mut project = open(&workspace, name.is_some())?;
            if let Some(name) = name {
                team::set_field(&mut project, &name, kind)?;
            }
            let fields = team::own_fields(&project).into_iter();
            print_table(
                ["field", "takes"],
                fields.map(|(name, kind)| [name, kind.to_string()]),
            )
        }
        Command::Practice {
            workspace,
            ids,
            remove,
        } => {
            let mut project = open(&workspace, !ids.is_empty())?;
            let find = |id: &String| {
                project
                    .find(id)
                    .with_context(|| format!("no article has the id {id}"))
            };
            let articles = ids.iter().map(find).collect::<Result<Vec<_>>>()?;
            team::set_practice(&mut project, &articles, !remove)?;
            let examples = team::practice_articles(&project)
                .into_iter()
                .map(|ix| project.article(ix));
            print_table(
                ["id", "title"],
                examples.map(|it| [it.id(), it.title()].map(str::to_owned)),
            )
        }
        Command::Translation {
            workspace: Some(workspace),
            file: Some(file),
        } => team::add_translation(&mut open(&workspace, true)?, &file).map(say),
        Command::Translation { .. } => print(ENGLISH),
        Command::TestSet {
            workspace,
            language,
            share,
            unlock,
        } => {
            let mut project = open(&workspace, true)?;
            match unlock {
                true => team::unlock_test_set(&mut project, language).map(say),
                false => team::lock_test_set(&mut project, language, share).map(say),
            }
        }
    }
}
