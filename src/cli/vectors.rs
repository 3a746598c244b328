//! `vectors train`: word2vec from the user's own articles.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::flags::{ReadFlags, TrainingFlags};
use super::say;
use super::support::input::DetectionFlags;
use super::support::meter::metered;
use crate::formats::read::{self, ReadOptions};
use crate::output::write_result;
use crate::patterns::gather_text;
use crate::store::Workspace;
use crate::text::counted;
use crate::vectors::{TrainingText, WordVectors};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn word vectors from articles (word2vec, CBOW)
    Train(Train),
}

#[derive(clap::Args)]
pub struct Train {
    /// Corpus files, folders or workspaces, or - for standard input
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// Where to write them, or - [default: NAME.vec beside the first input]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Learn a vector for each form of a word, not one for all the forms of a stem
    #[arg(long)]
    no_stemming: bool,
    #[command(flatten)]
    training: TrainingFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

pub fn run(Command::Train(args): Command) -> Result<()> {
    let inputs: Vec<&Path> = args.inputs.iter().map(PathBuf::as_path).collect();
    let output = match (&args.output, inputs[0]) {
        (Some(output), _) => output.clone(),
        (None, input) if input == Path::new("-") => input.to_owned(),
        (None, input) if Workspace::is_at(input) => input.with_extension("vec"),
        (None, input) => Workspace::beside(input)?.with_extension("vec"),
    };
    let is_piped = output == Path::new("-");
    if !is_piped {
        WordVectors::check_target(&output, args.output.is_some())?;
    }

    let mut text = if args.no_stemming {
        TrainingText::without_stemming()
    } else {
        TrainingText::default()
    };
    for input in &inputs {
        read(input, &args.reading.options(), &mut text)?;
    }
    let vectors =
        metered(|progress| WordVectors::train(&text, &args.training.options(), progress))?;
    if is_piped {
        return write_result(None, &[], |out| Ok(vectors.write(out)?));
    }
    vectors.save(&output, &inputs)?;
    say(format!(
        "Wrote vectors for {} to {}, learned from {} in {} passes",
        counted(vectors.len(), "word"),
        output.display(),
        counted(text.words() as usize, "word"),
        args.training.options().epochs_for(text.words()),
    ));
    Ok(())
}

fn read(input: &Path, options: &ReadOptions, text: &mut TrainingText) -> Result<()> {
    if Workspace::is_at(input) {
        let project = DetectionFlags::default().unscored_project(input)?;
        return metered(|progress| gather_text(&project, text, progress));
    }
    let report = metered(|progress| {
        progress.set_task("Reading");
        read::read(input, options, progress, &mut |record| {
            text.add(&record.document.text, record.document.language);
            Ok(())
        })
    })?;
    report.remarks().into_iter().for_each(say);
    Ok(())
}
