//! Small values that have been read lately. The feed keeps them current, so none has to expire.

use quick_cache::unsync;

use crate::store::{Change, Key, Write};

const MOST_VALUES: usize = 65_536;
const LONGEST_VALUE: usize = 512;

pub struct Cache(unsync::Cache<Key, Vec<u8>>);

impl Default for Cache {
    fn default() -> Self {
        Self(unsync::Cache::new(MOST_VALUES))
    }
}

impl Cache {
    pub fn get(&self, key: Key) -> Option<Vec<u8>> {
        self.0.get(&key).cloned()
    }

    pub fn keep(&mut self, key: Key, value: &[u8]) {
        if value.len() <= LONGEST_VALUE {
            self.0.insert(key, value.to_vec());
        }
    }

    pub fn follow(&mut self, Write { key, change }: &Write) {
        match change {
            Change::Set { kept: 0, bytes } if bytes.len() <= LONGEST_VALUE => {
                if let Some(mut value) = self.0.get_mut(key) {
                    value.clone_from(bytes);
                }
            }
            _ => _ = self.0.remove(key),
        }
    }
}
