"""A report as sections of paragraphs, tables and figures, which every format draws from."""

from dataclasses import replace

from analysis.output.document import About, Notice, Section
from analysis.output.sections.correlations import correlations_section
from analysis.output.sections.drivers import drivers_section
from analysis.output.sections.fuzzy import fuzzy_section
from analysis.output.sections.measures import behaviour_section, survey_section
from analysis.output.sections.methods import methods_section
from analysis.output.sections.summary import summary_section
from analysis.results import Report

_SECTIONS = (
    summary_section,
    behaviour_section,
    survey_section,
    correlations_section,
    fuzzy_section,
    drivers_section,
    methods_section,
)


def build_sections(report: Report, about: About) -> list[Section]:
    """Always the same seven. Each opens with the notice, because each may be shown or printed alone."""
    notice = [Notice(about.notice)] if about.notice else []
    sections = (build(report, about) for build in _SECTIONS)
    return [replace(section, blocks=[*notice, *section.blocks]) for section in sections]
