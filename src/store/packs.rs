//! The rows of many articles as one value of the cache, which is several times quicker to load.
//!
//! A row never changes once its import has finished, and its number is never used again, so a pack
//! cannot go stale. A pack's key is the number of the last row before it.

use std::sync::mpsc::sync_channel;

use anyhow::Result;
use rusqlite::Connection;

use super::import::unfinished;
use super::table::ARTICLES;
use super::{Article, Workspace};
use crate::progress::Progress;

/// The number is that of the layout of [`Article::pack`].
const KIND: &str = "articles 1";
/// A pack covers so many numbers of rows.
const ROWS: i64 = 2048;

/// The last row that a pack covers.
pub(super) fn last_row(db: &Connection) -> Result<i64> {
    let query = "SELECT count(*) FROM cache WHERE kind = ?";
    Ok(ROWS * db.query_row(query, [KIND], |row| row.get::<_, i64>(0))?)
}

/// Makes the packs that are missing. A cache that cannot be written costs only time.
pub fn pack_articles(workspace: &Workspace, progress: &Progress) -> Result<()> {
    loop {
        progress.check()?;
        let next = workspace.read(|db| {
            let (after, mut articles) = (last_row(db)?, Vec::new());
            if ARTICLES.last_number(db)? < after + ROWS
                || !unfinished::imports(db, workspace.findings())?.is_empty()
            {
                return Ok(None);
            }
            let clause = (
                "WHERE rowid > ? AND rowid <= ? ORDER BY rowid",
                [after, after + ROWS],
            );
            ARTICLES.scan(db, clause, workspace.findings(), |cells| {
                Article::from_cells(cells).map(|article| articles.push(article))
            })?;
            Ok(Some((after.to_string(), Article::pack(&articles)?)))
        })?;
        if !workspace.is_writable()
            || next.is_none_or(|pack| workspace.cache(KIND, &[pack]).is_err())
        {
            return Ok(());
        }
    }
}

/// Hands `take` the articles of the packs, up to the first that is missing or damaged, and returns
/// the last row that they cover. Another thread reads ahead.
pub(super) fn read(workspace: &Workspace, take: &mut dyn FnMut(Vec<Article>)) -> i64 {
    let (send, packs) = sync_channel(16);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let pack = |nth: i64| {
                Article::unpack(&workspace.cached(KIND, &(nth * ROWS).to_string()).ok()??)
            };
            (0..)
                .map_while(pack)
                .try_for_each(|articles| send.send(articles))
        });
        ROWS * packs.into_iter().map(take).count() as i64
    })
}
