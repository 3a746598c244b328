//! `lexicon fetch`: a language's disease names from Wikidata, as a TOML file to review.

use std::path::PathBuf;

use anyhow::Result;

use super::say;
use super::support::meter::metered;
use crate::corpus::Language;
use crate::lexicon::wikidata::{API, Wikidata};
use crate::output::write_result;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// A code or a name, such as lg or Luganda
    language: Language,
    /// Write to FILE instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Your e-mail address or web page, which Wikimedia asks every client to send
    #[arg(long)]
    contact: Option<String>,
    /// The API to ask
    #[arg(long, value_name = "URL", default_value = API)]
    api: String,
}

pub fn run(args: Args) -> Result<()> {
    let wikidata = Wikidata::new(&args.api, args.contact.as_deref())?;
    let harvest = metered(|progress| wikidata.names(args.language, progress))?;
    write_result(args.output.as_deref(), &[], |out| {
        Ok(out.write_all(harvest.to_toml().as_bytes())?)
    })?;
    say(format!(
        "{} for {}. None is in use yet: go through them with :review-names on the Lexicon screen.",
        counted(harvest.names.values().flatten().count(), "name"),
        counted(harvest.names.len(), "disease"),
    ));
    if !harvest.missed.is_empty() {
        let names = Vec::from_iter(harvest.missed.iter().map(|disease| disease.name()));
        say(format!(
            "No item was found for these, so type their names yourself: {}.",
            names.join(", ")
        ));
    }
    Ok(())
}
