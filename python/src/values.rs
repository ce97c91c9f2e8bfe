//! Making the plain values that `package/kifu/_values.py` defines.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMappingProxy, PyTuple};

/// An instance of the class with this name, from its fields.
macro_rules! value {
    ($py:expr, $class:literal, $($field:ident: $value:expr),+ $(,)?) => {{
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(stringify!($field), $value)?;)+
        $py.import("kifu._values")?.getattr($class)?.call((), Some(&fields))
    }};
}
pub(crate) use value;

/// A tuple of what `convert` makes of each item.
pub fn tuple_of<'py, Item, Value: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = Item>,
    convert: impl FnMut(Item) -> PyResult<Value>,
) -> PyResult<Bound<'py, PyTuple>> {
    let values: PyResult<Vec<Value>> = items.into_iter().map(convert).collect();
    PyTuple::new(py, values?)
}

/// A mapping that refuses an edit, which would otherwise be lost without a word.
pub fn read_only(dictionary: Bound<PyDict>) -> Bound<PyMappingProxy> {
    PyMappingProxy::new(dictionary.py(), dictionary.as_mapping())
}

/// Text in quotes as Python's `repr` gives it, which escapes what a terminal would obey.
pub fn quoted(py: Python, text: &str) -> PyResult<String> {
    pyo3::types::PyString::new(py, text).repr()?.extract()
}

/// What `__reduce__` returns: a function, and the arguments from which it makes the object again.
pub type Reduced<'py> = (Bound<'py, PyAny>, Bound<'py, PyTuple>);
