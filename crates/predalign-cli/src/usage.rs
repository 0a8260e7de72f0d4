//! Wrong calls.

use predalign_io::Error;

/// An error for a wrong call, which ends the run with status 2.
pub(crate) fn usage(message: impl Into<String>) -> Error {
    predalign::Error::Option(message.into()).into()
}
