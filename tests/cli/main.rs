//! The program, tried from outside: a module for each command.

mod analyse;
mod check;
mod contest;
mod convert;
mod crashes;
mod dxp;
mod http;
mod library;
mod moves;
mod perft;
mod play;
mod protocols;
mod publish;
mod sandbox;
mod serve;
mod show;
mod solve;
mod tables;
mod train;
