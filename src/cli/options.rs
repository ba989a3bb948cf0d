//! The options that all commands share. The comments on their fields are their `--help`.

use crate::model::{Lang, Points};
use crate::report::Format;
use crate::sandbox::Mode;
use clap::{ColorChoice, ValueEnum};
use itertools::Itertools;
use std::{path::PathBuf, str::FromStr};

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Options {
    /// The pack, a folder or a zip [default: the nearest folder with cases/, or else the bundled pack]
    #[arg(long, global = true, value_name = "PATH")]
    pub pack: Option<PathBuf>,
    /// An exercise, or a folder of .in and .out pairs; repeatable
    #[arg(short, long = "exercise", global = true, value_name = "ID_OR_PATH")]
    pub exercises: Vec<String>,
    /// Draw new inputs from this seed, and ask the reference
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Programs to run at once [default: the number of cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    pub jobs: Option<u16>,
    /// The language of what students read [default: the locale's]
    #[arg(long, global = true)]
    pub lang: Option<Lang>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// The format of stdout [default: text; github under GitHub Actions]
    #[arg(long, global = true)]
    pub format: Option<Format>,
    /// Also write the report to a file; repeatable
    #[arg(long = "report", global = true, value_name = "FORMAT=PATH")]
    pub reports: Vec<ReportFile>,
    /// The separator of grades.csv; semicolon brings decimal commas [default: by --lang]
    #[arg(long, global = true, value_name = "SEPARATOR")]
    pub csv: Option<Dialect>,
    /// Exit with 0 from this score up [default: full marks]
    #[arg(long, global = true, value_name = "POINTS")]
    pub min_score: Option<Points>,
    /// Show the input and output of hidden cases
    #[arg(long, global = true)]
    pub show_hidden: bool,
    /// Neither use nor store earlier builds and runs
    #[arg(long, global = true)]
    pub no_cache: bool,
    /// The Python to run submissions with, such as a venv's
    #[arg(long, global = true, value_name = "PATH")]
    pub python: Option<PathBuf>,
    /// Start every run and build afresh, with nothing kept running or precompiled
    #[arg(long, global = true)]
    pub no_warm: bool,
    /// How to confine programs
    #[arg(long, global = true, value_name = "MODE", default_value = "auto")]
    pub sandbox: Mode,
    /// Let programs read this path too; repeatable
    #[arg(long, global = true, value_name = "PATH")]
    pub allow_read: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Dialect {
    Comma,
    Semicolon,
}

/// What `--report FORMAT=PATH` asks for.
#[derive(Clone)]
pub struct ReportFile {
    pub format: Format,
    pub path: PathBuf,
}

impl FromStr for ReportFile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, path) = text.split_once('=').unwrap_or_default();
        if path.is_empty() {
            return Err("write FORMAT=PATH, such as json=report.json".into());
        }
        let ignore_case = true;
        let format = Format::from_str(name, ignore_case).map_err(|_| unknown_format(name))?;
        Ok(ReportFile {
            format,
            path: path.into(),
        })
    }
}

fn unknown_format(name: &str) -> String {
    let known = Format::value_variants()
        .iter()
        .filter_map(ValueEnum::to_possible_value)
        .map(|format| format.get_name().to_string())
        .join(", ");
    format!("unknown format `{name}`; the formats are {known}")
}
