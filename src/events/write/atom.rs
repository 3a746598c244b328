//! Events as an Atom feed (RFC 4287). An entry keeps its event's id, and is updated by its last report.

use std::io::Write;

use anyhow::Result;
use chrono::NaiveDate;

use super::Text;
use crate::events::Outbreaks;
use crate::project::{ArticleIx, Snapshot};

pub fn write_atom(out: &mut dyn Write, events: &Outbreaks, snapshot: &Snapshot) -> Result<()> {
    let time = |day: Option<NaiveDate>| format!("{}T00:00:00Z", day.unwrap_or(events.now()));
    let encoded =
        |name: &str| String::from_iter(url::form_urlencoded::byte_serialize(name.as_bytes()));
    let name = snapshot
        .workspace()
        .path()
        .and_then(|it| it.file_stem())
        .unwrap_or_default();
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\">\n\
         <title>Epidemic events</title><id>urn:epimotif:events:{}</id><updated>{}</updated>\
         <author><name>epimotif</name></author>",
        encoded(&name.to_string_lossy()),
        time(None),
    )?;
    for outbreak in &events.outbreaks {
        let tracking = &outbreak.tracking;
        let told = [
            Some(outbreak.describe_support()),
            Some(outbreak.describe_localities()),
            tracking.assessment.clone(),
        ];
        let told =
            Vec::from_iter(told.into_iter().flatten().filter(|it| !it.is_empty())).join(". ");
        write!(
            out,
            "<entry><title>{}</title><id>urn:epimotif:event:{}</id><published>{}</published>\
             <updated>{}</updated><content type=\"text\">{}</content>",
            Text(&outbreak.title()),
            encoded(&tracking.id),
            time(outbreak.first),
            time(outbreak.last),
            Text(&told),
        )?;
        let addresses = outbreak
            .reports
            .iter()
            .rev()
            .filter_map(|it| snapshot.article(ArticleIx::new(it.article)).url());
        if let Some(link) = addresses
            .filter_map(crate::events::details::web_address)
            .next()
        {
            write!(out, "<link href=\"{}\"/>", Text(link.as_str()))?;
        }
        writeln!(out, "</entry>")?;
    }
    Ok(writeln!(out, "</feed>")?)
}
