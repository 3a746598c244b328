//! What is done once in a while: adding guidelines, choosing the pipeline, getting the encoder.

use anyhow::Context as _;

use super::Guidance;
use crate::formats::read::ReadOptions;
use crate::guidance::{self, Comparison, Guideline, Pipeline, Summariser, read_guidelines};
use crate::named::Named;
use crate::tui::prelude::*;
use crate::vectors::encoder;

#[derive(Default)]
pub struct Setup {
    reading: Option<Job<(Vec<Guideline>, Vec<String>)>>,
    downloading: Option<Job<bool>>,
}

impl Setup {
    /// Returns whether the encoder has just arrived.
    pub fn take_in(&mut self, cx: &mut Context) -> Result<bool> {
        if let Some(read) = self.reading.as_ref().and_then(Job::finished) {
            self.reading = None;
            let (guidelines, mut remarks) = read?;
            remarks.insert(
                0,
                guidance::add_guidelines(&mut cx.project, guidelines, false)?.to_string(),
            );
            cx.say(format!("Done: {}", remarks.join("; ")));
        }
        let Some(fetched) = self.downloading.as_ref().and_then(Job::finished) else {
            return Ok(false);
        };
        self.downloading = None;
        fetched?;
        cx.say("The encoder is ready: guidelines in any language can be matched.");
        Ok(true)
    }
}

pub fn ask_file(_: &mut Guidance, cx: &mut Context) -> Result<()> {
    cx.ask(
        "File or folder of guidelines",
        "",
        |screen: &mut Guidance, typed, cx| {
            let path = crate::folders::typed(typed);
            anyhow::ensure!(path.exists(), "there is no {}", path.display());
            anyhow::ensure!(
                screen.setup.reading.is_none(),
                "the last file is still being read"
            );
            let workspace = cx.project.workspace().clone();
            let read = move |progress: &_| {
                let read = read_guidelines(&path, &ReadOptions::default(), progress)?;
                workspace.note_input(&path).map(|()| read)
            };
            screen.setup.reading = Some(cx.jobs.spawn_write("the import of guidelines", read));
            Ok(())
        },
    );
    Ok(())
}

pub fn download(screen: &mut Guidance, cx: &mut Context) -> Result<()> {
    anyhow::ensure!(
        screen.setup.downloading.is_none(),
        "the download is under way"
    );
    let folder = cx
        .settings
        .encoder
        .as_deref()
        .context("no home folder: set EPIMOTIF_MODEL")?
        .to_owned();
    screen.setup.downloading = Some(
        cx.jobs
            .spawn_write("the download of the encoder", move |progress| {
                encoder::download(&folder, encoder::REVISION, progress)
            }),
    );
    Ok(())
}

pub fn choose_summariser(_: &mut Guidance, cx: &mut Context) -> Result<()> {
    let title = format!(
        "Summariser (now {})",
        guidance::pipeline(&cx.project).summariser.name()
    );
    cx.pick(
        &title,
        Choice::<Summariser>::all_named(),
        |_: &mut Guidance, summariser, cx| {
            let pipeline = Pipeline {
                summariser,
                ..guidance::pipeline(&cx.project)
            };
            guidance::set_pipeline(&mut cx.project, pipeline)
        },
    );
    Ok(())
}

pub fn choose_comparison(_: &mut Guidance, cx: &mut Context) -> Result<()> {
    let title = format!(
        "Comparison (now {})",
        guidance::pipeline(&cx.project).comparison.name()
    );
    cx.pick(
        &title,
        Choice::<Comparison>::all_named(),
        |_: &mut Guidance, comparison, cx| {
            let pipeline = Pipeline {
                comparison,
                ..guidance::pipeline(&cx.project)
            };
            guidance::set_pipeline(&mut cx.project, pipeline)
        },
    );
    Ok(())
}
