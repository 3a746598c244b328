//! `epimotif completions` and `epimotif man`: what a shell needs to know of the commands.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;

use crate::output::write_result;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that is to read the script
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct Man {
    /// Write a page for every command into this folder [default: print the main page]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn completions(args: Completions, mut commands: Command) -> Result<()> {
    // The library panics when a write fails, as it does into a closed pipe, so it writes to memory.
    let (mut script, name) = (Vec::new(), commands.get_name().to_owned());
    clap_complete::generate(args.shell, &mut commands, name, &mut script);
    write_result(None, &[], |out| Ok(out.write_all(&script)?))
}

pub fn man(args: Man, commands: Command) -> Result<()> {
    let commands = commands.disable_help_subcommand(true);
    let Some(folder) = args.output else {
        let page = clap_mangen::Man::new(commands);
        return write_result(None, &[], |out| Ok(page.render(out)?));
    };
    std::fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(commands, &folder))
        .with_context(|| format!("cannot write to {}", folder.display()))
}
