"""The experiments of section 6 of Kameni's thesis (2017), on any labelled pages."""
