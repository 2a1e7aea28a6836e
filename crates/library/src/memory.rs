//! What the app remembers between visits, as named values.

use crate::{Error, Library};

impl Library {
    /// Every name with its value.
    pub fn memories(&self) -> Result<Vec<(String, String)>, Error> {
        let mut all = self.connection.prepare_cached("SELECT name, value FROM memory")?;
        Ok(all.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// Keeps a value under a name, in place of any earlier one.
    pub fn remember(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.connection
            .prepare_cached("REPLACE INTO memory VALUES (?, ?)")?
            .execute([name, value])?;
        Ok(())
    }
}
