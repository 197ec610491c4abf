//! What is valid: the format language, strict validation of inputs, and comparison of outputs.
//!
//! A [`Format`] describes a problem's input. A [`Comparison`] says when an output equals the
//! answer. Both work on streams.
//!
//! ```
//! use hardcase_checkers::{Comparison, Format};
//!
//! let format = Format::parse("n:1..1e5; a[n]:-1e9..1e9")?;
//! assert!(format.validate("2\n5 -7\n".as_bytes()).is_ok());
//!
//! let error = format.validate("2\n5 2000000000\n".as_bytes()).unwrap_err();
//! assert_eq!(error.to_string(), "line 2, column 3: a[2] = 2000000000 is above its upper bound 1e9");
//!
//! let difference = Comparison::tokens().compare("1 2\n".as_bytes(), "1\n3".as_bytes())?;
//! assert_eq!(difference.unwrap().to_string(), "line 2: expected `2`, found `3`");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod evaluate;
mod format;
mod output_values;
mod properties;
mod text;
mod validate;
mod window;

use hardcase_tree as tree;

pub use compare::{Comparison, Difference, DifferenceKind, Spacing};
pub use format::{Format, FormatError};
pub use validate::{Invalid, Valid, ValidationError};

/// Shared with hardcase's other crates. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::evaluate::{Checkpoint, Fault, Member, State};
    pub use crate::format::OutputFormat;
    pub use crate::output_values::{Allowed, OutputValue};
    pub use crate::properties::{compare_big, is_prime, unmatched_bracket};

    /// The syntax tree of a format.
    pub mod tree {
        pub use crate::tree::*;
    }

    pub use crate::text::{closest, decimal, printable, underline};
    pub use crate::validate::{ConditionWatch, Observer, OutputError, validate};
}
