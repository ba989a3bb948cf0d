//! The messages between the grader and a worker.
//!
//! The grader sends one [`Setup`] and gets a [`Hello`]. After that each [`Order`] gets a [`Reply`].
//! A message travels as its length, and then that many bytes of postcard.

use crate::model::{Files, Observation};
use crate::sandbox::{job::Job, layer::Layer};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    borrow::Cow,
    ffi::OsString,
    io::{self, Read, Write},
    path::PathBuf,
};

const LENGTH_BYTES: usize = size_of::<u64>();

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    /// An empty folder that is the worker's own.
    pub folder: PathBuf,
    /// Whether to enter the layers of confinement. Without them, only the limits hold.
    pub confine: bool,
    /// Landlock and seccomp, as the grader found them.
    pub essential_layers: Vec<Layer>,
    /// The folders on the user's `PATH`, where the toolchains are.
    pub search_path: Vec<OsString>,
    pub namespaces: Namespaces,
    /// The paths that no program may read, even where they lie under a folder that programs need.
    pub secrets: Vec<OsString>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Namespaces {
    /// Do without them, since an earlier worker failed halfway into them, for this reason.
    Skip(String),
    /// Enter them if the machine allows it.
    Try,
}

/// The layers that the worker entered, or why it could not start.
pub type Hello = Result<Vec<Layer>, String>;

/// A job for a worker. The grader borrows the parts to send them, and the worker owns what it gets.
#[derive(Serialize, Deserialize)]
pub struct Order<'a> {
    pub job: Cow<'a, Job>,
    /// The program's files, unless the worker has them from the job before.
    pub program: Option<Cow<'a, Files>>,
}

/// What the run did, or the machine's fault that kept it from running.
pub type Reply = Result<Observation, String>;

pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    // Room is left for the length, so that the whole frame goes in one write.
    let room = vec![0; LENGTH_BYTES];
    let mut frame = postcard::to_extend(message, room).map_err(io::Error::other)?;
    let length = (frame.len() - LENGTH_BYTES) as u64;
    frame[..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
    to.write_all(&frame)
}

pub fn receive<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
    let mut length = [0; LENGTH_BYTES];
    from.read_exact(&mut length)?;
    let mut frame = vec![0; u64::from_le_bytes(length) as usize];
    from.read_exact(&mut frame)?;
    postcard::from_bytes(&frame).map_err(io::Error::other)
}
