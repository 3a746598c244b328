//! Telling an SQLite file by its header.
//!
//! The header is read through SQLite. On Unix, closing a file drops every lock that the process
//! holds on it, and only SQLite knows to wait until its other connections hold none.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

const HEADER_BYTES: u64 = 100;

/// The number by which a program marks its databases, or `None` if `path` is no database.
/// The file is not changed, and no journal beside it is replayed.
pub fn application_id(path: &Path) -> Option<i32> {
    let file = path.metadata().ok()?;
    if !file.is_file() || file.len() < HEADER_BYTES {
        return None;
    }
    let address = address(&url::Url::from_file_path(std::path::absolute(path).ok()?).ok()?);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(address, flags).ok()?;
    // This makes SQLite accept a header that counts more pages than the file has, as it does in
    // the middle of another process's write.
    db.pragma_update(None, "writable_schema", true).ok()?;
    (db.pragma_query_value(None, "application_id", |row| row.get(0))).ok()
}

/// SQLite refuses an address with a host, so the server of a Windows share goes into the path.
fn address(file: &url::Url) -> String {
    let server = file.host_str().map(|host| format!("//{host}"));
    let server = server.unwrap_or_default();
    format!("file://{server}{}?immutable=1", file.path())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_server_of_a_windows_share_is_part_of_the_path() {
        let address = |file: &str| super::address(&file.parse().unwrap());
        assert_eq!(
            address("file://nas/a%20b"),
            "file:////nas/a%20b?immutable=1"
        );
        assert_eq!(address("file:///C:/a"), "file:///C:/a?immutable=1");
    }
}
