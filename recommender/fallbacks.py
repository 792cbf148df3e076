"""Every departure from the usual method that a recommendation can record."""

FALLBACKS: dict[str, str] = {
    "few_local_ratings": (
        "Too few of the data set's ratings were given in a similar situation, "
        "so the next most similar were added."
    ),
    "few_own_ratings": (
        "Too few of the participant's ratings were given in a similar situation, "
        "so the next most similar were added."
    ),
    "relaxed_choice": (
        "Too few well-ranked items had the usual evidence for every style, "
        "so this one has weaker evidence for some style, not necessarily the one shown."
    ),
    "few_ratings": "The figure rests on fewer people's ratings than usual.",
    "loose_neighbours": "The similar people are fewer than usual, or match the participant less closely.",
    "no_neighbours": (
        "Too few people agreed with the participant, "
        "so the sentence speaks only of people who rated some of the same items."
    ),
    "similar_to_unliked": "The item is similar to one that the participant rated but did not like.",
    "weak_similarity": (
        "The item is only loosely like one that the participant rated, "
        "so the sentence says only that they have something in common."
    ),
    "similar_by_ratings": (
        "The item shares too little with any that the participant rated, "
        "so the sentence rests on how alike people rate the two."
    ),
    "rated_together": (
        "The item is like none that the participant rated, "
        "so the sentence says only that several people rated both."
    ),
    "no_person": "The item has no director or actor to name, so the sentence names another attribute.",
    "no_reason": "The style had nothing true to say of any remaining item, so the sentence gives no reason.",
    "paired_by_style": (
        "Too few items could carry every style, so each style got an item that could carry it, "
        "and an item's rank may depend on its style."
    ),
}
