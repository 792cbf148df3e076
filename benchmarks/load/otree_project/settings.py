SESSION_CONFIGS = [{"name": "study", "app_sequence": ["study"], "num_demo_participants": 1}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 0, "participation_fee": 0}
LANGUAGE_CODE = "en"
ADMIN_USERNAME = "admin"
SECRET_KEY = "a throwaway server on loopback"
