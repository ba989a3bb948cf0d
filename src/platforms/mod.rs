//! The layout and entry files of a self-contained grader, for each CI system and course platform.

use crate::model::Files;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Platform {
    Github,
    Gitlab,
    Gradescope,
    Classroom50,
    Vpl,
}

impl Platform {
    /// Whether students can read the package where it is put.
    pub fn is_public(self) -> bool {
        matches!(
            self,
            Platform::Github | Platform::Gitlab | Platform::Classroom50
        )
    }

    pub fn next_step(self) -> &'static str {
        match self {
            Platform::Github | Platform::Gitlab => {
                "Commit these files at the root of the assignment's repository."
            }
            Platform::Gradescope => "Upload it, zipped, under Configure Autograder.",
            Platform::Classroom50 => "Put these files in the assignment's autograder folder.",
            Platform::Vpl => {
                "Make vpl_evaluate.sh the only execution file, and turn on Evaluate and Automatic grade."
            }
        }
    }

    /// All the files of the package. `options` are added to the `grade` command.
    pub fn package(self, binary: &[u8], pack: Files, options: &str) -> io::Result<(Files, String)> {
        let system = system(pack.values().map(|data| &**data).chain([binary]));
        let runner = match (std::env::consts::OS, std::env::consts::ARCH) {
            ("macos", _) => "macos-latest",
            (_, "aarch64") => "ubuntu-24.04-arm",
            _ => "ubuntu-latest",
        };
        let filled = |(name, text): (&str, &str)| {
            (
                name.to_string(),
                text.replace("@SYSTEM@", &system)
                    .replace("@RUNNER@", runner)
                    .replace("@OPTIONS@", options)
                    .into(),
            )
        };
        let (folder, entries) = match self {
            Platform::Github => (
                ".gabarito",
                vec![(".github/workflows/grade.yml", include_str!("github.yml"))],
            ),
            Platform::Gitlab => (
                ".gabarito",
                vec![(".gitlab-ci.yml", include_str!("gitlab.yml"))],
            ),
            Platform::Gradescope => (
                "gabarito",
                vec![
                    ("setup.sh", include_str!("setup.sh")),
                    ("run_autograder", include_str!("run_autograder")),
                ],
            ),
            Platform::Classroom50 => (
                "gabarito",
                vec![("autograder.py", include_str!("autograder.py"))],
            ),
            Platform::Vpl => (
                ".gabarito",
                vec![("vpl_evaluate.sh", include_str!("vpl_evaluate.sh"))],
            ),
        };
        let own = [
            ("grade.sh", include_str!("grade.sh")),
            (".gitattributes", "* -text\n"),
            (".gitignore", "!*\n"),
        ]
        .map(filled);
        let grader = pack
            .into_iter()
            .map(|(name, data)| (format!("pack/{name}"), data))
            .chain(own)
            .chain([("gabarito".into(), binary.into())]);
        let mut files: Files = grader
            .map(|(name, data)| (format!("{folder}/{name}"), data))
            .collect();
        let mut entries: Files = entries.into_iter().map(filled).collect();
        if self == Platform::Vpl {
            let archive = base64_lines(&tar_gz(&std::mem::take(&mut files))?);
            for script in entries.values_mut() {
                *script = [&script[..], &archive].concat().into();
            }
        }
        files.extend(entries);
        Ok((files, system))
    }
}

/// The newest glibc symbol that any of the programs names is the oldest glibc that they run on.
fn system<'a>(programs: impl Iterator<Item = &'a [u8]>) -> String {
    let symbols = regex::bytes::Regex::new(r"\x00GLIBC_2\.(\d+)").ok();
    let minor = |found: regex::bytes::Captures| str::from_utf8(&found[1]).ok()?.parse::<u32>().ok();
    let newest = programs
        .filter(|data| data.starts_with(b"\x7fELF"))
        .flat_map(|data| {
            symbols
                .iter()
                .flat_map(|symbols| symbols.captures_iter(data))
        })
        .filter_map(minor)
        .max();
    let library = newest.map_or(String::new(), |minor| {
        format!(" with glibc 2.{minor} or later")
    });
    format!(
        "{} {}{library}",
        std::env::consts::OS,
        std::env::consts::ARCH
    )
}

pub fn mode(name: &str, data: &[u8]) -> u32 {
    if data.starts_with(b"#!") || name.ends_with("/gabarito") {
        0o755
    } else {
        0o644
    }
}

fn base64_lines(data: &[u8]) -> Vec<u8> {
    const BYTES_A_LINE: usize = 57;
    let lines = data
        .chunks(BYTES_A_LINE)
        .map(|bytes| BASE64_STANDARD.encode(bytes) + "\n");
    lines.collect::<String>().into_bytes()
}

fn tar_gz(files: &Files) -> io::Result<Vec<u8>> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        flate2::Compression::fast(),
    ));
    for (name, data) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(data.len() as u64);
        header.set_mode(mode(name, data));
        header.set_mtime(1_000_000_000);
        tar.append_data(&mut header, name, &**data)?;
    }
    tar.into_inner()?.finish()
}

pub fn zip(files: &Files) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, data) in files {
        zip.start_file(
            name,
            zip::write::SimpleFileOptions::default()
                .compression_level(Some(1))
                .unix_permissions(mode(name, data)),
        )?;
        zip.write_all(data)?;
    }
    Ok(zip.finish()?.into_inner())
}
