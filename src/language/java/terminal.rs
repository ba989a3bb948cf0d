//! Gives a Java program its input a line at a time, as a terminal does.
//!
//! From a file, the first `Scanner` takes all the input at once, and a second finds none left.

use crate::model::Source;
use crate::syntax::java::readers_of_stdin;

/// Stands for `System.in`. It is all on one line, so that every line keeps its number.
const LINE_AT_A_TIME: &str = "new java.io.FilterInputStream(System.in) { \
    public int available() { return 0; } \
    public int read(byte[] bytes, int start, int most) throws java.io.IOException { \
        int count = 0; \
        int last = 0; \
        while (count < most && last != '\\n' && (last = in.read()) >= 0) { \
            bytes[start + count++] = (byte) last; \
        } \
        return count == 0 && last < 0 ? -1 : count; \
    } }";

/// Returns the program with each reader of `System.in` held to one line at a time. `None` if it
/// cannot have more than one such reader.
pub fn reading_by_lines(source: &Source) -> Option<Source> {
    let mut changed = source.clone();
    let mut readers = 0;
    for (path, data) in &mut changed.files {
        if !source.language.owns(path) {
            continue;
        }
        let mut text = data.text().into_owned();
        // From the end, so that the earlier places stay where they are.
        for reader in readers_of_stdin(&text).into_iter().rev() {
            readers += if reader.may_repeat { 2 } else { 1 };
            text.replace_range(reader.place, LINE_AT_A_TIME);
        }
        *data = text.into();
    }
    (readers > 1).then_some(changed)
}
