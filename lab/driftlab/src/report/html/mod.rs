//! Report pages: one file each, with no script and nothing loaded from outside.

mod chapter;
mod run;
mod scorecard;
mod sweep;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{printable, shortened};
use crate::run::Figure;
pub(crate) use run::{diff, run};
pub(crate) use scorecard::scorecard;
pub(crate) use sweep::sweep;

/// What the lists and sections of a page may take together, to keep it under 2 MB.
const PAGE_BYTES: usize = 1_900_000;

/// `tone` is the banner's colour: a class of the style sheet.
fn page(tone: &str, word: &str, sentence: &str, fine_print: &[String], body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="driftlab";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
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
            }
        }
    };
    page.into_string()
}

/// A user's text, on one line of bounded length. maud escapes it.
fn text(text: &str) -> String {
    shortened(&printable(text), 2000).into_owned()
}

fn badge(word: &str) -> Markup {
    html! { span class={ "badge " (word.to_lowercase()) } { (word) } }
}

fn heading_row(headings: &[&str]) -> Markup {
    html! { thead { tr { @for heading in headings { th { (heading) } } } } }
}

/// The bytes that a page has left.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, markup: Markup) -> Option<Markup> {
        self.0 = self.0.checked_sub(markup.0.len())?;
        Some(markup)
    }

    /// As many of `items` as fit in `share` of what is left, and how many do not.
    fn take(&mut self, share: f64, mut items: impl ExactSizeIterator<Item = Markup>) -> (Markup, usize) {
        let (count, mut part) = (items.len(), Self((self.0 as f64 * share) as usize));
        let taken: Vec<_> = items.by_ref().map_while(|item| part.spend(item)).collect();
        let markup = html! { @for item in &taken { (item) } };
        self.0 -= markup.0.len();
        (markup, count - taken.len())
    }
}

fn left_out(count: usize) -> Markup {
    html! { @if count > 0 { p.faint { (count) " more are left out, to keep this page small." } } }
}

/// Figures that do not fit are linked instead.
fn figures(figures: &[Figure], budget: &mut Budget) -> Markup {
    let (inline, rest) = budget.take(0.5, figures.iter().map(|figure| html! { figure { (PreEscaped(&figure.svg)) } }));
    html! {
        @if rest < figures.len() { div.plots { (inline) } }
        @for figure in figures[figures.len() - rest..].iter().take(20) { p { "Plot: " a href=(figure.file) { (text(&figure.title)) } } }
    }
}
