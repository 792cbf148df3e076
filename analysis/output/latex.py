"""A report's tables as one LaTeX document, from which any table can be copied whole."""

from collections.abc import Sequence

from analysis.output.document import About, Section, Table, flatten
from analysis.output.latex_text import latex
from analysis.output.markup import plain

_PREAMBLE = r"""% Compiles with pdflatex. A table copied into a manuscript needs the last five packages.
\documentclass[10pt]{article}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[a4paper,margin=20mm]{geometry}
\usepackage[font=small,labelfont=bf,singlelinecheck=false,skip=4pt]{caption}
\usepackage[T1]{fontenc}
\usepackage{array,booktabs,graphicx,longtable}
\setlength{\parindent}{0pt}
\raggedbottom
\makeatletter\setlength{\@fptop}{0pt}\setlength{\@fpsep}{18pt}\makeatother
\begin{document}"""
_LINES_ON_A_PAGE = 50
_MOST_COLUMNS = 5  # In a table that spans pages, which cannot be shrunk to fit.
_FLOATS_HELD = 12  # LaTeX stops when too many tables are waiting for a page.
_WRAP_BEYOND = 34  # Characters in a cell.
_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


def tables_latex(sections: Sequence[Section], about: About) -> str:
    parts = [_PREAMBLE, rf"{{\raggedright\LARGE\bfseries {latex(about.title)}\par}}\medskip"]
    if about.notice:
        parts.append(rf"\fbox{{\parbox{{0.98\linewidth}}{{\bfseries {latex(about.notice)}}}}}")
    for section in sections:
        tables = [block for block in flatten(section.blocks) if isinstance(block, Table)]
        if tables:
            parts.append(rf"\section*{{{latex(section.title)}}}")
        for count, table in enumerate(tables, start=1):
            parts.append(_table(table, about.notice))
            if count % _FLOATS_HELD == 0 or count == len(tables):
                parts.append(r"\clearpage")
    return "\n\n".join([*parts, "\\end{document}\n"])


def _table(table: Table, notice: str) -> str:
    caption = rf"\caption{{{latex(table.caption)}}}"
    # Each table repeats the notice, so that it is still there once the table is copied out.
    warning = rf"\textbf{{{latex(notice)}}} " if notice else ""
    note = rf"{{\footnotesize\raggedright\textit{{Note.}} {warning}{latex(table.note)}\par}}"
    head = [r"\toprule", _row(table, table.header), r"\midrule"]
    body = [*(_row(table, row) for row in table.rows), r"\bottomrule"]
    if _spans_pages(table):
        columns = "@{}" + "".join(_fixed_column(table, index) for index in range(len(table.header)))
        start = rf"{{\footnotesize\setlength{{\LTleft}}{{0pt}}\begin{{longtable}}{{{columns}}}"
        heads = [caption + r"\\", *head, r"\endfirsthead", *head, r"\endhead"]
        # A longtable miscounts its page when a float lands on it.
        return "\n".join([r"\clearpage", start, *heads, *body, r"\end{longtable}}", note])
    columns = "@{}" + "".join(_column(table, index) for index in range(len(table.header)))
    grid = [_SHRINK_TO_FIT, rf"\begin{{tabular}}{{{columns}}}", *head, *body, r"\end{tabular}}\par\smallskip"]
    return "\n".join(
        [r"\begin{table}[!htbp]\small", caption, *(grid if table.rows else []), note, r"\end{table}"]
    )


def _spans_pages(table: Table) -> bool:
    lines = sum(1 + len(plain(row[0])) // _WRAP_BEYOND for row in table.rows)
    return lines > _LINES_ON_A_PAGE and len(table.header) <= _MOST_COLUMNS


def _fixed_column(table: Table, index: int) -> str:
    """With widths given, a longtable lines up with its header on the first run of pdflatex."""
    if index in table.word_columns:
        return _wrapped(0.42)
    longest = max(len(plain(row[index])) for row in (table.header, *table.rows) if index < len(row))
    return rf">{{\raggedleft\arraybackslash}}p{{{0.55 * longest + 0.5:.1f}em}}"


def _column(table: Table, index: int) -> str:
    if index not in table.word_columns:
        return "r"
    cells = [row[index] for row in table.rows if index == 0 or len(row) == len(table.header)]
    if all(len(latex(plain(cell)).replace("$", "")) <= _WRAP_BEYOND for cell in cells):
        return "l"
    return _wrapped(0.6 if index and len(table.header) == 2 else 0.3)


def _row(table: Table, row: Sequence[str]) -> str:
    cells = [latex(cell) for cell in row]
    if (span := len(table.header) - len(row) + 1) > 1:
        cells[-1] = rf"\multicolumn{{{span}}}{{{_wrapped(min(0.15 * span, 0.55))}}}{{{cells[-1]}}}"
    return " & ".join(cells) + r" \\"


def _wrapped(share: float) -> str:
    return rf">{{\raggedright\arraybackslash}}p{{{share:.2f}\linewidth}}"
