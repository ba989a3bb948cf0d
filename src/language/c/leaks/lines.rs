//! Reads the counter's report, and has `addr2line` find the line behind each of its sites.

use crate::language::{
    build::{Build, Builder},
    c::calls::FOLDER,
    leak::Leak,
    target::Target,
};
use crate::model::{Error, Files, Observation, Result, Source, folder_of, joined, text::shorten};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Prints each address, and then its line and those of the calls that it was inlined at.
const FIND_LINES: &str = "addr2line -a -i -e program < addresses > {out}/lines";

/// The blocks left by one chain of calls.
struct Site {
    blocks: u64,
    bytes: u64,
    /// Innermost first.
    calls: Vec<u64>,
}

/// The `path:line` texts of each address, innermost first.
type Places = BTreeMap<u64, Vec<String>>;

/// Lists what the program's own sources left in this run of the counting build, whose files are
/// `built`.
pub fn leaks_in(
    seen: &Observation,
    target: &Target,
    built: &Files,
    builder: &dyn Builder,
) -> Result<Vec<Leak>> {
    let report = seen.channel.text();
    if !report.lines().any(|line| line == "counted") {
        let ending = seen.ending;
        let cause = format!("the run that counts leaks ended before it had counted. {ending}");
        return Err(Error::machine(cause));
    }
    let sites: Vec<Site> = report.lines().filter_map(read_site).collect();
    if sites.is_empty() {
        return Ok(Vec::new());
    }
    let places = find_places(&sites, target, built, builder)?;
    let leaks = sites
        .iter()
        .filter_map(|site| leak_at(site, &places, &target.source));
    Ok(leaks.collect())
}

fn read_site(line: &str) -> Option<Site> {
    let mut words = line.strip_prefix("leak ")?.split(' ');
    Some(Site {
        blocks: words.next()?.parse().ok()?,
        bytes: words.next()?.parse().ok()?,
        calls: words.filter_map(hexadecimal).collect(),
    })
}

fn hexadecimal(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}

fn find_places(
    sites: &[Site],
    target: &Target,
    built: &Files,
    builder: &dyn Builder,
) -> Result<Places> {
    let calls = sites.iter().flat_map(|site| &site.calls).sorted().dedup();
    let addresses = calls.map(|address| format!("{address:x}\n")).join("");
    let mut language = (*target.source.language).clone();
    language.before_build.clear();
    language.build = ["/bin/sh", "-c", FIND_LINES].map(String::from).into();
    let mut source = Source {
        language: language.into(),
        files: built.clone(),
        ..Source::default()
    };
    source.files.insert("addresses".into(), addresses.into());
    match builder.compile(&Target::plain(source))? {
        Build::Ready(found) => {
            let lines = found.files.get("lines").cloned().unwrap_or_default();
            Ok(read_places(&lines.text()))
        }
        Build::Refused(message) => {
            let message = shorten(message.text().trim(), 300);
            let cause = format!("no_leaks needs addr2line (apt install binutils): {message}");
            Err(Error::machine(cause))
        }
    }
}

fn read_places(output: &str) -> Places {
    let mut places = Places::new();
    let mut address = 0;
    for line in output.lines() {
        match line.strip_prefix("0x").and_then(hexadecimal) {
            Some(next) => address = next,
            None => places.entry(address).or_default().push(line.into()),
        }
    }
    places
}

/// Charges a site to its innermost line outside the system's headers. `None` if that line is in no
/// source of the program, but in our own files or a case's code.
fn leak_at(site: &Site, places: &Places, source: &Source) -> Option<Leak> {
    let mut lines = site.calls.iter().filter_map(|it| places.get(it)).flatten();
    let place = lines.find(|place| !is_the_systems(place))?;
    let (path, rest) = place.rsplit_once(':')?;
    Some(Leak {
        file: source_at(path, source)?.clone(),
        line: rest.split(' ').next()?.parse().ok()?,
        blocks: site.blocks,
        bytes: site.bytes,
    })
}

fn is_the_systems(place: &str) -> bool {
    place.starts_with("/usr/include/") || place.contains("/c++/") && place.contains("/include/")
}

/// Finds the source that a path ends with. The path starts with the folder of a build long gone.
fn source_at<'a>(path: &str, source: &'a Source) -> Option<&'a String> {
    let path = format!("/{}", joined("", path)?);
    let is_ours = folder_of(&path).ends_with(&format!("/{FOLDER}"));
    if is_ours {
        return None;
    }
    let files = source.files.keys();
    files
        .filter(|file| source.language.owns(file) && path.ends_with(&format!("/{file}")))
        .max_by_key(|file| file.len())
}
