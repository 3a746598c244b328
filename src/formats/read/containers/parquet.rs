//! Parquet tables, such as Hugging Face and pandas write.

use anyhow::{Context, Result, ensure};
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::Value;

use crate::formats::read::json::Objects;
use crate::formats::read::limits::{COLUMNS, TOO_TIGHT, unpacked_room};
use crate::formats::read::source::Source;
use crate::formats::read::{ReadOptions, Row};

/// Rows of long texts are decoded this many at a time.
const BATCH: usize = 64;

pub fn read(
    mut source: Source,
    options: &ReadOptions,
    sink: &mut dyn FnMut(Row) -> Result<()>,
) -> Result<()> {
    let (name, file) = (source.name.clone(), source.spooled()?);
    let room = unpacked_room(file.metadata()?.len());
    let damaged = || {
        format!(
            "{name} is damaged, or is packed with other than Snappy, gzip or zstd. Save it again"
        )
    };
    let table = SerializedFileReader::new(file).with_context(damaged)?;
    let columns = table
        .metadata()
        .file_metadata()
        .schema_descr()
        .num_columns();
    ensure!(
        columns <= COLUMNS,
        "{name}: it has more columns than the limit of {COLUMNS}"
    );
    // A repeated value is stored once, but takes at least a byte in each of its rows.
    let chunks = (table.metadata().row_groups().iter()).flat_map(|group| group.columns());
    let sizes = chunks.map(|chunk| chunk.uncompressed_size().max(chunk.num_values()) as u64);
    ensure!(
        sizes.fold(0, u64::saturating_add) <= room,
        "{name}: {TOO_TIGHT}"
    );

    let mut objects = Objects::new(&format!("{name}, row"), options, sink);
    let rows = table.get_row_iter(None).with_context(damaged)?;
    for (row, number) in rows.with_batch_size(BATCH).zip(1..) {
        if let Value::Object(fields) = row.with_context(damaged)?.to_json_value() {
            objects.push_article(fields, number)?;
        }
    }
    Ok(())
}
