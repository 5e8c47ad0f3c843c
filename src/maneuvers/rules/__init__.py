"""From YAML to checked rules: reading, the shape of records, checking, and the checked model."""
