//! The exceptions, which carry the crate's messages.

use std::{fmt::Display, io, path::Path, str::FromStr};

use pyo3::{
    PyTypeInfo, create_exception,
    exceptions::{PyOSError, PyValueError},
    prelude::*,
};

create_exception!(reihe, Error, PyValueError, "A call was refused.");
create_exception!(reihe, RulesError, Error, "The rules do not exist or fit.");
create_exception!(reihe, MoveError, Error, "A move or a cell was refused.");
create_exception!(reihe, MatchError, Error, "A match refused a request.");
create_exception!(reihe, RecordError, Error, "A record is at fault.");
create_exception!(reihe, EvaluationError, Error, "A network is at fault.");

pub fn raise<E: PyTypeInfo>(cause: impl Display) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}

pub fn parse<E: PyTypeInfo, T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(raise::<E>)
}

/// The error that Python's `open` would raise, which names the file.
pub fn os_error(error: io::Error, path: &Path) -> PyErr {
    match error.raw_os_error() {
        Some(number) => {
            PyOSError::new_err((number, error.to_string(), path.as_os_str().to_owned()))
        }
        None => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    }
}

/// The value of this name among a few.
pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let chosen = choices.iter().find(|it| it.0 == name).map(|it| it.1);
    chosen.ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|it| it.0)).join(", ");
        Error::new_err(format!("{name:?} is no {what}; there are {names}"))
    })
}
