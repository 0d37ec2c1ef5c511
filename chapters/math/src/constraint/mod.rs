//! Hard and soft constraints.
