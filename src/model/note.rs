//! What was repaired, forgiven or replaced on the way to a grade, so that none of it is silent.
//!
//! The names and fields are those of the JSON report. `report` chooses the words for each.

use super::{points::Points, tolerance::Ignore};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Note {
    /// The file was not UTF-8, and was converted.
    Decoded { file: String, from: String },
    /// The file was graded though it does not have the name asked for.
    OtherName { file: String, wanted: String },
    /// The file could have been the program, but another was chosen.
    PassedOver { file: String, chosen: String },
    /// The student's file differs from the teacher's provided one, which took its place.
    Replaced { file: String },
    /// The archive was unpacked.
    Unpacked { file: String },
    /// A symbolic link was not followed.
    LinkIgnored { file: String },
    /// A file was left out for its size.
    LargeFileIgnored { file: String },
    /// The notebook has IPython commands that were not run.
    MagicsIgnored { file: String },
    /// An archive held other versions of the files beside it.
    LooseFilesWin { file: String },
    /// The program has a `void main`, so its exit code was not judged.
    VoidMain,
    /// The program was judged without its last `input()`.
    FinalPause,
    /// The program was given its input a line at a time, since it has several readers of it.
    SeveralReaders,
    /// Only the way that the teacher's file was saved fails the program.
    UntidyAnswer { file: String, ignore: Vec<Ignore> },
    /// The course platform marks the submission as late.
    Late,
    /// The criterion builds on one that failed, and this language takes no stand-ins.
    NoStandIn {
        criterion: String,
        stand_ins: String,
        language: String,
    },
    /// The criterion had earned these points, and scores nothing because a gate failed.
    Gated {
        criterion: String,
        gate: String,
        before: Points,
    },
    /// The criterion was graded again, with right versions of what it builds on.
    StoodIn {
        criterion: String,
        stand_ins: String,
        before: Points,
    },
}
