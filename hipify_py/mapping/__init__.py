"""The YAML tables that say what each CUDA name, call and header becomes."""

from hipify_py.mapping.loading import read_tables
from hipify_py.mapping.tables import CallForm, Condition, OwnCopy, Row, Tables, Target

__all__ = ["CallForm", "Condition", "OwnCopy", "Row", "Tables", "Target", "read_tables"]
