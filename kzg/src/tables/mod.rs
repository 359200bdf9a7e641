//! Which tables there are, how much of the budget each gets, and where it comes from.

pub(crate) mod allotment;
pub(crate) mod lazy;
pub(crate) mod store;

pub(crate) mod form;
