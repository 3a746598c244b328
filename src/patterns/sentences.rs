//! Sentences in a project: their labels, and gathering them for patterns and for events.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use chrono::Utc;
use rustc_hash::FxHashSet;

use super::{Grammar, Passage, Pool, Sentence, Setup, Slots, Votes};
use crate::corpus::{Language, SentenceClass, SentenceLabel};
use crate::measure::Gold;
use crate::progress::Progress;
use crate::project::{ArticleIx, Project, Snapshot, Unblinded};
use crate::store::{Change, subject};
use crate::text::{Stemmer, fold};

/// A [`Pool`], and the article that each of its sentences is from.
pub struct Gathered {
    pub pool: Pool,
    pub articles: Vec<ArticleIx>,
    /// Some articles were left out to keep it small.
    pub is_sample: bool,
    /// Why the parser failed. Its sentences then match by stem.
    pub parser_error: Option<String>,
}

/// A sentence that tells how an event spreads, what is feared or what is being done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeySentence {
    pub class: SentenceClass,
    pub article: ArticleIx,
    pub text: String,
}

impl KeySentence {
    pub const CLASSES: [SentenceClass; 3] = [
        SentenceClass::Transmission,
        SentenceClass::Risk,
        SentenceClass::Control,
    ];
}

/// Everyone's labels on the article's sentences.
pub fn sentence_labels(snapshot: &Snapshot, ix: ArticleIx) -> Vec<SentenceLabel> {
    snapshot
        .log()
        .facts_under(snapshot.article(ix).id())
        .map(|(_, label)| label)
        .collect()
}

/// Gives the sentence these classes, perhaps none; `None` takes the annotator's label away.
pub fn label_sentence(
    project: &mut Project,
    ix: ArticleIx,
    sentence: &str,
    classes: Option<&[SentenceClass]>,
) -> Result<()> {
    let on = subject(&[project.article(ix).id(), sentence]);
    let Some(classes) = classes else {
        return project.record(
            "removal of a sentence's label",
            &[Change::withdraw::<SentenceLabel>(&on)],
        );
    };
    let label = SentenceLabel {
        annotator: project.annotator().to_owned(),
        sentence: sentence.to_owned(),
        classes: classes.iter().map(|class| class.id().to_owned()).collect(),
        at: Some(Utc::now()),
    };
    project.record("sentence's label", &[Change::set(&on, &label)])
}

/// Gathers every labelled sentence of a language, and then about `unlabelled` others,
/// from relevant articles first.
pub fn gather_sentences(
    snapshot: &Snapshot,
    grammar: &Grammar,
    language: Language,
    unlabelled: usize,
    progress: &Progress,
) -> Result<Gathered> {
    let mut own: Vec<_> = snapshot.in_language(language).collect();
    let labels = own.iter().map(|&ix| (ix, sentence_labels(snapshot, ix)));
    let labels: BTreeMap<_, _> = labels.filter(|(_, labels)| !labels.is_empty()).collect();
    own.sort_by_cached_key(|&ix| match snapshot.gold(ix) {
        Gold::Relevant(_) => 0,
        Gold::Irrelevant => 2,
        _ => 2 - u8::from(snapshot.is_flagged(ix)),
    });
    let is_sample = own.len() > unlabelled;
    let documents = snapshot.documents(own.into_iter().take(unlabelled));
    let slots = Arc::new(Slots::new(language, &snapshot.lexicons().get(language)));
    let pool = Pool {
        language,
        slots,
        sentences: Vec::new(),
        votes: Vec::new(),
    };
    let mut all = Gathered {
        pool,
        articles: Vec::new(),
        is_sample,
        parser_error: None,
    };
    let stemmer = Stemmer::of(language.as_str());
    for (&ix, labels) in &labels {
        for (sentence, votes) in Votes::count(labels) {
            all.push(ix, Sentence::new(sentence, &stemmer), votes);
        }
    }
    let enough = all.articles.len() + unlabelled;
    let mut seen: FxHashSet<u64> = all.pool.sentences.iter().map(Sentence::identity).collect();
    'articles: for batch in documents {
        for (ix, document) in batch? {
            progress.check()?;
            let labelled = labels.get(&ix).into_iter().flatten();
            let passage =
                Passage::keeping(&document, labelled.map(|label| label.sentence.as_str()));
            for sentence in passage.sentences() {
                if all.articles.len() == enough {
                    all.is_sample = true;
                    break 'articles;
                }
                if seen.insert(sentence.identity()) {
                    all.push(ix, sentence, Votes::default());
                }
            }
        }
    }
    let parsed = grammar.parse(
        language,
        &mut all.pool.sentences,
        Some(snapshot.workspace()),
        progress,
    );
    all.parser_error = parsed.err().map(|error| format!("{error:#}"));
    Ok(all)
}

/// Lists the articles' transmission, risk and control sentences, class by class, each
/// wording once. People's labels outrank the patterns.
pub fn key_sentences(
    snapshot: &Snapshot,
    setup: &Setup,
    articles: &[ArticleIx],
    progress: &Progress,
) -> Result<Vec<KeySentence>> {
    let labels: BTreeMap<_, _> = articles
        .iter()
        .map(|&ix| (ix, sentence_labels(snapshot, ix)))
        .collect();
    let documents = snapshot.documents(articles.iter().copied());
    let tagger = setup.tagger(snapshot);
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for batch in documents {
        progress.check()?;
        let batch = batch?;
        let votes: Vec<_> = batch
            .iter()
            .map(|(ix, _)| Votes::count(&labels[ix]))
            .collect();
        let passages = batch.iter().zip(&votes);
        let passages = passages
            .map(|((_, document), votes)| Passage::keeping(document, votes.keys().copied()));
        let tagged = tagger.tag_all(
            &passages.collect::<Vec<_>>(),
            &setup.grammar,
            Some(snapshot.workspace()),
            progress,
        )?;
        for (((article, document), votes), tagged) in batch.iter().zip(&votes).zip(tagged) {
            for tagged in tagged {
                let text = &document.text[tagged.range.clone()];
                for class in KeySentence::CLASSES {
                    let labelled = votes.get(text).and_then(|votes| votes.has(class));
                    let has = |wanted| tagged.classes().any(|own| own == wanted);
                    // Case totals and bans on movement speak of spread too, and tell no pathway.
                    let is_other = class == SentenceClass::Transmission
                        && (has(SentenceClass::Description) || has(SentenceClass::Control));
                    let has_class = labelled.unwrap_or(has(class) && !is_other);
                    if has_class && seen.insert((class, fold(text))) {
                        found.push(KeySentence {
                            class,
                            article: *article,
                            text: text.to_owned(),
                        });
                    }
                }
            }
        }
    }
    found.sort_by_key(|sentence| {
        KeySentence::CLASSES
            .iter()
            .position(|&class| class == sentence.class)
    });
    Ok(found)
}

impl Gathered {
    fn push(&mut self, article: ArticleIx, sentence: Sentence, votes: Votes) {
        self.articles.push(article);
        self.pool.sentences.push(sentence);
        self.pool.votes.push(votes);
    }
}
