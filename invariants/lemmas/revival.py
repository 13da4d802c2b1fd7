"""Revival and charity."""
