//! Why a case failed, what to try, and what was repaired. `report` chooses the words.

use super::{Ignore, Points, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Problem {
    Differs,
    FileNotWritten {
        file: String,
    },
    ExitCode {
        code: i32,
        expected: i32,
    },
    Signal {
        name: String,
    },
    Raised {
        exception: String,
    },
    EndOfInput,
    MissingModule {
        module: String,
    },
    CpuTime {
        seconds: f64,
    },
    WallTime {
        seconds: f64,
    },
    Memory {
        mib: u64,
    },
    TooMuchOutput {
        mib: u64,
    },
    TooMuchDisk {
        mib: u64,
    },
    TooManyProcesses {
        limit: u64,
    },
    NoAnswer,
    BrokenChannel,
    MissingName {
        name: String,
    },
    NotCalled {
        name: String,
    },
    ArgumentChanged {
        position: usize,
    },
    Judged {
        message: Text,
    },
    DoesNotCompile,
    NotSource {
        file: String,
        content: String,
    },
    BadNotebook {
        file: String,
        cause: String,
    },
    NoFile {
        wanted: String,
    },
    NothingToGrade {
        path: String,
        wanted: String,
    },
    NoSuchPath {
        path: String,
    },
    Ambiguous {
        files: String,
    },
    /// No file is named for the exercise, and these programs are named for none.
    Misnamed {
        files: String,
        wanted: String,
    },
    Unreadable {
        file: String,
        cause: String,
    },
    CorruptArchive {
        file: String,
        cause: String,
    },
    EncryptedArchive {
        file: String,
    },
    UnsupportedArchive {
        file: String,
    },
    EscapingArchive {
        file: String,
        entry: String,
    },
    TooLarge {
        file: String,
        mib: u64,
    },
    TooManyFiles {
        file: String,
        limit: usize,
    },
    TooDeep {
        file: String,
        limit: usize,
    },
    /// What was typed into the platform's page is a message or a link, or its language is unclear.
    OnlineText,
    /// The grader was started under a `ulimit` that is below what the exercise allows.
    InheritedLimit {
        option: String,
    },
    /// The program asks for a locale that this machine does not have.
    MissingLocale {
        name: String,
    },
    /// The program is a compact Java file, which this machine's JDK is too old for.
    OldJava,
    /// The program opens a window.
    NoScreen,
    CannotCall {
        language: String,
    },
    CannotWatch {
        language: String,
    },
    AfterTimeouts,
    MissingTool {
        tool: String,
        install: String,
    },
    BrokenTool {
        language: String,
        cause: String,
    },
    JudgeFailed {
        judge: String,
        cause: String,
    },
    Machine {
        cause: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Hint {
    MissingFinalNewline,
    ExtraFinalNewline,
    LineEndings,
    TrailingSpace,
    Spacing,
    LineBreaks,
    LetterCase,
    Accents,
    AccentEncoding,
    Presentation,
    NoOutput,
    EmptyFile,
    OnStderr,
    Prompt,
    ExtraLines,
    StopsEarly,
    LineOrder,
    DecimalComma,
    NumberForm {
        expected: String,
        actual: String,
    },
    Rounding {
        expected: String,
        actual: String,
    },
    LookAlike {
        expected: String,
        actual: String,
    },
    NotUtf8,
    ControlCharacters,
    NothingPicked,
    PrintedNotReturned,
    NoReturn,
    WrongType {
        expected: String,
        actual: String,
    },
    NearestName {
        name: String,
    },
    Python2,
    EmptySource,
    EndlessLoop,
    Recursion,
    BadMemoryAccess,
    /// The JVM reaches the memory limit before it can report a stack overflow.
    EndlessGrowth,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Note {
    Decoded {
        file: String,
        from: String,
    },
    OtherName {
        file: String,
        wanted: String,
    },
    PassedOver {
        file: String,
        chosen: String,
    },
    Unpacked {
        file: String,
    },
    LinkIgnored {
        file: String,
    },
    LargeFileIgnored {
        file: String,
    },
    MagicsIgnored {
        file: String,
    },
    /// An archive held other versions of the files beside it.
    LooseFilesWin {
        file: String,
    },
    /// The program has a `void main`, so its exit code was not judged.
    VoidMain,
    /// The program was judged without its last `input()`.
    FinalPause,
    /// Only the way that the teacher's file was saved fails the program.
    UntidyAnswer {
        file: String,
        ignore: Vec<Ignore>,
    },
    Late,
    NoStandIn {
        criterion: String,
        stand_ins: String,
        language: String,
    },
    StoodIn {
        criterion: String,
        stand_ins: String,
        before: Points,
    },
}
