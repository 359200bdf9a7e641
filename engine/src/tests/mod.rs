//! Tests that need the inside of several floors.

mod declarations;
mod lfg;
mod schedules;
mod tiny;
