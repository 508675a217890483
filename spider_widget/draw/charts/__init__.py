"""Pictures of an analysis, a report and a comparison."""
