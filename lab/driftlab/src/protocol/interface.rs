//! What a contract asks of a program, as `lab operations` lists it.

/// The operations that a contract can ask a program for, and the promises that a program can make to it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Interface {
    pub(crate) operations: Vec<Operation>,
    pub(crate) promises: Vec<Promise>,
}

impl Interface {
    /// Creates an empty interface.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an operation.
    pub fn operation(mut self, operation: Operation) -> Self {
        self.operations.push(operation);
        self
    }

    /// Adds a promise.
    pub fn promise(mut self, promise: Promise) -> Self {
        self.promises.push(promise);
        self
    }
}

/// One kind of request, described for the person who writes the program.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Operation {
    pub(crate) name: String,
    pub(crate) arguments: String,
    pub(crate) result: String,
    pub(crate) conventions: String,
    pub(crate) example: Option<(String, String)>,
}

impl Operation {
    /// Creates an operation. A program refers to it as `CHAPTER.NAME`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Describes the words of a request in order, as in `a (x y z), b (x y z), t`.
    pub fn arguments(self, arguments: impl Into<String>) -> Self {
        Self { arguments: arguments.into(), ..self }
    }

    /// Describes the words of an answer in order.
    pub fn result(self, result: impl Into<String>) -> Self {
        Self { result: result.into(), ..self }
    }

    /// Describes what the operation does and which conventions it follows. Use whole sentences.
    pub fn conventions(self, conventions: impl Into<String>) -> Self {
        Self { conventions: conventions.into(), ..self }
    }

    /// Sets an example: the arguments of one request, without the operation's name, and a correct answer to it.
    pub fn example(self, arguments: impl Into<String>, answer: impl Into<String>) -> Self {
        Self { example: Some((arguments.into(), answer.into())), ..self }
    }
}

/// Something that a program says about itself in its greeting, as `CHAPTER.NAME=VALUE`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Promise {
    pub(crate) name: String,
    pub(crate) values: String,
    pub(crate) meaning: String,
}

impl Promise {
    /// Creates a promise. `values` says what may follow the `=`, as in `true or false`.
    /// `meaning` says what the gates then check, and what is assumed if a program does not mention the promise.
    pub fn new(name: impl Into<String>, values: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self { name: name.into(), values: values.into(), meaning: meaning.into() }
    }
}
