//! Keeps the page of a large class small.
//!
//! Many students have the same tables and diffs. Each different piece is written once, in a
//! `<template>`, and the script puts it in for a placeholder when a student is opened.

use super::markup::Markup;
use crate::model::Digest;
use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

#[derive(Default)]
pub struct Shared(Mutex<BTreeMap<String, Markup>>);

impl Shared {
    pub fn placeholder_for(&self, markup: Markup) -> Markup {
        let digest = Digest::default().text(markup.as_str()).hex();
        let placeholder = Markup::placeholder(&digest);
        let mut pieces = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        pieces.insert(digest, markup);
        placeholder
    }

    /// Returns each piece by its digest.
    pub fn into_pieces(self) -> BTreeMap<String, Markup> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
