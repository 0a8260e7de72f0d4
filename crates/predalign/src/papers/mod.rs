//! The methods of the two papers, as published. The defaults use nothing from here.

pub(crate) mod regneri;
pub(crate) mod roth_frank;
