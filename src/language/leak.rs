//! Memory that one line of a program allocated, and that was never freed.

pub struct Leak {
    /// The path among the source's files.
    pub file: String,
    pub line: usize,
    pub blocks: u64,
    pub bytes: u64,
}
