"""From the intermediate form to itself: analyses that refuse code, give premises, or prepare emission."""
