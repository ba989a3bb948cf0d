//! What commands have in common: the reader's language, the pack and the engine.

use super::options::{Dialect, Options};
use crate::engine::{self, Engine, Progress};
use crate::model::{Error, Lang, PackInfo, Problem, Result};
use crate::pack::{Pack, Store};
use crate::report::{Page, View, Words, terminal};
use crate::sandbox::Mode;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::{
    env,
    io::IsTerminal,
    path::{Path, PathBuf},
    sync::Once,
    time::Duration,
};

pub struct Context {
    pub options: Options,
    pub view: View,
    pub bar: ProgressBar,
}

pub fn is_set(variable: &str) -> bool {
    env::var(variable).is_ok_and(|value| !value.is_empty())
}

impl Context {
    pub fn new(options: Options) -> Context {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find(|name| is_set(name))
            .and_then(|name| env::var(name).ok());
        let lang =
            options
                .lang
                .unwrap_or(if locale.is_some_and(|locale| locale.starts_with("pt")) {
                    Lang::Pt
                } else {
                    Lang::En
                });
        let measured = || {
            rustix::termios::tcgetwinsize(std::io::stdout())
                .ok()
                .map(|size| size.ws_col)
                .filter(|&columns| columns > 0)
        };
        let width = measured()
            .or_else(|| env::var("COLUMNS").ok()?.parse().ok())
            .unwrap_or(80)
            .into();
        let semicolons = options
            .csv
            .map_or(lang == Lang::Pt, |dialect| dialect == Dialect::Semicolon);
        let environment = env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} · {eta}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar =
            ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden()).with_style(style);
        Context {
            view: View {
                words: Words(lang),
                width,
                full: false,
                side_by_side: false,
                semicolons,
                environment,
            },
            options,
            bar,
        }
    }

    /// Nothing inside a submission is configuration, so a pack that lies within it is passed over.
    pub fn pack(&self, submission: Option<&Path>) -> Result<Pack> {
        let root = match &self.options.pack {
            Some(path) if path.join("cases").is_dir() => Store::Disk(path.clone()),
            Some(path) => {
                return Err(Error::Usage(format!(
                    "{} is not a pack: it has no cases/ folder",
                    path.display()
                )));
            }
            None if is_set("CI") => Pack::bundled(),
            None => {
                let (here, theirs) = (
                    env::current_dir().unwrap_or_default(),
                    submission.and_then(|path| path.canonicalize().ok()),
                );
                let is_pack = |folder: &Path| {
                    folder.join("cases").is_dir()
                        && theirs
                            .as_ref()
                            .is_none_or(|theirs| !folder.starts_with(theirs))
                };
                match here.ancestors().position(is_pack) {
                    Some(0) => Store::Disk(".".into()),
                    Some(levels) => Store::Disk(vec![".."; levels].join("/").into()),
                    None => Pack::bundled(),
                }
            }
        };
        Pack::open(root, crate::generate::lint)
    }

    /// `private` are the paths, beyond the pack, that no program may read.
    pub fn engine(&self, pack: &Pack, private: &[&Path], details: usize) -> Result<Engine> {
        let options = &self.options;
        if let Some(path) = options.allow_read.iter().find(|path| !path.exists()) {
            return Err(Error::Refused(Problem::NoSuchPath {
                path: path.display().to_string(),
            }));
        }
        let folders = private.iter().filter_map(|path| path.canonicalize().ok());
        let folders = folders.map(|path| {
            if path.is_dir() {
                path
            } else {
                path.parent().unwrap_or(&path).into()
            }
        });
        let standing = [
            pack.root.on_disk().cloned(),
            engine::default_cache(),
            env::home_dir(),
            env::current_dir().ok(),
        ];
        let named = options.exercises.iter().map(PathBuf::from);
        let (bar, is_terminal, shown) = (
            self.bar.clone(),
            std::io::stderr().is_terminal(),
            Once::new(),
        );
        let progress = move |progress: Progress| {
            match progress {
                Progress::Planned(count) => bar.inc_length(count as u64),
                Progress::Done(count) => bar.inc(count as u64),
            }
            // Short work is over before a bar could be read.
            if is_terminal && bar.elapsed() > Duration::from_millis(500) {
                shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
        };
        let engine = Engine::new(engine::Options {
            jobs: options.jobs.map_or_else(
                || std::thread::available_parallelism().map_or(1, usize::from),
                usize::from,
            ),
            seed: options.seed,
            cache: engine::default_cache().filter(|_| !options.no_cache),
            prebuilt: pack
                .root
                .on_disk()
                .map(|root| root.join("prebuilt"))
                .filter(|folder| folder.is_dir()),
            python: options.python.clone(),
            warm: !options.no_warm,
            sandbox: options.sandbox,
            readable: options.allow_read.clone(),
            secrets: folders
                .chain(standing.into_iter().flatten())
                .chain(named)
                .collect(),
            details,
            progress: Box::new(progress),
        })?;
        self.announce_weakness(&engine)?;
        Ok(engine)
    }

    fn announce_weakness(&self, engine: &Engine) -> Result<()> {
        let missing = engine.sandbox.missing();
        let reasons = missing.iter().filter_map(|layer| {
            Some(format!(
                "{} is missing ({})",
                layer.name,
                layer.state.as_ref().err()?
            ))
        });
        let reasons = reasons.collect::<Vec<_>>().join(" and ");
        match self.options.sandbox {
            Mode::Require if !missing.is_empty() => {
                return Err(Error::machine(format!("--sandbox require, but {reasons}")));
            }
            Mode::Auto if !missing.is_empty() => self.warn(&format!(
                "programs are not fully confined: {reasons}. See `gabarito doctor`."
            )),
            _ => {}
        }
        Ok(())
    }

    /// A page that opens by naming the pack.
    pub fn page_of(&self, pack: &Pack, seed: Option<u64>) -> Page {
        let mut page = self.view.page();
        let path = pack_name(pack);
        let selectors = &self.options.exercises;
        let ids = pack.ids();
        let none =
            path.is_none() && !selectors.is_empty() && !selectors.iter().any(|it| ids.contains(it));
        let info = PackInfo {
            path,
            none,
            seed,
            ..PackInfo::default()
        };
        terminal::pack_line(&mut page, &self.view, &info);
        page
    }
}

/// The pack as the report names it.
pub fn pack_name(pack: &Pack) -> Option<String> {
    pack.root.on_disk().map(|path| path.display().to_string())
}
