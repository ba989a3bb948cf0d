//! The likely cause of a failure, where one simple cause explains it.
//!
//! The names and fields are those of the JSON report. `report` chooses the words for each.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Hint {
    /// The output is right, but lacks its last line break.
    MissingFinalNewline,
    /// The output is right, but ends in a line break that is not expected.
    ExtraFinalNewline,
    /// The output differs only in CRLF against LF.
    LineEndings,
    /// The output differs only in spaces or tabs at the ends of lines.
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
    /// The output differs only in its signs, such as commas and brackets.
    Punctuation,
    /// One word is nearly the expected one.
    Misspelt { expected: String, actual: String },
    /// The numbers are right, and have none of the expected words around them.
    OnlyNumbers,
    /// The digits are right, but nothing separates the numbers.
    RunTogether,
    /// The output has the byte that C's `EOF` becomes when it is printed.
    PrintedEof,
    /// The output has `/n` for each line break that it lacks.
    SlashN,
    /// The output has a number that is far larger than any expected one.
    GarbageNumber { number: String },
    /// The output has `nan` or `inf`.
    NotANumber { word: String },
    /// Each wrong number is one more than expected.
    OneTooHigh,
    /// Each wrong number is one less than expected.
    OneTooLow,
    /// Each wrong number has the opposite sign.
    WrongSign { expected: String, actual: String },
    /// Each wrong number is the whole part of the expected one.
    Truncated { expected: String, actual: String },
    /// Each wrong number differs only in its last digits.
    Imprecise { expected: String, actual: String },
    /// The items are right, from last to first.
    Reversed,
    /// The items are right, in another order.
    Reordered,
    /// The result has no items, and some are expected.
    NoItems,
    /// The result is right, but lacks its first items.
    MissingAtTheStart { items: String },
    /// The result is right, but lacks its last items.
    MissingAtTheEnd { items: String },
    /// The result has only expected items, and not all of them.
    MissingItems { items: String },
    /// The result has all the expected items, and some too often.
    RepeatedItems { items: String },
    /// The result has all the expected items, and others.
    ExtraItems { items: String },
    /// The program has both answers among its texts, and gave the wrong one.
    WrongBranch { expected: String },
    /// The program gave the right answer, and another of its answers with it.
    TwoAnswers,
    /// The expected answer is one of the reference's texts, and none of the program's.
    NeverWritten { expected: String },
    /// The program has the answer among its texts, and printed nothing.
    NotReached { expected: String },
    /// Every public case gets the same wrong answer.
    SameAnswer,
    /// The public cases that fail in this way have this in their input, and none that passes has.
    SharedFeature { feature: Feature },
    /// The public cases that fail in this way expect this answer, and none that passes does.
    SharedAnswer { answer: String },
    /// A function printed its answer, and returned nothing.
    PrintedNotReturned,
    /// A function returned nothing.
    NoReturn,
    /// A function returned a value of another type.
    WrongType { expected: String, actual: String },
    /// The program defines this name, which is close to the missing one.
    NearestName { name: String },
    /// The program does not define a name that the cases call, and has nothing like it.
    NotWritten { name: String },
    /// The author's own source declares the missing function like this.
    WantedSignature { signature: String },
    /// The program builds but for its warnings, which the pack's flags turn into errors.
    WarningsCount,
    /// The program is written in Python 2.
    Python2,
    /// The file is empty.
    EmptySource,
    /// The program ran out of time or output, as a loop that never ends does.
    EndlessLoop,
    /// The program ran out of time, and has a recursion but no loop.
    SlowRecursion,
    /// A function reads input, in a case that gives it only arguments.
    NoInputGiven,
    /// It was on stderr that the program passed the limit on output.
    TooMuchOnStderr,
    /// The program overflowed its stack.
    Recursion,
    /// The recursion does end, but is deeper than the language allows.
    DeepRecursion,
    /// The program prints something else when it is built another way.
    Unstable,
    /// The program touched memory that is not its own.
    BadMemoryAccess,
    /// The program ran out of memory. In Java, endless recursion ends this way too.
    EndlessGrowth,
    /// One of a language's own errors or pitfalls. The names are those of its `diagnoses.toml`, and
    /// the values fill in the sentence of that name.
    Diagnosis {
        name: String,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        values: BTreeMap<String, String>,
    },
}

/// What an input may have that programs often get wrong. The most telling come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// There is nothing on stdin.
    NoInput,
    /// A list, tuple, set or dict has no items.
    EmptyList,
    /// A string has no characters.
    EmptyText,
    /// A list has just one item.
    SingleItem,
    /// A number does not fit in 32 bits.
    HugeNumber,
    /// A number has a fraction.
    Fraction,
    /// A number is below zero.
    Negative,
    /// A number is zero.
    Zero,
    /// An argument is equal to an item of another.
    Member,
    /// An argument is larger than every item of another.
    AboveAll,
    /// An argument is smaller than every item of another.
    BelowAll,
    /// A value is there more than once.
    Repeats,
    /// A text has an upper-case letter.
    Capitals,
    /// A text has a letter outside ASCII.
    Accents,
}

impl Hint {
    /// Whether it says more than where a wrong answer was given.
    pub fn names_a_cause(&self) -> bool {
        !self.is_diagnosis("returned-here") && !matches!(self, Hint::WrongBranch { .. })
    }

    pub fn is_diagnosis(&self, wanted: &str) -> bool {
        matches!(self, Hint::Diagnosis { name, .. } if name == wanted)
    }

    /// Makes a diagnosis whose sentence takes no values.
    pub fn diagnosis(name: &str) -> Hint {
        Hint::Diagnosis {
            name: name.into(),
            values: BTreeMap::new(),
        }
    }
}
