//! Tests that need the inside of several floors.

mod cosets;
mod declarations;
mod lfg;
mod schedules;
mod tiny;
