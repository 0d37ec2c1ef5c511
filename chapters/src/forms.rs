//! The other forms in which a subject has its operations: SIMD types, in-place methods.

/// Forms of a subject, each with the name that its witnesses carry.
pub(crate) type Forms<S> = Vec<(&'static str, S)>;

/// A contract's `forms` operation, if the subject gives it.
pub(crate) type Listed<S> = Option<fn() -> Forms<S>>;

/// `subject` itself under no name, then its forms, then theirs.
pub(crate) fn all<S: Copy>(subject: &S, listed: fn(&S) -> Listed<S>) -> Forms<S> {
    let mut forms = vec![("", *subject)];
    let mut next = 0;
    while let Some((_, form)) = forms.get(next) {
        forms.extend(listed(form).map(|list| list()).unwrap_or_default());
        next += 1;
        assert!(next < 1000, "the subject has over 1000 forms; does `forms` list itself?");
    }
    forms
}
