//! Exporting from the workbench: a format, a file, and a job that writes it.

use std::path::{Path, PathBuf};

use crate::formats::write::{Export, ExportFormat};
use crate::tui::prelude::*;
use crate::tui::screen::Screens;

pub fn choose_format(_: &mut Screens, cx: &mut Context) -> Result<()> {
    let choices = Choice::<ExportFormat>::all_named();
    cx.pick("Export as", choices, |_: &mut Screens, format, cx| {
        let stem = cx.project.workspace().path().and_then(Path::file_stem);
        let name = format!(
            "{}.{}",
            stem.unwrap_or("export".as_ref()).display(),
            format.ending()
        );
        cx.ask_path("Export to", &name, move |_: &mut Screens, path, cx| {
            start(format, path.to_owned(), cx)
        });
        Ok(())
    });
    Ok(())
}

fn start(format: ExportFormat, path: PathBuf, cx: &mut Context) -> Result<()> {
    anyhow::ensure!(!cx.is_importing(), "wait for the import to end");
    let export = Export::new(&cx.project, format, cx.project.all());
    let name = format!("the export to {}", path.display());
    cx.finish_in_background(&name, move |progress| {
        progress.set_task("Exporting");
        let beside = export.write(Some(&path), &[], progress)?;
        let beside =
            beside.and_then(|beside| Some(format!(" and {}", beside.file_name()?.display())));
        Ok(format!(
            "Saved {}{}",
            path.display(),
            beside.unwrap_or_default()
        ))
    });
    Ok(())
}
