//! What every page is made of, and the limit on its size.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::read::hash;
use crate::report::{printable, replay, shortened};
use crate::run::{Figure, Shows};

/// The total size allowed for the lists and sections of a page, to keep the page under 2 MB.
pub(super) const PAGE_BYTES: usize = 1_900_000;

/// Builds a complete page. `tone` is the CSS class that sets the banner's colour.
pub(super) fn page(tone: &str, word: &str, sentence: &str, fine_print: &[String], body: &Markup) -> String {
    // Only our script may run. No text in the body can hold the hash of that body.
    let nonce = body
        .0
        .contains("<figure class=\"replay\">")
        .then(|| hash(body.0.as_bytes()).replace(|c: char| !c.is_ascii_alphanumeric(), ""));
    let scripts = nonce.as_ref().map(|nonce| format!("; script-src 'nonce-{nonce}'")).unwrap_or_default();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="driftlab";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content={ "default-src 'none'; style-src 'unsafe-inline'" (scripts) };
                title { (text(word)) ": " (text(sentence)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header class=(tone) {
                    h1 { (text(word)) }
                    p { (text(sentence)) }
                    @for line in fine_print { small { (text(line)) } }
                }
                main { (body) }
                @if let Some(nonce) = nonce { script nonce=(nonce) { (PreEscaped(replay::SCRIPT)) } }
            }
        }
    };
    page.into_string()
}

/// Turns a user's text into one line of limited length. maud does the HTML escaping.
pub(super) fn text(text: &str) -> String {
    shortened(&printable(text), 2000).into_owned()
}

pub(super) fn badge(word: &str) -> Markup {
    html! { span class={ "badge " (word.to_lowercase()) } { (word) } }
}

pub(super) fn heading_row(headings: &[&str]) -> Markup {
    html! { thead { tr { @for heading in headings { th { (heading) } } } } }
}

/// The bytes that a page has left.
pub(super) struct Budget(pub usize);

impl Budget {
    pub(super) fn spend(&mut self, markup: Markup) -> Option<Markup> {
        self.0 = self.0.checked_sub(markup.0.len())?;
        Some(markup)
    }

    /// Returns as many of `items` as fit in the fraction `share` of the remaining bytes, and the number left out.
    pub(super) fn take(&mut self, share: f64, mut items: impl ExactSizeIterator<Item = Markup>) -> (Markup, usize) {
        let (count, mut part) = (items.len(), Self((self.0 as f64 * share) as usize));
        let taken: Vec<_> = items.by_ref().map_while(|item| part.spend(item)).collect();
        let markup = html! { @for item in &taken { (item) } };
        self.0 -= markup.0.len();
        (markup, count - taken.len())
    }
}

pub(super) fn left_out(count: usize) -> Markup {
    html! { @if count > 0 { p.faint { (count) " more are left out, to keep this page small." } } }
}

/// Embeds the figures that fit in the budget, and links to up to 20 of the others.
pub(super) fn figures<'a>(figures: impl IntoIterator<Item = &'a Figure>, budget: &mut Budget) -> Markup {
    let figures: Vec<_> = figures.into_iter().collect();
    let (inline, rest) = budget.take(0.5, figures.iter().map(|figure| html! { figure { (PreEscaped(&figure.svg)) } }));
    html! {
        @if rest < figures.len() { div.plots { (inline) } }
        @for figure in figures[figures.len() - rest..].iter().take(20) { (link_to(figure)) }
    }
}

/// Embeds the replay among `figures`, if there is one, thinned to a third of the budget.
pub(super) fn replay(figures: &[Figure], budget: &mut Budget) -> Markup {
    let Some(figure) = figures.iter().find(|figure| figure.shows == Shows::Replay) else { return Markup::default() };
    let svg = replay::thinned(&figure.svg, budget.0 / 3);
    let (inline, rest) = budget.take(0.5, [html! { figure.replay { (PreEscaped(svg)) } }].into_iter());
    if rest == 0 { inline } else { link_to(figure) }
}

fn link_to(figure: &Figure) -> Markup {
    html! { p { "Plot: " a href=(figure.file) { (text(&figure.title)) } } }
}
