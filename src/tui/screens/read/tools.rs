//! The Read screen's lesser commands: filters, languages, the web page, the guidelines.

use super::Read;
use crate::corpus::Language;
use crate::text::counted;
use crate::tui::prelude::*;
use crate::tui::screen::Screens;
use crate::workspace::{ArticleIx, Query, State};

impl Read {
    pub(super) fn pick_filter(&mut self, cx: &mut Context) -> Result<()> {
        let each =
            State::ALL.map(|(state, name, meaning)| Choice::new(name, Some(state)).detail(meaning));
        let choices = std::iter::once(Choice::new("all", None))
            .chain(each)
            .collect();
        cx.pick(
            "List the articles that are",
            choices,
            |read: &mut Self, state, _| {
                read.filter
                    .change(|query| query.states = state.into_iter().collect());
                Ok(())
            },
        );
        Ok(())
    }

    pub(super) fn back(&mut self, cx: &mut Context) -> Result<()> {
        if *self.filter.query() == Query::default()
            && let Some(chosen) = self.filter.chosen.take()
        {
            cx.with(move |screens: &mut Screens, _| {
                screens.shown = chosen.from;
                Ok(())
            });
        }
        self.filter.change(|query| *query = Query::default());
        Ok(())
    }

    pub(super) fn next_highlight(&mut self, cx: &mut Context) -> Result<()> {
        if !self
            .article
            .as_mut()
            .is_some_and(|article| article.reveal_next_highlight(cx))
        {
            cx.say("Nothing is highlighted.");
        }
        Ok(())
    }

    pub(super) fn switch_repeats(&mut self, _: &mut Context) -> Result<()> {
        self.shows_repeats ^= true;
        Ok(())
    }

    pub(super) fn ask_language(&mut self, cx: &mut Context) -> Result<()> {
        let (ix, study) = (self.present()?.ix, &cx.study);
        let now = study.language(ix);
        let listed = || self.list.rows.iter().copied();
        let guessed = || listed().filter(|&ix| study.article(ix).about.language_guessed);
        let alike = guessed().filter(|&ix| study.language(ix) == now);
        let mut scopes: Vec<(String, Vec<ArticleIx>)> = vec![
            ("This article".into(), vec![ix]),
            (
                format!("Those listed that were guessed to be {}", now.name()),
                alike.collect(),
            ),
            (
                "Those listed whose language is a guess".into(),
                guessed().collect(),
            ),
            ("All that are listed".into(), listed().collect()),
        ];
        scopes.retain(|(_, articles)| !articles.is_empty());
        scopes.dedup_by(|later, earlier| later.1 == earlier.1);
        let choice = |(name, articles): (String, Vec<ArticleIx>)| {
            let count = articles.len().to_string();
            Choice::new(name, articles).detail(count)
        };
        let choices = scopes.into_iter().map(choice).collect();
        cx.pick(
            "Correct the language of",
            choices,
            |_: &mut Self, articles: Vec<ArticleIx>, cx| {
                cx.ask(
                    "Language, as a name or a code",
                    "",
                    move |_: &mut Self, typed, cx| {
                        let language = Language::parse(typed)?;
                        cx.study.set_language(&articles, language)?;
                        cx.say(format!(
                            "Now in {}: {}.",
                            language.name(),
                            counted(articles.len(), "article")
                        ));
                        Ok(())
                    },
                );
                Ok(())
            },
        );
        Ok(())
    }

    pub(super) fn ask_page(&mut self, cx: &mut Context) -> Result<()> {
        let id = &cx.study.article(self.present()?.ix).id;
        let stem: String = id
            .chars()
            .map(|c| if c.is_alphanumeric() { c } else { '-' })
            .take(40)
            .collect();
        let name = format!("article-{}.html", stem.trim_matches('-'));
        cx.ask_file(
            "Save this article as a web page",
            &name,
            |read: &mut Self, path, cx| {
                let page = super::page::web_page(read.present()?, cx);
                crate::output::write_file(path, &[], |out| Ok(out.write_all(page.as_bytes())?))
            },
        );
        Ok(())
    }

    pub(super) fn guidelines(&mut self, cx: &mut Context) -> Result<()> {
        let heading = cx.settings.theme.heading;
        let line = |line: &'static str| match line.strip_prefix("# ") {
            Some(title) => Line::styled(title, heading),
            None => Line::raw(line),
        };
        let text = include_str!("../../../../assets/how-to-label.txt");
        cx.page("How to label", text.lines().map(line).collect());
        Ok(())
    }
}
