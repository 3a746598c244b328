//! The workbench asks what a command would need a flag for.

use epimotif::tui::{App, Headless, Settings};

use crate::support::Folder;

#[test]
fn the_person_chooses_the_column_of_text_and_the_order_of_dates() {
    let folder = Folder::new();
    let table = "nr,habari,date\n1,Kipindupindu chaua watu wanne Mwanza,01/02/2024\n2,Daraja jipya,03/04/2024\n";
    folder.write("a.csv", table);
    let mut app = App::new(folder.project("a.epimotif", "tester"), Settings::default());
    app.import(folder.path("a.csv"), Default::default())
        .unwrap();
    let mut workbench = Headless::new(app, 80, 24);
    workbench
        .settle()
        .shows("Which column holds the articles?")
        .shows("Kipindupindu chaua")
        .lacks("--text-column");
    workbench
        .press("<Enter>")
        .shows("How are the dates written?")
        .shows("2 January 2024");
    workbench
        .press("<Enter>")
        .shows("Kipindupindu chaua watu wanne Mwanza");
    let articles = folder.run(&["export", "a.epimotif"]).json_lines();
    assert_eq!(
        Vec::from_iter(articles.iter().map(|it| &it["date"])),
        ["2024-02-01", "2024-04-03"]
    );
}
