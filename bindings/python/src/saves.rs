//! The crate's saves, which pickles hold.

use pyo3::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    errors::{Error, raise},
    results::Object,
};

/// What `__reduce__` gives: a function that loads, and the save.
pub type Pickle<'py, T = String> = PyResult<(Object<'py>, (T,))>;

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(raise::<Error>)
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(raise::<Error>)
}

/// The pickle of an object whose class has a `from_json`.
pub fn pickle<'py>(object: &Object<'py>, value: &impl Serialize) -> Pickle<'py> {
    Ok((object.get_type().getattr("from_json")?, (to_json(value)?,)))
}

/// The pickle of an object whose class has a `load`. Unlike JSON, it keeps every float as it is.
pub fn compact_pickle<'py>(object: &Object<'py>, value: &impl Serialize) -> Pickle<'py, Vec<u8>> {
    let bytes = postcard::to_allocvec(value).map_err(raise::<Error>)?;
    Ok((object.get_type().getattr("load")?, (bytes,)))
}

pub fn from_compact<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    let refusal = |_| Error::new_err("the pickle is damaged, or of a later release");
    postcard::from_bytes(bytes).map_err(refusal)
}
