//! The messages between the grader and a worker.

use super::{Job, Layer};
use crate::model::{Files, Observation};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    io::{self, Read, Write},
    path::PathBuf,
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub folder: PathBuf,
    pub confine: bool,
    pub namespaces: bool,
    /// Unreadable, even where they lie under a folder that programs need.
    pub secrets: Vec<std::ffi::OsString>,
}

/// The worker's answer to its setup.
pub type Hello = Result<Vec<Layer>, String>;

/// A job, with the program's files if the worker does not have them yet.
pub type Order<J = Job, F = Files> = (J, Option<F>);

pub type Reply = Result<Observation, String>;

pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; 8]).map_err(io::Error::other)?;
    let length = frame.len() as u64 - 8;
    frame[..8].copy_from_slice(&length.to_le_bytes());
    to.write_all(&frame)
}

pub fn receive<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    from.read_exact(&mut length)?;
    let mut frame = vec![0; u64::from_le_bytes(length) as usize];
    from.read_exact(&mut frame)?;
    postcard::from_bytes(&frame).map_err(io::Error::other)
}
