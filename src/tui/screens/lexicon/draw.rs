//! Drawing the Lexicon screen: the row of lists, the list, and the hits of its selected word.

use Constraint::{Fill, Length};
use ratatui::layout::Position;

use super::Lexicon;
use super::rows::{Entry, Row, View};
use crate::lexicon::Disease;
use crate::tui::prelude::*;

/// The list whose title is at this place. They stand on the row below the screens' own.
pub fn view_at(at: Position) -> Option<View> {
    let mut end = 1;
    let found = View::ALL.iter().find(|(_, title)| {
        end += title.len() as u16 + 2;
        at.x < end
    });
    found.filter(|_| at.y == 1).map(|(view, _)| *view)
}

impl Lexicon {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let theme = canvas.theme;
        let searching = u16::from(self.is_filtering || !self.filter.text().is_empty());
        let [tabs, body, filter] =
            area.layout(&Layout::vertical([Length(1), Fill(1), Length(searching)]));
        let titles = View::ALL
            .iter()
            .map(|&(view, title)| match view == self.view {
                true => Span::styled(format!("[{title}]"), theme.accent),
                false => Span::raw(format!(" {title} ")),
            });
        canvas.line(
            tabs,
            std::iter::once(Span::raw(" "))
                .chain(titles)
                .collect::<Line>(),
        );
        let [sign, field] = filter.layout(&Layout::horizontal([Length(9), Fill(1)]));
        canvas.line(sign, Span::styled(" Search:", theme.accent));
        self.filter.draw(canvas, field, self.is_filtering);

        let Some(row) = self.selected() else {
            let inside = canvas.panel(body, self.title(cx));
            return canvas.advice(inside, &self.advice(cx));
        };
        let [list, detail] = match area.width >= 130 {
            true => body.layout(&Layout::horizontal([Length(76), Fill(1)])),
            false => body.layout(&Layout::vertical([Fill(3), Fill(2)])),
        };
        self.draw_list(canvas, list, cx);
        let inside = canvas.panel(detail, row.cells[0].as_str());
        match &row.entry {
            Entry::Gap(_) => canvas.advice(inside, &self.invitation(cx)),
            Entry::Source(name) => {
                let articles = self
                    .stock
                    .publisher(name)
                    .into_iter()
                    .flat_map(|publisher| &publisher.articles);
                let titles = articles.map(|&ix| vec![cx.project.article(ix).title().into()]);
                canvas.grid(inside, &[Column::fill("")], titles);
            }
            _ => self.search.draw(canvas, inside, cx),
        }
    }

    fn title(&self, cx: &Context) -> String {
        let lexicon = cx.project.lexicons().get(self.language());
        let named = Disease::all()
            .filter(|&disease| lexicon.has_local_name(disease))
            .count();
        format!(
            "{} names {named} of {} diseases",
            self.language().name(),
            Disease::all().len()
        )
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (theme, inside) = (canvas.theme, canvas.panel(area, self.title(cx)));
        let (titles, origin) = match self.view {
            View::Names => (["Name", "Disease", ""], 12),
            View::Missing => (["Has no word yet", "Found meanwhile as", ""], 0),
            View::Proposed => (["Name", "Disease", "Why"], 21),
            View::Cues => (["Start of a word", "Cue", ""], 0),
            View::Exclusions => (["Never a name", "", ""], 0),
            View::Places => (["Town or province", "Country", ""], 0),
            View::Sources => (["Source", "Country", "By"], 18),
        };
        let mut columns = vec![
            Column::fill(titles[0]),
            Column::fill(titles[1]),
            Column::left(titles[2], origin),
        ];
        let labelled = match self.view {
            View::Names => [Column::right("True", 5), Column::right("False", 5)],
            _ => [Column::right("Rel.", 5), Column::right("Not", 5)],
        };
        if self.view != View::Missing {
            columns.push(Column::right("Articles", 8));
            // Counts of verdicts would give away what blind mode hides.
            columns.extend(labelled.into_iter().filter(|_| !cx.session.is_blind()));
        }
        canvas.table(inside, &columns, &self.cursor, |row| {
            cells(&self.rows[row], theme)
        });
        let at = self.cursor.selected().map_or(0, |row| row + 1);
        canvas.footnote(area, format!("{at}/{}", self.rows.len()));
    }

    fn invitation(&self, cx: &Context) -> String {
        format!(
            "{} asks for these words, the most important first.\nYou see the hits as you type, \
             and can skip any or stop.",
            cx.key("walk")
        )
    }

    fn advice(&self, cx: &Context) -> String {
        let add = cx.key("add-entry");
        match self.view {
            view if self.stock.is_waiting(view) => "Looking…".into(),
            _ if !self.filter.text().is_empty() => {
                format!(
                    "Nothing matches.\n{} shows the whole list again.",
                    cx.key("whole-lexicon")
                )
            }
            View::Names => format!("There are no names. {add} adds one."),
            View::Missing => "Every disease has a name, and every kind of cue a word.".into(),
            View::Proposed => format!(
                "Nothing to propose yet.\nA disease that you type while labelling shows here, and \
                 so do the rare words that missed articles repeat.\n{} reviews the names in a file.",
                cx.key("review-names")
            ),
            View::Cues => format!(
                "Cue words such as “outbreak” and “died” tell news of an outbreak from other \
                 writing about a disease.\n{add} adds one."
            ),
            View::Exclusions => format!(
                "An exclusion is a word or phrase that only looks like a name or a cue.\n{add} adds one."
            ),
            View::Places => format!(
                "Here stand the towns that you add, and the names that you block because they only \
                 look like places.\n{add} adds one."
            ),
            View::Sources => format!(
                "These articles have no links and name no sources.\n{add} gives a source its \
                 country, for articles to come."
            ),
        }
    }
}

fn cells<'a>(row: &'a Row, theme: &Theme) -> Vec<Line<'a>> {
    let [word, meaning, origin] = &row.cells;
    let mut cells = vec![
        Line::raw(word),
        Line::raw(meaning),
        Line::styled(origin, theme.faint),
    ];
    let count = |(count, style): (usize, Style)| match count {
        0 => Line::styled("·", theme.faint),
        _ => Line::styled(count.to_string(), style),
    };
    if let Some(counts) = row.counts {
        let all = [
            (counts.articles, Style::new()),
            (counts.relevant, theme.good),
            (counts.irrelevant, theme.bad),
        ];
        cells.extend(all.map(count));
    }
    cells
}
