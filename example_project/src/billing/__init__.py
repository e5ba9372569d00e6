"""Invoices for a small subscription service. Money is in whole cents."""
