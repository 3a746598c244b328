//! The work that goes on whatever the screen: importing, scoring, learning, hearing other processes.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};

use super::context::Context;
use super::dialogs::Choice;
use super::jobs::Job;
use super::screen::Screens;
use crate::formats::read::ReadOptions;
use crate::progress::Progress;
use crate::text::counted;
use crate::workspace::{ImportId, ImportReport, Learnt, Revision, Scored};

const SYNC_EVERY: Duration = Duration::from_millis(500);

/// A corpus that has been read into the workspace.
struct Imported {
    input: PathBuf,
    options: ReadOptions,
    report: ImportReport,
    remarks: String,
}

#[derive(Default)]
pub struct Background {
    import: Option<Job<Imported, ImportId>>,
    /// The last import, if it left out conflicts.
    conflicts: Option<Imported>,
    /// The import's articles show as they arrive.
    followed: bool,
    scoring: Option<Job<(), Scored>>,
    /// The revisions of the articles and the detector that scoring last began with.
    scored: Option<(u64, u64)>,
    /// Jobs that end in something to say.
    errands: Vec<Job<String>>,
    learning: Option<Job<(), Learnt>>,
    /// The revision that learning last began with.
    learnt: Option<Revision>,
    curves: Option<Revision>,
    synced: Option<Instant>,
    /// The study was read afresh, so an open dialog may point at another article.
    pub has_started_over: bool,
}

impl Context {
    /// Reads a corpus into the workspace. Its articles can be labelled as they come.
    /// Leaving the workbench waits for the end.
    pub fn import(&mut self, input: PathBuf, options: ReadOptions) -> Result<()> {
        self.import_and_wait(input, options, false)
    }

    fn import_and_wait(
        &mut self,
        input: PathBuf,
        options: ReadOptions,
        corrects: bool,
    ) -> Result<()> {
        let name = format!("the import of {}", input.display());
        self.start_import(input, options, corrects)?;
        if let Some(job) = &self.background.import {
            self.jobs.count_as_write(&name, job);
        }
        Ok(())
    }

    /// As [`Self::import`], for the corpus that the workbench was started on. Leaving stops it,
    /// since the same command reads it again.
    pub(super) fn open_corpus(&mut self, input: PathBuf, options: ReadOptions) -> Result<()> {
        self.start_import(input, options, false)
    }

    /// Shows the conflicts of the last import, and reads its file again if they are to be taken.
    pub(super) fn ask_corrections(&mut self) -> Result<()> {
        let last = self.background.conflicts.as_ref();
        let last = last.context("the last import had no conflict with the workspace")?;
        let (input, options) = (last.input.clone(), last.options.clone());
        let title = format!(
            "{} with the file",
            counted(last.report.conflicts, "conflict")
        );
        let answers = [
            ("Keep the workspace's values", false),
            ("Take the file's values", true),
        ];
        let answers = answers.map(|(name, takes)| Choice::new(name, takes));
        let examples = last.report.examples.iter().take(3).map(String::as_str);
        self.say(format!("{}.", examples.collect::<Vec<_>>().join("; ")));
        self.pick(
            &title,
            answers.into(),
            move |_: &mut Screens, takes, cx| match takes {
                true => cx.import_and_wait(input.clone(), options.clone(), true),
                false => Ok(()),
            },
        );
        Ok(())
    }

    fn start_import(&mut self, input: PathBuf, options: ReadOptions, corrects: bool) -> Result<()> {
        anyhow::ensure!(!self.is_importing(), "wait for the present import to end");
        let workspace = self.study.workspace().clone();
        self.background.import = Some(self.jobs.stream(move |progress, began| {
            progress.set_task("Importing");
            let mut importer = workspace.importer()?;
            began(importer.id());
            if corrects {
                importer.take_corrections();
            }
            let read = importer.read(&input, &options, progress)?;
            let report = importer.finish()?;
            // The folder is known to whoever named the file, and the bottom line is short.
            let folder = input.parent().filter(|folder| folder.file_name().is_some());
            let folder = folder.map(|folder| folder.join("").display().to_string());
            let remarks = read.remarks().into_iter().map(|remark| match &folder {
                Some(folder) => format!("; {}", remark.replace(folder, "")),
                None => format!("; {remark}"),
            });
            Ok(Imported {
                remarks: remarks.collect(),
                input,
                options,
                report,
            })
        }));
        Ok(())
    }

    /// Runs `work` as a write with this `name`, and shows what it returns.
    pub fn finish_in_background(
        &mut self,
        name: &str,
        work: impl FnOnce(&Progress) -> Result<String> + Send + 'static,
    ) {
        let job = self.jobs.spawn_write(name, work);
        self.background.errands.push(job);
    }

    pub(super) fn follow_errands(&mut self) -> Result<()> {
        let mut errands = self.background.errands.iter().enumerate();
        if let Some((nth, outcome)) = errands.find_map(|(nth, job)| Some((nth, job.finished()?))) {
            self.background.errands.remove(nth);
            self.say(outcome?);
        }
        Ok(())
    }

    pub fn is_importing(&self) -> bool {
        self.background.import.is_some()
    }

    /// Whether every article has arrived and has an up-to-date score.
    pub fn is_scored(&self) -> bool {
        let Revision {
            articles, detector, ..
        } = self.study.revision();
        let idle = !self.is_importing() && self.background.scoring.is_none();
        idle && self.background.scored == Some((articles, detector))
    }

    /// Takes in what has been written to the workspace, by a job or by another process.
    pub fn sync(&mut self) -> Result<bool> {
        self.background.synced = Some(Instant::now());
        self.study.sync()
    }

    pub(super) fn sync_is_due(&self) -> bool {
        (self.background.synced).is_none_or(|last| last.elapsed() >= SYNC_EVERY)
    }

    pub(super) fn follow_import(&mut self, screens: &mut Screens) -> Result<()> {
        let Some(job) = &self.background.import else {
            return Ok(());
        };
        let result = job.finished();
        if let Some(id) = job.parts().last() {
            self.background.followed = true;
            self.study.follow(id)?;
        }
        let Some(result) = result else {
            return self.sync().map(drop);
        };
        self.background.import = None;
        let followed = std::mem::take(&mut self.background.followed);
        match result {
            Ok(imported) => {
                let Imported {
                    report, remarks, ..
                } = &imported;
                if report.has_open_conflicts() {
                    let key = self.key("take-corrections");
                    self.say(format!("Import {report}{remarks}; {key} shows them."));
                } else if report.changed_anything() || report.contrary_labels > 0 {
                    self.say(format!("Import {report}{remarks}."));
                }
                self.background.conflicts = report.has_open_conflicts().then_some(imported);
                self.sync().map(drop)
            }
            Err(error) => {
                // Moves of θ that are not yet written would be lost with the study.
                let _ = self.study.save();
                let fresh = followed.then(|| self.study.reopen()).transpose()?;
                // Its articles and labels are gone again, and with them whatever pointed at one.
                if let Some(fresh) = fresh.filter(|fresh| !fresh.holds_the_same_as(&self.study)) {
                    self.study = fresh;
                    (self.background, self.step) = (Background::default(), None);
                    *screens = Screens::default();
                    self.background.has_started_over = true;
                }
                let error = error.context("nothing was imported");
                if self.study.is_empty() {
                    self.exit = Some(Err(error));
                    return Ok(());
                }
                Err(error)
            }
        }
    }

    pub(super) fn keep_scoring(&mut self) -> Result<()> {
        let Revision {
            articles, detector, ..
        } = self.study.revision();
        let state = &mut self.background;
        if state.scored.is_some_and(|(_, began)| began != detector) {
            state.scoring = None;
        }
        if let Some(job) = &state.scoring {
            let result = job.finished();
            job.parts().for_each(|scored| self.study.accept(scored));
            if let Some(result) = result {
                state.scoring = None;
                result?;
            }
        }
        let is_due = state.scoring.is_none() && state.scored != Some((articles, detector));
        if is_due && !self.jobs.postpones() {
            state.scored = Some((articles, detector));
            state.scoring = self.study.scoring().map(|scoring| {
                (self.jobs).stream(|progress, deliver| scoring.run(progress, deliver))
            });
        }
        Ok(())
    }

    /// Call when the keys pause. A run that is under way ends first, so fast labelling starves none.
    pub(super) fn start_learning(&mut self) {
        let revision = Some(self.study.revision().for_learning());
        if self.is_scored()
            && self.background.learning.is_none()
            && self.background.learnt != revision
        {
            let learning = self.study.learning();
            self.background.learnt = revision;
            self.background.learning = Some(
                self.jobs
                    .stream(|progress, deliver| learning.run(progress, deliver)),
            );
        }
    }

    pub(super) fn keep_learning(&mut self) -> Result<()> {
        let Some(job) = &self.background.learning else {
            return Ok(());
        };
        // New priorities make the queue sort itself again.
        if self.jobs.postpones() {
            return Ok(());
        }
        let result = job.finished();
        job.parts().for_each(|learnt| self.study.absorb(learnt));
        if result.is_some() {
            self.background.learning = None;
        }
        result.unwrap_or(Ok(()))
    }

    /// Whether the priorities and the groups of near-duplicates have caught up with the labels.
    pub fn has_learnt(&self) -> bool {
        let revision = Some(self.study.revision().for_learning());
        self.background.learning.is_none() && self.background.learnt == revision
    }

    pub(super) fn keep_curves(&mut self) {
        let key = Revision {
            thetas: 0,
            ..self.study.revision()
        };
        if self.background.curves.replace(key) != Some(key) {
            self.curves = self.study.curves();
        }
    }
}
