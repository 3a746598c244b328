//! Assigning and merging from the screen: a few questions, then a job.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};

use super::Team;
use super::summary::table_lines;
use crate::folders::typed;
use crate::team::{
    self, AmbiguousAnnotator, Assigned, Assignment, MergeChoices, Merged, Rename, Split, Undated,
    parse_overlap,
};
use crate::tui::prelude::*;

pub enum Errand {
    /// Ends in the files, and in remarks on them.
    Assign(Job<(Vec<Assigned>, Vec<String>)>),
    Merge(Job<Merged>, PathBuf, MergeChoices),
}

pub fn ask_readers(team: &mut Team, cx: &mut Context) -> Result<()> {
    team.check_idle(cx)?;
    let question = "Who reads which languages? As in: anna=pl,en bob=en carol";
    cx.ask(question, "", |_: &mut Team, written, cx| {
        let words = shlex::split(written).context("a quotation mark is not closed")?;
        let split = Split {
            readers: words
                .iter()
                .map(|word| word.parse())
                .collect::<Result<_>>()?,
            overlap: 0.0,
            raters: None,
            seed: 0,
        };
        split.check(cx.project.languages())?;
        let question = "What share do several people read, to measure agreement on?";
        cx.ask(
            question,
            Split::USUAL_OVERLAP,
            move |_: &mut Team, written, cx| {
                let overlap = parse_overlap(written)?;
                ask_folder(
                    Split {
                        overlap,
                        ..split.clone()
                    },
                    cx,
                );
                Ok(())
            },
        );
        Ok(())
    });
    Ok(())
}

fn ask_folder(split: Split, cx: &mut Context) {
    let home = cx.project.workspace().path();
    let stem = home
        .and_then(Path::file_stem)
        .unwrap_or("articles".as_ref());
    let stem = stem.to_string_lossy().into_owned();
    let folder = home
        .unwrap_or(Path::new(""))
        .with_file_name(format!("{stem}-team"));
    let question = "Which folder do the files go to?";
    cx.ask(
        question,
        &folder.to_string_lossy(),
        move |team: &mut Team, folder, cx| {
            let (split, folder, stem) = (split.clone(), typed(folder), stem.clone());
            // Now, while the answers so far are still there to change the folder in.
            split.files(&folder, &stem)?;
            let assignment = Assignment::new(&cx.project, false);
            team.errand = Some(Errand::Assign(cx.jobs.spawn_write(
                "the assignment",
                move |progress| {
                    let assigned = assignment.run(&split, (&folder, &stem), progress)?;
                    let remarks = assignment.remarks(&assigned);
                    Ok((assigned, remarks))
                },
            )));
            Ok(())
        },
    );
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
