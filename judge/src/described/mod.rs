//! What is particular to problems that a `problem.toml` describes.

pub mod guess;
pub mod statement;
pub mod validator;
