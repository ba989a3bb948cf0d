//! Splits a class among several machines, which need not talk to each other.
//!
//! A digest of each student's id or name decides their shard, whoever else is in the class.

use crate::model::{Digest, Shard};
use crate::submission::Student;
use std::str::FromStr;

/// What `--shard K/N` asks for.
#[derive(Clone, Copy)]
pub struct ShardChoice {
    /// The shard's number, from 1 to `count`.
    index: usize,
    count: usize,
}

impl ShardChoice {
    pub fn holds(self, student: &Student) -> bool {
        let digest = Digest::default().text(identity(student)).short();
        let from_zero = (digest % self.count as u128) as usize;
        from_zero + 1 == self.index
    }

    /// Describes this shard for the report, with a digest of the whole class, so that merging can
    /// tell one class's shards from another's.
    pub fn of(self, whole_class: &[Student]) -> Shard {
        Shard {
            index: self.index,
            count: self.count,
            class: Digest::default()
                .list(whole_class.iter().map(identity))
                .hex(),
        }
    }
}

fn identity(student: &Student) -> &str {
    student.id.as_ref().unwrap_or(&student.name)
}

impl FromStr for ShardChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((index, count)) = text.split_once('/')
            && let Ok(index) = index.parse()
            && let Ok(count) = count.parse()
            && (1..=count).contains(&index)
        {
            return Ok(ShardChoice { index, count });
        }
        Err("write K/N with K from 1 to N, such as 2/4")
    }
}
