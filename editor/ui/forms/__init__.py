"""Forms generated from the fields of records."""
