# An app for each kind of page, in order, and how many rounds it has.
ROUNDS = {
    "consent": 1,
    "demographics": 1,
    "rate": 12,
    "context": 1,
    "explanation": 6,
    "details": 6,
    "survey": 6,
    "done": 1,
}
SESSION_CONFIGS = [{"name": "study", "app_sequence": list(ROUNDS), "num_demo_participants": 1}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 0, "participation_fee": 0}
LANGUAGE_CODE = "en"
ADMIN_USERNAME = "admin"
SECRET_KEY = "a throwaway server on loopback"
