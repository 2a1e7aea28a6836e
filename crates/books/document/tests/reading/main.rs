//! Each container, read as a caller reads it.

mod any_input;
mod decoding;
mod epub;
mod files;
mod html;
mod markdown;
mod outline;
mod plain;
mod recognising;
mod word;
