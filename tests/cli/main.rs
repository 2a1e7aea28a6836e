//! The program, tried from outside: a module for each command.

mod moves;
mod sandbox;
