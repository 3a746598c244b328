//! The pages that open over the annotator's view: its keys, and how the last round went.

use super::Annotator;
use crate::search::State;
use crate::team::GoldAgreement;
use crate::tui::prelude::*;

const FORM_KEYS: [(&str, &str); 6] = [
    ("Enter", "save"),
    ("Tab", "next"),
    ("Ctrl-t", "from-text"),
    ("Ctrl-s", "select"),
    ("Ctrl-n", "add"),
    ("Ctrl-d", "drop"),
];

/// Lists the commands that have a message `key-NAME`.
pub fn help(_: &mut Annotator, cx: &mut Context) -> Result<()> {
    let (messages, theme) = (&cx.messages, &cx.settings.theme);
    let line = |keys: &str, id: String| {
        let keys = Span::styled(format!("{keys:8}"), theme.accent);
        messages
            .has(&id)
            .then(|| Line::from(vec![keys, messages.get(&id).into()]))
    };
    let names = Annotator::COMMANDS.iter().map(|command| command.about.name);
    let own = names.filter_map(|name| line(&cx.key(name), format!("key-{name}")));
    let form = FORM_KEYS
        .iter()
        .filter_map(|(keys, name)| line(keys, format!("key-form-{name}")));
    let mut lines = vec![messages.get("help-saving").into(), Line::default()];
    lines.extend(own.chain([
        Line::default(),
        Line::styled(messages.get("help-form"), theme.heading),
    ]));
    lines.extend(form);
    if messages.has("unreviewed") {
        lines.extend([
            Line::default(),
            Line::styled(messages.get("unreviewed"), theme.faint),
        ]);
    }
    cx.page(&messages.get("help-title"), lines);
    Ok(())
}

/// It opens only if someone else has judged any of the annotator's articles.
pub fn feedback(GoldAgreement { agreed, of }: GoldAgreement, cx: &mut Context) {
    let overruled = cx
        .project
        .labelled()
        .filter(|&ix| State::Overruled.holds(&cx.project, ix))
        .count();
    if of + overruled > 0 {
        let lines = [
            message!(
                cx.messages,
                "feedback-agreement",
                agreed = agreed,
                total = of
            ),
            String::new(),
            message!(
                cx.messages,
                "feedback-overruled",
                count = overruled,
                key = cx.key("next-overruled")
            ),
        ];
        cx.page(
            &cx.messages.get("feedback-title"),
            lines.map(Line::from).into(),
        );
    }
}
