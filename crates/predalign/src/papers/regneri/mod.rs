//! Regneri, Wang and Pinkal (2014): paraphrase fragments from predicate-argument structures, and two baselines.

pub(crate) mod giza;
pub(crate) mod parole;
pub(crate) mod vp;
