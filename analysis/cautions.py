"""Warnings for p-values that are computed as R computes them, yet rest on too few people to be trusted."""

from analysis.results import Correlation, Measure, Perception

FEW_FOR_RANK_TESTS = 10
FEW_FOR_PAIRED_TUKEY = 20


def small_sample_cautions(
    measures: dict[str, Measure], spearman: dict[str, list[Correlation]], perception: dict[str, Perception]
) -> list[str]:
    correlations = [pair for pairs in spearman.values() for pair in pairs]
    correlations += [pair for aim in perception.values() for pair in aim.within_styles.values()]
    sizes = {
        "Friedman": [measure.complete_participants for measure in measures.values() if measure.friedman],
        "Spearman": [pair.n for pair in correlations if pair.p is not None],
    }
    cautions = [
        f"Some {test} p-values rest on fewer than {FEW_FOR_RANK_TESTS} participants. They come from a "
        "large-sample approximation, and can be far off."
        for test, participants in sizes.items()
        if any(n < FEW_FOR_RANK_TESTS for n in participants)
    ]
    # With two styles the contrast is the paired t test, which needs no caution.
    adjusted = [measure for measure in measures.values() if len(measure.paired_tukey or []) > 1]
    if any(measure.complete_participants < FEW_FOR_PAIRED_TUKEY for measure in adjusted):
        cautions.append(
            f"Some paired Tukey contrasts rest on fewer than {FEW_FOR_PAIRED_TUKEY} participants. With so "
            "few, they can find a false difference in more than 5% of studies."
        )
    return cautions
