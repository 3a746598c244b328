//! `explain`: why one article got its result and what would change it, or all errors by cause.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::support::input::{DetectionFlags, relearn};
use super::support::meter::metered;
use super::support::table::write_table;
use crate::corpus::{Document, Event};
use crate::detect::explain::{Explanation, Fix};
use crate::evaluate::{self, Effect, Faults, Sighting};
use crate::learn::Relearn;
use crate::output::write_result;
use crate::project::{self, ArticleIx, Project, Unblinded};
use crate::text::{fold, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A corpus or a workspace
    input: PathBuf,
    /// The article's id, as `detect` prints it [default: list every error, with totals by cause]
    id: Option<String>,
    /// Write JSON instead of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    detection: DetectionFlags,
}

pub fn run(args: Args) -> Result<()> {
    let Some(id) = &args.id else {
        let project = args.detection.project(&args.input)?;
        let faults = metered(|progress| evaluate::faults(&project, progress))?;
        ensure!(
            !faults.relevant.is_empty(),
            "{} has no labels, and so no errors: name an article by its id",
            args.input.display()
        );
        return write_result(None, &[], |out| match args.json {
            true => Ok(writeln!(out, "{:#}", faults_json(&project, &faults))?),
            false => write_faults(&project, &faults, out),
        });
    };
    let mut project = args.detection.unscored_project(&args.input)?;
    project.method().prepare()?;
    let ix = find(&project, id, &args)?;
    relearn(&mut project, Relearn::Only(ix))?;
    let document = project.document(ix)?;
    let fixes = metered(|progress| evaluate::fixes(&project, ix, &document, progress))?;
    // The effect of a fix is on the other articles, so only a fix makes it worth scoring them.
    if !fixes.is_empty() {
        metered(|progress| project.compute(progress, project::score))?;
        relearn(&mut project, Relearn::Now)?;
    }
    let fixes = metered(|progress| evaluate::harmless(&project, fixes, progress))?;
    let effects = metered(|progress| evaluate::preview(&project, &fixes, progress, &drop))?;
    let answer = Answer {
        explanation: evaluate::explain(&project, ix, &document),
        fixes: fixes.into_iter().zip(effects).collect(),
        project: &project,
        ix,
        document,
    };
    write_result(None, &[], |out| match args.json {
        true => Ok(writeln!(out, "{:#}", answer.json()?)?),
        false => answer.write(out),
    })
}

fn find(project: &Project, id: &str, args: &Args) -> Result<ArticleIx> {
    if let Some(ix) = project.find(id).or_else(|| project.find(id.trim())) {
        return Ok(ix);
    }
    let (ids, wanted) = (
        || project.all().map(|ix| project.article(ix).id()),
        fold(id),
    );
    let mut like: Vec<&str> = ids()
        .filter(|id| fold(id).contains(&wanted))
        .take(3)
        .collect();
    if like.is_empty() {
        like.extend(ids().take(3));
    }
    let input = args.input.display();
    ensure!(!like.is_empty(), "{input} holds no articles");
    bail!(
        "{input} has no article with the id {id:?}: its ids are such as {}",
        like.join(", ")
    )
}

struct Answer<'a> {
    project: &'a Project,
    ix: ArticleIx,
    document: Document,
    explanation: Explanation,
    fixes: Vec<(Fix, Effect)>,
}

impl Answer<'_> {
    fn json(&self) -> Result<Value> {
        let (explanation, text) = (&self.explanation, &self.document.text);
        let (score, flagged) = (&explanation.evidence.score, explanation.flagged);
        let location = score.location.filter(|_| flagged);
        let mut fixes = Vec::new();
        for (fix, effect) in &self.fixes {
            let mut fields = serde_json::to_value(fix)?;
            fields["description"] = fix.to_string().into();
            fields["preview"] = effect.to_string().into();
            fields["effect"] = serde_json::to_value(effect)?;
            fixes.push(fields);
        }
        let (mut bytes, mut chars) = (0, 0);
        let evidence = explanation.marks().into_iter().map(|(range, clue)| {
            chars += text[std::mem::replace(&mut bytes, range.start)..range.start].chars().count();
            let words = &text[range];
            json!({"kind": clue, "text": words, "start": chars, "end": chars + words.chars().count()})
        });
        let mistakes = explanation.mistakes();
        let mistakes = mistakes.map(|(mistake, cause)| json!({"mistake": mistake, "cause": cause}));
        Ok(json!({
            "id": self.document.id,
            "language": self.document.language,
            "relevant": flagged,
            "label": self.project.gold(self.ix).as_str(),
            "ratio": score.ratio(),
            "motif_ratio": score.motif_ratio.as_f64(),
            "theta": self.project.theta(self.document.language),
            "priority": score.priority(),
            "disease": score.disease.filter(|_| flagged),
            "place": location.map(|at| at.place),
            "place_rule": location.map(|at| at.rule.as_str()),
            "events": Vec::from_iter(explanation.events.iter().map(Event::in_full)),
            "cause": explanation.findings[0].cause,
            "reason": explanation.reason(),
            "mistakes": mistakes.collect::<Vec<_>>(),
            "weights": explanation.evidence.reasons,
            "evidence": evidence.collect::<Vec<_>>(),
            "fixes": fixes,
        }))
    }

    fn write(&self, out: &mut dyn Write) -> Result<()> {
        const SHOWN: usize = 8;
        let (document, explanation) = (&self.document, &self.explanation);
        let title = self.project.article(self.ix).title();
        let verdict = explanation.verdict();
        let mut lines = vec![
            format!("{} ({}): {title}", document.id, document.language),
            verdict,
            String::new(),
        ];
        lines.extend(
            explanation
                .findings
                .iter()
                .map(|finding| finding.text.clone()),
        );
        let weights = explanation
            .weights()
            .into_iter()
            .filter(|(_, all)| !all.is_empty());
        lines.extend(weights.map(|(side, all)| format!("{side}: {all}")));
        let marks = explanation.marks();
        lines.extend(marks.first().map(|_| String::new()));
        for (range, _) in marks.iter().take(SHOWN) {
            let zones = &explanation.evidence.zones;
            let part = zones.partition_point(|(part, _)| part.start <= range.start);
            let zone = zones
                .get(part.saturating_sub(1))
                .map(|(_, zone)| zone.to_string().to_uppercase());
            let seen = Sighting::new(self.ix, &document.text, range.clone(), 30);
            let zone = zone.unwrap_or_default();
            lines.push(format!(
                "  {zone:4}  {}[{}]{}",
                seen.before, seen.form, seen.after
            ));
        }
        lines.extend((marks.len() > SHOWN).then(|| format!("  and {} more", marks.len() - SHOWN)));
        lines.extend(
            self.fixes
                .first()
                .into_iter()
                .flat_map(|_| [String::new(), "Fixes:".into()]),
        );
        lines.extend(
            self.fixes
                .iter()
                .map(|(fix, effect)| format!("  {fix}: {effect}")),
        );
        Ok((lines.iter()).try_for_each(|line| writeln!(out, "{}", printable(line)))?)
    }
}

fn faults_json(project: &Project, faults: &Faults) -> Value {
    let errors = faults.all.iter().map(|fault| {
        let id = project.article(fault.article).id();
        json!({"id": id, "language": fault.language, "mistake": fault.mistake, "cause": fault.cause})
    });
    let totals = faults.totals.iter().map(|((mistake, cause), counts)| {
        json!({"mistake": mistake, "cause": cause, "languages": counts})
    });
    json!({"errors": errors.collect::<Vec<_>>(), "totals": totals.collect::<Vec<_>>()})
}

fn write_faults(project: &Project, faults: &Faults, out: &mut dyn Write) -> Result<()> {
    let rows = faults.all.iter().map(|fault| {
        let id = project.article(fault.article).id().to_owned();
        vec![
            id,
            fault.language.to_string(),
            fault.mistake.to_string(),
            fault.cause.to_string(),
        ]
    });
    write_table(
        out,
        &["id", "language", "mistake", "cause"],
        &rows.collect::<Vec<_>>(),
    )?;
    let codes: Vec<String> = faults
        .relevant
        .keys()
        .map(|code| format!(">{code}"))
        .collect();
    let titles: Vec<&str> = ["", ""]
        .into_iter()
        .chain(codes.iter().map(|code| &**code))
        .chain([">all"])
        .collect();
    let row = |what: String, why: String, counts: &std::collections::BTreeMap<_, usize>| {
        let each = faults
            .relevant
            .keys()
            .map(|code| counts.get(code).copied().unwrap_or(0));
        let counts = each
            .chain([counts.values().sum()])
            .map(|count| count.to_string());
        [what, why].into_iter().chain(counts).collect()
    };
    let mut rows = vec![row("relevant".into(), String::new(), &faults.relevant)];
    let totals = faults.totals.iter();
    rows.extend(totals.map(|((what, why), counts)| row(what.to_string(), why.to_string(), counts)));
    writeln!(out)?;
    Ok(write_table(out, &titles, &rows)?)
}
