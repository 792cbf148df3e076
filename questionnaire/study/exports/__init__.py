"""A cohort's data as tables and files. docs/exports.md describes them."""

from questionnaire.study.exports.frame import response_table

__all__ = ["response_table"]
