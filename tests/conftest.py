import os

from hypothesis import HealthCheck, settings

# LOGICLEARN_EXAMPLES=5000 turns the same properties into a long search with fresh seeds.
examples = os.environ.get("LOGICLEARN_EXAMPLES")
settings.register_profile(
    "logiclearn",
    max_examples=int(examples or 80),
    derandomize=not examples,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("logiclearn")
