//! Readers, generation, caching and verification for tables.
