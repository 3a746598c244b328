//! What the Errors and Lexicon screens share: trying a change to the detector, and making it.

mod editor;
mod search;

pub use editor::Editor;
pub use search::Search;

use super::prelude::*;
use super::screen::Screens;
use crate::corpus::Language;
use crate::detect::explain::Fix;
use crate::evaluate::{self, Effect};
use crate::lexicon::{Cue, Disease, Place, Slot, name_key};
use crate::project::Revision;

/// A state of the project. It has the revision of the background's results only once that has caught
/// up, since scores that are still arriving are no reason to start anything again.
pub type Moment = (Revision, Option<u64>);

pub fn moment(cx: &Context) -> Moment {
    (
        cx.project.revision(),
        cx.is_settled().then(|| cx.project.results_revision()),
    )
}

/// What a job has made of a key so far. Unlike [`Latest`], it never holds an answer to an earlier
/// key, and a new key stops the old job at once.
pub struct Growing<K, T> {
    key: Option<K>,
    job: Option<Job<T, T>>,
    value: Option<T>,
}

impl<K, T> Default for Growing<K, T> {
    fn default() -> Self {
        Self {
            key: None,
            job: None,
            value: None,
        }
    }
}

impl<K: PartialEq, T: Send + 'static> Growing<K, T> {
    /// Call before each frame. Without a key there is nothing to make.
    pub fn update(
        &mut self,
        key: Option<K>,
        cx: &mut Context,
        start: impl FnOnce(&K, &mut Context) -> Job<T, T>,
    ) -> Result<()> {
        if self.key != key && cx.jobs.postpones() {
            *self = Self::default();
        } else if self.key != key {
            (self.job, self.value) = (key.as_ref().map(|key| start(key, cx)), None);
            self.key = key;
        }
        if let Some(job) = &self.job {
            let result = job.finished();
            self.value = job.parts().last().or(self.value.take());
            if let Some(result) = result {
                self.job = None;
                self.value = Some(result?);
            }
        }
        Ok(())
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn is_growing(&self) -> bool {
        self.job.is_some()
    }
}

/// The effects of some fixes, once the scores are settled.
#[derive(Default)]
pub struct Previews(Growing<(Vec<Fix>, Moment), Vec<Effect>>);

impl Previews {
    pub fn update(&mut self, fixes: &[Fix], cx: &mut Context) -> Result<()> {
        let now = moment(cx);
        let key = (now.1.is_some() && !fixes.is_empty()).then(|| (fixes.to_vec(), now));
        self.0.update(key, cx, |(fixes, _), cx| {
            let (snapshot, fixes) = (cx.project.snapshot(), fixes.clone());
            cx.jobs.stream(move |progress, so_far| {
                evaluate::preview(&snapshot, &fixes, progress, so_far)
            })
        })
    }

    pub fn get(&self, nth: usize) -> Option<&Effect> {
        self.0.get()?.get(nth)
    }

    pub fn line(&self, nth: usize, theme: &Theme) -> Line<'static> {
        let Some(effect) = self.get(nth) else {
            return Line::styled("counting…", theme.faint);
        };
        let mut spans = Vec::new();
        for (text, is_better) in effect.parts() {
            spans.extend((!spans.is_empty()).then(|| Span::raw(", ")));
            spans.push(match is_better {
                Some(true) => Span::styled(text, theme.good),
                Some(false) => Span::styled(text, theme.bad),
                None => Span::raw(text),
            });
        }
        spans.extend(effect.is_partial.then(|| Span::styled(" …", theme.faint)));
        spans.into()
    }
}

/// `effect` is its preview, if that has come.
pub fn apply(fix: &Fix, effect: Option<&Effect>, cx: &mut Context) -> Result<()> {
    evaluate::apply_fix(&mut cx.project, fix)?;
    let effect = effect.filter(|effect| !effect.is_partial && !effect.changed.is_empty());
    let effect = effect.map_or(String::new(), |effect| format!(" ({effect})"));
    cx.say(format!("Done: {fix}{effect}."));
    Ok(())
}

/// Asks for a disease, with `likely` ones first. `own` is a name that may stand for a new one.
pub fn pick_disease(
    title: &str,
    language: Language,
    likely: Vec<Disease>,
    own: Option<&str>,
    cx: &mut Context,
    then: impl Fn(Disease, &mut Context) -> Result<()> + Clone + 'static,
) {
    let lexicon = cx.project.lexicons().get(language);
    let mut diseases = Vec::new();
    for disease in likely
        .into_iter()
        .chain(Disease::all())
        .chain(lexicon.diseases())
    {
        if !diseases.contains(&disease) {
            diseases.push(disease);
        }
    }
    let choice = |disease: Disease| {
        let (english, local) = (disease.name(), lexicon.name_of(disease));
        match name_key(english) == name_key(local) {
            true => Choice::new(english, Some(disease)),
            false => Choice::new(format!("{english}  {local}"), Some(disease)),
        }
    };
    let mut choices: Vec<_> = diseases.into_iter().map(choice).collect();
    choices.push(Choice::new("Another disease, not in this list", None));
    let own = own.unwrap_or_default().to_owned();
    cx.pick(title, choices, move |_: &mut Screens, chosen, cx| {
        let then = then.clone();
        if let Some(disease) = chosen {
            return then(disease, cx);
        }
        cx.ask(
            "What is the disease called, in English if you can?",
            &own,
            move |_: &mut Screens, typed, cx| {
                anyhow::ensure!(!name_key(typed).is_empty(), "type the name of the disease");
                then(Disease::named(typed), cx)
            },
        );
        Ok(())
    });
}

/// Asks which disease a new name is for, and then for the name.
pub fn add_name(language: Language, likely: Vec<Disease>, cx: &mut Context) {
    pick_disease(
        "Add a name for",
        language,
        likely,
        None,
        cx,
        move |disease, cx| {
            cx.open(Editor::adding(language, Slot::Name(disease), ""));
            Ok(())
        },
    );
}

/// Asks which kind of cue, and then for the word.
pub fn add_cue(language: Language, cx: &mut Context) {
    let choices = Cue::ALL.map(|cue| Choice::new(cue.as_str(), cue).detail(cue.examples()));
    cx.pick(
        "Add a cue for",
        choices.into(),
        move |_: &mut Screens, cue, cx| {
            cx.open(Editor::adding(language, Slot::Cue(cue), ""));
            Ok(())
        },
    );
}

/// Asks for a country, or for none to block a name, and then for the name.
pub fn add_place(language: Language, name: &str, cx: &mut Context) {
    let countries = Place::all().filter(|place| place.is_country());
    let countries = countries.map(|it| Choice::new(it.name(), Some(it)).detail(it.code()));
    let choices = std::iter::once(Choice::new("No place: block the name", None)).chain(countries);
    let name = name.to_owned();
    cx.pick(
        "Add a town or province in",
        choices.collect(),
        move |_: &mut Screens, place, cx| {
            cx.open(Editor::adding(language, Slot::Place(place), &name));
            Ok(())
        },
    );
}

pub fn pick_country(source: String, language: Language, cx: &mut Context) {
    let choice = |place: Place| {
        let local = crate::lexicon::Gazetteer::of(language).name_of(place);
        let label = match place.name() {
            _ if place == Place::WORLD => "No country: a global source".to_owned(),
            english if english == local => english.to_owned(),
            english => format!("{english}  {local}"),
        };
        Choice::new(label, place).detail(place.code())
    };
    let choices = Place::all().map(choice).collect();
    cx.pick(
        &format!("The country of {source}"),
        choices,
        move |_: &mut Screens, place, cx| {
            let source = source.clone();
            apply(&Fix::Source { source, place }, None, cx)
        },
    );
}
