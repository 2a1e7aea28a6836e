//! The program, tried from outside: a module for each command.

mod check;
mod convert;
mod crashes;
mod http;
mod library;
mod moves;
mod perft;
mod play;
mod publish;
mod sandbox;
mod serve;
mod show;
mod solve;
mod tables;
