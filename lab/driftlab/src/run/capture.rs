//! Keeps only the last part of a chapter's output, however long the output is.

const KEPT_BYTES: usize = 8 << 10;

#[derive(Default)]
pub(super) struct Tail {
    bytes: Vec<u8>,
    dropped: usize,
}

impl Tail {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        let excess = self.bytes.len().saturating_sub(KEPT_BYTES);
        self.bytes.drain(..excess);
        self.dropped += excess;
    }

    /// Removes `suffix` from the end, if it is there.
    pub(super) fn strip(&mut self, suffix: &[u8]) -> bool {
        let found = self.bytes.ends_with(suffix);
        self.bytes.truncate(self.bytes.len() - if found { suffix.len() } else { 0 });
        found
    }

    pub(super) fn into_text(self) -> String {
        let text = anstream::adapter::strip_str(&String::from_utf8_lossy(&self.bytes)).to_string();
        let text = text.trim_start_matches(['\r', '\n']).trim_end();
        if self.dropped == 0 { text.to_owned() } else { format!("[{} earlier bytes left out]\n{text}", self.dropped) }
    }
}
