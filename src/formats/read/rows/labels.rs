//! The labels that a row carries: in our own shape, in another tool's, or in plain columns.

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::columns::{Columns, Role};
use super::row::{Row, is_missing, quoted};
use crate::corpus::{
    Details, Event, Label, Locality, NOBODY, Record, SentenceLabel, Term, Verdict,
};
use crate::formats::read::sink::RecordSink;
use crate::formats::read::tools::answers::{self, Answer, Origin};
use crate::formats::read::tools::{argilla, daniel, doccano, flat_tasks, label_studio, prodigy};
use crate::formats::read::{OWN_FIELD, ReadReport, dates};
use crate::formats::span_cell;
use crate::text::fold;

const RELEVANT: &str = "relevant,yes,y,true,t,1,1.0,positive,pos,accept,oui,vrai,pertinent,sí,sim,\
    verdadero,ja,wahr,tak,prawda,да,истина,ναι,是,相关,نعم";
const IRRELEVANT: &str = "irrelevant,no,n,false,f,0,0.0,negative,neg,reject,not relevant,non relevant,\
    nonrelevant,non,faux,non pertinent,não,falso,nein,falsch,nie,fałsz,нет,ложь,όχι,否,不相关,لا";
const UNSURE: &str = "unsure,not sure,uncertain,unclear,maybe,?";

pub fn read(
    row: &Row,
    columns: &Columns,
    text: &str,
    sink: &mut RecordSink,
    record: &mut Record,
) -> Result<()> {
    let chosen = &sink.options.label_columns;
    if chosen.iter().any(|name| name == "none") {
        return Ok(());
    }
    let labelled_by = sink.labelled_by.clone();
    let named = row
        .first(columns.get(Role::Annotator))
        .or(labelled_by.as_deref());
    let annotator = named.unwrap_or(NOBODY);
    record.cohort = own_column(row, "draw_cohort");
    record.sentence_labels = sentence_labels(row, columns, annotator)?;

    let own = row
        .columns()
        .iter()
        .find(|name| name.eq_ignore_ascii_case("labels"));
    let own = own
        .and_then(|name| row.value(name))
        .and_then(|labels| match labels {
            Value::Array(list) => Some(&list[..]),
            one => one.get("verdict").map(|_| std::slice::from_ref(one)),
        });
    let own = own.filter(|list| list.iter().all(Value::is_object));
    let tools = [
        label_studio::answers,
        daniel::answers,
        argilla::answers,
        prodigy::answers,
        doccano::answers,
    ];
    // A flag names a plain column, unless that holds a tool's answers.
    let verdicts = columns.get(Role::Verdict);
    let holds_list = |&column: &usize| row.cells.get(column).is_some_and(Value::is_array);
    let is_plain =
        !chosen.is_empty() && !flat_tasks::is_flat(row) && !verdicts.iter().any(holds_list);
    record.labels = if chosen.len() > 1 {
        let of_column = |&column: &usize| {
            plain(
                row,
                columns,
                &[column],
                &row.columns()[column],
                &mut sink.report,
            )
        };
        verdicts
            .iter()
            .map(of_column)
            .collect::<Result<Vec<_>>>()?
            .concat()
    } else if is_plain {
        plain(row, columns, verdicts, annotator, &mut sink.report)?
    } else if let Some(own) = own.filter(|own| !own.is_empty()) {
        sink.report.took(Role::Verdict.name(), "labels");
        (own.iter().map(|label| native(label, annotator))).collect::<Result<_>>()?
    } else if let Some(found) = tools.iter().find_map(|tool| tool(row, text).transpose()) {
        if let Some(class) = prodigy::relevant_class(row) {
            sink.assume_relevant(class, &row.place())?;
        }
        let tool = found?;
        sink.report.took("labels", tool.name);
        let origin = Origin {
            text,
            place: &row.place(),
            named,
            repeats_sent: sink.repeats_sent,
            language: record.document.language,
        };
        answers::into_labels(tool, answers::carried(row)?, &origin, &mut sink.report)
    } else {
        plain(row, columns, verdicts, annotator, &mut sink.report)?
    };
    if record.labels.is_empty() && row.given(columns.get(Role::Disease)).is_some() {
        let says = "passed over a disease that has no verdict beside it";
        sink.report.note(says, &row.place());
    }
    Ok(())
}

pub fn verdict_named(written: &str) -> Option<Verdict> {
    static FOLDED: std::sync::LazyLock<[String; 3]> =
        std::sync::LazyLock::new(|| [RELEVANT, IRRELEVANT, UNSURE].map(fold));
    let written = fold(written.trim());
    // A sign belongs to its number: -1 is not 1.
    let written = written
        .replace('_', " ")
        .replace("n-", "n ")
        .replace("t-", "t ");
    let index = (FOLDED.iter()).position(|words| words.split(',').any(|word| word == written))?;
    Some(Verdict::ALL[index])
}

pub fn verdict(written: &str) -> Result<Verdict> {
    verdict_named(written).ok_or_else(|| {
        anyhow!(
            "the label {} is none of relevant, irrelevant and unsure (or yes and no, or 1 and 0). \
             Change it, or read no labels with --label-column none",
            quoted(written)
        )
    })
}

/// A number of cases, with or without marks between its thousands.
pub fn cases(written: &str) -> Result<Option<u64>> {
    let written = &fold(written.trim());
    if is_missing(written) || ["unknown", "n", "?"].contains(&written.as_str()) {
        return Ok(None);
    }
    let whole = [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zero| written.strip_suffix(zero));
    let mut groups =
        (whole.unwrap_or(written)).split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']);
    let first = groups.next().unwrap_or_default().to_owned();
    let digits = groups.try_fold(first, |digits, group| {
        (group.len() == 3).then(|| digits + group)
    });
    // A narrow column in a spreadsheet is saved as 1.2E+03.
    let scientific = written.replace(',', ".").parse::<f64>().ok();
    let scientific = scientific.filter(|n| written.contains('e') && n.fract() == 0.0 && *n >= 0.0);
    let number = digits
        .and_then(|digits| digits.parse().ok())
        .or(scientific.map(|n| n as u64));
    let cause = || {
        format!(
            "{} is not a number of cases or deaths: write a whole number",
            quoted(written)
        )
    };
    number.with_context(cause).map(Some)
}

/// Our own shape, allowing what a person who writes it by hand would expect to be allowed.
fn native(written: &Value, annotator: &str) -> Result<Label> {
    let written = written.as_object().context("a label must be an object")?;
    let given = written.iter().filter(|(_, value)| !value.is_null());
    let mut fields: Map<_, _> = given
        .map(|(name, value)| (name.to_lowercase(), value.clone()))
        .collect();
    let flat = [
        "disease",
        "place",
        "cases",
        "deaths",
        "new_cases",
        "localities",
        "host",
        "subtype",
    ]
    .map(|name| fields.remove_entry(name));
    let flat: Map<_, _> = flat.into_iter().flatten().collect();
    let single = fields.remove("event").filter(|event| !event.is_string());
    let events = match fields.remove("events").or(single) {
        Some(one @ Value::Object(_)) => vec![one].into(),
        Some(list) => list,
        None => Value::from_iter((!flat.is_empty()).then_some(flat)),
    };
    fields.insert("events".to_owned(), events);
    let said = fields
        .get("verdict")
        .context("a label has no \"verdict\"")?;
    fields["verdict"] = verdict(&scalar(said))?.as_str().into();
    let name = fields.get("annotator").map_or(annotator.to_owned(), scalar);
    fields.insert("annotator".to_owned(), name.into());
    let own = fields.get_mut("fields").and_then(Value::as_object_mut);
    for answer in own.into_iter().flat_map(Map::values_mut) {
        *answer = scalar(answer).into();
    }
    let events = fields.get_mut("events").and_then(Value::as_array_mut);
    let events = events
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut);
    for event in events {
        event.retain(|_, value| !value.is_null());
        for (name, value) in event {
            match (name.as_str(), &mut *value) {
                ("cases" | "deaths" | "new_cases", count) if !count.is_u64() => {
                    *count = cases(&scalar(count))?.into();
                }
                ("localities", Value::String(names)) => *value = json!(Locality::listed(names)),
                ("localities", Value::Array(all)) => {
                    let bare = all.iter_mut().filter(|locality| locality.is_string());
                    bare.for_each(|name| *name = json!({ "name": name }));
                }
                _ => {}
            }
        }
    }
    Label::deserialize(Value::Object(fields)).context("a label is not in the native shape")
}

/// A JSON string without its quotes, or any other value as JSON writes it.
pub fn scalar(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// The label that one of the columns `verdicts` gives, with what the other columns say of it.
fn plain(
    row: &Row,
    columns: &Columns,
    verdicts: &[usize],
    annotator: &str,
    report: &mut ReadReport,
) -> Result<Vec<Label>> {
    let given = |role| row.given(columns.get(role));
    let mut ticked = Answer::default();
    for (cell, name) in verdicts
        .iter()
        .filter_map(|&at| row.cells.get(at).zip(row.columns().get(at)))
    {
        match cell {
            Value::Array(classes) => ticked.choose(classes)?,
            Value::Object(_) => {
                let says = format!(
                    "passed over {}, which is no verdict; --label-column takes a path into it",
                    quoted(name)
                );
                report.note(&says, &row.place());
            }
            _ => {}
        }
    }
    let said = row.given(verdicts).or(ticked.verdict.map(|it| it.as_str()));
    let elsewhere = || {
        label_studio::flat_verdict(row)
            .or_else(|| ticked_category(row))
            .filter(|_| verdicts.is_empty())
    };
    let Some(said) = said.or_else(elsewhere) else {
        return Ok(Vec::new());
    };
    check_twins(row, verdicts)?;
    let of_label = columns
        .filled()
        .filter(|&(role, _)| (Role::Annotator..=Role::Note).contains(&role));
    for (role, found) in [(Role::Verdict, verdicts)].into_iter().chain(of_label) {
        if let Some(&column) = found.iter().find(|&&column| row.given(&[column]).is_some()) {
            report.took(role.name(), &row.columns()[column]);
        }
    }
    if row.first(columns.get(Role::Place)) == Some("NA") && !row.is_own_export() {
        report.note(
            "took NA to mean no place; if it means Namibia, write Namibia",
            &row.place(),
        );
    }
    let term = |role, typed| match (given(role), row.value(typed).and_then(Value::as_str)) {
        (_, Some(typed)) if !typed.is_empty() => {
            (row.first(columns.get(role))).map(|concept| Term::known(concept, typed))
        }
        (words, _) => words.map(Term::typed),
    };
    let mut event = Event {
        disease: term(Role::Disease, "disease_typed"),
        place: term(Role::Place, "place_typed"),
        details: details(row, columns)?,
    };
    if let Some(cell) = own_column(row, "spans").filter(|_| row.has(&["disease_typed"])) {
        event.details.spans =
            span_cell::read(&cell, &event).context("the column \"spans\" has been altered")?;
    }
    let flag = |name| is_set(row, name);
    let verdict = verdict(said)?;
    let has_event = event != Event::default() && verdict != Verdict::Irrelevant;
    Ok(vec![Label {
        events: has_event.then_some(event).into_iter().collect(),
        fields: own_fields(row).collect(),
        note: row
            .first(columns.get(Role::Note))
            .unwrap_or_default()
            .to_owned(),
        at: labelled_at(row),
        saw_detector: flag("saw_detector"),
        adjudication: flag("adjudication"),
        drawn_at_random: flag("drawn_at_random"),
        copied_from: own_column(row, "copied_from"),
        ..Label::new(annotator, verdict)
    }])
}

fn own_fields(row: &Row) -> impl Iterator<Item = (String, String)> {
    row.columns().iter().filter_map(|title| {
        let (prefix, name) = title.split_at_checked(OWN_FIELD.len())?;
        prefix.eq_ignore_ascii_case(OWN_FIELD).then_some(())?;
        Some((name.trim().to_owned(), own_column(row, title)?))
    })
}

/// A day that can be read in one way only.
pub fn day(written: &str) -> Result<chrono::NaiveDate> {
    let day = dates::parse(written).and_then(|date| date.day(None));
    day.with_context(|| {
        format!(
            "{} is no clear day: write it as 2024-01-31",
            quoted(written)
        )
    })
}

fn details(row: &Row, columns: &Columns) -> Result<Details> {
    let given = |role| row.given(columns.get(role));
    let count = |role| Ok::<_, anyhow::Error>(given(role).map(cases).transpose()?.flatten());
    // A table of articles may have a column "host" for the web site.
    let host = given(Role::Host).filter(|host| !host.contains('.'));
    Ok(Details {
        cases: count(Role::Cases)?,
        deaths: count(Role::Deaths)?,
        new_cases: count(Role::NewCases)?,
        localities: given(Role::Localities).map_or(Vec::new(), Locality::listed),
        host: host.map(str::to_lowercase),
        subtype: given(Role::Subtype).map(str::to_owned),
        date: given(Role::CountedOn).map(day).transpose()?,
        spans: Vec::new(),
    })
}

/// spaCy's `cats`, where a person's answer is 1 or 0 and a model's is a fraction.
fn ticked_category(row: &Row) -> Option<&str> {
    let categories = row.value("cats")?.as_object()?.iter();
    let mut verdicts = categories.filter_map(|(name, value)| {
        let weight = value.as_f64().or(value.as_bool().map(f64::from))?;
        // POSITIVE and NEGATIVE are more often a sentiment.
        let is_named = |verdict: &Verdict| verdict.as_str().eq_ignore_ascii_case(name);
        match (Verdict::ALL.into_iter().find(is_named)?, weight) {
            (verdict, 1.0) => Some(verdict),
            (Verdict::Relevant, 0.0) => Some(Verdict::Irrelevant),
            _ => None,
        }
    });
    let first = verdicts.next()?;
    verdicts.all(|other| other == first).then(|| first.as_str())
}

/// Fails if two columns of one name give two verdicts, of which one would be lost.
fn check_twins(row: &Row, columns: &[usize]) -> Result<()> {
    for pair in columns.windows(2) {
        let [name, other] = [0, 1].map(|nth| &row.columns()[pair[nth]]);
        let said = [0, 1].map(|nth| row.given(&[pair[nth]]).map(verdict_named));
        ensure!(
            name != other || said.contains(&None) || said[0] == said[1],
            "two columns named {} disagree. Give each annotator a row, with a column \"annotator\"",
            quoted(name)
        );
    }
    Ok(())
}

pub fn is_set(row: &Row, flag: &str) -> bool {
    let written = row.value(flag).and_then(Value::as_str);
    written.and_then(verdict_named) == Some(Verdict::Relevant)
}

/// A column that only our own exports have.
fn own_column(row: &Row, name: &str) -> Option<String> {
    let written = scalar(row.value(name)?);
    Some(written.trim().to_owned()).filter(|written| !written.is_empty())
}

fn labelled_at(row: &Row) -> Option<chrono::DateTime<chrono::Utc>> {
    row.value("labelled_at")?.as_str()?.parse().ok()
}

fn sentence_labels(row: &Row, columns: &Columns, annotator: &str) -> Result<Vec<SentenceLabel>> {
    if let Some(list) = row.value("sentence_labels") {
        return Vec::deserialize(list).context("\"sentence_labels\" is not in the native shape");
    }
    let sentence = row.first(columns.get(Role::Sentence));
    let label = sentence
        .filter(|_| columns.has(Role::Classes))
        .map(|sentence| {
            let classes = row.given(columns.get(Role::Classes)).unwrap_or_default();
            let classes = classes.split([';', ',', '|']).map(str::trim);
            SentenceLabel {
                annotator: annotator.to_owned(),
                sentence: sentence.to_owned(),
                classes: classes
                    .filter(|class| !class.is_empty())
                    .map(str::to_owned)
                    .collect(),
                at: labelled_at(row),
            }
        });
    Ok(label.into_iter().collect())
}
