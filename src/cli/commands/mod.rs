//! A file for each command. The comments on its `Args` are its `--help`.

pub mod bless;
pub mod check;
pub mod class;
pub mod diff;
pub mod doctor;
pub mod fuzz;
pub mod grade;
pub mod import;
pub mod init;
pub mod list;
pub mod mark;
pub mod new;
pub mod package;
pub mod report;
pub mod show;
pub mod similar;
