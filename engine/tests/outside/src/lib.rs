//! The examples of the manual's page on curves run as tests here.

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/curves.md")]
struct Curves;
