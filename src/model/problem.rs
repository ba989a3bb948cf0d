//! Why a case failed, or could not be graded.
//!
//! The names and fields are those of the JSON report. `report` chooses the words for each.

use super::wording::Text;
use serde::{Deserialize, Serialize};

/// The variants are grouped by whose fault they are. Up to `BadNotebook` it is the program's, and
/// up to `OnlineText` it is in what was handed in. From `Namesakes` on, it is never the
/// student's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Problem {
    /// The program printed, returned or wrote something other than what was expected.
    Differs,
    /// The program ended without writing a file that the case compares.
    FileNotWritten { file: String },
    /// The program ended with another exit code than the case asks for.
    ExitCode { code: i32, expected: i32 },
    /// The system ended the program, as it does after a bad memory access.
    Signal { name: String },
    /// The program raised an exception that it did not catch, and that no call expects.
    Raised { exception: String },
    /// The program asked for more input than the case has.
    EndOfInput,
    /// The program imports a module that is neither installed nor handed in.
    MissingModule { module: String },
    /// The program computed for longer than the exercise allows.
    CpuTime { seconds: f64 },
    /// The program waited for longer than the exercise allows.
    WallTime { seconds: f64 },
    /// The program used more memory than the exercise allows.
    Memory { mib: u64 },
    /// The program printed more than the exercise allows, or wrote as much to one file.
    TooMuchOutput { mib: u64 },
    /// The program's files together are larger than the exercise allows.
    TooMuchDisk { mib: u64 },
    /// The program started more processes or threads than the exercise allows.
    TooManyProcesses { limit: u64 },
    /// The program ended before it had answered every call.
    NoAnswer,
    /// The program closed or wrote to the channel on which calls are answered.
    BrokenChannel,
    /// A call needs a function, class or method that the program does not define.
    MissingName { name: String },
    /// The program has the function, but the call's arguments do not fit it. `wanted` is the
    /// author's signature, or the call itself where there is none in this language.
    Unusable {
        name: String,
        found: String,
        wanted: String,
    },
    /// The program builds, but not with the case's `code`, which needs something that it lacks.
    CodeDoesNotBuild,
    /// The program never called a function of `must_call`.
    NotCalled { name: String },
    /// A call changed one of its arguments, which `keeps_arguments` forbids.
    ArgumentChanged { position: usize },
    /// The source uses what a rule forbids. `construct` is as the pack writes it, such as `call:sum`.
    Forbidden {
        construct: String,
        within: Option<String>,
    },
    /// The source lacks what a rule requires.
    Required {
        construct: String,
        within: Option<String>,
    },
    /// The program passes no case that runs it, so keeping a rule earns it nothing.
    NothingPasses,
    /// An assertion of the suite's test did not hold.
    TestFailed,
    /// The test was skipped for this program, though it was not for the reference.
    TestSkipped,
    /// The process ended before the test had a result.
    TestNotReported,
    /// The program never freed what this line allocated, which `no_leaks` forbids.
    Leak {
        file: String,
        line: usize,
        blocks: u64,
        bytes: u64,
    },
    /// The judge rejected the run, in its own words.
    Judged { message: Text },
    /// The checker rejected the output, and gave no reason.
    Rejected,
    /// The compiler or interpreter refused the source.
    DoesNotCompile,
    /// The file has a source's name, but holds something else, such as a PDF.
    NotSource { file: String, content: String },
    /// The file has a notebook's name, but cannot be read as one.
    BadNotebook { file: String, cause: String },
    /// The submission has no file for this exercise.
    NoFile { wanted: String },
    /// The path given holds no file for any exercise.
    NothingToGrade { path: String, wanted: String },
    /// No pack was named or found, and the path holds none of the bundled exercises.
    NoPack { path: String },
    /// The file that was given as the pack is no zip, or not a whole one.
    UnreadablePack { path: String, cause: String },
    /// The path given does not exist.
    NoSuchPath { path: String },
    /// Several files could be the program, and nothing tells which.
    Ambiguous { files: String },
    /// No file is named for the exercise, and these programs are named for none.
    Misnamed { files: String, wanted: String },
    /// The system would not let a file of the submission be read.
    Unreadable { file: String, cause: String },
    /// An archive is damaged or cut short.
    CorruptArchive { file: String, cause: String },
    /// An archive needs a password.
    EncryptedArchive { file: String },
    /// An archive is of a kind that is not unpacked, such as RAR.
    UnsupportedArchive { file: String },
    /// An archive has an entry that would land outside its own folder.
    EscapingArchive { file: String, entry: String },
    /// A file or archive is past the limit on size.
    TooLarge { file: String, mib: u64 },
    /// A folder or archive is past the limit on files.
    TooManyFiles { file: String, limit: usize },
    /// Folders or archives are nested past the limit.
    TooDeep { file: String, limit: usize },
    /// What was typed into the platform's page is a message or a link, or in no clear language.
    OnlineText,
    /// In a term, several students have this name, and nothing tells whose an assignment is.
    Namesakes,
    /// The grader was started under a `ulimit` that is below what the exercise allows.
    InheritedLimit { option: String },
    /// The program asks for a locale that this machine does not have.
    MissingLocale { name: String },
    /// The program is a compact Java file, which this machine's JDK is too old for.
    OldJava,
    /// The program opens a window, and a run has no screen.
    NoScreen,
    /// The program renames a file, and this kernel's confinement lets none change folders.
    CannotMoveFiles,
    /// The case has accents in an argument or a file's name, which Windows gives C in another encoding.
    AccentsOnWindows { text: String },
    /// The case has calls, and the exercise has no driver for the program's language.
    CannotCall { language: String },
    /// The case's calls or code say something that the program's language cannot.
    CannotExpress { language: String },
    /// The case needs to see the program's inner calls, which its language cannot show.
    CannotWatch { language: String },
    /// The program's language has no grammar, or the grammar could not read what a rule is about.
    CannotCheckRule,
    /// The case was not run, since timeouts had already decided its criterion.
    AfterTimeouts,
    /// This machine lacks the language's compiler or interpreter.
    MissingTool { tool: String, install: String },
    /// The language's tools are here, but fail even on an empty program.
    BrokenTool { language: String, cause: String },
    /// The pack's judge crashed, or broke the protocol.
    JudgeFailed { judge: String, cause: String },
    /// Anything else that went wrong in the machine, or in gabarito itself.
    Machine { cause: String },
}
