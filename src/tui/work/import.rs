//! Importing a corpus while the workbench is open.

use std::path::PathBuf;

use anyhow::{Context as _, Result};

use super::jobs::Job;
use crate::formats::read::{ReadOptions, Unclear};
use crate::store::{ImportId, ImportReport};
use crate::text::{counted, printable};
use crate::tui::context::Context;
use crate::tui::dialogs::Choice;
use crate::tui::screen::Screens;

/// A corpus that has been read into the workspace.
struct Imported {
    input: PathBuf,
    options: ReadOptions,
    report: ImportReport,
    remarks: String,
}

#[derive(Default)]
pub struct Imports {
    running: Option<Job<Imported, ImportId>>,
    /// What the running import reads, in case it must be read again in another way.
    request: (PathBuf, ReadOptions),
    /// The last import, if it left out conflicts.
    conflicts: Option<Imported>,
    /// The import's articles show as they arrive.
    followed: bool,
    /// The project was read afresh, so an open dialog may point at another article.
    pub has_started_over: bool,
}

impl Imports {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }
}

/// Reads a corpus into the workspace. Its articles can be labelled as they come.
/// Leaving the workbench waits for the end.
pub fn import(cx: &mut Context, input: PathBuf, options: ReadOptions) -> Result<()> {
    import_and_wait(cx, input, options, false)
}

fn import_and_wait(
    cx: &mut Context,
    input: PathBuf,
    options: ReadOptions,
    corrects: bool,
) -> Result<()> {
    let name = format!("the import of {}", input.display());
    start_import(cx, input, options, corrects)?;
    if let Some(job) = &cx.imports.running {
        cx.jobs.count_as_write(&name, job);
    }
    Ok(())
}

/// As [`import`], for the corpus that the workbench was started on. Leaving stops it,
/// since the same command reads it again.
pub fn open_corpus(cx: &mut Context, input: PathBuf, options: ReadOptions) -> Result<()> {
    start_import(cx, input, options, false)
}

/// Shows the conflicts of the last import, and reads its file again if they are to be taken.
pub fn ask_corrections(cx: &mut Context) -> Result<()> {
    let last = cx.imports.conflicts.as_ref();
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
    cx.say(format!("{}.", examples.collect::<Vec<_>>().join("; ")));
    cx.pick(
        &title,
        answers.into(),
        move |_: &mut Screens, takes, cx| match takes {
            true => import_and_wait(cx, input.clone(), options.clone(), true),
            false => Ok(()),
        },
    );
    Ok(())
}

fn start_import(
    cx: &mut Context,
    input: PathBuf,
    options: ReadOptions,
    corrects: bool,
) -> Result<()> {
    anyhow::ensure!(!cx.is_importing(), "wait for the present import to end");
    let workspace = cx.project.workspace().clone();
    cx.imports.request = (input.clone(), options.clone());
    cx.imports.running = Some(cx.jobs.stream(move |progress, began| {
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

/// Shows what the file's first rows hold, and reads it again as the person chooses.
fn ask_how_to_read(cx: &mut Context, unclear: &Unclear) {
    let (input, options) = cx.imports.request.clone();
    let choices = unclear.offers.iter().map(|offer| {
        Choice::new(printable(&offer.name), offer.setting.clone()).detail(&offer.sample)
    });
    cx.say("Nothing is imported until you choose.");
    cx.pick(
        unclear.question,
        choices.collect(),
        move |_: &mut Screens, setting, cx| {
            import(cx, input.clone(), setting.applied_to(options.clone()))
        },
    );
}

pub fn follow_import(cx: &mut Context, screens: &mut Screens) -> Result<()> {
    let Some(job) = &cx.imports.running else {
        return Ok(());
    };
    let result = job.finished();
    if let Some(id) = job.parts().last() {
        cx.imports.followed = true;
        cx.project.follow(id)?;
    }
    let Some(result) = result else {
        return cx.project.sync().map(drop);
    };
    cx.imports.running = None;
    let followed = std::mem::take(&mut cx.imports.followed);
    match result {
        Ok(imported) => {
            let Imported {
                report, remarks, ..
            } = &imported;
            if report.has_open_conflicts() {
                let key = cx.key("take-corrections");
                cx.say(format!("Import {report}{remarks}; {key} shows them."));
            } else if report.changed_anything() || report.contrary_labels > 0 {
                cx.say(format!("Import {report}{remarks}."));
            }
            cx.imports.conflicts = report.has_open_conflicts().then_some(imported);
            cx.project.sync().map(drop)
        }
        Err(error) => {
            // Moves of θ that are not yet written would be lost with the project.
            let _ = cx.project.save();
            let fresh = followed.then(|| cx.project.reopen()).transpose()?;
            // Its articles and labels are gone again, and with them whatever pointed at one.
            if let Some(fresh) = fresh.filter(|fresh| !fresh.holds_the_same_as(&cx.project)) {
                cx.start_over(fresh);
                *screens = Screens::default();
                cx.imports.has_started_over = true;
            }
            if let Some(unclear) = error
                .downcast_ref::<Unclear>()
                .filter(|it| !it.offers.is_empty())
            {
                ask_how_to_read(cx, unclear);
                return Ok(());
            }
            let error = error.context("nothing was imported");
            if cx.project.is_empty() {
                cx.exit = Some(Err(error));
                return Ok(());
            }
            Err(error)
        }
    }
}
