//! `simulate`: how much reading the queue saves on a labelled corpus.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::support::input::DetectionFlags;
use super::support::meter::metered;
use super::support::table::write_table;
use crate::learn::{self, SimulationOptions};
use crate::measure::{Chart, Effort, Savings, svg};
use crate::output::{write_file, write_json, write_result};

#[derive(clap::Args)]
pub struct Args {
    /// A labelled corpus or a workspace
    input: PathBuf,
    /// Write JSON instead of a table and a plot
    #[arg(long)]
    json: bool,
    /// Also write the plot as a picture
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Start each language from weights fitted on the input's other languages
    #[arg(long)]
    unseen_languages: bool,
    /// How many times to replay with random draws
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    replays: u16,
    /// The seed of the first replay's draws
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    detection: DetectionFlags,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(path) = &args.plot {
        let is_svg = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("svg"));
        ensure!(
            is_svg,
            "{}: end the name of the plot in .svg",
            path.display()
        );
    }
    let project = args.detection.grouped_project(&args.input)?;
    let options = SimulationOptions {
        replays: args.replays.into(),
        seed: args.seed,
        unseen_languages: args.unseen_languages,
    };
    let simulation = metered(|progress| learn::simulate(&project, &options, progress))
        .with_context(|| format!("cannot replay {}", args.input.display()))?;
    if let Some(path) = &args.plot {
        write_file(path, &[&args.input], |out| {
            Ok(out.write_all(svg(&[simulation.chart()]).as_bytes())?)
        })?;
    }
    let savings = simulation.savings();
    write_result(None, &[], |out| match args.json {
        true => write_json(out, &savings),
        false => table(&savings, out).and_then(|()| plot(&simulation.chart(), out)),
    })
}

fn table(savings: &Savings, out: &mut dyn Write) -> Result<()> {
    writeln!(
        out,
        "Share read when 95% of the relevant articles had been found\n"
    )?;
    let row = |name: String, effort: &Effort| {
        let percent =
            |share: Option<f64>| share.map_or("–".into(), |s| format!("{:.1}%", 100.0 * s));
        let shares = [effort.with_draws, effort.without_draws, effort.file_order].map(percent);
        let counts = [
            name,
            effort.articles.to_string(),
            effort.relevant.to_string(),
        ];
        [counts, shares].concat()
    };
    let languages = savings
        .languages
        .iter()
        .map(|(code, effort)| row(code.to_string(), effort));
    let rows: Vec<_> = languages
        .chain([row("all".into(), &savings.overall)])
        .collect();
    write_table(
        out,
        &[
            "",
            ">articles",
            ">relevant",
            ">with draws",
            ">without draws",
            ">file order",
        ],
        &rows,
    )?;
    let replays = crate::text::counted(savings.replays, "replay");
    writeln!(out, "\nWith draws: the mean of {replays}.")?;
    if savings.intervals > 0 {
        let (held, of) = (savings.intervals_held, savings.intervals);
        writeln!(
            out,
            "The interval for unread relevant articles held the truth {held} times in {of}."
        )?;
    }
    Ok(())
}

fn plot(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    const WIDTH: usize = 60;
    const HEIGHT: usize = 10;
    const PENS: [char; 3] = ['#', 'o', '.'];
    let mut cells = [[' '; WIDTH + 1]; HEIGHT + 1];
    for (trace, pen) in chart.traces.iter().zip(PENS).rev() {
        let row_of = |column: usize| {
            let reached = trace
                .points
                .iter()
                .take_while(|(x, _)| x * WIDTH as f64 <= column as f64 + 1e-6);
            let recall = reached.last().map_or(0.0, |&(_, y)| y);
            (recall * HEIGHT as f64).round() as usize
        };
        for (column, row) in (0..=WIDTH).map(row_of).enumerate() {
            cells[row][column] = pen;
        }
    }
    writeln!(out, "\n{}\n", chart.title)?;
    for (row, cells) in cells.iter().enumerate().rev() {
        writeln!(
            out,
            "{:3}% |{}",
            row * 100 / HEIGHT,
            String::from_iter(cells).trim_end()
        )?;
    }
    let ticks: String = (0..=5)
        .map(|fifth| format!("{:<1$}", format!("{}%", fifth * 20), WIDTH / 5))
        .collect();
    writeln!(
        out,
        "     +{}\n      {} read",
        "-".repeat(WIDTH + 1),
        ticks.trim_end()
    )?;
    let names = chart
        .traces
        .iter()
        .zip(PENS)
        .map(|(trace, pen)| format!("{pen} {}", trace.name));
    Ok(writeln!(
        out,
        "      {}",
        names.collect::<Vec<_>>().join("   ")
    )?)
}
