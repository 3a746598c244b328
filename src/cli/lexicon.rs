//! `lexicon`: what the lexicons hold, whether they are sound, and a copy to edit.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::support::input::DetectionFlags;
use super::support::table::write_table;
use crate::corpus::Language;
use crate::lexicon::{Cue, Disease, Lexicon, Lexicons, Severity};
use crate::output::write_result;
use crate::store::Workspace;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show how many diseases each language names or, for one language, its names
    List {
        #[command(flatten)]
        selection: Selection,
        /// Write JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Find names that clash, are too short or can never match
    Check(Selection),
    /// Write a language's lexicon, with a workspace's edits, as TOML
    Export {
        #[command(flatten)]
        selection: Selection,
        /// Write to FILE instead of standard output
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Collect a language's disease names from Wikidata, as a TOML file to review
    Fetch(super::wikidata::Args),
}

#[derive(clap::Args)]
struct Selection {
    /// Languages, TOML lexicons or folders of them, and a workspace [default: every language]
    #[arg(value_name = "LANGUAGE|FILE")]
    targets: Vec<String>,
    /// The same as naming the language
    #[arg(long)]
    language: Vec<Language>,
    /// Apply the edits in this workspace
    #[arg(long, value_name = "FILE")]
    workspace: Option<PathBuf>,
    /// Load the TOML lexicons in DIR [default: lexicons/ in the settings folder]
    #[arg(long, value_name = "DIR")]
    lexicons: Option<PathBuf>,
    /// Replace the disease names with those in DIR/<language>.txt, one a line
    #[arg(long, value_name = "DIR")]
    names: Option<PathBuf>,
}

impl Selection {
    /// The lexicons, and the languages asked for: those named, or else those of the files named.
    fn load(self) -> Result<(Lexicons, Vec<Language>)> {
        let detection = DetectionFlags {
            lexicons: self.lexicons,
            names: self.names,
            ..DetectionFlags::default()
        };
        let mut lexicons = detection.overrides()?.lexicons;
        let (mut named, mut implied, mut workspace) = (self.language, Vec::new(), self.workspace);
        for target in self.targets {
            let path = Path::new(&target);
            match Language::parse(&target) {
                _ if Workspace::is_at(path) => workspace = Some(path.to_owned()),
                Ok(language) => named.push(language),
                Err(_) if path.exists() => {
                    let own = Lexicons::shipped().with_folder(path)?.own_languages();
                    ensure!(
                        !own.is_empty(),
                        "{target} holds no lexicon, such as pl.toml"
                    );
                    implied.extend(own);
                    lexicons = lexicons.with_folder(path)?;
                }
                Err(error) => return Err(error).context(format!("there is no file {target}")),
            }
        }
        if let Some(path) = workspace {
            ensure!(
                Workspace::is_at(&path),
                "{} is no workspace",
                path.display()
            );
            let project = detection.unscored_project(&path)?;
            let edits = project.lexicons().edits().to_vec();
            match edits.is_empty() {
                true => implied.extend(project.languages().keys()),
                false => implied.extend(edits.iter().map(|edit| edit.language)),
            }
            lexicons = lexicons.with_edits(edits);
        }
        let mut languages = if named.is_empty() { implied } else { named };
        languages.sort();
        languages.dedup();
        if languages.is_empty() {
            languages = lexicons.languages();
        }
        Ok((lexicons, languages))
    }
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::List { selection, json } => {
            let (lexicons, languages) = selection.load()?;
            write_result(None, &[], |out| match languages[..] {
                [only] => list_names(&lexicons.get(only), json, out),
                _ => list_coverage(&lexicons, &languages, json, out),
            })
        }
        Command::Fetch(args) => super::wikidata::run(args),
        Command::Check(selection) => {
            let (lexicons, languages) = selection.load()?;
            check(&lexicons, &languages)
        }
        Command::Export { selection, output } => {
            let (lexicons, languages) = selection.load()?;
            let [language] = languages[..] else {
                let example = languages[0];
                bail!("a lexicon is one language's: name it, as in `lexicon export {example}`");
            };
            let toml = lexicons.get(language).to_toml();
            write_result(output.as_deref(), &[], |out| {
                Ok(out.write_all(toml.as_bytes())?)
            })
        }
    }
}

fn list_coverage(
    lexicons: &Lexicons,
    languages: &[Language],
    json: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let counts = |language: Language| {
        let lexicon = lexicons.get(language);
        [
            lexicon
                .diseases()
                .filter(|&d| lexicon.has_local_name(d))
                .count(),
            lexicon
                .names()
                .iter()
                .filter(|name| name.is_local())
                .count(),
            Cue::ALL
                .iter()
                .flat_map(|&cue| lexicon.stems_of(cue))
                .count(),
        ]
    };
    if json {
        let entry = |&language: &Language| {
            let [diseases, names, cues] = counts(language);
            serde_json::json!({
                "language": language, "name": language.name(),
                "diseases": diseases, "names": names, "cues": cues,
            })
        };
        let entries: serde_json::Value = languages.iter().map(entry).collect();
        return Ok(writeln!(out, "{entries:#}")?);
    }
    let row = |&language: &Language| {
        let names = [language.to_string(), language.name().to_owned()];
        (names
            .into_iter()
            .chain(counts(language).map(|count| count.to_string())))
        .collect()
    };
    let rows: Vec<Vec<String>> = languages.iter().map(row).collect();
    write_table(
        out,
        &["code", "language", ">diseases", ">names", ">cues"],
        &rows,
    )?;
    let international = Disease::all().filter(|d| !d.international_names().is_empty());
    Ok(writeln!(
        out,
        "\nOf {} diseases, {} also have international names, which match in every language.",
        Disease::all().len(),
        international.count()
    )?)
}

fn list_names(lexicon: &Lexicon, json: bool, out: &mut dyn Write) -> Result<()> {
    let names_of = |disease| lexicon.names_of(disease).map(|name| name.text.as_str());
    if json {
        let entry = |disease: Disease| {
            (
                disease.id(),
                serde_json::Value::from_iter(names_of(disease)),
            )
        };
        let entries: serde_json::Value = lexicon.diseases().map(entry).collect();
        return Ok(writeln!(out, "{entries:#}")?);
    }
    let row = |d: Disease| vec![d.id().to_owned(), Vec::from_iter(names_of(d)).join("; ")];
    let rows: Vec<_> = lexicon.diseases().map(row).collect();
    Ok(write_table(out, &["disease", "names"], &rows)?)
}

fn check(lexicons: &Lexicons, languages: &[Language]) -> Result<()> {
    let mut errors = 0;
    write_result(None, &[], |out| {
        for &language in languages {
            for problem in lexicons.get(language).check() {
                errors += usize::from(problem.severity == Severity::Error);
                writeln!(out, "{language}: {problem}")?;
            }
        }
        if errors == 0 {
            writeln!(out, "No errors in {}.", counted(languages.len(), "lexicon"))?;
        }
        Ok(())
    })?;
    ensure!(errors == 0, "found {}", counted(errors, "faulty name"));
    Ok(())
}
