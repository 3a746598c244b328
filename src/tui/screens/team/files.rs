//! Assigning and merging from the screen: a few questions, then a job.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};

use super::Team;
use super::summary::table_lines;
use crate::folders::typed;
use crate::team::{
    self, AmbiguousAnnotator, Assigned, Assignment, MergeChoices, Merged, Rename, Split, Undated,
    parse_share,
};
use crate::tui::prelude::*;

pub enum Errand {
    /// Ends in the files, and in remarks on them.
    Assign(Job<(Vec<Assigned>, Vec<String>)>),
    Merge(Job<Merged>, PathBuf, MergeChoices),
}

pub fn ask_readers(team: &mut Team, cx: &mut Context) -> Result<()> {
    team.check_idle(cx)?;
    let home = cx.project.workspace().path();
    let stem = home
        .and_then(Path::file_stem)
        .unwrap_or("articles".as_ref());
    let stem = stem.to_string_lossy().into_owned();
    let folder = home
        .unwrap_or(Path::new(""))
        .with_file_name(format!("{stem}-team"));
    let folder = folder.to_string_lossy();
    let questions = [
        Question("Who reads what", "", "as in: anna=pl,en bob=en carol"),
        Question(
            "Overlap",
            Split::USUAL_OVERLAP,
            "the share that several people read",
        ),
        Question("Folder", &folder, "where the files go"),
        Question("Readers of each", "", "how many read the overlap; else all"),
        Question("Only unlabelled", "no", "yes, as for a second round"),
        Question("Blind", "no", "yes hides the detector until the verdict"),
        Question(
            "View language",
            "",
            "such as sw; else their system's or their articles'",
        ),
        Question("Seed", "0", "another seed gives another split"),
    ];
    let assign = move |team: &mut Team, answers: [&str; 8], cx: &mut Context| {
        let [
            readers,
            overlap,
            folder,
            raters,
            unlabelled,
            blind,
            view_language,
            seed,
        ] = answers;
        let readers = shlex::split(readers).context("a quotation mark is not closed")?;
        let raters = (!raters.is_empty()).then(|| raters.parse().ok().filter(|count| *count >= 2));
        let split = Split {
            readers: readers
                .iter()
                .map(|word| word.parse())
                .collect::<Result<_>>()?,
            overlap: parse_share(overlap)?,
            raters: raters
                .map(|it| it.context("the readers of each are a number from 2 up"))
                .transpose()?,
            seed: seed.parse().context("the seed is a whole number")?,
        };
        let mut assignment = Assignment::new(&cx.project, is_yes(unlabelled)?);
        assignment.blind = is_yes(blind)?;
        assignment.view_language = (!view_language.is_empty())
            .then(|| view_language.parse())
            .transpose()?;
        let (folder, stem) = (typed(folder), stem.clone());
        // These can fail now, while the answers are still there to change.
        assignment.check(&split, (&folder, &stem))?;
        team.errand = Some(Errand::Assign(cx.jobs.spawn_write(
            "the assignment",
            move |progress| {
                let assigned = assignment.run(&split, (&folder, &stem), progress)?;
                let remarks = assignment.remarks(&assigned);
                Ok((assigned, remarks))
            },
        )));
        Ok(())
    };
    cx.open(Questions::new("Assign", questions, assign));
    Ok(())
}

fn is_yes(typed: &str) -> Result<bool> {
    match typed.to_lowercase().as_str() {
        "yes" | "y" => Ok(true),
        "no" | "n" | "" => Ok(false),
        _ => anyhow::bail!("{typed:?} is neither yes nor no"),
    }
}

pub fn ask_others(team: &mut Team, cx: &mut Context) -> Result<()> {
    team.check_idle(cx)?;
    let question = "Workspace to merge, or a folder of them";
    cx.ask(question, "", |team: &mut Team, written, cx| {
        ensure!(!written.is_empty(), "type the name of a file or a folder");
        let other = typed(written);
        ensure!(other.exists(), "there is no {}", other.display());
        team.merge(other, MergeChoices::default(), cx);
        Ok(())
    });
    Ok(())
}

impl Team {
    fn check_idle(&self, cx: &Context) -> Result<()> {
        ensure!(!cx.is_importing(), "wait for the import to end");
        ensure!(
            self.errand.is_none(),
            "wait for the present assigning or merging to end"
        );
        Ok(())
    }

    fn merge(&mut self, other: PathBuf, answers: MergeChoices, cx: &mut Context) {
        let (workspace, others, given) = (
            cx.project.workspace().clone(),
            [other.clone()],
            answers.clone(),
        );
        let job = cx.jobs.spawn_write("the merge", move |progress| {
            team::merge(&workspace, &others, &given, progress)
        });
        self.errand = Some(Errand::Merge(job, other, answers));
    }

    pub(super) fn follow_errand(&mut self, cx: &mut Context) -> Result<()> {
        match self.errand.take() {
            Some(Errand::Assign(job)) if let Some(result) = job.finished() => {
                let (assigned, remarks) = result.context("nothing was assigned")?;
                cx.project.sync()?;
                let mut lines = table_lines(&Assigned::table(&assigned), &cx.settings.theme);
                let next = format!(
                    "Send each their file; {} takes their work in.",
                    cx.key("merge")
                );
                lines.extend(
                    [String::new()]
                        .into_iter()
                        .chain(remarks)
                        .chain([next])
                        .map(Line::from),
                );
                cx.page("Assigned", lines);
            }
            Some(Errand::Merge(job, other, answers)) if let Some(result) = job.finished() => {
                match result {
                    Ok(merged) => {
                        cx.project.sync()?;
                        cx.say(format!("Merged: {merged}."));
                    }
                    Err(error) if error.is::<AmbiguousAnnotator>() => {
                        ask_who(error.downcast()?, other, answers, cx)
                    }
                    Err(error) if error.is::<Undated>() => {
                        ask_which(error.downcast()?, other, answers, cx)
                    }
                    Err(error) => return Err(error.context("nothing was merged")),
                }
            }
            running => self.errand = running,
        }
        Ok(())
    }
}

fn ask_which(undated: Undated, other: PathBuf, answers: MergeChoices, cx: &mut Context) {
    cx.say(format!("{undated}."));
    let choice = |file: PathBuf| {
        let name = file.file_name().unwrap_or("this workspace".as_ref());
        Choice::new(name.to_string_lossy().into_owned(), file)
    };
    let title = format!("Which file has the right labels by {}?", undated.name);
    cx.pick(
        &title,
        undated.files.map(choice).into(),
        move |team: &mut Team, file, cx| {
            let mut answers = answers.clone();
            answers.preferred.push(file);
            team.merge(other.clone(), answers, cx);
            Ok(())
        },
    );
}

fn ask_who(namesakes: AmbiguousAnnotator, other: PathBuf, answers: MergeChoices, cx: &mut Context) {
    let AmbiguousAnnotator { file, name, .. } = namesakes;
    cx.say(format!(
        "Two copies have labels by “{name}”. If that is one person, type {name}."
    ));
    let question = format!(
        "Who worked as “{name}” in {}?",
        file.file_name().unwrap_or_default().display()
    );
    cx.ask(&question, "", move |team: &mut Team, who, cx| {
        ensure!(!who.is_empty(), "type a name; {name} if it is one person");
        let rename = Rename {
            file: file.clone(),
            from: name.clone(),
            to: who.to_owned(),
        };
        let mut answers = answers.clone();
        answers.renames.push(rename);
        team.merge(other.clone(), answers, cx);
        Ok(())
    });
}
