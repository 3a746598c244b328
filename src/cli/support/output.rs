//! Keeping a command's result off the files that it reads.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgMatches;

use crate::output::check_replaceable;
use crate::store::{Access, Workspace};

const OUTPUTS: [&str; 3] = ["output", "plot", "curves"];

/// Fails if the command would write over a file that another of its arguments names, or that a
/// workspace among those was filled from.
pub fn check(command: &ArgMatches) -> Result<()> {
    if let Some((_, inner)) = command.subcommand() {
        return check(inner);
    }
    let files = |written: bool| {
        let ids = command.ids().map(|id| id.as_str());
        let ids = ids.filter(move |id| OUTPUTS.contains(id) == written);
        let values = ids.flat_map(|id| {
            // Some arguments take a word or a file, as `pl` or `pl.toml`.
            let takes_path = command.try_get_many::<PathBuf>(id).is_ok();
            let values = command.get_raw(id).into_iter().flatten();
            values.filter(move |value| takes_path || Path::new(value).extension().is_some())
        });
        let paths = values.map(move |value| match value == "-" && !written {
            true => Path::new("/dev/stdin"),
            false => Path::new(value),
        });
        paths.filter(|path| path.is_file())
    };
    for output in files(true) {
        for input in files(false) {
            check_replaceable(output, &[input])?;
            if Workspace::is_at(input) {
                check_replaceable(output, &Workspace::open(input, Access::Read)?.inputs()?)?;
            }
        }
    }
    Ok(())
}
