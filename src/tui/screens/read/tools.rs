//! The Read screen's lesser commands: filters, languages, the web page, the guidelines.

use super::Read;
use crate::corpus::Language;
use crate::project::{ArticleIx, Edit};
use crate::search::{Query, State};
use crate::team;
use crate::text::counted;
use crate::tui::prelude::*;
use crate::tui::screen::Screens;

pub(super) fn pick_filter(_: &mut Read, cx: &mut Context) -> Result<()> {
    let each =
        State::ALL.map(|(state, name, meaning)| Choice::new(name, Some(state)).detail(meaning));
    let choices = std::iter::once(Choice::new("all", None))
        .chain(each)
        .collect();
    cx.pick(
        "List the articles that are",
        choices,
        |read: &mut Read, state, _| {
            read.filter
                .change(|query| query.states = state.into_iter().collect());
            Ok(())
        },
    );
    Ok(())
}

pub(super) fn back(read: &mut Read, cx: &mut Context) -> Result<()> {
    if *read.filter.query() == Query::default()
        && let Some(chosen) = read.filter.chosen.take()
    {
        cx.with(move |screens: &mut Screens, _| {
            screens.shown = chosen.from;
            Ok(())
        });
    }
    read.filter.change(|query| *query = Query::default());
    Ok(())
}

pub(super) fn next_highlight(read: &mut Read, cx: &mut Context) -> Result<()> {
    if !read
        .article
        .as_mut()
        .is_some_and(|article| article.reveal_next_highlight(cx))
    {
        cx.say("Nothing is highlighted.");
    }
    Ok(())
}

pub(super) fn switch_repeats(read: &mut Read, _: &mut Context) -> Result<()> {
    read.shows_repeats ^= true;
    Ok(())
}

pub(super) fn ask_language(read: &mut Read, cx: &mut Context) -> Result<()> {
    let (ix, project) = (read.present()?.ix, &cx.project);
    let now = project.language(ix);
    let rows = if read.list.is_ready(&read.filter) {
        read.list.rows()
    } else {
        &[]
    };
    let listed = || rows.iter().copied();
    let guessed = || listed().filter(|&ix| project.article(ix).language_guessed());
    let alike = guessed().filter(|&ix| project.language(ix) == now);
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
        |_: &mut Read, articles: Vec<ArticleIx>, cx| {
            cx.ask(
                "Language, as a name or a code",
                "",
                move |_: &mut Read, typed, cx| {
                    let language = Language::parse(typed)?;
                    cx.project
                        .apply(Edit::Language(articles.clone(), language))?;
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

pub(super) fn ask_page(read: &mut Read, cx: &mut Context) -> Result<()> {
    let id = cx.project.article(read.present()?.ix).id();
    let stem: String = id
        .chars()
        .map(|c| if c.is_alphanumeric() { c } else { '-' })
        .take(40)
        .collect();
    let name = format!("article-{}.html", stem.trim_matches('-'));
    cx.ask_file(
        "Save this article as a web page",
        &name,
        |read: &mut Read, path, cx| {
            let page = super::page::web_page(read.present()?, cx);
            crate::output::write_file(path, &[], |out| Ok(out.write_all(page.as_bytes())?))
        },
    );
    Ok(())
}

pub(super) fn switch_practice(read: &mut Read, cx: &mut Context) -> Result<()> {
    let ix = read.present()?.ix;
    let is_new = !team::practice_articles(&cx.project).contains(&ix);
    team::set_practice(&mut cx.project, &[ix], is_new)?;
    cx.say(match is_new {
        true => format!(
            "Annotators will practise on this article. {} adds the note that explains it.",
            cx.key("note")
        ),
        false => "It is a practice example no longer.".into(),
    });
    Ok(())
}

pub fn guidelines(cx: &mut Context) -> Result<()> {
    let heading = cx.settings.theme.heading;
    let line = |line: &str| match line.strip_prefix("# ") {
        Some(title) => Line::styled(title.to_owned(), heading),
        None => Line::raw(line.to_owned()),
    };
    let text = team::guidelines(&cx.project, &cx.messages);
    cx.page(
        &cx.messages.get("guidelines-title"),
        text.lines().map(line).collect(),
    );
    Ok(())
}
