//! The two ways to find a command: the list of keys and the palette.

use super::COMMANDS;
use crate::tui::command::About;
use crate::tui::prelude::*;
use crate::tui::screen::Screens;

pub fn keys(screens: &mut Screens, cx: &mut Context) -> Result<()> {
    let (theme, keymap) = (&cx.settings.theme, &cx.settings.keymap);
    let own = screens.present().listed_commands();
    let mut lines = Vec::new();
    for (title, commands) in [
        (screens.present().title(), own),
        (
            "Everywhere",
            COMMANDS.iter().map(|command| command.about).collect(),
        ),
    ] {
        lines.push(Line::styled(title, theme.heading));
        for about in commands {
            let keys = Some(keymap.spelt(&about)).filter(|keys| !keys.is_empty());
            let keys = keys.unwrap_or(format!(":{}", about.name));
            let keys = Span::styled(format!("{keys:15} "), theme.accent);
            lines.push(Line::from(vec![keys, about.description.into()]));
        }
        lines.push(Line::default());
    }
    let place = cx
        .project
        .workspace()
        .path()
        .map(|path| path.display().to_string());
    let (who, method) = (cx.project.annotator(), cx.project.method());
    let place = place.unwrap_or("memory".into());
    lines.push(format!("Labelling as {who} in {place}, with method {method}.").into());
    cx.page("Keys", lines);
    Ok(())
}

#[derive(Clone, Copy)]
enum Action {
    Everywhere(usize),
    Screen(usize, Option<usize>),
}

pub fn palette(screens: &mut Screens, cx: &mut Context) -> Result<()> {
    let choice = |place: &str, about: About, action| {
        let keys = cx.settings.keymap.spelt(&about);
        Choice::new(
            format!("{:18} {place}{}", about.name, about.description),
            action,
        )
        .detail(keys)
    };
    let of_screen = |screen: usize| {
        let title = screens.all[screen].title();
        let place = if screen == screens.shown {
            String::new()
        } else {
            format!("{title}: ")
        };
        let commands = screens.all[screen].commands().into_iter().enumerate();
        (commands.filter(|(_, (_, applies))| *applies))
            .map(move |(nth, (about, _))| choice(&place, about, Action::Screen(screen, Some(nth))))
    };
    let others = || (0..screens.tabs()).filter(|&screen| screen != screens.shown);
    let go_to = |screen: usize| {
        let title = screens.all[screen].title();
        let label = format!("{:18} Go to the {title} screen", title.to_lowercase());
        Choice::new(label, Action::Screen(screen, None))
    };
    let everywhere = COMMANDS.iter().enumerate();
    let choices = of_screen(screens.shown)
        .chain(others().map(go_to))
        .chain(everywhere.map(|(nth, command)| choice("", command.about, Action::Everywhere(nth))))
        .chain(others().flat_map(of_screen))
        .collect();
    cx.pick(
        "Commands",
        choices,
        |screens: &mut Screens, action, cx| match action {
            Action::Everywhere(command) => (COMMANDS[command].run)(screens, cx),
            Action::Screen(screen, command) => {
                screens.shown = screen;
                screens.present_mut().refresh(cx)?;
                command.map_or(Ok(()), |command| screens.present_mut().run(command, cx))
            }
        },
    );
    Ok(())
}
