//! What belongs to one copy alone: its settings, its inputs, and results that can be computed again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::types::ValueRef;

use super::Workspace;
use super::table::{CACHE, LOCAL};

const INPUTS: &str = "inputs";

impl Workspace {
    pub fn local(&self, key: &str) -> Result<Option<String>> {
        Ok(self.settings("WHERE key = ?", Some(key))?.remove(key))
    }

    pub(super) fn settings(
        &self,
        clause: &str,
        key: Option<&str>,
    ) -> Result<BTreeMap<String, String>> {
        let mut settings = BTreeMap::new();
        self.read(|db| {
            let parameters = rusqlite::params_from_iter(key);
            LOCAL.scan(db, (clause, parameters), self.findings(), |cells| {
                settings.insert(cells[0].as_str()?.into(), cells[1].as_str()?.into());
                Ok(())
            })
        })?;
        Ok(settings)
    }

    pub fn set_local(&self, key: &str, value: &str) -> Result<()> {
        self.write(|db| LOCAL.put(db, &[key.into(), value.into()]))
    }

    /// The settings whose keys start with `prefix`.
    pub fn locals_under(&self, prefix: &str) -> Result<BTreeMap<String, String>> {
        self.settings("WHERE instr(key, ?) = 1", Some(prefix))
    }

    /// Sets all of them, or none.
    pub fn set_locals(&self, settings: &[(String, String)]) -> Result<()> {
        self.write(|db| {
            (settings.iter()).try_for_each(|(key, value)| {
                LOCAL.put(db, &[key.as_str().into(), value.as_str().into()])
            })
        })
    }

    /// A value that is damaged is as good as none, and is computed again.
    pub fn cached(&self, kind: &str, key: &str) -> Result<Option<Vec<u8>>> {
        let mut value = None;
        self.read(|db| {
            let clause = ("WHERE kind = ? AND key = ?", [kind, key]);
            CACHE.scan(db, clause, self.findings(), |cells| {
                let is_wanted = cells[..2] == [kind.into(), key.into()];
                value = is_wanted.then_some(cells[2].as_blob()?.to_vec());
                Ok(())
            })
        })?;
        Ok(value)
    }

    /// Hands `take` every sound value of a kind.
    pub fn each_cached(&self, kind: &str, mut take: impl FnMut(&[u8])) -> Result<()> {
        self.read(|db| {
            CACHE.scan(db, ("WHERE kind = ?", [kind]), self.findings(), |cells| {
                if cells[0] == kind.into() {
                    take(cells[2].as_blob()?);
                }
                Ok(())
            })
        })?;
        Ok(())
    }

    /// The keys under which values of a kind are kept. It reads none of the values.
    pub fn cached_keys(&self, kind: &str) -> Result<Vec<String>> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT key FROM cache WHERE kind = ?")?;
            Ok(query
                .query_map([kind], |row| row.get(0))?
                .filter_map(Result::ok)
                .collect())
        })
    }

    pub fn forget_cached(&self, kind: &str, keys: &[&String]) -> Result<()> {
        let delete = "DELETE FROM cache WHERE kind = ? AND key = ?";
        self.write(|db| {
            keys.iter()
                .try_for_each(|key| Ok(db.execute(delete, [kind, key]).map(drop)?))
        })
    }

    /// Keeps `values` by their keys, unless the workspace is only being read.
    pub fn cache(&self, kind: &str, values: &[(String, Vec<u8>)]) -> Result<()> {
        if !self.is_writable() {
            return Ok(());
        }
        self.write(|db| {
            values.iter().try_for_each(|(key, value)| {
                CACHE.put(
                    db,
                    &[kind.into(), key.as_str().into(), ValueRef::Blob(value)],
                )
            })
        })
    }

    /// The files and folders that the workspace was filled from, which no export may replace.
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        let (folder, stored) = (self.folder(), self.local(INPUTS)?.unwrap_or_default());
        Ok(stored.lines().map(|input| folder.join(input)).collect())
    }

    /// Remembers that the workspace took something in from this file or folder.
    pub fn note_input(&self, input: &Path) -> Result<()> {
        if let Ok(input) = input.canonicalize()
            && !self.inputs()?.contains(&input)
        {
            // It is relative where it can be, so that it holds when the whole folder is moved.
            let input = input.strip_prefix(self.folder()).unwrap_or(&input);
            let stored = self.local(INPUTS)?.unwrap_or_default();
            let mut name = input.display().to_string();
            // Every system reads `/`, and the folder may move to another.
            if input.is_relative() {
                name = name.replace(std::path::MAIN_SEPARATOR, "/");
            }
            self.set_local(INPUTS, &format!("{stored}{name}\n"))?;
        }
        Ok(())
    }

    fn folder(&self) -> PathBuf {
        let path = self.path().and_then(|path| path.canonicalize().ok());
        path.and_then(|path| Some(path.parent()?.to_owned()))
            .unwrap_or_default()
    }
}
