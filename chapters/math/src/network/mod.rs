//! Motion that two machines agree on.
