//! Whether two articles are reprints of one story, so that a verdict on one holds for the other.
//!
//! The two texts are cut into clauses and aligned. What they share must be a story, and what only
//! one of them has must be something that a site puts around a story: a menu, a headline, a
//! byline, a footer. No word inside a shared sentence may differ, because without a dictionary a
//! changed place or number cannot be told from an editor's synonym. A wrong yes costs a label and
//! a wrong no costs one key, so every doubt is a no.

use std::sync::LazyLock;

use chrono::NaiveDate;
use rustc_hash::FxHashSet;

use super::Document;
use crate::text::{fold, is_unspaced, is_word_char, sentences};

/// Reprints follow within days, whereas a weekly bulletin is new after seven.
const MOST_DAYS_APART: i64 = 6;

/// Alignment takes quadratic time, so longer texts are reprints only if all their letters agree.
const MOST_CLAUSES: usize = 1000;
const MOST_BYTES: usize = 200_000;

/// Two menus of a hundred items each can be compared item by item. Anything longer is refused.
const MOST_PAIRS: usize = 10_000;

// The sizes below are in letters, as `size` counts them.

/// About three words: the size of a name or a menu item. A headline or a sentence is longer.
const PHRASE: usize = 15;
/// A dateline or a date stamp is no longer than this.
const DATELINE: usize = 50;
/// A headline or a site's notice is no longer than this.
const LINE: usize = 160;
/// A headline is about the first few paragraphs. Further on, its words would be met by chance.
const LEAD: usize = 1200;
/// This many letters in a row are about a word's stem, which survives inflection.
const STEM: usize = 5;

/// Words with which a site speaks of itself. They only assist the rules, which need no language.
const NOTICES: [&str; 24] = [
    "©",
    "copyright",
    "rights reserved",
    "use cookies",
    "uses cookies",
    "privacy policy",
    "newsletter",
    "subscribe",
    "sign up",
    "follow us",
    "droits réservés",
    "derechos reservados",
    "direitos reservados",
    "diritti riservati",
    "rechte vorbehalten",
    "prawa zastrzeżone",
    "права защищены",
    "hak cipta",
    "الحقوق محفوظة",
    "सर्वाधिकार",
    "สงวนลิขสิทธิ์",
    "版权所有",
    "版權所有",
    "無断転載",
];

/// Whether two dates allow a reprint. A missing date leaves the decision to the texts.
pub fn within_days(one: Option<NaiveDate>, other: Option<NaiveDate>) -> bool {
    one.zip(other)
        .is_none_or(|(one, other)| (one - other).num_days().abs() <= MOST_DAYS_APART)
}

/// A document that has been prepared for comparison.
pub struct Printing<'a> {
    document: &'a Document,
    /// It is empty if the text is too long to align.
    clauses: Vec<Clause<'a>>,
    letters: String,
}

impl<'a> Printing<'a> {
    /// `other_stories` come from the same site. A sentence that recurs in them is boilerplate.
    pub fn new<'b>(
        document: &'a Document,
        other_stories: impl IntoIterator<Item = &'b Document>,
    ) -> Self {
        let alignable = |document: &&Document| document.text.len() <= MOST_BYTES;
        let mut recurring = FxHashSet::default();
        for Document { text, .. } in other_stories.into_iter().filter(alignable) {
            recurring.extend(sentences(text).into_iter().map(|at| letters(&text[at])));
        }
        let clauses = Some(document).filter(alignable);
        let clauses = clauses.map(|document| clauses_of(&document.text, &recurring));
        Self {
            document,
            clauses: (clauses.filter(|all| all.len() <= MOST_CLAUSES)).unwrap_or_default(),
            letters: letters(&document.text),
        }
    }

    /// Whether the two are one story, with the same numbers, in one language and within days.
    pub fn is_reprint_of(&self, other: &Printing) -> bool {
        let (ours, theirs) = (self.document, other.document);
        if ours.language != theirs.language || !within_days(ours.date, theirs.date) {
            return false;
        }
        if self.letters == other.letters {
            return !self.letters.is_empty() || ours.text == theirs.text;
        }
        // Ties in the alignment must fall the same way whichever article is asked about.
        let pair = if self.letters < other.letters {
            [self, other]
        } else {
            [other, self]
        };
        Comparison::of(pair).is_some_and(|comparison| comparison.is_one_story())
    }
}

/// A sentence, or a part of one that a site may add or restyle, such as a dateline.
#[derive(Clone)]
struct Clause<'a> {
    text: &'a str,
    letters: String,
    /// It belongs to a sentence, as opposed to a headline, a byline or a menu.
    is_prose: bool,
    opens_line: bool,
    closes_line: bool,
    /// It belongs to a line that gives a date or a time.
    is_stamp: bool,
    /// It belongs to a menu or to a site's notice about itself.
    is_notice: bool,
    /// The site's other stories have its sentence too.
    recurs: bool,
}

impl Clause<'_> {
    fn size(&self) -> usize {
        size(&self.letters)
    }

    fn is_boilerplate(&self) -> bool {
        self.is_notice || self.recurs
    }

    fn could_be_headline(&self) -> bool {
        !self.is_prose && !self.is_stamp && !self.is_boilerplate()
    }
}

fn clauses_of<'a>(text: &'a str, recurring: &FxHashSet<String>) -> Vec<Clause<'a>> {
    let mut clauses = Vec::new();
    for line in text.lines() {
        let first = clauses.len();
        // Thai and Lao end a sentence with no stop, so only length shows that it is one.
        let has_no_stops = line.chars().any(|c| matches!(c, '\u{e00}'..='\u{eff}'));
        let longest_label = if has_no_stops { LINE / 2 } else { LINE };
        // A headline may have a stop inside it, but has none at its end.
        let is_label = !has_no_stops && !ends_in_stop(line) && size(&letters(line)) <= LINE / 2;
        let whole = || std::iter::once(0..line.len()).collect();
        for at in if is_label { whole() } else { sentences(line) } {
            // Where the breaks are lost, a menu runs on into the story's first sentence.
            let may_hold_lead = at.start == 0 && line.len() == text.len();
            let sentence = &line[at];
            let key = letters(sentence);
            let length = size(&key);
            let is_prose = length > longest_label || (length >= PHRASE && ends_in_stop(sentence));
            let is_notice = length <= LINE && !may_hold_lead && is_notice(sentence, is_prose);
            for part in parts(sentence, !is_label) {
                let letters = letters(part);
                let is_dateline = clauses.len() == first
                    && size(&letters) <= DATELINE
                    && part.trim_end().ends_with(['-', '–', '—', '】', '）']);
                let is_prose = is_prose && !is_dateline;
                let stamp = if is_dateline { part } else { sentence };
                if !letters.is_empty() {
                    clauses.push(Clause {
                        text: part,
                        letters,
                        is_prose,
                        opens_line: clauses.len() == first,
                        closes_line: false,
                        is_stamp: !is_prose && is_stamp(stamp),
                        is_notice,
                        recurs: recurring.contains(&key),
                    });
                }
            }
        }
        if let Some(last) = clauses.last_mut() {
            last.closes_line = true;
        }
    }
    clauses
}

/// Cuts after stops and spaced dashes, and at the spaces of scripts that do not space words.
fn parts(sentence: &str, cuts_at_stops: bool) -> Vec<&str> {
    let (mut parts, mut start, mut before) = (Vec::new(), 0, ' ');
    for (at, c) in sentence.char_indices() {
        let end = at + c.len_utf8();
        let after = sentence[end..].chars().next().unwrap_or(' ');
        let cuts = match c {
            '.' => cuts_at_stops && !after.is_numeric(),
            '-' | '–' => matches!(before, ' ' | '-') && after == ' ',
            '!' | '?' | '|' | '—' | '】' | '）' => true,
            _ => c.is_whitespace() && is_unspaced(before) && is_unspaced(after),
        };
        if cuts || end == sentence.len() {
            parts.push(&sentence[start..end]);
            start = end;
        }
        before = c;
    }
    parts
}

/// The folded letters and digits of a text. A dot keeps two numbers, or a decimal, apart.
fn letters(text: &str) -> String {
    let (mut kept, mut skipped) = (String::with_capacity(text.len()), false);
    for c in fold(text).chars() {
        if is_word_char(c) {
            if skipped && c.is_numeric() && kept.ends_with(char::is_numeric) {
                kept.push('.');
            }
            kept.push(c);
        }
        skipped = !is_word_char(c);
    }
    kept
}

/// A Chinese, Japanese or Korean character says about as much as three letters.
fn weight(c: char) -> usize {
    if c >= '\u{3000}' { 3 } else { 1 }
}

fn size(letters: &str) -> usize {
    letters.chars().map(weight).sum()
}

/// The length in bytes of the start of `letters` that has this size, if there is that much.
fn reach(letters: &str, wanted: usize) -> Option<usize> {
    let mut size = 0;
    letters.char_indices().find_map(|(at, c)| {
        size += weight(c);
        (size >= wanted).then(|| at + c.len_utf8())
    })
}

fn numbers(letters: &str) -> impl Iterator<Item = &str> {
    let runs = letters.split(|c: char| !c.is_numeric() && c != '.');
    runs.filter(|run| !run.is_empty())
}

fn is_year(number: &str) -> bool {
    number.len() == 4 && (number.starts_with("19") || number.starts_with("20"))
}

/// A date stamp is short and has a year beside another number.
fn is_stamp(text: &str) -> bool {
    let letters = letters(text);
    let figures: Vec<&str> = numbers(&letters).flat_map(|run| run.split('.')).collect();
    size(&letters) <= DATELINE && figures.len() > 1 && figures.into_iter().any(is_year)
}

/// Question and exclamation marks do not count, since headlines end in them too.
fn ends_in_stop(sentence: &str) -> bool {
    // An agency's name may follow the last stop, in brackets.
    let credited = sentence
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    let sentence = credited.map_or(sentence, |(rest, _)| rest.trim_end());
    let bare = sentence.trim_end_matches(|c| "\"')]”’»」』）".contains(c));
    bare.ends_with(|c| ".…。।॥۔።։။។".contains(c))
}

/// Whether most words have a capital, as the items of a menu do.
fn is_capitalised(text: &str) -> bool {
    let initials = text
        .split_whitespace()
        .filter_map(|word| word.chars().next());
    let initials: Vec<char> = initials.filter(|c| c.is_alphabetic()).collect();
    2 * initials.iter().filter(|c| c.is_uppercase()).count() > initials.len()
}

fn is_notice(sentence: &str, is_prose: bool) -> bool {
    static FOLDED: LazyLock<[String; NOTICES.len()]> = LazyLock::new(|| NOTICES.map(fold));
    // A row of a table has bars too, but it has numbers.
    let is_menu = !is_prose
        && sentence.matches(['|', '·', '•', '›']).count() > 1
        && !sentence.contains(char::is_numeric);
    let folded = fold(sentence);
    is_menu || FOLDED.iter().any(|words| folded.contains(words))
}

/// The share of `letters` that lies in stretches of size `stretch` which `text` has too.
fn coverage(letters: &str, text: &str, stretch: usize) -> f32 {
    let (mut covered, mut until) = (0, 0);
    for (at, _) in letters.char_indices() {
        let end = reach(&letters[at..], stretch).map(|length| at + length);
        if let Some(end) = end.filter(|&end| text.contains(&letters[at..end])) {
            covered += end - at.max(until);
            until = end;
        }
    }
    covered as f32 / letters.len().max(1) as f32
}

/// The length in bytes of what two runs of characters start with.
fn common(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    let agreed = one.zip(other).take_while(|(one, other)| one == other);
    agreed.map(|(c, _)| c.len_utf8()).sum()
}

/// If two lines could be one template filled in twice, this gives what each has in the blank.
fn blanks<'a>(one: &'a str, other: &'a str) -> Option<[&'a str; 2]> {
    let start = common(one.chars(), other.chars());
    let end = common(one[start..].chars().rev(), other[start..].chars().rev());
    let blanks = [one, other].map(|line| &line[start..line.len() - end]);
    let frame = size(one) - size(blanks[0]);
    let is_template = frame >= STEM && 2 * frame >= size(blanks[0]).min(size(blanks[1]));
    is_template.then_some(blanks)
}

#[derive(Clone, Copy, PartialEq)]
enum Sites {
    Same,
    Unknown,
    Different,
}

impl Sites {
    fn of(pair: [&Document; 2]) -> Self {
        let domain = |document: &Document| {
            let url = url::Url::parse(document.url.as_deref()?).ok()?;
            let host = url.host_str()?;
            Some(psl::domain_str(host).unwrap_or(host).to_owned())
        };
        let names = pair.map(|document| document.source.as_deref().map(letters));
        match (names, pair.map(domain)) {
            ([Some(one), Some(other)], _) | (_, [Some(one), Some(other)]) => {
                if one == other {
                    Self::Same
                } else {
                    Self::Different
                }
            }
            _ => Self::Unknown,
        }
    }
}

/// What each of two texts has to itself at one place.
type Gap<'a> = [Vec<Clause<'a>>; 2];

/// The clauses that two texts share in order, and the gap before each of them and after the last.
fn align<'a>(one: &[Clause<'a>], other: &[Clause<'a>]) -> (Vec<Clause<'a>>, Vec<Gap<'a>>) {
    let width = other.len() + 1;
    let mut best = vec![0; (one.len() + 1) * width];
    for (i, ours) in one.iter().enumerate().rev() {
        for (j, theirs) in other.iter().enumerate().rev() {
            let at = i * width + j;
            best[at] = if ours.letters == theirs.letters {
                best[at + width + 1] + ours.letters.len()
            } else {
                best[at + width].max(best[at + 1])
            };
        }
    }
    let (mut shared, mut gaps, mut gap) = (Vec::new(), Vec::new(), Gap::default());
    let (mut i, mut j) = (0, 0);
    while let (Some(ours), Some(theirs)) = (one.get(i), other.get(j)) {
        if ours.letters == theirs.letters {
            shared.push(Clause {
                is_prose: ours.is_prose && theirs.is_prose,
                recurs: ours.recurs || theirs.recurs,
                ..ours.clone()
            });
            gaps.push(std::mem::take(&mut gap));
            (i, j) = (i + 1, j + 1);
        } else if best[(i + 1) * width + j] >= best[i * width + j + 1] {
            gap[0].push(ours.clone());
            i += 1;
        } else {
            gap[1].push(theirs.clone());
            j += 1;
        }
    }
    gap[0].extend_from_slice(&one[i..]);
    gap[1].extend_from_slice(&other[j..]);
    gaps.push(gap);
    gaps.iter_mut().for_each(drop_repunctuated);
    (shared, gaps)
}

/// Drops the clauses at the start of a gap that have the same words and are merely cut differently.
fn drop_repunctuated(gap: &mut Gap) {
    let (mut read, mut taken, mut agreed) = ([String::new(), String::new()], [0; 2], [0; 2]);
    loop {
        let side = usize::from(read[1].len() < read[0].len());
        let Some(clause) = gap[side].get(taken[side]) else {
            break;
        };
        if read[side].ends_with(char::is_numeric) && clause.letters.starts_with(char::is_numeric) {
            read[side].push('.');
        }
        read[side] += &clause.letters;
        taken[side] += 1;
        if read[0] == read[1] {
            agreed = taken;
        }
    }
    for (own, agreed) in gap.iter_mut().zip(agreed) {
        own.drain(..agreed);
    }
}

fn joined<'a>(clauses: impl Iterator<Item = &'a Clause<'a>>) -> String {
    let letters: Vec<&str> = clauses.map(|clause| clause.letters.as_str()).collect();
    letters.join(" ")
}

/// Takes the story's opening out of the gap before it, where two sites' menus have run on into it.
fn detach_opening(gap: &mut Gap) -> Option<String> {
    let [one, other] = [gap[0].last()?.text, gap[1].last()?.text].map(str::trim_end);
    let opening = &one[one.len() - common(one.chars().rev(), other.chars().rev())..];
    let is_whole = opening.len() == one.len().min(other.len());
    let opening = match opening.split_once(char::is_whitespace) {
        Some((_, words)) if !is_whole => words,
        _ if is_whole => opening,
        _ => return None,
    };
    let menus = [one, other].map(|text| letters(&text[..text.len() - opening.len()]));
    // The first words of one sentence would be fewer, or would be alike in part.
    let are_menus = (menus.iter()).all(|menu| menu.is_empty() || size(menu) >= PHRASE)
        && menus.iter().all(|menu| size(menu) <= LINE)
        && coverage(&menus[0], &menus[1], 2 * STEM) == 0.0
        && !opening.starts_with(|c: char| c.is_lowercase() || c.is_numeric())
        && size(&letters(opening)) >= 2 * PHRASE;
    are_menus.then(|| {
        for (own, menu) in gap.iter_mut().zip(menus) {
            if let Some(last) = own.last_mut() {
                let text = last.text.trim_end();
                last.text = &text[..text.len() - opening.len()];
                (last.letters, last.is_prose) = (menu, false);
            }
            own.retain(|clause| !clause.letters.is_empty());
        }
        letters(opening)
    })
}

/// Two aligned texts.
struct Comparison<'a> {
    sites: Sites,
    /// The letters of the two whole texts.
    texts: [&'a str; 2],
    /// The shared letters from the first sentence on, without boilerplate.
    story: String,
    has_shared_headline: bool,
    /// One of the texts has no paragraph breaks.
    is_unbroken: bool,
    /// Both articles have a date, so the date stamps in their texts do not matter.
    is_dated: bool,
    /// The gaps above the story's first sentence.
    heads: Vec<Gap<'a>>,
    inner: Vec<Gap<'a>>,
    tail: Gap<'a>,
}

impl<'a> Comparison<'a> {
    /// There is nothing to compare if the texts share no sentence but boilerplate.
    fn of(pair: [&'a Printing<'a>; 2]) -> Option<Self> {
        let (shared, mut gaps) = align(&pair[0].clauses, &pair[1].clauses);
        let is_story = |clause: &Clause| !clause.is_boilerplate();
        let first = (shared.iter()).position(|one| one.is_prose && is_story(one))?;
        let last = shared.iter().rposition(is_story)?;
        let mut story = joined(shared[first..].iter().filter(|one| is_story(one)));

        // Sites that share much boilerplate have one owner, whatever their names.
        let boilerplate = shared.iter().filter(|one| one.is_prose && !is_story(one));
        let sites = if 2 * boilerplate.map(Clause::size).sum::<usize>() > size(&story) {
            Sites::Same
        } else {
            Sites::of(pair.map(|printing| printing.document))
        };
        if sites == Sites::Different
            && let Some(opening) = detach_opening(&mut gaps[first])
        {
            story = format!("{opening} {story}");
        }

        let mut tail = Gap::default();
        for [ours, theirs] in gaps.split_off(last + 1) {
            tail[0].extend(ours);
            tail[1].extend(theirs);
        }
        let inner = gaps.split_off(first + 1);
        let mut headlines = shared[..first].iter().filter(|one| one.could_be_headline());
        // Without paragraph breaks, the headline is the first few words after the menu.
        let follows_menus = (gaps.iter().flatten().flatten()).all(|own| is_capitalised(own.text));
        let is_unbroken = pair.iter().any(|one| !one.document.text.contains('\n'));
        let (opening, rest) = story.split_at(reach(&story, DATELINE / 2)?);
        let has_shared_headline = headlines.any(|one| is_about(&one.letters, &story))
            || (is_unbroken && follows_menus && is_about(opening, rest));
        Some(Self {
            sites,
            texts: pair.map(|printing| printing.letters.as_str()),
            story,
            has_shared_headline,
            is_unbroken,
            is_dated: pair.iter().all(|one| one.document.date.is_some()),
            heads: gaps,
            inner,
            tail,
        })
    }

    fn is_one_story(&self) -> bool {
        [0, 1].into_iter().all(|side| {
            self.story_outweighs_the_rest(side)
                && self.story_is_headed(side)
                && self.adds_no_number(side)
                && self.may_add_its_prose(side)
        }) && self.inner.iter().all(is_insertion)
            && !self.heads.iter().any(|gap| self.fills_template(gap, true))
            && !self.fills_template(&self.tail, false)
            && !self.has_rival_stories()
    }

    /// Recurrence excuses nothing within one site, whose stock sentences can tell bulletins apart.
    fn is_set_aside(&self, clause: &Clause) -> bool {
        clause.is_notice || (clause.recurs && self.sites == Sites::Different)
    }

    /// What one side has in these gaps, leaving out what its site adds to every story.
    fn own<'s>(&'s self, gaps: &'s [Gap<'a>], side: usize) -> impl Iterator<Item = &'s Clause<'a>> {
        let all = gaps.iter().flat_map(move |gap| &gap[side]);
        all.filter(|clause| !self.is_set_aside(clause))
    }

    fn own_tail(&self, side: usize) -> impl Iterator<Item = &Clause<'a>> {
        self.own(std::slice::from_ref(&self.tail), side)
    }

    fn all_own(&self, side: usize) -> impl Iterator<Item = &Clause<'a>> {
        let above = self.own(&self.heads, side);
        (above.chain(self.own(&self.inner, side))).chain(self.own_tail(side))
    }

    fn is_about_story(&self, clause: &Clause) -> bool {
        is_about(&clause.letters, &self.story)
    }

    fn story_outweighs_the_rest(&self, side: usize) -> bool {
        self.all_own(side).map(Clause::size).sum::<usize>() <= size(&self.story)
    }

    /// A headline that is about the shared text shows that text to be the story, and not a header
    /// or a footer. One site's pages differ in no menu, so there every added line must be about it.
    fn story_is_headed(&self, side: usize) -> bool {
        let mut lines = self.own(&self.heads, side).filter(|one| !one.is_stamp);
        let is_plain = |side| self.all_own(side).all(|one| one.is_stamp);
        if self.sites == Sites::Same {
            let both_add = [0, 1].map(|side| self.own(&self.heads, side).next().is_some());
            if both_add == [true; 2] {
                return lines.all(|line| self.is_about_story(line));
            }
        }
        self.has_shared_headline
            || is_plain(side)
            || lines.any(|line| !line.is_prose && self.is_about_story(line))
    }

    /// A number that the other text lacks is allowed only in a date, or in a line that has nothing
    /// to do with the story: a part of another site's page, or the headline of another story.
    fn adds_no_number(&self, side: usize) -> bool {
        let known: FxHashSet<&str> = numbers(self.texts[1 - side]).collect();
        self.all_own(side).all(|clause| {
            let is_foreign = || {
                (self.sites == Sites::Different || clause.size() >= 2 * PHRASE)
                    && !self.is_about_story(clause)
            };
            numbers(&clause.letters).all(|number| known.contains(number) || is_year(number))
                || clause.is_stamp
                || (!clause.is_prose && is_foreign())
        })
    }

    /// Another site may add a caption or a footer, but from one site a new sentence is an update.
    fn may_add_its_prose(&self, side: usize) -> bool {
        self.sites == Sites::Different || self.all_own(side).all(|clause| !clause.is_prose)
    }

    /// Whether the gap holds one line or sentence that the two texts fill in differently.
    fn fills_template(&self, gap: &Gap, is_head: bool) -> bool {
        let [ours, theirs] = gap.each_ref().map(|own| {
            let kept = own.iter().filter(|clause| !clause.is_notice);
            let ignores_stamps = self.is_dated && self.sites == Sites::Different;
            kept.filter(|one| !(one.is_stamp && ignores_stamps))
                .collect::<Vec<_>>()
        });
        if ours.len() * theirs.len() > MOST_PAIRS {
            return true;
        }
        if let ([one], [other]) = (&ours[..], &theirs[..])
            && one.size().max(other.size()) < PHRASE
        {
            return true;
        }
        let differ = |one: &Clause, other: &Clause| {
            if one.is_prose || other.is_prose {
                return is_edit(one, other) || is_edit(other, one);
            }
            blanks(&one.letters, &other.letters).is_some_and(|blanks| {
                let are_figures = blanks.iter().all(|blank| blank.contains(char::is_numeric));
                let is_told = |blank: &&str| blank.is_empty() || is_about(blank, &self.story);
                let are_menus = self.sites == Sites::Different
                    && !self.is_about_story(one)
                    && !self.is_about_story(other);
                // A site adds its name or its section to a headline. A shorter addition could turn
                // one place into another, as with Sudan and South Sudan.
                let is_extended =
                    blanks.contains(&"") && blanks.iter().any(|blank| size(blank) > 2 * STEM);
                are_figures
                    || !(is_head && (are_menus || is_extended || blanks.iter().all(is_told)))
            })
        };
        (ours.iter()).any(|one| theirs.iter().any(|other| differ(one, other)))
    }

    /// Whether both texts go on in their own way, which shows that what they share is a preamble.
    fn has_rival_stories(&self) -> bool {
        let has_news = |side| {
            let tail: Vec<&Clause> = self.own_tail(side).collect();
            let is_headline = |one: &Clause| one.could_be_headline() && one.size() >= PHRASE;
            (self.sites == Sites::Same && !tail.is_empty())
                || (tail.windows(2)).any(|two| is_headline(two[0]) && two[1].is_prose)
                || (tail.iter())
                    .any(|one| one.is_prose && (self.is_unbroken || self.is_about_story(one)))
        };
        let has_other_lead = |side| {
            let mut head = self.own(&self.heads, side);
            head.any(|one| one.is_prose && !self.is_about_story(one))
        };
        (has_news(0) && has_news(1)) || (has_other_lead(0) && has_other_lead(1))
    }
}

/// A third of a headline's letters recur in its story's lead, and far fewer in another's.
fn is_about(letters: &str, story: &str) -> bool {
    coverage(lead(letters), lead(story), STEM) >= 1.0 / 3.0
}

fn lead(letters: &str) -> &str {
    &letters[..reach(letters, LEAD).unwrap_or(letters.len())]
}

/// Whether a sentence has half of its wording from another clause.
fn is_edit(sentence: &Clause, other: &Clause) -> bool {
    sentence.is_prose
        && other.is_prose
        && coverage(lead(&sentence.letters), lead(&other.letters), 2 * STEM) >= 0.5
}

/// Inside the story only one text may add anything, and then only whole lines, such as a caption.
fn is_insertion(gap: &Gap) -> bool {
    let are_lines = |own: &Vec<Clause>| {
        own.first().is_none_or(|first| first.opens_line)
            && own.last().is_none_or(|last| last.closes_line)
    };
    gap.iter().any(Vec::is_empty) && gap.iter().all(are_lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORY: &str = "Cholera outbreak in Kenya\n\
        The ministry confirmed 40 cases of cholera in Kenya on Monday, and two people have died.\n\
        Cholera is spreading after the floods, and clinics on the coast have asked for more nurses.";

    fn document(source: &str, text: &str) -> Document {
        Document {
            source: Some(source.to_owned()),
            ..Document::new("", Default::default(), text)
        }
    }

    #[test]
    fn digits_of_any_script_are_one_number_and_a_decimal_is_another() {
        for written in ["٤٠", "४०", "๔๐", "４０"] {
            assert_eq!(letters(written), "40");
        }
        assert_ne!(letters("1.5 million"), letters("15 million"));
    }

    #[test]
    fn a_week_is_too_long_and_a_missing_date_decides_nothing() {
        let day = |day| NaiveDate::from_ymd_opt(2025, 3, day);
        assert!(within_days(day(7), day(1)) && within_days(None, day(1)));
        assert!(!within_days(day(1), day(8)));
    }

    #[test]
    fn a_footer_with_a_number_is_set_aside_once_the_sites_other_stories_show_it() {
        let footer = "Our vans bring the paper to 35 towns.";
        let copy = document("Herald", &format!("{STORY}\n{footer}"));
        let other_story = document("Herald", &format!("A car park opens\n{footer}"));
        let original = document("Courier", STORY);
        let original = Printing::new(&original, []);
        assert!(!Printing::new(&copy, []).is_reprint_of(&original));
        assert!(Printing::new(&copy, [&other_story]).is_reprint_of(&original));
    }

    #[test]
    fn a_text_too_long_to_align_is_a_reprint_only_of_the_same_letters() {
        let long = format!("{STORY}\n").repeat(MOST_CLAUSES);
        let [original, restyled, extended] = [long.clone(), long.to_uppercase(), long + "Reuters"]
            .map(|text| document("Herald", &text));
        let original = Printing::new(&original, []);
        assert!(Printing::new(&restyled, []).is_reprint_of(&original));
        assert!(!Printing::new(&extended, []).is_reprint_of(&original));
    }

    proptest::proptest! {
        #[test]
        fn the_answer_is_the_same_from_either_side(
            edges in proptest::array::uniform4("[aAé霍乱ก๔1 .。|—\n-]{0,40}"),
        ) {
            let [one, other] = [("Herald", 0), ("Courier", 2)].map(|(source, at)| {
                document(source, &format!("{}{STORY}{}", edges[at], edges[at + 1]))
            });
            let [one, other] = [&one, &other].map(|document| Printing::new(document, []));
            proptest::prop_assert_eq!(one.is_reprint_of(&other), other.is_reprint_of(&one));
        }
    }
}
