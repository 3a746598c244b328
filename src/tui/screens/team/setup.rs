//! Setting the team's guidelines, own fields, translations and test set from the screen.

use super::Team;
use crate::corpus::Language;
use crate::folders::typed;
use crate::messages::ENGLISH;
use crate::output::write_file;
use crate::team::{self, parse_share};
use crate::tui::prelude::*;

pub fn choose(_: &mut Team, cx: &mut Context) -> Result<()> {
    let step =
        |label: &str, detail: &str, run: fn(&mut Context)| Choice::new(label, run).detail(detail);
    let fields = Vec::from_iter(team::own_fields(&cx.project).into_iter().map(|it| it.0));
    let choices = vec![
        step(
            "Save the guidelines",
            "as a text file to edit",
            save_guidelines,
        ),
        step(
            "Load the guidelines",
            "from the edited file",
            load_guidelines,
        ),
        step(
            "Add, change or remove a field",
            &fields.join(", "),
            set_field,
        ),
        step("Lock a test set", "that nothing is tuned on", lock),
        step(
            "Save the annotator's view",
            "as a file to translate",
            save_messages,
        ),
        step("Load a translation", "such as so.ftl", load_translation),
    ];
    cx.pick("Set up the team", choices, |_: &mut Team, run, cx| {
        run(cx);
        Ok(())
    });
    Ok(())
}

fn save(name: &str, text: String, cx: &mut Context) {
    cx.ask_file("Save as", name, move |_: &mut Team, path, _| {
        write_file(path, &[], |out| Ok(writeln!(out, "{}", text.trim_end())?))
    });
}

fn save_guidelines(cx: &mut Context) {
    save(
        "guidelines.txt",
        team::guidelines(&cx.project, &cx.messages),
        cx,
    );
}

fn save_messages(cx: &mut Context) {
    save("en.ftl", ENGLISH.to_owned(), cx);
}

fn load_guidelines(cx: &mut Context) {
    let questions = [
        Question(
            "File",
            "guidelines.txt",
            "none goes back to the shipped guidelines",
        ),
        Question(
            "Language",
            "",
            "of the view that shows them; else every one",
        ),
    ];
    cx.open(Questions::new(
        "Load the guidelines",
        questions,
        |_: &mut Team, [file, language], cx| {
            let language = (!language.is_empty())
                .then(|| Language::parse(language))
                .transpose()?;
            let file = (!file.is_empty()).then(|| typed(file));
            team::set_guidelines(&mut cx.project, language, file.as_deref())?;
            cx.say("The guidelines go out with the next assignment.");
            Ok(())
        },
    ));
}

fn set_field(cx: &mut Context) {
    let questions = [
        Question("Name", "", "as the form shows it"),
        Question(
            "Takes",
            "",
            "number, text, or choices with commas; nothing removes it",
        ),
    ];
    cx.open(Questions::new(
        "A field of your own",
        questions,
        |_: &mut Team, [name, kind], cx| {
            let kind = (!kind.is_empty()).then(|| kind.parse()).transpose()?;
            let has = if kind.is_some() {
                "now has"
            } else {
                "no longer has"
            };
            team::set_field(&mut cx.project, name, kind)?;
            cx.say(format!("The form {has} the field {name}."));
            Ok(())
        },
    ));
}

fn lock(cx: &mut Context) {
    let language = match cx.languages()[..] {
        [only] => only.name(),
        _ => "",
    };
    let questions = [
        Question("Language", language, "such as sw or Swahili"),
        Question("Share", "20%", "0% gives the test set up"),
    ];
    cx.open(Questions::new(
        "Lock a test set",
        questions,
        |_: &mut Team, [language, share], cx| {
            let told = match (language.parse()?, parse_share(share)?) {
                (language, 0.0) => team::unlock_test_set(&mut cx.project, language)?,
                (language, share) => team::lock_test_set(&mut cx.project, language, share)?,
            };
            cx.say(told);
            Ok(())
        },
    ));
}

fn load_translation(cx: &mut Context) {
    cx.ask(
        "The translation's file, such as so.ftl",
        "",
        |_: &mut Team, file, cx| {
            team::add_translation(&mut cx.project, &typed(file)).map(|told| cx.say(told))
        },
    );
}
