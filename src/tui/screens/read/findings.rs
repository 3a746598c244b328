//! The panels beside an article, in words: what the detector found, and what people said.

use super::article::Article;
use crate::annotate::Answer;
use crate::corpus::{Event, Label, Term, Verdict};
use crate::detect::{Candidate, PlaceRule, Position, Theta};
use crate::lexicon::{Disease, Place};
use crate::measure::{Gold, Outcome};
use crate::project::ArticleIx;
use crate::tui::prelude::*;

/// Most telling first, since a small terminal shows only the first few rows.
pub fn detected(article: &Article, cx: &Context) -> Vec<Line<'static>> {
    let theme = &cx.settings.theme;
    let Some(answer) = cx.reveal(article.ix) else {
        return vec![Line::styled(
            format!("Hidden until your verdict ({}).", cx.key("blind")),
            theme.faint,
        )];
    };
    let (detection, theta) = (
        answer.open(&article.detection),
        (cx.project.method()).naming(cx.project.theta(article.document.language)),
    );
    let mut candidates = detection.candidates.iter();
    let mut lines = match candidates.next() {
        Some(best) => vec![candidate(best, theta, cx)],
        None => vec![Line::styled(no_name(article, cx), theme.faint)],
    };
    if let Some(location) = detection.score.location {
        let ground = match location.rule {
            PlaceRule::Explicit => "named in the text".into(),
            PlaceRule::Implicit(clue) => format!("assumed from {}", clue.describe()),
        };
        let place = Span::styled(location.place.name(), theme.place);
        lines.push(Line::from(vec![
            place,
            Span::styled(format!("  {ground}"), theme.faint),
        ]));
    }
    lines.extend(weighing(article, answer, cx));
    let details = detection
        .score
        .events()
        .into_iter()
        .next()
        .map(|event| event.details.to_string());
    if let Some(gist) = details.filter(|it| !it.is_empty()) {
        // It follows the score, which a small terminal must still show.
        lines.insert(lines.len().min(3), Line::raw(gist).left_aligned());
    }
    let others = candidates
        .filter(|other| other.closest().reaches(theta))
        .take(3);
    lines.extend(others.map(|other| candidate(other, theta, cx)));
    lines
}

/// The learned filter's answer, and what weighed for and against it.
fn weighing(article: &Article, answer: Answer, cx: &Context) -> Vec<Line<'static>> {
    let (project, theme) = (&cx.project, &cx.settings.theme);
    let score = answer.score(&article.detection);
    let Some(priority) = score.priority() else {
        return Vec::new();
    };
    let theta = project.theta(article.document.language);
    let side = if score.flagged(theta) { "≥" } else { "<" };
    let likely = format!("  {:.0}% likely", (100.0 * priority).min(99.0));
    let mut lines = vec![Line::from(vec![
        format!("Score {:.2} {side} θ {theta}", score.ratio()).into(),
        Span::styled(likely, theme.faint),
    ])];
    if project.method().prepare().is_err() {
        lines.push(Line::styled(
            "The encoder is missing from this score.",
            theme.notice,
        ));
    }
    lines.extend(answer.reasons(&article.detection).iter().map(|reason| {
        let weight = Span::styled(format!("{:+.1} ", reason.weight), theme.faint);
        Line::from(vec![weight, reason.text.into()])
    }));
    lines
}

/// In a language without a lexicon, that is most likely why.
fn no_name(article: &Article, cx: &Context) -> String {
    let language = article.document.language;
    match cx.project.lexicons().get(language).has_local_names() {
        true => "No disease name is in the text.".into(),
        false => format!(
            "{} has no disease names yet: add some on the Lexicon screen.",
            language.name()
        ),
    }
}

fn candidate(candidate: &Candidate, theta: Theta, cx: &Context) -> Line<'static> {
    let (theme, is_weighed) = (&cx.settings.theme, cx.project.method().learns());
    let flags = candidate.ratio.reaches(theta);
    let style = if flags { theme.bad } else { Style::new() };
    let Candidate {
        motif, name, ratio, ..
    } = candidate;
    let matched = match motif.to_lowercase() == name.to_lowercase() {
        true => format!("“{name}”"),
        false => format!("“{motif}” of “{name}”"),
    };
    let share = match ratio.highest_theta() {
        100 => "the whole name".into(),
        percent => format!("{percent}% of the name"),
    };
    let standing = match candidate.standing {
        Position::AtKeyPositions if is_weighed && flags => "in the lead and again".into(),
        Position::AtKeyPositions if is_weighed => format!("is only {share}"),
        _ if let Some(veto) = candidate.veto => format!("but {veto}"),
        Position::AtKeyPositions if flags => format!("is {share}, repeated"),
        Position::AtKeyPositions => format!("is {share}, below θ"),
        Position::OutsideKeyPositions => "outside the key positions".into(),
        Position::Once => "only once".into(),
    };
    let disease = Span::styled(candidate.disease.name(), style);
    Line::from(vec![disease, format!("  {matched} {standing}").into()]).left_aligned()
}

/// The title of the detector's panel, with its answer.
pub fn answer(article: &Article, cx: &Context) -> Line<'static> {
    let (project, theme) = (&cx.project, &cx.settings.theme);
    let Some(answer) = cx.reveal(article.ix) else {
        return "Detector: blind".into();
    };
    let score = answer.score(&article.detection);
    let mut title = match score.flagged(project.theta(article.document.language)) {
        true => Line::styled("▲ Flagged", theme.bad),
        false => Line::raw("Not flagged"),
    };
    let is_news = |outcome: &Outcome| *outcome != Outcome::Rejected;
    title.extend(
        answer
            .outcome()
            .filter(is_news)
            .map(|outcome| Span::raw(format!(": {}", outcome.as_str()))),
    );
    title
}

pub fn repeats(article: &Article, theme: &Theme) -> Vec<Line<'static>> {
    let Some(repeats) = article.repeats() else {
        return vec!["Looking…".into()];
    };
    let told = repeats
        .iter()
        .filter(|repeat| !repeat.text.trim().is_empty())
        .take(200)
        .flat_map(|repeat| {
            let text: String = repeat.text.replace(' ', "·").chars().take(60).collect();
            [
                Span::raw(text),
                Span::styled(format!("×{}  ", repeat.ranges.len()), theme.faint),
            ]
        });
    vec![told.collect()]
}

pub fn labels(ix: ArticleIx, cx: &Context) -> Vec<Line<'static>> {
    let (project, theme) = (&cx.project, &cx.settings.theme);
    let own = project.own_label(ix);
    let mut lines = match own {
        Some(label) => describe(label, "", theme),
        None if project.is_labelled(ix) && !cx.hides(ix) => {
            vec![Line::styled("none yet", theme.faint)]
        }
        None => vec![cx.messages.get("question").into()],
    };
    let Some(answer) = cx.reveal(ix) else {
        return lines;
    };
    // A ruling against you comes first, where the smallest terminal still shows it.
    let ruling = own.and_then(|own| own.overruling(answer.labels()));
    if let Some(ruling) = ruling {
        let mut ruled = describe(ruling, "Overruled: ", theme);
        ruled.push(Line::styled(
            format!("  by {}. You said:", ruling.annotator),
            theme.faint,
        ));
        lines.splice(0..0, ruled);
    }
    let others = answer.labels().iter();
    for label in others.filter(|&label| Some(label) != own && Some(label) != ruling) {
        let role = if label.adjudication { " settled" } else { "" };
        lines.extend(describe(
            label,
            &format!("{}{role}: ", label.annotator),
            theme,
        ));
    }
    if *answer.gold() == Gold::Tied {
        lines.insert(1, Line::styled("tied: in no figure", theme.notice));
    }
    lines
}

/// The sign of a verdict, in the list and beside the article.
pub fn sign(verdict: Verdict, theme: &Theme) -> Span<'static> {
    match verdict {
        Verdict::Relevant => Span::styled("●", theme.good),
        Verdict::Irrelevant => Span::raw("○"),
        Verdict::Unsure => Span::styled("?", theme.notice),
    }
}

/// A label as lines: its verdict after `who`, its events, its note.
pub fn describe(label: &Label, who: &str, theme: &Theme) -> Vec<Line<'static>> {
    let who = Span::styled(who.to_owned(), theme.faint);
    let verdict = vec![
        who,
        sign(label.verdict, theme),
        format!(" {}", label.verdict).into(),
    ];
    let events = label
        .events
        .iter()
        .map(|named| Line::raw(format!("  {}", event(named))));
    let note = (!label.note.is_empty()).then(|| Line::raw(format!("  “{}”", label.note)));
    let copied = (label.copied_from.iter())
        .map(|id| Line::styled(format!("  copied from {id}"), theme.faint));
    let fields = (label.fields.iter()).map(|(name, value)| Line::raw(format!("  {name}: {value}")));
    std::iter::once(verdict.into())
        .chain(copied)
        .chain(events)
        .chain(fields)
        .chain(note)
        .collect()
}

fn event(event: &Event) -> String {
    let name = |term: &Option<Term>, known: fn(&str) -> Option<&'static str>| {
        let term = term.as_ref()?;
        Some(
            term.concept
                .as_deref()
                .and_then(known)
                .unwrap_or(&term.typed)
                .to_owned(),
        )
    };
    let parts = [
        name(&event.disease, |id| Disease::from_id(id).map(Disease::name)),
        name(&event.place, |code| Place::from_code(code).map(Place::name)),
        Some(event.details.to_string()).filter(|details| !details.is_empty()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
