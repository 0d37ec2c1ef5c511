//! Where a difference lies: in its metric, and along its axis.

/// A place in a metric.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Place {
    /// The metric is a scalar.
    Whole,
    /// A `path` such as `[12].x`, in a row with an `id` such as `body=shell`.
    Cell {
        id: Option<String>,
        path: String,
    },
    /// A line of a text, counted from 1. Its number is the new side's, unless only the old side has the line.
    Line {
        number: usize,
        is_old: bool,
        excerpt: Option<Box<Excerpt>>,
    },
    /// The ends of an axis.
    Start,
    End,
}

/// A place in a line, with the words around it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Excerpt {
    /// Counted in characters, from 1.
    pub column: usize,
    pub words: String,
    /// Whether the line goes on before and after them.
    pub is_cut: [bool; 2],
}

/// A place along a series.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Moment {
    pub axis: Option<Axis>,
    /// The value of the axis, or else the index of the row.
    pub position: f64,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Axis {
    pub name: String,
    pub unit: String,
}

impl Place {
    /// Returns the path of a cell. Any other place has an empty one.
    pub(crate) fn path(&self) -> &str {
        if let Self::Cell { path, .. } = self { path } else { "" }
    }

    pub(crate) fn id(&self) -> Option<&str> {
        if let Self::Cell { id, .. } = self { id.as_deref() } else { None }
    }
}
