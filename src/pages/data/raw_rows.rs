//! The file's own rows, with the role of each column.

use leptos::prelude::*;
use lookback_series::words::count;
use lookback_tables::{Column, RawRow, Role, column_letters};

use crate::{engine::DataView, state::Data};

#[component]
pub fn RawRows() -> impl IntoView {
    let data = expect_context::<Data>();
    let cut = move || {
        let view = data.view.get()?;
        let shown = view.rows.first()?.cells.len();
        let all = view.account.columns.len();
        (shown < all).then(|| format!(" These are the first {shown} of {}.", count(all, "column")))
    };
    view! {
        <section class="card">
            <h2>"The file as it was written"</h2>
            <p class="caption">
                "Its first and last rows. Any that are struck through were left out." {cut}
            </p>
            <div class="scroller tall" tabindex="0" role="group" aria-label="Rows of the file">
                {move || data.view.get().map(|view| table(&view))}
            </div>
        </section>
    }
}

fn table(view: &DataView) -> impl IntoView + use<> {
    let columns = &view.account.columns[..view.rows.first().map_or(0, |row| row.cells.len())];
    let heading = |(index, column): (usize, &Column)| {
        view! {
            <th scope="col" class:numeric=column.is_numeric>
                {column_letters(index)}
                <span class="role" data-role=column.role.keyword()>
                    {column.role.keyword()}
                </span>
            </th>
        }
    };
    let row = |(index, row): (usize, &RawRow)| {
        let cell = |(text, column): (&String, &Column)| {
            view! {
                <td class:numeric=column.is_numeric class:unused=column.role == Role::Unused>
                    {text.clone()}
                </td>
            }
        };
        let follows_a_jump = index > 0 && view.rows[index - 1].number + 1 < row.number;
        view! {
            <tr class:header=row.is_header class:left-out=row.is_left_out class:jump=follows_a_jump>
                <th scope="row">{row.number}</th>
                {row.cells.iter().zip(columns).map(cell).collect_view()}
            </tr>
        }
    };
    view! {
        <table class="raw" id="raw-rows">
            <thead>
                <tr>
                    <th scope="col">"Row"</th>
                    {columns.iter().enumerate().map(heading).collect_view()}
                </tr>
            </thead>
            <tbody>{view.rows.iter().enumerate().map(row).collect_view()}</tbody>
        </table>
    }
}
