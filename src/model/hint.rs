//! The likely cause of a failure, where one simple cause explains it.
//!
//! The names and fields are those of the JSON report. `report` chooses the words for each.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Hint {
    /// The output is right, but lacks its last line break.
    MissingFinalNewline,
    /// The output is right, but ends in a line break that is not expected.
    ExtraFinalNewline,
    /// The output differs only in CRLF against LF.
    LineEndings,
    /// The output differs only in spaces at the ends of lines.
    TrailingSpace,
    /// The output differs only in the spaces within its lines.
    Spacing,
    /// The output differs only in where its lines break.
    LineBreaks,
    /// The output differs only in upper and lower case.
    LetterCase,
    /// The output differs only in accents.
    Accents,
    /// The accents are there, but in another encoding or Unicode form.
    AccentEncoding,
    /// The output differs in more than one of the ways above, and in nothing else.
    Presentation,
    /// The program printed nothing.
    NoOutput,
    /// The program left a file empty.
    EmptyFile,
    /// The expected output went to stderr.
    OnStderr,
    /// The expected lines are there, but after prompts that are not expected.
    Prompt,
    /// The expected lines are there, among others.
    ExtraLines,
    /// The output is right as far as it goes.
    StopsEarly,
    /// The lines are right, in another order.
    LineOrder,
    /// A number has a comma where a point is expected.
    DecimalComma,
    /// A number is right but written another way, as `2.0` for `2`.
    NumberForm { expected: String, actual: String },
    /// A number is rounded to other places.
    Rounding { expected: String, actual: String },
    /// A character was taken for one that looks like it.
    LookAlike { expected: String, actual: String },
    /// The output is not valid UTF-8.
    NotUtf8,
    /// The output holds characters that a terminal does not show.
    ControlCharacters,
    /// The program printed something, but nothing that `pick` matches.
    NothingPicked,
    /// A function printed its answer, and returned nothing.
    PrintedNotReturned,
    /// A function returned nothing.
    NoReturn,
    /// A function returned a value of another type.
    WrongType { expected: String, actual: String },
    /// The program defines this name, which is close to the missing one.
    NearestName { name: String },
    /// The author's own source declares the missing function like this.
    WantedSignature { signature: String },
    /// The program is written in Python 2.
    Python2,
    /// The file is empty.
    EmptySource,
    /// The program ran out of time or output, as a loop that never ends does.
    EndlessLoop,
    /// The program overflowed its stack.
    Recursion,
    /// The program touched memory that is not its own.
    BadMemoryAccess,
    /// The program ran out of memory. In Java, endless recursion ends this way too.
    EndlessGrowth,
}
