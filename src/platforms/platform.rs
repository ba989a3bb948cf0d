//! What differs from one platform to the next.

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Platform {
    Github,
    Gitlab,
    Gradescope,
    Classroom50,
    Vpl,
}

/// A file of a package, with `@NAME@` for each thing that is filled in.
pub struct Template {
    pub path: &'static str,
    pub text: &'static str,
}

impl Platform {
    /// Whether students can read the package where it is put.
    pub fn is_public(self) -> bool {
        matches!(
            self,
            Platform::Github | Platform::Gitlab | Platform::Classroom50
        )
    }

    /// Returns where the package is written when the teacher names no place.
    pub fn usual_out(self) -> &'static str {
        match self {
            Platform::Gradescope => "autograder.zip",
            _ => "grader",
        }
    }

    /// Tells the teacher what to do with the package.
    pub fn next_step(self) -> &'static str {
        match self {
            Platform::Github | Platform::Gitlab => {
                "Commit these files at the root of the assignment's repository."
            }
            Platform::Gradescope => "Upload it, zipped, under Configure Autograder.",
            Platform::Classroom50 => "Put these files in the assignment's autograder folder.",
            Platform::Vpl => {
                "Make vpl_evaluate.sh the only execution file, and turn on Evaluate and Automatic \
                 grade."
            }
        }
    }

    /// Returns the folder for the binary and the pack. It is a hidden one on the platforms where it
    /// stands among a student's files.
    pub(super) fn folder(self) -> &'static str {
        match self {
            Platform::Github | Platform::Gitlab | Platform::Vpl => ".gabarito",
            Platform::Gradescope | Platform::Classroom50 => "gabarito",
        }
    }

    /// Returns the files that the platform itself looks for.
    pub(super) fn entry_files(self) -> &'static [Template] {
        match self {
            Platform::Github => &[Template {
                path: ".github/workflows/grade.yml",
                text: include_str!("templates/github.yml"),
            }],
            Platform::Gitlab => &[Template {
                path: ".gitlab-ci.yml",
                text: include_str!("templates/gitlab.yml"),
            }],
            Platform::Gradescope => &[
                Template {
                    path: "setup.sh",
                    text: include_str!("templates/setup.sh"),
                },
                Template {
                    path: "run_autograder",
                    text: include_str!("templates/run_autograder"),
                },
            ],
            Platform::Classroom50 => &[Template {
                path: "autograder.py",
                text: include_str!("templates/autograder.py"),
            }],
            Platform::Vpl => &[Template {
                path: "vpl_evaluate.sh",
                text: include_str!("templates/vpl_evaluate.sh"),
            }],
        }
    }
}
