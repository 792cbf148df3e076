"""How good a recommender is: on held-out ratings, on simulated participants, and in what a study showed."""
