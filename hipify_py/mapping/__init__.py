"""The YAML tables that say what each CUDA name, call and header becomes."""

from hipify_py.mapping.loading import load_tables
from hipify_py.mapping.tables import CallForm, Condition, Row, Tables, Target

__all__ = ["CallForm", "Condition", "Row", "Tables", "Target", "load_tables"]
