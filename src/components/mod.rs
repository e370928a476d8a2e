//! The pieces that pages are built from.

mod answer_words;
mod card;
mod chart;
mod decisions;
mod download;
mod fields;
mod notes;
mod page_link;
mod plotly;
mod results;
mod run_status;
mod series_picker;
mod sparkline;
mod table;
mod work_list;

pub use answer_words::{answer_in_words, value_label};
pub use card::Card;
pub use chart::ChartCard;
pub use decisions::AllDecisions;
pub use download::DownloadButton;
pub use fields::{
    Choices, FieldProblems, OptionField, TickField, choices_of, keyword_choices, model_choice,
};
pub use notes::{Notes, ReadingNotes, SkippedList};
pub use page_link::{PageButton, PageLink};
pub use results::{ProblemBanner, Results};
pub use series_picker::SeriesPicker;
pub use sparkline::{GapStrip, Sparkline};
pub use table::NumbersTable;
pub use work_list::{Heading, WorkList};
