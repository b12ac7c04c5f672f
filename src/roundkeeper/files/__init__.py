"""Reads encounter, party and house-rules files, with errors that point at the line.

Importing this package is cheap: pydantic and the YAML parser load with the first file.
"""

from roundkeeper.files.encounter import Encounter
from roundkeeper.files.loading import (
    encounter_from_data,
    load_encounter,
    load_file,
    load_party,
    parse_encounter,
    parse_file,
    read_member,
)
from roundkeeper.files.problems import FileProblem, InvalidFile
from roundkeeper.files.schema import json_schema
from roundkeeper.files.sources import example_names
from roundkeeper.files.writing import to_yaml

__all__ = [
    "Encounter",
    "FileProblem",
    "InvalidFile",
    "encounter_from_data",
    "example_names",
    "json_schema",
    "load_encounter",
    "load_file",
    "load_party",
    "parse_encounter",
    "parse_file",
    "read_member",
    "to_yaml",
]
